"""Makes up flight.csv, the LeRobot dataset reach/ and arm.mcap, with numpy, Pillow, PyAV, pyarrow and rosbags."""

import io
import json
import math
import shutil
import tempfile
from pathlib import Path

import av
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from PIL import Image, ImageDraw
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore

HERE = Path(__file__).parent
JOINTS = ["shoulder", "elbow", "gripper"]
WIDTH, HEIGHT, FPS, FRAMES = 320, 240, 10, 30
START_NS = 1_700_000_000 * 10**9


def flight() -> None:
    lines = ["timestamp,A_pos_x,A_pos_y,A_pos_z,A_quat_x,A_quat_y,A_quat_z,A_quat_w,speed"]
    for i in range(120):
        turn, radius = i / 8, 2 - i / 100
        values = [radius * math.cos(turn), radius * math.sin(turn), i / 50, 0, 0, math.sin(turn / 2), math.cos(turn / 2), radius * 2.5]
        lines.append(",".join([str(START_NS // 1000 + i * 50_000)] + [f"{value:.3f}" for value in values]))
    (HERE / "flight.csv").write_text("\n".join(lines) + "\n")


def angles(seconds: float, episode: int = 0) -> list[float]:
    ease = (1 - math.cos(math.pi * min(seconds, 3) / 3)) / 2
    return [1.5 - (0.7 + 0.04 * episode) * ease, -0.6 - 0.9 * ease, 1 / (1 + math.exp(8 * (seconds - 2.4)))]


def picture(joints: list[float], label: str) -> Image.Image:
    """An arm over a table, with a magenta cube."""
    image = Image.new("RGB", (WIDTH, HEIGHT), (214, 224, 232))
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 200, WIDTH, HEIGHT), (150, 115, 80))
    draw.rectangle((205, 164, 241, 200), (255, 0, 255))
    points, angle = [(70.0, 200.0)], 0.0
    for joint in joints[:2]:
        angle += joint
        points.append((points[-1][0] + 100 * math.cos(angle), points[-1][1] - 100 * math.sin(angle)))
    draw.line(points, (60, 70, 90), 12, "curve")
    for side in (-1, 1):
        finger = angle + side * (0.25 + 0.5 * joints[2])
        draw.line([points[-1], (points[-1][0] + 26 * math.cos(finger), points[-1][1] - 26 * math.sin(finger))], (30, 30, 30), 5)
    draw.text((8, 6), label, (0, 0, 0), font_size=16)
    return image


def reach() -> None:
    root, camera = HERE / "reach", "observation.images.front"
    shutil.rmtree(root, ignore_errors=True)
    paths = {"data": root / "data/chunk-000/file-000.parquet", "episodes": root / "meta/episodes/chunk-000/file-000.parquet",
             "video": root / f"videos/{camera}/chunk-000/file-000.mp4"}
    for path in paths.values():
        path.parent.mkdir(parents=True)
    steps = [(episode, frame) for episode in range(4) for frame in range(FRAMES)]
    with av.open(str(paths["video"]), "w") as video:
        stream = video.add_stream("libsvtav1", FPS, {"g": "10", "crf": "36"}, width=WIDTH, height=HEIGHT, pix_fmt="yuv420p")
        for episode, frame in steps:
            image = picture(angles(frame / FPS, episode), f"episode {episode}, frame {frame}")
            video.mux(stream.encode(av.VideoFrame.from_image(image)))
        video.mux(stream.encode())
    vector = pa.list_(pa.float32(), len(JOINTS))
    pq.write_table(pa.table({
        "action": pa.array([angles((frame + 2) / FPS, episode) for episode, frame in steps], vector),
        "observation.state": pa.array([angles(frame / FPS, episode) for episode, frame in steps], vector),
        "timestamp": pa.array([frame / FPS for _, frame in steps], pa.float32()),
        "frame_index": [frame for _, frame in steps], "episode_index": [episode for episode, _ in steps],
        "index": range(len(steps)), "task_index": [0] * len(steps)}), paths["data"])
    task = "Reach for the cube, and close the gripper."
    pq.write_table(pa.Table.from_pylist([{
        "episode_index": episode, "tasks": [task], "length": FRAMES, "data/chunk_index": 0, "data/file_index": 0,
        "dataset_from_index": episode * FRAMES, "dataset_to_index": (episode + 1) * FRAMES,
        f"videos/{camera}/chunk_index": 0, f"videos/{camera}/file_index": 0,
        f"videos/{camera}/from_timestamp": episode * FRAMES / FPS, f"videos/{camera}/to_timestamp": (episode + 1) * FRAMES / FPS,
    } for episode in range(4)]), paths["episodes"])
    pq.write_table(pa.table({"task_index": [0], "task": [task]}), root / "meta/tasks.parquet")
    features = {name: {"dtype": "float32", "shape": [len(JOINTS)], "names": JOINTS} for name in ("action", "observation.state")}
    features[camera] = {"dtype": "video", "shape": [HEIGHT, WIDTH, 3], "names": ["height", "width", "channels"]}
    for name in ("timestamp", "frame_index", "episode_index", "index", "task_index"):
        features[name] = {"dtype": "float32" if name == "timestamp" else "int64", "shape": [1], "names": None}
    (root / "meta/info.json").write_text(json.dumps({
        "codebase_version": "v3.0", "robot_type": "made-up", "fps": FPS, "total_episodes": 4, "total_frames": len(steps),
        "total_tasks": 1, "chunks_size": 1000, "splits": {"train": "0:4"},
        "data_path": "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet",
        "video_path": "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4", "features": features}) + "\n")


def arm() -> None:
    store = get_typestore(Stores.ROS2_HUMBLE)

    def make(name: str, *values: object) -> object:
        return store.types[name.replace("/", "/msg/")](*values)

    def rigid(kind: str, vector: str, x: float, z: float, pitch: float) -> object:
        return make(kind, make(vector, x, 0.0, z), make("geometry_msgs/Quaternion", 0.0, math.sin(-pitch / 2), 0.0, math.cos(pitch / 2)))

    messages: list[tuple[int, str, object]] = []
    for tick in range(60):
        at, joints = START_NS + tick * 50_000_000, angles(tick / 20)
        stamp = make("builtin_interfaces/Time", at // 10**9, at % 10**9)
        base, upper = (make("std_msgs/Header", stamp, frame) for frame in ("base", "upper_arm"))
        messages.append((at, "/joint_states", make("sensor_msgs/JointState", base, JOINTS, np.array(joints), np.array([]), np.array([]))))
        messages.append((at + 1000, "/tf", make("tf2_msgs/TFMessage", [
            make("geometry_msgs/TransformStamped", header, child, rigid("geometry_msgs/Transform", "geometry_msgs/Vector3", x, 0.0, joint))
            for header, child, x, joint in ((base, "upper_arm", 0.0, joints[0]), (upper, "forearm", 0.4, joints[1]))])))
        pitch = joints[0] + joints[1]
        tip = [0.4 * (of(joints[0]) + of(pitch)) for of in (math.cos, math.sin)]
        messages.append((at + 2000, "/tool", make("geometry_msgs/PoseStamped", base, rigid("geometry_msgs/Pose", "geometry_msgs/Point", *tip, pitch))))
        if tick % 4 == 0:
            jpeg = io.BytesIO()
            picture(joints, f"{tick / 20:.1f} s").save(jpeg, "JPEG", quality=50)
            messages.append((at + 3000, "/camera/compressed", make("sensor_msgs/CompressedImage", base, "jpeg", np.frombuffer(jpeg.getvalue(), np.uint8))))
        if tick == 0:
            cells = [(x / 25, y / 25, 14 <= x <= 16 and abs(y) <= 1) for x in range(-2, 22) for y in range(-8, 9)]
            cloud = np.array([(x, y, 0.12 * on, 0x40C8FF if on else 0x967350) for x, y, on in cells], "<f4,<f4,<f4,<u4")
            fields = [make("sensor_msgs/PointField", name, 4 * i, 7, 1) for i, name in enumerate(["x", "y", "z", "rgb"])]
            messages.append((at, "/points", make("sensor_msgs/PointCloud2", base, 1, len(cloud), fields, False, 16, cloud.nbytes, cloud.view(np.uint8), True)))
        if tick in (0, 44):
            level, text = (20, "reaching for the cube") if tick == 0 else (30, "the gripper closes early")
            messages.append((at, "/rosout", make("rcl_interfaces/Log", stamp, level, "planner", text, "planner.py", "step", tick)))
    with tempfile.TemporaryDirectory() as folder:
        with Writer(Path(folder, "arm"), version=9, storage_plugin=StoragePlugin.MCAP) as bag:
            topics = {topic: message.__msgtype__ for _, topic, message in messages}
            connections = {topic: bag.add_connection(topic, kind, typestore=store) for topic, kind in topics.items()}
            for at, topic, message in sorted(messages, key=lambda each: each[0]):
                bag.write(connections[topic], at, store.serialize_cdr(message, message.__msgtype__))
        shutil.copy(next(Path(folder, "arm").glob("*.mcap")), HERE / "arm.mcap")


if __name__ == "__main__":
    flight()
    reach()
    arm()
