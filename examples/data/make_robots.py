"""Writes the sources of the LeRobot recipes beside itself, each with its format's own library.

Usage: python make_robots.py aloha pusht bag   (needs h5py, Pillow, zarr and rosbags)
       python make_robots.py rlds              (needs tensorflow-datasets)
They are made up. In frame n of an episode, each action is n, each state is n / 2, and each picture is a grey of 20 n.
"""

import io
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

HERE = Path(__file__).parent
LENGTHS = (3, 4)


def numbers(length: int, width: int, step: float = 1) -> np.ndarray:
    return np.repeat(np.arange(length, dtype="f4")[:, None] * np.float32(step), width, 1)


def pictures(length: int) -> np.ndarray:
    return numbers(length, 16 * 16 * 3, 20).astype("u1").reshape(length, 16, 16, 3)


def jpegs(length: int) -> Iterator[bytes]:
    from PIL import Image

    for picture in pictures(length):
        out = io.BytesIO()
        Image.fromarray(picture).save(out, "JPEG", optimize=True)
        yield out.getvalue()


def fresh(name: str) -> Path:
    shutil.rmtree(HERE / name, ignore_errors=True)
    return HERE / name


def aloha() -> None:
    import h5py

    fresh("aloha").mkdir()
    for number, length in enumerate(LENGTHS):
        with h5py.File(HERE / f"aloha/episode_{number}.hdf5", "w", libver="latest") as file:
            file.attrs["sim"], file.attrs["compress"] = False, True
            file["action"], file["base_action"] = numbers(length, 14), numbers(length, 2)
            file["observations/qpos"] = numbers(length, 14, 0.5)
            images = list(jpegs(length))
            for camera in ("cam_high", "cam_left_wrist"):
                file[f"observations/images/{camera}"] = [np.frombuffer(image.ljust(320, b"\0"), "u1") for image in images]
            file["compress_len"] = np.array([[len(image) for image in images]] * 2, "f4")


def pusht() -> None:
    import zarr

    root = zarr.open_group(fresh("pusht.zarr"), mode="w", zarr_format=2)
    arrays = {"data/action": [numbers(length, 2) for length in LENGTHS],
              "data/state": [numbers(length, 5, 0.5) for length in LENGTHS],
              "data/img": [pictures(length).astype("f4") for length in LENGTHS],
              "meta/episode_ends": [np.cumsum(LENGTHS)]}
    for name, parts in arrays.items():
        root[name] = np.concatenate(parts)


def bag() -> None:
    """Ten messages a second on each topic, with a pause between the episodes."""
    from rosbags.rosbag1 import Writer
    from rosbags.typesys import Stores, get_typestore

    store = get_typestore(Stores.ROS1_NOETIC)
    types = store.types
    joints, image = "sensor_msgs/msg/JointState", "sensor_msgs/msg/CompressedImage"
    (HERE / "teleop.bag").unlink(missing_ok=True)
    with Writer(HERE / "teleop.bag") as writer:
        topics = [writer.add_connection(topic, kind, typestore=store) for topic, kind in
                  (("/leader/joint_states", joints), ("/joint_states", joints), ("/camera/compressed", image))]
        for number, length in enumerate(LENGTHS):
            for frame, jpeg in enumerate(jpegs(length)):
                time = (1_700_000_000 + 10 * number) * 10**9 + frame * 10**8
                header = types["std_msgs/msg/Header"](frame, types["builtin_interfaces/msg/Time"](*divmod(time, 10**9)), "")
                messages = [types[joints](header, ["shoulder", "elbow"], np.full(2, position), np.empty(0), np.empty(0))
                            for position in (float(frame), frame / 2)]
                messages.append(types[image](header, "jpeg", np.frombuffer(jpeg, "u1")))
                for topic, message in zip(topics, messages, strict=True):
                    writer.write(topic, time, store.serialize_ros1(message, topic.msgtype))


def rlds() -> None:
    import tensorflow_datasets as tfds

    tfds.core.utils.gcs_utils._is_gcs_disabled = True
    features = tfds.features

    class Rlds(tfds.core.GeneratorBasedBuilder):
        """Made-up episodes."""

        VERSION = tfds.core.Version("1.0.0")

        def _info(self) -> tfds.core.DatasetInfo:
            step = {"action": features.Tensor(shape=(7,), dtype=np.float32), "reward": np.float32, "is_last": np.bool_,
                    "language_instruction": features.Text(),
                    "observation": {"image": features.Image(shape=(16, 16, 3)),
                                    "state": features.Tensor(shape=(7,), dtype=np.float32)}}
            episode = features.FeaturesDict({"steps": features.Dataset(step)})
            return tfds.core.DatasetInfo(builder=self, features=episode, disable_shuffling=True)

        def _split_generators(self, dl_manager: Any) -> dict[str, Any]:
            return {"train": self._generate_examples()}

        def _generate_examples(self) -> Iterator[tuple[int, dict[str, Any]]]:
            for number, (length, task) in enumerate(zip(LENGTHS, ("open the drawer", "close the drawer"))):
                yield number, {"steps": [
                    {"action": action, "reward": float(frame == length - 1), "is_last": frame == length - 1,
                     "language_instruction": task, "observation": {"image": picture, "state": action / 2}}
                    for frame, (action, picture) in enumerate(zip(numbers(length, 7), pictures(length)))]}

    with tempfile.TemporaryDirectory() as scratch:
        Rlds(data_dir=scratch).download_and_prepare()
        shutil.copytree(Path(scratch, "rlds"), fresh("rlds"))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        {"aloha": aloha, "pusht": pusht, "bag": bag, "rlds": rlds}[name]()
