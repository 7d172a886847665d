"""Exchanges encrypted files and Bloom filters between ./sluice, pyarrow and DuckDB. .ci/parquet-peers runs it."""

import base64
import json
import os
import subprocess
import sys
import tempfile
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pyarrow.parquet.encryption as pe
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

SLUICE = Path(__file__).resolve().parent.parent / "sluice"
KEYS = {"footer": os.urandom(16), "pii": os.urandom(32)}
ROWS = 3000
PEOPLE = pa.table(
    {
        "id": range(ROWS),
        "email": [None if n % 7 == 0 else f"SECRET{n:04}" * 90 for n in range(ROWS)],
        "tags": [[f"tag{n % 5}"] * (n % 3) for n in range(ROWS)],
    }
)
WITH_KEYS = ("-r", "decryptionKeys=env:KEYS")


class LocalKms(pe.KmsClient):
    """The client that docs/parquet.md shows."""

    def wrap_key(self, key: bytes, name: str) -> bytes:
        nonce = os.urandom(12)
        return base64.b64encode(nonce + AESGCM(KEYS[name]).encrypt(nonce, key, name.encode()))

    def unwrap_key(self, wrapped: str, name: str) -> bytes:
        data = base64.b64decode(wrapped)
        return AESGCM(KEYS[name]).decrypt(data[:12], data[12:], name.encode())


FACTORY = pe.CryptoFactory(lambda config: LocalKms())


def sluice(*arguments: object, keys: dict[str, bytes] = KEYS) -> str:
    listed = ",".join(f"{name}={key.hex()}" for name, key in keys.items())
    command = [str(word) for word in (SLUICE, *arguments)]
    return subprocess.run(command, env={**os.environ, "KEYS": listed}, check=True, stdout=subprocess.PIPE, text=True).stdout


def rows_of(*arguments: object, keys: dict[str, bytes] = KEYS) -> list[dict[str, object]]:
    return [json.loads(line) for line in sluice("cat", *arguments, keys=keys).splitlines()]


def encrypt(*flags: str) -> str:
    sluice("convert", "people.parquet", "-o", "ours.parquet", "--overwrite", "--encryption-keys", "env:KEYS",
           "--compression", "none", "--bloom-filter", "email", "--validate-round-trip", *flags)
    assert b"SECRET" not in Path("ours.parquet").read_bytes(), flags
    return "ours.parquet"


def direct_keys() -> None:
    cases: list[tuple[dict[str, object], list[str]]] = [
        ({}, []),
        ({"encryption_algorithm": "AES_GCM_CTR_V1"}, ["--encryption-algorithm", "aes_gcm_ctr_v1"]),
        ({"plaintext_footer": True}, ["--plaintext-footer"]),
        ({"aad_prefix": b"people"}, ["--aad-prefix", "people"]),
        ({"aad_prefix": b"people", "store_aad_prefix": False}, ["--aad-prefix", "people", "--no-store-aad-prefix"]),
    ]
    for options, flags in cases:
        prefix = options.get("aad_prefix")
        reading = pe.create_decryption_properties(KEYS["footer"], aad_prefix=prefix)
        assert pq.read_table(encrypt(*flags), decryption_properties=reading).equals(PEOPLE), flags
        writing = pe.create_encryption_properties(KEYS["footer"], **options)
        pq.write_table(PEOPLE, "theirs.parquet", encryption_properties=writing, row_group_size=1000, write_page_index=True)
        expected = ("-r", "expectedAadPrefix=people") if prefix else ()
        assert rows_of("theirs.parquet", *WITH_KEYS, *expected) == PEOPLE.to_pylist(), options


def wrapped_keys() -> None:
    own_key = ["--wrap-keys", "--column-key-id", "email=pii"]
    cases: list[tuple[dict[str, object], list[str]]] = [
        ({}, own_key),
        ({"double_wrapping": False, "encryption_algorithm": "AES_GCM_CTR_V1"},
         [*own_key, "--encryption-algorithm", "aes_gcm_ctr_v1"]),
        ({"plaintext_footer": True, "data_key_length_bits": 256}, [*own_key, "--plaintext-footer", "--plaintext-columns", "*"]),
    ]
    for options, flags in cases:
        reading = FACTORY.file_decryption_properties(pe.KmsConnectionConfig(), pe.DecryptionConfiguration())
        assert pq.read_table(encrypt(*flags), decryption_properties=reading).equals(PEOPLE), flags
        config = pe.EncryptionConfiguration(footer_key="footer", column_keys={"pii": ["email"]}, **options)
        writing = FACTORY.file_encryption_properties(pe.KmsConnectionConfig(), config)
        pq.write_table(PEOPLE, "theirs.parquet", encryption_properties=writing, row_group_size=1000)
        assert rows_of("theirs.parquet", *WITH_KEYS) == PEOPLE.to_pylist(), options
    assert pq.read_table("ours.parquet", columns=["id"]).equals(PEOPLE.select(["id"]))
    assert rows_of("theirs.parquet", "--columns", "id") == PEOPLE.select(["id"]).to_pylist()


def bloom_filters() -> None:
    """Each column has one value in the first row group, 37, that is looked for."""
    makers = {
        "i8": (pa.int8(), lambda n: n - 100, "-63"),
        "u32": (pa.uint32(), lambda n: 2**32 - 1 - n, "4294967258"),
        "u64": (pa.uint64(), lambda n: 2**64 - 1 - n, "18446744073709551578"),
        "f32": (pa.float32(), lambda n: n / 4, "9.25"),
        "zero": (pa.float64(), lambda n: -(n - 37.0), "0"),
        "small": (pa.decimal128(5, 2), lambda n: Decimal(-n) / 4, "-9.25"),
        "large": (pa.decimal128(30, 2), lambda n: Decimal(-n) / 4, "-9.25"),
        "text": (pa.string(), lambda n: f"é{n}", "'é37'"),
        "category": (pa.dictionary(pa.int32(), pa.string()), lambda n: f"c{n}", "'c37'"),
        "day": (pa.date32(), lambda n: date(1900 + n, 1, 1), "'1937-01-01'"),
        "clock": (pa.time32("s"), lambda n: time(0, n // 60, n % 60), "'00:00:37'"),
        "instant": (pa.timestamp("s"), lambda n: datetime(1900 + n, 1, 1), "'1937-01-01T00:00:00'"),
    }
    numbers = [*range(1, 100, 2)] * 100 + [*range(0, 100, 2)] * 100
    table = pa.table({name: pa.array(map(make, numbers), kind) for name, (kind, make, _) in makers.items()})
    pq.write_table(table, "pyarrow.parquet", row_group_size=5000, bloom_filter_options={name: {"ndv": 100} for name in makers})
    duckdb.sql("copy (from 'pyarrow.parquet') to 'duckdb.parquet'")
    sluice("convert", "pyarrow.parquet", "-o", "sluice.parquet", "--bloom-filter", ",".join(makers))

    everything = " and ".join(f"{name} = {literal}" for name, (_, _, literal) in makers.items())
    for file in ("pyarrow.parquet", "duckdb.parquet", "sluice.parquet"):
        assert "bloom filter" in sluice("inspect", file), file
        assert len(rows_of(file, "--where", everything)) == 100, file
    # DuckDB probes for only one of the two zeros.
    in_duckdb = everything.replace("zero = 0 and ", "")
    assert duckdb.sql(f"select count(*) from 'sluice.parquet' where {in_duckdb}").fetchall() == [(100,)]
    for value, is_absent in (("é37", False), ("é370", True)):
        probe = duckdb.execute("select bloom_filter_excludes from parquet_bloom_probe('sluice.parquet', 'text', ?)", [value])
        assert probe.fetchall() == [(is_absent,)], value
    assert pq.read_table("sluice.parquet").to_pylist() == table.to_pylist()


def parquet_testing(folder: Path) -> None:
    """The keys are those of the folder's README."""
    short = [b"0123456789012345", b"1234567890123450", b"1234567890123451"]
    long = [b"01234567890123456789012345678901", *(b"1234567890123456789012345678901%d" % n for n in range(2, 10))]
    keys = {f"k{number}": key for number, key in enumerate(short + long)}
    files = sorted(folder.rglob("*.parquet.encrypted"))
    assert files, f"{folder} has no encrypted file"
    for file in files:
        prefix = ("-r", "expectedAadPrefix=tester") if "aad" in file.name else ()
        rows = rows_of(file, "--format", "parquet", *WITH_KEYS, *prefix, "-r", "int96Unit=ns", "--columns",
                       "integers,strings" if "external" in file.name else "double_field,float_field", keys=keys)
        assert len(rows) >= 50 and len({str(row) for row in rows}) == len(rows), file
        print(file.name, len(rows), rows[1])


def main() -> None:
    folders = [Path(name).resolve() for name in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        pq.write_table(PEOPLE, "people.parquet")
        direct_keys()
        wrapped_keys()
        bloom_filters()
        for folder in folders:
            parquet_testing(folder)
    print("pyarrow and DuckDB agree")


if __name__ == "__main__":
    main()
