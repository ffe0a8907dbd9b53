"""Every public call under every game."""

import copy
import json
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest

import inarow
from inarow import Game, InputError, Rules, Status

GAMES = [
    *map(Rules.named, ["tictactoe", "connect4", "gomoku", "renju", "caro", "qubic", "ultimate"]),
    Rules(3, 3, 3, misere=True),
    Rules(6, 7, 4, gravity=True, misere=True),
    Rules(3, 3, 3, layers=3, misere=True),
    Rules(2, 5, 3, layers=3, first="o"),
]


def played(rules, moves):
    rng, game = random.Random(moves), Game(rules)
    while game.turn and len(game.history) < moves:
        game.play(rng.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize("moves", [4, 999])
@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_every_call_agrees_or_refuses_by_name(rules, moves):
    game = played(rules, moves)
    array, verdict = game.to_numpy(), game.verdict()
    drawing = str(game).rsplit("\n\n", 1)[0]
    for board in [game.board, game.board.replace("/", ""), array, array.tolist(), drawing]:
        assert inarow.check(board, rules).board == game.board
        assert inarow.winner(board, rules) == game.winner
    bare = inarow.check(game.board, rules, next_board=game.next_board)
    assert (bare.status, bare.legal, bare.turn) == (game.status, True, game.turn)
    assert bare.sentences() == verdict.sentences()
    assert inarow.replay(game.history, rules) == verdict
    assert inarow.replay(json.dumps(verdict.to_dict())) == verdict
    assert inarow.check(json.dumps(bare.to_dict())) == bare
    for value in [rules, game, verdict, bare, bare.game()]:
        assert pickle.loads(pickle.dumps(value)) == value == copy.deepcopy(value)
    assert eval(repr(rules)) == rules
    assert verdict.to_svg().startswith("<svg")
    assert (inarow.status(array, rules), inarow.legality(array, rules)) == (game.status, 1)
    assert (inarow.status(inarow.symmetries(array, rules), rules) == game.status).all()
    assert inarow.canonical(array, rules).shape == inarow.to_planes(array, rules).shape[:-1]

    solution = inarow.solve(bare, time=0.02, all_moves=True)
    assert [option.cell for option in solution.options] == game.legal_moves()
    assert verdict.sentences(solution=solution)
    review = inarow.review(game, time=0.02)
    assert len(review) == len(game.history) and verdict.sentences(review=review)
    for level in ["easy", "medium", "hard", "perfect"]:
        assert inarow.choose_move(game, level=level, time=0.02) in (game.legal_moves() or [None])

    env = inarow.VectorEnv(rules, 1, autoreset=False)
    for row, col in game.history:
        state = env.step([col if rules.gravity else row * rules.cols + col])
    assert (
        pickle.loads(pickle.dumps(env)).state.legal_action_mask == state.legal_action_mask
    ).all()
    assert (env.boards[0] == array).all() and not state.truncated.any()
    assert state.rewards[0, 0] == {"x": 1, "o": -1, None: 0}[game.winner]
    assert state.current_player.dtype == np.int32

    by_array = [inarow.legal_moves, inarow.winning_moves]
    if rules.ultimate:
        for call in [*by_array, inarow.action_values, lambda it, _: env.reset(it)]:
            with pytest.raises(InputError, match="next_board"):
                call(array, rules)
    else:
        counts = [call(array, rules).sum() for call in by_array]
        assert counts == [len(game.legal_moves()), len(game.winning_moves())]
        assert (inarow.action_values(array, rules, time=0.02) > -128).sum() == counts[0]
    if rules.ultimate or rules.layers > 1:
        with pytest.raises(InputError, match="SGF has no form"):
            game.to_sgf()
    else:
        assert inarow.replay(game.to_sgf()).game() == game


ULTIMATE = (
    "XO......./........./..X....../........./....O..../........./........./........./........."
)
BANDS = [[row[at : at + 3] for at in (0, 3, 6)] for row in ULTIMATE.split("/")]


@pytest.mark.parametrize(
    ("between_cells", "bar", "rule"),
    [
        ("", " ", ""),
        ("", "|", "---+---+---"),
        ("", "|", "---|---|---"),
        (" ", " | ", "------+-------+------"),
        (" | ", " || ", "=" * 35),
        (" ", "   ", None),
    ],
)
@pytest.mark.parametrize("empty", ".-_")
def test_ultimate_is_read_as_people_print_it(between_cells, bar, rule, empty):
    rows = [bar.join(map(between_cells.join, row)).replace(".", empty) for row in BANDS]
    bands = ["\n".join(rows[at : at + 3]) for at in (0, 3, 6)]
    text = ("\n" if rule is None else f"\n{rule}\n").join(bands)
    if (empty, rule) == ("-", "---|---|---"):
        with pytest.raises(InputError):
            inarow.check(text, "ultimate")
    else:
        assert inarow.check(text, "ultimate", first="either").board == ULTIMATE


def test_a_bare_ultimate_board_needs_its_next_board_to_be_played_on():
    game = inarow.replay("e5 d6", "ultimate").game()
    assert inarow.check(game.board, "ultimate").next_board is None
    for call in [inarow.solve, inarow.choose_move, lambda board, rules: Game(rules, board=board)]:
        with pytest.raises(InputError, match="next_board"):
            call(game.board, "ultimate")
    stated = inarow.check({"board": game.board, "next_board": 0}, "ultimate")
    assert stated.game().legal_moves() == game.legal_moves()
    assert stated.small_boards == [Status.ONGOING] * 9
    assert inarow.replay("e5 a1", "ultimate").fault.kind == "wrong_board"


LAYERS = ["X..\n...\n..O", "...\n.X.\n...", "O..\n...\n..X"]
CUBE = "/".join(LAYERS).replace("\n", "/")


@pytest.mark.filterwarnings("ignore")
def test_layers_are_read_stacked_captioned_or_nested():
    captioned = "\n".join(f"Layer {at}:\n{layer}" for at, layer in enumerate(LAYERS, 1))
    rows = [layer.split() for layer in LAYERS]
    nested = [list(map(list, layer)) for layer in rows]
    for board in ["\n\n".join(LAYERS), "\n".join(LAYERS), captioned, rows, nested]:
        verdict = inarow.check(board, {"layers": 3})
        assert (verdict.board, verdict.lines) == (CUBE, [[(0, 0), (4, 1), (8, 2)]])
    two = "\n\n".join(LAYERS * 2)
    assert [it.board for it in inarow.check_all(two, {"layers": 3})] == [CUBE] * 2
    assert len(list(inarow.check_all(two))) == 6
    for text in [captioned.replace("Layer 1", "Layer 4"), "\n\n".join(LAYERS[:2]), LAYERS[0]]:
        with pytest.raises(InputError):
            inarow.check(text, {"layers": 3})
    verdict = inarow.replay("1a3 1c1 2b2 3a3 3c1", {"layers": 3})
    assert verdict.sentences()[0] == "X wins on a line through the layers (1a3 to 3c1)."
    assert inarow.replay("1a4", {"layers": 3}).fault.kind == "off_board"


def test_in_misere_the_line_is_the_losers():
    verdict = inarow.check("XXX/OO./...", {"misere": True})
    assert verdict.sentences()[0] == "O wins, because X has a line on the top row (a3 to c3)."


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_batch_too_large_for_memory_raises():
    script = """
import resource, inarow
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + (200 << 20),) * 2)
# The second batch fits, but a copy of its state does not.
for games in [100_000_000, 2_800_000]:
    try:
        inarow.VectorEnv(None, games).state
    except MemoryError:
        print("refused")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "refused\n" * 2)


def test_a_records_own_game_outranks_another_that_is_named():
    ultimate = inarow.replay("e5 d6 a9 a8 b5 d5 a5 b4 e2 d4", "ultimate")
    plain = inarow.replay("e5 a1", Rules(9, 9, 3))
    for verdict, other in [(ultimate, "gomoku"), (plain, "ultimate"), (plain, "qubic")]:
        assert inarow.replay(json.dumps(verdict.to_dict()), other) == verdict
    assert inarow.replay({"game": "qubic", "moves": "4d4"}, "gomoku").rules == Rules.QUBIC


def test_a_record_may_be_preferred_to_the_rules_given():
    psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\n"
    for given, rules in [("connect4", Rules.GOMOKU), ("renju", Rules.RENJU)]:
        assert inarow.replay(psq, given, prefer_record=True).rules == rules
    assert inarow.replay("44", "connect4", prefer_record=True).rules == Rules.CONNECT_FOUR


@pytest.mark.parametrize("moves", ["0,1,2 3,2,0", "0, 1, 2", "(0,1,2) (3,2,0)", [(0, 1, 2)], "b3"])
def test_a_3d_move_that_is_not_named_in_full_is_refused(moves):
    with pytest.raises(InputError):
        inarow.replay(moves, "qubic")


def test_a_small_board_is_not_taken_for_a_whole_one():
    with pytest.raises(InputError, match="9×9"):
        inarow.check("XXX/OO./...", "ultimate")
    with pytest.raises(InputError, match="only ultimate"):
        inarow.check("X../.../...", next_board=3)
