"""Whether the chances are honest: each tournament position's opinion beside how its game ended.

The arguments are the folder of Gomocup's games, the seconds for a position, and the years.
Proven positions are left out, as are games that were not decided on the board.
"""

import csv
import statistics
import sys
from collections import defaultdict
from pathlib import Path

from timing import header, row

import inarow

POINTS = {"x_wins": 1.0, "o_wins": 0.0, "draw": 0.5}
# The lowest chance of each row, for the player who is thought to stand better.
BANDS = [0.5, 0.6, 0.7, 0.8, 0.9]


def main() -> None:
    folder, seconds = Path(sys.argv[1]), float(sys.argv[2])
    # For each band and game: the leader's chance and points in each of its positions.
    bands: dict[float, dict[str, list[tuple[float, float]]]] = {
        it: defaultdict(list) for it in BANDS
    }
    with (folder / "expected.tsv").open() as table:
        records = list(csv.DictReader(table, delimiter="\t"))
    for record in records:
        is_played_out = record["recorded_end"] in ("five-or-draw", "foul")
        points = POINTS.get(record["recorded"] if is_played_out else record["status"])
        if points is None or not record["file"].startswith(tuple(sys.argv[3:])):
            continue
        game = inarow.replay(folder / record["file"], rule=record["rule"]).game()
        for chance in inarow.chances(game, time=seconds * (len(game.history) + 1)):
            if chance not in POINTS.values():
                pair = (chance, points) if chance > 0.5 else (1 - chance, 1 - points)
                bands[max(it for it in BANDS if it <= pair[0])][record["file"]].append(pair)
    header("chance from", "games", "positions", "mean chance", "points won")
    for band, games in bands.items():
        # A game counts once in a row, however long it stayed there.
        chances, points_won = (
            [statistics.mean(pair[part] for pair in pairs) for pairs in games.values()]
            for part in (0, 1)
        )
        error = 1.96 * statistics.stdev(points_won) / len(games) ** 0.5
        won = f"{statistics.mean(points_won):.0%} ± {100 * error:.0f}"
        positions = sum(map(len, games.values()))
        row(f"{band:.0%}", len(games), positions, f"{statistics.mean(chances):.0%}", won)


if __name__ == "__main__":
    main()
