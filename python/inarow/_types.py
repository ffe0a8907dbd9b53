"""Enums, errors and small records. They go by the package's name, in pickles and tracebacks."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple


class _Code(IntEnum):
    """A code that also equals its name, which is how JSON and JavaScript spell it."""

    def __eq__(self, other: object) -> bool:
        return self.name == other.upper() if isinstance(other, str) else int.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return self.name != other.upper() if isinstance(other, str) else int.__ne__(self, other)

    def __hash__(self) -> int:
        return int.__hash__(self)

    @classmethod
    def _missing_(cls, value: object) -> Any:
        return cls.__members__.get(value.upper()) if isinstance(value, str) else None


class Status(_Code):
    """Who has a line. Only ONGOING is false, so `if game.play(...)` means that the game is over."""

    ONGOING = 0
    X_WINS = 1
    O_WINS = 2
    BOTH = 3
    DRAW = 4


class Legality(_Code):
    """Whether play could have reached a board.

    UNDECIDED means that the search gave up. Like LEGAL it is true, so compare with `==`.
    """

    ILLEGAL = 0
    LEGAL = 1
    UNDECIDED = 2


class ActionValue(_Code):
    """What an action is worth to the player who takes it. The last two sort below any value."""

    WIN = 1
    DRAW = 0
    LOSS = -1
    UNSOLVED = -127
    ILLEGAL = -128


class WinningLine(NamedTuple):
    """A whole run of equal marks: the value that its cells hold, and each as (row, col)."""

    mark: Any
    cells: list[tuple[int, int]]


@dataclass(frozen=True)
class Fault:
    """Why a board or a game is not legal. `move` counts from 1, and is None for a bare board."""

    kind: str
    message: str
    move: int | None = None


@dataclass(frozen=True)
class Place:
    """Where in its record a problem lies. Each counts from 1; `line` is None on the first."""

    line: int | None = None
    row: int | None = None
    cell: int | None = None
    column: int | None = None


@dataclass(frozen=True)
class Hint:
    """A keyword that may settle a problem, with its likely value; or a function to call instead."""

    name: str
    value: Any = None


class _Problem(Exception):
    kind: str = "format"
    """Such as "mark", "shape", "ambiguous", "rules", "move", "limit", "skipped" or "advice"."""
    place: Place = Place()
    hints: tuple[Hint, ...] = ()
    _reason: str | None = None

    @property
    def reason(self) -> str:
        """What is the matter, without the place and the hints."""
        return self._reason or str(self)

    @classmethod
    def _of(cls, prefix: str, facts: dict[str, Any]) -> "_Problem":
        problem = cls(prefix + facts["message"])
        problem.kind, problem._reason = facts["kind"], facts["reason"]
        problem.place = Place(**facts["place"])
        problem.hints = tuple(Hint(**hint) for hint in facts["hints"])
        return problem


class InputError(_Problem, ValueError):
    """A board, a record, an array or an option is malformed."""

    _fields: dict[str, Any] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command line prints for a record that it cannot read."""
        return dict(
            self._fields or {"source": None, "line": 1, "error": str(self), "kind": self.kind}
        )


class IllegalMoveError(ValueError):
    """A game refused a move. `kind` names the reason, such as "occupied"."""

    def __init__(self, message: str, kind: str) -> None:
        super().__init__(message, kind)
        self.kind = kind

    def __str__(self) -> str:
        return str(self.args[0])


class InputWarning(_Problem, UserWarning):
    """A reader skipped part of its input, or had to assume something about it."""


for _type in (
    *(Status, Legality, ActionValue, Fault, Place, Hint, WinningLine),
    *(InputError, IllegalMoveError, InputWarning),
):
    _type.__module__ = "inarow"
