"""Writes resources/saved with `save_to_disk`. Run with `datasets` 5 installed."""

from pathlib import Path

import datasets
import pyarrow as pa

FOLDER = Path(__file__).parent.parent / "resources" / "saved"
FEATURES = datasets.Features({
    "id": datasets.Value("int64"),
    "label": datasets.ClassLabel(names=["neg", "pos"]),
    "grid": datasets.Array2D((1, 2), "int32"),
    "image": datasets.Image(decode=False),
})


def dataset(*ids: int) -> datasets.Dataset:
    rows = [{"id": n, "label": n % 2, "grid": [[n, 0]], "image": {"bytes": b"PNG", "path": None}} for n in ids]
    return datasets.Dataset(pa.Table.from_pylist(rows, FEATURES.arrow_schema))


def main() -> None:
    splits = datasets.DatasetDict(train=dataset(0, 1, 2, 3), test=dataset(9))
    splits.save_to_disk(FOLDER / "dict", num_shards={"train": 2, "test": 1})
    dataset().remove_columns("image").save_to_disk(FOLDER / "empty")


if __name__ == "__main__":
    main()
