"""Win checks as people write them: two that are right, and others with one mistake each.

Each takes rows of ".", "X" and "O" and the length k. As a program, this file takes a name and k.
"""

import sys
from functools import partial

WAYS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def is_full(board):
    return all("." not in row for row in board)


def inside(board, row, col):
    return board[row][col] if 0 <= row < len(board) and 0 <= col < len(board[0]) else None


def windows(board, k, ways=WAYS, at=inside, starts=lambda board, row, col, way: True):
    """The mark of each k in line."""
    for row, marks in enumerate(board):
        for col, mark in enumerate(marks):
            for down, right in ways if mark != "." else []:
                if starts(board, row, col, (down, right)) and all(
                    at(board, row + n * down, col + n * right) == mark for n in range(1, k)
                ):
                    yield mark


def by_windows(board, k, **changes):
    return next(windows(board, k, **changes), "draw" if is_full(board) else None)


def lines(board):
    """Every row, column and diagonal, whole."""
    found = [{}, {}, {}, {}]
    for row, marks in enumerate(board):
        for col, mark in enumerate(marks):
            for way, key in zip(found, (row, col, row - col, row + col), strict=True):
                way[key] = way.get(key, "") + mark
    return [[line for _, line in sorted(way.items())] for way in found]


def by_lines(board, k, wins=lambda line, mark, k: mark * k in line, split=lambda way: way):
    every = [line for way in lines(board) for line in split(way)]
    won = (mark for mark in "XO" if any(wins(line, mark, k) for line in every))
    return next(won, "draw" if is_full(board) else None)


def negative_index(board, row, col):
    return board[row][col] if row < len(board) and -len(board[0]) <= col < len(board[0]) else None


def flat_index(board, row, col):
    return inside(board, *divmod(row * len(board[0]) + col, len(board[0])))


def no_spare_bit(board, row, col):
    col, height = divmod((col + 1) * len(board) - 1 - row, len(board))
    return inside(board, len(board) - 1 - height, col)


def stops_at_an_empty_line(board, k):
    return None if set(board[0]) == {"."} else by_windows(board, k)


def draw_first(board, k):
    return "draw" if is_full(board) else by_windows(board, k)


def draw_by_one_row(board, k):
    return by_windows(board, k) or (None if "." in board[-1] else "draw")


def draw_a_move_early(board, k):
    return by_windows(board, k) or ("draw" if sum(row.count(".") for row in board) < 2 else None)


def names_the_next_player(board, k):
    return {"X": "O", "O": "X"}.get(by_windows(board, k), by_windows(board, k))


def toggles(board, k):
    """A second line undoes the first."""
    marks = list(windows(board, k))
    return marks[0] if len(marks) % 2 else "draw" if is_full(board) else None


def waits_for_both(board, k):
    """It does not look until each player has had k moves."""
    return by_windows(board, k) if sum(it != "." for row in board for it in row) >= 2 * k else None


def windows_with(**changes):
    return partial(by_windows, **changes)


def lines_with(**changes):
    return partial(by_lines, **changes)


RIGHT = {"windows": by_windows, "lines": by_lines}
MISTAKEN = {
    "no rising diagonal": windows_with(ways=WAYS[:3]),
    "no falling diagonal": windows_with(ways=[(0, 1), (1, 0), (1, -1)]),
    "no columns": windows_with(ways=[(0, 1), (1, 1), (1, -1)]),
    "only main diagonals": windows_with(
        starts=lambda b, r, c, way: 0 in way or r == (c if way[1] > 0 else len(b[0]) - 1 - c)
    ),
    "diagonals only from the top": windows_with(starts=lambda b, r, c, way: 0 in way or r == 0),
    "misses the last row": windows_with(at=lambda b, r, c: inside(b[:-1], r, c)),
    "misses the last column": windows_with(
        at=lambda b, r, c: c + 1 < len(b[0]) and inside(b, r, c)
    ),
    "misses the first column": windows_with(at=lambda b, r, c: c > 0 and inside(b, r, c)),
    "misses one corner": windows_with(
        starts=lambda b, r, c, way: (r, c, way) != (0, len(b[0]) - 1, (1, -1))
    ),
    "rows for columns": windows_with(at=lambda b, r, c: c < len(b) and inside(b, r, c)),
    "a negative index": windows_with(at=negative_index),
    "wraps both edges": windows_with(at=lambda b, r, c: b[r % len(b)][c % len(b[0])]),
    "a flat index": windows_with(at=flat_index),
    "a bitboard with no spare bit": windows_with(at=no_spare_bit),
    "one too few": lambda board, k: by_windows(board, k - 1),
    "one too many": lambda board, k: by_windows(board, k + 1),
    "only X": lines_with(wins=lambda line, mark, k: mark == "X" and mark * k in line),
    "counts a whole line": lines_with(wins=lambda line, mark, k: line.count(mark) >= k),
    "skips empty cells": lines_with(wins=lambda line, mark, k: mark * k in line.replace(".", "")),
    "skips the opponent": lines_with(
        wins=lambda line, mark, k: any(run.count(mark) >= k for run in line.split("."))
    ),
    "exactly k": lines_with(
        wins=lambda line, mark, k: mark * k in line and mark * (k + 1) not in line
    ),
    "a run at the end is lost": lines_with(
        wins=lambda line, mark, k: any(mark * k + it in line for it in ".XO" if it != mark)
    ),
    "keeps its count between lines": lines_with(split=lambda way: ["".join(way)]),
    "stops at an empty line": stops_at_an_empty_line,
    "a draw before a win": draw_first,
    "a draw by one row": draw_by_one_row,
    "a draw a move early": draw_a_move_early,
    "names the next player": names_the_next_player,
    "two lines cancel": toggles,
    "waits for both": waits_for_both,
}

if __name__ == "__main__":
    check = (RIGHT | MISTAKEN)[sys.argv[1]]
    for text in sys.stdin:
        print(check(text.strip().split("/"), int(sys.argv[2])))
