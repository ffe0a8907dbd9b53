"""Arrays and moves from Python. Each argument names a table."""

import sys

import numpy as np
import pyspiel
from numba_rival import random_game, rival, workload
from timing import ROOT, header, race, row

import inarow
from inarow import Game, Rules

GAMES = {"3×3": Rules.TIC_TAC_TOE, "6×7": Rules.CONNECT_FOUR, "15×15": Rules.GOMOKU}


def time_arrays(rules: Rules) -> list[float]:
    boards, label = workload(rules, 256_000_000), rival(rules)
    assert np.array_equal(inarow.status(boards) % 4, label(boards))
    return race(
        len(boards),
        boards.reshape(-1).view(np.uint8).max,
        lambda: label(boards),
        lambda: inarow.status(boards, threads=1),
        lambda: inarow.status(boards, threads=2),
    )


def arrays() -> None:
    header(
        "ns a board", "plain read", "Numba", "inarow", "2 threads", "Numba ÷ ours", "ours ÷ read"
    )
    times = {name: time_arrays(rules) for name, rules in GAMES.items()}
    for name, (read, numba, ours, two) in times.items():
        row(name, read, numba, ours, two, numba / ours, ours / read)
    (ROOT / "target/speed.svg").write_text(chart(times), "utf-8")


def chart(times: dict[str, list[float]]) -> str:
    """Bars of gigabytes a second."""
    bars = [
        (f"{name}  {who}", GAMES[name].rows * GAMES[name].cols / times[name][column], colour)
        for name in times
        for who, column, colour in [
            ("Numba", 1, "#c9803a"),
            ("inarow", 2, "#2456b3"),
            ("plain read", 0, "#a9a59b"),
        ]
    ]
    scale, shapes = 380 / max(bar[1] for bar in bars), []
    for index, (label, speed, colour) in enumerate(bars):
        y = 42 + 20 * index + 12 * (index // 3)
        shapes += [
            f'<text x="140" y="{y + 12}" text-anchor="end">{label}</text>',
            f'<rect x="150" y="{y}" width="{speed * scale:.0f}" height="16" fill="{colour}"/>',
            f'<text x="{156 + speed * scale:.0f}" y="{y + 12}">{speed:.1f}</text>',
        ]
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" width="590" height="258" '
            'font-family="sans-serif" font-size="13" fill="#30343b">',
            '<rect width="590" height="258" rx="10" fill="#faf8f3"/>',
            '<text x="16" y="26">Gigabytes of boards a second, on one thread</text>',
            *shapes,
            "</svg>\n",
        ]
    )


def time_moves(rules: Rules, name: str) -> list[float]:
    rng, theirs, game = np.random.default_rng(1), pyspiel.load_game(name), Game(rules)
    count = 300_000 // (rules.rows * rules.cols)
    histories = (random_game(rng, rules).history for _ in range(count))
    cells = [[cell for cell in history if cell] for history in histories]
    actions = [[c if rules.gravity else r * rules.cols + c for r, c in moves] for moves in cells]

    def with_open_spiel() -> None:
        for moves in actions:
            state = theirs.new_initial_state()
            for action in moves:
                state.apply_action(action)
                over = state.is_terminal()
            assert over

    def with_inarow() -> None:
        for moves in cells:
            game.reset()
            for r, c in moves:
                over = game.play(r, c)
            assert over

    return race(sum(map(len, cells)), with_open_spiel, with_inarow)


def moves() -> None:
    header("ns a move, from Python", "OpenSpiel", "inarow", "times as fast")
    names = ["tic_tac_toe", "connect_four", "gomoku"]
    for (size, rules), name in zip(GAMES.items(), names, strict=True):
        theirs, ours = time_moves(rules, name)
        row(size, round(theirs), round(ours), theirs / ours)


if __name__ == "__main__":
    for table in sys.argv[1:]:
        {"arrays": arrays, "moves": moves}[table]()
