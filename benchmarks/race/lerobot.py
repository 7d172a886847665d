"""Turns 50 episodes with two 480x640 cameras from HDF5 into a LeRobot dataset, in a 512 MB heap, and drops one of them.

From the project's root: benchmarks/peers benchmarks/race/lerobot.py [--frames 40] [--episodes 50]
Beside it run a script that does as LeRobot does, and the encoder alone. All use SVT-AV1 with LeRobot's settings.
The input and the encoder's frames take 3.7 MB of disk and memory for each frame.
"""

import argparse
import io
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import av
import h5py
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from PIL import Image

from race import timed

HEIGHT, WIDTH, FPS = 480, 640, 30
CAMERAS = ("front", "wrist")
ENCODER = {"g": "2", "crf": "30", "preset": "12"}
CORES = len(os.sched_getaffinity(0))


def texture(random: np.random.Generator, height: int, width: int) -> np.ndarray:
    """Blotches of three sizes, of which the finer are fainter, as in a photograph."""
    def layer(size: int) -> np.ndarray:
        coarse = Image.fromarray(random.integers(0, 256, (height // size, width // size, 3), np.uint8))
        return np.asarray(coarse.resize((width, height), Image.Resampling.BICUBIC))

    return (0.65 * layer(80) + 0.22 * layer(16) + 0.1 * layer(4)).astype(np.uint8)


def make(path: Path, episodes: int, frames: int) -> None:
    """Each camera pans over a scene in which a block moves, with a sensor's noise."""
    random = np.random.default_rng(0)
    scene, block = texture(random, 2 * HEIGHT, 2 * WIDTH), texture(random, 160, 160)
    noise = random.integers(0, 4, (7, HEIGHT, WIDTH, 3), np.uint8)
    with h5py.File(path, "w") as file:
        for episode in range(episodes):
            demo = file.create_group(f"data/demo_{episode}")
            demo["actions"], demo["obs/joints"] = random.normal(size=(2, frames, 7)).astype(np.float32)
            for camera in CAMERAS:
                pictures = demo.create_dataset(f"obs/{camera}", (frames, HEIGHT, WIDTH, 3), np.uint8)
                phase = random.uniform(0, 7)
                for frame in range(frames):
                    x, y = 0.5 + np.cos(phase + frame / 90) / 2, 0.5 + np.sin(phase + frame / 70) / 2
                    picture = scene[int(y * HEIGHT):, int(x * WIDTH):][:HEIGHT, :WIDTH].copy()
                    picture[int(x * (HEIGHT - 160)):, int(y * (WIDTH - 160)):][:160, :160] = block
                    pictures[frame] = picture + noise[frame % len(noise)]


def encode(frames: Iterable[av.VideoFrame], target: str | io.BytesIO, options: dict[str, str]) -> None:
    with av.open(target, "w", format="mp4") as container:
        stream = container.add_stream("libsvtav1", FPS, options=options)
        stream.height, stream.width, stream.pix_fmt = HEIGHT, WIDTH, "yuv420p"
        for frame in frames:
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


def as_lerobot_does(source: Path, target: Path) -> None:
    """A PNG for each frame, then both cameras at once. It leaves out LeRobot's statistics and its joining of videos."""
    def encode_folder(folder: Path) -> None:
        frames = (av.VideoFrame.from_image(Image.open(png).convert("RGB")) for png in sorted(folder.iterdir()))
        encode(frames, f"{folder}.mp4", ENCODER)
        shutil.rmtree(folder)

    with h5py.File(source) as file, ThreadPoolExecutor(len(CAMERAS)) as pool:
        for name, demo in file["data"].items():
            folders = [target / "videos" / camera / name for camera in CAMERAS]
            for camera, folder in zip(CAMERAS, folders):
                folder.mkdir(parents=True)
                for frame, picture in enumerate(demo[f"obs/{camera}"]):
                    Image.fromarray(picture).save(folder / f"frame-{frame:06d}.png", compress_level=1)
            list(pool.map(encode_folder, folders))
            table = pa.table({"action": list(demo["actions"][:]), "observation.state": list(demo["obs/joints"][:])})
            pq.write_table(table, target / f"{name}.parquet")


def encoder_alone(source: Path, pixels: str) -> float:
    """The seconds for frames that are in memory in a pixel format, with an encoder on each core."""
    with h5py.File(source) as file:
        clips = [[av.VideoFrame.from_ndarray(picture, format="rgb24").reformat(format=pixels) for picture in demo[f"obs/{camera}"]]
                 for demo in file["data"].values() for camera in CAMERAS]
    start = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(lambda clip: encode(clip, io.BytesIO(), ENCODER | {"svtav1-params": "lp=1"}), clips))
    return time.perf_counter() - start


def expect_frames(dataset: Path, expected: int) -> None:
    found = [sum(pq.read_metadata(path).num_rows for path in dataset.rglob("*.parquet") if "meta" not in path.parts[-4:])]
    for camera in sorted((dataset / "videos").iterdir()):
        found.append(0)
        for path in camera.rglob("*.mp4"):
            with av.open(str(path)) as container:
                found[-1] += sum(packet.size > 0 for packet in container.demux())
    if found != [expected] * (1 + len(CAMERAS)):
        sys.exit(f"{dataset.name}: its table and cameras have {found} frames, not {expected}")


def race(episodes: int, frames: int, scratch: Path) -> None:
    source, ours, theirs, dropped = (scratch / name for name in ("demos.hdf5", "sluice", "script", "dropped"))
    make(source, episodes, frames)
    os.sync()
    timed(["./sluice", "--version"])
    keys = [f"fps={FPS}", "task=lift", "actionKey=actions", "stateKey=obs/joints",
            "videoKeys=" + ",".join(f"{camera}=obs/{camera}" for camera in CAMERAS)]
    convert, peak, _ = timed(["./sluice", "convert", str(source), "-r", "groups=/data/demo_*", "-o", f"{ours}/", "--to", "lerobot",
                              *(word for key in keys for word in ("--robot", key))])
    print(f"sluice convert   {convert:7.1f} s {peak:5.0f} MB peak", flush=True)
    drop, peak, _ = timed(["./sluice", "convert", str(ours), "--where", f"episode_index != {episodes // 2}",
                           "-o", f"{dropped}/", "--to", "lerobot"])
    print(f"sluice drop      {drop:7.1f} s {peak:5.0f} MB peak", flush=True)
    start = time.perf_counter()
    as_lerobot_does(source, theirs)
    script = time.perf_counter() - start
    print(f"as LeRobot does  {script:7.1f} s", flush=True)
    encoder, from_rgb = encoder_alone(source, "yuv420p"), encoder_alone(source, "rgb24")
    print(f"encoder alone    {encoder:7.1f} s, or {from_rgb:.1f} s from RGB", flush=True)

    for dataset, count in ((ours, episodes), (theirs, episodes), (dropped, episodes - 1)):
        expect_frames(dataset, count * frames)
        print(f"{dataset.name:17}{sum(path.stat().st_size for path in dataset.rglob('*.mp4')) / 1e6:7.1f} MB of video")
    for name, ratio, target in (("convert / script", convert / script, 0.6), ("convert / encoder", convert / encoder, 1.2),
                                ("drop / convert", drop / convert, 0.1)):
        print(f"{name:19}{ratio:5.2f}, at most {target} is the target")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=40, help="in each episode")
    parser.add_argument("--episodes", type=int, default=50)
    arguments = parser.parse_args()
    os.environ |= {"JAVA_OPTS": "-Xmx512m", "SVT_LOG": "1"}
    with tempfile.TemporaryDirectory() as folder:
        race(arguments.episodes, arguments.frames, Path(folder))
