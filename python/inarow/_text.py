"""Python values as the text that the native readers take."""

import json
import os

import numpy as np

from inarow._types import InputError


def spelled(value: object) -> bytes:
    """Text as it is; lists and arrays as JSON."""
    if isinstance(value, bytes):
        return value
    if isinstance(value, str):
        return value.encode(errors="replace")
    if not isinstance(value, list | tuple | dict) and not hasattr(value, "__array__"):
        raise TypeError(f"expected text, a list or an array, not {type(value).__name__}")
    try:
        return json.dumps(value, default=_plain, separators=(",", ":")).encode()
    except (ValueError, RecursionError) as error:
        raise InputError(f"the list cannot be read: {error}") from None


def _plain(value: object) -> object:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if not hasattr(value, "__array__"):
        raise InputError(f"{value!r} is not a mark or a move")
    array = unmasked(value)
    return (array.astype(np.uint8) if array.dtype == bool else array).tolist()


def unmasked(value: object) -> "np.ndarray[tuple[int, ...], np.dtype[np.generic]]":
    """The value as an array. NumPy would silently drop a mask, and show what is under it."""
    if isinstance(value, np.ma.MaskedArray) and np.any(value.mask):
        raise InputError("some cells are masked; fill them first")
    try:
        return np.asarray(value)
    except ValueError as error:
        raise InputError(f"the boards do not make an array: {error}") from None


def path_of(value: object) -> str | None:
    """The path that a value names: any path object, or text that names an existing file."""
    if isinstance(value, os.PathLike) or (isinstance(value, str) and os.path.exists(value)):
        os.stat(value)  # A missing file raises here, with its name.
        return os.fsdecode(value)
    return None
