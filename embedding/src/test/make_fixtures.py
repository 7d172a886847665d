"""Writes one CSV file in each compression."""

import bz2
import gzip
import lzma
from pathlib import Path

TEXT: bytes = b"id,fare\n1,2.5\n2,0.1\n"
FOLDER: Path = Path(__file__).parent / "resources"

(FOLDER / "trips.csv.gz").write_bytes(gzip.compress(TEXT, mtime=0))
(FOLDER / "trips.csv.bz2").write_bytes(bz2.compress(TEXT))
(FOLDER / "trips.csv.xz").write_bytes(lzma.compress(TEXT))
