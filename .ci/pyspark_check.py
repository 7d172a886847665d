"""Holds the shaded jar to one version of PySpark: the manual's example, the source, and writes. See .ci/pyspark."""

import hashlib
import json
import os
import re
import shlex
import sys
import tempfile
import threading
from datetime import date, datetime, timedelta
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from pyspark.sql import DataFrame, SparkSession

MANUAL = Path(__file__).resolve().parent.parent / "docs" / "spark.md"
UUID = "00000000-0000-0000-0000-000000000001"

# For each column: its type in Sluice, its value in JSON, and the value that Spark must read from Parquet.
COLUMNS: dict[str, tuple[str, object, object]] = {
    "at": ("timestamp[ns, UTC]", "2026-01-01T00:00:00.000001Z", datetime(2026, 1, 1, 0, 0, 0, 1)),
    "wall": ("timestamp[ns]", "2026-01-01T09:00:00", datetime(2026, 1, 1, 9)),
    "old": ("date", "1500-01-01", date(1500, 1, 1)),
    "half": ("float16[2]", [0.5, -2], [0.5, -2.0]),
    "id": ("uuid", UUID, UUID),
    "clock": ("time[ms]", "01:00:00.5", timedelta(hours=1, milliseconds=500)),
    "laps": ("map<string, list<duration[s]>>", {"a": ["PT2S", None]}, {"a": [timedelta(seconds=2), None]}),
    "wide": ("decimal(50, 2)", "12.50", Decimal("12.50")),
    "u8": ("uint8", 255, 255),
    "u16": ("uint16", 2**16 - 1, 2**16 - 1),
    "u32": ("uint32", 2**32 - 1, 2**32 - 1),
    "u64": ("uint64", 2**64 - 1, Decimal(2**64 - 1)),
}


class Aws(BaseHTTPRequestHandler):
    """Single sign-on, the token service and one object. Each answers only to the identity that the one before gave."""

    def answer(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        signature = self.headers.get("Authorization", "")
        if self.path.startswith("/federation/credentials") and self.headers["x-amz-sso_bearer_token"] == "cached":
            keys = {"accessKeyId": "OFSSO", "secretAccessKey": "s", "sessionToken": "t", "expiration": 4_000_000_000_000}
            status, body = 200, json.dumps({"roleCredentials": keys})
        elif self.command == "POST" and "=OFSSO/" in signature:
            status, body = 200, (
                "<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>OFROLE</AccessKeyId>"
                "<SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>"
                "<Expiration>2099-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>")
        elif self.path == "/logs/a.csv" and "=OFROLE/" in signature:
            status, body = 206 if "Range" in self.headers else 200, "id\n7\n"
        else:
            status, body = 403, ""
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", '"1"')
        self.send_header("Last-Modified", "Thu, 01 Jan 2026 00:00:00 GMT")
        if status == 206:
            self.send_header("Content-Range", f"bytes 0-{len(body) - 1}/{len(body)}")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body.encode())

    do_GET = do_HEAD = do_POST = answer

    def log_message(self, format: str, *args: object) -> None:
        pass


def serve_aws(home: Path) -> None:
    """Points every AWS service at loopback, under a profile whose providers the SDK finds by their class names."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Aws)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    cache = home / ".aws" / "sso" / "cache"
    cache.mkdir(parents=True)
    (cache / f"{hashlib.sha1(b'work').hexdigest()}.json").write_text(
        json.dumps({"accessToken": "cached", "expiresAt": "2099-01-01T00:00:00Z"}))
    (home / ".aws" / "config").write_text(
        "[default]\nrole_arn = arn:aws:iam::111111111111:role/reader\nsource_profile = person\n"
        "[profile person]\nsso_session = work\nsso_account_id = 111111111111\nsso_role_name = person\n"
        "[sso-session work]\nsso_region = us-east-1\nsso_start_url = http://127.0.0.1/start\n")
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]
    os.environ.update(HOME=str(home), AWS_REGION="us-east-1", AWS_EC2_METADATA_DISABLED="true",
                      AWS_ENDPOINT_URL=f"http://127.0.0.1:{server.server_port}")


def start(jar: Path) -> SparkSession:
    os.environ["PYSPARK_SUBMIT_ARGS"] = shlex.join(["--jars", str(jar), "pyspark-shell"])
    settings = {
        "spark.master": "local[2]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "ERROR",
        "spark.sql.shuffle.partitions": "2",
    }
    return SparkSession.builder.config(map=settings).getOrCreate()


def expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise AssertionError(f"expected {wanted!r}, found {found!r}")


def rows(frame: DataFrame) -> list[tuple[object, ...]]:
    return [tuple(row) for row in frame.collect()]


class Java:
    """Sluice's Java interface, through Py4J."""

    def __init__(self, spark: SparkSession) -> None:
        self.gateway: Any = spark.sparkContext._gateway
        self.sluice: Any = self.gateway.jvm.io.sluice
        self.cluster: Any = self.sluice.spark.SparkCluster.of(spark._jsparkSession)

    def settings(self, options: dict[str, str]) -> Any:
        array = self.gateway.new_array(self.sluice.Setting, len(options))
        for i, (name, value) in enumerate(options.items()):
            array[i] = self.sluice.Setting.of(name, value)
        return array

    def write(self, source: str, read: dict[str, str], folder: str, **options: str) -> None:
        self.sluice.Sluice.read(source, self.settings(read)).writeOn(self.cluster, folder, self.settings(options))

    def write_demos(self, path: Path, lengths: list[int]) -> None:
        jvm = self.gateway.jvm
        file = jvm.io.jhdf.HdfFile.write(jvm.java.io.File(str(path)).toPath())
        data = file.putGroup("data")
        for number, length in enumerate(lengths):
            actions = self.gateway.new_array(jvm.double, length, 2)
            actions[length - 1][1] = length / 2
            data.putGroup(f"demo_{number}").putDataset("actions", actions)
        file.close()


def check_manual(spark: SparkSession, java: Java) -> None:
    Path("demos").mkdir()
    java.write_demos(Path("demos/a.hdf5"), [100, 101])
    java.write_demos(Path("demos/b.hdf5"), [150])
    (example,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    *statements, last = example.splitlines()
    names: dict[str, Any] = {"spark": spark}
    exec("\n".join(statements), names)
    expect(eval(last, names), 2)

    names["demos"].write.parquet("by-spark")
    written = spark.read.parquet("by-spark").selectExpr("size(actions)", "element_at(actions, -1)[1]")
    expect(sorted(rows(written)), [(100, 50.0), (101, 50.5), (150, 75.0)])


def check_source(spark: SparkSession) -> None:
    trips = Path("my trips").resolve()
    trips.mkdir()
    (trips / "a.csv").write_text("id;payment;fare\n1;card;1.50\n2;现金;NaN\n")
    (trips / "b.csv").write_text("id;payment;fare\n3;cash;0.25\n")
    uri = trips.as_uri()

    frame = spark.read.format("sluice").option("delimiter", ";").load(f"file:{trips}")
    expect(rows(frame.where("payment like 'ca%'").selectExpr("id", "input_file_name()")),
           [(1, f"{uri}/a.csv"), (3, f"{uri}/b.csv")])
    expect(rows(frame.where("payment = '现金' and fare > 2").select("id")), [(2,)])
    stated = spark.read.format("sluice").schema("FARE string, id tinyint").load(str(trips))
    expect(rows(stated.limit(1)), [("1.50", 1)])

    spark.sql(f"CREATE TABLE guessed USING sluice OPTIONS (delimiter ';', maxRows 2) LOCATION '{trips}'"
              " COMMENT 'trips' TBLPROPERTIES (team 'a')")
    expect(rows(spark.sql("SELECT payment, input_file_name() FROM guessed WHERE id > 1")), [("现金", f"{uri}/a.csv")])
    spark.sql(f"CREATE TABLE stated (id STRING) USING sluice OPTIONS (path '{trips}/*.csv')")
    expect(rows(spark.sql("SELECT * FROM stated WHERE id <> '2'")), [("1",), ("3",)])
    expect(spark.table("stated").count(), 3)


def check_s3a(spark: SparkSession) -> None:
    frame = spark.read.format("sluice").load("s3a://logs/a.csv")
    expect(rows(frame.selectExpr("id", "input_file_name()")), [(7, "s3a://logs/a.csv")])


def check_types(spark: SparkSession, java: Java) -> None:
    Path("types.jsonl").write_text(json.dumps({name: given for name, (_, given, _) in COLUMNS.items()} | {"no": None}))
    dtypes = ",".join(f"{name}={dtype}" for name, (dtype, _, _) in COLUMNS.items())
    java.write("types.jsonl", {"dtypes": dtypes}, "types/")
    wanted = [(*(value for _, _, value in COLUMNS.values()), None)]
    expect(rows(spark.read.parquet("types")), wanted)
    expect(rows(spark.read.format("sluice").load("types")), wanted)


def check_codecs(spark: SparkSession, java: Java) -> None:
    """The native codecs are Spark's own, in its versions."""
    numbers = [(i**0.5,) for i in range(5000)]
    Path("roots.csv").write_text("x\n" + "".join(f"{x!r}\n" for (x,) in numbers))
    for codec in ("zstd", "snappy", "lz4", "gzip"):
        java.write("roots.csv", {}, f"{codec}/", compression=codec, byteStreamSplit="true", validateRoundTrip="true")
        expect(rows(spark.read.parquet(codec)), numbers)


def check_partitions(spark: SparkSession, java: Java) -> None:
    texts = ["Zürich", "東京 😀", "a+b c", "50%", "a/b=c", "null", "x._COPYING_", None]
    for folder, keys, reader in (("texts/", texts, "any"), ("codes/", ["007", "1e3", "1.50"], "spark")):
        Path("keys.jsonl").write_text("".join(json.dumps({"n": n, "k": key}) + "\n" for n, key in enumerate(keys)))
        java.write("keys.jsonl", {}, folder, partitionBy="k", readableBy=reader)
        expect(rows(spark.read.parquet(folder).orderBy("n")), list(enumerate(keys)))


def main(version: str, jar: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        serve_aws(Path(scratch))
        spark = start(jar)
        try:
            expect(spark.version.split(".")[: version.count(".") + 1], version.split("."))
            java = Java(spark)
            check_manual(spark, java)
            check_source(spark)
            check_s3a(spark)
            check_types(spark, java)
            check_codecs(spark, java)
            check_partitions(spark, java)
            print(f"PySpark {spark.version}: all right")
        finally:
            spark.stop()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve())
