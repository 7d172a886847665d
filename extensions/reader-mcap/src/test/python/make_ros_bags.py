"""Writes the .bag and .db3 files of the tests, and what rosbags 0.11 reads from them. Run it from the module's folder."""

import base64
import json
import random
import shutil
import sqlite3
import struct
import tempfile
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from rosbags import rosbag1, rosbag2
from rosbags.highlevel import AnyReader
from rosbags.interfaces import Nodetype
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

ROS1, SQLITE = Path("src/test/resources/ros1"), Path("src/test/resources/sqlite")
NUMBERS = "int8 uint8 int16 uint16 int32 uint32 int64 uint64 float32 float64".split()
PRIMITIVES = ["bool", "byte", "char", *NUMBERS, "string"]
INNER = "int8 tag\nfloat64[2] pair\nstring[] words\n"
STANDARD = ["sensor_msgs/msg/JointState", "sensor_msgs/msg/Imu", "nav_msgs/msg/Path", "std_msgs/msg/Empty"]
START = 1_700_000_000 * 10**9
RANDOM = random.Random(1)

Logged = tuple[str, int, Any]


def store_of(release: Stores) -> Typestore:
    times = "time stamp\nduration lapse\n" if release == Stores.ROS1_NOETIC else \
        "builtin_interfaces/Time stamp\nbuiltin_interfaces/Duration lapse\n"
    shapes = [("", "one"), ("[2]", "two"), ("[]", "some")]
    fields = "".join(f"{kind}{shape} {name}_{kind.lower()}\n" for kind in [*PRIMITIVES, "Inner"] for shape, name in shapes)
    store = get_typestore(release)
    store.register(get_types_from_msg(INNER, "demo/msg/Inner"))
    store.register(get_types_from_msg(f"int8 LIMIT=3\nstd_msgs/Header header\n{times}{fields}", "demo/msg/All"))
    return store


def primitive(kind: str) -> Any:
    if kind == "string":
        return RANDOM.choice(["", "a", "né", "base_link"])
    if kind == "bool":
        return RANDOM.random() < 0.5
    if kind.startswith("float"):
        return RANDOM.randrange(-4000, 4000) / 8
    if kind in ("byte", "char"):
        return RANDOM.randrange(128)
    limits = np.iinfo(kind)
    return RANDOM.choice([int(limits.min), int(limits.max), RANDOM.randrange(100)])


def value_of(store: Typestore, node: Any) -> Any:
    kind, detail = node
    if kind == Nodetype.BASE:
        return primitive(detail[0])
    if kind == Nodetype.NAME:
        return message_of(store, detail)
    element, length = detail
    values = [value_of(store, element) for _ in range(length if kind == Nodetype.ARRAY else RANDOM.randrange(3))]
    if element[0] == Nodetype.NAME or element[1][0] == "string":
        return values
    return np.array(values, {"byte": "uint8", "char": "uint8"}.get(element[1][0], element[1][0]))


def message_of(store: Typestore, kind: str) -> Any:
    if kind == "builtin_interfaces/msg/Time":
        return store.types[kind](RANDOM.randrange(2**31), RANDOM.randrange(10**9))
    if kind == "builtin_interfaces/msg/Duration":
        return store.types[kind](RANDOM.randrange(-100, 100), RANDOM.randrange(10**9))
    return store.types[kind](*[0 if name.startswith("structure_") else value_of(store, node)
                               for name, node in store.fielddefs[kind][1]])


def spelled(store: Typestore, node: Any, value: Any, is_ros1: bool) -> Any:
    """As Sluice spells it in JSON."""
    kind, detail = node
    if kind == Nodetype.BASE:
        return value.item() if isinstance(value, np.generic) else value
    if kind == Nodetype.NAME:
        names = {"sec": "secs", "nanosec": "nsecs"} if is_ros1 else {}
        return {names.get(name, name): spelled(store, inner, getattr(value, name), is_ros1)
                for name, inner in store.fielddefs[detail][1] if not name.startswith("structure_")} or {"_present": True}
    element = detail[0]
    unsigned = ("uint8", "char") if is_ros1 else ("uint8", "char", "byte")
    if kind == Nodetype.SEQUENCE and element[0] == Nodetype.BASE and element[1][0] in unsigned:
        return base64.b64encode(value.tobytes()).decode()
    return [spelled(store, element, each, is_ros1) for each in value]


def save_values(bag: Path, target: Path) -> None:
    """Each topic's times and messages."""
    topics: dict[str, list[Any]] = {}
    with AnyReader([bag]) as reader:
        for connection, time, data in reader.messages():
            value = spelled(reader.typestore, (Nodetype.NAME, connection.msgtype),
                            reader.deserialize(data, connection.msgtype), bag.suffix == ".bag")
            topics.setdefault(connection.topic, []).append([time, value])
    lines = [f"{json.dumps(topic)}:{json.dumps(values, separators=(',', ':'))}" for topic, values in topics.items()]
    target.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def mixed(store: Typestore) -> list[Logged]:
    """Not quite in the order of their times. The picture spills out of a page."""
    messages = [(f"/{kind.split('/')[-1].lower()}", START + 10**8 * step + place, message_of(store, kind))
                for step in (0, 1, 3, 2, 4, 5) for place, kind in enumerate(["demo/msg/All", *STANDARD])]
    for step in 0, 5:
        pixels = np.frombuffer(RANDOM.randbytes(40 * 30 * 3), np.uint8)
        image = store.types["sensor_msgs/msg/Image"](message_of(store, "std_msgs/msg/Header"), 30, 40, "rgb8", 0, 120, pixels)
        messages.append(("/wrist/image_raw", START + 10**8 * step + 9, image))
    return messages


def write_ros1(name: str, store: Typestore, messages: list[Logged]) -> None:
    writer = rosbag1.Writer(ROS1 / name)
    writer.chunk_threshold = 2000
    if name[:3].upper() in ("BZ2", "LZ4"):
        writer.set_compression(rosbag1.Writer.CompressionFormat[name[:3].upper()])
    writer.open()
    connections = {}
    for number, (topic, time, message) in enumerate(messages):
        publisher = f"/node{number % 2}" if topic == "/jointstate" else "/node"
        if (topic, publisher) not in connections:
            connections[topic, publisher] = writer.add_connection(topic, message.__msgtype__, typestore=store, callerid=publisher)
        if name.endswith(".active") and number == len(messages) - 3:
            writer.chunk_threshold = 1 << 20
        writer.write(connections[topic, publisher], time, store.serialize_ros1(message, message.__msgtype__))
    if name.endswith(".active"):
        # As a recorder that is killed leaves it: the open chunk states no size, and its records follow.
        header = rosbag1.writer.Header()
        header.set_string("compression", "none")
        header.set_uint32("size", 0)
        assert writer.bio
        header.write(writer.bio, rosbag1.reader.RecordType.CHUNK)
        writer.bio.write(struct.pack("<I", 0) + writer.chunks[-1].data.getvalue())
        writer.bio.close()
    else:
        writer.close()


def write_ros2(folder: Path, store: Typestore, messages: Iterable[Logged], mode: CompressionMode = CompressionMode.NONE,
               plugin: StoragePlugin = StoragePlugin.SQLITE3) -> Path:
    writer = rosbag2.Writer(folder, version=9, storage_plugin=plugin)
    writer.set_compression(mode, CompressionFormat.ZSTD)
    connections = {}
    with writer:
        for topic, time, message in messages:
            if topic not in connections:
                connections[topic] = writer.add_connection(topic, message.__msgtype__, typestore=store)
            writer.write(connections[topic], time, store.serialize_cdr(message, message.__msgtype__))
    return folder / f"{folder.name}.db3"


def rewrite(source: Path, name: str, version: int) -> Path:
    """A copy in an older version of the schema, without metadata.yaml. Its small pages make a deep tree."""
    target = SQLITE / name / f"{name}.db3"
    target.parent.mkdir()
    shutil.copy(source, target)
    steps = ["DROP TABLE message_definitions; ALTER TABLE topics DROP COLUMN type_description_hash;"
             "UPDATE schema SET schema_version = 3; DELETE FROM metadata;",
             "DROP TABLE schema; DROP TABLE metadata;",
             "ALTER TABLE topics DROP COLUMN offered_qos_profiles;"]
    with closing(sqlite3.connect(target)) as database:
        database.executescript("".join(steps[:4 - version]) + "PRAGMA page_size = 512; VACUUM;")
    return target


def interrupted(counter: Path, name: str, journal_mode: str) -> None:
    """Copies a database while it is written. Its messages count from 0: 3 were there, and 297 are committed since."""
    with tempfile.TemporaryDirectory() as scratch:
        live = Path(shutil.copy(counter, Path(scratch, f"{name}.db3")))
        with closing(sqlite3.connect(live)) as database:
            database.executescript(f"PRAGMA page_size = 512; VACUUM; PRAGMA journal_mode = {journal_mode}; PRAGMA cache_size = 2;")
            rows = [(n, struct.pack("<4Bi", 0, 1, 0, 0, n)) for n in range(600)]
            insert = "INSERT INTO messages (topic_id, timestamp, data) VALUES (1, ?, ?)"
            for part in rows[3:200], rows[200:300]:
                database.executemany(insert, part)
                database.commit()
            if journal_mode == "DELETE":
                database.execute("UPDATE messages SET timestamp = timestamp + 7")
                database.executemany(insert, rows[300:])
            shutil.copytree(scratch, SQLITE / name)


def main() -> None:
    for folder in ROS1, SQLITE:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    store = store_of(Stores.ROS1_NOETIC)
    messages = mixed(store)
    for name in "none.bag", "bz2.bag", "lz4.bag", "killed.bag.active":
        write_ros1(name, store, messages)
    save_values(ROS1 / "none.bag", ROS1.with_name("ros1.json"))

    store = store_of(Stores.ROS2_HUMBLE)
    messages = mixed(store)
    newest = write_ros2(SQLITE / "v4", store, messages)
    save_values(newest.parent, SQLITE.with_name("sqlite.json"))
    for version in 1, 2, 3:
        rewrite(newest, f"v{version}", version)
    for mode in CompressionMode.FILE, CompressionMode.MESSAGE:
        write_ros2(SQLITE / mode.name.lower(), store, messages, mode)
    write_ros2(SQLITE / "converted", store, messages, CompressionMode.STORAGE, StoragePlugin.MCAP)
    definitions = SQLITE / "definitions/demo/msg"
    definitions.mkdir(parents=True)
    (definitions / "All.msg").write_text(store.generate_msgdef("demo/msg/All", ros_version=2)[0].split("=" * 80)[0])
    (definitions / "Inner.idl").write_text(
        "module demo { module msg { struct Inner { int8 tag; double pair[2]; sequence<string> words; }; }; };\n")

    with tempfile.TemporaryDirectory() as scratch:
        counter = write_ros2(Path(scratch, "n"), store, [("/n", n, store.types["std_msgs/msg/Int32"](n)) for n in range(3)])
        interrupted(counter, "wal", "WAL")
        interrupted(counter, "journal", "DELETE")

        latest = get_typestore(Stores.ROS2_KILTED)
        for release in "kilted", "iron", "humble", "galactic", "foxy":
            store = get_typestore(Stores[f"ROS2_{release.upper()}"])
            kinds = [kind for kind in store.fielddefs if kind in latest.fielddefs and not kind.startswith("libstat")
                     and "Descriptor" not in kind  # Its new field may lie where padding was.
                     and (release == "kilted" or store.hash_rihs01(kind) != latest.hash_rihs01(kind))]
            whole = write_ros2(Path(scratch, release), store,
                               [("/" + kind, n, filled(store, kind)) for n, kind in enumerate(kinds)])
            save_values(whole.parent, rewrite(whole, release, 3).with_name("values.txt"))


def filled(store: Typestore, kind: str) -> Any:
    """A message that no other release reads, unless its lists are of nothing that differs."""
    others = [get_typestore(Stores[f"ROS2_{name}"]) for name in ("FOXY", "KILTED")]
    differs = len({other.hash_rihs01(kind) for other in others if kind in other.fielddefs}) > 1
    tries = [message_of(store, kind) for _ in range(8 if differs else 1)]
    return max(tries, key=lambda message: len(store.serialize_cdr(message, kind)))


if __name__ == "__main__":
    main()
