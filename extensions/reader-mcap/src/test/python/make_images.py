"""Writes ROS images, and their samples as OpenCV and NumPy have them. Run it from the module's folder."""

import csv
import struct
from collections.abc import Iterator

import cv2
import numpy as np

RANDOM = np.random.default_rng(7)
WIDTH, HEIGHT, PADDING = 6, 4, 2


def spelled(samples: np.ndarray) -> str:
    return " ".join(map(repr, samples.ravel().tolist())).replace("nan", "NaN").replace("inf", "Infinity")


def raw(encoding: str, stored: np.ndarray, samples: np.ndarray) -> list[object]:
    rows = [row.tobytes() + bytes(PADDING) for row in stored]
    return [encoding, WIDTH, HEIGHT, len(rows[0]), int(stored.dtype.byteorder == ">"), b"".join(rows).hex(), spelled(samples)]


def noise(kind: str, *shape: int) -> np.ndarray:
    return RANDOM.integers(np.iinfo(kind).min, np.iinfo(kind).max, shape).astype(kind)


def demosaiced(mosaic: np.ndarray, pattern: str) -> np.ndarray:
    """OpenCV's inside. At the edges it copies, which would lose their samples, so there it is the neighbours' mean."""
    colours = np.tile(np.array(list(pattern)).reshape(2, 2), (HEIGHT // 2, WIDTH // 2))
    planes = []
    for colour in "rgb":
        mask = (colours == colour).astype(float)
        sums, counts = (cv2.boxFilter(plane, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
                        for plane in (mask * mosaic, mask))
        planes.append(np.where(mask, mosaic, np.floor(sums / counts + 0.5)))
    rgb = np.dstack(planes).astype(int)
    theirs = cv2.cvtColor(mosaic.astype(mosaic.dtype.newbyteorder("=")), getattr(cv2, f"COLOR_Bayer{pattern.upper()}2RGB"))
    assert (rgb == theirs)[1:-1, 1:-1].all()
    return rgb


def raw_images() -> Iterator[list[object]]:
    depths = RANDOM.normal(2, 1, (HEIGHT, WIDTH))
    depths[0, :3] = np.nan, np.inf, -0.0
    for encoding, kind in (("32FC1", "<f4"), ("32FC1", ">f4"), ("64FC1", ">f8")):
        yield raw(encoding, depths.astype(kind), depths.astype(kind))
    for encoding, kind in (("16SC1", "<i2"), ("32SC1", "<i4")):
        stored = noise(kind, HEIGHT, WIDTH)
        yield raw(encoding, stored, stored)
    for encoding, code in (("yuv422", cv2.COLOR_YUV2RGB_UYVY), ("yuv422_yuy2", cv2.COLOR_YUV2RGB_YUY2)):
        stored = noise("u1", HEIGHT, WIDTH, 2)
        yield raw(encoding, stored, cv2.cvtColor(stored, code))
    for encoding, code in (("nv12", cv2.COLOR_YUV2RGB_NV12), ("nv21", cv2.COLOR_YUV2RGB_NV21)):
        stored = noise("u1", HEIGHT * 3 // 2, WIDTH)
        yield raw(encoding, stored, cv2.cvtColor(stored, code))
    # OpenCV lacks NV24, but each of its pixels is one pair of UYVY.
    luma, chroma = noise("u1", HEIGHT, WIDTH), noise("u1", HEIGHT, WIDTH, 2)
    pairs = np.dstack([chroma[..., 0], luma, chroma[..., 1], luma]).reshape(HEIGHT, 2 * WIDTH, 2)
    yield ["nv24", WIDTH, HEIGHT, WIDTH, 0, (luma.tobytes() + chroma.tobytes()).hex(),
           spelled(cv2.cvtColor(pairs, cv2.COLOR_YUV2RGB_UYVY)[:, ::2])]
    for pattern, kind in (("rggb", "u1"), ("bggr", "<u2"), ("gbrg", ">u2"), ("grbg", "u1")):
        stored = noise(kind, HEIGHT, WIDTH)
        yield raw(f"bayer_{pattern}{8 * stored.itemsize}", stored, demosaiced(stored, pattern))


def rvl(codes: np.ndarray) -> bytes:
    numbers, previous, rest = [], 0, codes.ravel().tolist()
    while rest:
        zeros = next((at for at, code in enumerate(rest) if code), len(rest))
        rest = rest[zeros:]
        others = (rest + [0]).index(0)
        numbers += [zeros, others]
        for code in rest[:others]:
            numbers.append(2 * (code - previous) if code >= previous else 2 * (previous - code) - 1)
            previous = code
        rest = rest[others:]
    digits = ""
    for octal in (f"{number:o}"[::-1] for number in numbers):
        digits += "".join(f"{8 + int(digit):x}" for digit in octal[:-1]) + octal[-1]
    words = np.frombuffer(bytes.fromhex(digits + "0" * (-len(digits) % 8)), ">u4")
    return struct.pack("<II", WIDTH, HEIGHT) + words.astype("<u4").tobytes()


def depth_images() -> Iterator[list[object]]:
    codes = noise("u2", HEIGHT, WIDTH) * (RANDOM.random((HEIGHT, WIDTH)) > 0.3)
    scale, shift = np.float32(10100), np.float32(-1009)
    metres = np.where(codes == 0, np.nan, scale / (codes.astype("f4") - shift))
    png = cv2.imencode(".png", codes)[1].tobytes()
    for suffix, body in (("", png), (" png", png), (" rvl", rvl(codes))):
        for encoding, samples in (("16UC1", codes), ("32FC1", metres)):
            yield [f"{encoding}; compressedDepth{suffix}", (struct.pack("<iff", 0, scale, shift) + body).hex(), spelled(samples)]


for name, cases in (("raw-images", raw_images()), ("depth-images", depth_images())):
    with open(f"src/test/resources/{name}.csv", "w") as file:
        csv.writer(file, lineterminator="\n").writerows(cases)
