"""The program and the package, on whatever system runs this.

Nothing here is particular to Linux, so that a release can be tried on any other:
    pytest --confcutdir tests/portable tests/portable
The program is $DELTALAB_PROGRAM, or else the one that came with the wheel.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest
from cases import CASES, ROOT, assert_pinned, command_for, copy_folder, files_in, lay_out_inputs

WINDOWS = sys.platform == "win32"
PROGRAM = os.path.abspath(
    os.environ.get("DELTALAB_PROGRAM") or Path(sysconfig.get_path("scripts"), "deltalab")
)
SCRIPTS = "Größe слова 単語 🐈"
QUICK = (
    "participants = 2\nseed = 1\nvocabulary.synthetic = { groups = 4, features = 2, shared = 1 }"
)
only_on_windows = pytest.mark.skipif(not WINDOWS, reason="only Windows does this")


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases") / SCRIPTS
    lay_out_inputs(folder)
    return folder


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("quick.toml").write_text(QUICK)


@pytest.fixture
def package():
    if "CI" not in os.environ:
        pytest.importorskip("deltalab", reason="the wheel is not installed")
    import deltalab

    return deltalab


def run(*words, status=0, **options):
    """What the program printed."""
    done = subprocess.run([PROGRAM, *words], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize("name", CASES)
def test_the_program_gives_the_pinned_tables(inputs, name):
    run(*command_for(CASES[name]), "-o", name, cwd=inputs)
    files = files_in(inputs / name)
    assert_pinned(name, files)
    assert files[".deltalab"].decode().splitlines() == sorted(files)
    assert not [file for file, text in files.items() if b"\r\n" in text and file != "report.html"]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["oppenheim", "infant-models", "lesions", "macintosh", "fit-free"])
def test_the_package_gives_the_pinned_tables(package, inputs, monkeypatch, name):
    monkeypatch.chdir(inputs)
    case = CASES[name]
    free = {"free": case["free"]} if "free" in case else {}
    result = getattr(package, case["job"])(case.get("experiment"), **free, **case.get("set", {}))
    result.save(f"{name} из Python")
    assert_pinned(name, files_in(f"{name} из Python"))


def test_the_package_gives_data_frames_and_errors(package):
    assert set(package.run("quick.toml").trials.participant) == {1, 2}
    with pytest.raises(package.InputError, match=f"cannot read '.*{SCRIPTS}.toml': No such file"):
        package.run(f"{SCRIPTS}.toml")


def test_paths_in_any_script_are_used_shown_and_recorded(inputs):
    norms = Path(SCRIPTS, "нормы", "猫 🐈.csv")
    norms.parent.mkdir(parents=True)
    shutil.copy(inputs / "own/utf-8.csv", norms)
    experiment = Path(SCRIPTS, "πείραμα.toml")
    sets = '{ a = ["bär", "löwe"], b = ["crème", "œuf"] }'
    experiment.write_bytes(f"participants = 2\r\nprocedure.sets = {sets}\r\n".encode())
    results = Path("結果", SCRIPTS)

    said = run("run", experiment, "--set", f"vocabulary.norms={norms}", "-o", results)
    assert str(results / "report.html") in said
    record = json.loads((results / "run.json").read_bytes())
    assert record["experiment"]["vocabulary"]["norms"] == "нормы/猫 🐈.csv"
    assert record["input_folder"] == f"../../{SCRIPTS}"
    first = files_in(results)
    run("run", results / "run.json", "-o", results, "--force")
    assert files_in(results) == first
    assert os.listdir("結果") == [SCRIPTS]


def test_a_folder_that_is_empty_or_holds_a_result_takes_a_new_one():
    Path("out").mkdir()
    run("replicate", "thomas-threshold", "-o", "out")
    Path("out/mine.txt").write_text("mine")
    run("run", "quick.toml", "-o", "out", "--force")
    run("run", "quick.toml", "-o", "fresh")
    assert files_in("out") == files_in("fresh") | {"mine.txt": b"mine"}
    assert not Path("out/thomas-threshold").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_bytes_that_are_no_text_are_refused_with_their_line(encoding):
    bad = {"utf-8": b"\xe4", "utf-16": b"\x00\xdc"}[encoding]
    Path("n.csv").write_bytes("word,feature\na,x\nb,".encode(encoding) + bad + b"\n\n")
    case = {"job": "cluster", "set": {"vectors": "n.csv", "file.encoding": encoding}}
    assert f"n.csv:3: this is not {encoding} text" in run(*command_for(case), "-o", "o", status=2)
    case["set"]["file.encoding"] = "klingon"
    assert "not a known encoding" in run(*command_for(case), "-o", "o", status=2)


def test_a_backslash_in_double_quotes_is_explained():
    Path("e.toml").write_text('vocabulary.norms = "data\\norms.csv"\nprocedure.sets.a = ["x", "y"]')
    said = run("run", "e.toml", "-o", "out", status=2)
    assert "e.toml:1: cannot read 'data\\norms.csv'" in said
    assert "write paths with /" in said


def test_shards_that_linux_made_are_merged():
    stored = ROOT / "tests/data/format-1"
    run("merge", stored / "shards/1", stored / "shards/2", "--inputs", stored, "-o", "out")
    assert files_in("out")["trials.csv"] == files_in(stored / "result")["trials.csv"]


def test_tlearn_writes_its_files_beside_the_project(inputs):
    copy_folder(inputs / "templates/xor", SCRIPTS)
    run("tlearn", "-f", Path(SCRIPTS, "xor"), "-s", "400", "-S", "1", "-E", "100")
    assert Path(SCRIPTS, "xor.400.wts").read_bytes().startswith(b"NETWORK CONFIGURED BY TLEARN\n")
    assert len(Path(SCRIPTS, "xor.err").read_bytes().split(b"\n")) == 5


# On Windows, Ctrl-C goes to all who share a console, so this joins the program's to press it.
PRESS_CTRL_C = """
import ctypes, sys
windows = ctypes.windll.kernel32
windows.FreeConsole()
assert windows.AttachConsole(int(sys.argv[1]))
windows.SetConsoleCtrlHandler(None, True)
assert windows.GenerateConsoleCtrlEvent(0, 0)
"""


def press_ctrl_c(process):
    if WINDOWS:
        subprocess.run([sys.executable, "-c", PRESS_CTRL_C, str(process.pid)], check=True)
    else:
        process.send_signal(signal.SIGINT)


@pytest.fixture(scope="module")
def long_run(tmp_path_factory):
    """An experiment that takes one thread some seconds, emulated or not, and its result's files."""
    folder = tmp_path_factory.mktemp("long")
    sweep = "sweep.model.noise = { from = 0.1, to = 0.5, count = 20 }"
    epochs, seconds = 1, 0.5
    while seconds < 4:
        epochs = round(epochs * 5 / seconds)
        experiment = f"{QUICK}\nprocedure.cycles = 1\ntraining.epochs = {epochs}\n{sweep}"
        experiment = experiment.replace("participants = 2", "participants = 20")
        (folder / "long.toml").write_text(experiment)
        began = time.monotonic()
        run("run", "long.toml", "-o", "out", "--force", "--threads", "1", cwd=folder)
        seconds = time.monotonic() - began
    return experiment, files_in(folder / "out")


def start_until_checkpoint():
    own_console = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}
    command = [PROGRAM, "run", "long.toml", "-o", SCRIPTS, "--threads", "1"]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, **own_console)
    while not Path(f"{SCRIPTS}.partial/checkpoint").exists():
        assert process.poll() is None, "the run ended before its first checkpoint"
        time.sleep(0.005)
    return process


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_stopped_run_locks_its_folder_and_then_resumes(long_run, is_killed):
    experiment, unbroken = long_run
    Path("long.toml").write_text(experiment)
    process = start_until_checkpoint()
    assert "another deltalab is writing" in run("run", "quick.toml", "-o", SCRIPTS, status=2)
    if is_killed:
        process.kill()
    else:
        press_ctrl_c(process)
    said = process.communicate()[1]
    if not is_killed:
        assert (process.returncode, said[:11]) == (130, b"interrupted")
    assert not Path(SCRIPTS).exists()

    assert "resuming" in run("run", "long.toml", "-o", SCRIPTS)
    assert files_in(SCRIPTS) == unbroken
    assert not Path(f"{SCRIPTS}.partial").exists()


@only_on_windows
def test_a_result_that_is_open_in_a_spreadsheet_is_left_whole():
    run("run", "quick.toml", "-o", "out")
    earlier = files_in("out")
    with open("out/trials.csv"):
        said = run("run", "quick.toml", "-o", "out", "--force", "--set=seed=2", status=2)
    assert "'trials.csv' in 'out' is open in another program" in said
    assert files_in("out") == earlier


@only_on_windows
def test_an_input_is_spared_whatever_the_case_of_its_folder():
    run("design", "--norms=builtin:everyday.csv", "--sets=2", "--size=2", "-o", "Study")
    said = run("run", "STUDY/Experiment.toml", "-o", "study", "--force", status=2)
    assert "is an input" in said


@only_on_windows
def test_wildcards_are_expanded_though_the_shell_does_not():
    for shard in "12":
        run("run", "quick.toml", "--shard", f"{shard}/2", "-o", f"shards/{shard}")
    run("merge", "shards\\*", "-o", "merged")
    run("run", "quick.toml", "-o", "whole")
    assert files_in("merged") == files_in("whole")
