"""Boards and games, one or many, in any spelling."""

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, TypeAlias

from numpy.typing import ArrayLike, NDArray

from inarow import _core
from inarow._core import Options, Records, Rules, Verdict
from inarow._text import source, spelled_cells
from inarow._types import InputError, InputWarning

Spelled: TypeAlias = str | bytes | Sequence[object] | Mapping[str, object] | ArrayLike
Many: TypeAlias = str | bytes | PathLike[str] | Iterable[Any]
Cells: TypeAlias = Sequence[object] | NDArray[Any] | None
Columns: TypeAlias = str | tuple[int, int] | None


def check(
    board: Spelled | PathLike[str],
    rules: Rules | str | None = None,
    *,
    cells: Cells = None,
    rule: str | None = None,
    first: str | None = None,
    order: str = "rows",
    columns: Columns = None,
    claim: str | None = None,
) -> Verdict:
    """Judges one board: text in any spelling that the command line reads, lists, or an array.

    `rules` is a Rules, a game's name, or None to go by the shape. `cells` spells empty, X and O.
    `first` is "x", "o" or "either". The other keywords are the command line's flags.
    """
    marks = spelled_cells(cells)
    options = Options(
        rules, cells=marks, rule=rule, first=first, order=order, columns=columns, claim=claim
    )
    records = Records(source(board, games=False, may_be_path=False), options, False)
    return records.only("board; for many, use inarow.check_all or inarow.status")


def check_all(
    boards: Many,
    rules: Rules | str | None = None,
    *,
    cells: Cells = None,
    rule: str | None = None,
    first: str | None = None,
    order: str = "rows",
    columns: Columns = None,
    claim: str | None = None,
) -> Iterator[Verdict | InputError]:
    """Judges each board of a text, a file or a data frame, lazily; or each item of an iterable.

    It yields a Verdict for each board, or an InputError in the place of one that cannot be read.
    """
    marks = spelled_cells(cells)
    options = Options(
        rules, cells=marks, rule=rule, first=first, order=order, columns=columns, claim=claim
    )
    return _each(boards, options, games=False)


def replay(
    moves: Spelled | PathLike[str],
    rules: Rules | str | None = None,
    *,
    rule: str | None = None,
    first: str | None = None,
    base: int | None = None,
    skip_i: bool = False,
    columns: Columns = None,
    claim: str | None = None,
) -> Verdict:
    """Judges one game: a move list, as text or as a list, or the path of a file that holds one.

    A bad move raises nothing: it is the verdict's `fault`. `rule` overrides a record's line rule.
    """
    options = Options(
        rules, rule=rule, first=first, base=base, skip_i=skip_i, columns=columns, claim=claim
    )
    records = Records(source(moves, games=True), options, True)
    return records.only("game; for many, use inarow.replay_all")


def replay_all(
    games: Many,
    rules: Rules | str | None = None,
    *,
    rule: str | None = None,
    first: str | None = None,
    base: int | None = None,
    skip_i: bool = False,
    columns: Columns = None,
    claim: str | None = None,
) -> Iterator[Verdict | InputError]:
    """Judges each game of a text, file, directory or data frame; or each item of an iterable.

    It yields a Verdict for each game, or an InputError in the place of one that cannot be read.
    """
    options = Options(
        rules, rule=rule, first=first, base=base, skip_i=skip_i, columns=columns, claim=claim
    )
    return _each(games, options, games=True)


def standings(
    games: Many, rules: Rules | str | None = None, *, rule: str | None = None
) -> list[dict[str, Any]]:
    """The table of a tournament: player, games, wins, draws, losses and points, most points first.

    `games` is what `replay_all` takes, or what it yields. A game that cannot be counted warns.
    """

    def readable() -> Iterator[Verdict]:
        for game in replay_all(games, rules, rule=rule):
            if isinstance(game, InputError):
                warnings.warn(f"left out: {game}", InputWarning, stacklevel=3)
            else:
                yield game

    table, left_out = _core.standings(readable())
    if left_out:
        message = f"{left_out} of the games lack a result or a player's name"
        warnings.warn(message, InputWarning, stacklevel=2)
    return [json.loads(line) for line in table.splitlines()]


def _each(many: Many, options: Options, *, games: bool) -> Iterator[Verdict | InputError]:
    if isinstance(many, str | bytes | PathLike | Mapping):
        return Records(source(many, games=games), options, games)
    if hasattr(many, "columns"):
        return Records(_frame_as_table(many), options, games)
    return (verdict for item in many for verdict in _item(item, options, games))


def _frame_as_table(frame: Any) -> str:
    """A pandas or polars frame as CSV, in which a list or an array is a field like any other."""
    polars = hasattr(frame, "iter_rows")
    rows = frame.iter_rows() if polars else frame.astype(object).where(frame.notna(), None).values

    def field(value: Any) -> str:
        value = value.tolist() if hasattr(value, "tolist") else value
        return '"' + ("" if value is None else str(value)).replace('"', '""') + '"'

    return "\n".join(",".join(map(field, row)) for row in [frame.columns, *rows])


def _item(item: Any, options: Options, games: bool) -> Iterable[Verdict | InputError]:
    if isinstance(item, Verdict | InputError):
        return [item]
    try:
        return Records(source(item, games=games), options, games)
    except (InputError, OSError, TypeError) as error:
        return [InputError(str(error))]
