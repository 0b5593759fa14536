"""The manual's examples run, its links lead somewhere, and its generated page is current.

On each page, blocks marked `sh` or `python` run in order in one empty folder, and a block marked
`LANGUAGE file=NAME` is written there first.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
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


def has_examples(page):
    return any(language in ("sh", "python") for language, _, _ in BLOCK.findall(page.read_text()))


@pytest.mark.parametrize("page", filter(has_examples, PAGES), ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    script = f"BLOCKS = {BLOCK.findall(page.read_text())!r}{RUNNER}"
    path = os.pathsep.join(
        [str(PROGRAM.parent), str(Path(sys.executable).parent), os.environ["PATH"]]
    )
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_links_lead_to_files():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", BLOCK.sub("", page.read_text())):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_key_reference_is_current(deltalab):
    current = deltalab("keys").stdout
    assert (ROOT / "docs/keys.md").read_text() == current, "run: deltalab keys > docs/keys.md"
