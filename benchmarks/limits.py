"""Runs ./sluice in a 768 MB heap on inputs past each limit, and on ever wider, deeper and more numerous ones below them.

From the project's root: python3 benchmarks/limits.py
It exits with 1 if a refusal does not name its option, a run fails, or either takes over a minute.
"""

import gzip
import json
import os
import struct
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

TIME_CAP = 60
Maker = Callable[[Path, int], Path]


def text(path: Path, content: str) -> Path:
    path.write_text(content)
    return path


def long_record(path: Path, start: bytes, size: int) -> Path:
    with gzip.open(path, "wb", compresslevel=1) as file:
        file.write(start)
        for _ in range(size >> 20):
            file.write(b"x" * (1 << 20))
    return path


def wide_csv(folder: Path, columns: int) -> Path:
    return text(folder / "a.csv", ",".join(f"c{i}" for i in range(columns)) + ("\n" + ",".join("1" * columns)) * 10 + "\n")


def wide_jsonl(folder: Path, columns: int) -> Path:
    return text(folder / "a.jsonl", (json.dumps({f"c{i}": i for i in range(columns)}) + "\n") * 10)


def deep_jsonl(folder: Path, levels: int) -> Path:
    return text(folder / "a.jsonl", ('{"a":' * levels + "1" + "}" * levels + "\n") * 2_000)


def many_files(folder: Path, count: int) -> Path:
    (folder / "many").mkdir()
    for number in range(count):
        text(folder / "many" / f"{number}.csv", f"id,name\n{number},a\n")
    return folder / "many"


def as_parquet(make: Maker) -> Maker:
    def converted(folder: Path, size: int) -> Path:
        subprocess.run(["./sluice", "convert", make(folder, size), "-o", folder / "a.parquet", "-r", "maxColumns=999999",
                        "-r", "maxDepth=4000"], check=True, capture_output=True)
        return folder / "a.parquet"

    return converted


def large_footer(folder: Path, size: int) -> Path:
    with (folder / "a.parquet").open("wb") as file:
        file.write(b"PAR1")
        file.seek(size + 4)
        file.write(struct.pack("<I", size) + b"PAR1")
    return folder / "a.parquet"


def large_file(folder: Path, size: int) -> Path:
    with (folder / "a.bin").open("wb") as file:
        file.truncate(size)
    return folder / "a.bin"


def large_chunk(folder: Path, size: int) -> Path:
    (folder / "a.zarr").mkdir()
    array = {"zarr_format": 2, "shape": [size], "chunks": [size], "dtype": "|u1", "order": "C", "fill_value": 0,
             "compressor": {"id": "zlib"}, "filters": None}
    text(folder / "a.zarr/0", "")
    return text(folder / "a.zarr/.zarray", json.dumps(array)).parent


CONTENT = ("--format", "files", "-r", "contentColumn=content")
REFUSALS: list[tuple[str, Maker, int, str, tuple[str, ...]]] = [
    ("CSV record", lambda folder, size: long_record(folder / "a.csv.gz", b"a\n", size), 900 << 20, "maxRecordBytes", ()),
    ("JSON line", lambda folder, size: long_record(folder / "a.jsonl.gz", b'{"a":"', size), 900 << 20, "maxRecordBytes", ()),
    ("JSON element", lambda folder, size: long_record(folder / "a.json.gz", b'[{"a":"', size), 900 << 20, "maxRecordBytes", ()),
    ("CSV columns", wide_csv, 100_001, "maxColumns", ()),
    ("JSON keys", wide_jsonl, 100_001, "maxColumns", ()),
    ("Parquet columns", as_parquet(wide_csv), 100_001, "maxColumns", ()),
    ("JSON depth", deep_jsonl, 300, "maxDepth", ()),
    ("Parquet depth", as_parquet(deep_jsonl), 300, "maxDepth", ()),
    ("Parquet footer", large_footer, 1500 << 20, "maxCellBytes", ()),
    ("Parquet footer", large_footer, 700 << 20, "-Xmx", ()),
    ("File content", large_file, 1500 << 20, "maxCellBytes", CONTENT),
    ("File content", large_file, 700 << 20, "-Xmx", CONTENT),
    ("Zarr chunk", large_chunk, 1500 << 20, "maxCellBytes", ("-r", "splitLeadingAxis=true")),
]
GROWTH: list[tuple[str, Maker, tuple[int, int]]] = [
    ("CSV columns", wide_csv, (25_000, 100_000)),
    ("JSON keys", wide_jsonl, (25_000, 100_000)),
    ("Parquet columns", as_parquet(wide_csv), (25_000, 100_000)),
    ("JSON depth", deep_jsonl, (64, 256)),
    ("Parquet depth", as_parquet(deep_jsonl), (63, 252)),
    ("CSV files", many_files, (10_000, 40_000)),
]


def convert(name: str, make: Maker, size: int, flags: tuple[str, ...] = ()) -> tuple[int, str]:
    """Prints the time and memory of one conversion, and returns its exit code and errors."""
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+") as errors:
        command = ["./sluice", "convert", make(Path(scratch), size), "-o", f"{scratch}/out.parquet", *flags]
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, env=os.environ | {"JAVA_OPTS": "-Xmx768m"})
        cap = threading.Timer(TIME_CAP, process.kill)
        cap.start()
        _, status, usage = os.wait4(process.pid, 0)
        cap.cancel()
        errors.seek(0)
        message = errors.read().replace(scratch, "").strip()
        print(f"{name:16}{size:>14,}{time.perf_counter() - start:6.1f} s{usage.ru_maxrss / 1024:6.0f} MB  {message[-130:]}", flush=True)
        return os.waitstatus_to_exitcode(status), message


def main() -> int:
    subprocess.run(["./sluice", "--version"], check=True)
    failed = []
    for name, make, size, option, flags in REFUSALS:
        code, message = convert(name, make, size, flags)
        if code != 1 or option not in message:
            failed.append(f"{name} ({option})")
    for name, make, sizes in GROWTH:
        failed += [f"{name} ({size})" for size in sizes if convert(name, make, size)[0] != 0]
    if failed:
        print("failed:", ", ".join(failed))
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
