"""Every command once, small and on several threads: what scripts/test-sanitized has time for."""

import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT, contents
from test_fit import BLOCKED, made_up, write_csv

THREADS = ("--threads", 3)
LONG_TRAINING = {"elman", "invariance", "letters", "word-prediction"}
SWEEP = """seed = 1
participants = 30
vocabulary.synthetic = { groups = 2, words_per_group = 2, features = 2, shared = 1 }
procedure.cycles = 2
sweep.model.noise = { from = 0, to = 0.1, count = 4 }
"""


@pytest.mark.parametrize("template", sorted(path.name for path in (ROOT / "templates").iterdir()))
def test_a_template_runs(deltalab, template):
    deltalab("init", template, "e")
    briefly = ("--set", "training.sweeps=500") if template in LONG_TRAINING else ()
    run = ("run", "e/experiment.toml", "--set", "participants=2", *briefly)
    deltalab(*run, "-o", "out", *THREADS)
    assert {"summary.csv", "report.html"} <= set(contents("out"))


def test_a_sweep_is_the_same_in_shards(deltalab):
    Path("e.toml").write_text(SWEEP)
    deltalab("run", "e.toml", "-o", "whole", *THREADS)
    for shard in (1, 2):
        deltalab("run", "whole/run.json", "--shard", f"{shard}/2", "-o", shard, *THREADS)
    deltalab("merge", 1, 2, "-o", "merged")
    assert contents("merged") == contents("whole")


@pytest.mark.parametrize("template", ["habituation", "xor"])
def test_cohorts_share_an_engine(deltalab, template):
    deltalab("init", template, "e")
    run = ("run", "e/experiment.toml", "--set", "participants=20", "--set", "sweep.seed=[1,2,3]")
    deltalab(*run, "-o", "out", *THREADS)
    assert contents("out")["participants.csv"].count(b"\n") == 61


def test_an_interrupted_run_goes_on(deltalab):
    Path("e.toml").write_text(SWEEP.replace("participants = 30", "participants = 100000000"))
    for resumes in (False, True):
        command = [PROGRAM, "run", "e.toml", "-o", "out", "--set", "output.trials=false"]
        checkpoint = Path("out.partial/checkpoint")
        before = checkpoint.read_bytes() if resumes else None
        process = subprocess.Popen([*command, "--threads", "3"], stderr=subprocess.PIPE, text=True)
        while process.poll() is None and (
            not checkpoint.exists() or checkpoint.read_bytes() == before
        ):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        said = process.communicate()[1]
        assert process.returncode == 130, said
        assert "Sanitizer" not in said
        assert ("resuming" in said) == resumes


@pytest.mark.parametrize("procedure", ["blocked-cyclic", "continuous"])
def test_design(deltalab, procedure):
    norms = (ROOT / "data/everyday.csv").read_text().splitlines()
    Path("norms.csv").write_text("\n".join(norms[:400]))
    shape = ("--sets", 2, "--size", 2, "--procedure", procedure, "--set", "participants=30")
    deltalab("design", "--norms", "norms.csv", *shape, "-o", "out", *THREADS)
    assert "experiment.toml" in contents("out")


def test_fit(deltalab, experiment):
    write_csv("people.csv", made_up(experiment, BLOCKED + "fit.networks = 4", "participants=4"))
    free = ("--free", "test.learning_rate=0.3:2")
    deltalab("fit", "experiment.toml", "--data", "people.csv", *free, "-o", "fitted", *THREADS)
    assert b"test.learning_rate" in contents("fitted")["fit.csv"]


def test_fit_to_infants(deltalab):
    deltalab("init", "habituation", "e")
    brief = ("--set", "procedure={presentations=4,pairs=true}", "--set", "fit.networks=40")
    deltalab("run", "e/experiment.toml", *brief, "--set", "participants=4", "-o", "run")
    data = ("--data", "run/trials.csv", "--free", "model.learning_rate")
    deltalab("fit", "e/experiment.toml", *brief, *data, "-o", "fitted", *THREADS)
    assert b"log(trial)" in contents("fitted")["comparison.csv"]


def test_replicate(deltalab):
    studies = ("seip-baseline", "younger-1985")
    deltalab("replicate", *studies, "--set", "participants=4", "-o", "out", *THREADS)
    assert all(study.encode() in contents("out")["claims.csv"] for study in studies)
