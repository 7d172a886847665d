"""Writes seeded inputs in the shapes of machine-learning datasets: make_shapes.py DIR [SCALE]. Scale 1 is about 2 GB."""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from make_data import trips, write_batches


def documents(rng: np.random.Generator, corpus: str, first: int, rows: int) -> pa.Table:
    """Web-text shape: 0.5 to 4 kB each, no two alike."""
    spans = zip(rng.integers(0, len(corpus) - 4_000, rows), rng.integers(500, 4_000, rows))
    return pa.table({"id": np.arange(first, first + rows),
                     "text": [f"{first + i} {corpus[at:at + size]}" for i, (at, size) in enumerate(spans)],
                     "score": rng.random(rows)})


def embeddings(rng: np.random.Generator, first: int, rows: int) -> pa.Table:
    """768 floats in a plain list, as Hugging Face datasets stores them."""
    values = pa.array(rng.standard_normal(rows * 768, dtype="float32"))
    return pa.table({"id": np.arange(first, first + rows),
                     "embedding": pa.ListArray.from_arrays(np.arange(rows + 1, dtype="int32") * 768, values)})


def images(rng: np.random.Generator, first: int, rows: int) -> pa.Table:
    """Encoded pictures of 20 to 120 kB, which no codec shrinks, and a label."""
    cells = [{"bytes": rng.bytes(size), "path": f"{first + i:07d}.jpg"}
             for i, size in enumerate(rng.integers(20_000, 120_000, rows))]
    return pa.table({"image": cells, "label": rng.integers(0, 1_000, rows)})


def sensors(rng: np.random.Generator, rows: int) -> pa.Table:
    """2,000 columns: readings, counts and labels in turn."""
    labels = pa.array(["low", "normal", "high", "fault"])
    makers = (lambda: np.round(rng.normal(50, 20, rows), 2), lambda: rng.poisson(40, rows),
              lambda: np.round(rng.random(rows), 4), lambda: labels.take(rng.integers(0, 4, rows)))
    return pa.table({f"sensor_{i:04d}": makers[i % 4]() for i in range(2_000)})


def main(folder: Path, scale: float) -> None:
    rng = np.random.default_rng(44)

    def write(name: str, codec: str, rows: int, group: int, make: Callable[[int, int], pa.Table]) -> None:
        write_batches(lambda schema: pq.ParquetWriter(folder / name, schema, compression=codec),
                      (make(first, group) for first in range(0, max(group, int(rows * scale)), group)))

    words = ["".join(rng.choice(list("etaoinshrdlucmfwypé"), rng.integers(2, 10))) for _ in range(20_000)]
    corpus = " ".join(words[i] for i in rng.zipf(1.2, 10_000_000) % len(words))
    write("text.parquet", "zstd", 500_000, 25_000, lambda first, rows: documents(rng, corpus, first, rows))
    write("embeddings.parquet", "snappy", 200_000, 25_000, lambda first, rows: embeddings(rng, first, rows))
    write("images.parquet", "snappy", 10_000, 100, lambda first, rows: images(rng, first, rows))
    write("wide.parquet", "snappy", 40_000, 10_000, lambda _, rows: sensors(rng, rows))
    (folder / "files").mkdir(exist_ok=True)
    for number in range(int(5_000 * scale)):
        pq.write_table(trips(rng, 400), folder / "files" / f"{number:05d}.parquet")
    (folder / "shapes-complete").touch()


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]) if len(sys.argv) > 2 else 1.0)
