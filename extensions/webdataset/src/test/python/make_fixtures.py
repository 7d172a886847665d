"""Writes the shards in ../resources with tarfile, as the webdataset library does."""

import io
import tarfile
from pathlib import Path

RESOURCES = Path(__file__).parent.parent / "resources"
LONG = "./" + "größe/" * 30 + "v1.2/猫?"
MEMBERS = {
    "./README": b"notes",
    "./._a.txt": b"\0\5\x16\7",
    "./a.txt": "Zürich\n".encode(),
    "./a.cls": b"7\n",
    "./a.json": b'{"n": 0.10, "big": 12345678901234567890}',
    "./é?.txt": b"",
    f"{LONG}.cls": b"-1",
    f"{LONG}.seg.PNG": b"\x89PNG",
}


def write(name: str, members: dict[str, bytes], form: int, encoding: str = "utf-8") -> None:
    with tarfile.open(RESOURCES / name, "w", format=form, encoding=encoding) as tar:
        folder = tarfile.TarInfo("./")
        folder.type = tarfile.DIRTYPE
        tar.addfile(folder)
        for path, content in members.items():
            info = tarfile.TarInfo(path)
            info.size = len(content)
            info.mtime = 1.5
            tar.addfile(info, io.BytesIO(content))


def write_flagged(name: str, members: list[tuple[str, bytes, bytes]]) -> None:
    with tarfile.open(RESOURCES / name, "w", format=tarfile.GNU_FORMAT) as tar:
        for path, flag, content in members:
            info = tarfile.TarInfo(path)
            info.type = flag
            info.size = len(content)
            tar.addfile(info, io.BytesIO(content))


if __name__ == "__main__":
    write("pax.tar", MEMBERS, tarfile.PAX_FORMAT)
    write("gnu.tar", MEMBERS, tarfile.GNU_FORMAT)
    write("latin1.tar", {"é.txt": b"x"}, tarfile.GNU_FORMAT, "latin-1")
    # Only the second name is too long for its header.
    absolute = {"/" + "k" * 95 + ".txt": b"x", "/" + "k" * 95 + ".json": b"1"}
    write("absolute-pax.tar", absolute, tarfile.PAX_FORMAT)
    write("absolute-gnu.tar", absolute, tarfile.GNU_FORMAT)
    # As tar --label and --listed-incremental write, and as the second volume of tar -M starts.
    write_flagged("incremental.tar", [("v1.0", b"V", b""), ("d/", b"D", b"Ya.txt\0\0"), ("d/a.txt", b"0", b"x")])
    write_flagged("volume.tar", [("a.txt", b"M", b"rest")])
