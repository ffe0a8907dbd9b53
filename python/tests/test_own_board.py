"""The caller's own board and marks, and the guesses that are refused."""

import enum
import pickle
import random

import numpy as np
import pandas as pd
import pytest

import inarow
from inarow import InputError, Status

Piece = enum.Enum("Piece", "EMPTY RED BLUE")
Backwards = enum.IntEnum("Backwards", "EMPTY O X", start=0)
FIVE = np.zeros((10, 10), int)
FIVE[2, 1:6], FIVE[9, 0:8:2] = 1, 2


def won(empty, x, o):
    return [[x, x, x], [o, o, empty], [empty, empty, empty]]


def test_winning_line_is_the_first_line_of_the_verdict():
    rng = random.Random(1)
    for _ in range(500):
        rows, cols = rng.randint(3, 7), rng.randint(3, 7)
        board = [[rng.choice([0, 0, 1, 2]) for _ in range(cols)] for _ in range(rows)]
        lines = inarow.check(board, inarow.Rules(rows, cols, 3), cells=(0, 1, 2)).lines
        flat = [cell for row in board for cell in row]
        for given, shape in [(board, {}), (np.array(board), {}), (flat, {"cols": cols})]:
            line = inarow.winning_line(given, k=3, empty=0, **shape)
            assert (line and line.cells) == (lines[0] if lines else None)


CELLS = [
    tuple(Piece),
    (None, object(), object()),
    ((0, 0, 0), (255, 0, 0), (0, 0, 255)),
    ({}, {"by": 1}, {"by": 2}),
    (".", "a", "A"),
    ("", "ana", "kim"),
    (Backwards.EMPTY, Backwards.O, Backwards.X),
]


@pytest.mark.parametrize("cells", CELLS)
def test_any_three_values(cells):
    board = won(*cells)
    for given in (board, [cell for row in board for cell in row]):
        assert inarow.winning_line(given, k=3, empty=cells[0]) == (
            cells[1],
            [(0, 0), (0, 1), (0, 2)],
        )
        assert inarow.check(given, cells=cells).board == "XXX/OO./..."
    with pytest.raises(InputError):
        inarow.winner(won(cells[0], cells[1], Status.DRAW), cells=cells)


def test_rows_of_text_and_shapes_that_are_refused():
    assert inarow.winning_line(["...O", "..O.", ".O..", "X..."], k=3, empty=".").mark == "O"
    for board, options in [
        ([[1, 1], [1]], {}),
        ([1, 1, 1], {}),
        ([1] * 5, {"cols": 2}),
        ([[1], 1], {}),
    ]:
        with pytest.raises(InputError):
            inarow.winning_line(board, k=2, empty=0, **options)
    with pytest.raises(InputError):
        inarow.winning_line([[1]], k=0, empty=0)
    with pytest.raises(TypeError):
        inarow.winning_line([[1]], k=1)


def test_an_enum_is_read_by_its_names():
    board = won(Backwards.EMPTY, Backwards.X, Backwards.O)
    objects = np.array(board, object)
    assert inarow.winner(board) == inarow.winner(objects) == inarow.winner({"board": board}) == "x"
    assert inarow.status(board) == inarow.status(objects) == Status.X_WINS
    frame = pd.DataFrame([objects.ravel()], columns=list("abcdefghi"), dtype=object)
    assert [it.winner for it in inarow.check_all(frame)] == ["x"]
    assert inarow.winner(won(*Piece)) == "x" and inarow.status([won(*Piece)])[0] == Status.X_WINS
    assert inarow.winner(board, cells=(0, 1, 2)) == "o"
    for ask in (inarow.winner, inarow.status):
        with pytest.raises(InputError):
            ask(won(*enum.IntEnum("Seat", "FREE ANA KIM", start=0)))


@pytest.mark.parametrize(
    "ask", [inarow.winner, inarow.check, inarow.status, inarow.legality, inarow.legal_moves]
)
def test_no_guess_at_k_names_a_winner(ask):
    for board in (FIVE, FIVE.tolist()):
        with pytest.raises(InputError) as raised:
            ask(board)
        assert raised.value.hints[0].name == "k"
        ask(board, k=5)
    ask(np.where(FIVE == 2, 2, 0))


def test_the_keys_of_rules_are_keywords():
    assert inarow.winner(FIVE, k=5) == "x" and inarow.winner(FIVE, "tictactoe") is None
    assert inarow.status(FIVE, k=5) == Status.X_WINS == inarow.solve(FIVE, k=5).value
    rules = inarow.Rules(9, 9, 5)
    assert inarow.Game(size=9, k=5).rules == inarow.VectorEnv("gomoku", 2, size=9).rules == rules
    solver = pickle.loads(pickle.dumps(inarow.Solver(k=2)))
    assert solver.solve("X../.../...", turn="x").plies == 1
    with pytest.raises(TypeError):
        inarow.status(FIVE, in_a_row=5)


def test_to_look_ahead_needs_k():
    board = np.zeros((6, 6), int)
    verdict = pickle.loads(pickle.dumps(inarow.check(board)))
    for call in [
        lambda: inarow.solve(board),
        lambda: inarow.choose_move(verdict),
        lambda: inarow.Game(size=6),
        lambda: inarow.Game(board=board),
        lambda: inarow.VectorEnv({"size": 6}, 1),
        lambda: inarow.winning_moves(board),
        lambda: inarow.action_values(board),
        verdict.game,
    ]:
        with pytest.raises(InputError, match="how many in a row"):
            call()


def test_minus_one_may_be_empty():
    with pytest.raises(InputError, match="-1"):
        inarow.winner([-1, -1, -1, 0, 0, -1, 1, 1, -1])
    assert inarow.winner([1, 1, 1, -1, -1, 0, 0, 0, 0]) == "x"


def test_a_game_is_judged_where_it_stands():
    game = inarow.replay("a1 b1 a2 b2 a3").game()
    assert inarow.winner(game) == inarow.check(game.verdict()).winner == "x"
