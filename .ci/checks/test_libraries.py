"""Agreement with pgx, and through the recipes in the manual with OpenSpiel and PettingZoo."""

import random

import jax
import numpy as np
import pettingzoo
import pgx
import pyspiel
import pytest
from pages import run_recipe
from pgx.experimental import auto_reset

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


@pytest.mark.parametrize(
    ("theirs", "name"), [("tic_tac_toe", "tictactoe"), ("connect_four", "connect4")]
)
@pytest.mark.parametrize("autoreset", [True, False])
def test_pgx_step_by_step(theirs, name, autoreset):
    count, rng, env = 200, np.random.default_rng(1), pgx.make(theirs)
    keys, games = jax.random.split(jax.random.PRNGKey(1), count), np.arange(count)
    step = jax.jit(jax.vmap(auto_reset(env.step, env.init) if autoreset else env.step))
    our_env = inarow.VectorEnv(name, count, autoreset=autoreset, illegal="lose")
    state, ours, endings = jax.vmap(env.init)(keys), our_env.reset(), 0
    # pgx draws lots for which of its players is X.
    x = np.array(state.current_player)
    for _ in range(100):
        noise = rng.random(ours.legal_action_mask.shape)
        careful = rng.random((count, 1)) > 0.02
        actions = (ours.legal_action_mask * careful + noise / 2).argmax(1)
        state, ours = step(state, actions, keys), our_env.step(actions)
        assert np.array_equal(ours.terminated, state.terminated)
        assert np.array_equal(ours.legal_action_mask, state.legal_action_mask)
        assert np.array_equal(ours.rewards.T, np.array(state.rewards)[games, [x, 1 - x]])
        x = np.where(ours.terminated & autoreset, state.current_player, x)
        # After an illegal action, pgx's board holds whatever that did to it.
        live = autoreset | ~ours.terminated
        assert np.array_equal(ours.observation[live], state.observation[live])
        assert np.array_equal(ours.current_player[live], (state.current_player ^ x)[live])
        endings += ours.rewards.any(1).sum()
    assert endings > count / 2


def test_pettingzoo_pays_an_illegal_action_as_its_own_games_do():
    from pettingzoo.classic import tictactoe_v3

    from inarow.pettingzoo import env, raw_env

    rewards = []
    for game in [env(), tictactoe_v3.env()]:
        game.reset()
        game.step(4)
        game.step(4)
        rewards.append(list(game.rewards.values()))
    assert rewards[0] == rewards[1] == [0, -1]
    assert raw_env.metadata.keys() == tictactoe_v3.raw_env.metadata.keys()
