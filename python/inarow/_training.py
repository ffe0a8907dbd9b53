"""Masks, planes and symmetries of arrays of boards. The arguments are those of `status`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inarow import _core
from inarow._arrays import Boards, Cells
from inarow._text import unmasked
from inarow._types import InputError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from inarow._core import _RuleKeys, _Rules


def _masks(
    stack: Boards, threads: int | None, fill: Callable[[NDArray[np.uint8], NDArray[np.bool_]], None]
) -> NDArray[np.bool_]:
    masks = np.zeros((stack.count, stack.actions), np.bool_)

    def fill_chunk(start: int, stop: int) -> None:
        stack.check_guess(start, stop)
        fill(stack.codes(start, stop), masks[start:stop].ravel())

    stack.share(fill_chunk, threads)
    return masks.reshape(*stack.leading, stack.actions)


def legal_moves(
    boards: ArrayLike,
    rules: _Rules = None,
    *,
    cells: Cells = None,
    threads: int | None = None,
    **keys: Unpack[_RuleKeys],
) -> NDArray[np.bool_]:
    """The actions that the mover may take, with shape (..., actions). A finished board has none.

    An action is a column under gravity, else row * cols + col. The counts of marks say who moves.
    """
    stack = Boards(boards, rules, keys, cells)
    return _masks(stack, threads, partial(_core.legal_moves, stack.rules))


def winning_moves(
    boards: ArrayLike,
    rules: _Rules = None,
    *,
    player: str | None = None,
    cells: Cells = None,
    threads: int | None = None,
    **keys: Unpack[_RuleKeys],
) -> NDArray[np.bool_]:
    """As `legal_moves`, the actions that win at once for the mover, or for `player`: "x" or "o"."""
    stack = Boards(boards, rules, keys, cells, looks_ahead=True)
    return _masks(stack, threads, partial(_core.winning_moves, stack.rules, player))


def to_planes(
    boards: ArrayLike,
    rules: _Rules = None,
    *,
    player: str | None = None,
    cells: Cells = None,
    threads: int | None = None,
    **keys: Unpack[_RuleKeys],
) -> NDArray[np.bool_]:
    """Planes of shape (..., rows, cols, 2), as `VectorEnv` observes them.

    The first holds the marks of the mover, or of `player`, and the second the opponent's.
    """
    if player not in (None, "x", "X", "o", "O"):
        raise InputError(f'a player is "x" or "o", not {player!r}')
    stack = Boards(boards, rules, keys, cells)
    planes = np.empty((stack.count, stack.size, 2), np.bool_)

    def fill(start: int, stop: int) -> None:
        codes = stack.codes(start, stop)
        x_first = _core.x_moves(stack.rules, codes) if player is None else player in "xX"
        own = np.where(x_first, np.uint8(1), np.uint8(2)).reshape(-1, 1)
        planes[start:stop, :, 0] = codes.reshape(-1, stack.size) == own
        planes[start:stop, :, 1] = codes.reshape(-1, stack.size) == 3 - own

    stack.share(fill, threads)
    return planes.reshape(*stack.leading, *stack.rules.shape, 2)


@overload
def symmetries(
    boards: ArrayLike,
    rules: _Rules = None,
    *,
    policy: None = None,
    cells: Cells = None,
    threads: int | None = None,
    **keys: Unpack[_RuleKeys],
) -> NDArray[Any]: ...
@overload
def symmetries(
    boards: ArrayLike,
    rules: _Rules = None,
    *,
    policy: ArrayLike,
    cells: Cells = None,
    threads: int | None = None,
    **keys: Unpack[_RuleKeys],
) -> tuple[NDArray[Any], NDArray[Any]]: ...
def symmetries(
    boards: ArrayLike,
    rules: _Rules = None,
    *,
    policy: ArrayLike | None = None,
    cells: Cells = None,
    threads: int | None = None,
    **keys: Unpack[_RuleKeys],
) -> NDArray[Any] | tuple[NDArray[Any], NDArray[Any]]:
    """The boards in every turn and reflection that keeps the rules, along a new first axis.

    The boards themselves come first. A square has eight images, a cube 48, another flat board
    four, and a board under gravity two. With a `policy` of shape (..., actions), its images are
    returned too.
    """
    stack = Boards(boards, rules, keys, cells)
    sources = _core.symmetries(stack.rules).reshape(-1, stack.size)
    flat = stack.array.reshape(stack.count, stack.size)
    images = np.empty((len(sources), *flat.shape), flat.dtype)

    def fill(start: int, stop: int) -> None:
        stack.codes(start, stop)  # Refuses other values.
        images[:, start:stop] = flat[start:stop][:, sources].swapaxes(0, 1)

    stack.share(fill, threads)
    images = images.reshape(len(sources), *stack.array.shape)
    if policy is None:
        return images
    weights, shape = unmasked(policy), (*stack.leading, stack.actions)
    if weights.shape != shape and (stack.rules.gravity or weights.shape != stack.array.shape):
        raise InputError(f"the policy's shape is {weights.shape}, not {shape}")
    # Under gravity the top row's cells are numbered as the columns are.
    turned = np.stack([weights.reshape(shape)[..., source[: stack.actions]] for source in sources])
    return images, turned.reshape(len(sources), *weights.shape)


def canonical(
    boards: ArrayLike,
    rules: _Rules = None,
    *,
    cells: Cells = None,
    threads: int | None = None,
    **keys: Unpack[_RuleKeys],
) -> NDArray[Any]:
    """The least of each board's `symmetries`, so that images of each other become equal.

    Cells compare in reading order, empty before X before O. The shape and values are the input's.
    """
    stack = Boards(boards, rules, keys, cells)
    least = np.empty((stack.count, stack.size), stack.array.dtype)

    def fill(start: int, stop: int) -> None:
        codes, out = stack.codes(start, stop).copy(), least[start:stop].ravel()
        _core.canonical(stack.rules, codes)
        for code, value in enumerate(stack.cells):
            if (where := codes == code).any():  # The type need not hold a value that is not there.
                out[where] = value

    stack.share(fill, threads)
    return least.reshape(stack.array.shape)
