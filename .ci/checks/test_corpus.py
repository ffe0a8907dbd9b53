"""Verdicts on public data, against the answers that come with it."""

import csv
import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import pytest

import inarow

TOTALS = ("total", "rules")


def counts(summary):
    return {name: count for name, count in summary[0].items() if count and name not in TOTALS}


def test_cases(binary, shared):
    cases = sorted(shared.glob("cases/*.jsonl"))
    assert len(cases) >= 5
    subprocess.run([sys.executable, shared / "cases/run", binary, *cases], check=True)


def test_printed_grids(binary, shared):
    subprocess.run([sys.executable, shared / "cases/printed", binary, "2000", "1"], check=True)


@pytest.mark.parametrize(
    ("name", "flags", "unfinished"),
    [
        ("tic-tac-toe.data", "", {}),
        ("header-true-false.csv", "", {}),
        ("header-V1-crlf-edited.csv", "", {"ongoing": 4}),
        ("weka.arff", "", {}),
        ("pmlb-numeric.tsv", "--cells 0,2,1 --columns 1-9", {}),
        ("numeric.data", "--cells 2,1,0 --columns 1-9", {}),
    ],
)
def test_uci_tic_tac_toe(results, shared, name, flags, unfinished):
    summary = results(
        "check", "--summary", *flags.split(), shared / "corpus/uci-tic-tac-toe" / name
    )
    assert counts(summary) == {"x_wins": 626, "o_wins": 316, "draw": 16, **unfinished}


def test_connect_four(results, shared):
    folder = shared / "corpus/connect-four"
    boards = results("check", "--summary", "--order", "columns-up", folder / "connect-4.data.gz")
    assert counts(boards) == {"ongoing": 67_557}
    games = results("replay", "--summary", "--game", "connect4", *folder.glob("Test_*"))
    assert counts(games) == {"ongoing": 2_000}


OVERRIDES = {"2016-renju": ["--rule", "renju"], "2016-standard": ["--rule", "exact"]}


@pytest.fixture(scope="module")
def gomocup(results, shared):
    """The folder, our results by file, and the rows of answers."""
    folder, games = shared / "corpus/gomocup", {}
    for league in filter(Path.is_dir, folder.iterdir()):
        for game in results("replay", *OVERRIDES.get(league.name, []), league):
            games[Path(game["source"]).relative_to(folder).as_posix()] = game
    with (folder / "expected.tsv").open() as file:
        expected = list(csv.DictReader(file, delimiter="\t"))
    assert len(expected) == len(games) == 706
    return folder, games, expected


def test_gomocup_endings(gomocup):
    _, games, expected = gomocup
    by_fault = {"forbidden": "forbidden", "occupied": "bad_move"}
    by_status = {"x_wins": "line", "o_wins": "line", "draw": "full"}
    for row in expected:
        declared = "declared" if row["recorded"] else None
        end = by_fault.get(row["fault"], by_status.get(row["status"], declared))
        assert games[row["file"]]["end"] == end, row["file"]


def test_gomocup_standings_and_sgf(binary, results, gomocup):
    folder, _, expected = gomocup
    for league in filter(Path.is_dir, folder.iterdir()):
        args = ["replay", *OVERRIDES.get(league.name, []), league]
        rows = [row for row in expected if row["file"].startswith(league.name + "/")]
        table = defaultdict(Counter)
        for row in rows:
            result = row["recorded"] if row["status"] == "ongoing" else row["status"]
            lines = (folder / row["file"]).read_text().splitlines()
            names = [line.removesuffix(".zip") for line in lines if line.endswith(".zip")]
            for name, win in zip(names, ["x_wins", "o_wins"], strict=True):
                outcome = {win: "wins", "draw": "draws"}.get(result, "losses")
                table[name].update([outcome] if result else [])
        standings = results(*args, "--standings")
        assert standings == sorted(standings, key=lambda row: -row["points"])
        assert {row.pop("player"): row for row in standings} == {
            name: {key: own[key] for key in ["wins", "draws", "losses"]}
            | {"games": own.total(), "points": own["wins"] + own["draws"] / 2}
            for name, own in table.items()
        }
        [summary] = results(*args, "--summary")
        assert summary["declared"] == sum(
            r["status"] == "ongoing" and r["recorded"] != "" for r in rows
        )

        sgf = subprocess.check_output([binary, *args, "--output", "sgf"], text=True)
        for before, after in zip(results(*args), results("replay", stdin=sgf), strict=True):
            # SGF has the board's result where the record had none.
            known = {name: after[name] for name in ["recorded", "agrees"] if not before["recorded"]}
            assert before | known | {"source": "-", "line": after["line"]} == after


def test_connectx(results, shared):
    [game] = results("replay", shared / "corpus/connectx")
    assert (game["moves"], game["status"], game["agrees"]) == (41, "x_wins", True)
    assert game["players"] == {"x": "first team", "o": "second team"}


def test_gomocup(results, gomocup):
    _, games, expected = gomocup
    for row in expected:
        game = games[row["file"]]
        fault = game["fault"]["kind"] if game["fault"] else ""
        got = game["rules"]["rule"], game["status"], fault, game["recorded"] or ""
        assert got == (row["rule"], row["status"], row["fault"], row["recorded"]), row["file"]
        assert game["agrees"] is not False, row["file"]
    boards = results("check", stdin="\n".join(map(json.dumps, games.values())))
    assert [(board["rules"], board["legal"]) for board in boards] == [
        (game["rules"], True) for game in games.values()
    ]


def test_renju(shared):
    lines = (shared / "corpus/renju/forbidden.jsonl").read_text().splitlines()
    assert len(lines) == 85
    for case in map(json.loads, lines):
        points = inarow.Game("renju", board=case["board"]).forbidden_points()
        if "cell" in case:
            assert (tuple(case["cell"]) in points) == case["forbidden"], case
        else:
            assert sorted(map(list, points)) == sorted(case["all_forbidden"]), case


def test_exercism(results, shared):
    groups = json.loads((shared / "corpus/exercism/canonical-data.json").read_text())["cases"]
    cases = [case for group in groups for case in group["cases"]]
    replaced = {case.get("reimplements") for case in cases}
    cases = [case for case in cases if case["uuid"] not in replaced]
    verdicts = results("check", stdin="\n".join(json.dumps(case["input"]) for case in cases))
    assert len(cases) == 29
    for case, verdict in zip(cases, verdicts, strict=True):
        outcome = "win" if verdict["status"].endswith("_wins") else verdict["status"]
        impossible = isinstance(case["expected"], dict)
        assert verdict["legal"] != impossible and (impossible or outcome == case["expected"]), case


def test_sgf(results, shared):
    games = results("replay", shared / "corpus/sgf")
    assert {Path(game["source"]) for game in games} == set(shared.glob("corpus/sgf/*.sgf"))
    assert all(game["moves"] > 0 for game in games)
