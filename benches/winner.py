"""The plain question from Python, beside a loop over the lines that is written by hand."""

import enum
import random
from collections.abc import Callable
from typing import Any

from timing import header, race, row

import inarow

Piece = enum.Enum("Piece", "EMPTY RED BLUE")
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
NESTED_LINES = [tuple(divmod(cell, 3) for cell in line) for line in LINES]
FOURS = [
    tuple((r + n * down, c + n * right) for n in range(4))
    for r in range(6)
    for c in range(7)
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
    if r + 3 * down < 6 and 0 <= c + 3 * right < 7
]


def flat_by_hand(board: list[Any]) -> Any:
    for a, b, c in LINES:
        if board[a] and board[a] == board[b] == board[c]:
            return board[a]
    return None


def nested_by_hand(board: list[list[Any]]) -> Any:
    for (a, b), (c, d), (e, f) in NESTED_LINES:
        if board[a][b] and board[a][b] == board[c][d] == board[e][f]:
            return board[a][b]
    return None


def fours_by_hand(board: list[list[Any]]) -> Any:
    for (a, b), (c, d), (e, f), (g, h) in FOURS:
        if board[a][b] and board[a][b] == board[c][d] == board[e][f] == board[g][h]:
            return board[a][b]
    return None


def generic_by_hand(board: list[list[Any]], k: int, empty: Any) -> Any:
    rows, cols = len(board), len(board[0])
    for r in range(rows):
        for c in range(cols):
            mark = board[r][c]
            if mark == empty:
                continue
            for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
                if r + down * (k - 1) < rows and 0 <= c + right * (k - 1) < cols:
                    for step in range(1, k):
                        if board[r + down * step][c + right * step] != mark:
                            break
                    else:
                        return mark
    return None


def positions(name: str, marks: list[Any], is_nested: bool) -> list[Any]:
    """The position after every move of random games."""
    rng, boards = random.Random(1), list[Any]()
    while len(boards) < 20_000:
        game = inarow.Game(name)
        while game.turn:
            game.play(rng.choice(game.legal_moves()))
            rows = [[marks[code] for code in codes] for codes in game.to_numpy().tolist()]
            boards.append(rows if is_nested else [cell for cells in rows for cell in cells])
    return boards


def compare(label: str, boards: list[Any], by_hand: Callable[[Any], Any]) -> None:
    names = {None: None, "X": "x", "O": "o", 1: "x", 2: "o"}
    winner, check = inarow.winner, inarow.check
    assert [winner(board) for board in boards] == [names[by_hand(board)] for board in boards]
    theirs, ours, whole = race(
        len(boards),
        lambda: [by_hand(board) for board in boards],
        lambda: [winner(board) for board in boards],
        lambda: [check(board).status for board in boards],
    )
    row(label, round(theirs), round(ours), theirs / ours, round(whole))


def compare_line(name: str) -> None:
    marks: list[Any] = list(Piece)
    boards, k, empty = positions(name, marks, True)[:4000], inarow.Rules.named(name).k, marks[0]
    line = inarow.winning_line
    found = [line(board, k=k, empty=empty) for board in boards]
    assert [it and it.mark for it in found] == [generic_by_hand(it, k, empty) for it in boards]
    theirs, ours = race(
        len(boards),
        lambda: [generic_by_hand(board, k, empty) for board in boards],
        lambda: [line(board, k=k, empty=empty) for board in boards],
    )
    row(name, round(theirs), round(ours), theirs / ours)


if __name__ == "__main__":
    header("Python, ns a board", "by hand", "`winner`", "times as fast", "`check`")
    compare("3×3, a flat list", positions("tictactoe", [None, "X", "O"], False), flat_by_hand)
    compare("the same of numbers", positions("tictactoe", [0, 1, 2], False), flat_by_hand)
    compare("3×3, nested lists", positions("tictactoe", ["", "X", "O"], True), nested_by_hand)
    compare("Connect Four, nested lists", positions("connect4", [0, 1, 2], True), fours_by_hand)
    header("Python, ns a board", "a generic loop", "`winning_line`", "times as fast")
    for game in ("tictactoe", "connect4", "gomoku"):
        compare_line(game)
