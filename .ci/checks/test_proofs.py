"""A sample of the renju puzzles that we claim to win, each proven to a file and verified."""

import json
import subprocess


def test_renju_wins_are_proven_and_verified(binary, shared, tmp_path):
    def run(*args):
        done = subprocess.run([binary, *args, "--output=json"], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout)

    proven = 0
    for number, line in enumerate(
        (shared / "corpus/renju/threats.tsv").read_text().splitlines()[1::20]
    ):
        board, turn = line.split("\t")[:2]
        position, file = ["--game=renju", f"--turn={turn}", board], tmp_path / f"{number}.gz"
        value = run("solve", "--weak", "--time=0.2", *position)["solution"]["value"]
        if value:
            run("prove", "--to", file, *position)
            assert run("verify", file)["value"] == value
            proven += 1
    assert proven > 15
