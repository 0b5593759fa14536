"""tlearn projects that cannot work say so, and those that tlearn runs, run."""

from pathlib import Path

import pytest
from conftest import ROOT, contents
from tlearn_projects import write

NETWORK = """NODES:
nodes = 3
inputs = 2
outputs = 1
output node is 3
CONNECTIONS:
groups = 0
1-3 from 0
1-2 from i1-i2
3 from 1-2
SPECIAL:
"""
COPY = "4-5 from 1-2 = 1 & 1 fixed one-to-one\n"
CONTEXT = NETWORK.replace("nodes = 3", "nodes = 5").replace("SPEC", f"{COPY}1-2 from 4-5\nSPEC")
DATA = "distributed\n4\n0 0\n0 1\n1 0\n1 1\n"
EXPERIMENT = """participants = 20
seed = 1
model = { kind = "tlearn", project = "n", momentum = 0.9 }
training = { sweeps = 100, order = "random" }
"""


def teach(*targets):
    return "\n".join(["distributed", str(len(targets)), *map(str, targets), ""])


@pytest.fixture
def tlearn(deltalab):
    """`deltalab tlearn`, beside the files of XOR as the project n."""
    for name, text in {"n.cf": NETWORK, "n.data": DATA, "n.teach": teach(0, 1, 1, 0)}.items():
        Path(name).write_text(text)
    return lambda flags, **options: deltalab("tlearn", *flags.split(), **options)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"n.teach": teach(-1, 1, 1, -1)}, "n.teach: 2 targets can never be reached"),
        ({"n.teach": teach(0, 1, 2, 0)}, "pattern 3 asks node 3 for 2"),
        ({"n.cf": NETWORK + "binary = 3"}, "a binary node is -1 or 1"),
        ({"n.teach": teach(0, 0, 0, 0)}, "every pattern has the same targets"),
        ({"n.teach": teach(*"****")}, "every target is '*'"),
        ({"n.data": "localist 4 1 1 1 1"}, "every pattern has the same inputs"),
        ({"n.cf": NETWORK.replace("3 from 1-2\n", "")}, "from an input to output node 3"),
        ({"n.cf": NETWORK.replace("1-2 from i1-i2\n", "")}, "from an input to output node 3"),
        ({"n.cf": NETWORK.replace("i1-i2", "i1")}, "from input i2 to an output"),
        ({"n.cf": NETWORK.replace("3 from 1-2", "3 from 1")}, "from node 2 to an output"),
        ({"n.cf": NETWORK.replace("nodes = 3", "nodes = 5")}, "from nodes 4-5 to an output"),
        ({"n.cf": CONTEXT.replace("1-2 from 4-5\n", "")}, "from nodes 4-5 to an output"),
        ({"n.cf": CONTEXT.replace(COPY, "")}, "no connections lead to nodes 4-5"),
        (
            {
                "n.cf": NETWORK.replace("is 3", "is 1")
                .replace("1-2", "2-3")
                .replace("\n3 f", "\n1 f")
            },
            "no error reaches nodes 2-3",
        ),
        (
            {"n.cf": NETWORK.replace("SPECIAL", "1-3 from 0-2,i1-i2 = fixed\nSPECIAL")},
            "every weight is fixed",
        ),
        ({"n.data": DATA.replace("0 0\n0 1", "0 0 0\n1")}, "line 3 has 3 and line 4 has 1"),
        ({"n.data": DATA + "1 1\n"}, "n.data:2: this announces 4 patterns"),
        ({"n.teach": teach(0, 1, 1, 0, 1)}, "n.teach:2: this file has 5 patterns"),
        ({"n.cf": NETWORK + "weight_limt = 2"}, "n.cf:12: as in tlearn, this line is ignored"),
    ],
)
def test_both_commands_run_and_warn(files, message, tlearn, experiment):
    write(files)
    table = experiment(EXPERIMENT)
    for said in (table.stderr, tlearn("-f n -s 100 -S 1").stderr):
        (warning,) = said.splitlines()
        assert warning.startswith("warning: ")
        assert message in warning
    assert message in (table.folder / "report.html").read_text()


def test_an_update_that_never_comes(tlearn, experiment):
    assert "with -U 1000, the 100 sweeps end" in tlearn("-f n -s 100 -S 1 -U 1000").stderr
    assert "Nothing was learnt" in experiment(EXPERIMENT, "--set", "model.update_every=1000").stderr


def test_only_the_announced_patterns_and_resets_are_used(tlearn):
    recurrent = NETWORK.replace("SPECIAL", "1-2 from 1-2\nSPECIAL")
    write({"n.cf": recurrent, "n.teach": teach(0, 1, 1), "n.reset": "2\n0\n2\n"})
    write({"n.data": "distributed 3\n0 0\n0 1\n1 0\n"})
    assert tlearn("-f n -s 100 -S 1 -X").stderr == ""
    clean = Path("n.100.wts").read_text()
    write({"n.data": DATA.replace("4", "3"), "n.teach": teach(0, 1, 1) + "0\n"})
    write({"n.reset": "2\n0\n2\n4\n"})
    assert tlearn("-f n -s 100 -S 1 -X").stderr.count("not used") == 3
    assert Path("n.100.wts").read_text() == clean


@pytest.mark.parametrize(
    "case", sorted((ROOT / "tests/data/tlearn").glob("*/args")), ids=lambda path: path.parent.name
)
def test_sound_projects_draw_no_warning(case, deltalab):
    write({path.name: path.read_text() for path in case.parent.iterdir()})
    flags = dict(line.split(": ") for line in case.read_text().splitlines())
    assert deltalab("tlearn", *flags["train"].split()).stderr == ""


def test_labels_show_their_patterns_and_can_follow_the_units(tlearn, experiment):
    write({"n.cf": NETWORK.replace("inputs = 2", "inputs = 3").replace("i2", "i3")})
    write({"n.data": "localist\n4\n2\n3\n1\n3\n"})
    text = EXPERIMENT + 'test.labels = ["cat", "dog", "runs"]\n'
    appearing = experiment(text)
    assert "cat is i2, dog is i3 and runs is i1" in appearing.stderr
    assert 'test.label_order = "units"' in appearing.stderr
    assert [row["item"] for row in appearing("trials")[:4]] == ["cat", "dog", "runs", "dog"]
    by_units = experiment(text, "--set", "test.label_order=units")
    assert [row["item"] for row in by_units("trials")[:4]] == ["dog", "runs", "cat", "runs"]
    write({"n.data": "localist\n4\n1,3\n3\n0\n3\n"})
    mixed = experiment(text, "--set", "test.label_order=units")
    assert [row["item"] for row in mixed("trials")[:3]] == ["cat + runs", "runs", "(no input)"]


def test_a_lesion_is_recorded_and_one_that_cuts_nothing_says_so(tlearn, experiment):
    text = EXPERIMENT + 'output.weights = true\nlesion.nodes = "1-2"\n'
    nothing = experiment(text, "--set", "lesion.share=0.2")
    assert "lesion.share = 0.2 of 2 nodes rounds to none" in nothing.stderr
    assert nothing("lesions") == []

    half = experiment(text + 'lesion.connections = "1-3 from 0"', "--set", "lesion.share=0.5")
    assert half.stderr == ""
    assert "1 of the 2 nodes and 2 of the 3 connections" in half.stdout
    lost = {(row["participant"], row["node"]) for row in half("lesions")}
    cut = {(row["participant"], row["to"], row["from"]) for row in half("lesions")}
    for row in half("weights"):
        who, ends = row["participant"], (row["to"], row["from"])
        is_listed = (who, *ends) in cut or any((who, end) in lost for end in ends)
        assert (float(row["weight"]) == 0) == is_listed


def test_networks_that_diverge_are_counted_and_the_sweep_goes_on(tlearn, experiment, open_report):
    write({"n.cf": NETWORK + "linear = 3\n"})
    text = EXPERIMENT.replace("100", "4000").replace("20", "100")
    swept = experiment(text + 'sweep."model.learning_rate" = [50, 0.1, 2]')
    all_lost, sound, one_lost = swept("summary")
    assert [row["diverged"] for row in swept("divergence")] == ["100", "0", "1"]
    assert (all_lost["error"], all_lost["solved"], one_lost["participants"]) == ("", "0", "99")
    assert {"model.learning_rate": "0.1", **experiment(text)("summary")[0]} == sound
    assert "at model.learning_rate = 2: 1 of 100 networks diverged" in swept.stderr
    assert "at model.learning_rate = 50: 100 of 100 networks diverged" in swept.stderr
    open_report(swept.folder / "report.html")


def test_a_run_in_which_every_network_diverges_fails(tlearn, deltalab):
    write({"n.cf": NETWORK + "linear = 1-3\n", "e.toml": EXPERIMENT})
    done = deltalab("run", "e.toml", "-o", "out", "--set", "model.learning_rate=50", status=2)
    assert "20 of 20 networks diverged" in done.stderr
    assert "too high for linear nodes" in done.stderr


def log(name):
    return [float(line) for line in Path(name).read_text().split()]


def test_resuming_adds_to_the_log(tlearn):
    tlearn("-f n -s 200 -S 1 -E 20")
    whole = log("n.err")
    tlearn("-f n -s 100 -S 1 -E 20")
    assert tlearn("-f n -s 100 -l n.100.wts -E 20").stderr == ""
    assert log("n.err") == pytest.approx(whole, abs=1e-5)

    kept = Path("n.err").read_text()
    assert "n.100-200.err" in tlearn("-f n -s 100 -l n.100.wts -E 20").stderr
    assert log("n.100-200.err") == pytest.approx(whole[5:], abs=1e-5)
    tlearn("-f n -s 100 -l n.200.wts -E 50")
    assert len(log("n.200-300.err")) == 2
    assert Path("n.err").read_text() == kept


@pytest.mark.parametrize("flags", ["-V", "-P", "-V --data n.data"])
def test_a_test_keeps_the_training_log(flags, tlearn):
    tlearn("-f n -s 100 -S 1 -E 10")
    kept = Path("n.err").read_text()
    assert "n.test.err" in tlearn(f"-f n -l n.100.wts -E 1 {flags}").stderr
    assert Path("n.err").read_text() == kept
    assert len(log("n.test.err")) == 4


def test_without_a_training_log_each_test_writes_root_err(tlearn):
    tlearn("-f n -s 100 -S 1")
    for every in (1, 2):
        tlearn(f"-f n -l n.100.wts -V -E {every}")
        assert len(log("n.err")) == 4 // every
    tlearn("-f n -s 100 -l n.100.wts -E 50")
    assert len(log("n.err")) == 2


def test_a_run_too_short_to_log_keeps_the_log(tlearn):
    tlearn("-f n -s 100 -S 1 -E 10")
    assert "-E has no effect" in tlearn("-f n -s 100 -S 1 -E 500").stderr
    assert len(log("n.err")) == 10


DASH = "\N{EN DASH}"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"tlearn {DASH}f n {DASH}s 100", f"'{DASH}f' is not understood; '{DASH}' is a typeset"),
        (f"tlearn -f n -s 100 {DASH}R", "type a plain hyphen"),
        ("tlearn -f n -s 100 -O \N{MINUS SIGN}1", "type a plain hyphen"),
        (f"tlearn -f n -V -l n{DASH}100.wts", "type a plain hyphen"),
        ("run e.toml -o out \N{EM DASH}force", "type a plain hyphen"),
        (f"run e.toml -o out --set model.bias_offset={DASH}1", "type a plain hyphen"),
        (f"run e.toml -o out --set lesion.nodes=1{DASH}2", "type a plain hyphen"),
        ("run pasted.toml -o out", "type a plain hyphen"),
        ("tlearn -f pasted -s 100", "pasted.cf:8: expected a list of nodes"),
        ("tlearn -f pasted -s 100", "type a plain hyphen"),
        ("tlearn n -s 100", "must follow -f, as in: deltalab tlearn -f n "),
        ("tlearn -s 100 -R n.cf", "must follow -f, as in: deltalab tlearn -f n "),
        ("tlearn -f saved -s 100", "there is 'saved.cf.txt'"),
        ("tlearn -f saved.cf.txt -s 100", "there is 'saved.cf.txt'"),
        ("run e.toml -o out --set model.project=saved", "there is 'saved.cf.txt'"),
    ],
)
def test_slips_of_pasting_and_saving_are_explained(command, message, tlearn, deltalab):
    write({"e.toml": EXPERIMENT, "pasted.toml": f"model.bias_offset = {DASH}1"})
    write({"pasted.cf": NETWORK.replace("-", DASH), "saved.cf.txt": NETWORK})
    before = contents(".")
    assert message in deltalab(*command.split(), status=2).stderr
    assert contents(".") == before
