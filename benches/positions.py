"""`positions` beside OpenSpiel, and `values` beside bitbully. The argument is a seed."""

import random
import subprocess
import sys
import time
from typing import Any

import numpy as np
import pyspiel
from bitbully import BitBully, Board
from open_spiel.python.algorithms.get_all_states import get_all_states
from timing import ROOT, header, race, row

import inarow


def beside_open_spiel() -> None:
    header("every position, ns each", "count", "`get_all_states`", "inarow", "times as fast")
    for label, name, rules, marks in [
        ("3×3", "tic_tac_toe", "tictactoe", 9),
        ("Connect Four, up to 7 discs", "connect_four", "connect4", 7),
    ]:
        game = pyspiel.load_game(name)

        def theirs(game: object = game, marks: int = marks) -> Any:
            return get_all_states(game, marks, to_string=str, stop_if_encountered=True)

        def ours(rules: str = rules, marks: int = marks) -> int:
            return len(inarow.positions("all", rules, marks=(0, marks)))

        # It also gives the finished games that are one move past its limit.
        assert sum(state.move_number() <= marks for state in theirs().values()) == ours()
        first, second = race(ours(), theirs, ours)
        row(label, ours(), first, second, first / second)


def by_command() -> None:
    header("`inarow positions`", "count", "seconds", "bytes of memory a position")
    for flags in [
        "all --size 4",
        "all --game connect4 --marks 10",
        "puzzles --game connect4 --win-in 3 --count 1000",
    ]:
        command = ["/usr/bin/time", "-f", "%e %M", str(ROOT / "target/release/inarow"), "positions"]
        done = subprocess.run([*command, *flags.split()], capture_output=True, check=True)
        count, (seconds, kilobytes) = done.stdout.count(b"\n"), map(float, done.stderr.split())
        row(f"`{flags}`", count, seconds, 1024 * kilobytes / count)


def beside_bitbully(seed: int) -> None:
    """One unfinished position from each random game. Both solvers keep their tables."""
    rng, games = random.Random(seed), list[inarow.Game]()
    while len(games) < 3000:
        game = inarow.Game("connect4")
        while game.turn:
            game.play(rng.choice(game.legal_moves()))
        for _ in range(rng.randint(1, len(game.history))):
            game.undo()
        games.append(game)
    cells = [[".XO".index(mark) for mark in it.board.replace("/", "")] for it in games]
    boards = [Board([cell[1] for cell in it.history if cell]) for it in games]
    rival, start = BitBully(), time.process_time()
    expected = np.sign([rival.mtdf(board) for board in boards])
    theirs = time.process_time() - start
    header("3,000 positions from random play", "bitbully, s", "inarow, s", "times as fast")
    for label, distance in [("`values`", False), ("with `distance`", True)]:
        start = time.process_time()
        values = inarow.values(np.array(cells), "connect4", distance=distance, time=None)
        ours = time.process_time() - start
        assert np.array_equal(np.sign(values), expected)
        row(label, theirs, ours, theirs / ours)


if __name__ == "__main__":
    beside_open_spiel()
    by_command()
    beside_bitbully(int(sys.argv[1]) if sys.argv[1:] else 1)
