"""The plain question, against the reader; and what goes with it."""

import itertools
import json
import pickle
import random

import numpy as np
import pytest

import inarow
from inarow import Hint, InputError, Place, Status

pytestmark = pytest.mark.filterwarnings("ignore::inarow.InputWarning")


def outcome(ask, board):
    try:
        return ask(board)
    except InputError:
        return "error"


def by_reader(board):
    """Text always goes through the reader."""
    verdict = inarow.check(json.dumps(board))
    return "error" if verdict.status == "both" else verdict.winner


@pytest.mark.parametrize("marks", [(None, "X", "O"), ("", "x", "o"), (0, 1, 2), (0, 1, -1)])
def test_every_tic_tac_toe_board(marks):
    for flat in itertools.product(marks, repeat=9):
        nested = [list(flat[at : at + 3]) for at in (0, 3, 6)]
        expected = outcome(by_reader, flat)
        assert outcome(inarow.winner, flat) == outcome(inarow.winner, nested) == expected


def test_mixed_and_strange_values_are_left_to_the_reader():
    values = [None, "", " ", ".", "_", "X", "x".upper(), "o", 0, 1, 2, -1, 3, 1.0, "R", "1", True]
    rng = random.Random(1)
    for _ in range(5000):
        board = rng.choices(rng.choices(values, k=4), k=rng.choice([9, 9, 16, 42, 10]))
        if rng.random() < 0.4:
            step = rng.choice([3, 4, 7])
            board = [board[at : at + step] for at in range(0, len(board), step)]
        assert outcome(inarow.winner, board) == outcome(by_reader, board), board
        assert outcome(inarow.check, board) == outcome(inarow.check, json.dumps(board)), board


def test_it_takes_what_check_takes():
    assert inarow.winner("OOO/XX./X..") == inarow.winner(np.eye(3) * 2) == "o"
    assert inarow.winner([1, 1, 1, 0, 2, 2, 0, 0], inarow.Rules(2, 4, 3)) == "x"
    assert inarow.winner([[1, 1, 1, 0]] + [[0] * 4] * 3, {"k": 3}) == "x"
    assert inarow.winner([1, 1, 1, 2, 2, 0, 0, 0, 0], cells=(0, 2, 1)) == "o"
    with pytest.raises(InputError):
        inarow.winner(["X"] * 9, "connect4")
    with pytest.raises(TypeError):
        inarow.winner("X../.../...", colour="red")
    game = inarow.replay("4455667", "connect4").game()
    assert (game.winner, game.verdict().winner, game.undo(), game.winner) == ("x", "x", True, None)


def test_a_status_equals_its_name_and_its_code():
    status = inarow.check("XXX/OO./...").status
    assert status == "x_wins" and status == 1 and Status("x_wins") is status
    assert status != "o_wins" and (status != "x_wins") is False and {1: "found"}[status]
    assert (np.array([1, 2], np.uint8) == status).tolist() == [True, False]
    assert (status == np.array([1, 2])).tolist() == [True, False]
    assert inarow.solve("X../.../...").value == "draw" and inarow.Legality.LEGAL == "legal"


def test_an_error_has_its_kind_place_and_hints():
    with pytest.raises(InputError) as raised:
        inarow.check("XQ./.../...")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.kind, error.place, error.hints) == (
        "mark",
        Place(row=1, cell=2),
        (Hint("cells"),),
    )
    assert error.reason in str(error) and error.to_dict()["kind"] == "mark"


def test_a_pass_is_a_move_only_where_the_rules_allow_one():
    with pytest.raises(inarow.IllegalMoveError) as raised:
        inarow.Game().play("pass")
    assert raised.value.kind == inarow.replay([(0, 0), None]).fault.kind == "no_pass"
    assert inarow.Game("gomoku").play("pass") == inarow.Game().pass_turn() == "ongoing"
