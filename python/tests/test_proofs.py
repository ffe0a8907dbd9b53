import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest

import inarow
from inarow import Game, InputError, Rules, Status

SECOND_CHECKER = Path(__file__).parents[1] / "examples/check_proof.py"
SMALL = [
    (Game(), Status.DRAW),
    (Game(Rules(4, 4, 4)), Status.DRAW),
    (Game(Rules(3, 3, 3, misere=True)), Status.DRAW),
    (Game(Rules(3, 4, 3, gravity=True)), Status.X_WINS),
    (Game(Rules(3, 3, 3, layers=3)), Status.X_WINS),
    (Game(Rules(4, 4, 3, rule="exact")), Status.X_WINS),
    (Game(Rules(4, 5, 3, rule="caro", first="o")), Status.O_WINS),
    (Game(Rules(6, 5, 4), board="...../..O../..X../..X../.O.../.....", turn="x"), Status.X_WINS),
]


def by_second_checker(path):
    return subprocess.run([sys.executable, SECOND_CHECKER, path], capture_output=True).returncode


def holds(path):
    try:
        inarow.read_proof(path).verify()
    except InputError:
        return False
    return True


@pytest.mark.parametrize("game, value", SMALL)
def test_the_second_checker_agrees_on_true_and_changed_proofs(game, value, tmp_path):
    proof, path, rng = inarow.prove(game), tmp_path / "small.proof", random.Random(1)
    proof.save(path)
    assert (proof.value, holds(path), by_second_checker(path)) == (value, True, 0)
    lines = path.read_text().splitlines()
    for _ in range(3):
        at = rng.choice([at for at, line in enumerate(lines) if " play " in line])
        words = lines[at].split()
        words[2] = str(rng.randrange(9))
        path.write_text("\n".join([*lines[:at], " ".join(words), *lines[at + 1 :]]))
        assert by_second_checker(path) == (0 if holds(path) else 1)


def test_a_proof_is_saved_pickled_and_played_by(tmp_path):
    rules, rng = Rules(6, 5, 4), random.Random(2)
    inarow.prove(Game(rules)).save(tmp_path / "four.gz")
    proof = pickle.loads(pickle.dumps(inarow.read_proof(tmp_path / "four.gz")))
    assert (proof.verify(), proof.rules, proof.turn) == (None, rules, "x")
    for _ in range(50):
        game = Game(rules)
        while game.turn:
            assert (proof.move(game) is None) == (game.turn == "o")
            game.play(proof.move(game) or rng.choice(game.legal_moves()))
        assert game.winner == "x"


def test_what_cannot_be_proven_raises(tmp_path):
    with pytest.raises(InputError, match="stopped"):
        inarow.prove(Game("qubic"), time=0.01)
    with pytest.raises(InputError, match="4096 cells"):
        inarow.prove(Game(Rules(100, 100, 5)))
    with pytest.raises(FileNotFoundError):
        inarow.read_proof(tmp_path / "none")
