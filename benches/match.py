"""A match between two Gomocup engines, with each opening played from both sides."""

import argparse
import random
import shlex
import subprocess
import time
from pathlib import Path

from timing import header, row

import inarow
from inarow import Game, Rules

RULES = {"freestyle": 0, "exact": 1, "renju": 4, "caro": 9}
SIDE = 15
Cell = tuple[int, int]


class Engine:
    def __init__(self, command: str, milliseconds: int, rule: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(shlex.split(command), stdin=pipe, stdout=pipe, text=True)
        self.settings = f"INFO timeout_turn {milliseconds}\nINFO timeout_match 0\n"
        self.settings += f"INFO time_left 2147483647\nINFO rule {RULES[rule]}\n"
        self.seconds: list[float] = []

    def ask(self, text: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(text, file=self.process.stdin, flush=True)
        lines = iter(self.process.stdout.readline, "")
        return next(it for it in lines if it.strip() and not it.startswith(("MESSAGE", "DEBUG")))

    def move(self, moves: list[Cell], is_first: bool) -> Cell:
        stones = (f"{x},{y},{1 + (len(moves) - at) % 2}\n" for at, (y, x) in enumerate(moves))
        turn = f"TURN {moves[-1][1]},{moves[-1][0]}"
        start = time.perf_counter()
        answer = self.ask(f"{self.settings}BOARD\n{''.join(stones)}DONE" if is_first else turn)
        self.seconds.append(time.perf_counter() - start)
        x, y = map(int, answer.split(","))
        return y, x


def openings(folder: Path, stones: int) -> list[list[Cell]]:
    """The first moves of the games that were played on a board of this size, without repeats."""
    files = sorted(folder.rglob("*.psq"))
    games = (inarow.replay(file, rule="freestyle").game() for file in files)
    starts = (game.history[:stones] for game in games if game.rules.rows == game.rules.cols == SIDE)
    return [list(filter(None, it)) for it in dict.fromkeys(map(tuple, starts)) if len(it) == stones]


def points_of_first(engines: list[Engine], opening: list[Cell], rules: Rules) -> float:
    """The first engine moves next. An illegal move loses."""
    game, moves = Game(rules), list(opening)
    for cell in opening:
        game.play(cell)
    for engine in engines:
        assert engine.ask(f"START {SIDE}").strip() == "OK"
    while game.turn and not game.is_dead():
        ply = len(moves) - len(opening)
        moves.append(engines[ply % 2].move(moves, ply < 2))
        if moves[-1] not in game.legal_moves():
            return ply % 2
        if game.play(moves[-1]) and game.winner:
            return 1 - ply % 2
    return 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", nargs=2)
    parser.add_argument("folder", type=Path, help="of PSQ files, for the openings")
    parser.add_argument(
        "--ms", type=int, nargs=2, default=[200, 200], help="each engine's time a move"
    )
    parser.add_argument("--rule", choices=RULES, default="freestyle")
    parser.add_argument("--openings", type=int, default=50)
    parser.add_argument("--stones", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    it = parser.parse_args()
    engines = [Engine(command, ms, it.rule) for command, ms in zip(it.commands, it.ms, strict=True)]
    rules, points = Rules(SIDE, SIDE, 5, rule=it.rule), []
    for opening in random.Random(it.seed).sample(openings(it.folder, it.stones), it.openings):
        points.append(points_of_first(engines, opening, rules))
        points.append(1 - points_of_first(engines[::-1], opening, rules))
    header("wins", "draws", "losses", "share of the points", "mean ms", "the rival's", "most ms")
    means = (1000 * sum(engine.seconds) / len(engine.seconds) for engine in engines)
    results = map(points.count, [1, 0.5, 0])
    row(*results, sum(points) / len(points), *means, 1000 * max(engines[0].seconds))


if __name__ == "__main__":
    main()
