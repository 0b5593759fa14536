"""`deltalab tlearn` against the original, and tlearn projects as experiments."""

import math
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT, contents, shared_file

# Networks of ours, with what the original tlearn made of them.
GOLDEN = ROOT / "tests" / "data" / "tlearn"
CASES = sorted(path.name for path in GOLDEN.iterdir() if path.is_dir())


def numbers(text):
    return [float(word) for word in text.split()]


def weights(path):
    lines = Path(path).read_text().splitlines()
    return [float(line) for line in lines[1:] if not line.startswith("#")]


def copy_here(folder):
    for path in folder.iterdir():
        shutil.copyfile(path, path.name)


@pytest.fixture
def tlearn(deltalab):
    def run(flags, *more, **options):
        return deltalab("tlearn", *flags.split(), *more, **options)

    return run


@pytest.fixture
def xor(deltalab):
    deltalab("init", "xor", ".")


def test_every_golden_case_is_here():
    assert len(CASES) == 22


@pytest.mark.parametrize("case", CASES)
def test_golden(case, tlearn):
    copy_here(GOLDEN / case)
    flags = dict(line.split(": ") for line in Path("args").read_text().splitlines())
    tlearn(flags["train"])
    (saved,) = Path().glob("net.*.wts")
    assert weights(saved) == pytest.approx(weights("final.wts"), abs=1e-4)
    headings = [re.findall("(?m)^[#N].*", Path(name).read_text()) for name in (saved, "final.wts")]
    assert headings[0] == headings[1]
    logged = numbers(Path("net.err").read_text())
    assert logged == pytest.approx(numbers(Path("train.err").read_text()), abs=1e-4)
    for step in ("verify", "probe"):
        printed, expected = tlearn(flags[step]).stdout, Path(f"{step}.out").read_text()
        assert numbers(printed) == pytest.approx(numbers(expected), abs=1.001e-3)
        assert re.sub(r"\d", "0", printed) == re.sub(r"\d", "0", expected)


def test_a_run_of_windows_tlearn(tlearn):
    copy_here(shared_file("tlearn/public/hocking"))
    tlearn("-f and -s 1000 -r 0.1 -S 22135")
    assert numbers(tlearn("-f and -l and.1000.wts -V").stdout) == [0.119, 0.330, 0.289, 0.596]
    # Weights that Windows tlearn saved, with its name and its ten decimals.
    assert numbers(tlearn("-f and -l and-10000.wts -V").stdout) == [0, 0.044, 0.044, 0.947]


def test_runs_of_xtlearn_on_macos(tlearn):
    original = shared_file("tlearn/public/osxtlearn")
    copy_here(original)
    tlearn("-f xor -s 0 -S 1853089310 --generator macos")
    assert weights("xor.0.wts") == pytest.approx(weights(original / "xor.0.wts"), abs=1.1e-6)
    tlearn("-f xor -s 2000 -S 1852954854 --generator macos")
    assert weights("xor.2000.wts") == pytest.approx(weights(original / "xor.2000.wts"), abs=2e-6)


@pytest.mark.parametrize(
    ("sweeps", "biases", "looking"),
    [
        (16, [-0.656, 1.347, 0.732, -1.758], [1.135, 1.285, 1.752]),
        (100, [1.764, 2.333, -1.828, -2.745], [0.264, 1.269, 1.376]),
    ],
)
def test_thomas_files_give_his_network(sweeps, biases, looking, tlearn):
    copy_here(shared_file("tlearn/public/thomas"))
    tlearn(f"-f minimal -s {sweeps} -r 0.3 -m 0.9 -R -S 8277")
    assert weights(f"minimal.{sweeps}.wts")[36::12] == pytest.approx(biases, abs=1e-3)
    test = f"-f minimal -l minimal.{sweeps}.wts --data test.data"
    outputs, shown = (
        numbers(tlearn(f"{test} -V").stdout),
        numbers(Path("test.data").read_text()[13:]),
    )
    errors = [math.dist(outputs[at : at + 4], shown[at : at + 4]) for at in (0, 8, 12)]
    assert errors == pytest.approx(looking, abs=2e-3)
    tlearn(f"{test} -V --teach test.data -E 1")
    logged = numbers(Path("test.err").read_text())
    assert [logged[0], *logged[2:]] == pytest.approx(looking, abs=1e-3)
    if sweeps == 100:
        nodes = numbers(tlearn(f"{test} -P").stdout)
        assert [nodes[2], nodes[7 + 2]] == pytest.approx([0.04, 0.93], abs=0.006)


@pytest.mark.parametrize(
    ("network", "sweeps", "looking"),
    [
        ("minimal", 16, [0.677, 1.212, 1.514]),
        ("minimal", 100, [0.130, 1.230, 1.395]),
        ("minimal2h", 16, [0.691, 1.200, 1.502]),
        ("minimal2h", 100, [0.179, 1.228, 1.398]),
    ],
)
def test_thomas_files_for_many_networks(network, sweeps, looking, experiment):
    copy_here(shared_file("tlearn/public/thomas"))
    Path(f"{network}.cf").replace("minimal.cf")
    table = experiment(f"""
        participants = 10000
        seed = 1
        model = {{ kind = "tlearn", project = "minimal", learning_rate = 0.3, momentum = 0.9 }}
        training = {{ sweeps = {sweeps}, order = "random" }}
        test = {{ data = "test.data", teach = "test.data", labels = ["C", "B", "U", "N"] }}
    """)
    trials = table("trials")
    means = [sum(float(row["error"]) for row in trials if row["item"] == i) / 1e4 for i in "CUN"]
    assert means == pytest.approx(looking, abs=0.012)


def test_a_participant_can_be_rerun_alone(xor, experiment, tlearn):
    table = experiment(Path("experiment.toml").read_text(), "--set", "output.weights=true")
    seed = table("participants")[36]["tlearn_seed"]
    tlearn(f"-f xor -s 4000 -r 0.3 -m 0.9 -R -S {seed}")
    exported = [float(row["weight"]) for row in table("weights") if row["participant"] == "37"]
    assert [w for w in weights("xor.4000.wts") if w] == pytest.approx(exported, abs=1e-5)


def test_checkpoints_hold_finished_sweeps_and_resuming_counts_on(xor, tlearn):
    tlearn("-f xor -s 8 -S 1")
    eighth = Path("xor.8.wts").read_text()
    tlearn("-f xor -s 10 -S 1 -C 4")
    assert {path.name for path in Path().glob("*.wts")} == {f"xor.{n}.wts" for n in (0, 4, 8, 10)}
    assert Path("xor.8.wts").read_text() == eighth
    start, tenth = Path("xor.0.wts").read_text(), weights("xor.10.wts")
    assert tlearn("-f xor -s 6 -l xor.4.wts").stdout == "Wrote xor.10.wts\n"
    assert weights("xor.10.wts") == pytest.approx(tenth, abs=2e-6)
    assert Path("xor.0.wts").read_text() == start


def test_an_interrupt_saves_the_training_so_far(xor, tlearn):
    command = [PROGRAM, "tlearn", "-f", "xor", "-s", "1e12", "-S", "1", "-v"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        run.stdout.readline()
        run.send_signal(signal.SIGINT)
        told = run.communicate(timeout=60)[1]
    assert run.returncode == 130
    name, sweeps = re.search(r"-l '(xor.(\d+).wts)'", told).groups()
    saved = Path(name).read_text()
    tlearn(f"-f xor -s {sweeps} -S 1")
    assert Path(name).read_text() == saved


def test_training_stops_at_the_first_low_error(xor, tlearn):
    tlearn("-f xor -s 100000 -r 0.5 -m 0.9 -S 2 -E 100 -M 0.1")
    logged = numbers(Path("xor.err").read_text())
    assert logged[-1] < 0.1 <= min(logged[:-1])
    assert Path(f"xor.{100 * len(logged)}.wts").exists()


def test_without_replacement_shows_each_pattern_once_a_pass(xor, tlearn):
    shown = tlearn("-f xor -s 40 -r 0 -S 1 -p --without-replacement").stdout.splitlines()
    passes = [tuple(shown[at : at + 4]) for at in range(0, 40, 4)]
    assert all(len(set(each)) == 4 for each in passes)
    assert len(set(passes)) > 3


def test_a_forced_test_hears_the_targets_and_learns_nothing(tlearn):
    copy_here(GOLDEN / "jordan_teacher_forcing")
    probed = numbers(tlearn("-f net -l final.wts -s 8 -P -t").stdout)
    targets = numbers(Path("net.teach").read_text()[13:])
    assert [value for at in range(0, 24, 6) for value in probed[at + 4 : at + 6]] == targets
    assert probed[6:24] == probed[30:]


def test_paths_may_have_spaces_and_a_drawn_seed_is_told(deltalab, tlearn):
    deltalab("init", "xor", "my nets")
    done = tlearn("-B -s100 -R -f", "my nets/xor.cf")
    first = contents("my nets")
    tlearn(f"-s 100 -R {re.search(r'-S [0-9]+', done.stderr)[0]} -f", "my nets/xor")
    assert contents("my nets") == first


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-f xor", "-s is missing"),
        ("-f nor -s 1", "nor.cf"),
        ("-f xor -s 1 -n 2", "-n is not supported"),
        ("-f xor -s 1 -B -0.5", "-O -0.5"),
        ("-f xor -s 1 -q", "-q"),
        ("-f xor -s 1 -r fast", "-r must be a number"),
        ("-f xor -s 1 -M 0.1", "needs -E"),
        ("-f xor -s 1 -X", "xor.reset"),
        ("-f xor -s 1 -l xor.data", "xor.data:1: expected 'NETWORK'"),
        ("-f xor -V --data xor.teach", "xor.teach:3: this line has 1 value"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(flags, message, xor, tlearn):
    before = contents(".")
    assert message in tlearn(flags, status=2).stderr
    assert contents(".") == before


def test_overflow_names_the_sweep_and_the_cause(xor, tlearn):
    Path("xor.cf").write_text(Path("xor.cf").read_text() + "linear = 1-3\n")
    error = tlearn("-f xor -s 1000 -r 20 -S 1", status=2).stderr
    assert re.search(r"xor.cf: sweep \d+: .* learning rate of 20 is too high for linear", error)
    assert not Path("xor.1000.wts").exists()


def test_the_elman_template_groups_words_by_kind(deltalab, experiment):
    deltalab("init", "elman", ".")
    table = experiment(Path("experiment.toml").read_text())
    tree = {row["cluster"]: row for row in table("example_clusters")}

    def ancestors(item):
        row = next(row for row in tree.values() if row["item"] == item)
        while row["parent"]:
            row = tree[row["parent"]]
            yield row["cluster"]

    def joins_at(a, b):
        return float(tree[next(c for c in ancestors(a) if c in set(ancestors(b)))]["distance"])

    assert joins_at("boy", "cat") < joins_at("boy", "eats")
    assert joins_at("bread", "cake") < joins_at("bread", "dog")
    page = (table.folder / "report.html").read_text()
    for title in (
        "Architecture",
        "Error curve",
        "Hinton",
        "Outputs by",
        "cluster tree",
        "principal",
    ):
        assert title in page
