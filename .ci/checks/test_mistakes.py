"""`inarow test` on mistaken checks in plain Python, and the published counts of positions."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

PROGRAM = Path(__file__).parents[2] / "python/tests/mistaken.py"
sys.path.append(str(PROGRAM.parent))
from mistaken import MISTAKEN  # noqa: E402


def test_every_mistake_that_can_show_in_gomoku_is_caught(binary):
    def is_caught(name):
        args = [binary, "test", "--game=gomoku", "--output=json", "--", sys.executable, PROGRAM]
        done = subprocess.run([*args, name, "5"], capture_output=True, text=True)
        assert done.returncode == (json.loads(done.stdout)["smallest"] is not None), done.stderr
        return done.returncode == 1

    with ThreadPoolExecutor(2) as pool:
        caught = dict(zip(MISTAKEN, pool.map(is_caught, MISTAKEN), strict=True))
    # The board is square.
    assert [name for name in caught if not caught[name]] == ["rows for columns"]


@pytest.mark.parametrize(
    "flags, count", [("--size 4", 9_722_011), ("--game connect4 --marks 10", 1_662_623)]
)
def test_all_gives_the_published_counts(binary, flags, count):
    done = subprocess.run([binary, "positions", "all", *flags.split()], capture_output=True)
    assert done.stdout.count(b"\n") == count
