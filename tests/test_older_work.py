"""What the first release left unfinished goes on, unless that would mix two different results."""

import shutil
from pathlib import Path

import pytest
from conftest import ROOT, contents, require_fused

# For each experiment, a folder of the same name is what release 1.0.0 left when it was killed.
UNFINISHED = ROOT / "tests/data/format-1/unfinished"


@pytest.fixture
def unbroken(deltalab):
    """Puts a family's unfinished run in out.partial, and returns the files of a fresh one."""

    def prepare(family):
        shutil.copytree(UNFINISHED, ".", dirs_exist_ok=True)
        Path(family).rename("out.partial")
        deltalab("run", f"{family}.toml", "-o", "unbroken")
        require_fused("unbroken")
        return contents("unbroken")

    return prepare


def test_an_unfinished_run_of_the_first_release_resumes(deltalab, unbroken):
    expected = unbroken("naming")
    assert "resuming" in deltalab("run", "naming.toml", "-o", "out").stderr
    assert contents("out") == expected
    assert not Path("out.partial").exists()


def test_a_point_that_it_had_summarised_lacks_only_the_newer_table(deltalab, unbroken):
    expected = unbroken("tlearn")
    said = deltalab("run", "tlearn.toml", "-o", "out").stderr
    assert "resuming" in said
    assert "without any correction or table since" in said
    assert not Path("out.partial").exists()
    found = contents("out")
    newer = "example_activations.csv"
    assert found.keys() == expected.keys()
    assert {name for name in found if found[name] != expected[name]} == {newer, "report.html"}
    assert found[newer] == expected[newer].splitlines(keepends=True)[0]
    deltalab("run", "out/run.json", "-o", "anew")
    assert contents("anew") == expected


def test_a_sweep_resumes_with_a_warning_about_its_finished_points(deltalab, unbroken):
    expected = unbroken("habituation")
    said = deltalab("run", "habituation.toml", "-o", "out").stderr
    assert "resuming" in said
    assert "keep its summaries" in said
    assert contents("out")["participants.csv"] == expected["participants.csv"]


def test_it_starts_again_if_its_rows_are_not_those_of_this_program(deltalab, unbroken):
    expected = unbroken("naming")
    rows = Path("out.partial/participants.csv.unfinished")
    rows.write_bytes(rows.read_bytes().replace(b"7", b"8"))
    assert "starts again" in deltalab("run", "naming.toml", "-o", "out").stderr
    assert contents("out") == expected


@pytest.fixture
def old_shards(deltalab):
    """Copies two shards that release 1.0.0 made, and their experiment."""
    shutil.copytree(UNFINISHED.parent, ".", dirs_exist_ok=True)
    deltalab("run", "experiment.toml", "-o", "whole")
    require_fused("whole")
    return ["shards/1", "shards/2"]


def test_shards_of_the_first_release_merge(deltalab, old_shards):
    deltalab("merge", *old_shards, "-o", "merged")
    assert contents("merged") == contents("whole")


def test_shards_of_two_versions_do_not_mix(deltalab, old_shards):
    deltalab("run", "experiment.toml", "--shard", "2/2", "-o", "new")
    assert "its version is" in deltalab("merge", old_shards[0], "new", "-o", "m", status=2).stderr


@pytest.mark.usefixtures("old_shards")
def test_an_old_shard_whose_result_has_been_corrected_is_refused(deltalab):
    said = deltalab("merge", "shards/coded", "-o", "merged", status=2).stderr
    assert "deltalab 1.0.0, which gave other tables" in said
