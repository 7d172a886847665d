"""Shows how Sluice's time and memory grow from a small input to one ten times as large, and what a second worker gains.

From the project's root: benchmarks/peers benchmarks/race/growth.py
"""

import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from race import JOBS, data_at, timed
from reads import consumer, passes

SMALL = 0.2
LARGE = 2.0
RUNS = 3
TURNS = 5


def measure(name: str, scale: float, *flags: str, count: int = RUNS) -> tuple[float, float, float]:
    """Median seconds, peak resident MB, and the input's MB."""
    source = data_at(scale) / JOBS[name].source
    with source.open("rb") as file:
        while file.read(1 << 20):  # into the system's cache
            pass
    runs = []
    for _ in range(count):
        with tempfile.TemporaryDirectory() as scratch:
            words = [word.format(source=source, target=Path(scratch, "out.parquet")) for word in JOBS[name].sluice.split()]
            runs.append(timed(["./sluice", *words, *flags]))
    return statistics.median(run[0] for run in runs), max(run[1] for run in runs), source.stat().st_size / 1e6


def compare_workers() -> None:
    """On the table with one heavy column. One worker and two take turns, since the machine's speed drifts."""
    text = str(data_at(1.0) / JOBS["text"].source)
    with tempfile.TemporaryDirectory() as classes:
        java, *rest = consumer(classes)
        jobs: dict[str, Callable[[int], float]] = {
            "blocks(), warm,": lambda workers: passes([java, f"-Dworkers={workers}", *rest, text])[2],
            "convert": lambda workers: measure("text", 1.0, "--workers", str(workers), count=1)[0]}
        for name, seconds in jobs.items():
            one, two = map(statistics.median, zip(*((seconds(1), seconds(2)) for _ in range(TURNS))))
            print(f"{name} takes {one:.2f} s with one worker and {two:.2f} s with two: {one / two:.2f} times as fast")


def main() -> None:
    subprocess.run(["./sluice", "--version"], check=True)
    for name in JOBS:
        for scale in (SMALL, LARGE):
            seconds, peak, size = measure(name, scale)
            print(f"{name:12}{size:7.0f} MB in {seconds:6.2f} s, {seconds / size * 1e3:6.2f} s a GB, {peak:4.0f} MB peak", flush=True)
    compare_workers()


if __name__ == "__main__":
    main()
