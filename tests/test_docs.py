"""The manual's examples run, its links lead somewhere, and its generated parts are current."""

import json
import re
import subprocess
import sys

import pytest
from conftest import PROGRAM, ROOT
from manual import BLOCK, FIGURE, PAGES, figures, has_examples, run_examples


@pytest.mark.parametrize("page", filter(has_examples, PAGES), ids=lambda page: page.name)
def test_examples_run_and_give_their_figures(page, tmp_path):
    run_examples(page, tmp_path, PROGRAM)
    assert len(figures(page, tmp_path)) == page.read_text().count("<!-- chart:")


def test_every_drawing_can_be_made_again():
    made = {
        page.parent / image
        for page in filter(has_examples, PAGES)
        for image, _, _ in FIGURE.findall(page.read_text())
    }
    assert made == set(ROOT.glob("docs/images/*.svg")), "run: scripts/manual --figures"


def test_links_lead_to_files():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", BLOCK.sub("", page.read_text())):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_site_builds_and_every_page_can_be_searched(tmp_path):
    """mkdocs.yml makes a fault of a page outside the menu, and of a link to no heading."""
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    entries = json.loads((tmp_path / "search/search_index.json").read_text())["docs"]
    pages = {f"{page.stem}.html" for page in ROOT.glob("docs/*.md")}
    assert {entry["location"].partition("#")[0] for entry in entries} == pages
    for page in pages:
        assert "```" not in (tmp_path / page).read_text(), f"{page} has a block that is not code"


def test_the_key_reference_is_current(deltalab):
    current = deltalab("keys").stdout
    assert (ROOT / "docs/keys.md").read_text() == current, "run: deltalab keys > docs/keys.md"
