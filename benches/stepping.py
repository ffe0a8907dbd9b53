"""`VectorEnv` beside pgx and OpenSpiel, with the same actions, on one core."""

import os
from collections.abc import Callable
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from timing import ROUNDS, header, race, row

from inarow import State, VectorEnv

GAMES = 4096
Actions: TypeAlias = NDArray[np.int32]
# Takes a step, and gives the masks.
Stepper: TypeAlias = Callable[[Actions], Any]


def random_actions(rules: str, steps: int) -> list[Actions]:
    rng, env = np.random.default_rng(1), VectorEnv(rules, GAMES)

    def choose(state: State) -> Actions:
        noise = rng.random(state.legal_action_mask.shape, np.float32)
        actions: Actions = (state.legal_action_mask + noise / 2).argmax(1).astype(np.int32)
        env.step(actions)
        return actions

    return [choose(env.state) for _ in range(steps)]


def ours(rules: str) -> Stepper:
    env = VectorEnv(rules, GAMES)
    return lambda actions: env.step(actions).legal_action_mask


def with_pgx(name: str) -> Stepper:
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, keys = pgx.make(name), jax.random.split(jax.random.PRNGKey(1), GAMES)
    state, jitted = jax.vmap(env.init)(keys), jax.jit(jax.vmap(auto_reset(env.step, env.init)))

    def step(actions: Actions) -> Any:
        nonlocal state
        state = jitted(state, actions, keys)
        return state.legal_action_mask.block_until_ready()

    return step


def with_open_spiel() -> Stepper:
    import pyspiel
    from open_spiel.python.observation import make_observation

    game = pyspiel.load_game("gomoku")
    states, observer = [game.new_initial_state() for _ in range(GAMES)], make_observation(game)

    def step(actions: Actions) -> Any:
        planes = np.empty((GAMES, 3, 225), np.float32)
        rewards = np.zeros((GAMES, 2), np.float32)
        for at, action in enumerate(actions.tolist()):
            states[at].apply_action(action)
            if states[at].is_terminal():
                rewards[at], states[at] = states[at].returns(), game.new_initial_state()
            observer.set_from(states[at], 0)
            planes[at] = observer.tensor.reshape(3, 225)
        # The players' planes give a quicker mask than `legal_actions_mask`.
        return planes[:, 0] == planes[:, 1]

    return step


def compare(rules: str, their_rules: str, rival: str, theirs: Stepper, steps: int) -> None:
    masks: dict[int, Any] = {}

    def job(side: int, step: Stepper, rules: str) -> Callable[[], None]:
        # The first steps are not timed; they spread the games over every stage.
        actions = iter(random_actions(rules, 150 + steps * (ROUNDS + 1)))

        def run(count: int = steps) -> None:
            for action in islice(actions, count):
                masks[side] = step(action)

        run(150)
        return run

    times = race(steps * GAMES, job(0, theirs, their_rules), job(1, ours(rules), rules))
    assert rules != their_rules or np.array_equal(masks[0], masks[1])
    row(rules, rival, round(times[0], 1), round(times[1], 1), times[0] / times[1])


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    header("4,096 games", "rival", "rival, ns a step of a game", "inarow", "times as fast")
    for name, their_name in [("tictactoe", "tic_tac_toe"), ("connect4", "connect_four")]:
        compare(name, name, "pgx", with_pgx(their_name), 100)
    for name in ["gomoku", "renju"]:
        compare(name, "gomoku", "OpenSpiel's gomoku", with_open_spiel(), 10)
