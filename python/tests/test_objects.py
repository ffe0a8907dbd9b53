import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import inarow
from inarow import Game, IllegalMoveError, InputError, InputWarning, Rules, Status

WON = [[2, 0, 1], [2, 1, 0], [1, 0, 0]]


@pytest.mark.parametrize(
    "board",
    [
        "O.X/OX/X",
        b"O.X\nOX.\nX..\n",
        ["O X", "OX ", "X  "],
        [["o", None, "x"], ["o", "x", None], ["x", None, None]],
        [["⭕", "", "❌"], ["⭕", "❌", ""], ["❌", "", ""]],
        {"board": WON},
        np.array(WON, np.float32),
        np.ravel(WON),
        [np.array(row) for row in WON],
        repr(np.array(WON, np.int8)),
    ],
)
def test_spellings(board):
    assert inarow.check(board).board == "O.X/OX./X.."


def test_attributes_are_the_json_fields():
    verdict = inarow.check("XOX/XOO/OX.")
    assert verdict.to_dict() == {
        "source": None,
        "line": 1,
        "rules": dict(rows=3, cols=3, k=3, gravity=False, rule="freestyle", first="x"),
        "board": "XOX/XOO/OX.",
        "status": "ongoing",
        "legal": True,
        "dead": True,
        "lines": [],
        "forbidden": [],
        "turn": "x",
        "fault": None,
        "extra": {},
        "winner": None,
    }
    assert all(hasattr(verdict, name) for name in verdict.to_dict())
    assert verdict.status is Status.ONGOING and verdict.rules == Rules.TIC_TAC_TOE
    assert inarow.replay(verdict.move_order()).board == verdict.board


def test_keywords():
    assert inarow.check("O../.../...").legal is False
    assert inarow.check("O../.../...", first="either").turn == "x"
    assert inarow.check("O../.../...", first="either").move_order() == [(0, 0)]
    assert inarow.check(WON, cells=(0, 2, 1)).status is Status.O_WINS
    assert inarow.check("XO.......", order="columns-up").board == ".../O../X.."
    assert inarow.check("1,1,1,1,2,2,0,0,0,0", columns=(2, 10)).board == "XXX/OO./..."


def test_errors_and_warnings():
    for board in ["XQ./.../...", [[1, 2], [0, 0], [0, 0]], "", "X../.../...\nX../.../..."]:
        with pytest.raises(InputError) as raised:
            inarow.check(board)
        assert "--" not in str(raised.value)
    for arguments in [(0, 3, 3), (3, -1, 3), (3, 3, 10**30), (3, 3, 3, False, "renju")]:
        with pytest.raises(InputError):
            Rules(*arguments)
    with pytest.raises(TypeError):
        inarow.check(3)
    with pytest.warns(InputWarning, match="missing cells"):
        inarow.check("X../.O.", "tictactoe")
    with pytest.warns(InputWarning, match="missing cells"):
        inarow.check([[0] * 6] * 6, "connect4")
    with pytest.raises(InputError, match="rules are for 6×7"):
        inarow.check(np.zeros((6, 6)), "connect4")
    with pytest.raises(InputError, match="counting from 1"):
        inarow.check(WON, columns=(-1, 3))
    with pytest.raises(TypeError):
        Game().play(b"b2")
    assert not issubclass(InputError, IllegalMoveError)
    assert not issubclass(IllegalMoveError, InputError)


@pytest.mark.parametrize(
    ("cell", "kind"), [((1, 1), "occupied"), ((-1, 0), "off_board"), ((0, 10**30), "off_board")]
)
def test_a_refused_move_changes_nothing(cell, kind):
    game = Game(board=".../.X./...")
    before = game.copy()
    with pytest.raises(IllegalMoveError) as raised:
        game.play(*cell)
    assert pickle.loads(pickle.dumps(raised.value)).kind == kind and game == before


def test_a_game_tree_has_the_published_counts():
    game, endings, positions = Game(), [0] * 5, set()

    def walk():
        positions.add(game.position_hash())
        endings[game.status] += 1
        for cell in game.legal_moves():
            game.play(cell)
            walk()
            game.undo()

    walk()
    assert (endings[1:], len(positions)) == ([131_184, 77_904, 0, 46_080], 5_478)


def test_set_up_passing_and_renju():
    game = Game("renju", board="......./...X.../...X.../.XX..../......./......./.......", turn="o")
    game.pass_turn()
    assert game.forbidden_points() == {(3, 3): "double_three"}
    assert game.verdict().forbidden == [(3, 3)] and (3, 3) not in game.legal_moves()
    game.play(np.int64(0), np.uint8(0))
    assert game.history == [None, (0, 0)] and game.to_numpy()[0, 0] == 1
    game.reset()
    assert (game.board, game.turn) == game.start and not game.undo()


def test_records(tmp_path):
    (tmp_path / "a.sgf").write_text("(;RE[W+];B[aa])\n(;B[a])\n(;B[aa];B[bb])")
    first, broken, last = inarow.replay_all(tmp_path, rule="exact")
    assert (first.recorded, first.agrees, first.rules.rule) == (Status.O_WINS, None, "exact")
    assert isinstance(broken, InputError) and "a.sgf:2" in str(broken)
    assert (last.line, last.fault.kind, last.fault.move) == (3, "out_of_turn", 2)
    assert inarow.replay(np.array([3, 3, 4]), "connect4").moves == 3
    assert inarow.replay([]).moves == 0
    with pytest.raises(InputError):
        inarow.replay(tmp_path / "a.sgf")
    for missing in [tmp_path / "b.sgf", str(tmp_path / "b.sgf")]:
        with pytest.raises(FileNotFoundError):
            inarow.replay(missing)


def test_each_item_of_a_list_is_a_game(tmp_path):
    games = ["4455667", [3, 4], tmp_path / "missing.sgf", "?", range(3), None, [(5, 0)]]
    moves = [getattr(verdict, "moves", None) for verdict in inarow.replay_all(games, "connect4")]
    assert moves == [7, 2, None, None, 3, None, 1]
    assert [game.moves for game in inarow.replay_all(np.eye(2, dtype=int), "connect4")] == [2, 2]
    assert list(inarow.replay_all([])) == []
    with pytest.raises(InputError):
        inarow.replay_all([], "chess")


def test_copies_reprs_and_pictures():
    game, rules = Game("connect4"), Rules(2, 4, 3, gravity=True, rule="caro", first="o")
    game.drop_in(3)
    for value in [rules, game, game.verdict(), inarow.check("X../.X./..X")]:
        assert copy.copy(value) == copy.deepcopy(value) == value
        assert pickle.loads(pickle.dumps(value)) == value
    assert eval(repr(rules)) == rules != Rules(2, 4, 3) and game != Game("connect4")
    assert repr(inarow.check(WON)) == "<Verdict x_wins, legal: O.X/OX./X..>"
    with pytest.warns(InputWarning, match="text beside a grid"):
        assert inarow.check(str(game), game.rules).board == game.board
    for drawn in [game, inarow.check(WON)]:
        assert ElementTree.fromstring(drawn._repr_svg_()).tag.endswith("svg")
