"""Made-up demonstrations, and the files that labs keep them in."""

import io
import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import av
import h5py
import numpy as np
import pandas as pd
from PIL import Image

IDLE = 3
FRONT, WRIST, DEPTH = (f"observation.images.{name}" for name in ("front", "wrist", "depth"))
RANDOM = np.random.default_rng(0)


@dataclass(frozen=True)
class Episode:
    """Each feature and camera by its name in the dataset, with frames along the first axis."""

    task: str
    values: dict[str, np.ndarray]

    def __len__(self) -> int:
        return len(self.values["action"])

    def cut(self, start: int, end: int) -> "Episode":
        return replace(self, values={name: frames[start:end] for name, frames in self.values.items()})


def film(length: int, height: int, width: int) -> np.ndarray:
    """Smooth pictures that have nothing in common, so that one that is a frame late cannot pass."""
    seeds = RANDOM.integers(0, 256, (length, 4, 4, 3), np.uint8)
    return np.stack([Image.fromarray(seed).resize((width, height), Image.Resampling.BILINEAR) for seed in seeds])


def motion(length: int, width: int, dtype: type) -> np.ndarray:
    """It rests until frame IDLE, and again for the last IDLE frames."""
    return RANDOM.normal(size=(length, width)).astype(dtype)[np.arange(length).clip(IDLE, length - IDLE - 1)]


def write_robomimic(path: Path) -> list[Episode]:
    episodes = []
    with h5py.File(path, "w") as file:
        for number, length in enumerate((13, 10, 17, 12)):
            arrays = {
                ("action", "actions"): motion(length, 3, np.float64),
                ("observation.state", "obs/joints"): motion(length, 2, np.float32),
                ("observation.poses", "obs/poses"): RANDOM.random((length, 2, 3), np.float32),
                ("next.reward", "rewards"): RANDOM.random(length, np.float32),
                (FRONT, "obs/front"): film(length, 64, 96),
                (WRIST, "obs/wrist"): film(length, 34, 50),
                (DEPTH, "obs/depth"): RANDOM.integers(0, 1 << 16, (length, 8, 12), np.uint16),
            }
            for (_, key), frames in arrays.items():
                file[f"data/demo_{number}/{key}"] = frames
            episodes.append(Episode("lift", {name: frames for (name, _), frames in arrays.items()}))
    return episodes


def jpeg(picture: np.ndarray) -> bytes:
    out = io.BytesIO()
    Image.fromarray(picture).save(out, "JPEG")
    return out.getvalue()


def write_aloha(folder: Path) -> list[Episode]:
    """An episode in each file, with JPEGs padded to one length."""
    folder.mkdir()
    episodes = []
    for number, length in enumerate((9, 11)):
        images = [jpeg(picture) for picture in film(length, 72, 96)]
        arms, base, joints = (motion(length, width, np.float32) for width in (14, 2, 14))
        with h5py.File(folder / f"episode_{number}.hdf5", "w") as file:
            file["action"], file["base_action"], file["observations/qpos"] = arms, base, joints
            longest = max(map(len, images))
            file["observations/images/cam_high"] = [np.frombuffer(image.ljust(longest, b"\0"), np.uint8) for image in images]
            file["compress_len"] = np.array([[len(image) for image in images]], np.float32)
        pictures = np.stack([Image.open(io.BytesIO(image)) for image in images])
        episodes.append(Episode("fold", {"action": np.hstack([arms, base]), "observation.state": joints, FRONT: pictures}))
    return episodes


def write_h264(path: Path, pictures: np.ndarray, fps: int) -> None:
    """With B-frames and one key frame, as a default encoder makes it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(path), "w") as container:
        stream = container.add_stream("h264", fps, options={"bf": "2", "crf": "18", "x264-params": "scenecut=0:b-adapt=0"})
        stream.height, stream.width = pictures.shape[1:3]
        for picture in pictures:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))
        container.mux(stream.encode())


def write_version_2_1(root: Path, fps: int) -> list[Episode]:
    tasks = ["wave", "点头"]
    episodes = [Episode(tasks[number % 2], {"action": motion(length, 2, np.float32), FRONT: film(length, 64, 64)})
                for number, length in enumerate((11, 14, 9))]
    (root / "meta").mkdir(parents=True)
    (root / "data/chunk-000").mkdir(parents=True)
    start, statistics = 0, []
    for number, episode in enumerate(episodes):
        frames, action, pictures = np.arange(len(episode)), episode.values["action"], episode.values[FRONT]
        table = pd.DataFrame({"action": list(action), "timestamp": np.float32(frames / fps), "frame_index": frames,
                              "episode_index": number, "index": start + frames, "task_index": number % 2})
        table.to_parquet(root / f"data/chunk-000/episode_{number:06d}.parquet")
        write_h264(root / f"videos/chunk-000/{FRONT}/episode_{number:06d}.mp4", pictures, fps)
        samples = {"action": action, FRONT: pictures.reshape(-1, 3, 1, 1) / 255}
        statistics.append({name: {kind: getattr(values, kind)(0).tolist() for kind in ("min", "max", "mean", "std")}
                           | {"count": [len(episode)]} for name, values in samples.items()})
        start += len(episode)

    def write_lines(name: str, rows: list[dict[str, Any]]) -> None:
        (root / "meta" / name).write_text("".join(json.dumps(row) + "\n" for row in rows))

    features = {name: {"dtype": str(table[name].dtype), "shape": [1], "names": None} for name in table.columns[1:]}
    features["action"] = {"dtype": "float32", "shape": [2], "names": ["pan", "tilt"]}
    features[FRONT] = {"dtype": "video", "shape": [64, 64, 3], "names": ["height", "width", "channels"]}
    write_lines("info.json", [{
        "codebase_version": "v2.1", "robot_type": "koch", "fps": fps, "chunks_size": 1000, "features": features,
        "total_episodes": len(episodes), "total_frames": start, "total_tasks": len(tasks),
        "data_path": "data/chunk-{episode_chunk:03d}/episode_{episode_index:06d}.parquet",
        "video_path": "videos/chunk-{episode_chunk:03d}/{video_key}/episode_{episode_index:06d}.mp4"}])
    write_lines("tasks.jsonl", [{"task_index": index, "task": task} for index, task in enumerate(tasks)])
    write_lines("episodes.jsonl", [{"episode_index": number, "tasks": [episode.task], "length": len(episode)}
                                   for number, episode in enumerate(episodes)])
    write_lines("episodes_stats.jsonl", [{"episode_index": number, "stats": stats} for number, stats in enumerate(statistics)])
    return episodes
