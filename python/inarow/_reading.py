"""Many boards or games, in any spelling."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

from inarow import _core
from inarow._core import Records, Verdict
from inarow._text import is_frame
from inarow._types import InputError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from inarow._core import _BoardOptions, _GameOptions, _Rules

Many: TypeAlias = str | bytes | PathLike[str] | Iterable[Any]


def check_all(
    boards: Many, rules: _Rules = None, **options: Unpack[_BoardOptions]
) -> Iterator[Verdict | InputError]:
    """Judges each board of a text, a file or a data frame, lazily; or each item of an iterable.

    It yields a Verdict for each board, or an InputError in the place of one that cannot be read.
    The options are those of `check`.
    """
    return _each(boards, rules, options, games=False)


def replay_all(
    games: Many, rules: _Rules = None, **options: Unpack[_GameOptions]
) -> Iterator[Verdict | InputError]:
    """Judges each game of a text, file, directory or data frame; or each item of an iterable.

    It yields a Verdict for each game, or an InputError in the place of one that cannot be read.
    The options are those of `replay`.
    """
    return _each(games, rules, options, games=True)


def standings(
    games: Many, rules: _Rules = None, **options: Unpack[_GameOptions]
) -> list[dict[str, Any]]:
    """The table of a tournament: player, games, wins, draws, losses and points, most points first.

    `games` is what `replay_all` takes, or what it yields. Games that cannot be counted warn.
    """
    return _core.standings(replay_all(games, rules, **options))


def _each(
    many: Many, rules: _Rules, options: Mapping[str, object], *, games: bool
) -> Iterator[Verdict | InputError]:
    if (
        isinstance(many, str | bytes | PathLike | Mapping)
        or hasattr(many, "read")
        or is_frame(many)
    ):
        return Records(many, rules, options, games)
    Records("", rules, options, games)  # A wrong option is the caller's fault, and no item's.

    def read(item: object) -> Iterable[Verdict | InputError]:
        if isinstance(item, Verdict | InputError):
            return [item]
        try:
            return Records(item, rules, options, games)
        except InputError as error:
            return [error]
        except (OSError, TypeError) as error:
            return [InputError(str(error))]

    return (verdict for item in many for verdict in read(item))
