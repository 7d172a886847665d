"""Writes the inputs of reads.py again as DuckDB and Polars do by default, with the text in other scripts.

From the project's root: benchmarks/peers benchmarks/race/make_others.py DIR [SCALE], and then reads.py --data DIR/duckdb
or DIR/polars, naming the inputs.
"""

import sys
from pathlib import Path

import duckdb
import polars as pl

from race import data_at

LETTERS = "etaoinshrdlucmfwypé"
SCRIPTS = {"duckdb": "оеаинтсрвлкмдпуяыьг", "polars": "的一是不了人我在有他这中大来上国个到说"}


def main(target: Path, scale: float) -> None:
    duckdb.sql("SET enable_progress_bar = false")
    for writer, script in SCRIPTS.items():
        (target / writer).mkdir(parents=True, exist_ok=True)
        for name in ("trips", "text", "embeddings", "images", "wide"):
            frame = pl.read_parquet(data_at(scale) / f"{name}.parquet")
            if name == "text":
                # Its letters take more bytes, so fewer rows keep its size.
                frame = frame.head(len(frame) // len(script[0].encode()))
                frame = frame.with_columns(pl.col("text").str.replace_many(list(LETTERS), list(script)))
            file = target / writer / f"{name}.parquet"
            if writer == "polars":
                frame.write_parquet(file)
            else:
                duckdb.from_arrow(frame.to_arrow()).write_parquet(str(file))


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]) if len(sys.argv) > 2 else 1.0)
