"""The manual's pages, their examples and their figures.

On each page, blocks marked `sh` or `python` run in order in one empty folder, and a block marked
`LANGUAGE file=NAME` is written there first. A comment `chart: REPORT, TITLE` under an image says
which chart of those examples it shows.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

from chart_files import chart_json

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FIGURE = re.compile(r"\]\((\S+\.svg)\)\n<!-- chart: (\S+), (.+) -->")
# A page's Python blocks share their variables, so they run in one interpreter.
RUNNER = """
import subprocess, pathlib
variables = {"__name__": "__main__"}
for language, file, text in BLOCKS:
    if file:
        pathlib.Path(file).parent.mkdir(parents=True, exist_ok=True)
        pathlib.Path(file).write_text(text, encoding="utf-8")
    elif language == "sh":
        subprocess.run(["bash", "-euo", "pipefail", "-c", text], check=True)
    elif language == "python":
        exec(text, variables)
"""


def has_examples(page: Path) -> bool:
    return any(language in ("sh", "python") for language, _, _ in BLOCK.findall(page.read_text()))


def run_examples(page: Path, folder: Path, program: Path) -> None:
    script = f"BLOCKS = {BLOCK.findall(page.read_text())!r}{RUNNER}"
    path = [str(program.parent), str(Path(sys.executable).parent), os.environ["PATH"]]
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=folder,
        env=os.environ | {"PATH": os.pathsep.join(path)},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def figures(page: Path, folder: Path) -> dict[Path, str]:
    """Each of the page's images, with its chart's JSON, once the examples have run in `folder`."""
    found = {}
    for image, report, title in FIGURE.findall(page.read_text()):
        by_title = chart_json(folder / report)
        assert title in by_title, f"{page.name}: {report} has no '{title}', only {list(by_title)}"
        found[page.parent / image] = by_title[title]
    return found
