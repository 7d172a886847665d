"""Writes a test file with what version 2 of the HDF5 library adds to the format.

Usage: python make_version2_fixture.py ../resources   (needs h5py on HDF5 2)
"""

import gzip
import io
import sys
from pathlib import Path

import h5py

if __name__ == "__main__":
    assert h5py.version.hdf5_version_tuple >= (2,)
    out = io.BytesIO()
    with h5py.File(out, "w", libver="latest") as file:
        file.create_dataset("packed_numbers", data=[1, 2], scaleoffset=0, compression="gzip")
        # Names that repeat are stored once.
        layout = h5py.VirtualLayout((4, 2), "i8")
        for row in (0, 1):
            layout[row] = h5py.VirtualSource("parts-latest.h5", "inner/x", (2,))
            layout[row + 2] = h5py.VirtualSource(".", "packed_numbers", (2,))
        file.create_virtual_dataset("virtual", layout)
    Path(sys.argv[1], "version2.h5.gz").write_bytes(gzip.compress(out.getvalue(), mtime=0))
