"""Many games at once."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import Any

from inarow import _core
from inarow._core import Rules, Verdict
from inarow._types import InputError


def replay_all(
    games: str | bytes | PathLike[str] | Iterable[Any],
    rules: Rules | str | None = None,
    *,
    rule: str | None = None,
) -> Iterator[Verdict | InputError]:
    """Judges each game of a text, a file or a directory, lazily; or of each item of an iterable.

    It yields a Verdict for each game, or an InputError in the place of one that cannot be read.
    """
    if isinstance(games, str | bytes | PathLike | Mapping):
        return _core.replays(games, rules, rule=rule)
    _core.replays("", rules, rule=rule)  # Bad rules raise here, not once for every item.
    return (verdict for game in games for verdict in _item(game, rules, rule))


def _item(game: Any, rules: Rules | str | None, rule: str | None) -> Iterable[Verdict | InputError]:
    try:
        return _core.replays(game, rules, rule=rule)
    except (InputError, OSError, TypeError) as error:
        return [InputError(str(error))]
