"""A match between two Gomocup engines, with each even opening played from both sides.

Two games go on at once, so that one engine thinks while the other does. Each engine is one process.
"""

import argparse
import random
import shlex
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from timing import header, row

import inarow
from inarow import Game, Rules

RULES = {"freestyle": 0, "exact": 1, "renju": 4, "caro": 9}
SIDE = 15
# Gomocup's limit, in bytes.
MEMORY = 350 << 20
# An opening is even if a short analysis gives a chance this near to a half.
EVEN = 0.06
Cell = tuple[int, int]


class Engine:
    def __init__(self, command: str, milliseconds: int, rule: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(shlex.split(command), stdin=pipe, stdout=pipe, text=True)
        self.seconds: list[float] = []
        self.lock = threading.Lock()
        settings = f"INFO timeout_turn {milliseconds}\nINFO timeout_match 0\n"
        settings += f"INFO max_memory {MEMORY}\nINFO rule {RULES[rule]}\n"
        assert self.ask(f"{settings}START {SIDE}").strip() == "OK"

    def ask(self, text: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(text, file=self.process.stdin, flush=True)
        lines = iter(self.process.stdout.readline, "")
        return next(it for it in lines if it.strip() and not it.startswith(("MESSAGE", "DEBUG")))

    def move(self, moves: list[Cell]) -> Cell:
        stones = (f"{x},{y},{1 + (len(moves) - at) % 2}\n" for at, (y, x) in enumerate(moves))
        with self.lock:
            start = time.perf_counter()
            answer = self.ask(f"INFO time_left 2147483647\nBOARD\n{''.join(stones)}DONE")
            self.seconds.append(time.perf_counter() - start)
        x, y = map(int, answer.split(","))
        return y, x


def openings(rules: Rules, chance: random.Random) -> Iterator[list[Cell]]:
    """Three to eight random stones in a square of six, anywhere on the board, if they look even."""
    solver = inarow.Solver(rules)
    while True:
        top, left = chance.randint(0, SIDE - 6), chance.randint(0, SIDE - 6)
        square = [(top + down, left + across) for down in range(6) for across in range(6)]
        game, cells = Game(rules), chance.sample(square, chance.randint(3, 8))
        try:
            for cell in cells:
                game.play(cell)
        except inarow.IllegalMoveError:
            continue
        analyses = (solver.analyse(game, top=1, time=seconds) for seconds in (0.002, 0.03))
        if all(abs(it.chance - 0.5) < EVEN for it in analyses):
            yield cells


def points_of_first(engines: list[Engine], opening: list[Cell], rules: Rules) -> float:
    """The first engine moves next. An illegal move loses."""
    game, moves = Game(rules), list(opening)
    for cell in opening:
        game.play(cell)
    while game.turn and not game.is_dead() and game.legal_moves():
        ply = len(moves) - len(opening)
        moves.append(engines[ply % 2].move(moves))
        if moves[-1] not in game.legal_moves():
            print("an illegal move ended", moves, file=sys.stderr)
            return ply % 2
        if game.play(moves[-1]) and game.winner:
            return 1 - ply % 2
    return 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", nargs=2)
    parser.add_argument(
        "--ms", type=int, nargs=2, default=[200, 200], help="each engine's time a move"
    )
    parser.add_argument("--rule", choices=RULES, default="freestyle")
    parser.add_argument("--openings", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    it = parser.parse_args()
    rules = Rules(SIDE, SIDE, 5, rule=it.rule)
    starts = list(islice(openings(rules, random.Random(it.seed)), it.openings))
    engines = [Engine(command, ms, it.rule) for command, ms in zip(it.commands, it.ms, strict=True)]

    def play_pair(opening: list[Cell]) -> list[float]:
        first = points_of_first(engines, opening, rules)
        return [first, 1 - points_of_first(engines[::-1], opening, rules)]

    points: list[float] = []
    with ThreadPoolExecutor(2) as pool:
        for pair in pool.map(play_pair, starts):
            points += pair
            print(f"{sum(points)} of {len(points)}", end="\r", file=sys.stderr)
    # The two games of an opening are not independent, so the error is that of the pairs.
    pairs = [statistics.mean(points[at : at + 2]) for at in range(0, len(points), 2)]
    error = 1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5
    share = f"{100 * statistics.mean(pairs):.1f}% ± {100 * error:.1f}"
    header("wins", "draws", "losses", "share of the points", "mean ms", "the rival's", "most ms")
    means = (1000 * statistics.mean(engine.seconds) for engine in engines)
    row(*map(points.count, [1, 0.5, 0]), share, *means, 1000 * max(engines[0].seconds))


if __name__ == "__main__":
    main()
