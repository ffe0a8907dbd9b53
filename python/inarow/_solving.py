"""Who will win."""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from inarow import _core
from inarow._arrays import Boards, Cells
from inarow._core import Game, Verdict, check, replay
from inarow._types import Status

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from inarow._core import _Position, _RuleKeys, _Rules

Cell: TypeAlias = tuple[int, int]
Progress: TypeAlias = Callable[[], object] | None
Level: TypeAlias = Literal["easy", "medium", "hard", "perfect"]


class _Result:
    def to_dict(self) -> dict[str, Any]:
        """The JSON form, as the command line prints it."""

        def plain(value: Any) -> Any:
            if isinstance(value, list | tuple):
                return [plain(item) for item in value]
            if isinstance(value, _Result):
                return value.to_dict()
            return value.name.lower() if isinstance(value, Status) else value

        found = {it.name: plain(getattr(self, it.name)) for it in fields(self)}  # type: ignore[arg-type]
        return {name: value for name, value in found.items() if value or name != "shortfall"}


def to_json(found: Solution | list[ReviewedMove]) -> str:
    return json.dumps(found, default=_Result.to_dict)


def _typed(result: dict[str, Any]) -> dict[str, Any]:
    """The fields of a JSON object, with statuses as members and cells as tuples."""

    def typed(name: str, value: Any) -> Any:
        if value is None:
            return None
        if name in ("value", "before", "after"):
            return Status(value)
        if name == "options":
            return [MoveValue(**_typed(option)) for option in value]
        if name == "shortfall":
            return Shortfall(**value)
        if name in ("forcing", "variation"):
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
class Shortfall(_Result):
    """How far a search got that proved no value. Nobody can force a win within `quiet_plies`."""

    stop: Literal["time", "interrupt", "out_of_reach"]
    nodes: int
    quiet_plies: int


@dataclass(frozen=True)
class Solution(_Result):
    """Who wins under perfect play, in how many plies and by which move. None is unproven."""

    value: Status | None
    plies: int | None
    best: Cell | None
    forcing: list[Cell] | None
    options: list[MoveValue] | None
    variation: list[Cell] | None = None
    shortfall: Shortfall | None = field(default=None, compare=False)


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
    decisive: bool = False


class Solver:
    """Solves positions, and keeps up to `memory` megabytes of what it has proven for the next.

    Its calls release the GIL and stop at Ctrl-C. `time` is in seconds a position, or None for no
    limit. Threads and memory change the time, never a proven answer.
    """

    def __init__(
        self,
        rules: _Rules = None,
        *,
        memory: int = 64,
        book: bool = True,
        **keys: Unpack[_RuleKeys],
    ) -> None:
        _core.Records("", rules, keys, False)  # Refuses wrong rules now.
        self.rules, self._keys, self._settings = rules, keys, (memory, book)
        self._engine = _core.Engine({"memory": memory, "book": book})

    @property
    def nodes(self) -> int:
        """The positions that it has searched so far."""
        return self._engine.nodes

    def clear(self) -> None:
        """Forgets what it has proven."""
        self._engine.clear()

    def solve(
        self,
        position: _Position,
        *,
        turn: str | None = None,
        all_moves: bool = False,
        weak: bool = False,
        variation: bool = True,
        time: float | None = 10,
        threads: int = 1,
        **reading: Any,
    ) -> Solution:
        """Solves a Game, a Verdict, or a board in any spelling that `check` takes.

        With `turn`, the counts of marks do not matter. `weak` leaves out the distance, and
        `variation=False` the search for a line. Any other keyword is for `check`.
        """
        options = limits(time, threads) | {"turn": turn, "all_moves": all_moves, "weak": weak}
        options["variation"] = variation
        return Solution(**_typed(self._engine.solve(self._read(position, check, reading), options)))

    def review(
        self,
        game: _Position,
        *,
        time: float | None = 10,
        threads: int = 1,
        progress: Progress = None,
        **reading: Any,
    ) -> list[ReviewedMove]:
        """Judges each move of a Game, a Verdict or what `replay` takes, then calls `progress`.

        Any other keyword is for `replay`.
        """
        verdict = self._read(game, replay, reading)
        moves = self._engine.review(verdict, limits(time, threads), progress)
        return [ReviewedMove(**_typed(move)) for move in moves]

    def choose_move(
        self,
        position: _Position,
        *,
        level: Level = "perfect",
        seed: int | None = None,
        turn: str | None = None,
        time: float | None = 10,
        threads: int = 1,
        **reading: Any,
    ) -> Cell | None:
        """A move in anything that `solve` takes; None if the game is over or the mover must pass.

        The same `seed` gives the same move, unless `time` cuts a search short.
        """
        options = limits(time, threads) | {"turn": turn, "level": level, "seed": seed}
        return self._engine.choose_move(self._read(position, check, reading), options)

    def action_values(
        self,
        boards: ArrayLike,
        *,
        cells: Cells = None,
        turn: str | None = None,
        distance: bool = False,
        time: float | None = 10,
        threads: int = 1,
        progress: Progress = None,
    ) -> NDArray[np.int8 | np.int16]:
        """1, 0 or -1 for the mover after each action as int8, or a code of `ActionValue`.

        With `distance` they are int16: 0 for a draw, and else the plies to the end, counting that
        move, negative for a loss.

        `boards` are as for `status`, and the result has shape (..., actions). An action is a column
        under gravity, and else row * cols + col. Without `turn`, the counts say who moves.
        `threads` share the boards, each with its own table. `progress` is called after each board.
        """
        options = limits(time, threads) | {"turn": turn, "weak": not distance}
        dtype = np.int16 if distance else np.int8
        return self._many("action_values", boards, cells, options, dtype, progress)

    def values(
        self,
        boards: ArrayLike,
        *,
        cells: Cells = None,
        turn: str | None = None,
        distance: bool = False,
        time: float | None = 10,
        threads: int = 1,
        progress: Progress = None,
    ) -> NDArray[np.int8 | np.int16]:
        """Each board's value for its mover, in the codes of `action_values`.

        A finished board has no mover, and gets `ActionValue.ILLEGAL`.
        """
        options = limits(time, threads) | {"turn": turn, "weak": not distance}
        dtype = np.int16 if distance else np.int8
        return self._many("values", boards, cells, options, dtype, progress)

    def choose_moves(
        self,
        boards: ArrayLike,
        *,
        cells: Cells = None,
        turn: str | None = None,
        level: Level = "perfect",
        seed: int | None = None,
        time: float | None = 10,
        threads: int = 1,
        progress: Progress = None,
    ) -> NDArray[np.int32]:
        """The action that `choose_move` gives on each board, or -1 where there is none."""
        seed = secrets.randbits(64) if seed is None else seed
        options = limits(time, threads) | {"turn": turn, "level": level, "seed": seed}
        return self._many("moves", boards, cells, options, np.int32, progress)

    def _many(
        self,
        asked: str,
        boards: ArrayLike,
        cells: Cells,
        options: dict[str, object],
        dtype: DTypeLike,
        progress: Progress,
    ) -> NDArray[Any]:
        stack = Boards(boards, self.rules, self._keys, cells, looks_ahead=True)
        each = (stack.actions,) if asked == "action_values" else ()
        answers = np.empty((stack.count, *each), dtype)

        def solve_chunk(start: int, stop: int) -> None:
            out = np.empty((stop - start, *each), np.int32)
            codes = stack.codes(start, stop)
            self._engine.solve_many(asked, stack.rules, codes, options, out.ravel(), progress)
            answers[start:stop] = out

        stack.share(solve_chunk, threads=1)
        return answers.reshape((*stack.leading, *each))

    def _read(
        self, given: object, read: Callable[..., Verdict], options: dict[str, Any]
    ) -> Verdict:
        options = {**self._keys, **options}
        if not isinstance(given, Game | Verdict):
            return read(given, self.rules, **options)
        verdict = given.verdict() if isinstance(given, Game) else given
        self._engine.check_options(verdict, self.rules, options)
        return verdict

    def __getstate__(self) -> tuple[object, ...]:
        return (self.rules, *self._settings, self._keys)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        Solver.__init__(self, state[0], memory=state[1], book=state[2], **dict(*state[3:]))


def limits(time: float | None, threads: int) -> dict[str, object]:
    return {"time": "inf" if time is None else time, "threads": threads}


def solve(
    position: _Position,
    rules: _Rules = None,
    *,
    turn: str | None = None,
    all_moves: bool = False,
    weak: bool = False,
    variation: bool = True,
    time: float | None = 10,
    threads: int = 1,
    **reading: Any,
) -> Solution:
    """Who will win, how soon, and by which move. See `Solver.solve`."""
    return Solver(rules).solve(
        position,
        turn=turn,
        all_moves=all_moves,
        weak=weak,
        variation=variation,
        time=time,
        threads=threads,
        **reading,
    )


def review(
    game: _Position,
    rules: _Rules = None,
    *,
    time: float | None = 10,
    threads: int = 1,
    progress: Progress = None,
    **reading: Any,
) -> list[ReviewedMove]:
    """Each move of a game beside the best one. See `Solver.review`."""
    return Solver(rules).review(game, time=time, threads=threads, progress=progress, **reading)


def choose_move(
    position: _Position,
    rules: _Rules = None,
    *,
    level: Level = "perfect",
    seed: int | None = None,
    turn: str | None = None,
    time: float | None = 10,
    threads: int = 1,
    **reading: Any,
) -> Cell | None:
    """The computer's move at a level. See `Solver.choose_move`."""
    return Solver(rules).choose_move(
        position, level=level, seed=seed, turn=turn, time=time, threads=threads, **reading
    )


def action_values(
    boards: ArrayLike,
    rules: _Rules = None,
    *,
    cells: Cells = None,
    turn: str | None = None,
    distance: bool = False,
    time: float | None = 10,
    threads: int = 1,
    progress: Progress = None,
    **keys: Unpack[_RuleKeys],
) -> NDArray[np.int8 | np.int16]:
    """The value of every action on each board. See `Solver.action_values`."""
    return Solver(rules, **keys).action_values(
        boards,
        cells=cells,
        turn=turn,
        distance=distance,
        time=time,
        threads=threads,
        progress=progress,
    )


def values(
    boards: ArrayLike,
    rules: _Rules = None,
    *,
    cells: Cells = None,
    turn: str | None = None,
    distance: bool = False,
    time: float | None = 10,
    threads: int = 1,
    progress: Progress = None,
    **keys: Unpack[_RuleKeys],
) -> NDArray[np.int8 | np.int16]:
    """The value of each board for its mover. See `Solver.values`."""
    return Solver(rules, **keys).values(
        boards,
        cells=cells,
        turn=turn,
        distance=distance,
        time=time,
        threads=threads,
        progress=progress,
    )


def choose_moves(
    boards: ArrayLike,
    rules: _Rules = None,
    *,
    cells: Cells = None,
    turn: str | None = None,
    level: Level = "perfect",
    seed: int | None = None,
    time: float | None = 10,
    threads: int = 1,
    progress: Progress = None,
    **keys: Unpack[_RuleKeys],
) -> NDArray[np.int32]:
    """The computer's action on each board. See `Solver.choose_moves`."""
    return Solver(rules, **keys).choose_moves(
        boards,
        cells=cells,
        turn=turn,
        level=level,
        seed=seed,
        time=time,
        threads=threads,
        progress=progress,
    )


for _type in (MoveValue, Shortfall, Solution, ReviewedMove, Solver):
    _type.__module__ = "inarow"
