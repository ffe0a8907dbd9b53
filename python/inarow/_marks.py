"""A program's own values for its cells, as the marks that the reader knows."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any

import numpy as np

from inarow._types import InputError

PLAIN = frozenset({int, float, str, bool, type(None)})
# They stand for three values that text could not tell apart.
_STAND_INS = ["empty_cell", "x_cell", "o_cell"]


def spelled(value: object) -> str:
    """A number or a word as text."""
    if isinstance(value, Enum):
        value = value.value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "null" if value is None else str(value)


def three_cells(cells: object) -> tuple[Any, ...]:
    """The values of empty, X and O."""
    if not isinstance(cells, Sequence | np.ndarray):
        raise TypeError(f"cells is a sequence of empty, X and O, not a {type(cells).__name__}")
    values = tuple(cells.tolist() if isinstance(cells, np.ndarray) else cells)
    if len(values) != 3 or any(values.count(value) > 1 for value in values):
        error = InputError(f"cells holds three different values, for empty, X and O, not {cells}")
        error.kind = "rules"
        raise error
    return values


def spelled_cells(cells: object) -> list[str] | None:
    """The values of empty, X and O, as `as_marks` writes them."""
    if cells is None:
        return None
    values = three_cells(cells)
    words = [spelled(value) for value in values]
    told_apart = [word.strip().lower() for word in words]
    is_text = all(isinstance(it, int | float | str | bytes | np.generic | None) for it in values)
    return words if is_text and len(set(told_apart)) == 3 and all(told_apart[1:]) else _STAND_INS


def needs_stand_ins(cells: object) -> bool:
    return spelled_cells(cells) is _STAND_INS


def as_marks(cells: object) -> Callable[[Any], Any]:
    """A function that spells `cells` at any depth of a board, and names other members of enums."""
    words = spelled_cells(cells) or []
    values = three_cells(cells) if words else ()
    leaves_plain = words is not _STAND_INS

    def convert(value: Any, depth: int = 0) -> Any:
        if depth > 32 or (leaves_plain and type(value) in PLAIN):
            return value
        if hasattr(value, "__array__") and not isinstance(value, np.generic):
            array = np.asarray(value)
            return (
                convert(array.tolist(), depth)
                if array.dtype == object or not leaves_plain
                else value
            )
        is_list = isinstance(value, list | tuple)
        # A list is compared only with its like, since NumPy would compare each of its items.
        for cell, word in zip(values, words, strict=True):
            if isinstance(cell, list | tuple) == is_list and (cell is value or cell == value):
                return word
        if is_list and not (leaves_plain and set(map(type, value)) <= PLAIN):
            return [convert(item, depth + 1) for item in value]
        if isinstance(value, dict):
            return {key: convert(item, depth + 1) for key, item in value.items()}
        return value.name if isinstance(value, Enum) else value

    return convert


def enum_members(boards: object) -> list[Enum]:
    """The members of enums among the cells of nested lists, or of an array of objects."""
    if isinstance(boards, np.ndarray) and boards.dtype == object:
        boards = boards.tolist()
    if not isinstance(boards, list | tuple) or set(map(type, boards)) <= PLAIN:
        return [boards] if isinstance(boards, Enum) else []
    return list(dict.fromkeys(member for item in boards for member in enum_members(item)))
