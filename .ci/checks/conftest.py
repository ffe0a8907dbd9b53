"""These checks need a release build, and the public data in `shared`, beside the checkout."""

import json
import subprocess

import pytest
from pages import ROOT


@pytest.fixture(scope="module")
def binary():
    return ROOT / "target/release/inarow"


@pytest.fixture(scope="module")
def shared():
    return (ROOT.parent / "shared").resolve(strict=True)


@pytest.fixture(scope="module")
def results(binary):
    def run(*args, stdin=""):
        command = [binary, *args, "--output", "json"]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
