"""Whatever people call their words, sets and files stays text, and can be read."""

import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import read_csv

RED = "\x1b[31mred"
WORDS = ["</script>", "a.b[0]", '"x,y"', "=1+1", "-5", "NA", "007", "two\nlines", RED, "猫"]
WORDS += ["it's", "back\\slash"]
SETS = ["=1+1", "007", RED]
NORMS = f"{RED}.csv"
DESIGN = ["design", "--norms", NORMS, "--categories", "sets.csv", "--sets", 3, "--size", 4]


@pytest.fixture(autouse=True)
def own_files(tmp_path):
    members = [(word, SETS[index // 4]) for index, word in enumerate(WORDS)]
    features = [(word, feature) for word, name in members for feature in (f"in {name}", word)]
    for name, second, rows in [("sets.csv", "category", members), (NORMS, "feature", features)]:
        with open(tmp_path / name, "w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("word", second), *rows])


def test_the_terminal_gets_no_control_character(deltalab):
    Path("phased.toml").write_text(
        f'vocabulary.categories = "sets.csv"\n[phases.{json.dumps(RED)}]'
    )
    for done in [
        deltalab(*DESIGN, "-o", "design"),
        deltalab("run", "phased.toml", "-o", "phased"),
        deltalab("run", "design/experiment.toml", "-o", RED),
        deltalab("norms", "near", NORMS, "猫"),
        deltalab("norms", "near", NORMS, "absent", status=2),
        deltalab("init", "xor", f"{RED} project"),
    ]:
        assert "\x1b" not in done.stdout + done.stderr
        assert "\\u001b[31mred" in done.stdout + done.stderr


def test_columns_line_up_around_wide_characters_and_line_ends(deltalab):
    assert "\n  two\\nlines  0.5000" in deltalab("norms", "near", NORMS, "007").stdout
    lines = deltalab("norms", "near", NORMS, "it's").stdout.splitlines()[1:]
    assert {line.replace("猫", "xx").index("0.5000") for line in lines} == {17}


def test_a_design_keeps_every_word(deltalab):
    done = deltalab(*DESIGN, "-o", "design", "--set", "output.verbatim=true")
    assert "apostrophe" not in done.stderr
    deltalab("run", "design/experiment.toml", "-o", "out")
    for rows in [
        read_csv("design/lists/participant_1.csv"),
        json.loads(Path("design/lists/participant_1.json").read_bytes()),
        read_csv("out/trials.csv"),
    ]:
        assert {row["word"] for row in rows} == set(WORDS)


def test_a_chart_spells_control_characters_and_stays_valid_svg(experiment, open_report):
    page = open_report(experiment('vocabulary.categories = "sets.csv"').folder / "report.html")
    with page.expect_download() as saved:
        page.locator("figure.chart", has_text="Interference by word").get_by_text(
            "Save SVG"
        ).click()
    labels = set(ElementTree.parse(saved.value.path()).getroot().itertext())
    assert {"</script>", "a.b[0]", "007", "猫", "\\u001b[31mred"} <= labels
