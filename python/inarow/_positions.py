"""Positions to order, and the test of a caller's own win check."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from inarow import _core
from inarow._arrays import Cells
from inarow._marks import spelled, three_cells
from inarow._types import Status

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from inarow._core import _RuleKeys, _Rules


def positions(
    kind: Literal["all", "random", "tricky", "puzzles"],
    rules: _Rules = None,
    *,
    marks: int | tuple[int, int] | None = None,
    canonical: bool = False,
    count: int | None = None,
    win_in: int | None = None,
    seed: int | None = None,
    **keys: Unpack[_RuleKeys],
) -> NDArray[np.uint8]:
    """Legal positions without repeats, as an array of boards of 0 empty, 1 X and 2 O.

    `marks` is their number of marks, or the least and the most. `canonical` keeps one of each set
    of symmetric positions. There are `count` random ones or puzzles, by default 100, and a puzzle
    is won in `win_in` moves, by default 2. The same `seed` gives the same positions.
    """
    found = _core.rules_to_play(rules, keys)
    options = {"marks": marks, "canonical": canonical, "count": count, "win_in": win_in}
    cells = _core.Engine({}).positions(kind, found, options | {"seed": seed})
    return cells.reshape(-1, *found.shape)


@dataclass(frozen=True)
class Mistake:
    """A board as canonical text, its true status, and what a check gave for it."""

    board: str
    expected: Status
    got: Any

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, as the command line prints it."""
        return {"board": self.board, "expected": self.expected.name.lower(), "got": self.got}


def find_mistake(
    function: Callable[[Any], object],
    rules: _Rules = None,
    *,
    cells: Cells = None,
    seed: int = 0,
    **keys: Unpack[_RuleKeys],
) -> Mistake | None:
    """The smallest board found on which your own win check is wrong, or None.

    `function` gets a list of rows, whose `cells` are by default 0, 1 and 2. It returns the winner's
    cell, or else None or the empty cell; or whether anybody has won; or words such as "draw".
    """
    found = _core.rules_to_play(rules, keys)
    values = three_cells((0, 1, 2) if cells is None else cells)
    marks = dict(zip(".XO", values, strict=True))
    answers: dict[str, object] = {}

    def ask(text: str) -> str:
        board: list[Any] = [[marks[mark] for mark in row] for row in text.split("/")]
        if found.layers > 1:
            board = [board[at : at + found.rows] for at in range(0, len(board), found.rows)]
        try:
            answers[text] = function(board)
        except Exception as error:
            if sys.version_info >= (3, 11):
                error.add_note(f"The board was {text}")
            raise
        return _in_words(answers[text], values)

    smallest = _core.find_mistake(ask, found, seed)
    return smallest and Mistake(smallest[0], Status(smallest[1]), answers[smallest[0]])


def _in_words(answer: object, cells: tuple[Any, ...]) -> str:
    # True equals 1, and a status equals its code, but neither is then a cell.
    is_flag = isinstance(answer, bool | np.bool_)
    for cell, word in zip(cells, ("nobody", "x", "o"), strict=True):
        is_alike = is_flag == isinstance(cell, bool) and not isinstance(answer, Status)
        if answer is cell or (is_alike and answer == cell):
            return word
    return answer.name if isinstance(answer, Enum) else spelled(answer)


Mistake.__module__ = "inarow"
