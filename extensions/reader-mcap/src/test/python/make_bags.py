"""Writes the ROS 2 bags of the tests with rosbags 0.11 (conda-forge). Run it from the module's folder."""

import math
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer
from rosbags.typesys import Stores, get_types_from_idl, get_typestore

BAGS = Path("src/test/resources/bags")
STORE = get_typestore(Stores.ROS2_HUMBLE)
BAR = "=" * 80

# As rosidl generates it and rosbag2 joins it: the root comes first, before what it includes.
WHEEL = r'''// generated from rosidl_adapter/resource/msg.idl.em
#include "builtin_interfaces/msg/Time.idl"
#include "demo/msg/Nothing.idl"

module demo {
  module msg {
    typedef double double__2[2];
    typedef builtin_interfaces::msg::Time builtin_interfaces__msg__Time;
    typedef builtin_interfaces__msg__Time builtin_interfaces__msg__Time__1[1];
    module Wheel_Constants {
      const uint8 LEFT = 1;
      const string NOTE = "a; } // b";
    };
    @verbatim (language="comment", text=
      "A wheel (of a \"cart\"); see http://example.org" "\n"
      "# struct {")
    struct Wheel {
      @default (value=TRUE)
      boolean turns;

      /* Wide after narrow. */
      uint64 ticks;

      demo::msg::Nothing nothing;

      int16 slip;

      @unit (value="m")
      double__2 radii;

      string<8> label;

      sequence<uint8> blob;

      sequence<float, 4> loads;

      builtin_interfaces__msg__Time__1 stamps;
    };
  };
};
'''
IDL = {
    "demo/msg/Wheel": WHEEL,
    "builtin_interfaces/msg/Time": "module builtin_interfaces { module msg { struct Time { int32 sec; uint32 nanosec; }; }; };",
    "demo/msg/Nothing": "module demo { module msg { struct Nothing { uint8 structure_needs_at_least_one_member; }; }; };",
}

Logged = tuple[str, int, Any]


def new(kind: str, *fields: object) -> Any:
    return STORE.types[kind.replace("/", "/msg/")](*fields)


def write(name: str, messages: Iterable[Logged], mode: CompressionMode = CompressionMode.NONE) -> None:
    """Each message comes with its topic and its time in milliseconds."""
    writer = Writer(BAGS / name, version=9, storage_plugin=StoragePlugin.MCAP)
    writer.set_compression(mode, CompressionFormat.ZSTD)
    connections = {}
    with writer:
        for topic, millis, message in messages:
            kind = message.__msgtype__
            if topic not in connections and kind in IDL:
                text = "\n".join(f"{BAR}\nIDL: {part}\n{idl}" for part, idl in IDL.items())
                connections[topic] = writer.add_connection(topic, kind, msgdef=text, rihs01=STORE.hash_rihs01(kind))
            elif topic not in connections:
                connections[topic] = writer.add_connection(topic, kind, typestore=STORE)
            data = bytes(STORE.serialize_cdr(message, kind))
            writer.write(connections[topic], millis * 1_000_000, data.replace(b"caf?", b"caf\xe9"))


def header(seconds: int = 0, frame: str = "map") -> Any:
    return new("std_msgs/Header", new("builtin_interfaces/Time", seconds, 7), frame)


def yaw(degrees: float) -> Any:
    half = math.radians(degrees) / 2
    return new("geometry_msgs/Quaternion", 0.0, 0.0, math.sin(half), math.cos(half))


def pose(x: float, degrees: float) -> Any:
    return new("geometry_msgs/Pose", new("geometry_msgs/Point", x, 0.0, 0.0), yaw(degrees))


def transform(x: float, degrees: float = 0) -> Any:
    return new("geometry_msgs/Transform", new("geometry_msgs/Vector3", x, 0.0, 0.0), yaw(degrees))


def tf(**children: tuple[float, float]) -> Any:
    return new("tf2_msgs/TFMessage",
               [new("geometry_msgs/TransformStamped", header(), child, transform(*at)) for child, at in children.items()])


def joints(**positions: float) -> Any:
    return new("sensor_msgs/JointState", header(), [*positions], np.array([*positions.values()], float), np.zeros(0), np.zeros(0))


def trajectory(**positions: float) -> Any:
    """It has as many points as joints."""
    points = [new("trajectory_msgs/JointTrajectoryPoint", np.array([*positions.values()], float) + 1000 * step,
                  *[np.zeros(0)] * 3, new("builtin_interfaces/Duration", step, 0)) for step in range(2)]
    return new("trajectory_msgs/JointTrajectory", header(), [*positions], points)


def bodies(**positions: float) -> Any:
    return new("sensor_msgs/MultiDOFJointState", header(), [*positions], [transform(x) for x in positions.values()], [], [])


def robot() -> Iterator[Logged]:
    """The clock ticks a quarter of the way from 0 to 40 ms. The turn from 160 to -120 degrees is one of 80."""
    yield "/clock", 10, new("std_msgs/Int32", 0)
    for millis, x, degrees in (0, 0.0, 160), (40, 4.0, -120):
        yield "/pose", millis, new("geometry_msgs/PoseStamped", header(millis), pose(x, degrees))
        yield "/poses", millis, new("geometry_msgs/PoseArray", header(millis), [pose(x, degrees)])
        yield "/frames", millis, new("geometry_msgs/PoseStamped", header(frame=f"f{millis}"), pose(x, degrees))
    yield "/tf", 0, tf(hand=(0, 160), foot=(100, 0))
    yield "/tf", 12, tf(camera=(-9, 0))
    yield "/tf", 40, tf(foot=(104, 0), hand=(4, -120))
    for topic, make in ("/joints", joints), ("/trajectory", trajectory), ("/bodies", bodies):
        yield topic, 0, make(a=0, b=100)
        yield topic, 40, make(b=104, a=4)
        yield topic + "_shared", 0, make(a=0, b=100)
        yield topic + "_shared", 12, make(left=-9, right=-9)
        yield topic + "_shared", 40, make(a=4, b=104)
    for millis, child in (0, "hand"), (12, "camera"), (40, "hand"):
        yield "/child", millis, new("geometry_msgs/TransformStamped", header(), child, transform(millis / 10))
    for millis, text in (0, "plain"), (5000, "caf?"):
        yield "/log", millis, new("diagnostic_msgs/KeyValue", "key", text)


def wheel() -> Any:
    for idl in IDL["demo/msg/Nothing"], WHEEL:
        STORE.register(get_types_from_idl(idl))
    return new("demo/Wheel", True, 2**64 - 1, new("demo/Nothing", 0), -2, np.array([0.5, 1.5]), "left",
               np.array([1, 2], np.uint8), np.array([2.5], np.float32), [new("builtin_interfaces/Time", 3, 4)])


if __name__ == "__main__":
    shutil.rmtree(BAGS, ignore_errors=True)
    write("robot", sorted(robot(), key=lambda logged: logged[1]), CompressionMode.STORAGE)
    write("idl", [("/wheel", 0, wheel())])
    for by in CompressionMode.FILE, CompressionMode.MESSAGE:
        write(by.name.lower(), [("/n", n, new("std_msgs/Int32", n)) for n in range(3)], by)
