"""Live networks, against the same participant in a run of the program."""

import re
import time
from pathlib import Path
from shutil import copytree

import pytest
from conftest import ROOT, read_csv

from workbench.driving import BLOCKED, ELMAN, ENCODER, XOR

PICTURES = "return [...document.querySelectorAll('canvas')].map((canvas) => canvas.toDataURL())"


def watch(page, question):
    page.begin(question)
    page.press("Live network")


def sweeps(page):
    return int(re.sub(r"\D", "", page.text(".count")))


def train_to_the_end(page, total):
    page.choose("Speed", "fastest")
    page.press("Train")
    page.wait(lambda: sweeps(page) == total and "Test pattern" in page.text(), "training")


def saved_weights(page):
    return page.download("Save weights").read_text()


def nonzero(weight_file):
    lines = weight_file.splitlines()[1:]
    return [float(line) for line in lines if not line.startswith("#") and float(line) != 0]


def test_training_in_pieces_gives_the_programs_network(page, deltalab):
    watch(page, ELMAN)
    page.press("One sweep")
    page.wait(lambda: sweeps(page) == 1, "a sweep")
    assert page.text(".symbols dd") == "boy"
    before = page.script(PICTURES)
    page.press("Train")
    page.wait(lambda: sweeps(page) > 2500, "training")
    page.press("Pause")
    page.press("Next")
    page.see("Test pattern 1 of")
    paused = sweeps(page)
    time.sleep(0.3)
    assert sweeps(page) == paused < 32340
    assert [old != new for old, new in zip(before, page.script(PICTURES), strict=True)] == [
        True
    ] * 3

    page.reload()
    page.wait(lambda: page.all(".count") and sweeps(page) == paused, "the network to come back")
    train_to_the_end(page, 32340)
    keys = ["--set", "participants=1", "--set", "output.weights=true"]
    deltalab("run", ROOT / "templates/elman/experiment.toml", *keys, "-o", "out")
    expected = [float(row["weight"]) for row in read_csv("out/weights.csv")]
    assert sorted(nonzero(saved_weights(page))) == pytest.approx(sorted(expected), abs=2e-6)
    page.see(f"the error is {float(read_csv('out/participants.csv')[0]['error']):.3f}")
    page.press("Cluster")
    page.see("cluster tree")
    assert page.draw_charts() == ["drawn", "drawn"]
    assert "chases" in page.text(".chart")


def test_patterns_and_probes_have_their_symbols(page):
    words = (ROOT / "templates/encoder/encoder.data").read_text().split()[1:]
    watch(page, ENCODER)
    train_to_the_end(page, 4000)
    page.press("Next")
    page.see("Test pattern 2 of 4")
    assert page.text(".symbols dd").splitlines() == [words[1]] * 3 + ["✓ right"]
    page.type("Probe with an input of your own", words[3])
    page.see("Your probe")
    assert page.text(".symbols dd").splitlines() == [words[3]] * 2
    page.type("Probe with an input of your own", "nonsense")
    page.see("nonsense", "[aria-label=Patterns] [role=alert]")


def test_a_lesion_stays_and_can_be_taken_back_and_weights_load(page, tmp_path):
    watch(page, XOR)
    train_to_the_end(page, 4000)
    whole = saved_weights(page)
    (tmp_path / "kept.wts").write_text(whole)
    page.type("Nodes", "9")
    page.see("9", "[aria-label=Lesion] [role=alert]")
    page.type("Nodes", "1")
    page.press("One sweep")
    assert len(nonzero(saved_weights(page))) == len(nonzero(whole)) - 4
    page.press("Take back")
    page.press("Take back")
    assert saved_weights(page) == whole

    page.press("Start again")
    assert saved_weights(page) != whole
    page.see("Bring it back")
    page.pick("Load weights", tmp_path / "kept.wts")
    page.wait(lambda: sweeps(page) == 4000, "the weights")
    assert "Bring it back" not in page.text()
    page.press("Start again")
    page.wait(lambda: sweeps(page) == 0, "a new network")
    page.drop(tmp_path / "kept.wts")
    page.wait(lambda: sweeps(page) == 4000, "the weights")
    assert saved_weights(page) == whole


def test_the_learning_rate_can_be_changed_on_the_way(page):
    watch(page, XOR)
    page.type("Learning rate", "-1")
    page.see("model.learning_rate must be", "[role=alert]")
    page.type("Learning rate", "0")
    page.wait(lambda: page.value("Learning rate") == "0", "the engine to take it")
    page.type("Participant", "2")
    before = nonzero(saved_weights(page))
    train_to_the_end(page, 4000)
    assert nonzero(saved_weights(page)) == before


def test_only_a_change_that_matters_to_it_replaces_the_network(page):
    def sweeps_after(label, text):
        page.press("Experiment")
        page.type(label, text)
        page.press("Live network")
        page.see("Test pattern" if text == "0.5" else "The last sweep")
        return sweeps(page)

    watch(page, XOR)
    page.press("One sweep")
    page.see("1 sweep", ".count")
    assert sweeps_after("Simulated participants", "20") == 1
    assert sweeps_after("Momentum", "0.5") == 0
    page.see("this is a new network")
    assert sweeps_after("Momentum", "0.9") == 1


def test_phases_have_their_own_lesions(page):
    watch(page, "What does a damaged network lose first?")
    train_to_the_end(page, 3000)
    whole = len(nonzero(saved_weights(page)))
    page.choose("Phase", "damage")
    page.press("Cut as the experiment does")
    # Half of the 20 hidden nodes, each with a bias, 23 inputs and 16 outputs.
    assert len(nonzero(saved_weights(page))) == whole - 10 * (1 + 23 + 16)


def test_old_tlearn_files_are_dropped_and_watched(page, deltalab):
    copytree(ROOT / "templates/xor", "old")
    files = [file.rename(file.with_name(file.name.upper())) for file in Path("old").glob("xor.*")]
    for file in files:
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r"))
    page.drop(*files)
    train_to_the_end(page, 4000)
    page.see("Test pattern 1 of 4")
    page.press("Results")
    page.run()
    (folder,) = page.unzip("Download results", "unzipped").iterdir()
    deltalab("run", folder / "results/run.json", "-o", "again")
    assert Path("again/trials.csv").read_bytes() == (folder / "results/trials.csv").read_bytes()


@pytest.mark.parametrize(("hidden", "context", "weights"), [(0, False, 8), (3, True, 32)])
def test_a_network_is_made(page, hidden, context, weights):
    page.press("What can a network of my own learn?")
    page.type("Inputs", "3", then="")
    page.type("Hidden nodes", str(hidden), then="")
    page.type("Outputs", "2", then="")
    if context:
        page.press("Give it a memory for sequences: context nodes, as in Elman's network")
    page.press("Make it")
    page.paste("patterns.csv, row 4, column 1", "third\t0\t0\t1\t1\t1")
    page.press("Live network")
    train_to_the_end(page, 4000)
    page.see("Test pattern 1 of 3. Over all of them, 100% are right")
    assert len(nonzero(saved_weights(page))) == weights


def test_naming_a_picture_slows_its_rivals(page):
    def words(kind):
        return set(page.text(f"button.word.{kind} b").split())

    watch(page, BLOCKED)
    page.press("horse")
    page.see("horse: named")
    assert "horse" in words("faster")
    assert words("slower") >= {"donkey", "pig", "sheep"}
    rows = [
        line.split() for line in page.text("table.outputs tbody tr").splitlines() if line.strip()
    ]
    changes = {word: float(after) - float(before) for word, before, after, _ in rows}
    assert changes.pop("horse") > 0 > max(changes.values())
    assert {"donkey", "pig", "sheep"} <= set(changes)
    page.press("Take back")
    page.see("The network has learnt its words")
    assert words("slower") == set()
