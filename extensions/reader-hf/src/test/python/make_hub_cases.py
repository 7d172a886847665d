"""Writes repositories into resources/hub, and beside each one there the train split that `datasets` reads from it.

In a case, `main` is the branch and `convert` its Parquet conversion. Run with `datasets` 5 and pyarrow installed.
"""

import json
import os
import tempfile
from pathlib import Path

os.environ["HF_HUB_OFFLINE"] = "1"

import datasets
import pyarrow as pa
import pyarrow.parquet as pq

FOLDER = Path(__file__).parent.parent / "resources" / "hub"
LABEL = "{class_label: {names: {'0': neg, '1': pos}}}"


def card(text: str) -> str:
    return f"---\n{text}\n---\n# A dataset\n"


def ids(*paths: str) -> dict[str, str]:
    return {path: json.dumps({"id": number}) + "\n" for number, path in enumerate(paths)}


CASES: dict[str, dict[str, str | pa.Table]] = {
    "hidden-folders": {
        "README.md": card("configs: [{config_name: default, data_files: ['.d/*.jsonl', '__s/a.jsonl', '**/x.jsonl']}]"),
        **ids(".d/a.jsonl", ".d/.b.jsonl", "__s/a.jsonl", "x.jsonl", ".e/x.jsonl", "__t/x.jsonl", "_u/x.jsonl"),
    },
    "aliases": {
        "README.md": card(
            "base: &base {data_files: &files [a.jsonl]}\nconfigs:\n"
            + "".join(f"- {{config_name: c{number}, data_files: *files}}\n" for number in range(60))
            + "- {<<: *base, config_name: merged, default: True}"
        ),
        **ids("b.jsonl", "a.jsonl"),
    },
    "keyword-order": ids("a_train.jsonl", "train-1.jsonl", "training.jsonl", "test.jsonl", "restrain.jsonl"),
    "json-and-jsonl": {"a.json": '[{"id": 1}]', "b.jsonl": '{"id": 2}\n', "c.csv": "id\n3\n"},
    "data-dir": {
        "README.md": card("configs: [{config_name: en, data_dir: en, default: yes}, {config_name: fr, data_dir: fr}]"),
        **ids("en/train.jsonl", "en/test.jsonl", "fr/train.jsonl"),
    },
    "csv-plain": {"train.csv": "1,2,day\n#a,b;c,2020-01-02\nd,e;f,2020-01-03\n"},
    "csv-options": {
        "README.md": card("configs: [{config_name: default, data_files: a.csv, sep: ';'}]"),
        "a.csv": "a;b,c\n1;x,y\n",
    },
    "csv-labels": {
        "README.md": card(
            f"dataset_info: {{features: [{{name: label, dtype: {LABEL}}}, {{name: n, dtype: float64}}]}}"
        ),
        "train.csv": "n,label\n1,1\nNA,0\n3,1\n",
    },
    "csv-label-numbers": {
        "README.md": card("dataset_info: {features: [{name: stars, dtype: {class_label: {names: ['1', '2', '3']}}}]}"),
        "train.csv": "stars\n1\n2\n",
    },
    "csv-label-names": {
        "README.md": card(
            "configs: [{config_name: default, features: [{name: stars, dtype: {class_label: {names: ['1', '2']}}}]}]"
        ),
        "train.csv": "stars\n1\n2\n",
    },
    "json-features": {
        "README.md": card(
            "dataset_info:\n  features:\n  - {name: absent, dtype: string}\n  - {name: id, dtype: string}\n"
            f"  - {{name: tags, sequence: {LABEL}}}\n  - {{name: label, dtype: {LABEL}}}\n"
            "  - {name: spans, sequence: [{name: at, dtype: float32}]}\n  - {name: blob, dtype: string}"
        ),
        "train.jsonl": '{"label": 1, "tags": ["pos", "neg"], "id": 7, "spans": {"at": [1, 2]}, "blob": {"a":1}}\n',
    },
    "parquet-features": {
        "README.md": card(
            "dataset_info: {features: [{name: n, dtype: float64}, {name: id, dtype: string},"
            " {name: s, struct: [{name: v, dtype: float32}]}]}"
        ),
        "train.parquet": pa.table({"id": [7], "n": [1], "s": [{"v": 2}]}),
    },
    "older-features": {
        "dataset_infos.json": '{"org--name": {"features": {"zip": {"dtype": "string", "_type": "Value"}}}}',
        "train.csv": "zip\n12345\n",
    },
}


def main() -> None:
    for name, files in CASES.items():
        for path, content in files.items():
            file = FOLDER / name / "main" / path
            file.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                file.write_text(content)
            else:
                pq.write_table(content, file)
    for case in sorted(FOLDER.iterdir()):
        with tempfile.TemporaryDirectory() as cache:
            rows = datasets.load_dataset(str(case / "main"), split="train", cache_dir=cache).to_list()
        if case.name == "card-features":
            # The library parses the text 1.10 as a number before it makes it a string. Sluice keeps the spelling.
            rows[0]["v"] = "1.10"
        (case / "train.expected").write_text("".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows))


if __name__ == "__main__":
    main()
