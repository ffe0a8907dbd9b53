"""Misère, 3-D and ultimate beside OpenSpiel, move by move; and PettingZoo's own tests."""

import os
import random

import numpy as np
import pyspiel
import pytest
from pettingzoo.test import api_test, seed_test

import inarow
from inarow import Game, Rules
from inarow.pettingzoo import env

GAMES = 3000 if os.environ.get("INAROW_FULL") else 300
CUBE = "gomoku(size={0},dims=3,connect={0})"


def ultimate_cells(state):
    """OpenSpiel takes one action to choose a small board, and another for the place in it."""

    def cell(board, place):
        return board // 3 * 3 + place // 3, board % 3 * 3 + place % 3

    forced = str(state).rsplit("Forced board: ", 1)[1].strip()
    if forced != "any":
        return {cell(int(forced), place): [place] for place in state.legal_actions()}
    pairs = [
        (board, place)
        for board in state.legal_actions()
        for place in state.child(board).legal_actions()
    ]
    return {cell(*pair): list(pair) for pair in pairs}


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("ultimate_tic_tac_toe", Rules.ULTIMATE),
        (CUBE.format(4), Rules.QUBIC),
        (CUBE.format(3), Rules(3, 3, 3, layers=3)),
        ("misere(game=tic_tac_toe())", Rules(3, 3, 3, misere=True)),
        ("misere(game=connect_four())", Rules(6, 7, 4, gravity=True, misere=True)),
        (f"misere(game={CUBE.format(4)})", Rules(4, 4, 4, layers=4, misere=True)),
    ],
    ids=str,
)
def test_random_games_agree_with_open_spiel(name, rules):
    rng, theirs, results = random.Random(1), pyspiel.load_game(name), set()
    for _ in range(GAMES):
        state, game = theirs.new_initial_state(), Game(rules)
        while not state.is_terminal():
            legal = game.legal_moves()
            cell = rng.choice(legal)
            if rules.ultimate:
                actions = ultimate_cells(state)
                assert sorted(actions) == legal
            else:
                actions = {
                    it: [it[1] if rules.gravity else it[0] * rules.cols + it[1]] for it in legal
                }
                assert state.legal_actions() == [action for [action] in actions.values()]
            assert game.turn == "xo"[state.current_player()]
            for action in actions[cell]:
                state.apply_action(action)
            game.play(cell)
        assert (game.turn, state.returns()[0]) == (None, {"x": 1, "o": -1, None: 0}[game.winner])
        assert inarow.status(np.array(game.to_numpy()), rules) == game.status
        results.add(game.winner)
    assert results >= {"x", "o"}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "rules",
    [None, "connect4", "renju", "qubic", "ultimate", {"misere": True, "first": "o"}],
    ids=str,
)
def test_pettingzoo_accepts_the_environment(rules):
    api_test(env(rules), num_cycles=300)
    seed_test(lambda: env(rules))
    drawn = env(rules, render_mode="ansi")
    drawn.reset()
    assert "Nobody has won" in drawn.render()
