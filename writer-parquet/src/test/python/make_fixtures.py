"""Writes the inputs of the tests of rewriting.

Usage: python make_fixtures.py ../resources   (needs pandas and pyarrow)
"""

import sys
from pathlib import Path

import pandas as pd


def main(out: Path) -> None:
    frame = pd.DataFrame({
        "n": pd.array([1, 2, 3, 4], "Int32"),
        "grade": pd.Categorical(["high", "low", None, "high"], ["low", "mid", "high"], ordered=True),
        "kind": pd.Categorical(["z", "a", "a", "z"], ["a", "q", "z"]),
    })
    frame[:2].to_parquet(out / "head.parquet")
    frame[2:].to_parquet(out / "tail.parquet")
    frame.astype({"n": "Int64"}).to_parquet(out / "wide.parquet")
    frame.set_axis(pd.RangeIndex(10, 18, 2, name="id")).to_parquet(out / "named_range.parquet")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
