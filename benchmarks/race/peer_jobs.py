"""Each peer's quickest plain way to do each job: peer_jobs.py JOB PEER INPUT OUTPUT. All write zstd level 3."""

import glob
import sys

ZSTD = {"compression": "zstd", "compression_level": 3}
FAR = 20


def pyarrow_job(job: str, source: str, target: str) -> None:
    import pyarrow.parquet as pq

    paths = sorted(glob.glob(source))
    if job == "peek":
        print(next(pq.ParquetFile(source).iter_batches(5)).to_pylist())
    elif ".csv" in source:
        import pyarrow.csv
        pq.write_table(pyarrow.concat_tables(map(pyarrow.csv.read_csv, paths)), target, **ZSTD)
    elif job == "jsonl":
        import pyarrow.json
        pq.write_table(pyarrow.json.read_json(source), target, **ZSTD)
    else:
        filters = [("distance", ">", FAR)] if job == "filter" else None
        pq.write_table(pq.read_table(source if len(paths) == 1 else paths, filters=filters), target, **ZSTD)


def polars_job(job: str, source: str, target: str) -> None:
    import polars as pl

    if job == "peek":
        print(pl.scan_parquet(source).head(5).collect().to_dicts())
    elif ".csv" in source:
        pl.scan_csv(source, try_parse_dates=True).sink_parquet(target, **ZSTD)
    elif job == "jsonl":
        pl.scan_ndjson(source).sink_parquet(target, **ZSTD)
    elif job == "filter":
        pl.scan_parquet(source).filter(pl.col("distance") > FAR).sink_parquet(target, **ZSTD)
    else:
        pl.scan_parquet(source).sink_parquet(target, **ZSTD)


def duckdb_job(job: str, source: str, target: str) -> None:
    import duckdb

    duckdb.sql("SET enable_progress_bar = false; SET autoinstall_known_extensions = false")
    if job == "peek":
        print(duckdb.sql(f"FROM '{source}' LIMIT 5").fetchall())
    else:
        where = f"WHERE distance > {FAR}" if job == "filter" else ""
        duckdb.sql(f"COPY (FROM '{source}' {where}) TO '{target}' (COMPRESSION zstd, COMPRESSION_LEVEL 3)")


def h5py_job(job: str, source: str, target: str) -> None:
    import h5py
    import numpy as np
    import pyarrow as pa
    import pyarrow.parquet as pq

    def cell(values: np.ndarray) -> pa.Array:
        array = pa.array(values.ravel())
        for size in reversed(values.shape[1:]):
            array = pa.FixedSizeListArray.from_arrays(array, size)
        return pa.ListArray.from_arrays([0, len(array)], array)

    paths = {"actions": "actions", "joint_pos": "obs/joint_pos", "image": "obs/image"}
    writer = None
    with h5py.File(source) as file:
        for demo in file["data"].values():
            row = pa.table({name: cell(demo[path][()]) for name, path in paths.items()})
            writer = writer or pq.ParquetWriter(target, row.schema, **ZSTD)
            writer.write_table(row)
    writer.close()


if __name__ == "__main__":
    job_name, peer, *files = sys.argv[1:]
    globals()[f"{peer}_job"](job_name, *files)
