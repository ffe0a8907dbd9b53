"""What the solver finds."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeAlias

from inarow._types import Status

Cell: TypeAlias = tuple[int, int]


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


def to_json(solution: object, analysis: object, review: object, chances: object) -> str:
    found = {"solution": solution, "analysis": analysis, "review": review, "chances": chances}
    return json.dumps(found, default=_Result.to_dict)


def typed_fields(result: dict[str, Any]) -> dict[str, Any]:
    """The fields of a JSON object, with statuses as members and cells as tuples."""

    def typed(name: str, value: Any) -> Any:
        if value is None:
            return None
        if name in ("value", "before", "after"):
            return Status(value)
        if name == "options":
            return [MoveValue(**typed_fields(option)) for option in value]
        if name == "candidates":
            return [Candidate(**typed_fields(candidate)) for candidate in value]
        if name == "shortfall":
            return Shortfall(**value)
        if name in ("forcing", "variation", "line"):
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


@dataclass(frozen=True)
class Candidate(_Result):
    """One of the best moves. `value` is None unless it is proven, and `line` starts with `cell`."""

    cell: Cell
    chance: float
    value: Status | None
    line: list[Cell]


@dataclass(frozen=True)
class Analysis(_Result):
    """Who stands better, and the mover's best moves in order.

    `chance` is X's expected points. It is exactly 0, 0.5 or 1 only where that is proven, and is
    otherwise an opinion.
    """

    chance: float
    candidates: list[Candidate]
    depth: int
    nodes: int


for _type in (MoveValue, Shortfall, Solution, ReviewedMove, Candidate, Analysis):
    _type.__module__ = "inarow"
