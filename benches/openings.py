"""Connect Four from the start: every move's score beside bitbully with its book, and the levels.

The arguments are a seed, the positions for each number of discs, and the games for each two levels.
"""

import random
import sys
import time
from itertools import pairwise
from typing import Literal

from bitbully import BitBully, Board
from timing import header, row

from inarow import Game, Solver, Status

LEVELS: list[Literal["easy", "medium", "hard", "perfect"]] = ["easy", "medium", "hard", "perfect"]


def position(rng: random.Random, discs: int) -> Game:
    game = Game("connect4")
    while len(game.history) < discs:
        if game.play(rng.choice(game.legal_moves())):
            game.reset()
    return game


def every_move(seed: int, count: int) -> None:
    rng, rival, solver = random.Random(seed), BitBully(), Solver("connect4")
    theirs, ours = [], []
    for game in (position(rng, discs) for _ in range(count) for discs in range(15)):
        board = Board([cell[1] for cell in game.history if cell])
        rival.reset_transposition_table()
        solver.clear()
        start = time.process_time()
        expected = rival.score_all_moves(board)
        middle = time.process_time()
        options = solver.solve(game, all_moves=True, variation=False, time=None).options or []
        theirs.append(middle - start)
        ours.append(time.process_time() - middle)
        for move in options:
            plies = move.plies or 0
            score = (22 - (len(game.history) + plies + 1) // 2) * (1 if plies % 2 else -1)
            assert expected[move.cell[1]] == (score if plies else 0), game
    header("every move's score, 0 to 14 discs", "bitbully, s", "inarow, s", "times its time")
    row(f"{len(ours)} positions", sum(theirs), sum(ours), sum(ours) / sum(theirs))
    row("the slowest", max(theirs), max(ours), max(ours) / max(theirs))


def keeps_wins(seed: int, games: int) -> None:
    """`perfect` begins, with an empty table each move. The replies look for slow positions."""
    rng, solver, judge = random.Random(seed), Solver("connect4"), Solver("connect4", memory=1024)
    lost = 0
    for number in range(games):
        game = Game("connect4")
        # Past this, no position takes a tenth of the time.
        while game.turn and len(game.history) < 20:
            solver.clear()
            game.play(solver.choose_move(game, seed=number, time=0.2) or "pass")
            if game.turn:
                replies = rng.sample(game.legal_moves(), 1 if rng.random() < 0.2 else 3)
                game.play(max(replies, key=lambda cell: effort(solver, game, cell)))
        lost += judge.solve(game, weak=True, time=None).value != Status.X_WINS
    header("perfect as X, at 0.2 s a move", "wins that were not kept")
    row(f"{games} games", lost)


def effort(solver: Solver, game: Game, cell: tuple[int, int]) -> tuple[bool, int]:
    """Whether a glance leaves the position after a move unsolved, and else how long it lasts."""
    game.play(cell)
    found = solver.solve(game, variation=False, time=0.002)
    game.undo()
    return found.value is None, found.plies or 42


def ladder(seed: int, games: int) -> None:
    header("level", "against", "its share of the points", "different games")
    solver = Solver("connect4")
    for weaker, stronger in pairwise(LEVELS):
        points, played = 0.0, set()
        for number in range(games):
            game, side = Game("connect4"), "xo"[number % 2]
            while game.turn:
                level = stronger if game.turn == side else weaker
                cell = solver.choose_move(game, level=level, seed=seed * games + number)
                game.play(cell or "pass")
            points += 0.5 if game.winner is None else game.winner == side
            played.add(tuple(game.history))
        row(stronger, weaker, points / games, len(played))


if __name__ == "__main__":
    seed, count, games = map(int, sys.argv[1:] or ["1", "40", "100"])
    every_move(seed, count)
    keeps_wins(seed, 20 * games)
    ladder(seed, games)
