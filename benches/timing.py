"""What the benchmarks share: a fair race, and Markdown tables."""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).parents[1]
ROUNDS = 9


def race(items: int, *jobs: Callable[[], object]) -> list[float]:
    """Each job's median ns for one item. They take turns, so a drifting machine slows all alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(ROUNDS + 1):
        for job, record in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            record.append(time.perf_counter() - start)
    return [statistics.median(record[1:]) * 1e9 / items for record in times]


def row(*values: object) -> None:
    cells = (f"{value:.2f}" if isinstance(value, float) else str(value) for value in values)
    print("|", " | ".join(cells), "|", flush=True)


def header(*names: str) -> None:
    print(f"\n| {' | '.join(names)} |\n|{'---|' * len(names)}")
