"""Writes the encrypted test files.

Usage: python make_encrypted.py ../resources   (needs pyarrow 25 and cryptography)
"""

import base64
import os
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pyarrow.parquet.encryption as pe
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

KEYS = {"footer": b"0123456789abcdef", "secret": b"0123456789abcdef0123456789ABCDEF"}


class LocalKms(pe.KmsClient):
    def wrap_key(self, key: bytes, master: str) -> bytes:
        nonce = os.urandom(12)
        return base64.b64encode(nonce + AESGCM(KEYS[master]).encrypt(nonce, key, master.encode()))


def main(out: Path) -> None:
    out = out / "encrypted"
    out.mkdir(exist_ok=True)
    table = pa.table(
        {
            "id": range(200),
            "name": [None if n % 7 == 0 else f"name{n % 50}" for n in range(200)],
            "list": [[n] * (n % 3) for n in range(200)],
        }
    )
    small = {"row_group_size": 100, "max_rows_per_page": 40, "write_page_index": True}
    pq.write_table(table, out / "plain.parquet", **small)

    direct = {
        "uniform": {},
        "ctr": {"encryption_algorithm": "AES_GCM_CTR_V1"},
        "signed": {"plaintext_footer": True},
        "aad_stored": {"aad_prefix": b"people"},
        "aad_supplied": {"aad_prefix": b"people", "store_aad_prefix": False},
    }
    for name, options in direct.items():
        properties = pe.create_encryption_properties(KEYS["footer"], **options)
        pq.write_table(table, out / f"{name}.parquet", encryption_properties=properties, **small)
    properties = pe.create_encryption_properties(KEYS["footer"])
    pq.write_table(table, out / "v2.parquet", encryption_properties=properties, data_page_version="2.0", **small)

    wrapped = {
        "double_wrapped": {},
        "single_wrapped_signed": {"double_wrapping": False, "plaintext_footer": True},
        "external": {"internal_key_material": False},
    }
    factory = pe.CryptoFactory(lambda config: LocalKms())
    for name, options in wrapped.items():
        path = out / f"{name}.parquet"
        config = pe.EncryptionConfiguration(footer_key="footer", column_keys={"secret": ["name"]}, **options)
        properties = factory.file_encryption_properties(pe.KmsConnectionConfig(), config, str(path))
        pq.write_table(table, path, encryption_properties=properties, **small)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
