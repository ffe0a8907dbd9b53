"""Python values as what the native readers take."""

import codecs
import json
import os
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from inarow._marks import PLAIN, as_marks, needs_stand_ins, spelled
from inarow._types import InputError

# An array's shape, its distinct values, and an index into them for each cell.
_Array: TypeAlias = tuple[tuple[int, ...], list[str], bytes]
# A data frame's names and rows.
_Frame: TypeAlias = tuple[list[str], list[list[str]]]
# What an open file holds, its name, and whether that was text.
_File: TypeAlias = tuple[bytes, str | None, bool]
Source: TypeAlias = str | bytes | os.PathLike[str] | _Array | _Frame | _File

_FILE_NAME = re.compile(r"[^#\n\0]{1,4096}\.[a-z]{2,7}", re.IGNORECASE)


class _Named(os.PathLike[str]):
    """A path that keeps its spelling, for `source` in results."""

    def __init__(self, path: str) -> None:
        self.path = path

    def __fspath__(self) -> str:
        return self.path


def source(value: object, cells: object, games: bool, is_many: bool) -> Source:
    """A path, if the value is one, or text that names a file or ends like one; else content."""
    is_text = isinstance(value, str | bytes | os.PathLike) or hasattr(value, "read")
    if is_text and needs_stand_ins(cells):
        raise InputError(f"text cannot tell these cells apart, so give a list: {cells}")
    if isinstance(value, os.PathLike) or (
        (games or is_many)
        and isinstance(value, str)
        and ((os.path.exists(value) and (games or "." in value.strip("./"))) or _is_name(value))
    ):
        os.stat(value)  # A missing file raises here, with its name.
        return _Named(os.fsdecode(value))
    if isinstance(value, bytes):
        return value
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if hasattr(value, "read"):
        return _file(value)
    if is_many and is_frame(value):
        return _frame(value, as_marks(cells))
    if not isinstance(value, Sequence | dict) and not hasattr(value, "__array__"):
        raise TypeError(f"expected text, a list or an array, not {type(value).__name__}")
    _refuse_missing(value, ())
    value = value if games else as_marks(cells)(value)
    if not games and hasattr(value, "__array__") and (array := _indexed(unmasked(value))):
        return array
    try:
        return json.dumps(value, default=_plain, separators=(",", ":"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"the list cannot be read: {error}") from None


def is_frame(value: object) -> bool:
    """Whether it is a data frame of pandas or Polars, or a LazyFrame."""
    return hasattr(type(value), "columns")


def _frame(frame: Any, as_mark: Callable[[Any], Any]) -> _Frame:
    frame = frame.collect() if hasattr(type(frame), "collect") else frame
    polars = hasattr(type(frame), "iter_rows")
    rows = frame.iter_rows() if polars else frame.astype(object).where(frame.notna(), None).values

    def field(value: Any) -> str:
        value = value.tolist() if hasattr(value, "tolist") else value
        return "" if value is None else str(value).encode(errors="replace").decode()

    return [field(name) for name in frame.columns], [
        [field(as_mark(it)) for it in row] for row in rows
    ]


def _file(file: Any) -> _File:
    """A text file that is still unread gives its bytes, so that it reads as its path does."""
    name = getattr(file, "name", None)
    is_fresh = hasattr(file, "buffer") and file.seekable() and file.tell() == 0
    is_utf8 = is_fresh and codecs.lookup(file.encoding).name == "utf-8"
    content = (file.buffer if is_utf8 else file).read()
    is_text = isinstance(content, str)
    name = os.fsdecode(name) if isinstance(name, str | bytes | os.PathLike) else None
    return content.encode(errors="replace") if is_text else bytes(content), name, is_text


def _is_name(text: str) -> bool:
    return bool(_FILE_NAME.fullmatch(text)) and not set(text.lower()) <= set("xobwrye./_- ")


def _indexed(array: "np.ndarray[Any, Any]") -> Source | None:
    """None for an array of rows or of objects, which is read as the list that it holds."""
    if array.dtype.kind not in "biuf" and array.dtype not in ("U1", "S1"):
        return None
    values = np.unique(array)
    if not 0 < len(values) <= 256:
        return None
    marks = [spelled(value) for value in _plain(values)]
    return array.shape, marks, np.searchsorted(values, array).astype(np.uint8).tobytes()


def _plain(value: object) -> Any:
    if isinstance(value, bytes):
        return spelled(value)
    if isinstance(value, Sequence):
        return list(value)
    if not hasattr(value, "__array__"):
        raise InputError(f"{value!r} is not a mark or a move")
    array = unmasked(value)
    return array.astype({"b": np.uint8, "f": float}.get(array.dtype.kind, array.dtype)).tolist()


def _refuse_missing(value: object, place: tuple[object, ...]) -> None:
    """Refuses a masked or pandas.NA cell at any depth. NumPy would show what is under a mask."""
    if isinstance(value, np.ma.MaskedArray) and np.any(value.mask):
        place += tuple(np.argwhere(np.ma.getmaskarray(value))[0].tolist())
        raise InputError(f"the cell at {place} is masked; fill it first")
    if type(value).__name__ == "NAType":
        raise InputError(f"the cell at {place} is <NA>; fill it first")
    if isinstance(value, np.ndarray) and value.dtype == object and value.ndim:
        value = value.tolist()
    if isinstance(value, dict) and len(place) < 32:
        for key, item in value.items():
            _refuse_missing(item, (*place, key))
    if isinstance(value, list | tuple) and len(place) < 32 and not set(map(type, value)) <= PLAIN:
        for index, item in enumerate(value):
            _refuse_missing(item, (*place, index))


def unmasked(value: object) -> "np.ndarray[tuple[int, ...], np.dtype[np.generic]]":
    """The value as an array, unless a cell is missing."""
    _refuse_missing(value, ())
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise InputError(f"the boards do not make an array: {error}") from None
    if array is not value and array.dtype == object:
        _refuse_missing(array, ())
    return array
