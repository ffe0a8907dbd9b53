"""Learns tic-tac-toe by self-play with a table of action values, and marks the result."""

import numpy as np
from numpy.typing import NDArray

import inarow

GAMES, STEPS, EXPLORATION = 4096, 400, 0.5
POWERS = 3 ** np.arange(9)


def keys(observation: NDArray[np.bool_]) -> NDArray[np.int64]:
    """A number for each position, as the mover sees it."""
    numbers: NDArray[np.int64] = (observation @ np.array([1, 2])).reshape(-1, 9) @ POWERS
    return numbers


def train() -> tuple[NDArray[np.float64], NDArray[np.uint8]]:
    """The table, and the distinct boards that were met."""
    rng, table, games = np.random.default_rng(0), np.zeros((3**9, 9)), np.arange(GAMES)
    env = inarow.VectorEnv("tictactoe", GAMES)
    state, met = env.reset(), np.zeros((3**9, 3, 3), np.uint8)
    for _ in range(STEPS):
        before = keys(state.observation)
        met[before] = env.boards
        explores = rng.random((GAMES, 1)) < EXPLORATION
        scores = np.where(explores, 0, table[before]) + 0.01 * rng.random((GAMES, 9))
        actions = np.where(state.legal_action_mask, scores, -np.inf).argmax(1)
        mover, state = state.current_player, env.step(actions)
        # What is good for the next player is bad for this one.
        reply = np.where(state.legal_action_mask, table[keys(state.observation)], -np.inf).max(1)
        table[before, actions] = np.where(state.terminated, state.rewards[games, mover], -reply)
    return table, np.unique(met, axis=0)


def share_of_best_moves(table: NDArray[np.float64], boards: NDArray[np.uint8]) -> float:
    legal = inarow.legal_moves(boards)
    chosen = np.where(legal, table[keys(inarow.to_planes(boards))], -np.inf).argmax(1)
    values = np.where(legal, inarow.action_values(boards), -1)
    return float(np.mean(values[np.arange(len(boards)), chosen] == values.max(1)))


if __name__ == "__main__":
    table, boards = train()
    for name, agent in [("untrained", np.zeros_like(table)), ("trained", table)]:
        print(f"{name}: a best move on {share_of_best_moves(agent, boards):.1%} of {len(boards)}")
