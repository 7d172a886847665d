"""Writes the test files that parquet-java cannot.

Usage: python make_fixtures.py ../resources   (needs pandas, Polars and pyarrow)
"""

import sys
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq


def main(out: Path) -> None:
    # The page with the NaN has no bounds, and the chunk's are those of the other pages.
    values = [0.5] * 3000 + [float("nan"), 1000.0]
    pl.DataFrame({"x": values}).write_parquet(out / "polars_nan.parquet", data_page_size=4096)

    for name, order in {"rising": "low mid high", "some": "low high", "falling": "high mid low"}.items():
        grades = pd.Categorical(["high", "low"], order.split(), ordered=True)
        pd.DataFrame({"grade": grades}).to_parquet(out / f"grades_{name}.parquet")

    for unit in "MD":
        periods = pd.period_range("2020-01-01", periods=1, freq=unit)
        pd.DataFrame({"x": periods}).to_parquet(out / f"period_{unit}.parquet")

    frame = pd.DataFrame({"n": range(200)}, index=pd.RangeIndex(1000, 600, -2, name="id"))
    frame.to_parquet(out / "named_range.parquet", row_group_size=64)

    twins = [pa.array([1], pa.duration("s")), pa.array([2], pa.duration("ms"))]
    pq.write_table(pa.table([*twins, pa.StructArray.from_arrays(twins, ["d", "d"])], ["d", "d", "s"]), out / "twins.parquet")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
