"""Shuffles and deduplicates a table and one ten times as large, in a 512 MB heap, beside DuckDB with as much memory.

From the project's root: benchmarks/peers benchmarks/race/training.py [--gb 5]
Sluice's times are medians of three processes, and DuckDB's are of one. Both read and write Snappy Parquet.
"""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from race import query, timed

ROW_BYTES = 250
SETTINGS = "SET enable_progress_bar = false; SET preserve_insertion_order = false"
# DuckDB's DISTINCT keeps no order, which is less work than keeping the first of each.
JOBS = {"shuffle": (["--shuffle", "7"], "FROM '{source}' ORDER BY random()"),
        "distinct": (["--distinct"], "SELECT DISTINCT * FROM '{source}'")}


def duckdb_command(sql: str, target: Path, scratch: str, megabytes: int = 512) -> list[str]:
    script = (f"{SETTINGS}; SET memory_limit = '{megabytes}MB'; SET temp_directory = '{scratch}/spill'; "
              f"COPY ({sql}) TO '{target}' (COMPRESSION snappy)")
    return [sys.executable, "-c", "import sys, duckdb; duckdb.sql(sys.argv[1])", script]


def timed_duckdb(sql: str, target: Path, scratch: str) -> tuple[float, float, int]:
    """Seconds, peak and memory limit, which doubles until DuckDB can do the job."""
    for megabytes in (512, 1024, 2048):
        with contextlib.suppress(SystemExit):
            return *timed(duckdb_command(sql, target, scratch, megabytes))[:2], megabytes
    sys.exit("DuckDB fails with 2 GB too")


def make(rows: int, scratch: str) -> Path:
    """A fifth of the rows repeat an earlier one, far before them."""
    source = Path(scratch, "in.parquet")
    different = rows * 4 // 5
    sql = (f"SELECT id, (hash(id) % 1000)::DOUBLE / 8 AS score, 'label' || hash(id) % 100 AS label, "
           f"repeat(md5(id::TEXT), 7) AS text FROM (SELECT range % {different} AS id FROM range({rows}))")
    subprocess.run(duckdb_command(sql, source, scratch), check=True)
    return source


def race(gigabytes: float) -> dict[str, float]:
    rows = int(gigabytes * 1e9 / ROW_BYTES)
    seconds = {}
    with tempfile.TemporaryDirectory() as scratch:
        source = make(rows, scratch)
        for name, (flags, sql) in JOBS.items():
            ours, theirs = Path(scratch, f"{name}.parquet"), Path(scratch, f"{name}-duckdb.parquet")
            command = ["./sluice", "convert", str(source), "-o", str(ours), "--overwrite", "--compression", "snappy", *flags]
            runs = sorted(timed(command)[:2] for _ in range(3))
            seconds[name], peak = runs[1][0], max(each for _, each in runs)
            print(f"{name:10}{gigabytes:5g} GB  sluice {seconds[name]:7.1f} s {peak:5.0f} MB peak", flush=True)
            other, peak, limit = timed_duckdb(sql.format(source=source), theirs, scratch)
            print(f"{name:10}{gigabytes:5g} GB  duckdb {other:7.1f} s {peak:5.0f} MB peak, limited to {limit} MB", flush=True)
            if len({query(f"SELECT count(*), sum(hash(id, score, label, text)) FROM '{each}'") for each in (ours, theirs)}) > 1:
                sys.exit(f"{name}: the rows differ")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gb", type=float, default=5, help="the size of the larger table's values")
    gigabytes = parser.parse_args().gb
    os.environ["JAVA_OPTS"] = "-Xmx512m"
    subprocess.run(["./sluice", "--version"], check=True)
    small, large = race(gigabytes / 10), race(gigabytes)
    print("ten times the rows take", ", ".join(f"{large[name] / small[name]:.1f} times as long to {name}" for name in JOBS))


if __name__ == "__main__":
    main()
