"""Writes stores in ../resources whose arrays go through the codecs of numcodecs and imagecodecs.

Beside each array `stored/NAME` lies `plain/NAME`, without codecs, which holds what zarr reads back from it.
"""

import lzma
import warnings
from typing import Any

import imagecodecs.numcodecs
import imagecodecs.zarr
import numcodecs
import numpy as np
import zarr
from make_fixtures import Files, save
from zarr.codecs import TransposeCodec
from zarr.codecs import numcodecs as wrapped

RANDOM = np.random.default_rng(1)
FLOATS = RANDOM.normal(3, 20, (7, 5))
SINGLES = FLOATS.astype("f4")
INTEGERS = RANDOM.integers(-50, 50, (7, 5))
WORDS = RANDOM.choice(["left", "ré", "other"], (7, 5))
RAW_LZMA = [{"id": lzma.FILTER_DELTA, "dist": 4}, {"id": lzma.FILTER_LZMA2, "preset": 1}]

# The name, the values, the codec's class and its settings.
FILTERS: list[tuple[str, Any, str, dict[str, Any]]] = [
    ("delta_narrow", INTEGERS, "Delta", {"dtype": "<i8", "astype": "|i1"}),
    ("delta_wraps", INTEGERS.astype("u2"), "Delta", {"dtype": "<u2"}),
    ("delta_half", FLOATS.astype("f2"), "Delta", {"dtype": "<f2"}),
    ("delta_float", SINGLES, "Delta", {"dtype": "<f4"}),
    ("delta_widens", FLOATS, "Delta", {"dtype": "<f8", "astype": "<f4"}),
    ("delta_narrows", SINGLES, "Delta", {"dtype": "<f4", "astype": "<f8"}),
    ("scaled", FLOATS, "FixedScaleOffset", {"offset": 0.1, "scale": 7, "dtype": "<f8", "astype": "<i2"}),
    ("scaled_single", SINGLES, "FixedScaleOffset", {"offset": -99.9, "scale": 3.3, "dtype": "<f4", "astype": "<u2"}),
    ("scaled_in_floats", SINGLES, "FixedScaleOffset", {"offset": 0.1, "scale": 3.3, "dtype": "<f4"}),
    ("scaled_integers", INTEGERS, "FixedScaleOffset", {"offset": 1, "scale": 0.3, "dtype": "<i8", "astype": "|i1"}),
    ("quantize", FLOATS, "Quantize", {"digits": 2, "dtype": "<f8"}),
    ("bitround", SINGLES, "BitRound", {"keepbits": 5}),
    ("as_half", FLOATS, "AsType", {"encode_dtype": "<f2", "decode_dtype": "<f8"}),
    ("as_unsigned", np.abs(FLOATS).astype("f4") * 1e17, "AsType", {"encode_dtype": "<u8", "decode_dtype": "<f4"}),
    ("as_byte", INTEGERS, "AsType", {"encode_dtype": "|i1", "decode_dtype": "<i8"}),
    ("packbits", INTEGERS > 0, "PackBits", {}),
]
COMPRESSORS: list[tuple[str, str, dict[str, Any]]] = [
    ("bz2", "BZ2", {}),
    ("xz", "LZMA", {"preset": 1}),
    ("lzma_alone", "LZMA", {"format": lzma.FORMAT_ALONE, "preset": 1}),
    ("lzma_raw", "LZMA", {"format": lzma.FORMAT_RAW, "filters": RAW_LZMA}),
    ("shuffle", "Shuffle", {"elementsize": 3}),
    ("adler32", "Adler32", {}),
    ("crc32", "CRC32", {}),
    ("crc32_last", "CRC32", {"location": "end"}),
    ("crc32c", "CRC32C", {}),
    ("crc32c_first", "CRC32C", {"location": "start"}),
    ("fletcher32", "Fletcher32", {}),
    ("jenkins", "JenkinsLookup3", {"initval": 4_000_000_000}),
]


def add(root: zarr.Group, name: str, values: Any, **way: Any) -> None:
    dtype = str if values.dtype == object else values.dtype
    stored = root.create_array(f"stored/{name}", shape=values.shape, dtype=dtype, **({"chunks": (3, 5)} | way))
    stored[...] = values
    root.create_array(f"plain/{name}", shape=values.shape, dtype=dtype, compressors=None)[...] = stored[...]


def codecs(version: int) -> Files:
    files: Files = {}
    root = zarr.group(files, zarr_format=version)
    library = numcodecs if version == 2 else wrapped
    for name, values, kind, settings in FILTERS:
        add(root, name, values, filters=[getattr(library, kind)(**settings)])
    for name, kind, settings in COMPRESSORS:
        add(root, name, INTEGERS.astype("i1"), compressors=[getattr(library, kind)(**settings)])
    png = imagecodecs.numcodecs.Png() if version == 2 else imagecodecs.zarr.Png()
    as_png = {"compressors": png} if version == 2 else {"serializer": png, "compressors": None}
    for dtype in ("u1", "u2"):
        for channels in (1, 2, 3, 4):
            pixels = RANDOM.integers(0, np.iinfo(dtype).max, (2, 6, 5, channels), dtype)
            add(root, f"png_{dtype}_{channels}", pixels, chunks=(1, 4, 5, channels), **as_png)
    if version == 2:
        chain = [numcodecs.FixedScaleOffset(0, 10, ">f8", ">i4"), numcodecs.Delta(">i4", ">i2"), numcodecs.Shuffle(2)]
        add(root, "chain", FLOATS.astype(">f8"), filters=[*chain, numcodecs.Fletcher32()])
        add(root, "quantize_narrow", FLOATS, filters=[numcodecs.Quantize(1, "<f8", "<f2")])
        add(root, "categorize", WORDS, filters=[numcodecs.Categorize(["left", "ré"], WORDS.dtype)])
        add(root, "fortran", INTEGERS, order="F", filters=[numcodecs.Delta("<i8")])
    else:
        turn = TransposeCodec(order=(1, 0))
        add(root, "turned", INTEGERS, filters=[turn, wrapped.Delta(dtype="int64")])
        add(root, "sharded", INTEGERS, shards=(6, 5), filters=[wrapped.Delta(dtype="int64")])
    return files


def pictures(version: int) -> Files:
    """A replay buffer as UMI's, whose second frame is all of the fill value, and so not written."""
    files: Files = {}
    root = zarr.group(files, zarr_format=version, attributes={"robot": "arm"})
    library = imagecodecs.numcodecs if version == 2 else imagecodecs.zarr
    frames = RANDOM.integers(0, 255, (3, 8, 8, 3), "u1")
    frames[1] = 9
    root.create_array("meta/episode_ends", data=np.array([2, 3]))
    root.create_array("data/step", data=np.arange(3), attributes={"unit": "tick"})
    root.create_group("notes", attributes={"by": "hand"})
    root.create_array("data/rate", data=np.array(30))
    cameras = (("jpegxl", library.Jpegxl(), 1), ("jpeg", library.Jpeg(), 1), ("clips", library.Jpegxl(), 3))
    for name, codec, count in cameras:
        way = {"compressors": codec} if version == 2 else {"serializer": codec, "compressors": None}
        root.create_array(f"data/{name}", data=frames, chunks=(count, 8, 8, 3), fill_value=9, **way)
    return files


def main() -> None:
    warnings.simplefilter("ignore")
    imagecodecs.numcodecs.register_codecs(verbose=False)
    imagecodecs.zarr.register_codecs(verbose=False)
    for version in (2, 3):
        save(f"codecs{version}.zip", codecs(version))
        save(f"pictures{version}.zip", pictures(version))


if __name__ == "__main__":
    main()
