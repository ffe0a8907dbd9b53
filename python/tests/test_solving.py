import json
import os
import pickle
import signal
import threading

import numpy as np
import pytest

import inarow
from inarow import ActionValue, Game, InputError, Rules, Solver, Status

HARD = Rules(rows=6, cols=10, k=4, gravity=True)


def test_a_game_a_verdict_and_a_board_give_the_same_solution():
    game = Game()
    game.play(0, 0)
    game.play(2, 2)
    solution = inarow.solve(game, all_moves=True)
    assert (solution.value, solution.plies, solution.best) == (Status.X_WINS, 5, (0, 2))
    for position in [game.verdict(), game.board, game.to_numpy(), game.to_numpy().tolist()]:
        assert inarow.solve(position, all_moves=True) == solution
    assert json.loads(json.dumps(solution.to_dict()))["options"][1] == {
        "cell": [0, 2],
        "value": "x_wins",
        "plies": 5,
    }
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_a_puzzle_needs_its_turn():
    with pytest.raises(InputError, match="turn="):
        inarow.solve("XX./.../...")
    assert inarow.solve("XX./.../...", turn="x").plies == 1
    assert inarow.solve("XXX/OO./...").plies == 0


def test_a_solver_keeps_its_table():
    solver, position = Solver("connect4"), inarow.replay("44533216772", "connect4")
    first, nodes = solver.solve(position), solver.nodes
    assert solver.solve(position) == first and solver.nodes - nodes < nodes / 10
    assert pickle.loads(pickle.dumps(solver)).solve(position, threads=2) == first


def test_review():
    calls = []
    moves = inarow.review("b2 b3 a3 a2 b1", progress=lambda: calls.append(1))
    assert [move.move for move in moves if move.blunder] == [2, 5]
    assert [move.missed for move in moves] == [None, None, None, "block", "win"]
    assert len(calls) == 5 and moves[1].to_dict()["after"] == "x_wins"


def test_action_values_are_the_options_for_the_mover():
    rng, env = np.random.default_rng(1), inarow.VectorEnv("tictactoe", 60, autoreset=False)
    state, boards = env.reset(), []
    for _ in range(7):
        state = env.step((state.legal_action_mask + rng.random((60, 9)) / 2).argmax(1))
        boards.append(env.boards)
    values = inarow.action_values(boards)
    assert values.shape == (7, 60, 9) and values.dtype == np.int8
    for board, row in zip(np.reshape(boards, (-1, 3, 3)), values.reshape(-1, 9), strict=True):
        won = Status.X_WINS if inarow.check(board).turn == "x" else Status.O_WINS
        expected = [ActionValue.ILLEGAL] * 9
        for option in inarow.solve(board, all_moves=True).options:
            value = {won: 1, Status.DRAW: 0}.get(option.value, -1)
            expected[3 * option.cell[0] + option.cell[1]] = value
        assert row.tolist() == expected
    assert (inarow.action_values(np.zeros(60), HARD, time=0.01) == ActionValue.UNSOLVED).all()


@pytest.mark.parametrize(
    "call",
    [
        lambda: inarow.solve(Game(), time=-1),
        lambda: inarow.solve(Game(), time=float("nan")),
        lambda: inarow.solve(Game(), threads=0),
        lambda: inarow.solve(Game(), turn="z"),
        lambda: inarow.solve(Game(), Rules.GOMOKU),
        lambda: inarow.solve(Game(), "connect4"),
        lambda: Solver(memory=0),
        lambda: Solver("chess"),
        lambda: inarow.action_values(np.full((3, 3), 7)),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(InputError):
        call()


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send itself Ctrl-C")
def test_another_thread_runs_during_a_search_and_ctrl_c_ends_it():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            inarow.solve(Game(HARD), time=None, threads=2)
    finally:
        signal.signal(signal.SIGINT, previous)


def test_the_solver_takes_what_the_readers_take():
    assert inarow.solve("AA./BB./...", cells=".AB").plies == 1
    assert inarow.review("1,1 3,3", base=1)[1].cell == (2, 2)
    assert len(inarow.review("(;RU[standard];B[hh])", "gomoku", time=0.01)) == 1
    large = np.zeros((25, 25), int)
    assert inarow.solve(large, "gomoku", time=0.01).value is None
    assert inarow.solve(inarow.check(large, "gomoku"), "gomoku", time=0.01).value is None
    with pytest.raises(inarow.InputError, match="read already"):
        inarow.solve(Game(), cells=".AB")


def test_an_error_in_progress_ends_a_review():
    game = Game(HARD)
    for _ in range(HARD.rows * HARD.cols):
        if game.play(game.legal_moves()[0]):
            break
    with pytest.raises(ZeroDivisionError):
        inarow.review(game, time=None, progress=lambda: 1 / 0)


def test_choose_move_takes_what_solve_takes():
    assert inarow.choose_move("XX./OO./...") == (0, 2)
    assert inarow.choose_move("XX./OO./...", turn="o", level="easy") == (1, 2)
    assert inarow.choose_move("XXX/OO./...") is None
    game, solver = inarow.Game("connect4"), inarow.Solver()
    moves = [solver.choose_move(game, level="easy", seed=seed) for seed in [*range(20), 0]]
    assert len(set(moves)) > 2 and moves[0] == moves[-1]
    with pytest.raises(inarow.InputError, match="easy, medium, hard or perfect"):
        inarow.choose_move(game, level="best")


def test_action_values_with_distances():
    values = inarow.action_values([[1, 1, 0], [2, 2, 0], [0, 0, 0]], distance=True)
    assert values.dtype == np.int16
    assert values.tolist() == [-128, -128, 1, -128, -128, 0, -2, -2, -2]


def test_every_move_of_a_huge_board_is_refused():
    with pytest.raises(inarow.InputError, match="limit of 65536 cells"):
        inarow.solve(inarow.Game(inarow.Rules(257, 256, 5)), all_moves=True)
