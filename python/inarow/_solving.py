"""Who will win."""

import json
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from os import PathLike
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inarow import _core
from inarow._arrays import Boards
from inarow._core import Game, Rules, Verdict
from inarow._reading import Spelled, check, replay
from inarow._types import InputError, Status

Cell: TypeAlias = tuple[int, int]
Position: TypeAlias = Game | Verdict | Spelled


class _Result:
    def to_dict(self) -> dict[str, Any]:
        """The JSON form, as the command line prints it."""

        def plain(value: Any) -> Any:
            if isinstance(value, list | tuple):
                return [plain(item) for item in value]
            if isinstance(value, _Result):
                return value.to_dict()
            return value.name.lower() if isinstance(value, Status) else value

        return {field.name: plain(getattr(self, field.name)) for field in fields(self)}  # type: ignore[arg-type]


def _typed(result: dict[str, Any]) -> dict[str, Any]:
    """The fields of a JSON object, with statuses as members and cells as tuples."""

    def typed(name: str, value: Any) -> Any:
        if value is None:
            return None
        if name in ("value", "before", "after"):
            return Status[value.upper()]
        if name == "options":
            return [MoveValue(**_typed(option)) for option in value]
        if name == "forcing":
            return list(map(tuple, value))
        return tuple(value) if name in ("cell", "best") else value

    return {name: typed(name, value) for name, value in result.items()}


@dataclass(frozen=True)
class MoveValue(_Result):
    """What one move leads to. `plies` counts the move itself."""

    cell: Cell
    value: Status | None
    plies: int | None


@dataclass(frozen=True)
class Solution(_Result):
    """Who wins under perfect play, in how many plies and by which move. None is unproven."""

    value: Status | None
    plies: int | None
    best: Cell | None
    forcing: list[Cell] | None
    options: list[MoveValue] | None


@dataclass(frozen=True)
class ReviewedMove(_Result):
    """One move of a game, with the value before and after it."""

    move: int
    player: Literal["x", "o"]
    cell: Cell | None
    before: Status | None
    after: Status | None
    best: Cell | None
    blunder: bool | None
    missed: Literal["win", "block"] | None


class Solver:
    """Solves positions, and keeps up to `memory` megabytes of what it has proven for the next.

    Its calls release the GIL and stop at Ctrl-C. `time` is in seconds a position, or None for no
    limit. Threads and memory change the time, never a proven answer.
    """

    def __init__(
        self, rules: Rules | str | None = None, *, memory: int = 64, book: bool = True
    ) -> None:
        if not 1 <= operator.index(memory) < 1 << 31:
            raise InputError(f"memory is a number of megabytes from 1, not {memory}")
        _core.Options(rules)
        self.rules, self._settings = rules, (memory, book)
        self._engine = _core.Engine(memory, book)

    @property
    def nodes(self) -> int:
        """The positions that it has searched so far."""
        return self._engine.nodes

    def clear(self) -> None:
        """Forgets what it has proven."""
        self._engine.clear()

    def solve(
        self,
        position: Position,
        *,
        turn: str | None = None,
        all_moves: bool = False,
        weak: bool = False,
        time: float | None = 10,
        threads: int = 1,
        **reading: Any,
    ) -> Solution:
        """Solves a Game, a Verdict, or a board in any spelling that `check` takes.

        With `turn`, the counts of marks do not matter. `weak` leaves out the distance. Any other
        keyword is for `check`.
        """
        position = self._read(position, check, reading)
        solution = self._engine.solve(position, turn, all_moves, weak, _limits(time, threads))
        return Solution(**_typed(json.loads(solution)))

    def review(
        self,
        game: Position | PathLike[str],
        *,
        time: float | None = 10,
        threads: int = 1,
        progress: Callable[[], object] | None = None,
        **reading: Any,
    ) -> list[ReviewedMove]:
        """Judges each move of a Game, a Verdict or what `replay` takes, then calls `progress`.

        Any other keyword is for `replay`.
        """
        game = self._read(game, replay, reading)
        game = game.game() if isinstance(game, Verdict) else game
        moves = self._engine.review(game, _limits(time, threads), progress)
        return [ReviewedMove(**_typed(move)) for move in json.loads(moves)]

    def action_values(
        self,
        boards: ArrayLike,
        *,
        cells: Sequence[object] | NDArray[Any] = (0, 1, 2),
        turn: str | None = None,
        time: float | None = 10,
        threads: int = 1,
    ) -> NDArray[np.int8]:
        """1, 0 or -1 for the mover after each action, or a code of `ActionValue`.

        `boards` are as for `status`, and the result has shape (..., actions). An action is a column
        under gravity, and else row * cols + col. Without `turn`, the counts say who moves.
        """
        stack, limits = Boards(boards, self.rules, cells), _limits(time, threads)
        values = np.empty((stack.count, stack.actions), np.int8)

        def solve_chunk(start: int, stop: int) -> None:
            out = values[start:stop].reshape(-1)
            self._engine.action_values(stack.rules, stack.codes(start, stop), turn, limits, out)

        stack.share(solve_chunk, threads=1)
        return values.reshape(*stack.leading, stack.actions)

    def _read(
        self, given: object, read: Callable[..., Verdict], reading: dict[str, Any]
    ) -> Game | Verdict:
        if not isinstance(given, Game | Verdict):
            return read(given, self.rules, **reading)
        if reading:
            raise TypeError(f"a Game or a Verdict is read already, and takes no {min(reading)}=")
        rules = given.rules
        own = Game(self.rules or rules).rules
        # Tic-tac-toe's k follows the side of its board.
        k = rules.k if isinstance(self.rules, str) and own == Rules.TIC_TAC_TOE else own.k
        if (k, own.gravity, own.rule) != (rules.k, rules.gravity, rules.rule):
            raise InputError(f"the position is under {rules!r}, not {self.rules!r}")
        return given

    def __getstate__(self) -> tuple[object, ...]:
        return (self.rules, *self._settings)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        Solver.__init__(self, state[0], memory=state[1], book=state[2])


def _limits(time: float | None, threads: int) -> tuple[float | None, int]:
    if time is not None and not time >= 0:
        raise InputError(f"time is a number of seconds, or None, not {time}")
    if not 1 <= threads <= 1 << 16:
        raise InputError(f"threads must be at least 1, not {threads}")
    return time, threads


def solve(
    position: Position,
    rules: Rules | str | None = None,
    *,
    turn: str | None = None,
    all_moves: bool = False,
    weak: bool = False,
    time: float | None = 10,
    threads: int = 1,
    **reading: Any,
) -> Solution:
    """Who will win, how soon, and by which move. See `Solver.solve`."""
    return Solver(rules).solve(
        position, turn=turn, all_moves=all_moves, weak=weak, time=time, threads=threads, **reading
    )


def review(
    game: Position | PathLike[str],
    rules: Rules | str | None = None,
    *,
    time: float | None = 10,
    threads: int = 1,
    progress: Callable[[], object] | None = None,
    **reading: Any,
) -> list[ReviewedMove]:
    """Each move of a game beside the best one. See `Solver.review`."""
    return Solver(rules).review(game, time=time, threads=threads, progress=progress, **reading)


def action_values(
    boards: ArrayLike,
    rules: Rules | str | None = None,
    *,
    cells: Sequence[object] | NDArray[Any] = (0, 1, 2),
    turn: str | None = None,
    time: float | None = 10,
    threads: int = 1,
) -> NDArray[np.int8]:
    """The value of every action on each board. See `Solver.action_values`."""
    return Solver(rules).action_values(boards, cells=cells, turn=turn, time=time, threads=threads)


for _type in (MoveValue, Solution, ReviewedMove, Solver):
    _type.__module__ = "inarow"
