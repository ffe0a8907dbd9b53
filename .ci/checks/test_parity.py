"""One table of inputs and options through the command, Python and the npm package."""

import json
import pickle
import subprocess
import warnings
from pathlib import Path

import pytest

import inarow

FLOATING = "......./......./......./......./...X.../......."
RED_WINS = "......./......./R....../RY...../RY...../RY....."
DOUBLE_THREE = "......./...X.../...X.../.XX..../......./......./......."
FOUR_ON_SIX = "XXXX../OOO.../....../....../....../......"
OPEN_SIX = FOUR_ON_SIX.replace("XXXX", "XXX.")
STORED = '{"start": {"rules": "tictactoe", "board": "X../.../..."}, "turn": "o", "moves": [[0, 1]]}'

# The command, the input, the options for reading, and those for the search.
TABLE = [
    ("check", "XXX/OO./...", {}, {}),
    ("check", "XOX/XOO/OX.", {}, {}),
    ("check", "XXX/OOO/...", {}, {}),
    ("check", "O../.../...", {}, {}),
    ("check", "O../.../...", {"first": "either"}, {}),
    ("check", "O../.../...", {"first": "O"}, {}),
    ("check", '{"board": "OO./.../...", "first": "o"}', {"first": "either"}, {}),
    ("check", FLOATING, {"rows": 6, "cols": 7, "k": 4}, {}),
    ("check", FLOATING, {"rows": 6, "cols": 7, "k": 4, "gravity": False}, {}),
    ("check", FLOATING, {"game": "Connect4"}, {}),
    ("check", RED_WINS, {}, {}),
    ("check", RED_WINS, {"order": "rows-up"}, {}),
    ("check", "[1,-1,0,1,-1,0,-1,-1,0]", {"cells": ["-1", "0", "1"]}, {}),
    ("check", "1,1,1,1,2,2,0,0,0,0", {"columns": [2, 10]}, {}),
    ("check", "id,board,said\n7,XXX/OO./...,nobody", {"claim": "said"}, {}),
    ("check", "id,board,said\n7,XXX/OO./...,", {"claim": "said"}, {}),
    ("check", f'{{"board": "{DOUBLE_THREE}", "turn": "x"}}', {"game": "renju"}, {}),
    ("check", "XQ./.../...", {}, {}),
    ("check", "XO../XO..", {}, {}),
    ("check", "b2 a1 c3", {}, {}),
    ("check", "X../.../...", {"k": 4}, {}),
    ("check", "X../.../...", {"rule": "renju"}, {}),
    ("check", "X../.../...", {"rule": "loose"}, {}),
    ("check", "X../.../...", {"cells": ["a", "a", "b"]}, {}),
    ("check", "X../.../...", {"columns": [3, 2]}, {}),
    ("check", FOUR_ON_SIX, {}, {}),
    ("check", FOUR_ON_SIX, {"k": 4}, {}),
    ("check", FOUR_ON_SIX, {"game": "tictactoe"}, {}),
    ("check", OPEN_SIX, {}, {}),
    ("check", "XXX/OO./...", {"size": 4, "k": 3, "misere": True}, {}),
    ("check", "[-1,-1,-1,0,0,-1,1,1,-1]", {}, {}),
    ("check", STORED, {}, {}),
    ("check", "XXX/OO./...", {"order": "small-boards"}, {}),
    ("check", '{"board": "XXX/OO./...", "said": null}', {"claim": "said"}, {}),
    ("check", '{"board": "XO./.../...", "said": true}', {"claim": "said"}, {}),
    ("replay", "37 16 67", {"game": "ultimate", "base": 0, "order": "small-boards"}, {}),
    ("replay", "445566 7", {"game": "connect4"}, {}),
    ("replay", "Piskvorky 15x15, 11:11, 0\n8,8,0\na\nb\n15", {}, {}),
    ("replay", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,1", {}, {}),
    ("solve", OPEN_SIX, {}, {}),
    ("solve", OPEN_SIX, {"k": 4}, {}),
    ("solve", STORED, {}, {}),
    ("review", "a1 b2", {"size": 6}, {}),
    ("replay", "b2 a1 c3 b2", {}, {}),
    ("replay", "b2 d4", {}, {}),
    ("replay", "b2", {"first": "o"}, {}),
    ("replay", "b2", {"first": "either"}, {}),
    ("replay", "4 pass 4", {"game": "connect4"}, {}),
    ("replay", "4444444", {"game": "connect4"}, {}),
    ("replay", "3 0 0", {"game": "connect4", "base": 0}, {}),
    ("replay", "3 0 0", {"game": "connect4", "base": 2}, {}),
    ("replay", "j1 pass", {"game": "gomoku", "skip_i": True}, {}),
    ("replay", "red,yellow,moves\nana,kim,4455667", {"game": "connect4"}, {}),
    ("replay", '{"moves": "b2", "recorded": "draw", "said": "x"}', {"claim": "said"}, {}),
    ("replay", "(;PB[ana]PW[kim]RE[B+T];B[hh];B[ii])", {}, {}),
    ("replay", "(;SZ[7]RU[renju]AB[db][dc][bd][cd]PL[B];B[dd])", {}, {}),
    ("replay", "(;AB[hh]AW[ii]PL[W];W[hh])", {}, {}),
    ("solve", "XO./.../...", {}, {}),
    ("solve", "XO./.../...", {}, {"all_moves": True}),
    ("solve", "X../.O./...", {}, {"weak": True}),
    ("solve", "XXX/OO./...", {}, {}),
    ("solve", "XX./OO./...", {}, {"turn": "o"}),
    ("solve", "XX./.../...", {}, {}),
    ("solve", '{"board": "XX./OO./...", "turn": "o"}', {"first": "x"}, {}),
    ("solve", '{"board": "XX./OO./X..", "turn": "x"}', {}, {}),
    ("solve", "XO./.../...", {}, {"time": -1}),
    ("solve --moves", "445566", {"game": "connect4"}, {}),
    ("solve --moves", "(;SZ[7]RU[renju]AB[db][dc][bd][cd]PL[B];B[dd])", {}, {}),
    ("review", "b2 b3 a3 a2 b1", {}, {}),
    ("review", "b2 a1 b2", {}, {}),
]
# These go in `rules`, and the other keys of rules by themselves.
RULES = ("game", "rows", "cols", "gravity")


def by_command(binary, command, text, reading, search):
    flags = []
    for name, value in (reading | search).items():
        flag = ("-" if name == "k" else "--no-" if value is False else "--") + name.replace(
            "_", "-"
        )
        if isinstance(value, list):
            value = ("-" if name == "columns" else ",").join(map(str, value))
        flags.append(flag if isinstance(value, bool) else f"{flag}={value}")

    def run(output):
        args = [binary, *command.split(), *flags, "--output", output, "--", text]
        return subprocess.run(args, capture_output=True, text=True)

    done = run("json")
    result = json.loads(done.stdout or "{}")
    if done.returncode:
        # A wrong option stops the command before it has a record to name.
        return {"error": result.get("kind", "rules")}
    found = {name: result[name] for name in ["solution", "review"] if name in result}
    if found == {"solution": None}:
        return {"error": "ambiguous"}
    sentences = run("text").stdout.split("\n\n", 1)[1].replace("\n\n", "\n").splitlines()
    # The packages write SGF of a verdict alone, without what the solver found.
    command = "check" if command in ("check", "solve") else "replay"
    flags = flags[: len(reading)]
    sgf = run("sgf").stdout
    return {"json": found or result, "sentences": sentences, "sgf": sgf}


def by_python(command, text, reading, search):
    read = inarow.check if command in ("check", "solve") else inarow.replay
    others = {name: value for name, value in reading.items() if name not in RULES}
    rules = {name: reading[name] for name in RULES if name in reading} or None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", inarow.InputWarning)
            verdict = pickle.loads(pickle.dumps(read(text, rules, **others)))
        found, result = {}, verdict.to_dict()
        if command.startswith("solve"):
            found["solution"] = inarow.solve(verdict, **search)
            result = {"solution": found["solution"].to_dict()}
        if command == "review":
            found["review"] = inarow.review(verdict, **search)
            result = {"review": [move.to_dict() for move in found["review"]]}
    except inarow.InputError as error:
        return {"error": error.kind}
    sentences = verdict.sentences(**found, turn=search.get("turn"))
    sgf = "" if verdict.rules.ultimate else verdict.to_sgf()
    return {"json": result, "sentences": sentences, "sgf": sgf}


@pytest.fixture(scope="module")
def by_javascript():
    script = Path(__file__).with_name("parity.mjs")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    renamed = {"skip_i": "skipI", "all_moves": "allMoves"}
    with subprocess.Popen(["node", script], **pipes) as node:

        def ask(command, text, reading, search):
            rules = {name: reading[name] for name in RULES if name in reading}
            reading, search = (
                {renamed.get(name, name): it for name, it in given.items() if name not in RULES}
                for given in (reading, search)
            )
            question = {"command": command, "input": text, "search": search}
            print(json.dumps(question | {"reading": reading | {"rules": rules}}), file=node.stdin)
            node.stdin.flush()
            return json.loads(node.stdout.readline())

        yield ask


@pytest.mark.parametrize("case", TABLE, ids=lambda case: " ".join(map(str, case)))
def test_javascript_answers_as_the_command_does(binary, by_javascript, case):
    assert by_javascript(*case) == by_command(binary, *case)


@pytest.mark.parametrize("case", TABLE, ids=lambda case: " ".join(map(str, case)))
def test_python_answers_as_the_command_does(binary, case):
    assert by_python(*case) == by_command(binary, *case)
