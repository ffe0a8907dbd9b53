"""The solver beside its rivals, taking turns on each position with empty tables and no books.

The argument is the folder of public data, with `connect-four` and `renju` in it.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import numpy as np
from bitbully import BitBully, Board
from timing import ROOT, header, row

import inarow
from inarow import Game, Solver

# From a position to its answer, the seconds that took, and the nodes.
Rival: TypeAlias = Callable[[str], tuple[float, float, float]]


def program(*command: str | Path) -> Rival:
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(position: str) -> tuple[float, float, float]:
        assert process.stdin and process.stdout
        print(position, file=process.stdin, flush=True)
        answer, seconds, nodes = json.loads(process.stdout.readline())
        return answer, seconds, nodes

    return ask


def with_bitbully() -> Rival:
    solver = BitBully(opening_book=None)

    def ask(moves: str) -> tuple[float, float, float]:
        board = Board([int(column) - 1 for column in moves])
        solver.reset_transposition_table()
        solver.reset_node_counter()
        start = time.perf_counter()
        return solver.null_window(board), time.perf_counter() - start, solver.get_node_counter()

    return ask


def ours(threads: int) -> Rival:
    solver = Solver("connect4", book=False)

    def ask(moves: str) -> tuple[float, float, float]:
        game = inarow.replay(moves, "connect4").game()
        solver.clear()
        nodes, start = solver.nodes, time.perf_counter()
        plies = solver.solve(game, variation=False, time=None, threads=threads).plies
        seconds = time.perf_counter() - start
        score = (22 - (len(moves) + plies + 1) // 2) * (1 if plies % 2 else -1) if plies else 0
        return score, seconds, solver.nodes - nodes

    return ask


def means(rivals: list[Rival], cases: list[tuple[str, int]]) -> list[list[float]]:
    """Each rival's mean milliseconds and nodes. Every answer must be the expected one."""
    results = np.array([[rival(position) for rival in rivals] for position, _ in cases])
    assert np.all(np.equal(results[:, :, 0].T, [expected for _, expected in cases]))
    return [[1000 * seconds, nodes] for _, seconds, nodes in results.mean(0).tolist()]


def connect_four(folder: Path) -> None:
    crate = program(ROOT / "benches/target/release/inarow-benches", "rival-solver")
    rivals = [with_bitbully(), crate, ours(1), ours(2)]
    names = ["bitbully", "connect-four-ai", "inarow", "2 threads"]
    header("ms and nodes a position", *names, "times as fast as the faster", "2 threads ÷ 1")
    for name, count in [("more/Test_L2_R2", 200), ("more/Test_L1_R2", 30), ("Test_L1_R3", 3)]:
        lines = map(str.split, (folder / name).read_text().splitlines()[:count])
        found = means(rivals, [(moves, int(score)) for moves, score in lines])
        first, second, one, two = (ms for ms, _ in found)
        cells = (f"{ms:,.1f}; {nodes:,.0f}" for ms, nodes in found)
        row(f"`{Path(name).name}`, {count}", *cells, min(first, second) / one, one / two)


def fours(file: Path) -> None:
    solver = Solver("renju")

    def ask(line: str) -> tuple[float, float, float]:
        board, turn = line.split()
        game = Game("renju", board=board, turn=turn)
        nodes, start = solver.nodes, time.perf_counter()
        won = solver.solve(game, weak=True).forcing is not None
        return won, time.perf_counter() - start, solver.nodes - nodes

    quintet = program("node", ROOT / "benches/quintet.mjs", ROOT / "benches/target/quintet")
    puzzles = [(line, 1) for line in file.read_text().splitlines()[1:]]
    (theirs, _), (own, nodes) = means([quintet, ask], puzzles)
    header("renju puzzles won by fours", "quintet, ms", "inarow, ms", "nodes", "times as fast")
    row(len(puzzles), theirs, own, round(nodes), theirs / own)


if __name__ == "__main__":
    connect_four(Path(sys.argv[1], "connect-four"))
    fours(Path(sys.argv[1], "renju/fours.tsv"))
