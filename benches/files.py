"""The command line on files, beside programs that only search or load them."""

import json
import os
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numba_rival import random_game, workload
from timing import ROOT, header, race, row

import inarow
from inarow import Rules, Status

MILLION = 1_000_000


def summary(*args: str | Path) -> Any:
    command = [ROOT / "target/release/inarow", *args, "--summary", "--output", "json"]
    return json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))


def compare(name: str, rival: str, theirs: float, ours: float) -> None:
    row(name, rival, round(theirs, 1), round(ours, 1), theirs / ours)


def plain_lines(file: Path) -> None:
    count = 20 * MILLION
    boards = workload(Rules.TIC_TAC_TOE, 9 * count).reshape(-1, 9)
    lines = np.full((count, 10), ord("\n"), np.uint8)
    lines[:, :9] = np.frombuffer(b".XO", np.uint8)[boards]
    lines.tofile(file)

    def grep() -> int:
        command = ["grep", "-cE", "^(...)*XXX|X..X..X|X...X...X|^..X.X.X", str(file)]
        return int(subprocess.check_output(command, env={**os.environ, "LC_ALL": "C"}))

    assert summary("check", file)["x_wins"] == grep()
    compare("nine characters a line", "grep", *race(count, grep, lambda: summary("check", file)))


def records(file: Path) -> None:
    boards = workload(Rules.TIC_TAC_TOE, 9 * MILLION)
    wins = inarow.status(boards) == Status.X_WINS
    cells = boards.reshape(-1, 9)
    labels = np.where(wins, "positive", "negative").tolist()
    marks = np.array(list("bxo"))[cells].tolist()
    texts = ["".join(board) for board in np.array(list(".XO"))[cells].tolist()]
    lists = np.array([None, "X", "O"])[cells].tolist()

    def with_pandas() -> None:
        pd.read_csv(file, header=None)

    def with_loads() -> None:
        with file.open() as lines:
            deque(map(json.loads, lines), 0)

    def objects(boards: list[Any]) -> list[str]:
        fields = enumerate(zip(boards, labels, strict=True))
        return [json.dumps({"id": at, "board": it, "class": label}) for at, (it, label) in fields]

    table = [",".join([*board, label]) for board, label in zip(marks, labels, strict=True)]
    for name, lines, rival, load in [
        ("CSV as the UCI writes it", table, "`pandas.read_csv`", with_pandas),
        ("JSON Lines, the board as text", objects(texts), "`json.loads`", with_loads),
        ("JSON Lines, the board as a list", objects(lists), "`json.loads`", with_loads),
    ]:
        file.write_text("\n".join(lines) + "\n")
        assert summary("check", file)["x_wins"] == wins.sum()
        compare(name, rival, *race(len(lines), load, lambda: summary("check", file)))


SCRIPT = """
import json, sys
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
def winner(board):
    for a, b, c in LINES:
        if board[a] != "." and board[a] == board[b] == board[c]:
            return board[a]
for line in open(sys.argv[1]):
    board = line.strip()
    sys.stdout.write(json.dumps({"board": board, "winner": winner(board)}) + "\\n")
"""


def a_line_each(file: Path) -> None:
    boards = workload(Rules.TIC_TAC_TOE, 9 * MILLION).reshape(-1, 9)
    file.write_text("".join("".join(it) + "\n" for it in np.array(list(".XO"))[boards].tolist()))

    def into_file(*command: str | Path) -> Callable[[], None]:
        def run() -> None:
            file.with_suffix(".out").unlink(missing_ok=True)
            with file.with_suffix(".out").open("w") as out:
                subprocess.run([*command, file], stdout=out, check=True)

        return run

    ours: list[str | Path] = [ROOT / "target/release/inarow", "check"]
    outputs = [into_file(*ours, "--output", it) for it in ["json", "csv", "text", "winner"]]
    jobs = [into_file(sys.executable, "-c", SCRIPT), into_file(*ours, "--summary"), *outputs]
    script, counted, *times = race(MILLION, *jobs)
    for name, own in zip(["json", "csv", "text"], times, strict=False):
        compare(f"`--output {name}`", "a Python script", script, own)
    compare("`--output winner`", "`--summary`", counted, times[-1])


def renju(file: Path) -> None:
    rng = np.random.default_rng(1)
    games = [random_game(rng, Rules.RENJU).verdict().to_sgf() for _ in range(5000)]
    file.write_text("".join(games * 4))
    assert summary("replay", file)["illegal"] == 0
    times = race(
        4 * len(games),
        lambda: summary("replay", "--rule", "freestyle", file),
        lambda: summary("replay", "--rule", "renju", file),
    )
    header("`replay --summary`, µs a game", "as freestyle", "as renju", "times its time")
    row("random renju games in SGF", times[0] / 1000, times[1] / 1000, times[1] / times[0])


if __name__ == "__main__":
    header("`check` on 3×3", "rival", "rival, ns a board", "inarow", "times as fast")
    with tempfile.TemporaryDirectory() as folder:
        for table in (plain_lines, records, a_line_each, renju):
            table(Path(folder, "input"))
