"""Large and hostile inputs, under a 1 GB cap on memory."""

import json
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import inarow


@pytest.fixture
def piped(binary, tmp_path):
    def run(producer, arguments):
        """The exit code, the summary, the messages, and the peak of memory in MB."""
        peak = tmp_path / "peak"
        judge = f"/usr/bin/time -qf %M -o {peak} {binary} {arguments} --summary --output json"
        script = f"{producer} | (ulimit -v 1000000; {judge})"
        done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, timeout=120)
        return done.returncode, json.loads(done.stdout), done.stderr, int(peak.read_text()) / 1000

    return run


@pytest.mark.parametrize("row", ["XO" * 2048, "." * 4096, ",".join("0120" * 1024)], ids=len)
def test_the_largest_board(piped, row):
    code, summary, *_ = piped(f"yes {row} | head -n 4096", "check --size 4096 -k 5")
    assert (code, summary["total"]) == (0, 1)
    code, summary, *_ = piped(f"yes {row} | head -n 4096 | tr -d , | paste -sd /", "check")
    assert (code, summary["total"]) == (0, 1)


@pytest.mark.parametrize(
    ("producer", "command", "cause"),
    [
        ("tr '\\0' X < /dev/zero", "check", "limit of 64 MiB"),
        ("tr '\\0' a < /dev/zero", "replay", "limit of 64 MiB"),
        ("head -c 1000000 /dev/zero | tr '\\0' '['", "check", "limit of 16"),
        ("head -c 1000000 /dev/zero | tr '\\0' '['", "replay", "limit of 16"),
        ("head -c 1000000 /dev/zero | tr '\\0' '('", "replay", "never closed"),
        ("echo 'Piskvorky 15x1000000000, 11:11, 0'", "replay", "4096"),
    ],
)
def test_refusals(piped, producer, command, cause):
    code, _, messages, _ = piped(producer, command)
    assert code == 2 and cause in messages


def test_fifty_million_boards(piped):
    _, summary, _, peak = piped("yes XXX/OO./... | head -n 50000000", "check")
    assert summary["x_wins"] == 50_000_000 and peak < 50


@pytest.mark.parametrize(
    "game", ["b2 a1 c3", "(;PB[a]PW[b];B[hh];W[ii];B[hi])", '{"id": 1, "moves": "b2"}']
)
def test_more_games_take_no_more_memory(piped, game):
    # Both counts are enough to fill the buffers between the pipe and the reader.
    few, many = (piped(f"yes '{game}' | head -n {count}", "replay") for count in [10**5, 10**6])
    assert many[1]["ongoing"] == 10**6 and many[3] < few[3] + 2


def test_a_gigabyte_of_int64():
    boards = np.ones((10**9 // (8 * 9), 3, 3), np.int64)
    tracemalloc.start()
    result = inarow.status(boards)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.min() == result.max() == inarow.Status.X_WINS and peak - result.nbytes < 100e6


@pytest.mark.parametrize(("rules", "gigabytes"), [("connect4", 0.3), ("gomoku", 1.8)])
def test_a_million_games_take_what_the_manual_says(rules, gigabytes):
    program = f"""
import inarow, numpy
env = inarow.VectorEnv("{rules}", 10**6, illegal="lose")
for _ in range(2):
    env.step(numpy.zeros(10**6, int))
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    peak = int(subprocess.check_output([sys.executable, "-c", program])) * 1024
    assert peak < (gigabytes + 0.1) * 1e9
