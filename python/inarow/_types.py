"""Enums, errors and small records. They go by the package's name, in pickles and tracebacks."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any


class Status(IntEnum):
    """Who has a line. Only ONGOING is false, so `if game.play(...)` means that the game is over."""

    ONGOING = 0
    X_WINS = 1
    O_WINS = 2
    BOTH = 3
    DRAW = 4


class Legality(IntEnum):
    """Whether play could have reached a board.

    UNDECIDED means that the search gave up. Like LEGAL it is true, so compare with `==`.
    """

    ILLEGAL = 0
    LEGAL = 1
    UNDECIDED = 2


class ActionValue(IntEnum):
    """What an action is worth to the player who takes it. The last two sort below any value."""

    WIN = 1
    DRAW = 0
    LOSS = -1
    UNSOLVED = -127
    ILLEGAL = -128


@dataclass(frozen=True)
class Fault:
    """Why a board or a game is not legal. `move` counts from 1, and is None for a bare board."""

    kind: str
    message: str
    move: int | None = None


class InputError(ValueError):
    """A board, a record, an array or a set of rules is malformed."""

    _fields: dict[str, Any] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command line prints for a record that it cannot read."""
        return dict(self._fields or {"source": None, "line": 1, "error": str(self)})


class IllegalMoveError(ValueError):
    """A game refused a move. `kind` names the reason, such as "occupied"."""

    def __init__(self, message: str, kind: str) -> None:
        super().__init__(message, kind)
        self.kind = kind

    def __str__(self) -> str:
        return str(self.args[0])


class InputWarning(UserWarning):
    """A reader skipped part of its input, or had to assume something about it."""


for _type in (Status, Legality, ActionValue, Fault, InputError, IllegalMoveError, InputWarning):
    _type.__module__ = "inarow"
