"""Writes the test files of packed numbers, virtual datasets, links, references, times, netCDF and pictures.

Usage: python make_lab_fixtures.py ../resources   (needs h5py, hdf5plugin, netCDF4 and Pillow)
"""

import io
import json
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import h5py
import hdf5plugin
import netCDF4
import numpy as np
from h5py import h5d, h5p, h5s, h5t
from PIL import Image

from make_fixtures import counting, plain, save

RANDOM = np.random.default_rng(1)


def float_type(size: int, exponent: int, mantissa: int, offset: int = 0, base: h5t.TypeFloatID = h5t.IEEE_F64LE) -> h5t.TypeID:
    kind = base.copy()
    kind.set_fields(offset + exponent + mantissa, offset + mantissa, exponent, offset, mantissa)
    kind.set_precision(64 - offset)
    kind.set_offset(offset)
    kind.set_precision(1 + exponent + mantissa)
    kind.set_size(size)
    kind.set_ebias(2 ** (exponent - 1) - 1)
    return kind


def integer_type(base: h5t.TypeIntegerID, bits: int, offset: int) -> h5t.TypeID:
    kind = base.copy()
    kind.set_precision(bits)
    kind.set_offset(offset)
    return kind


def typed(file: h5py.File, name: str, kind: h5t.TypeID, values: np.ndarray, nbit: bool = False, deflate: bool = False) -> None:
    creation = h5p.create(h5p.DATASET_CREATE)
    if nbit:
        creation.set_chunk((5,) + values.shape[1:])
        creation.set_filter(h5py.h5z.FILTER_NBIT, h5py.h5z.FLAG_OPTIONAL)
    if deflate:
        creation.set_deflate(4)
    h5d.create(file.id, name.encode(), kind, h5s.create_simple(values.shape), creation).write(h5s.ALL, h5s.ALL, values)


def packed(file: h5py.File) -> None:
    for name in ("blosclz", "lz4", "lz4hc", "zlib", "zstd"):
        for shuffle in range(3):
            file.create_dataset(f"blosc/{name}{shuffle}", data=(counting(70, 30) % 5).astype(">i2"), chunks=(43, 27),
                                **hdf5plugin.Blosc(name, 5, shuffle))
    for code in ("u1", ">f8", "S3"):
        file.create_dataset(f"bitshuffle/{code}", data=counting(3_003, dtype=code), chunks=(3_003,), **hdf5plugin.Bitshuffle())
    for code in ("i1", "u1", "<i2", ">u2", ">i4", "<u4", "<i8", ">u8"):
        limits = np.iinfo(code)
        near = (RANDOM.integers(0, 50, (9, 4)).astype(code) + np.array(limits.min + 3, code)).astype(code)
        file.create_dataset(f"scaled/near{code}", data=near, chunks=(4, 3), scaleoffset=0, fillvalue=near[1, 1])
        file.create_dataset(f"scaled/full{code}", data=near, scaleoffset=limits.bits)
    file.create_dataset("scaled/long", data=RANDOM.integers(-2**50, 2**50, 9), scaleoffset=0)
    file.create_dataset("scaled/same", data=[7] * 9, scaleoffset=0)
    for compression in ("gzip", "lzf"):
        file.create_dataset(f"scaled/{compression}", data=counting(999), scaleoffset=8, shuffle=True, compression=compression)
    for code in ("<f4", ">f4", "<f8", ">f8"):
        values = np.append(RANDOM.normal(3, 50, 20), -9.5).astype(code)
        file.create_dataset(f"scaled/{code}", data=values, chunks=(8,), scaleoffset=3, fillvalue=-9.5)
    for name, base, bits, offset in (("i12", h5t.STD_I16BE, 12, 3), ("u3", h5t.STD_U8LE, 3, 2), ("i45", h5t.STD_I64LE, 45, 9),
                                     ("whole", h5t.STD_I32LE, 32, 0)):
        values = RANDOM.integers(0 if name == "u3" else -2 ** (bits - 1), 2 ** (bits - 1), (7, 3))
        typed(file, f"nbit_{name}", integer_type(base, bits, offset), values, nbit=True, deflate=name == "i45")
    record = h5t.create(h5t.COMPOUND, 12)
    record.insert(b"id", 0, integer_type(h5t.STD_I32BE, 9, 1))
    record.insert(b"tag", 4, h5t.py_create(np.dtype("S2")))
    record.insert(b"xyz", 6, h5t.array_create(integer_type(h5t.STD_U16LE, 10, 0), (3,)))
    typed(file, "nbit_records", record, np.array([(-n, b"ab", [n, 1000, 3]) for n in range(7)], "i4,S2,3u2").astype(
        [("id", "i4"), ("tag", "S2"), ("xyz", "u2", (3,))]), nbit=True)


def extremes(file: h5py.File) -> None:
    """Chunks that need all their bits, which HDF5 1.14.6 writes but refuses to read."""
    file.create_dataset("short", data=np.array([-32768, 1, 32767], ">i2"), scaleoffset=0)
    file.create_dataset("long", data=np.array([0, 1, 2**64 - 1], "<u8"), scaleoffset=0)


def floats(file: h5py.File) -> None:
    values = np.array([1.5, -0.0, -96, 2.0**-8, np.inf, np.nan])
    typed(file, "bfloat16", float_type(2, 8, 7), values)
    typed(file, "big_bfloat16", float_type(2, 8, 7, base=h5t.IEEE_F64BE), values)
    typed(file, "e4m3", float_type(1, 4, 3), values)
    typed(file, "nbit", float_type(4, 6, 13, offset=7, base=h5t.IEEE_F64BE), values, nbit=True)
    typed(file, "wide", float_type(6, 11, 36), values)


def parts(file: h5py.File) -> None:
    file.create_dataset("grid", data=counting(6, 4), chunks=(4, 2), compression="gzip")
    file["big"] = counting(6, 4, dtype=">i2")
    file["words"] = ["pick", "", "place"]
    file["flags"] = [True, False]
    file["records"] = np.array([(1, b"ab")], [("n", ">i2"), ("s", "S2")])
    file.create_dataset("growing", data=counting(5, 2), maxshape=(None, 2))
    for number in (0, 1, 2):
        file[f"series_{number}"] = counting(2) + 10 * number
    file["gap_0"], file["gap_2"] = counting(2), counting(2)
    file["inner/x"] = [1, 2]
    file["inner/alias"] = h5py.SoftLink("/flags")
    file["inner/back"] = h5py.ExternalLink("links-latest.h5", "/near")


def virtual_of(file: h5py.File, name: str, shape: tuple[int, ...], dtype: object, *mappings: tuple[object, object],
               fill: object = None) -> None:
    layout = h5py.VirtualLayout(shape, dtype)
    for place, source in mappings:
        layout[place] = source
    file.create_virtual_dataset(name, layout, fillvalue=fill)


def mapped(file: h5py.File, name: str, target: h5s.SpaceID, source_name: str, source: h5s.SpaceID) -> None:
    creation = h5p.create(h5p.DATASET_CREATE)
    creation.set_virtual(target, b"parts-latest.h5", source_name.encode(), source)
    h5d.create(file.id, name.encode(), h5t.STD_I32LE, target, creation)


def series(file: h5py.File, name: str, source_name: str) -> None:
    target = h5s.create_simple((0,), (h5s.UNLIMITED,))
    target.select_hyperslab((0,), (h5s.UNLIMITED,), (3,), (2,))
    mapped(file, name, target, source_name, h5s.create_simple((2,)))


def virtual(file: h5py.File) -> None:
    def part(name: str, *shape: int) -> h5py.VirtualSource:
        return h5py.VirtualSource("parts-latest.h5", name, shape)

    grid = part("grid", 6, 4)
    virtual_of(file, "stacked", (3, 6, 4), "i4", (0, grid), (2, part("big", 6, 4)), fill=-1)
    virtual_of(file, "woven", (12, 5), ">f8", (np.s_[::2, 1:], grid), (np.s_[1:6:2, ::3], grid[::2, 1:3]), fill=0.5)
    virtual_of(file, "flat", (24,), "i4", (np.s_[:], grid))
    virtual_of(file, "picked", (3, 4), "i4", (np.s_[:], grid[[0, 1, 4]]))
    virtual_of(file, "nested", (2, 4), "i4", (np.s_[:], h5py.VirtualSource(".", "stacked", (3, 6, 4))[1:, 5]))
    virtual_of(file, "words", (3,), h5py.string_dtype(), (np.s_[:], part("words", 3)))
    virtual_of(file, "flags", (2,), "?", (np.s_[:], part("flags", 2)))
    virtual_of(file, "records", (1,), [("s", "S4"), ("n", "i4")], (np.s_[:], part("records", 1)))
    target, source = h5s.create_simple((1, 2), (h5s.UNLIMITED, 2)), h5s.create_simple((1, 2), (h5s.UNLIMITED, 2))
    target.select_hyperslab((1, 0), (h5s.UNLIMITED, 1), (2, 1), (1, 2))
    source.select_hyperslab((0, 0), (1, 1), block=(h5s.UNLIMITED, 2))
    mapped(file, "growing", target, "growing", source)
    series(file, "series", "series_%b")


def links(file: h5py.File) -> None:
    file["near/group"] = h5py.ExternalLink("parts-latest.h5", "/inner")
    file["below/x"] = h5py.ExternalLink("sub/../sub/parts-latest.h5", "inner/x")
    file["moved/x"] = h5py.ExternalLink("/no/such/folder/parts-latest.h5", "inner/x")
    file["above/x"] = h5py.ExternalLink("../parts-latest.h5", "inner/x")
    file["above/own"] = [3]
    file["absolute/x"] = h5py.ExternalLink("/" + "?" * 200, "inner/x")
    for name, source_file, source_name, length in (
            ("above", "../parts-latest.h5", "inner/x", 2), ("no_file", "gone.h5", "x", 2),
            ("no_dataset", "parts-latest.h5", "gone", 2), ("short", "parts-latest.h5", "inner/x", 3),
            ("circle", ".", "virtual/circle", 2)):
        virtual_of(file, f"virtual/{name}", (length,), "i8", (np.s_[:], h5py.VirtualSource(source_file, source_name, (length,))))
    series(file, "virtual/gap", "gap_%b")


def matlab(file: h5py.File) -> None:
    """As MATLAB 7.3 lays its values out."""
    store = file.create_group("#refs#")

    def put(group: h5py.Group, name: str, value: object) -> h5py.HLObject:
        if isinstance(value, dict):
            item, kind = group.create_group(name), "struct"
            for key, member in value.items():
                put(item, key, member)
        elif isinstance(value, tuple):
            cells = [[put(store, f"r{RANDOM.integers(10**9)}", cell).ref] for cell in value]
            item, kind = group.create_dataset(name, data=cells, dtype=h5py.ref_dtype), "cell"
        else:
            kind = "char" if isinstance(value, str) else "double"
            data = np.frombuffer(value.encode("utf-16-le"), "u2") if isinstance(value, str) else np.array(value, "f8")
            item = group.create_dataset(name, data=data.reshape(-1, 1) if data.size else np.zeros(2, "u8"))
            if not data.size:
                item.attrs["MATLAB_empty"] = np.uint8(1)
        item.attrs["MATLAB_class"] = np.bytes_(kind)
        return item

    for name, value in {"ragged": ([1, 2], [], [3]), "names": ("größe", "", []), "nested": (("a",), ("b", "c")),
                        "mixed": ("a", [1]), "structs": ({"id": "x", "v": [1]},), "none": []}.items():
        put(file, name, value)


def references(file: h5py.File) -> None:
    grid = file.create_dataset("plain/grid", data=counting(3, 4))
    file.create_dataset("values", data=[grid.ref, h5py.Reference()], dtype=h5py.ref_dtype)
    file.create_dataset("groups", data=[file["plain"].ref, grid.ref], dtype=h5py.ref_dtype)
    file.create_dataset("boxes", data=[grid.regionref[1:, 2:]], dtype=h5py.regionref_dtype)
    file.create_dataset("points", data=[grid.regionref[counting(3, 4) % 5 == 0]], dtype=h5py.regionref_dtype)
    file["records"] = np.array([(1, grid.ref)], [("n", "i4"), ("to", h5py.ref_dtype)])
    itself = file.create_dataset("itself", (1,), h5py.ref_dtype)
    itself[0] = itself.ref
    file.attrs["main"] = grid.ref


def times(file: h5py.File) -> None:
    for name, code, values in (("ns", "<M8[ns]", ["2024-05-01T08:30:00.000000001", "NaT"]), ("big", ">M8[ms]", ["1969-12-31"]),
                               ("days", "<M8[D]", ["2024-02-29"]), ("months", "<M8[M]", ["1960-03"]),
                               ("quarters", "<M8[15m]", ["2024-05-01T08:45"]), ("spans", "<m8[us]", [1_500_000]),
                               ("fine", "<m8[ps]", [1])):
        file[name] = np.array(values, code).astype(h5py.opaque_dtype(np.dtype(code)))


def picture(shade: int, kind: str, **options: object) -> bytes:
    out = io.BytesIO()
    Image.fromarray(RANDOM.integers(0, shade, (8, 8, 3), "u1")).save(out, kind, **options)
    return out.getvalue()


def padded(cells: list[bytes], pad: bytes = b"\0") -> np.ndarray:
    return np.array([np.frombuffer(cell.ljust(max(map(len, cells)) + 5, pad), "u1") for cell in cells])


JPEGS = [picture(9, "JPEG"), picture(255, "JPEG", progressive=True), picture(99, "JPEG", comment=b"\xff\xd9\0\0")]
PNGS = [picture(shade, "PNG") for shade in (2, 255, 9)]


def pictures(file: h5py.File) -> None:
    aloha = file.create_group("aloha")
    aloha["action"] = counting(3, 2, dtype="f4")
    aloha["compress_len"] = np.array([list(map(len, JPEGS)), list(map(len, PNGS))], "f4")
    aloha.create_dataset("images/jpeg", data=padded(JPEGS), chunks=(1, 500))
    aloha["images/png"] = padded(PNGS)
    aloha.attrs["fps"] = 50
    forms = file.create_group("forms")
    ragged = forms.create_dataset("ragged", (3,), h5py.vlen_dtype("u1"))
    for index, cell in enumerate(JPEGS):
        ragged[index] = np.frombuffer(cell, "u1")
    forms["strings"] = np.array(JPEGS)
    forms["opaque"] = np.array(JPEGS).view(f"V{max(map(len, JPEGS))}")
    forms["column"] = padded(JPEGS)[:, :, None]
    forms["ones"] = padded(JPEGS, b"\xff")
    file["single/x"] = padded(JPEGS)[0]
    file["odd/x"] = padded([b"", JPEGS[0], JPEGS[0] + b"trailer\0", JPEGS[0][:-9]])
    file["lookalike/x"] = padded([b"\xff\xd8\xff\xe0" + bytes(range(60)) + b"\xff\xd9"] * 2)
    file["lookalike/y"] = padded([PNGS[0][:-12]] * 2)


def episodes(file: h5py.File) -> None:
    file.attrs["robot"] = "panda"
    data = file.create_group("data")
    data.attrs.update({"env_args": '{"env_name": "Lift"}', "a/b": 1})
    for number in range(12):
        demo = data.create_group(f"demo_{number}")
        demo.create_dataset("actions", data=counting(4 + number, 2), compression="gzip")
        demo["obs/pos"] = counting(4 + number, 3, dtype="f4")
        demo["obs"].attrs["frame"] = "base"
        demo["goal"] = counting(2)
        demo["rewards"] = counting(4 + number)
        demo["dones"] = counting(4 + number)
    data["demo_3/precise"] = np.zeros(7, np.longdouble)
    file["mask/train"] = [b"demo_0"]


def netcdf(folder: Path) -> None:
    with netCDF4.Dataset("file.nc", "w") as file:
        file.createDimension("time", None)
        file.createDimension("station", 2)
        file.createDimension("level", 3)
        file.createVariable("time", "i4", ("time",))[:] = [10, 20]
        file.createVariable("level", "i2", ("time", "station"))[:] = [[1, 2], [3, 4]]
        inner = file.createGroup("inner")
        inner.createDimension("x", 5)
        inner.createVariable("rain", "f4", ("time",))[:] = [0.5, 1.5]
    save(folder / "netcdf.h5.gz", Path("file.nc").read_bytes())


def fan(file: h5py.File) -> None:
    """Each level takes the one below 30 times over."""
    file["0"] = counting(4)
    for level in range(1, 8):
        virtual_of(file, str(level), (4,), "i4", *[(np.s_[:], h5py.VirtualSource(".", str(level - 1), (4,)))] * 30)


def write_here(folder: Path, fill: Callable[[h5py.File], None], version: str, with_values: bool = False) -> None:
    """In the working directory, where files that name each other meet. Floats are saved as doubles."""
    path = Path(f"{fill.__name__}-{version}.h5")
    with h5py.File(path, "w", libver=version) as file:
        fill(file)
    save(folder / f"{path}.gz", path.read_bytes())
    if with_values:
        values: dict[str, object] = {}
        with h5py.File(path) as file:
            file.visititems(lambda name, item: values.update({name: plain(item[()], item.dtype)})
                            if isinstance(item, h5py.Dataset) else None)
        save(folder / f"{fill.__name__}.json.gz", json.dumps(values).encode())


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for fill in (parts, links, times, fan):
            write_here(folder, fill, "latest")
        for version in ("earliest", "latest"):
            write_here(folder, virtual, version, with_values=True)
            write_here(folder, references, version)
        write_here(folder, packed, "latest", with_values=True)
        for fill in (extremes, floats, matlab, pictures, episodes):
            write_here(folder, fill, "earliest")
        netcdf(folder)
    save(folder / "pictures.json.gz", json.dumps({"jpeg": [cell.hex() for cell in JPEGS], "png": [cell.hex() for cell in PNGS]}).encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
