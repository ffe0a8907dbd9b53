"""Who will win."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from inarow import _core
from inarow._arrays import Boards, Cells
from inarow._core import Game, Verdict, check, replay
from inarow._results import Analysis, Cell, ReviewedMove, Solution, typed_fields

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from inarow._core import _Position, _RuleKeys, _Rules

Progress: TypeAlias = Callable[[], object] | None
Level: TypeAlias = Literal["easy", "medium", "hard", "perfect"]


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
        return Solution(
            **typed_fields(self._engine.solve(self._read(position, check, reading), options))
        )

    def analyse(
        self,
        position: _Position,
        *,
        turn: str | None = None,
        top: int = 3,
        time: float | None = 2,
        threads: int = 1,
        progress: Callable[[Analysis], object] | None = None,
        **reading: Any,
    ) -> Analysis:
        """Who stands better in anything that `solve` takes, and the mover's `top` best moves.

        What is not proven is an opinion. `progress` is called with each deeper analysis.
        """

        def tell(deeper: dict[str, Any]) -> object:
            return progress and progress(Analysis(**typed_fields(deeper)))

        options = limits(time, threads) | {"turn": turn, "top": top}
        found = self._engine.analyse(self._read(position, check, reading), options, tell)
        return Analysis(**typed_fields(found))

    def chances(
        self,
        game: _Position,
        *,
        time: float | None = 10,
        threads: int = 1,
        progress: Progress = None,
        **reading: Any,
    ) -> list[float]:
        """The `chance` of an analysis for each position of what `review` takes, from its start.

        `time` is for the whole game. `progress` is called after each position.
        """
        verdict = self._read(game, replay, reading)
        return self._engine.chances(verdict, limits(time, threads), progress)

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
        return [ReviewedMove(**typed_fields(move)) for move in moves]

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


def analyse(
    position: _Position,
    rules: _Rules = None,
    *,
    turn: str | None = None,
    top: int = 3,
    time: float | None = 2,
    threads: int = 1,
    progress: Callable[[Analysis], object] | None = None,
    **reading: Any,
) -> Analysis:
    """Who stands better, and the best moves. See `Solver.analyse`."""
    return Solver(rules).analyse(
        position, turn=turn, top=top, time=time, threads=threads, progress=progress, **reading
    )


def chances(
    game: _Position,
    rules: _Rules = None,
    *,
    time: float | None = 10,
    threads: int = 1,
    progress: Progress = None,
    **reading: Any,
) -> list[float]:
    """X's expected points in each position of a game. See `Solver.chances`."""
    return Solver(rules).chances(game, time=time, threads=threads, progress=progress, **reading)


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


Solver.__module__ = "inarow"
