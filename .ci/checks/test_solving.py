"""Solutions against published ones. With INAROW_FULL=1, every one, which takes hours."""

import csv
import gzip
import os
import random

import pytest

import inarow
from inarow import Game, Rules, Solver, Status

FULL = bool(os.environ.get("INAROW_FULL"))


def table(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("Test_L3_R1", 1),
        ("more/Test_L2_R1", 1),
        ("more/Test_L2_R2", 1),
        ("more/Test_L1_R1", 1),
        ("more/Test_L1_R2", 20),
        ("Test_L1_R3", 300),
    ],
)
def test_connect_four_scores(results, shared, name, step):
    lines = (shared / "corpus/connect-four" / name).read_text().splitlines()[:: 1 if FULL else step]
    games, scores = zip(*map(str.split, lines), strict=True)
    solved = results(
        "solve", "--game", "connect4", "--moves", "--time", "3600", stdin="\n".join(games)
    )
    for moves, score, result in zip(games, scores, solved, strict=True):
        value, plies = result["solution"]["value"], result["solution"]["plies"]
        size = 0 if value == "draw" else 22 - (len(moves) + plies + 1) // 2
        assert (size if value[0] == result["turn"] else -size) == int(score), moves


def test_uci_labels(results, shared):
    text = gzip.decompress((shared / "corpus/connect-four/connect-4.data.gz").read_bytes()).decode()
    rows = text.splitlines()
    solved = results("solve", "--weak", "--order", "columns-up", stdin="\n".join(rows))
    values = {"win": "x_wins", "loss": "o_wins", "draw": "draw"}
    assert [it["solution"]["value"] for it in solved] == [values[it.split(",")[-1]] for it in rows]


def test_values_of_empty_boards(shared):
    checked = 0
    for row in table(shared / "corpus/values.tsv"):
        rows, cols, gravity = int(row["rows"]), int(row["cols"]), row["gravity"] == "true"
        if rows * cols <= ((42 if FULL else 32) if gravity else 25):
            game = Game(Rules(rows, cols, int(row["k"]), gravity=gravity))
            solution = Solver(book=False).solve(game, time=600)
            assert solution.value == Status[row["value"].upper()], row
            assert not row["plies"] or solution.plies == int(row["plies"]), row
            checked += 1
    assert checked > 15


def test_wins_by_fours(shared):
    puzzles = table(shared / "corpus/renju/fours.tsv")
    assert len(puzzles) == 748
    for puzzle in puzzles:
        game, attacker = Game("renju", **puzzle), puzzle["turn"]
        solution = inarow.solve(game)
        for cell in solution.forcing:
            for other in set(game.legal_moves() if game.turn != attacker else []) - {cell}:
                assert not game.play(other) and game.winning_moves(), puzzle
                game.undo()
            game.play(cell)
        assert game.status == solution.value == Status[f"{attacker.upper()}_WINS"], puzzle


def test_the_book_beside_a_search(results):
    rng = random.Random(1)
    games = "\n".join(
        "".join(rng.choices("1234567", k=6)) + "26" for _ in range(200 if FULL else 12)
    )
    args = ["solve", "--game", "connect4", "--moves", "--time", "600"]
    booked, searched = (results(*args, *flag, stdin=games) for flag in [[], ["--no-book"]])
    assert [it["solution"] for it in booked] == [it["solution"] for it in searched]


def test_a_review_of_connect_four_leaves_nothing_unproven(results, shared):
    lines = (
        (shared / "corpus/connect-four/Test_L3_R1").read_text().splitlines()[:: 1 if FULL else 100]
    )
    [summary] = results("review", "--game", "connect4", "--summary", stdin="\n".join(lines))
    assert (summary["total"], summary["unsolved"]) == (len(lines), 0)


def test_wins_by_threats(shared):
    """The benchmark checks every proof. Here the quickest must be found, and must play out."""
    puzzles = [it for it in table(shared / "corpus/renju/threats.tsv") if int(it["rapfi_ms"]) < 5]
    solver, proven = Solver("renju"), 0
    for puzzle in puzzles:
        game = Game("renju", board=puzzle["board"], turn=puzzle["turn"])
        solution = solver.solve(game, weak=True, time=1)
        for cell in solution.variation or []:
            game.play(cell)
        assert game.status == (solution.value or Status.ONGOING), puzzle
        proven += game.winner == puzzle["turn"]
    assert proven > 0.9 * len(puzzles) > 50
