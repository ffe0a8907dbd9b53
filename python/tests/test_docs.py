import doctest
import subprocess
import sys

import numpy as np
from dask.distributed import Client, LocalCluster, get_task_stream
from pages import PAGES, blocks, run_recipe

import inarow


def test_transcripts():
    runner = doctest.DocTestRunner()
    texts = {page.name: "\n".join(blocks(page, "pycon")) for page in PAGES}
    for name, text in {**texts, "inarow": inarow.__doc__}.items():
        runner.run(doctest.DocTestParser().get_doctest(text, {}, name, name, 0))
    assert runner.failures == 0 and runner.tries > 20


def test_every_recipe_has_a_test():
    # Dask's is below; the other two need heavy packages, and are in .ci/checks.
    assert sum(len(blocks(page, "python")) for page in PAGES) == 3


def test_the_dask_recipe_on_two_worker_processes():
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster),
    ):
        with get_task_stream() as stream:
            names = run_recipe("import dask")
        expected = inarow.status(names["boards"].compute())
    assert stream.data
    assert np.array_equal(names["counts"], np.bincount(expected, minlength=5))


def test_the_stubs_match_the_module(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", "inarow._core"], cwd=tmp_path, check=True
    )
