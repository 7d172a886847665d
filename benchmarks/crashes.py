"""Kills each file writer at random moments, fills its disk, and runs two at once. The output must be the old or the new.

From the project's root: python3 benchmarks/crashes.py [--kills N] [--small FOLDER] [NAME_PART]
--small names a folder on a file system of about 24 MB, such as a tmpfs, which is filled. Without it, the size of a file
is limited instead. It exits with 1 if any output is neither.
"""

import argparse
import hashlib
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SLUICE = str(Path("sluice").resolve())
ROLL_ROWS = 50
PUSHER = """
import io.sluice.*;

public class Pusher {
    public record Event(String writer, long n, String kind) {}

    public static void main(String[] args) {
        try (TableWriter<Event> events = Sluice.newWriter(
                args[0], Event.class, RollOptions.rollRows(%d), FileOptions.partitionBy("kind"))) {
            for (long n = 0, told = 0; n < Long.parseLong(args[2]); n++) {
                events.add(new Event(args[1], n, "k" + n %% 3));
                if (events.publishedRows() > told) {
                    System.out.println(told = events.publishedRows());
                }
            }
            events.commit();
        }
    }
}
""" % ROLL_ROWS
State = dict[str, str]
Process = subprocess.Popen[str]


@dataclass(frozen=True)
class Case:
    name: str
    output: str
    flags: tuple[str, ...]
    appends: bool = False

    def command(self, source: Path, folder: Path) -> list[str]:
        mode = "--append" if self.appends else "--overwrite"
        return [SLUICE, "convert", str(source), "-o", f"{folder}/{self.output}", mode, *self.flags]


SHAPES = {"shards": ("--shard-size", "200"), "split": ("--split", "train=0.8,test=0.2")}
CASES = [
    *(Case(f"{form} file", f"out.{form}", ()) for form in ("csv", "tsv", "arrow", "tar")),
    *(Case(f"{form} {shape}", f"out.{form}/", flags) for form in ("csv", "tsv", "arrow", "tar") for shape, flags in SHAPES.items()),
    Case("append one shard", "out.parquet/", ("--sidecar",), appends=True),
    Case("append shards", "out.csv/", SHAPES["shards"], appends=True),
    Case("append partitions", "out.parquet/", ("--partition-by", "kind", "--sidecar"), appends=True),
]


def start(command: list[str], file_bytes: int | None = None) -> Process:
    def limit() -> None:
        if file_bytes is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes, file_bytes))

    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=limit)


def run(command: list[str]) -> None:
    subprocess.run(command, check=True, capture_output=True)


def state_of(output: Path) -> State:
    files = [output] if output.is_file() else output.rglob("*")
    return {str(file.relative_to(output)): hashlib.sha256(file.read_bytes()).hexdigest() for file in files if file.is_file()}


def wait_for(process: Process, holds: Callable[[], bool]) -> None:
    while process.poll() is None and not holds():
        time.sleep(0.0002)


def fill(folder: Path, left: int) -> Path:
    filler = folder / "filler"
    filler.write_bytes(bytes(max(0, shutil.disk_usage(folder).free - left)))
    return filler


def settle(output: Path) -> bool:
    """Lets a reader put back a folder that is missing, and tells whether it was."""
    if output.exists():
        return False
    subprocess.run([SLUICE, "cat", str(output), "--limit", "1"], capture_output=True)
    return True


class Trial:
    """One case, with the outputs that unbroken runs give."""

    def __init__(self, case: Case, work: Path) -> None:
        self.case, self.work = case, work
        self.folder = Path(tempfile.mkdtemp(dir=work))
        self.outcomes: Counter[str] = Counter()
        run(case.command(work / "old.jsonl", self.folder))
        self.pristine = Path(shutil.copytree(self.folder, f"{self.folder}-old"))
        self.old = self.state()
        process = self.start("new")
        wait_for(process, self.is_staging)
        began = time.monotonic()
        process.communicate()
        self.seconds = time.monotonic() - began
        self.new = self.state()
        self.bytes = sum(file.stat().st_size for file in self.folder.rglob("*") if file.is_file())

    def start(self, source: str, file_bytes: int | None = None) -> Process:
        return start(self.case.command(self.work / f"{source}.jsonl", self.folder), file_bytes)

    def state(self) -> State:
        return state_of(self.folder / self.case.output)

    def is_staging(self) -> bool:
        return any(self.folder.glob(".*.sluice-tmp/output"))

    def reset(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(self.pristine, self.folder)

    def note(self, event: str, allowed: dict[str, State]) -> None:
        state = self.state()
        self.outcomes[f"{event}: " + next((name for name, files in allowed.items() if files == state), "BROKEN")] += 1

    def kill(self, number: int) -> None:
        self.reset()
        process = self.start("new")
        wait_for(process, self.is_staging)
        if number % 3 == 0 and self.case.output.endswith("/"):
            # Publishing takes a few milliseconds, so a third of the kills are aimed at it.
            wait_for(process, (self.folder / f".{self.case.output[:-1]}.sluice-tmp/publication").exists)
            time.sleep(random.uniform(0, 0.002))
        else:
            time.sleep(random.uniform(0, self.seconds))
        process.kill()
        process.communicate()
        event = "ended first" if process.returncode == 0 else "kill"
        self.note(event + (", put back" if settle(self.folder / self.case.output) else ""), {"old": self.old, "new": self.new})
        if number % 5 == 0:
            self.recover()

    def recover(self) -> None:
        """The next write succeeds, keeps any sidecar true, and leaves nothing behind."""
        expected = None if self.case.appends and self.state() == self.new else self.new
        run(self.case.command(self.work / "new.jsonl", self.folder))
        if "--sidecar" in self.case.flags:
            run([SLUICE, "check", f"{self.folder}/{self.case.output}"])
        self.note("next", {} if any(self.folder.glob(".*")) else {"clean": expected or self.state()})

    def fill_disk(self, small: Path | None, share: float) -> None:
        roomy = self.folder
        self.folder = small / "trial" if small else roomy
        self.reset()
        filler = fill(small, int(share * self.bytes)) if small else None
        process = self.start("new", None if small else int(share * self.bytes / len(self.new)))
        process.communicate()
        is_clean = not any(self.folder.glob(".*"))
        self.note("full disk", {"new": self.new} if process.returncode == 0 else {"old": self.old} if is_clean else {})
        if filler:
            filler.unlink()
            shutil.rmtree(self.folder)
        self.folder = roomy

    def race(self) -> None:
        self.reset()
        processes = [self.start("new"), self.start("new")]
        refusals = [error for error in (process.communicate()[1] for process in processes) if "another writer" in error]
        wins = sum(process.returncode == 0 for process in processes)
        raced = self.state()
        if self.case.appends:
            self.reset()
            for _ in range(2):
                run(self.case.command(self.work / "new.jsonl", self.folder))
        is_sound = wins == 2 and raced == self.state() if self.case.appends else wins + len(refusals) == 2 and raced == self.new
        self.outcomes["two at once: " + (f"{wins} wrote" if is_sound else "BROKEN")] += 1


def try_case(case: Case, work: Path, kills: int, small: Path | None) -> Counter[str]:
    trial = Trial(case, work)
    for number in range(kills):
        trial.kill(number)
    for share in (0.0, 0.3):
        trial.fill_disk(small, share)
    trial.race()
    return trial.outcomes


def try_pusher(work: Path, kills: int, small: Path | None) -> Counter[str]:
    """Every writer's rows are its first so many rolls, and no fewer than it was told are published."""
    launcher = Path("target/launcher").resolve()
    path = f"{launcher}/{(launcher / 'current').read_text().split()[0]}/*:{work}"
    (work / "Pusher.java").write_text(PUSHER)
    run(["javac", "-cp", path, str(work / "Pusher.java")])
    outcomes: Counter[str] = Counter()
    output = work / "pushed.csv"

    def push(name: str, rows: int = 1 << 40, file_bytes: int | None = None) -> Process:
        return start(["java", "-XX:TieredStopAtLevel=1", "-cp", path, "Pusher", f"{output}/", name, str(rows)], file_bytes)

    def note(event: str, name: str, told: str) -> None:
        event += ", put back" if told and settle(output) else ""
        lines = [line.split(",") for file in output.rglob("*.csv") for line in file.read_text().splitlines()]
        numbers = sorted(int(cells[1]) for cells in lines if cells[0] == name)
        extra = len(numbers) - int((told.split() or ["0"])[-1])
        outcomes[f"{event}: " + ("whole rolls" if numbers == list(range(len(numbers))) and extra in (0, ROLL_ROWS) else "BROKEN")] += 1

    for number in range(kills):
        process = push(f"w{number}")
        assert process.stdout
        first = process.stdout.readline()
        time.sleep(random.uniform(0, 0.3))
        process.kill()
        note("kill", f"w{number}", first + process.stdout.read())
        process.communicate()
    for name, told in [(name, process.communicate()[0]) for name, process in [(name, push(name, 1000)) for name in "ab"]]:
        note("two at once" if told.split()[-1:] == ["1000"] else "BROKEN", name, told)
    output = (small or work) / "filled.csv"
    filler = fill(small, 200_000) if small else None
    note("full disk", "c", push("c", file_bytes=None if small else 100).communicate()[0])
    if filler:
        filler.unlink()
        shutil.rmtree(output)
    return outcomes


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--kills", type=int, default=15)
    parser.add_argument("--small", type=Path)
    parser.add_argument("part", nargs="?", default="")
    given = parser.parse_args()
    run([SLUICE, "--version"])
    is_broken = False
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        for source, rows in (("old", range(600)), ("new", range(600, 2600))):
            lines = (f'{{"n": {n}, "kind": "k{n % 7}", "note": "of {random.randbytes(40).hex()}"}}\n' for n in rows)
            (work / f"{source}.jsonl").write_text("".join(lines))
        for case in [*CASES, Case("push writer", "", ())]:
            if given.part in case.name:
                outcomes = try_case(case, work, given.kills, given.small) if case.output else try_pusher(work, given.kills, given.small)
                is_broken |= any("BROKEN" in outcome for outcome in outcomes)
                print(f"{case.name:18}", "; ".join(f"{outcome} x{count}" for outcome, count in sorted(outcomes.items())), flush=True)
    return int(is_broken)


if __name__ == "__main__":
    sys.exit(main())
