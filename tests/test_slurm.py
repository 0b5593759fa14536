"""The batch script, with a stand-in for sbatch that runs each job at once."""

import os
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, contents

# Like Slurm, it runs a copy of the script. The array task $LOST_TASK never runs.
SBATCH = """#!/usr/bin/env bash
echo "$*" >>submitted
tasks=none
while [[ $1 == -* ]]; do
  [[ $1 != --array=* ]] || tasks=${1#*=}
  shift
done
cp "$1" spooled
for task in ${tasks//,/ }; do
  [[ $task == "$LOST_TASK" ]] || SLURM_ARRAY_TASK_ID=$task bash spooled "${@:2}" >>log 2>&1
done
echo '7;cluster'
"""
ODD = '-it\'s a "$(touch hit)" `x`; 100% [é]*'


@pytest.fixture
def submit(deltalab, tmp_path):
    (tmp_path / "sbatch").write_text(SBATCH)
    (tmp_path / "sbatch").chmod(0o755)
    deltalab("init", "slurm", f"./{ODD}")

    def run(*arguments, lost="", status=0):
        path = os.pathsep.join([str(tmp_path), str(PROGRAM.parent), os.environ["PATH"]])
        command = ["bash", "--", f"{ODD}/slurm.sh", *arguments]
        environment = os.environ | {"PATH": path, "LOST_TASK": lost}
        done = subprocess.run(command, capture_output=True, text=True, env=environment)
        assert done.returncode == status, done.stderr
        return done

    return run


def test_the_same_command_reruns_only_the_lost_shard(deltalab, submit):
    arguments = (f"{ODD}/experiment.toml", f"{ODD}/out {ODD}", "3", "--time=5")
    submit(*arguments, lost="2")
    assert "missing: shard 2/3" in Path("log").read_text()
    assert "shards of 3: 2\n" in submit(*arguments).stdout
    jobs = Path("submitted").read_text().splitlines()
    assert "--time=5 --array=2 " in jobs[2]
    assert "--dependency=afterany:7 " in jobs[3]

    deltalab("run", f"./{arguments[0]}", "-o", "whole")
    assert contents(arguments[1]) == contents("whole")
    assert not Path(f"{arguments[1]}.shards").exists()
    assert not Path("hit").exists()
    assert "exists already" in submit(*arguments, status=2).stderr


def test_a_percent_sign_in_the_folder_is_not_left_for_slurm_to_expand(submit, monkeypatch):
    monkeypatch.chdir(ODD)
    Path(ODD).symlink_to(".")
    submit("experiment.toml", "out", "1")
    assert "100%% [é]*/slurm-logs/%A_%a.log" in Path("submitted").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "usage"),
        (("absent.toml", "out", "2"), "no file"),
        ((f"{ODD}/experiment.toml", "out", "0"), "SHARDS"),
        ((f"{ODD}/experiment.toml", "out", "a[$(touch hit)]"), "SHARDS"),
    ],
)
def test_mistakes_are_caught_before_anything_is_queued(submit, arguments, message):
    assert message in submit(*arguments, status=2).stderr
    assert not Path("submitted").exists()
