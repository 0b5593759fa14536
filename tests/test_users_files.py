"""No command deletes, moves or re-permissions anything of the user's, wherever it is stopped."""

import os
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, contents
from test_nothing_is_lost import COMMAND, DESIGN, LONG, QUICK, start_until_checkpoint

RUN = ("run", "quick.toml")
JOBS = {
    "run": RUN,
    "shard": (*RUN, "--shard", "1/2"),
    "design": DESIGN,
    "replicate": ("replicate", "thomas-threshold"),
}
# With so many participants, only a refusal before the work ends in time.
ENDLESS = (*RUN, "--set", "participants=1e8", "--set", "output.trials=false")
# Root would pass every check of permissions.
AS_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []


@pytest.fixture(autouse=True)
def experiments(deltalab):
    Path("quick.toml").write_text(QUICK)
    Path("long.toml").write_text(LONG)


def under(wrapper, *arguments):
    """Runs the program through another, and skips the test if that one cannot work here."""
    if wrapper and (not shutil.which(wrapper[0]) or subprocess.run([*wrapper, "true"]).returncode):
        pytest.skip(f"{wrapper[0]} is missing, or is not allowed here")
    command = [*wrapper, PROGRAM, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def identity(*paths):
    """What changes if a file is moved, replaced or re-permissioned."""
    return [(os.lstat(path).st_ino, os.lstat(path).st_mode) for path in paths]


def add_own_things(folder):
    """Returns their paths, and the folder's."""
    (folder / ".git/refs/tags").mkdir(parents=True)
    (folder / "private").mkdir(mode=0o700)
    (folder / "private/notes.txt").write_text("mine")
    (folder / "private/notes.txt").chmod(0o400)
    (folder / "summary.csv.partial").write_text("mine")
    (folder / "nowhere").symlink_to("absent")
    folder.chmod(0o750)
    names = [".git/refs/tags", "private", "private/notes.txt", "summary.csv.partial", "nowhere"]
    return [folder, *(folder / name for name in names)]


def mode(path):
    return os.stat(path).st_mode & 0o777


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_force_leaves_the_folder_and_the_users_things_as_they_are(deltalab, job):
    deltalab(*job, "-o", "out")
    things = add_own_things(Path("out"))
    Path("out.replaced").mkdir()
    before = identity(*things), contents("out")
    deltalab(*job, "-o", "out", "--force", "--set", "seed=1")
    assert identity(*things) == before[0]
    assert contents("out").keys() == before[1].keys()
    assert sorted(os.listdir()) == ["long.toml", "out", "out.replaced", "quick.toml"]


def test_a_private_result_stays_private_while_it_is_replaced_and_after(deltalab):
    Path("out").mkdir(mode=0o700)
    deltalab(*RUN, "-o", "out")
    Path("out/trials.csv").chmod(0o600)
    process = start_until_checkpoint()
    process.kill()
    process.wait()
    assert mode("out.partial") == 0o700
    deltalab(*RUN, "-o", "out", "--force")
    assert (mode("out"), mode("out/trials.csv")) == (0o700, 0o600)


def test_only_the_folders_that_held_nothing_but_the_old_result_go(deltalab):
    deltalab(*JOBS["replicate"], "-o", "out")
    Path("out/thomas-threshold/first/figures").mkdir()
    deltalab(*RUN, "-o", "out", "--force")
    left = sorted(map(str, Path("out/thomas-threshold").rglob("*")))
    assert left == ["out/thomas-threshold/first", "out/thomas-threshold/first/figures"]


@pytest.mark.parametrize("kind", ["result", "files", "empty", "file", "link"])
def test_something_of_the_users_that_is_called_partial_is_left_alone(deltalab, kind):
    theirs = Path("out.partial")
    if kind == "result":
        deltalab(*RUN, "-o", theirs)
    elif kind == "file":
        theirs.write_text("mine")
    elif kind == "link":
        theirs.symlink_to("absent")
    else:
        theirs.mkdir()
    if kind in ("result", "files"):
        (theirs / "checkpoint").write_text("mine")
    before = identity(theirs), contents(".")
    for job in (RUN, DESIGN):
        deltalab(*job, "-o", "out", "--force")
    shutil.rmtree("out")
    assert (identity(theirs), contents(".")) == before


@pytest.mark.parametrize("job", [COMMAND, (*DESIGN, "-o", "out", "--force")])
def test_a_file_added_to_unfinished_work_stays_there(deltalab, job):
    process = start_until_checkpoint()
    process.kill()
    process.wait()
    Path("out.partial/peek.csv").write_text("mine")
    assert "unfinished work" in deltalab(*RUN, "-o", "out.partial", "--force", status=2).stderr
    deltalab(*job)
    deltalab(*RUN, "-o", "out", "--force")
    assert contents("out.partial") == {"peek.csv": b"mine"}


def test_a_name_that_the_result_needs_is_given_up_aloud(deltalab):
    deltalab(*RUN, "-o", "out", "--set", "output.trials=false")
    Path("out/trials.csv").write_text("mine")
    said = deltalab(*RUN, "-o", "out", "--force").stderr
    assert "needs the name 'trials.csv'" in said
    assert Path("out/trials.csv2").read_text() == "mine"
    assert Path("out/trials.csv").read_text().startswith("participant")


def test_nothing_is_deleted_or_written_through_a_link_in_a_result(deltalab):
    deltalab(*JOBS["replicate"], "-o", "out")
    Path("out/thomas-threshold").rename("archive")
    Path("out/thomas-threshold").symlink_to("../archive")
    Path("out/claims.csv").rename("archive/claims.csv")
    Path("out/claims.csv").symlink_to("../archive/claims.csv")
    with open("out/.deltalab", "a") as manifest:
        manifest.write(f"../quick.toml\n{Path('long.toml').resolve()}\n")
    archive = contents("archive")
    deltalab(*JOBS["replicate"], "-o", "out", "--force", "--set", "seed=2")
    assert contents("archive") == archive
    assert Path("out/claims.csv2").is_symlink()
    assert sorted(os.listdir()) == ["archive", "long.toml", "out", "quick.toml"]


@pytest.mark.parametrize("call", ["rename", "unlink", "rmdir"])
def test_a_kill_at_any_step_of_publishing_loses_nothing(deltalab, call):
    deltalab(*RUN, "-o", "old", "--set", "seed=2")
    deltalab(*RUN, "-o", "new")
    old, new = contents("old"), contents("new")
    calls = f"/^{call}"
    for step in range(1, 100):
        shutil.rmtree("out", ignore_errors=True)
        shutil.copytree("old", "out")
        things = add_own_things(Path("out"))
        before = identity(*things)
        kill = f"inject={calls}:signal=KILL:when={step}"
        tracer = ["strace", "-qq", "-o", os.devnull, "-e", f"trace={calls}", "-e", kill]
        status = under(tracer, *RUN, "-o", "out", "--force").returncode
        assert identity(*things) == before
        seen = {name: data for name, data in contents("out").items() if name in new}
        assert seen.items() <= old.items() or seen.items() <= new.items()
        assert seen.keys() == new.keys() or not {"run.json", "report.html"} <= seen.keys()

        # Even a command that is refused leaves one of the two results whole.
        assert "already holds a result" in deltalab(*RUN, "-o", "out", status=2).stderr
        mine = {"private/notes.txt": b"mine", "summary.csv.partial": b"mine"}
        assert contents("out") in (old | mine, new | mine)
        if status == 0:
            break
        assert status == -signal.SIGKILL
    assert 1 < step < 99


def test_a_result_is_saved_elsewhere_if_its_folder_is_taken_meanwhile(deltalab):
    process = start_until_checkpoint(stderr=subprocess.PIPE, text=True)
    Path("out").write_text("mine")
    assert "The new result is in" in process.communicate()[1]
    assert process.returncode == 2
    assert Path("out").read_text() == "mine"
    assert Path("out2/run.json").exists()


@pytest.mark.parametrize("mount", ["-t tmpfs none", "--bind disk"])
def test_a_mount_point_takes_a_result(deltalab, mount):
    deltalab(*RUN, "-o", "plain")
    Path("out").mkdir()
    Path("disk").mkdir()
    mounted = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    script = f"""mount {mount} out; mkdir -p out/lost+found; "$@"
        [ "$1" = true ] || {{ "$@" --force; cp -r out copy; }}"""
    done = under([*mounted, script, "sh"], *RUN, "-o", "out")
    assert done.returncode == 0, done.stderr
    assert contents("copy") == contents("plain")


def test_a_folder_of_ones_own_in_an_unwritable_one_takes_a_result():
    Path("scratch/me").mkdir(parents=True)
    Path("scratch").chmod(0o555)
    assert under(AS_USER, *RUN, "-o", "scratch/me").returncode == 0
    assert Path("scratch/me/run.json").exists()
    refused = under(AS_USER, *ENDLESS, "-o", "scratch/other")
    assert (refused.returncode, "Permission denied" in refused.stderr) == (2, True)


@pytest.mark.parametrize("protected", ["out", "out/thomas-threshold/first"])
def test_a_write_protected_result_is_refused_before_the_work(deltalab, protected):
    deltalab(*JOBS["replicate"], "-o", "out")
    before = contents(".")
    Path(protected).chmod(0o555)
    refused = under(AS_USER, *ENDLESS, "-o", "out", "--force")
    assert (refused.returncode, "Permission denied" in refused.stderr) == (2, True)
    assert contents(".") == before


def test_an_unreadable_folder_of_the_users_does_not_hinder_force(deltalab):
    deltalab(*RUN, "-o", "out")
    Path("out/locked").mkdir(mode=0)
    assert under(AS_USER, *RUN, "-o", "out", "--force").returncode == 0
    assert mode("out/locked") == 0


def test_a_link_is_followed_and_a_dangling_one_is_refused_before_the_work(deltalab):
    Path("out").symlink_to("disk")
    for folder in ("out", "out/", "out/below"):
        assert "does not exist" in deltalab(*ENDLESS, "-o", folder, status=2).stderr
    Path("disk").mkdir()
    deltalab(*RUN, "-o", "out")
    deltalab(*RUN, "-o", "out", "--force")
    assert Path("out").is_symlink()
    assert Path("disk/run.json").exists()


def test_an_empty_name_is_refused(deltalab):
    assert "name is empty" in deltalab(*RUN, "-o", "", status=2).stderr


def test_init_overwrites_neither_a_partial_file_nor_a_link(deltalab):
    Path("a").mkdir()
    Path("a/experiment.toml.partial").write_text("mine")
    deltalab("init", "xor", "a")
    assert Path("a/experiment.toml.partial").read_text() == "mine"
    Path("b").mkdir()
    Path("b/xor.cf").symlink_to("absent")
    assert "exists already" in deltalab("init", "xor", "b", status=2).stderr
    assert os.listdir("b") == ["xor.cf"]


def test_tlearn_keeps_modes_links_and_protected_files(deltalab):
    deltalab("init", "xor", ".")
    train = ("tlearn", "-f", "xor", "-s", 10, "-S", 1, "-E", 5)
    for name in ("xor.0.wts", "xor.0.wts.partial", "kept.wts"):
        Path(name).write_text("mine")
    Path("xor.0.wts").chmod(0o600)
    Path("xor.10.wts").symlink_to("kept.wts")
    deltalab(*train)
    assert Path("xor.0.wts.partial").read_text() == "mine"
    assert mode("xor.0.wts") == 0o600
    assert Path("xor.10.wts").is_symlink()
    assert Path("kept.wts").read_text().startswith("NETWORK")

    Path("xor.0.wts").write_text("protected")
    Path("xor.0.wts").chmod(0o444)
    assert "cannot write 'xor.0.wts': Permission denied" in under(AS_USER, *train).stderr
    assert Path("xor.0.wts").read_text() == "protected"


# Its note about an apostrophe comes while the tables are open.
NOTED = """participants = 2
seed = 1
vocabulary.norms = "norms.csv"
procedure = { kind = "list", file = "list.csv" }
"""


@pytest.mark.parametrize(
    ("streams", "status"),
    [
        ("2>/dev/full", 0),
        ("2>&-", 0),
        ("2>&$gone", 0),
        (">/dev/full", 1),
        ("<&- >&- 2>&-", 1),
        (">&$gone 2>&1", 128 + signal.SIGPIPE),
    ],
)
def test_unwritable_streams_change_nothing_in_a_result(deltalab, streams, status):
    Path("norms.csv").write_text("word,feature,value\n=a,x,1\nb,y,1\n")
    Path("list.csv").write_text("word\n=a\nb\n")
    Path("noted.toml").write_text(NOTED)
    assert "apostrophe" in deltalab("run", "noted.toml", "-o", "plain").stderr
    # $gone is a pipe whose reader has left.
    script = f"exec {{gone}}> >(:); wait $!; {shlex.quote(str(PROGRAM))} $* {streams}; exit $?"
    shell = ["bash", "-c", script, "bash", "run"]
    assert subprocess.run([*shell, "noted.toml", "-o", "out"]).returncode == status
    assert contents("out") == contents("plain")
    assert subprocess.run([*shell, "absent.toml", "-o", "other"]).returncode == 2


def test_force_never_deletes_a_picture(deltalab):
    words = ["horse", "pig", "car", "bus"]
    Path("pool.csv").write_text("word,picture\n" + "".join(f"{w},{w}.jpg\n" for w in words))
    for word in words:
        Path(f"{word}.jpg").write_text(word)
    command = ["design", "--norms=builtin:everyday.csv", "--pool=pool.csv", "--sets=2", "--size=2"]
    deltalab(*command, "-o", "study")
    Path("horse.jpg").unlink()
    Path("pig.jpg").write_text("a better pig")
    deltalab(*command, "-o", "study", "--force")
    kept = {path.read_text() for path in Path("study/pictures").iterdir()}
    assert kept == {*words, "a better pig"}
    assert Path("study/pictures/pig.jpg").read_text() == "a better pig"
