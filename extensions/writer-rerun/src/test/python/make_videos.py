"""Writes small H.264 videos with PyAV. Frame n, of 40 at 10 a second, is grey at 6 n."""

from pathlib import Path

import av
import numpy as np

RESOURCES = Path(__file__).resolve().parent.parent / "resources"


def write(name: str, x264: str, container: dict[str, str]) -> None:
    with av.open(str(RESOURCES / name), "w", options=container) as video:
        stream = video.add_stream("libx264", 10, {"x264-params": x264 + ":scenecut=0:b-adapt=0"}, width=64, height=64, pix_fmt="yuv420p")
        for n in range(40):
            video.mux(stream.encode(av.VideoFrame.from_ndarray(np.full((64, 64, 3), 6 * n, np.uint8))))
        video.mux(stream.encode())


if __name__ == "__main__":
    write("open-gop.mp4", "keyint=8:bframes=2:open-gop=1", {})
    write("fragmented.mp4", "keyint=8:bframes=0", {"movflags": "frag_keyframe+empty_moov"})
    write("packets.h264", "keyint=8:bframes=0", {})
