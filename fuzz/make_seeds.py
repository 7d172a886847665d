"""Writes each fuzz target's first inputs, from the modules' fixtures and with pyarrow: make_seeds.py FOLDER."""

import datetime
import decimal
import gzip
import io
import re
import struct
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import h5py
import pyarrow as pa
import pyarrow.parquet as pq

ROOT = Path(__file__).parent.parent
MARK = b"<~>"
LARGEST = 64 << 10


def fixtures(module: str, pattern: str) -> list[Path]:
    return sorted(path for path in (ROOT / module / "src/test/resources").glob(pattern) if path.is_file())


def parquet() -> Iterator[bytes]:
    rows = range(40)
    columns = {
        "int": pa.array([None if i % 7 == 0 else i % 5 for i in rows], pa.int32()),
        "small": pa.array(rows, pa.uint8()),
        "float": pa.array([i / 4 for i in rows]),
        "text": pa.array([None if i % 9 == 0 else f"né {i % 6}" for i in rows]),
        "flag": pa.array([i % 3 == 0 for i in rows]),
        "money": pa.array([decimal.Decimal(i) / 4 for i in rows], pa.decimal128(20, 2)),
        "at": pa.array([datetime.datetime(2026, 1, 1 + i % 28) for i in rows], pa.timestamp("s", "UTC")),
        "pair": pa.array([[i, -i] for i in rows], pa.list_(pa.int64(), 2)),
        "deep": pa.array([[{"a": [i] * (i % 3), "b": None}] * (i % 2) for i in rows]),
        "map": pa.array([[("k", i)] for i in rows], pa.map_(pa.string(), pa.int64())),
    }
    encodings = {"int": ["DELTA_BINARY_PACKED"], "float": ["BYTE_STREAM_SPLIT"], "money": ["DELTA_BYTE_ARRAY"],
                 "text": ["DELTA_BYTE_ARRAY", "DELTA_LENGTH_BYTE_ARRAY"]}
    for name, values in columns.items():
        variants = [{}, {"data_page_version": "2.0", "use_dictionary": False}, {"store_schema": True},
                    {"use_deprecated_int96_timestamps": True, "use_compliant_nested_type": False}]
        variants += [{"use_dictionary": False, "column_encoding": {name: each}} for each in encodings.get(name, [])]
        variants += [{"compression": codec} for codec in ("snappy", "zstd", "lz4", "gzip", "brotli") if name == "text"]
        for variant in variants:
            options = {"compression": "none", "store_schema": False, "write_page_index": True, "data_page_size": 1,
                       "write_batch_size": 16} | variant
            for table in (pa.table({name: values}), pa.table({"key": pa.array(rows), name: values})):
                out = io.BytesIO()
                pq.write_table(table, out, **options)
                yield out.getvalue()


def arrow() -> Iterator[bytes]:
    for path in fixtures("extensions/arrow-ipc", "**/*.arrow*") + fixtures("extensions/arrow-ipc", "**/*.feather"):
        if path.suffix != ".expected":
            yield path.read_bytes()
    for path in fixtures("extensions/arrow-ipc", "read/[np][el]*.arrow"):
        table = pa.ipc.open_file(path).read_all()
        for name in table.column_names:
            out = io.BytesIO()
            with pa.ipc.new_stream(out, table.select([name]).schema) as stream:
                stream.write_table(table.select([name]))
            yield out.getvalue()


def csv() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in (ROOT / "examples/data").glob("*.csv"))
    texts = ('sep=;\r\nTitle\r\n\r\nat;x;note\r\n31.12.2026;21,5;"a ""b""\r\nc"\r\n01.01.2027;1.234,5;\r\n',
             "n\tt\td\n007\t2026-01-01T10:00:00.123456789+01:00\t12/31/2026\n1e-9\t2026-01-01 10:00\tNaN\n",
             "a|b\r9223372036854775808|true\r0.1000000000000000000001|FALSE\r")
    yield from (text.encode(encoding) for text in texts for encoding in ("utf-8", "utf-16", "utf-8-sig"))


def json() -> Iterator[bytes]:
    texts = ((ROOT / "examples/data/records.jsonl").read_bytes(),
             rb'[{"a": [1, 2.5e3, null], "b": {"c": "\ud83d\ude00\n", "d": {}}}, {"a": NaN, "e": [[true], []]}]',
             b'{"n": 9223372036854775808}\r\n\r\n{"n": -0.10, "l": [{"x": 1}, {"y": "2"}]}')
    yield from (text + padding for text in texts for padding in (b"", b" "))


def hdf5() -> Iterator[bytes]:
    yield from (gzip.decompress(path.read_bytes()) for path in fixtures("reader-hdf5", "*.h5.gz"))
    kinds = ({}, {"chunks": (2, 2), "compression": "gzip", "shuffle": True}, {"chunks": (2, 2), "maxshape": (None, 3)},
             {"chunks": (2, 2), "maxshape": (None, None), "compression": "lzf", "fletcher32": True})
    for version in ("earliest", "latest"):
        for kind in kinds:
            out = io.BytesIO()
            with h5py.File(out, "w", libver=version) as file:
                file.create_dataset("g/x", data=[[1, 2, 3]] * 3, dtype=">i2", **kind)
                file["s"] = ["a", "bc"] if not kind else h5py.SoftLink("/g/x")
            yield out.getvalue()
    out = io.BytesIO()
    with h5py.File(out, "w") as file:
        file.create_dataset("x", data=[[1.5, 2, 3]] * 3, scaleoffset=1)
        layout = h5py.VirtualLayout((4, 2), "f4")
        layout[::2] = h5py.VirtualSource(".", "x", (3, 3))[1:, ::2]
        file.create_virtual_dataset("v", layout)
        file["e"] = h5py.ExternalLink("input", "/x")
    yield out.getvalue()


def mp4() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in fixtures("extensions/reader-files", "videos/*"))


def mcap() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in fixtures("extensions/reader-mcap", "*.mcap"))


def bag() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in fixtures("extensions/reader-mcap", "ros1/*.bag*"))


def db3() -> Iterator[bytes]:
    for path in fixtures("extensions/reader-mcap", "sqlite/*/*.db3"):
        files = [path.with_name(path.name + suffix) for suffix in ("", "-wal", "-journal")]
        yield MARK.join(file.read_bytes() if file.exists() else b"" for file in files)


def sized(data: bytes, at: int, count: int) -> list[bytes]:
    """The next fields that have their lengths before them."""
    fields = []
    for _ in range(count):
        (length,) = struct.unpack_from("<I", data, at)
        fields.append(data[at + 4:at + 4 + length])
        at += 4 + length
    return fields


def messages() -> Iterator[bytes]:
    fields = (b"bool f\nint64 b\nstring n\nI o\nfloat64[] x\nstring[] w\nI[] m\nI[2] t\nuint8[] y\nint16 l\n"
              b"===\nMSG: d/I\nint8 t\nfloat64 x")
    for line in fixtures("extensions/reader-mcap", "xcdr2.csv")[0].read_text().splitlines():
        yield MARK.join([b"cdr", b"d/A", b"ros2msg", fields, bytes.fromhex(line.split(",")[2])])
    yield MARK.join([b"cdr", b"d/A", b"ros2msg", b"wstring w", bytes.fromhex("0001000001000000e9000000")])
    yield MARK.join([b"cdr", b"sensor_msgs/msg/Range", b"", b"", b"\0\1" + bytes(34)])
    data = fixtures("extensions/reader-mcap", "unchunked.mcap")[0].read_bytes()
    schemas, channels, at = {0: [b""] * 3}, {}, 8
    while at < len(data) - 8:
        opcode, length = struct.unpack_from("<BQ", data, at)
        body = data[at + 9:at + 9 + length]
        at += 9 + length
        key = int.from_bytes(body[:2], "little")
        if opcode == 3:
            schemas[key] = sized(body, 2, 3)
        elif opcode == 4:
            channels[key] = [sized(body, 4, 2)[1], *schemas[int.from_bytes(body[2:4], "little")]]
        elif opcode == 5:
            yield MARK.join([*channels[key], body[22:]])


def cameras() -> Iterator[bytes]:
    for encoding in ("mono8", "bgr8", "rgba16", "16UC1", "8UC3", "32FC1", "64FC1", "16SC1", "bayer_rggb8", "bayer_gbrg16",
                     "yuv422", "yuv422_yuy2", "nv12", "nv21", "nv24"):
        for step, is_big_endian in ((0, False), (34, True)):
            yield MARK.join([encoding.encode(), bytes(range(256)) * 2, struct.pack("<III?", 4, 4, step, is_big_endian)])
    chunks = (b"IHDR" + struct.pack(">IIB4x", 2, 2, 16), b"IDAT" + zlib.compress(b"\0\0\1\2\3" * 2), b"IEND")
    png = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    # One zero, and then three differences.
    rvl = struct.pack("<III", 2, 2, 0x13246000)
    for encoding in (b"16UC1", b"32FC1"):
        for name, codes in ((b"png", png), (b"rvl", rvl)):
            yield encoding + b"; compressedDepth " + name + MARK + struct.pack("<Iff", 0, 10100, -1009) + codes


def packets() -> Iterator[bytes]:
    """Parameters, a key frame and another frame of H.264, H.265 and AV1, each cut after its header."""
    for stream in (("000000016742c00a 0000000168ce0f 000001658884", "00000001419a20"),
                   ("0000000140010c 00000001420101 000000014401c1 0000012801af", "000000010201d0"),
                   ("1200 0a03000000 32021000", "1200 32023003 1a0198")):
        yield MARK.join(bytes.fromhex(packet) for packet in stream)


def zarr() -> Iterator[bytes]:
    for path in fixtures("extensions/reader-zarr", "*.zip"):
        yield path.read_bytes()
        with zipfile.ZipFile(path) as store:
            for name in store.namelist():
                if array := re.fullmatch(r"(.*/)(\.zarray|zarr\.json)", name):
                    pattern = re.escape(array[1]) + "[c0]([./]0)*"
                    for chunk in (each for each in store.namelist() if re.fullmatch(pattern, each)):
                        yield MARK.join([store.read(name), chunk[len(array[1]):].encode(), store.read(chunk)])


def tfrecord() -> Iterator[bytes]:
    for path in fixtures("extensions/reader-tfrecord", "**/*.tfrecord*"):
        data = path.read_bytes()
        yield data
        if path.suffix not in (".gz", ".zlib"):
            first = data[12:12 + int.from_bytes(data[:8], "little")]
            yield MARK + first
            if (features := path.with_name("features.json")).exists():
                yield re.sub(rb"\s+", b"", features.read_bytes()) + MARK + first


def webdataset() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in fixtures("extensions/webdataset", "*.tar"))
    columns = "sluice.columns: struct<__key__: int8, json: struct<a: list<float32>, m: map<string, date>>, x: binary(1)>"
    members = {"1.json": b'{"a": [0.5], "m": {"k": "2026-01-01"}}', "2.x": b"x", "1.cls": b"3"}
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", pax_headers={"comment": columns}) as tar:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            tar.addfile(info, io.BytesIO(content))
    yield out.getvalue()[:10 * tarfile.BLOCKSIZE]


def rrd() -> Iterator[bytes]:
    for path in fixtures("extensions/writer-rerun", "*.rrd"):
        yield path.read_bytes()
    item = pa.list_(pa.field("item", pa.float32(), False), 3)
    union = pa.UnionArray.from_dense(pa.array([0, 1], pa.int8()), pa.array([0, 0], pa.int32()), [pa.array([1]), pa.array(["a"])])
    cells = {"Points3D:positions": pa.array([[[1, 2, 3]], None], pa.list_(item)),
             "EncodedImage:blob": pa.array([[[1, 2]], [[]]], pa.list_(pa.list_(pa.field("item", pa.uint8(), False)))),
             "either": pa.ListArray.from_arrays([0, 1, 2], union)}
    for name, column in cells.items():
        schema = pa.schema([pa.field("t", pa.duration("ns"), metadata={"rerun:kind": "index"}),
                            pa.field(name, column.type, metadata={"rerun:kind": "data", "sluice:single": "true"})],
                           {"rerun:entity_path": "/a", "sorbet:version": "0.1.3"})
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, schema) as stream:
            stream.write_batch(pa.record_batch([pa.array([1, 2], pa.duration("ns")), column], schema=schema))
        payload = sink.getvalue().to_pybytes()
        body = bytes([0x10, 1, 0x20, 1, 0x2A, len(payload) & 0x7F | 0x80, len(payload) >> 7]) + payload
        yield b"RRF2\0\x21\0\0\0\2\0\0" + struct.pack("<QQ", 2, len(body)) + body + bytes(16)


def clips() -> Iterator[bytes]:
    yield from mp4()
    yield from (path.read_bytes() for path in fixtures("extensions/writer-rerun", "*.mp4"))


def where() -> Iterator[bytes]:
    yield from (text.encode() for text in (
        "n > 10 and s = 'it''s' or not b", "x between -1e3 and .5", 'n not in (1, 2.5, null) and "s" like \'a%_\'',
        "t >= '2026-01-01' and year(t) + month(t) * day(t) - hour(t) // 2 % 3 / 4 != 0", "to_date(t) is not null",
        "round(d, 1) <= clip(abs(x), floor(pos_y), ceil(n))", "coalesce(null_if(n, 3), fill_null(pos_x, 0))",
        "if_else(contains(lower(s), 'a'), upper(strip(s)), replace(s, 'a', 'b'))",
        "starts_with(s, 'n') or ends_with(regex_replace(s, '(n)', '$1'), 'x') or regex_contains(s, 'e+') or length(s) = 2"))


def selector() -> Iterator[bytes]:
    yield from (text.encode() for text in (
        ".p[].x | mul(2) | add(-1.5e0)", '.p | map(pack(.x, .y) | norm)', '."s" | string_prefix("\\u00e9") | string_suffix("b")',
        '.p[0].tags[]!', '.z?', '.p[].y | convert("mm"; "m") | cast("float32")', '.s | cast("decimal(5, 2)")',
        '.p | cast("list<struct<x: float16, y: uint8>>")', '.p[1] | pack(.x, .x) | cast("int64[2]")'))


def mapping() -> Iterator[bytes]:
    yield from (block.encode() for block in re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/mapping.md").read_text(), re.S))
    yield b"""table: {indexColumns: [{name: t, type: timestamp}], columnGrouping: prefix, useStructs: true}
steps:
  - filter: {content: [/**, "- /s"], hasTimeline: t}
  - lenses:
      outputMode: forwardAll
      apply:
        - {derive: data, outputEntity: "/p/{.x}", to: [{translation: [x, y, y]}, {timeline: k, type: sequence, selector: .x}]}
        - {derive: l, outputEntity: /e, scatter: true, to: [{component: v, selector: ".[]", castTo: float32}]}
        - {mutate: x, selector: 'convert("km/h"; "m/s")'}
  - split: {match: &static {isStatic: true}, matched: [{drop: *static}], rest: []}
  - addStatic: {entity: /o, components: {"Points3D:positions": [[1, 2, 3]], other: [a, b]}}
"""
    yield b'{"table": {"columnGrouping": "explicitPrefixes", "prefixes": ["pos"], "entityPathPrefix": "/w"}}'


def main(folder: Path) -> None:
    for seeds in (parquet, arrow, csv, json, hdf5, mp4, mcap, bag, db3, messages, cameras, packets, zarr,
                  tfrecord, webdataset, rrd, clips, where, selector, mapping):
        corpus = folder / seeds.__name__
        corpus.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seed for seed in dict.fromkeys(seeds()) if len(seed) <= LARGEST):
            (corpus / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
