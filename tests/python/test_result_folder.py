"""A result whose tables are in a folder gives its own tables or an error, and never another's."""

import io
import shutil
import sys
from pathlib import Path

import pytest
from conftest import ROOT

dl = pytest.importorskip("deltalab", reason="the wheel is not installed; scripts/test does that")
pytestmark = pytest.mark.usefixtures("deltalab")  # which moves to the test's own folder

BLOCKED = ROOT / "templates" / "blocked-cyclic" / "experiment.toml"


def test_small_tables_outlive_their_folder():
    first, second = (
        dl.run(BLOCKED, participants=count, folder="out", force=True) for count in (2, 3)
    )
    shutil.rmtree("out")
    assert (first.trials.participant.max(), second.trials.participant.max()) == (2, 3)


def test_a_large_table_is_read_only_while_the_folder_holds_its_run():
    first = dl.run(BLOCKED, participants=400, seed=1, folder="out")
    dl.run(first, seed=2, folder="out", force=True)
    with pytest.raises(dl.InputError, match="'trials' of this run is not in"):
        first.tables["trials"]
    shutil.rmtree("out")
    with pytest.raises(dl.InputError, match="replaced or moved"):
        first.tables["trials"]
    dl.run(first, folder="out")
    assert first.trials.participant.max() == 400


def test_a_large_table_is_found_through_a_link_and_from_another_folder(monkeypatch):
    dl.init("list", "study")
    Path("deep/down").mkdir(parents=True)
    Path("link").symlink_to("deep/down")
    monkeypatch.setattr("deltalab._result._LARGEST_TABLE_HELD", 0)
    result = dl.run("study/experiment.toml", participants=2, folder="link/out/")
    monkeypatch.chdir("study")
    assert result.trials.participant.max() == 2


def test_save_keeps_the_users_things():
    result = dl.run(BLOCKED, participants=2)
    result.save("out.partial")
    result.save("out")
    Path("out/empty").mkdir()
    Path("out").chmod(0o700)
    result.save("out", force=True)
    assert Path("out.partial/run.json").exists()
    assert Path("out/empty").is_dir()
    assert Path("out").stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("progress", [None, True])
@pytest.mark.parametrize("fault", ["closed", "full", "absent"])
def test_an_unwritable_stderr_does_not_stop_a_run(monkeypatch, fault, progress):
    stream = io.TextIOWrapper(io.FileIO("/dev/full", "w"), write_through=True)
    if fault == "closed":
        stream.close()
    monkeypatch.setattr(sys, "stderr", None if fault == "absent" else stream)
    monkeypatch.setattr("deltalab._watching._SECONDS_BEFORE_BAR", 0)
    monkeypatch.setattr("deltalab._watching._POLL_SECONDS", 0.001)
    assert len(dl.run(BLOCKED, participants=500, progress=progress).participants) == 500
