"""Earlier results survive every kind of stop, and an interrupted run resumes."""

import os
import pty
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import PROGRAM, contents

QUICK = (
    "participants = 5\nseed = 1\nvocabulary.synthetic = { groups = 4, features = 2, shared = 1 }\n"
)
# Some seconds of work on one thread, which yield only small tables.
LONG = """participants = 60
vocabulary.synthetic = { groups = 4, features = 2, shared = 1 }
training.epochs = 1500
procedure.cycles = 1
sweep.model.noise = { from = 0.1, to = 0.5, count = 40 }
"""
COMMAND = ("run", "long.toml", "-o", "out", "--force")


@pytest.fixture
def earlier(deltalab):
    """A finished result in out/, as bytes by name."""
    Path("quick.toml").write_text(QUICK)
    Path("long.toml").write_text(LONG)
    deltalab("run", "quick.toml", "-o", "out")
    return contents("out")


def start_until_checkpoint(**options):
    process = subprocess.Popen([PROGRAM, *COMMAND, "--threads", "1"], **options)
    while not Path("out.partial/checkpoint").exists():
        assert process.poll() is None, "the run ended before its first checkpoint"
        time.sleep(0.005)
    return process


def assert_nothing_looks_complete(earlier):
    assert contents("out") == earlier
    assert not [path for path in Path("out.partial").glob("*") if path.suffix in (".csv", ".json")]


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_sweep_resumes_to_the_same_bytes(deltalab, earlier, stop, status):
    process = start_until_checkpoint(stderr=subprocess.PIPE)
    time.sleep(0.1)  # so that some rows lie beyond the checkpoint
    process.send_signal(stop)
    said = process.communicate()[1]
    assert process.returncode == status
    # The program exits without a word if it has not stopped by itself within a second.
    assert (b"interrupted" in said) == (stop == signal.SIGINT)
    assert_nothing_looks_complete(earlier)

    assert "resuming" in deltalab(*COMMAND).stderr
    assert not Path("out.partial").exists()
    deltalab("run", "out/run.json", "-o", "unbroken")
    assert contents("out") == contents("unbroken")


def test_a_full_disk_is_an_error_and_loses_nothing(deltalab, earlier):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3_000_000, 3_000_000))

    said = deltalab(*COMMAND, "--threads", "1", status=1, preexec_fn=limit_file_size).stderr
    assert "cannot write" in said
    assert "trials.csv" in said
    assert_nothing_looks_complete(earlier)
    deltalab(*COMMAND)
    deltalab("run", "out/run.json", "-o", "unbroken")
    assert contents("out") == contents("unbroken")


def test_an_unwritable_folder_is_refused_at_once(deltalab, earlier, tmp_path):
    # Root may write anywhere, but not inside a file.
    assert "cannot write" in deltalab("run", "quick.toml", "-o", "long.toml/x", status=2).stderr
    if os.geteuid() != 0:
        tmp_path.chmod(0o555)
        assert "Permission denied" in deltalab(*COMMAND, status=2).stderr
        tmp_path.chmod(0o755)
    assert contents("out") == earlier


def test_only_a_result_is_replaced_and_only_on_request(deltalab, earlier):
    assert "--force" in deltalab("run", "quick.toml", "-o", "out", status=2).stderr
    assert contents("out") == earlier
    Path("out/mine").mkdir()
    Path("out/mine/analysis.R").write_text("1")
    deltalab("run", "quick.toml", "-o", "out/", "--force", "--set", "output.trials=false")
    assert Path("out/mine/analysis.R").read_text() == "1"
    assert not Path("out/trials.csv").exists()

    for folder in ("out/mine", ".", "quick.toml"):
        deltalab("run", "quick.toml", "-o", folder, "--force", status=2)
    assert sorted(os.listdir()) == ["long.toml", "out", "quick.toml"]
    assert Path("out/mine/analysis.R").exists()


def test_another_experiment_neither_joins_nor_resumes_a_run(deltalab, earlier):
    process = start_until_checkpoint()
    process.send_signal(signal.SIGSTOP)
    said = deltalab("run", "quick.toml", "-o", "out", "--force", status=2).stderr
    process.kill()
    process.wait()
    assert "another deltalab is writing" in said
    assert "discarding" in deltalab("run", "quick.toml", "-o", "out", "--force").stderr
    assert contents("out") == earlier


DESIGN = ("design", "--norms", "builtin:everyday.csv", "--sets", 2, "--size", 2)


@pytest.mark.parametrize("job", [DESIGN, ("replicate", "thomas-threshold")])
def test_another_job_discards_an_unfinished_run_only_on_request(deltalab, job):
    Path("long.toml").write_text(LONG)
    process = start_until_checkpoint()
    process.kill()
    process.wait()
    unfinished = contents("out.partial")
    assert "unfinished run" in deltalab(*job, "-o", "out", status=2).stderr
    assert contents("out.partial") == unfinished
    deltalab(*job, "-o", "out", "--force")
    assert not Path("out.partial").exists()


@pytest.mark.parametrize(
    "job",
    [
        ("run", "d/experiment.toml"),
        ("run", "d/experiment.toml", "--shard", "1/2"),
        ("run", "list.toml"),
        ("fit", "list.toml", "--data", "d/lists.csv"),
        (*DESIGN, "--pool", "d/words.csv"),
    ],
)
def test_a_result_never_replaces_its_own_input(deltalab, job):
    deltalab(*DESIGN, "-o", "d")
    Path("list.toml").write_text(
        'vocabulary.norms = "builtin:everyday.csv"\n'
        'procedure = { kind = "list", file = "d/lists/participant_1.csv" }\n'
    )
    before = contents("d")
    assert "is an input" in deltalab(*job, "-o", "d", "--force", status=2).stderr
    assert contents("d") == before
    assert not Path("d.partial").exists()


def test_a_result_is_rebuilt_in_place_from_its_record_or_a_file_of_the_users(deltalab, earlier):
    deltalab("run", "out/run.json", "-o", "out", "--force")
    assert contents("out") == earlier
    Path("out/mine.toml").write_text(QUICK)
    deltalab("run", "out/mine.toml", "-o", "out", "--force")
    assert contents("out") == {**earlier, "mine.toml": QUICK.encode()}


def test_progress_shows_only_on_a_terminal(deltalab, earlier):
    assert deltalab(*COMMAND).stderr == ""
    screen, device = pty.openpty()
    process = start_until_checkpoint(stderr=device)
    process.kill()
    process.wait()
    os.close(device)
    shown = os.read(screen, 10000).decode()
    os.close(screen)
    assert "Simulating [" in shown
    assert " left" in shown
