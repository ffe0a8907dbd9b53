"""Golden pickles. Each must open in every later release: add, never edit."""

import pickle

import inarow
from inarow import Fault, Game, Legality, Rules, Status

RULES = b'"rules":{"rows":3,"cols":3,"k":3,"gravity":false,"rule":"freestyle","first":"x"}'


def test_rules():
    stored = b"cinarow\nRules\np0\n(I2\nI4\nI3\nI01\nVcaro\np1\nVo\np2\ntp3\nRp4\n."
    assert pickle.loads(stored) == Rules(2, 4, 3, gravity=True, rule="caro", first="o")


def test_game():
    game = Game(board="X../.../...", turn="o")
    game.play(1, 2)
    game.pass_turn()
    stored = (
        b'cinarow\nGame\np0\n(tRp1\nV{"start":{' + RULES + b',"board":"X../.../..."},'
        b'"turn":"o","moves":[[1,2],null]}\np2\nb.'
    )
    assert pickle.loads(stored) == game


def test_verdict():
    verdict = pickle.loads(
        b"c__builtin__\ngetattr\np0\n(cinarow\nVerdict\np1\nV_restore\np2\ntp3\nRp4\n"
        b'(V{"board":{' + RULES + b',"board":".../.X./O.."},"either":false,"status":"ongoing",'
        b'"legal":false,"dead":false,"turn":null,"fault":["occupied","it is taken",3],'
        b'"replay":{"history":[[1,1],[2,0]],"recorded":"draw","players":["A","B"]}}'
        b"\np5\nVa.sgf\nI7\ntp6\nRp7\n."
    )
    assert verdict.to_dict() == inarow.replay("b2 a1 a1").to_dict() | {
        "source": "a.sgf",
        "line": 7,
        "recorded": "draw",
        "players": {"x": "A", "o": "B"},
        "fault": {"kind": "occupied", "message": "it is taken", "move": 3},
    }


def test_enums_and_faults():
    assert pickle.loads(b"cinarow\nStatus\np0\n(I4\ntp1\nRp2\n.") is Status.DRAW
    assert pickle.loads(b"cinarow\nLegality\np0\n(I2\ntp1\nRp2\n.") is Legality.UNDECIDED
    assert pickle.loads(
        b"ccopy_reg\n_reconstructor\np0\n(cinarow\nFault\np1\nc__builtin__\nobject\np2\nNtp3"
        b"\nRp4\n(dp5\nVkind\np6\nVa\np7\nsVmessage\np8\nVb\np9\nsVmove\np10\nNsb."
    ) == Fault("a", "b")
