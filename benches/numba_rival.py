"""The fastest way known to label an array of boards without inarow, and boards to time it on.

Cells are int8: 0 empty, 1 X, 2 O. The rival gives 0, 1, 2 or 3 (both); it neither finds draws nor
checks its input.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from inarow import Game, IllegalMoveError, Rules

Boards = NDArray[np.int8]


def random_game(rng: np.random.Generator, rules: Rules) -> Game:
    game = Game(rules)
    if rules.gravity:
        while moves := game.legal_moves():
            game.play(moves[rng.integers(len(moves))])
    for index in rng.permutation(rules.rows * rules.cols).tolist():
        if game.status:
            break
        with suppress(IllegalMoveError):
            game.play(divmod(index, rules.cols))
    return game


def workload(rules: Rules, cells: int) -> Boards:
    """Boards from random games, half as they ended and half cut at a random move."""
    rng, sample = np.random.default_rng(1), []
    for _ in range(20_000):
        game = random_game(rng, rules)
        for _ in range(rng.integers(2) * (1 + rng.integers(len(game.history)))):
            game.undo()
        sample.append(game.to_numpy())
    picks = rng.integers(len(sample), size=cells // sample[0].size)
    return np.array(sample, np.int8)[picks]


def rival(rules: Rules) -> Callable[[Boards], Boards]:
    """Branch-free code for one size. 1 and 2 are bit flags, so one AND serves both players."""
    rows, cols, k = rules.rows, rules.cols, rules.k
    size = rows * cols
    windows = {
        down * cols + right: [
            r * cols + c
            for r in range(rows - (k - 1) * down)
            for c in range(cols)
            if 0 <= c + (k - 1) * right < cols
        ]
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
    }
    scope: dict[str, Any] = {"np": np}
    if size <= 64:  # Every window is spelled out.
        setup = []
        body = [f"c{i} = flat[np.uint64(g * {size} + {i})]" for i in range(size)]
        ands = [
            "&".join(f"c{i + j * step}" for j in range(k))
            for step, starts in windows.items()
            for i in starts
        ]
        body.append(f"out[g] = ({')|('.join(ands)})")
    else:  # Shifted ANDs over the flat cells, masked to where a window may start.
        padded = -(-size // 32) * 32
        for step, starts in windows.items():
            scope[f"m{step}"] = np.isin(np.arange(padded), starts).astype(np.int8) * 3
        setup = [
            f"b = np.zeros({padded + k * (cols + 1)}, np.int8)",
            f"t = np.zeros({padded}, np.int8); t8 = t.view(np.uint64)",
        ]
        ands = [
            f"m{step}[i]&" + "&".join(f"b[np.uint64(i + {j * step})]" for j in range(k))
            for step in windows
        ]
        body = [
            f"for i in range({size}): b[i] = flat[np.uint64(g * {size} + i)]",
            f"for i in range({padded}): t[i] = ({')|('.join(ands)})",
            "w = np.uint64(0)",
            f"for i in range({padded // 8}): w |= t8[i]",
            "out[g] = (w & np.uint64(0x0101010101010101) != 0)"
            " + 2 * (w & np.uint64(0x0202020202020202) != 0)",
        ]
    head = ["flat = boards.reshape(-1); out = np.empty(len(boards), np.int8)", *setup]
    loop = ["for g in range(len(boards)):", *(" " + line for line in body)]
    exec("\n ".join(["def label(boards):", *head, *loop, "return out"]), scope)
    compiled: Callable[[Boards], Boards] = numba.njit(scope["label"])
    return compiled
