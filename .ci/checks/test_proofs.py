"""A sample of the renju puzzles that we claim to win, each proven to a file; and hostile files."""

import gzip
import json
import os
import random
import resource
import subprocess
from pathlib import Path

import pytest

import inarow

PROOFS = Path(__file__).parents[2] / "proofs"


def test_renju_wins_are_proven_and_verified(binary, shared, tmp_path):
    def run(*args):
        done = subprocess.run([binary, *args, "--output=json"], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout)

    proven = 0
    for number, line in enumerate(
        (shared / "corpus/renju/threats.tsv").read_text().splitlines()[1::20]
    ):
        board, turn = line.split("\t")[:2]
        position, file = ["--game=renju", f"--turn={turn}", board], tmp_path / f"{number}.gz"
        value = run("solve", "--weak", "--time=0.2", *position)["solution"]["value"]
        if value:
            run("prove", "--to", file, *position)
            assert run("verify", file)["value"] == value
            proven += 1
    assert proven > 15


def test_the_proof_of_qubic_holds():
    proof = inarow.read_proof(PROOFS / "qubic.proof.gz")
    proof.verify()
    assert (proof.rules, proof.value) == (inarow.Game("qubic").rules, "x_wins")
    assert "X" not in proof.board and "O" not in proof.board


def test_the_proof_of_gomoku_wins_seeded_games():
    """`scripts/proofs` checks all of it, which takes minutes."""
    proof, rng = inarow.read_proof(PROOFS / "gomoku.proof.gz"), random.Random(1)
    solver = inarow.Solver("gomoku")

    def near(game):
        row, col = game.history[-1]
        moves = game.legal_moves()
        close = [it for it in moves if max(abs(it[0] - row), abs(it[1] - col)) < 3]
        return rng.choice(game.winning_moves("x") or close or moves)

    def by_engine(game):
        if len(game.history) < 4:
            return near(game)
        return solver.choose_move(game, level="hard", seed=rng.getrandbits(32))

    for number in range(int(os.environ.get("INAROW_GAMES", "60"))):
        defend = [lambda game: rng.choice(game.legal_moves()), near, by_engine][number % 3]
        game = inarow.Game("gomoku")
        while game.turn:
            game.play(proof.move(game) if game.turn == "x" else defend(game))
        assert game.winner == "x", game.history


def test_a_game_against_the_proof_of_gomoku_does_not_wait_for_the_checker(binary):
    command = [binary, "play", "--game=gomoku", "--proof", PROOFS / "gomoku.proof.gz"]
    done = subprocess.run(command, input="a1\nquit\n", capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("X plays")) == (0, 2)
    assert "played unchecked" in done.stderr


def header(cols):
    rules = f"rules layers=1 rows=1 cols={cols} k={cols} rule=freestyle first=x misere"
    return f"inarow-proof 1\n{rules}\nposition {'.' * cols} o\nvalue draw\n"


def true_but_endless(cols=60):
    """X answers each cell with its neighbour, spelled out for every order of play."""
    text = header(cols)
    for level in range(cols // 2 + 1):
        links = " ".join(f"{it}:{(level - 1) * cols + (it ^ 1) + 1}" for it in range(cols))
        for cell in range(cols if level < cols // 2 else 1):
            move = f"play {cell}" if level < cols // 2 else "wait"
            text += f"{level * cols + cell + 1} {move} {links if level else ''}\n"
    return text + f"strategy x {cols * cols // 2 + 1}\nstrategy o 1\n"


HOSTILE = {
    "more work": true_but_endless,
    "names a later one": lambda: header(9) + "1 wait *:1\n",
    "longer than": lambda: header(9) + ("# " + "x" * 99_999 + "\n") * 2000,
    "more nodes": lambda: header(9) + "".join(f"{n} wait\n" for n in range(1, 2_100_000)),
}


@pytest.mark.parametrize("message", HOSTILE)
def test_a_hostile_file_is_refused_in_little_memory(binary, message, tmp_path):
    (tmp_path / "file").write_bytes(gzip.compress(HOSTILE[message]().encode(), 1))
    done = subprocess.run(
        [binary, "verify", tmp_path / "file"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (600 << 20,) * 2),
    )
    assert done.returncode in (1, 2) and message in done.stdout + done.stderr
