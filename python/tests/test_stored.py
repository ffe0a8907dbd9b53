"""Golden pickles. Each must open in every later release: add, never edit."""

import pickle
from dataclasses import replace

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


def instance(name, state):
    """The pickle of an object of this class, with its state."""
    start = b"ccopy_reg\n_reconstructor\n(cinarow\n%s\nc__builtin__\nobject\nNtR" % name.encode()
    return start + state + b"b"


def test_verdict_with_a_claim_and_an_end():
    verdict = pickle.loads(
        b"c__builtin__\ngetattr\n(cinarow\nVerdict\nV_restore\ntR"
        b'(V{"board":{' + RULES + b',"board":".../.X./..."},"either":false,"status":"ongoing",'
        b'"legal":true,"dead":false,"turn":"x","fault":null,"replay":{"history":[[1,1],null],'
        b'"recorded":null,"players":["ana",""]},"claim":{"status":"o_wins"},"details":{"extra":'
        b'[["id",{"text":"7"}],["n",{"json":"[1]"}]],"colours":false,"assumed":false,'
        b'"reason":"resignation","refused":null,"stated_turn":"x"}}\nNI2\ntR.'
    )
    assert (verdict.history, verdict.players) == ([(1, 1), None], {"x": "ana", "o": None})
    assert (verdict.recorded, verdict.agrees, verdict.end) == (Status.O_WINS, False, "resignation")
    assert verdict.extra == {"id": "7", "n": [1]}


def test_environment():
    state = (
        b"V{" + RULES + b',"autoreset":false,"illegal":"lose","boards":"X............XO...",'
        b'"final_boards":"X.................","players":"XX","games":"X."}\n'
    )
    env = pickle.loads(instance("VectorEnv", state) + b".")
    assert env.state.rewards.tolist() == [[1, -1], [0, 0]]
    assert env.boards[1].tolist() == [[0, 0, 0], [0, 1, 2], [0, 0, 0]]


def test_solver_and_its_results():
    solver = pickle.loads(instance("Solver", b"(Vtictactoe\nI8\nI00\nt") + b".")
    won, corner = b"cinarow\nStatus\n(I1\ntR", b"(I0\nI2\nt"
    option = instance("MoveValue", b"(Vcell\n" + corner + b"Vvalue\n" + won + b"Vplies\nI1\nd")
    fields = b"(Vvalue\n%sVplies\nI1\nVbest\n%sVforcing\nNVoptions\n(%sld" % (won, corner, option)
    solution = pickle.loads(instance("Solution", fields) + b".")
    assert solution == replace(solver.solve("XX./OOX/OXO", all_moves=True), variation=None)
    fields = b"(Vmove\nI9\nVplayer\nVx\nVcell\n%sVbefore\n%sVafter\n%sVbest\n%s" % (
        (corner, won, won, corner)
    )
    move = pickle.loads(instance("ReviewedMove", fields + b"Vblunder\nI00\nVmissed\nNd") + b".")
    assert move == inarow.ReviewedMove(9, "x", (0, 2), *[Status.X_WINS] * 2, (0, 2), False, None)
    assert pickle.loads(b"cinarow\nActionValue\n(I-128\ntR.") is inarow.ActionValue.ILLEGAL


def test_rules_of_the_other_games():
    stored = b"cinarow\nRules\n(I4\nI4\nI4\nI00\nVfreestyle\nVx\nI4\nI01\nI00\ntR."
    assert pickle.loads(stored) == Rules(4, 4, 4, layers=4, misere=True)
