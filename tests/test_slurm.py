"""The batch script, with a stand-in for sbatch that runs each job at once."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, contents

# Like Slurm, it runs a copy of the script, and has limits on an array. The tasks that match
# $LOST_TASK never run, and neither does anything that is submitted with --hold.
SBATCH = """#!/usr/bin/env bash
echo "$*" >>submitted
tasks=${SBATCH_ARRAY_INX:-0}
while [[ $1 == -* ]]; do
  [[ $1 != --array=* ]] || tasks=${1#*=}
  [[ $1 != --hold ]] || LOST_TASK='*'
  shift
done
((${#tasks} <= 4096)) || exit 1
cp "$1" spooled
tasks=${tasks%\\%*}
for range in ${tasks//,/ }; do
  for ((task = ${range%-*}; task <= ${range#*-}; task++)); do
    ((task < MAX_ARRAY_SIZE)) || exit 1
    [[ $task == $LOST_TASK ]] || SLURM_ARRAY_TASK_ID=$task bash spooled "${@:2}" >>log 2>&1
  done
done
echo "$((4 + $(wc -l <submitted)));cluster"
"""
SCONTROL = """#!/usr/bin/env bash
echo "MaxArraySize            = $MAX_ARRAY_SIZE"
"""
ODD = '-it\'s a "$(touch hit)" `x`; 100% [é]*'


@pytest.fixture
def submit(deltalab, tmp_path):
    for name, script in {"sbatch": SBATCH, "scontrol": SCONTROL}.items():
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)
    deltalab("init", "slurm", f"./{ODD}")

    def run(*arguments, lost="", array_size=1001, status=0):
        path = os.pathsep.join([str(tmp_path), str(PROGRAM.parent), os.environ["PATH"]])
        command = ["bash", "--", f"{ODD}/slurm.sh", *arguments]
        environment = os.environ | {"PATH": path, "LOST_TASK": lost}
        environment["MAX_ARRAY_SIZE"] = str(array_size)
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


def submitted():
    """For each job: its options that take a value, and what it gives the script."""
    lines = Path("submitted").read_text().splitlines()
    return [(dict(re.findall(r"--([\w-]+)=(\S+)", line)), line.split()) for line in lines]


def shards_of(job):
    options, words = job
    ranges = [each.split("-") for each in options["array"].partition("%")[0].split(",")]
    before = int(words[-1])
    return [before + task for ends in ranges for task in range(int(ends[0]), int(ends[-1]) + 1)]


@pytest.mark.parametrize("array_size", [1001, 100_000])
@pytest.mark.parametrize(
    ("count", "finished"),
    [(1000, ()), (1041, ()), (9999, ()), (1041, (5, 1000, 1001, 1041)), (4000, range(1, 4000, 2))],
)
def test_any_number_of_shards_is_submitted_once_each(submit, array_size, count, finished):
    for index in finished:
        Path(f"out.shards/{index}").mkdir(parents=True)
        Path(f"out.shards/{index}/shard.json").touch()
    submit(f"{ODD}/experiment.toml", "out", str(count), "--hold", array_size=array_size)
    *arrays, (merge, _) = submitted()
    wanted = sorted(set(range(1, count + 1)) - set(finished))
    assert [index for job in arrays for index in shards_of(job)] == wanted
    assert merge["dependency"].split(":") == ["afterany", *map(str, range(5, 5 + len(arrays)))]


def test_shards_in_several_arrays_merge_and_a_throttle_holds_across_them(deltalab, submit):
    submit(f"{ODD}/experiment.toml", "out", "5", "--array=%2", array_size=3)
    deltalab("run", f"./{ODD}/experiment.toml", "-o", "whole")
    assert contents("out") == contents("whole")
    assert [(options.get("array"), options.get("dependency")) for options, _ in submitted()] == [
        ("1,2%2", None),
        ("1,2%2", "afterany:5"),
        ("1%2", "afterany:6"),
        (None, "afterany:5:6:7"),
    ]


@pytest.mark.parametrize("given", ["--array=%3", "--array=1-8%3", "--array %3", "-a 1-8%3", "-a%3"])
def test_a_throttle_goes_to_the_shards_and_not_to_the_merge(submit, given):
    assert submit(f"{ODD}/experiment.toml", "out", "8", *given.split(), "--hold").stderr == ""
    (shards, _), (merge, words) = submitted()
    assert shards["array"] == "1-8%3"
    assert "array" not in merge
    assert not [word for word in words if word.endswith("%3")]


def test_the_merge_spares_what_the_user_put_among_the_shards(submit):
    submit(f"{ODD}/experiment.toml", "out", "2", lost="2")
    Path("out.shards/1/notes.txt").write_text("mine")
    submit(f"{ODD}/experiment.toml", "out", "2")
    assert Path("out/summary.csv").exists()
    assert contents("out.shards") == {"1/notes.txt": b"mine"}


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
        ((f"{ODD}/experiment.toml", "out", "2", "--array=%some"), "such as %4"),
        ((f"{ODD}/experiment.toml", "out", "a[$(touch hit)]"), "SHARDS"),
    ],
)
def test_mistakes_are_caught_before_anything_is_queued(submit, arguments, message):
    assert message in submit(*arguments, status=2).stderr
    assert not Path("submitted").exists()
