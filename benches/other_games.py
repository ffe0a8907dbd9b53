"""Misère, 3-D and ultimate beside OpenSpiel: playouts, `VectorEnv`, and ultimate's opponent.

The argument is the number of games against OpenSpiel's MCTS bot.
"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from timing import ROOT, header, race, row

from inarow import Game, Rules, Solver, VectorEnv

RIVALS = {
    "misère 3×3": (Rules(3, 3, 3, misere=True), "misere(game=tic_tac_toe())"),
    "qubic": (Rules.QUBIC, "gomoku(size=4,dims=3,connect=4)"),
    "ultimate": (Rules.ULTIMATE, "ultimate_tic_tac_toe"),
}
MOVES, GAMES, STEPS, SECONDS = 40_960, 4096, 10, 0.05


def their_moves(name: str, count: int, observes: bool) -> Callable[[], None]:
    """Random moves in `count` games in turn. Choosing a small board is no move by itself."""
    game, choose = pyspiel.load_game(name), random.Random(1).choice
    states = [game.new_initial_state() for _ in range(count)]
    is_ultimate = "ultimate" in name

    def run() -> None:
        for move in range(MOVES):
            state = states[move % count]
            mover = is_ultimate and state.current_player()
            state.apply_action(choose(state.legal_actions()))
            if is_ultimate and state.current_player() == mover:
                state.apply_action(choose(state.legal_actions()))
            if state.is_terminal():
                state = states[move % count] = game.new_initial_state()
            if observes:
                state.observation_tensor()

    return run


def our_steps(rules: Rules) -> Callable[[], None]:
    rng, env, actions = np.random.default_rng(1), VectorEnv(rules, GAMES), []
    for _ in range(11 * STEPS):
        mask = env.state.legal_action_mask
        actions.append((mask + rng.random(mask.shape, np.float32) / 2).argmax(1))
        env.step(actions[-1])
    env.reset()

    def run() -> None:
        for _ in range(STEPS):
            env.step(actions.pop(0))

    return run


def speeds() -> None:
    command = [str(ROOT / "benches/target/release/inarow-benches"), "playouts"]
    *ours, board_game = json.loads(subprocess.check_output(command))
    header("ns a move", "OpenSpiel", "playouts", "times as fast", "observed", "VectorEnv", "times")
    for (title, (rules, name)), own in zip(RIVALS.items(), ours, strict=True):
        jobs = their_moves(name, 1, False), their_moves(name, GAMES, True), our_steps(rules)
        bare, observed, stepped = race(MOVES, *jobs)
        row(title, bare, own, bare / own, observed, stepped, observed / stepped)
    row("ultimate, `board-game`", board_game, ours[-1], board_game / ours[-1], "", "", "")


def play(seed: int, seconds: list[float]) -> float:
    """Our points. The bot gets the time for each of its actions, so for some moves twice."""
    theirs = pyspiel.load_game("ultimate_tic_tac_toe")
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    choice = pyspiel.ChildSelectionPolicy.UCT
    bot: Any = pyspiel.MCTSBot(theirs, rollouts, 2, 10**9, 1000, True, seed, False, choice, SECONDS)
    state, game, solver, side = (
        theirs.new_initial_state(),
        Game("ultimate"),
        Solver(),
        "xo"[seed % 2],
    )
    while game.turn:
        start, board, is_ours = time.perf_counter(), game.next_board, game.turn == side
        cell = solver.choose_move(game, time=SECONDS) if is_ours else None
        if board == "any":
            board = cell[0] // 3 * 3 + cell[1] // 3 if cell else bot.step(state)
            state.apply_action(board)
        place = cell[0] % 3 * 3 + cell[1] % 3 if cell else bot.step(state)
        state.apply_action(place)
        assert isinstance(board, int)
        game.play(board // 3 * 3 + place // 3, board % 3 * 3 + place % 3)
        seconds[is_ours] += time.perf_counter() - start
    return 0.5 if game.winner is None else game.winner == side


if __name__ == "__main__":
    speeds()
    seconds = [0.0, 0.0]
    points = [play(seed, seconds) for seed in range(int(sys.argv[1]) if sys.argv[1:] else 40)]
    header("wins against the MCTS bot", "draws", "losses", "its seconds", "ours")
    row(*map(points.count, [1, 0.5, 0]), *seconds)
