"""Agreement with the real OpenSpiel and PettingZoo, through the recipes in the manual."""

import random

import numpy as np
import pettingzoo
import pyspiel
import pytest
from pages import run_recipe

import inarow
from inarow import Game, Rules, Status

BY_X_REWARD = {1: Status.X_WINS, -1: Status.O_WINS, 0: Status.DRAW}


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("tic_tac_toe", Rules.TIC_TAC_TOE),
        ("connect_four", Rules.CONNECT_FOUR),
        ("mnk(m=7,n=5,k=4)", Rules(rows=5, cols=7, k=4)),
        ("gomoku", Rules.GOMOKU),
    ],
)
def test_open_spiel_move_by_move(name, rules):
    from_open_spiel = run_recipe("import pyspiel")["from_open_spiel"]
    rng, theirs = random.Random(1), pyspiel.load_game(name)
    for _ in range(1000):
        state, game = theirs.new_initial_state(), Game(rules)
        boards, statuses = [], []
        while not state.is_terminal():
            moves = {
                c if rules.gravity else r * rules.cols + c: (r, c) for r, c in game.legal_moves()
            }
            assert sorted(moves) == state.legal_actions()
            action = rng.choice(list(moves))
            state.apply_action(action)
            statuses.append(BY_X_REWARD[state.returns()[0]] if state.is_terminal() else 0)
            assert game.play(moves[action]) == statuses[-1]
            boards.append(from_open_spiel(state))
        assert np.array_equal(boards[-1], game.to_numpy())
        assert inarow.status(boards, rules).tolist() == statuses


@pytest.mark.parametrize(
    ("theirs", "name"), [("tictactoe", "tictactoe"), ("connect_four", "connect4")]
)
def test_pettingzoo_from_both_points_of_view(theirs, name):
    from_pettingzoo = run_recipe("import pettingzoo")["from_pettingzoo"]
    rng, env = random.Random(1), pettingzoo.make("aec", f"classic/{theirs}-v3")
    for _ in range(200):
        env.reset()
        game = Game(name)
        while not game.status:
            row, col = rng.choice(game.legal_moves())
            game.play(row, col)
            # Its tic-tac-toe actions count down each column in turn.
            env.step(col if game.rules.gravity else 3 * col + row)
            assert all(env.terminations.values()) == bool(game.status)
            for agent in env.possible_agents:
                assert np.array_equal(from_pettingzoo(env, agent), game.to_numpy())
        assert BY_X_REWARD[env.rewards[env.possible_agents[0]]] == game.status
