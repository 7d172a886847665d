"""Turns a ROS 2 recording into a table of frames in a 512 MB heap, beside a script of rosbags and pyarrow.

From the project's root: benchmarks/peers benchmarks/race/recording.py [--gb 5] [--at-most 0.2]
The recording has two JPEG cameras at 30 Hz, joints at 500 Hz, a wrench at 1 kHz and an IMU at 400 Hz, in uncompressed
chunks as rosbag2 writes by default. The table has a row for each picture of one camera, with the latest of all else.
Each time is that of one process. Both write Snappy Parquet. The script deserializes every message, as most do.
"""

import argparse
import io
import os
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import Any

from race import timed

SECOND = 1_000_000_000
START = 1_700_000_000 * SECOND
BATCH_ROWS = 1000
JOINTS = [f"arm_joint_{number}" for number in range(1, 8)]
CLOCK = "/top/image_raw/compressed"
VIDEOS = {"top": CLOCK, "wrist": "/wrist/image_raw/compressed"}
FIELDS = {"position": ("/joint_states", "position"), "velocity": ("/joint_states", "velocity"),
          "effort": ("/joint_states", "effort"), "force": ("/wrench", "wrench.force"),
          "torque": ("/wrench", "wrench.torque"), "orientation": ("/imu", "orientation"),
          "acceleration": ("/imu", "linear_acceleration")}


def pictures(count: int) -> list[bytes]:
    """Smooth scenes with a sensor's noise, of about 60 KB each."""
    import numpy as np
    from PIL import Image

    random = np.random.default_rng(0)
    found = []
    for _ in range(count):
        scene = Image.fromarray(random.integers(0, 256, (12, 16, 3), np.uint8)).resize((640, 480), Image.Resampling.BICUBIC)
        noisy = (np.asarray(scene) + random.normal(0, 6, (480, 640, 3))).clip(0, 255).astype(np.uint8)
        Image.fromarray(noisy).save(out := io.BytesIO(), "JPEG", quality=85)
        found.append(out.getvalue())
    return found


def make(bag: Path, gigabytes: float) -> None:
    """Serializes a pool of each topic's messages once, and then only stamps them."""
    import numpy as np
    from rosbags.rosbag2 import StoragePlugin, Writer
    from rosbags.typesys import Stores, get_typestore

    store, random, jpegs = get_typestore(Stores.ROS2_HUMBLE), np.random.default_rng(1), pictures(61)

    def new(kind: str, *fields: object) -> Any:
        return store.types[kind.replace("/", "/msg/")](*fields)

    def vector() -> Any:
        return new("geometry_msgs/Vector3", *random.normal(size=3))

    def camera(number: int) -> Any:
        # The comment that ends each picture is overwritten with its time, so that no two are equal.
        jpeg = jpegs[number][:-2] + b"\xff\xfe\x00\x0a" + bytes(8) + b"\xff\xd9"
        return new("sensor_msgs/CompressedImage", header, "jpeg", np.frombuffer(jpeg, np.uint8))

    header = new("std_msgs/Header", new("builtin_interfaces/Time", 0, 0), "base_link")
    topics: dict[str, tuple[int, int, Callable[[int], Any]]] = {
        "/joint_states": (500, 4999, lambda _: new("sensor_msgs/JointState", header, JOINTS, *random.normal(size=(3, 7)))),
        "/wrench": (1000, 4999, lambda _: new("geometry_msgs/WrenchStamped", header, new("geometry_msgs/Wrench", vector(), vector()))),
        "/imu": (400, 4999, lambda _: new("sensor_msgs/Imu", header, new("geometry_msgs/Quaternion", *random.normal(size=4)),
                                          np.zeros(9), vector(), np.zeros(9), vector(), np.zeros(9))),
        VIDEOS["wrist"]: (30, 59, camera), CLOCK: (30, 61, camera)}
    with Writer(bag, version=9, storage_plugin=StoragePlugin.MCAP) as writer:
        plan = []
        for place, (topic, (rate, count, message_of)) in enumerate(topics.items()):
            kind = message_of(0).__msgtype__
            pool = [bytearray(store.serialize_cdr(message_of(number), kind)) for number in range(count)]
            connection = writer.add_connection(topic, kind, typestore=store)
            # Each topic has its own phase and jitter, and no two share a log time.
            offsets = ((np.arange(rate) + place / 6) * SECOND / rate + random.integers(200_000, size=rate)) // 10 * 10 + place
            plan += [(int(offset), tick, rate, connection, pool) for tick, offset in enumerate(offsets)]
        plan.sort(key=lambda entry: entry[0])
        written = second = 0
        while written < gigabytes * 1e9:
            for offset, tick, rate, connection, pool in plan:
                time, data = START + second * SECOND + offset, pool[(second * rate + tick) % len(pool)]
                struct.pack_into("<iI", data, 4, *divmod(time, SECOND))
                if rate == 30:
                    struct.pack_into("<q", data, len(data) - 10, time)
                writer.write(connection, time, data)
                written += len(data) + 47
            second += 1
    print(f"{second} s of recording, {second * len(plan):,} messages")


def convert(bag: Path, target: Path) -> None:
    """The peer: keeps the latest message of each topic, and writes a row at each of the clock's."""
    import pyarrow as pa
    import pyarrow.parquet as pq
    from rosbags.highlevel import AnyReader

    def struct_of(names: str) -> pa.DataType:
        return pa.struct([(name, pa.float64()) for name in names])

    def plain(value: Any) -> Any:
        return value if hasattr(value, "dtype") else vars(value)

    joints, vector = pa.list_(pa.float64()), struct_of("xyz")
    schema = pa.schema([("episode_index", pa.int64()), ("frame_index", pa.int64()), ("timestamp", pa.float64()),
                        ("log_time_ns", pa.int64()), *zip(FIELDS, [joints, joints, joints, vector, vector, struct_of("xyzw"), vector]),
                        *((name, pa.binary()) for name in VIDEOS)])
    latest: dict[str, Any] = {}
    rows: list[dict[str, Any]] = []
    count = 0
    with AnyReader([bag]) as reader, pq.ParquetWriter(target, schema) as writer:
        for connection, time, data in reader.messages():
            latest[connection.topic] = reader.deserialize(data, connection.msgtype)
            if connection.topic != CLOCK:
                continue
            row = {"episode_index": 0, "frame_index": count, "timestamp": time / 1e9, "log_time_ns": time}
            row |= {name: plain(attrgetter(path)(latest[topic])) for name, (topic, path) in FIELDS.items() if topic in latest}
            row |= {name: latest[topic].data.tobytes() for name, topic in VIDEOS.items() if topic in latest}
            rows.append(row)
            count += 1
            if len(rows) == BATCH_ROWS:
                writer.write_table(pa.Table.from_pylist(rows, schema))
                rows = []
        writer.write_table(pa.Table.from_pylist(rows, schema))


def compare(ours: Path, theirs: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    mine, other = (pq.ParquetFile(path, pre_buffer=False, buffer_size=1 << 20) for path in (ours, theirs))
    if mine.schema_arrow.names != other.schema_arrow.names or mine.metadata.num_rows != other.metadata.num_rows:
        sys.exit("the tables differ in their columns or their number of rows")
    wanted, ahead = other.iter_batches(BATCH_ROWS), other.schema_arrow.empty_table()
    for batch in mine.iter_batches(BATCH_ROWS):
        while len(ahead) < len(batch):
            ahead = pa.concat_tables([ahead, pa.table(next(wanted))])
        if not pa.table(batch).cast(ahead.schema).equals(ahead[:len(batch)]):
            sys.exit(f"the tables differ after frame {batch['frame_index'][0]}")
        ahead = ahead[len(batch):]
    print(f"the tables agree in all {mine.metadata.num_rows:,} rows")


def race(gigabytes: float) -> float:
    """Each step is a process of its own, because a child's peak memory starts from its parent's."""
    step = [sys.executable, __file__, "--step"]
    options = ["table=true", "syncPrimary=top", "syncMethod=hold", "includeSkew=false",
               "fields=" + ",".join(f"{name}={topic}.{path}" for name, (topic, path) in FIELDS.items()),
               "videos=" + ",".join(f"{name}={topic}" for name, topic in VIDEOS.items())]
    with tempfile.TemporaryDirectory() as scratch:
        bag, ours, theirs = (str(Path(scratch, name)) for name in ("run", "sluice.parquet", "rosbags.parquet"))
        subprocess.run([*step, "make", bag, "--gb", str(gigabytes)], check=True)
        commands = {"sluice": ["./sluice", "convert", bag, "-o", ours, "--compression", "snappy",
                               *(word for option in options for word in ("-r", option))],
                    "rosbags": [*step, "convert", bag, theirs]}
        seconds = {}
        for name, command in commands.items():
            # What the step before wrote should not be flushed at this one's cost.
            os.sync()
            seconds[name], peak, _ = timed(command)
            print(f"{gigabytes:g} GB  {name:8}{seconds[name]:7.1f} s {peak:5.0f} MB peak", flush=True)
        os.sync()
        disk, _, _ = timed(["dd", "if=/dev/zero", f"of={scratch}/zeros", "bs=4M", f"count={os.path.getsize(ours) >> 22}",
                            "conv=fsync", "status=none"])
        print(f"writing and syncing as many bytes takes {disk:.1f} s")
        subprocess.run([*step, "compare", ours, theirs], check=True)
    return seconds["sluice"] / seconds["rosbags"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gb", type=float, default=5, help="the size of the recording")
    parser.add_argument("--at-most", type=float, help="fails if the ratio of the times is above this")
    parser.add_argument("--step", nargs="+", help="only: make BAG, convert BAG OUT, or compare OURS THEIRS")
    arguments = parser.parse_args()
    if arguments.step:
        steps: dict[str, Callable[..., None]] = {"make": lambda bag: make(bag, arguments.gb), "convert": convert, "compare": compare}
        steps[arguments.step[0]](*map(Path, arguments.step[1:]))
        return
    os.environ["JAVA_OPTS"] = "-Xmx512m"
    subprocess.run(["./sluice", "--version"], check=True)
    ratio = race(arguments.gb)
    print(f"ratio {ratio:.2f}")
    if arguments.at_most and ratio > arguments.at_most:
        sys.exit(f"that is above {arguments.at_most}")


if __name__ == "__main__":
    main()
