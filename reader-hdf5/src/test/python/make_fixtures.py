"""Writes the test files with h5py, and beside some the values that h5py reads back.

Usage: python make_fixtures.py ../resources   (needs h5py and hdf5plugin)
"""

import gzip
import json
import sys
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path

import h5py
import hdf5plugin
import numpy as np


def counting(*shape: int, dtype: str = "i4") -> np.ndarray:
    return (np.arange(int(np.prod(shape))) % 120).reshape(shape).astype(dtype)


def types(file: h5py.File) -> None:
    for code in ("i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"):
        for name, order in (("little", "<"), ("big", ">")):
            limits = np.iinfo(code)
            file[f"{name}/{code}"] = np.array([limits.min, 1, limits.max], order + code)
    for code in ("f2", "f4", "f8"):
        file[f"little/{code}"] = np.array([-1.5, 0.25], "<" + code)
        file[f"big/{code}"] = np.array([-1.5, 0.25], ">" + code)
    twelve_bits = h5py.h5t.STD_I16LE.copy()
    twelve_bits.set_precision(12)
    twelve_bits.set_offset(2)
    h5py.h5d.create(file.id, b"twelve_bits", twelve_bits, h5py.h5s.create_simple((2,)))
    file["twelve_bits"][...] = [-2048, 2047]
    file["flags"] = np.array([[True, False], [False, True]])
    file["scalar"] = 7
    file["nothing"] = h5py.Empty("f4")
    file["no_rows"] = np.zeros((0, 3), "i2")
    file["no_columns"] = np.zeros((2, 0, 3), "i2")
    file["text/fixed"] = np.array([b"ab", b"", "é".encode()], "S4")
    file["text/variable"] = ["grasp", "", "größer"]
    file["text/größe"] = "one"
    file["complex"] = np.array([1.5 + 2.5j], "c8")
    file["named_type"] = np.dtype(">i2")
    file.create_dataset("of_named_type", data=[1, 2], dtype=file["named_type"])
    file.create_dataset("labels", data=[2, 0], dtype=h5py.enum_dtype({"open": 0, "shut": 2}, basetype=">u2"))
    ragged = file.create_dataset("ragged", (3,), h5py.vlen_dtype("i2"))
    ragged[0], ragged[2] = [1, 2, 3], [4]
    record = np.dtype([("id", ">u4"), ("pose", [("xy", "f4", (2,)), ("ok", "?")]), ("note", h5py.string_dtype())])
    file["records"] = np.array([(1, ([0.5, 1.5], True), "a"), (2, ([2.5, 3.5], False), "bb")], record)
    compact = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    compact.set_layout(h5py.h5d.COMPACT)
    file.create_dataset("compact", data=counting(3, 2), dcpl=compact)


def chunks(file: h5py.File) -> None:
    filters = {"none": {}, "gzip": {"compression": "gzip"}, "lzf": {"compression": "lzf", "shuffle": True},
               "all": {"compression": "gzip", "shuffle": True, "fletcher32": True}, "sum": {"fletcher32": True},
               "zstd": dict(hdf5plugin.Zstd()), "lz4": dict(hdf5plugin.LZ4())}
    limits = {"fixed": (7, 5, 3), "roomy": (20, 11, 9), "first": (None, 11, 3), "middle": (9, None, 5),
              "two": (None, None, 3)}
    for name, options in filters.items():
        file.create_dataset(f"{name}/single", data=counting(7, 50), chunks=(7, 50), **options)
        file.create_dataset(f"{name}/pixels", data=counting(7, 5, 3, dtype="u1"), chunks=(3, 3, 1), **options)
        for limit, maxshape in limits.items():
            file.create_dataset(f"{name}/{limit}", data=counting(7, 5, 3), chunks=(2, 2, 2), maxshape=maxshape, **options)


def bitshuffle(file: h5py.File) -> None:
    """Chunks of less than a group of eight, of whole blocks, and with a short last block and elements left over."""
    for compression in ("none", "lz4", "zstd"):
        for length, block in ((5, 0), (128, 64), (203, 64), (2_501, 0)):
            file.create_dataset(f"{compression}/n{length}", data=counting(length), chunks=(length,),
                                **hdf5plugin.Bitshuffle(nelems=block, cname=compression))


def foreign(file: h5py.File) -> None:
    """Chunks for the tests' own filter, which adds a byte in front and XORs the rest, and chunks that lie."""
    plain = bytes(range(6))
    masked = b"!" + bytes(value ^ 0x55 for value in plain)
    mask, deflate = (300, (0x55,)), (h5py.h5z.FILTER_DEFLATE, (4,))
    for name, filters, chunk, skipped in (
            ("alone", [mask], masked, 0),
            ("then_deflate", [mask, deflate], zlib.compress(masked), 0),
            ("after_deflate", [deflate, mask], b"!" + bytes(value ^ 0x55 for value in zlib.compress(plain)), 0),
            ("skipped", [mask, deflate], zlib.compress(plain), 1),
            ("short", [mask], masked[:-1], 0),
            ("long", [mask], masked + b"x", 0),
            ("refused", [mask], b"?" + masked[1:], 0),
            ("bomb", [mask, deflate], zlib.compress(bytes(1 << 20)), 0),
            ("huge_lz4", [(hdf5plugin.LZ4_ID, ())], (2**31 - 1).to_bytes(8, "big") + bytes(8), 0),
            ("huge_bitshuffle", [(hdf5plugin.BSHUF_ID, (0, 2))], (2**31 - 1).to_bytes(8, "big") + bytes(8), 0),
            ("unknown", [(301, ())], plain, 0)):
        creation = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
        creation.set_chunk((6,))
        for number, values in filters:
            creation.set_filter(number, h5py.h5z.FLAG_OPTIONAL, values)
        data = h5py.h5d.create(file.id, name.encode(), h5py.h5t.STD_U8LE, h5py.h5s.create_simple((6,)), creation)
        data.write_direct_chunk((0,), chunk, skipped)


def holes(file: h5py.File) -> None:
    file.create_dataset("never_written", (3,), "f4", fillvalue=1.5)
    file.create_dataset("no_chunks", (3,), ">i2", chunks=(2,), fillvalue=-3)
    for name, rows, maxshape in (("fixed", 5_000, None), ("growing", 140_000, (None,))):
        for compression in (None, "gzip"):
            data = file.create_dataset(f"{name}_{compression}", (rows,), "i1", chunks=(1,), maxshape=maxshape,
                                       fillvalue=-1, compression=compression)
            for row in (1, 3, 5, 30, 250, 300, 2_100, rows - 5_000, rows - 1):
                data[row] = row % 100
    deep = file.create_dataset("deep", (120, 120), "i1", chunks=(1, 1), maxshape=(None, None), fillvalue=-1)
    deep[::2] = counting(60, 120)


def demos(file: h5py.File) -> None:
    for number in (10, 2, 1, 3):
        demo = file.create_group(f"data/demo_{number}")
        steps = 4 + number
        demo["actions"] = counting(steps, 2, dtype="f8") + number
        demo.create_dataset("obs/image", data=counting(steps, 2, 2, 3, dtype="u1"), chunks=(3, 2, 2, 3),
                            compression="gzip")
        demo["task"] = f"task {number}"
        demo.attrs["steps"] = steps
        if number != 2:
            demo["reward"] = counting(steps, dtype="i2" if number < 10 else "i4")
            demo.attrs["operator"] = "left"
    file["data/total"] = 4


def oddities(file: h5py.File) -> None:
    file["links/real/x"] = [1, 2]
    file["links/alias"] = file["links/real"]
    file["links/söft"] = h5py.SoftLink("real")
    file["links/real/up"] = h5py.SoftLink("/links")
    file["links/dangling"] = h5py.SoftLink("/nowhere")
    file["links/circle"] = h5py.SoftLink("circle")
    file["links/external"] = h5py.ExternalLink("other.h5", "/")
    file["bad/good"] = [1, 2]
    layout = h5py.VirtualLayout((2,), "i8")
    layout[:] = h5py.VirtualSource(".", "bad/good", (2,))
    file.create_virtual_dataset("bad/virtual", layout)
    file.create_dataset("bad/scaled", data=[1, 2], scaleoffset=0)
    file.create_dataset("bad/outside", (2,), "i4", external=[("values.bin", 0, 8)])
    file.create_dataset("bad/references", data=[file.ref, file.ref], dtype=h5py.ref_dtype)
    file["bytes/a/name"] = np.array([b"plain"])
    file["bytes/b/name"] = np.array([b"\xff\xd8"])
    file["table/log"] = np.array([(1, 0.5), (2, 1.5)], [("tick", "i4"), ("force", "f4")])
    file["uneven/long"], file["uneven/short"] = [1, 2, 3], [1]
    file["clash/a/x"], file["clash/b/x"] = [1], ["one"]
    file.create_dataset("summed/x", data=np.frombuffer(b"needle in a chunk", "u1"), fletcher32=True)
    file.create_dataset("huge/x", (100_000, 1_000, 1_000), "u1", chunks=(1, 1_000, 1_000), fillvalue=9)
    file.create_dataset("unlabelled/x", (1,), h5py.enum_dtype({"on": 1}))
    file.create_dataset("mislabelled/x", data=[1, 5], dtype=h5py.enum_dtype({"5": 1}))
    file["hollow/a/x"], file["hollow/b/x"] = np.array([]), [[3, 4]]
    many = file.create_group("attributes")
    for number in range(20):
        many.attrs[f"a{number}"] = counting(2_000) + number if number % 5 == 0 else number


def crowd(file: h5py.File) -> None:
    """Enough long names for a heap with indirect blocks below its root."""
    file["shared/x"] = 1
    group = file.create_group("crowd")
    for number in range(4_000):
        group[f"{'n' * 150}{number}"] = file["shared"]


def plain(value: object, dtype: np.dtype) -> object:
    if isinstance(value, h5py.Empty):
        return None
    if isinstance(value, np.ndarray):
        return [plain(item, value.dtype) for item in value]
    if isinstance(value, np.void):
        return {name: plain(value[name], dtype[name]) for name in dtype.names}
    if isinstance(value, np.complexfloating):
        return {"r": float(value.real), "i": float(value.imag)}
    if labels := h5py.check_enum_dtype(dtype):
        return next(label for label, code in labels.items() if code == value)
    return value.decode() if isinstance(value, bytes) else value.item()


def save(target: Path, content: bytes) -> None:
    target.write_bytes(gzip.compress(content, mtime=0))


def write(folder: Path, fill: Callable[[h5py.File], None], version: str, with_values: bool = False) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "file.h5")
        with h5py.File(path, "w", libver=version, userblock_size=512 if fill is types else None) as file:
            fill(file)
        save(folder / f"{fill.__name__}-{version}.h5.gz", path.read_bytes())
        if with_values:
            values: dict[str, object] = {}
            with h5py.File(path) as file:
                file.visititems(lambda name, item: values.update({name: plain(item[()], item.dtype)})
                                if isinstance(item, h5py.Dataset) else None)
            save(folder / f"{fill.__name__}.json.gz", json.dumps(values).encode())


def write_narrow(folder: Path, fill: Callable[[h5py.File], None], version: str, address_bytes: int, length_bytes: int) -> None:
    """A file whose addresses or lengths are shorter than the usual eight bytes."""
    creation = h5py.h5p.create(h5py.h5p.FILE_CREATE)
    creation.set_sizes(address_bytes, length_bytes)
    access = h5py.h5p.create(h5py.h5p.FILE_ACCESS)
    oldest = h5py.h5f.LIBVER_LATEST if version == "latest" else h5py.h5f.LIBVER_EARLIEST
    access.set_libver_bounds(oldest, h5py.h5f.LIBVER_LATEST)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "file.h5")
        with h5py.File(h5py.h5f.create(bytes(path), fcpl=creation, fapl=access)) as file:
            fill(file)
        save(folder / f"{fill.__name__}-{version}-{address_bytes}-{length_bytes}.h5.gz", path.read_bytes())


def main(folder: Path) -> None:
    for version in ("earliest", "latest"):
        for fill in (types, chunks, holes):
            write(folder, fill, version, with_values=True)
        for address_bytes, length_bytes in ((4, 4), (4, 8), (8, 4)):
            write_narrow(folder, types, version, address_bytes, length_bytes)
    write(folder, bitshuffle, "earliest", with_values=True)
    write(folder, foreign, "earliest")
    write(folder, demos, "earliest")
    write(folder, oddities, "latest")
    write(folder, crowd, "latest")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
