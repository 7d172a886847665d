"""Writes the fixtures into resources. Beside those in `read` lie their rows, as pyarrow gives them.

Run with pyarrow, Polars, pandas and DuckDB installed.
"""

import base64
import datetime as dt
import json
import uuid
import warnings
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.feather

FOLDER = Path(__file__).parent.parent / "resources"
ROWS = range(24)
WORDS = ["", "né", "exactly 12 b", "more than twelve bytes, größer", "日本語"]


def column(values: Sequence[object], kind: pa.DataType) -> pa.Array:
    """The values in turn, with nulls among them."""
    return pa.array([None if row % 7 == 3 else values[row % len(values)] for row in ROWS], kind)


def plain_types() -> pa.Table:
    point = pa.struct([("x", pa.int8()), ("tag", pa.string())])
    money = [Decimal("-9999.99"), Decimal("12.50")]
    days = [dt.date(1969, 12, 31), dt.date(2026, 4, 1)]
    columns = {str(kind): column([0, 1, 127], kind) for kind in (pa.int8(), pa.uint16(), pa.int32(), pa.uint64())}
    columns |= {
        "null": pa.nulls(len(ROWS)),
        "flag": column([True, False, False], pa.bool_()),
        "half": column([0.5, -2.0], pa.float32()).cast(pa.float16()),
        "double": column([0.25, -1.5], pa.float64()),
        "decimal32": column(money, pa.decimal32(6, 2)),
        "decimal64": column(money, pa.decimal64(12, 2)),
        "decimal128": column([Decimal(1 - 10**38), Decimal(10**38 - 1)], pa.decimal128(38, 0)),
        "short256": column(money, pa.decimal256(10, 2)),
        "decimal256": column([Decimal(-(10**70)), Decimal(7)], pa.decimal256(76, 0)),
        "hundreds": column([Decimal("-12E2"), Decimal("3E2")], pa.decimal128(4, -2)),
        "text": column(WORDS, pa.string()),
        "large_text": column(WORDS, pa.large_string()),
        "bytes": column([b"", b"\xff\x00"], pa.binary()),
        "large_bytes": column([b"\xfe"], pa.large_binary()),
        "triple": column([b"abc", b"\x00\x01\x02"], pa.binary(3)),
        "uuid": pa.ExtensionArray.from_storage(pa.uuid(), column([uuid.UUID(int=2**100 + 5).bytes], pa.binary(16))),
        "date32": column(days, pa.date32()),
        "date64": column(days, pa.date64()),
        "time32": column([dt.time(23, 59, 59)], pa.time32("s")),
        "time64": column([dt.time(1, 2, 3, 456789)], pa.time64("us")),
        "at": column([dt.datetime(1900, 1, 2, 3, 4, 5)], pa.timestamp("ms")),
        "zoned": column([dt.datetime(2026, 1, 2, tzinfo=dt.UTC)], pa.timestamp("ns", "UTC")),
        "wait": column([dt.timedelta(seconds=5)], pa.duration("s")),
        "list": column([[], [1, None], [2, 3, 4]], pa.list_(pa.int32())),
        "large_list": column([[["a"], None], []], pa.large_list(pa.list_(pa.string()))),
        "pair": column([[1.5, None], [0.0, 2.0]], pa.list_(pa.float32(), 2)),
        "struct": column([{"x": 1, "tag": None}, {"x": None, "tag": "b"}], point),
        "map": column([[], [("k", {"x": 1, "tag": "t"}), ("l", None)]], pa.map_(pa.string(), point)),
        "category": column(WORDS, pa.string()).dictionary_encode(),
        "null_category": column(WORDS, pa.string()).dictionary_encode(null_encoding="encode"),
        "coded_number": column([5, -6], pa.int64()).dictionary_encode(),
        "categories": column([["a", "b", "a"], []], pa.list_(pa.dictionary(pa.int8(), pa.string()))),
    }
    return pa.table(columns)


def newer_types() -> pa.Table:
    far = [0 if row % 2 else 5990 for row in ROWS]
    words = pa.array(["a", "b"]).dictionary_encode()
    return pa.table({
        "view": column(WORDS, pa.string_view()),
        "views": pa.concat_arrays([column([b"\xff" * size], pa.binary_view())[:12] for size in (13, 40)]),
        "inner_view": column([[WORDS[3]], []], pa.list_(pa.string_view())),
        "list_view": column([[1, 2], [], [3]], pa.list_view(pa.int16())),
        "overlapping": pa.LargeListViewArray.from_arrays([4 - row % 5 for row in ROWS], [1] * 23 + [2], WORDS),
        "scattered": pa.ListViewArray.from_arrays(far, [2] * len(ROWS), pa.array([n % 7 == 0 for n in range(6000)])),
        "runs": pa.RunEndEncodedArray.from_arrays(pa.array([5, 6, 24], pa.int16()), ["a", None, "ü"]),
        "list_runs": pa.RunEndEncodedArray.from_arrays(pa.array([1, 24], pa.int64()), [[1], [2, 3]]),
        "coded_list": pa.DictionaryArray.from_arrays(column([1, 0], pa.uint8()), pa.ListArray.from_arrays([0, 1, 2], words)),
        "last": pa.array(ROWS),
    })


def spell(value: object, kind: pa.DataType) -> object:
    if value is None:
        return None
    if pa.types.is_dictionary(kind) or pa.types.is_run_end_encoded(kind):
        return spell(value, kind.value_type)
    match value:
        case list() if pa.types.is_map(kind):
            return {key: spell(item, kind.item_type) for key, item in value}
        case list():
            return [spell(item, kind.value_type) for item in value]
        case dict():
            return {name: spell(item, kind.field(name).type) for name, item in value.items()}
        case bytes():
            return base64.b64encode(value).decode()
        case Decimal():
            return f"{value:f}"
        case dt.timedelta():
            return f"PT{value.seconds}S"
        case dt.date() | dt.time():
            return value.isoformat().replace("+00:00", "Z")
        case uuid.UUID():
            return str(value)
    return value


def write(name: str, *tables: pa.Table, rows: int | None = None, **options: object) -> None:
    path = FOLDER / name
    path.parent.mkdir(parents=True, exist_ok=True)
    start = pa.ipc.new_stream if path.suffix == ".arrows" else pa.ipc.new_file
    with start(path, tables[0].schema, options=pa.ipc.IpcWriteOptions(**options)) as out:
        for table in tables:
            out.write_table(table, rows)


def coded(indexes: list[int | None], values: list[str], ordered: bool = False) -> pa.Table:
    return pa.table({"c": pa.DictionaryArray.from_arrays(pa.array(indexes, pa.int8()), values, ordered=ordered)})


def others() -> None:
    frame = pl.from_arrow(plain_types().select(["int8", "flag", "text", "bytes", "list", "pair", "struct", "category"]))
    frame = frame.with_columns(size=pl.Series(["l", "s"] * 12, dtype=pl.Enum(["s", "m", "l"])))
    frame.write_ipc(FOLDER / "read/polars.arrow", compression="zstd")
    frame.write_ipc_stream(FOLDER / "read/polars.arrows", compression="lz4")
    sizes = pd.Categorical(["l", "s", None], ["s", "m", "l"], ordered=True)
    pd.DataFrame({"n": [1, 2, 3], "size": sizes}).to_feather(FOLDER / "read/pandas.feather")
    query = "SELECT i::HUGEINT h, 'x'::ENUM('w', 'x') e, MAP {'k': [i]} m, [i, i]::INT[2] a FROM range(3) t(i)"
    write("read/duckdb.arrows", duckdb.sql(query).to_arrow_table())
    pl.DataFrame({"n": pl.Series([-(2**127), 5], dtype=pl.Int128)}).write_ipc(FOLDER / "int128.arrow")


def main() -> None:
    plain, newer = plain_types(), newer_types()
    write("read/plain.arrow", plain, rows=13)
    write("read/plain-lz4.feather", plain, compression="lz4")
    write("read/plain-sliced.arrows", plain.slice(3, 18), compression="zstd")
    write("read/plain-legacy.arrows", plain, use_legacy_format=True, metadata_version=pa.ipc.MetadataVersion.V4)
    write("read/newer.arrow", newer)
    write("read/newer-sliced.arrows", newer.slice(5), rows=11, compression="lz4")
    growing = [coded([0, None], ["a"]), coded([2, 0], ["a", "b", "c"]), coded([3, 1], ["a", "b", "c", "d"])]
    write("read/deltas.arrow", *growing, emit_dictionary_deltas=True)
    write("read/deltas.arrows", *growing, coded([0], ["z"]), emit_dictionary_deltas=True)
    write("read/no-rows.arrows", plain.select(["text", "category"]).slice(0, 0))
    others()
    for path in sorted(set((FOLDER / "read").iterdir()) - set((FOLDER / "read").glob("*.expected"))):
        table = (pa.ipc.open_stream if path.suffix == ".arrows" else pa.ipc.open_file)(path).read_all()
        rows = (spell(row, pa.struct(table.schema)) for row in table.to_pylist())
        path.with_name(path.name + ".expected").write_text("".join(json.dumps(row) + "\n" for row in rows))

    write("ordered.arrows", coded([1], ["s", "l"], True), coded([1], ["s", "m", "l"], True))
    write("reordered.arrows", coded([0], ["s", "l"], True), coded([0], ["l", "s"], True))
    union = pa.UnionArray.from_dense(pa.array([0, 1], pa.int8()), pa.array([0, 0], pa.int32()), [pa.array([1]), pa.array(["a"])])
    lacking = pa.table({
        "s": pa.StructArray.from_arrays([union, pa.array([7, 8])], ["u", "n"]),
        "span": pa.array([pa.MonthDayNano([1, 2, 3])] * 2),
        "last": ["y", "z"],
    })
    write("lacking.arrow", lacking)
    write("lacking-v4.arrow", lacking, metadata_version=pa.ipc.MetadataVersion.V4)
    write("required.arrow", pa.table([[1, None]], pa.schema([pa.field("n", pa.int8(), False)])))
    write("linked.arrow", pa.table({"n": pa.array([n % 1000 for n in range(70_000)])}), compression="lz4")
    with warnings.catch_warnings(action="ignore"):
        pyarrow.feather.write_feather(pa.table({"n": [1]}), FOLDER / "v1.feather", version=1)


if __name__ == "__main__":
    main()
