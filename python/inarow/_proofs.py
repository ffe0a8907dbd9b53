"""Proofs of who will win, which need no trust in the solver."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from inarow import _core
from inarow._results import Cell
from inarow._solving import Solver, limits
from inarow._types import Status

if TYPE_CHECKING:
    from inarow._core import _Position, _Rules


class Proof:
    """A claim of a position's `value`, with strategies for it. See `prove` and `read_proof`."""

    def __init__(self, strategies: _core.Strategies) -> None:
        self._strategies = strategies
        self.rules, self.board, self.turn, code = strategies.claim()
        self.value = Status(code)

    def verify(self) -> None:
        """Raises InputError, with the line of play on which it fails, unless the proof holds."""
        self._strategies.verify(_core.Engine({}))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the proof, gzipped if the name ends in .gz. A failure leaves an old file whole."""
        self._strategies.save(os.fspath(path))

    def move(self, game: _Position) -> Cell | None:
        """The proof's move for the mover in a Game or on a board; None if it has none there."""
        return self._strategies.follow(Solver(self.rules)._read(game, _core.check, {}))

    def __repr__(self) -> str:
        return f"<Proof of {self.value.name.lower()} from {self.board}>"

    def __getstate__(self) -> str:
        return self._strategies.text()

    def __setstate__(self, text: str) -> None:
        Proof.__init__(self, _core.Strategies(text.encode()))


def prove(
    position: _Position,
    rules: _Rules = None,
    *,
    turn: str | None = None,
    time: float | None = None,
    threads: int = 1,
    memory: int = 64,
    **reading: Any,
) -> Proof:
    """A checked proof of who will win what `solve` takes. It raises InputError if it finds none."""
    solver = Solver(rules, memory=memory)
    verdict = solver._read(position, _core.check, reading)
    options = limits(time, threads) | {"turn": turn}
    return Proof(_core.Strategies.prove(solver._engine, verdict, options))


def read_proof(path: str | os.PathLike[str]) -> Proof:
    """The proof in a file. Its `value` is only a claim until `verify` has passed it."""
    os.stat(path)  # A missing file is an OSError, as it is for any other reader.
    return Proof(_core.Strategies.read(os.fspath(path)))


Proof.__module__ = "inarow"
