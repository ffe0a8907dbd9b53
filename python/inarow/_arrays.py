"""Arrays of boards: cut into bounded chunks, converted if need be, and shared among threads."""

from __future__ import annotations

import math
import operator
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inarow import _core
from inarow._marks import enum_members, three_cells
from inarow._text import unmasked
from inarow._types import InputError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from inarow._core import _RuleKeys, _Rules

Cells: TypeAlias = Sequence[object] | NDArray[Any] | None

# Cells in a chunk. Bytes go to the kernel as they are; other chunks are copied or searched.
_BYTE_CHUNK = 8 << 20
_SLOW_CHUNK = 256 << 10


def status(
    boards: ArrayLike,
    rules: _Rules = None,
    *,
    cells: Cells = None,
    threads: int | None = None,
    **keys: Unpack[_RuleKeys],
) -> NDArray[np.uint8]:
    """Who has won on each board, as codes that compare equal to members of `Status`.

    `boards` has shape (..., rows, cols) or, if `rules` are given, (..., rows * cols); the result
    has shape (...). `cells` holds the values of empty, X and O, by default 0, 1 and 2, and any
    other value raises InputError. Large arrays are shared among `threads`, by default one for each
    core. The keys of rules, such as `k`, are keywords too.
    """
    return _judge(Boards(boards, rules, keys, cells), threads, searches=False)


def legality(
    boards: ArrayLike,
    rules: _Rules = None,
    *,
    cells: Cells = None,
    threads: int | None = None,
    **keys: Unpack[_RuleKeys],
) -> NDArray[np.uint8]:
    """Whether play could have reached each board, as codes of `Legality`. See `status`."""
    return _judge(Boards(boards, rules, keys, cells), threads, searches=True)


def from_planes(planes: ArrayLike, *, axis: int, x: int, o: int) -> NDArray[np.uint8]:
    """Boards of 0 empty, 1 X and 2 O, from one-hot planes along `axis`.

    `x` and `o` say which planes hold the players' marks; any others are ignored. A value other
    than 0 or 1 in those two, or a cell set in both, raises InputError.
    """
    array = unmasked(planes)
    axis, x, o = map(operator.index, (axis, x, o))  # NumPy would take a bool for a mask.
    count = array.shape[axis] if array.ndim >= 2 and -array.ndim <= axis < array.ndim else 0
    if not (-count <= x < count and -count <= o < count) or x % count == o % count:
        raise InputError(f"shape {array.shape} has no two planes {x} and {o} on axis {axis}")
    stack = np.moveaxis(array, axis, 0)
    boards = np.empty(stack.shape[1:], np.uint8)
    flat, start = boards.reshape(-1), 0
    flags: Any = ["external_loop", "buffered", "zerosize_ok", "refs_ok"]
    for xs, os_ in np.nditer((stack[x], stack[o]), flags, order="C", buffersize=_SLOW_CHUNK):
        codes = flat[start : start + len(xs)]
        codes[:] = (xs == 1).view(np.uint8) + 2 * (os_ == 1).view(np.uint8)
        bad = (xs != (codes == 1)) | (os_ != (codes == 2))
        if bad.any():
            at = int(bad.argmax())
            raise InputError(
                f"at {_place(start + at, boards.shape)} the planes hold {xs[at]} for X and "
                f"{os_[at]} for O; each must be 0 or 1, and not both 1"
            )
        start += len(xs)
    return boards


def _place(index: int, shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(int(i) for i in np.unravel_index(index, shape))


class Boards:
    """An array of boards, as a row of them that can be cut into chunks."""

    def __init__(
        self,
        boards: ArrayLike,
        rules: _Rules,
        keys: Mapping[str, object],
        cells: object,
        *,
        looks_ahead: bool = False,
    ) -> None:
        self.array = unmasked(boards)
        self.cells = _cells_of(boards) if cells is None else three_cells(cells)
        self.rules, axes, self.k_is_guessed = _core.rules_for_array(
            self.array.shape, rules, keys, looks_ahead
        )
        self.leading, self.board_shape = self.array.shape[:-axes], self.array.shape[-axes:]
        self.count, self.size = math.prod(self.leading), math.prod(self.rules.shape)
        self.actions = self.rules.cols if self.rules.gravity else self.size
        self.byte_codes = _byte_codes(self.array.dtype, self.cells)
        self.stopped = threading.Event()

    def raw(self, start: int, stop: int) -> NDArray[np.uint8]:
        """The cells of some boards: as `byte_codes` if there are any, and else as 0, 1, 2 or 3."""
        if self.array.flags.c_contiguous or len(self.leading) < 2:
            chunk = self.array.reshape(self.count, *self.board_shape)[start:stop]
        else:  # Flattening the leading axes would copy the whole array.
            chunk = self.array[np.unravel_index(np.arange(start, stop), self.leading)]
        return np.ravel(chunk.view(np.uint8) if self.byte_codes else _converted(chunk, self.cells))

    def codes(self, start: int, stop: int) -> NDArray[np.uint8]:
        """The cells of some boards as 0, 1 and 2."""
        codes = self.raw(start, stop)
        if self.byte_codes not in (None, (0, 1, 2)):
            codes = _converted(codes, self.byte_codes or ())
        if codes.max(initial=0) > 2:
            self.refuse(start * self.size + int((codes > 2).argmax()))
        return codes

    def check_guess(self, start: int, stop: int) -> None:
        """Refuses a board whose status depends on a k that only its shape gave."""
        if self.k_is_guessed:
            _core.check_guess(self.rules, self.codes(start, stop), start)

    def refuse(self, cell: int) -> NoReturn:
        index = _place(cell, self.array.shape)
        value = self.array.item(index)
        raise InputError(f"the value at {index} is {value!r}, not one of cells={self.cells}")

    def share(
        self, work: Callable[[int, int], None], threads: int | None, chunk: int = _SLOW_CHUNK
    ) -> None:
        """Calls `work` with the first board of each chunk and the one after its last."""
        if threads is not None and threads < 1:
            raise InputError(f"threads must be at least 1, not {threads}")
        step = max(1, chunk // self.size)
        _share(
            lambda start: work(start, min(start + step, self.count)),
            range(0, self.count, step),
            threads or _cores(),
            self.stopped,
        )


def _cells_of(boards: object) -> tuple[object, ...]:
    """0, 1 and 2; or the members of an enum whose names stand for empty, X and O."""
    members = enum_members(boards)
    if not members:
        return (0, 1, 2)
    marks = _core.check([[it.name for it in members]], rows=1, cols=len(members), k=1).board
    found = dict(zip(marks, members, strict=True))
    if len(found) < len(members):
        raise InputError(f"two of {members} name the same mark; give cells=(empty, x, o)")
    return tuple(found.get(mark, object()) for mark in ".XO")


def _judge(stack: Boards, threads: int | None, *, searches: bool) -> NDArray[np.uint8]:
    result = np.empty(stack.leading, np.uint8)
    out, rules, codes = result.reshape(-1), stack.rules, stack.byte_codes or (0, 1, 2)

    def judge_chunk(start: int, stop: int) -> None:
        stack.check_guess(start, stop)
        flat = stack.raw(start, stop)
        while start < stop and not stack.stopped.is_set():
            done, bad = _core.judge(searches, rules, flat, codes, out[start:stop])
            start, flat = start + done, flat[done * stack.size :]
            if bad is not None:
                stack.refuse(start * stack.size + bad[0] * rules.cols + bad[1])

    as_it_is = stack.byte_codes is not None and stack.array.flags.c_contiguous
    stack.share(judge_chunk, threads, _BYTE_CHUNK if as_it_is and not searches else _SLOW_CHUNK)
    return result


def _byte_codes(dtype: np.dtype[Any], cells: Sequence[object]) -> tuple[int, ...] | None:
    """The cells as bytes, if the array is of bytes and can hold all three."""
    if dtype not in (np.int8, np.uint8):
        return None
    codes = [int(cell) for cell in cells if isinstance(cell, int | np.integer)]
    low = -128 if dtype == np.int8 else 0
    fits = len(codes) == 3 and all(low <= code < low + 256 for code in codes)
    return tuple(code % 256 for code in codes) if fits else None


def _converted(chunk: NDArray[Any], cells: Sequence[object]) -> NDArray[np.uint8]:
    """0, 1 and 2 for the three values, and 3, which the kernel refuses, for any other."""
    # Only NaN differs from itself.
    matches = (chunk == cell if cell == cell else chunk != chunk for cell in cells)
    empty, x, o = (np.asarray(match).view(np.uint8) for match in matches)
    codes: NDArray[np.uint8] = np.broadcast_to(3 - 3 * empty - 2 * x - o, chunk.shape)
    return codes.astype(np.uint8, copy=False)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _share(
    work: Callable[[int], None], starts: range, threads: int, stopped: threading.Event
) -> None:
    """Works through `starts` on this thread and others, and raises the earliest one's error.

    The threads last only for the call, so a forked child inherits no broken pool. This thread
    works too, between chunks seeing Ctrl-C, which sets `stopped`.
    """
    waiting, lock = iter(starts), threading.Lock()
    errors: dict[int, Exception] = {}

    def take_turns() -> None:
        while not errors and not stopped.is_set():
            with lock:
                start = next(waiting, None)
            if start is None:
                return
            try:
                work(start)
            except Exception as error:
                errors[start] = error

    helpers = [threading.Thread(target=take_turns) for _ in range(min(threads, len(starts)) - 1)]
    try:
        for helper in helpers:
            helper.start()
        take_turns()
        for helper in helpers:
            helper.join()
    finally:
        stopped.set()
    if errors:
        raise errors[min(errors)]
