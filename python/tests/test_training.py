"""`VectorEnv` and the array calls, against lists of `Game`s."""

import pickle
import runpy

import numpy as np
import pytest
from pages import ROOT

import inarow
from inarow import Game, IllegalMoveError, InputError, Rules, Status, VectorEnv

RULES = [
    Rules.TIC_TAC_TOE,
    Rules.CONNECT_FOUR,
    Rules(rows=4, cols=5, k=3, rule="exact", first="o"),
    Rules(rows=9, cols=9, k=4, gravity=True, rule="caro"),
    Rules(rows=7, cols=7, k=5, rule="renju"),
    Rules(rows=9, cols=10, k=3),
]


def mask(rules, cells):
    found = np.zeros(rules.cols if rules.gravity else rules.rows * rules.cols, bool)
    found[[col if rules.gravity else row * rules.cols + col for row, col in cells]] = True
    return found


def random_actions(rng, state):
    return (state.legal_action_mask + rng.random(state.legal_action_mask.shape) / 2).argmax(1)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_steps_and_masks_agree_with_games(rules):
    rng, env = np.random.default_rng(1), VectorEnv(rules, 16)
    state, games, endings = env.reset(), [Game(rules) for _ in range(16)], 0
    for _ in range(120):
        actions = random_actions(rng, state)
        kept, copy, state = state, pickle.dumps(state), env.step(actions)
        assert pickle.dumps(kept) == copy
        for at, (game, action) in enumerate(zip(games, actions.tolist(), strict=True)):
            end = game.drop_in(action) if rules.gravity else game.play(*divmod(action, rules.cols))
            rewards = {Status.X_WINS: [1, -1], Status.O_WINS: [-1, 1]}.get(end, [0, 0])
            assert (state.rewards[at].tolist(), state.terminated[at]) == (rewards, bool(end))
            if end:
                assert np.array_equal(env.final_boards[at], game.to_numpy())
                assert not inarow.legal_moves(game.to_numpy(), rules).any()
                game.reset()
                endings += 1
            elif not game.legal_moves():
                game.pass_turn()
            own = 1 + state.current_player[at]
            assert "-xo"[own] == game.turn
            assert np.array_equal(
                state.observation[at], game.to_numpy()[..., None] == [own, 3 - own]
            )
            assert np.array_equal(state.legal_action_mask[at], mask(rules, game.legal_moves()))
        for player in "xo":
            wins = [mask(rules, game.winning_moves(player)) for game in games]
            assert np.array_equal(inarow.winning_moves(env.boards, rules, player=player), wins)
        counted = [None not in game.history for game in games]
        masks, planes = inarow.legal_moves(env.boards, rules), inarow.to_planes(env.boards, rules)
        assert np.array_equal(masks[counted], state.legal_action_mask[counted])
        assert np.array_equal(planes[counted], state.observation[counted])
    assert endings > 16


def test_a_bad_action_is_named_and_changes_no_game():
    env = VectorEnv("tictactoe", 3)
    env.step([0, 4, 8])
    before = pickle.dumps(env)
    for actions, named in [([1, 4, 8], "game 1: action 4"), ([1, 1, -1], "game 2: action -1")]:
        with pytest.raises(IllegalMoveError, match=named):
            env.step(actions)
    huge = np.array([1, 1, 2**64 - 1], np.uint64)
    for actions in [[1, 1], [[1, 1, 1]], [1.0, 1.0, 1.0], [True] * 3, 1, "111", huge]:
        with pytest.raises((InputError, IllegalMoveError)):
            env.step(actions)
    assert pickle.dumps(env) == before


def test_an_illegal_action_may_lose_and_an_ended_game_stays_ended():
    env = VectorEnv("tictactoe", 2, autoreset=False, illegal="lose")
    env.step([0, 0])
    assert env.step([0, 1]).rewards.tolist() == [[1, -1], [0, 0]]
    env = pickle.loads(pickle.dumps(env))
    state = env.step([5, 5])
    assert state.terminated.tolist() == [True, False] and not state.rewards.any()
    assert env.boards.astype(bool).sum((1, 2)).tolist() == [1, 3]


def test_starting_from_boards():
    env, board = VectorEnv("tictactoe", 2), [[1, 1, 0], [-1, -1, 0], [0, 0, 0]]
    assert env.reset(board, cells=(0, 1, -1)).current_player.tolist() == [0, 0]
    assert env.step([2, 8]).terminated.tolist() == [True, False]
    for boards in [board, np.zeros((3, 3, 3)), np.zeros((2, 4, 4))]:
        with pytest.raises(InputError):
            env.reset(boards)
    for games, keywords in [(-1, {}), (10**12, {}), (1, {"illegal": "ignore"})]:
        with pytest.raises(InputError):
            VectorEnv("connect4", games, **keywords)
    assert VectorEnv("connect4", 0).step([]).legal_action_mask.shape == (0, 7)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_symmetries_carry_the_policy_and_share_a_canonical_board(rules):
    rng, env = np.random.default_rng(2), VectorEnv(rules, 50)
    state = env.reset()
    for _ in range(rules.rows * rules.cols // 2):
        state = env.step(random_actions(rng, state))
    boards = env.boards
    expected = [boards, boards[:, :, ::-1]]
    expected += [] if rules.gravity else [image[:, ::-1] for image in expected]
    if rules.rows == rules.cols and not rules.gravity:
        expected += [image.swapaxes(1, 2) for image in expected]
    images, policies = inarow.symmetries(boards, rules, policy=inarow.legal_moves(boards, rules))
    assert sorted(map(bytes, images)) == sorted(image.tobytes() for image in expected)
    assert np.array_equal(images[0], boards)
    assert np.array_equal(policies, inarow.legal_moves(images, rules))
    least = [min(image[at].tolist() for image in expected) for at in range(50)]
    assert all(image.tolist() == least for image in inarow.canonical(images, rules))
    signs = np.array([0, 1, -1], np.int8)
    assert np.array_equal(inarow.canonical(signs[boards], rules, cells=signs), signs[least])


@pytest.mark.parametrize(
    "name", ["legal_moves", "winning_moves", "to_planes", "symmetries", "canonical"]
)
def test_array_calls_name_a_bad_value_and_take_no_boards(name):
    boards = np.zeros((2, 3, 3), np.int8)
    boards[1, 2, 0] = 5
    with pytest.raises(InputError, match=r"\(1, 2, 0\) is 5"):
        getattr(inarow, name)(boards)
    assert getattr(inarow, name)(boards[:0]).size == 0


def test_the_example_learns():
    example = runpy.run_path(str(ROOT / "python/examples/self_play.py"))
    table, boards = example["train"]()
    assert example["share_of_best_moves"](table, boards) > 0.98
    assert example["share_of_best_moves"](table * 0, boards) < 0.8
