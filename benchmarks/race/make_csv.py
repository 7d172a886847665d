"""Writes some inputs of make_data.py and make_shapes.py again as CSV: make_csv.py DIR."""

import gzip
import shutil
import sys
from pathlib import Path

import pyarrow.csv
import pyarrow.parquet as pq


def main(folder: Path) -> None:
    pyarrow.csv.write_csv(pq.read_table(folder / "wide.parquet"), folder / "wide.csv")
    for file in (folder / "files").glob("*.parquet"):
        # A whole number would make a column of one small file look like integers.
        pyarrow.csv.write_csv(pq.read_table(file).drop_columns("tolls"), file.with_suffix(".csv"))
    with (folder / "trips.csv").open("rb") as plain, gzip.open(folder / "trips.csv.gz", "wb", 3) as packed:
        shutil.copyfileobj(plain, packed)
    (folder / "csv-complete").touch()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
