"""Running the program, timing, and printing what was found."""

import csv
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from shutil import rmtree
from typing import TypeVar

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("DELTALAB_DATA", ROOT.parent / "shared" / "data")).resolve()
PROGRAM = ROOT / "build" / "deltalab"
LIMITS = ROOT / "build" / "bench" / "machine_limits"

Result = TypeVar("Result")


@dataclass(frozen=True)
class Cost:
    processor: float  # seconds, in the program and in the kernel
    elapsed: float
    megabytes: float


@dataclass(frozen=True)
class Bench:
    folder: Path
    repeats: int
    norms: Path
    vector_rows: int
    against: Path | None  # another deltalab program

    def program(self, *arguments: object) -> Cost:
        """Runs deltalab, from start to exit, with its results going to `out`."""
        rmtree(self.folder / "out", ignore_errors=True)
        return self.command(PROGRAM, *arguments, "-o", "out")

    def command(self, *words: object, keep_output: bool = True) -> Cost:
        # A child of this large process would inherit its peak memory, so `time` comes between.
        command = ["time", "-f", "%M", "-o", "peak", *words]
        with (self.folder / "log").open("w") as log:
            began = time.perf_counter()
            out = log if keep_output else subprocess.DEVNULL
            child = subprocess.Popen([*map(str, command)], cwd=self.folder, stdout=out, stderr=log)
            _, child.returncode, usage = os.wait4(child.pid, 0)
            elapsed = time.perf_counter() - began
        if child.returncode != 0:
            raise SystemExit(f"{words[0]} failed: {(self.folder / 'log').read_text()}")
        kilobytes = int((self.folder / "peak").read_text())
        return Cost(usage.ru_utime + usage.ru_stime, elapsed, kilobytes * 1024 / 1e6)

    def experiment(self, toml: str, participants: int, *settings: str, threads: int = 1) -> Cost:
        """Without trials.csv, unless `settings` ask for it."""
        heading = f"format = 1\nseed = 1\nparticipants = {participants}\n[output]\ntrials = false\n"
        (self.folder / "experiment.toml").write_text(heading + toml)
        options = [word for setting in settings for word in ("--set", setting)]
        return self.program("run", "experiment.toml", "--threads", threads, *options)

    def summary(self) -> dict[str, str]:
        with (self.folder / "out" / "summary.csv").open(newline="") as file:
            return next(csv.DictReader(file))

    def best(self, contenders: dict[str, Callable[[], float]]) -> dict[str, float]:
        """Each one's least time. They take turns, so that a busy spell cannot favour one."""
        rounds = [{name: run() for name, run in contenders.items()} for _ in range(self.repeats)]
        return {name: min(times[name] for times in rounds) for name in contenders}


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


@contextmanager
def on_one_core() -> Iterator[None]:
    """Holds this thread, and the threads and programs that it starts, to one core."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def print_table(title: str, rows: Sequence[dict[str, str]]) -> None:
    """As Markdown."""
    if not rows:
        return
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(list(row.values()) for row in rows)]
    print(f"\n{title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)
