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


if __name__ == "__main__":
    write("pax.tar", MEMBERS, tarfile.PAX_FORMAT)
    write("gnu.tar", MEMBERS, tarfile.GNU_FORMAT)
    write("latin1.tar", {"é.txt": b"x"}, tarfile.GNU_FORMAT, "latin-1")
