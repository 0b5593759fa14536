"""The workbench in each browser: its start, its speed against the program, and its frames."""

import sys
from functools import partial
from pathlib import Path
from shutil import copytree
from tempfile import mkdtemp

from measuring import ROOT, Bench
from workbench.driving import ELMAN, PAGE, PROGRAMS, Workbench, missing_programs

# Templates, with enough participants for a second or two of the program. None writes trials.csv.
JOBS = {
    "blocked-cyclic": 40_000,
    "continuous": 1_000,
    "habituation": 100_000,
    "xor": 20_000,
    "elman": 100,
}

# From the press of the button until the report is on screen.
TIMED_RUN = """const began = performance.now();
const name = () => document.querySelector("[aria-label='The run\\\\'s name']")?.value;
document.querySelector("nav .primary").click();
while (name() !== arguments[0]) await new Promise((resume) => setTimeout(resume, 20));
return (performance.now() - began) / 1000;"""

# Only those frames count in which the network has moved on.
FRAME_RATE = """const count = () => document.querySelector(".count").textContent;
let [frames, shown] = [0, count()];
const began = performance.now();
while (performance.now() - began < 4000) {
  await new Promise(requestAnimationFrame);
  if (count() !== shown) [frames, shown] = [frames + 1, count()];
}
return (1000 * frames) / (performance.now() - began);"""


def seconds_to_ready(browser: str, bench: Bench) -> float:
    """In a browser that has never seen the page."""
    page = Workbench(browser, mkdtemp(dir=bench.folder))
    try:
        page.open()
        return (
            float(page.script("return performance.getEntriesByName('ready')[0].startTime")) / 1000
        )
    finally:
        page.driver.quit()


def write_job(bench: Bench, template: str) -> Path:
    folder = Path(mkdtemp(dir=bench.folder))
    copytree(ROOT / "templates" / template, folder, dirs_exist_ok=True)
    experiment = folder / "experiment.toml"
    lines = [
        f"participants = {JOBS[template]}" if line.startswith("participants") else line
        for line in experiment.read_text().splitlines()
        if line != "[output]" and not line.startswith(("example", "weights", "activations"))
    ]
    experiment.write_text("\n".join([*lines, "[output]", "trials = false"]))
    return experiment


def slowdown(page: Workbench, bench: Bench, template: str) -> str:
    experiment = write_job(bench, template)
    page.open()
    page.pick("Open files", *experiment.parent.iterdir())
    page.settle()
    names = (f"Run {number}" for number in range(1, bench.repeats + 1))
    least = bench.best(
        {
            "program": lambda: bench.program("run", experiment, "--threads", 1).elapsed,
            "page": lambda: float(page.script(TIMED_RUN, next(names))),
        }
    )
    return f"{least['page'] / least['program']:.1f}"


def frames_a_second(page: Workbench, speed: str) -> str:
    page.open()
    page.begin(ELMAN)
    page.type("Sweeps of training", "10000000" if speed == "fastest" else "32340")
    page.press("Live network")
    page.choose("Speed", speed)
    page.press("Train")
    return f"{page.script(FRAME_RATE):.0f}"


def measure(browser: str, bench: Bench) -> dict[str, str]:
    ready = bench.best({"ready": partial(seconds_to_ready, browser, bench)})["ready"]
    page = Workbench(browser, mkdtemp(dir=bench.folder))
    try:
        return {
            "seconds until ready": f"{ready:.1f}",
            **{
                f"{name}: time, against the program's": slowdown(page, bench, name) for name in JOBS
            },
            **{
                f"Elman's network, {speed}: frames a second": frames_a_second(page, speed)
                for speed in ("steady", "fastest")
            },
        }
    finally:
        page.driver.quit()


def workbench(bench: Bench) -> list[dict[str, str]]:
    if not PAGE.exists() or any(map(missing_programs, PROGRAMS)):
        print(
            "skipping the workbench: it needs scripts/workbench, and both browsers", file=sys.stderr
        )
        return []
    columns = {browser: measure(browser, bench) for browser in PROGRAMS}
    return [
        {"": row, **{browser: column[row] for browser, column in columns.items()}}
        for row in columns["chromium"]
    ]
