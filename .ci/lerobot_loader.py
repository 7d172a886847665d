"""Writes and edits LeRobot datasets with ./sluice, reads them as LeRobot's loader does, and compares each frame with its source."""

import json
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import av
import datasets
import numpy as np
import pandas as pd

from lerobot_sources import DEPTH, IDLE, WRIST, Episode, write_aloha, write_robomimic, write_version_2_1

SLUICE = Path(__file__).resolve().parent.parent / "sluice"
TOLERANCE_S = 1e-4
# The most that a sample of a lossy picture may be off, on average.
LOSS = 8


def feature_of(entry: dict[str, Any]) -> Any:
    dtype, shape = entry["dtype"], tuple(entry["shape"])
    if dtype == "image":
        return datasets.Image()
    if len(shape) > 1:
        return getattr(datasets, f"Array{len(shape)}D")(shape=shape, dtype=dtype)
    return datasets.Value(dtype) if shape == (1,) else datasets.Sequence(datasets.Value(dtype), length=shape[0])


class Loader:
    """The steps of LeRobotDataset. Episodes, frames and tasks are all found by their row."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.info = json.loads((root / "meta/info.json").read_text())
        self.tasks = pd.read_parquet(root / "meta/tasks.parquet")
        self.episodes = self.table("meta/episodes", None)
        stored = {name: entry for name, entry in self.info["features"].items() if entry["dtype"] != "video"}
        self.frames = self.table("data", datasets.Features({name: feature_of(entry) for name, entry in stored.items()}))
        self.videos = self.info["features"].keys() - stored.keys()
        assert self.info["codebase_version"] == "v3.0"
        assert set(self.frames.unique("episode_index")) == set(range(self.info["total_episodes"]))

    def table(self, folder: str, features: datasets.Features | None) -> datasets.Dataset:
        paths = sorted(map(str, (self.root / folder).glob("*/*.parquet")))
        return datasets.Dataset.from_parquet(paths, features=features, cache_dir=f"{self.root}.cache")

    def __len__(self) -> int:
        return self.info["total_frames"]

    def __getitem__(self, row: int) -> dict[str, Any]:
        """A frame, with the action after it as delta_timestamps would give it."""
        item = self.frames[row]
        episode = self.episodes[item["episode_index"]]
        following = max(episode["dataset_from_index"], min(episode["dataset_to_index"] - 1, item["index"] + 1))
        pictures = {camera: self.picture(episode, camera, item["timestamp"]) for camera in self.videos}
        return item | pictures | {"task": self.tasks.iloc[item["task_index"]].name, "next action": self.frames[following]["action"]}

    def picture(self, episode: dict[str, Any], camera: str, timestamp: float) -> np.ndarray:
        wanted = episode[f"videos/{camera}/from_timestamp"] + timestamp
        path = self.info["video_path"].format(
            video_key=camera, **{key: episode[f"videos/{camera}/{key}"] for key in ("chunk_index", "file_index")})
        decoded = []
        with av.open(str(self.root / path)) as container:
            stream = container.streams.video[0]
            container.seek(round(wanted / stream.time_base) - 1, backward=True, stream=stream)
            for frame in container.decode(stream):
                decoded.append((abs(np.float32(frame.time) - np.float32(wanted)), frame))
                if frame.time >= wanted:
                    break
            distance, nearest = min(decoded, key=lambda pair: pair[0])
            assert distance <= TOLERANCE_S, f"{path} has no picture at {wanted} s"
            # LeRobot's other decoder finds a picture by its number.
            assert abs(round(wanted * stream.average_rate) / stream.average_rate - nearest.time) <= TOLERANCE_S, path
            return nearest.to_ndarray(format="rgb24")


def compare_picture(found: np.ndarray, sources: np.ndarray, row: int, is_exact: bool, where: str) -> None:
    assert found.shape == sources[row].shape, f"{where} has the shape {found.shape}"
    errors = np.abs(sources.astype(np.int32) - found).reshape(len(sources), -1).mean(1)
    assert errors[row] <= (0 if is_exact else LOSS), f"{where} is off by {errors[row]}"
    assert errors[row] == errors.min(), f"{where} is the picture of frame {errors.argmin()}"


def compare_statistics(root: Path, sources: dict[str, np.ndarray]) -> None:
    stats = json.loads((root / "meta/stats.json").read_text())
    for name, frames in sources.items():
        is_camera = name.startswith("observation.images.")
        width = 1 if frames.ndim == 1 or name == DEPTH else frames.shape[-1]
        is_colour = is_camera and name != DEPTH
        samples = frames.reshape(-1, width).astype(np.float64) / (255 if is_colour else 1)
        expected = {"mean": samples.mean(0), "std": samples.std(0)}
        if not is_camera:
            expected |= {"min": samples.min(0), "max": samples.max(0)}
            expected |= {f"q{percent:02d}": np.percentile(samples, percent, 0) for percent in (1, 10, 50, 90, 99)}
        for kind, values in expected.items():
            np.testing.assert_allclose(stats[name][kind], values.reshape(-1, 1, 1) if is_camera else values,
                                       rtol=1e-6, atol=0.02 if is_colour else 1e-9, err_msg=f"{root.name}: {kind} of {name}")


class Trial:
    """Makes datasets in a folder, and holds each to the episodes that it should have."""

    def __init__(self, folder: Path, load: Callable[[Path], Any]) -> None:
        self.folder = folder
        self.load = load

    def sluice(self, *words: object) -> None:
        run = subprocess.run([SLUICE, *map(str, words)], cwd=self.folder, capture_output=True, text=True)
        assert run.returncode == 0 and "warning" not in run.stderr, f"{words}: {run.stderr}"

    def convert(self, name: str, *words: object) -> None:
        self.sluice("convert", *words, "-o", f"{name}/", "--to", "lerobot")

    def holds(self, name: str, episodes: list[Episode], fps: float, is_exact: bool = False) -> None:
        root = self.folder / name
        dataset = self.load(root)
        sources = {key: np.concatenate([episode.values[key] for episode in episodes]) for key in episodes[0].values}
        features = json.loads((root / "meta/info.json").read_text())["features"]
        assert features.keys() - sources.keys() == {"timestamp", "frame_index", "episode_index", "index", "task_index"}
        places = [(number, frame) for number, episode in enumerate(episodes) for frame in range(len(episode))]
        assert len(dataset) == len(places), f"{name} has {len(dataset)} frames, not {len(places)}"
        for row, (number, frame) in enumerate(places):
            item, episode = dataset[row], episodes[number]
            place = [item[key] for key in ("index", "episode_index", "frame_index", "timestamp", "task")]
            assert place == [row, number, frame, np.float32(frame / fps), episode.task], f"{name}, frame {row}: {place}"
            np.testing.assert_array_equal(item["next action"], episode.values["action"][min(frame + 1, len(episode) - 1)])
            for key, frames in sources.items():
                where = f"{name}, frame {row}: {key}"
                if key.startswith("observation.images."):
                    compare_picture(np.asarray(item[key]), frames, row, is_exact or key == DEPTH, where)
                else:
                    assert features[key]["dtype"] == frames.dtype, where
                    np.testing.assert_array_equal(item[key], frames[row], where)
        compare_statistics(root, sources)
        self.sluice("check", root)
        print(f"{name}: {len(episodes)} episodes and {len(places)} frames agree", flush=True)


def robot(*settings: str) -> list[str]:
    return [word for setting in settings for word in ("--robot", setting)]


def trimmed(episodes: list[Episode]) -> list[Episode]:
    return [episode.cut(IDLE, len(episode) - IDLE) for episode in episodes]


def from_hdf5(trial: Trial) -> None:
    episodes, fps = write_robomimic(trial.folder / "demos.hdf5"), 29.97
    source = ["demos.hdf5", "-r", "groups=/data/demo_*", *robot(
        f"fps={fps}", "task=lift", "actionKey=actions", "stateKey=obs/joints", "extraObservationKeys=poses=obs/poses",
        "featureKeys=next.reward=rewards", "videoKeys=front=obs/front,wrist=obs/wrist,depth=obs/depth")]
    trial.convert("raw", *source)
    trial.holds("raw", episodes, fps)
    trial.convert("pictures", *source, "--pictures")
    trial.holds("pictures", episodes, fps, is_exact=True)

    trial.convert("dropped", "raw", "--where", "episode_index != 1", "--rename-task", "lift=raise")
    kept = [replace(episode, task="raise") for episode in episodes[:1] + episodes[2:]]
    trial.holds("dropped", kept, fps)
    trial.convert("merged", "dropped", "raw")
    trial.holds("merged", kept + episodes, fps)
    trial.convert("trimmed", "raw", "--trim-idle", "0.001", "--drop-features", "wrist")
    trial.holds("trimmed", [replace(episode, values={key: frames for key, frames in episode.values.items() if key != WRIST})
                            for episode in trimmed(episodes)], fps)

    trial.convert("split", "raw", "--split", "train=0.75,test=0.25")
    (length,) = pd.read_parquet(trial.folder / "split/test/meta/episodes")["length"]
    trial.holds("split/test", [episode for episode in episodes if len(episode) == length], fps)
    trial.holds("split/train", [episode for episode in episodes if len(episode) != length], fps)


def from_padded_jpegs(trial: Trial) -> None:
    episodes = write_aloha(trial.folder / "aloha")
    source = ["aloha", *robot("fps=50", "task=fold", "actionKey=action,base_action", "stateKey=observations/qpos",
                              "videoKeys=front=observations/images/cam_high")]
    trial.convert("jpegs", *source)
    trial.holds("jpegs", episodes, 50)
    trial.convert("jpeg-pictures", *source, "--pictures")
    trial.holds("jpeg-pictures", episodes, 50, is_exact=True)


def from_version_2(trial: Trial) -> None:
    episodes = write_version_2_1(trial.folder / "v2.1", 30)
    trial.sluice("check", "v2.1")
    trial.convert("upgraded", "v2.1")
    trial.holds("upgraded", episodes, 30)
    trial.convert("upgraded-trimmed", "upgraded", "--trim-idle", "0.001")
    trial.holds("upgraded-trimmed", trimmed(episodes), 30)


CASES = (from_hdf5, from_padded_jpegs, from_version_2)

if __name__ == "__main__":
    datasets.disable_progress_bars()
    with tempfile.TemporaryDirectory() as scratch:
        for case in CASES:
            case(Trial(Path(scratch), Loader))
