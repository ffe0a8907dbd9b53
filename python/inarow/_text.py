"""Python values as the text that the native readers take."""

import json
import os
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from inarow._types import InputError

_FILE_NAME = re.compile(r"[^#\n\0]{1,4096}\.[a-z]{2,5}", re.IGNORECASE)


def spelled(value: object) -> bytes:
    """Text as it is; lists and arrays as JSON."""
    if isinstance(value, bytes):
        return value
    if isinstance(value, str):
        return value.encode(errors="replace")
    if not isinstance(value, Sequence | dict) and not hasattr(value, "__array__"):
        raise TypeError(f"expected text, a list or an array, not {type(value).__name__}")
    try:
        return json.dumps(value, default=_plain, separators=(",", ":")).encode()
    except (ValueError, RecursionError) as error:
        raise InputError(f"the list cannot be read: {error}") from None


def _plain(value: object) -> object:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Sequence):
        return list(value)
    if not hasattr(value, "__array__"):
        raise InputError(f"{value!r} is not a mark or a move")
    array = unmasked(value)
    return array.astype({"b": np.uint8, "f": float}.get(array.dtype.kind, array.dtype)).tolist()


def three_cells(cells: object) -> tuple[Any, ...]:
    """The values of empty, X and O."""
    if not isinstance(cells, Sequence | np.ndarray):
        raise TypeError(f"cells is a sequence of empty, X and O, not a {type(cells).__name__}")
    if len(cells) != 3 or len(set(cells)) != 3:
        raise InputError(f"cells holds three different values, for empty, X and O, not {cells}")
    return tuple(cells.tolist() if isinstance(cells, np.ndarray) else cells)


def spelled_cells(cells: object) -> list[str]:
    """The values of empty, X and O, as `spelled` writes them."""
    return [
        cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)
        for cell in ("null" if cell is None else cell for cell in three_cells(cells))
    ]


def unmasked(value: object) -> "np.ndarray[tuple[int, ...], np.dtype[np.generic]]":
    """The value as an array. NumPy would silently drop a mask, and show what is under it."""
    parts = value if isinstance(value, list | tuple) else [value]
    if any(isinstance(part, np.ma.MaskedArray) and np.any(part.mask) for part in parts):
        raise InputError("some cells are masked; fill them first")
    try:
        return np.asarray(value)
    except ValueError as error:
        raise InputError(f"the boards do not make an array: {error}") from None


def path_of(value: object) -> str | None:
    """The path that a value names: a path object, or text that names a file or ends like one."""
    if isinstance(value, os.PathLike) or (
        isinstance(value, str) and (os.path.exists(value) or _FILE_NAME.fullmatch(value))
    ):
        os.stat(value)  # A missing file raises here, with its name.
        return os.fsdecode(value)
    return None
