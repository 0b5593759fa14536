"""Stages of training, tests on the way, lasting lesions, and every participant's saved weights."""

import math
import shlex
from pathlib import Path

import pytest
from conftest import contents
from tlearn_projects import LETTERS, XOR, column, keys, network, numbers, write

WEIGHTS = "output.weights = true"
OR = {"or.data": "distributed 3\n0 0\n0 1\n1 1\n", "or.teach": "distributed 3\n0\n1\n1\n"}
# One for each kernel.
SIZES = pytest.mark.parametrize("hidden", [3, 140])


def saved(file):
    lines = Path(file).read_text().splitlines()[3:]
    return [float(line) for line in lines if not line.startswith("#") and float(line) != 0]


def test_phases_are_tlearn_resumed_on_other_files(experiment, deltalab):
    write(XOR | OR)
    phases = [
        "phases.first.sweeps = 300",
        'phases.second = { data = "or.data", sweeps = 200, model.learning_rate = 0.7 }',
    ]
    table = experiment(keys(WEIGHTS, "model.momentum = 0.5", *phases))
    deltalab(*shlex.split("tlearn -f n -s 300 -m 0.5 -S 1"))
    deltalab(*shlex.split("tlearn -f n -s 200 -m 0.5 -r 0.7 -l n.300.wts --data or.data"))
    for phase, file in [("first", "n.300.wts"), ("second", "n.500.wts")]:
        weights = numbers(table("weights"), "weight", participant=1, phase=phase)
        assert weights == pytest.approx(saved(file), abs=1e-5)
    assert column(table("phases"), "error", phase="second") == column(table("summary"), "error")
    assert max(numbers(table("error_curve"), "sweep", phase="second")) == 498
    assert "summary.csv, are of the last phase, 'second'" in " ".join(table.stdout.split())


@SIZES
def test_tests_on_the_way_are_those_of_shorter_runs_and_change_nothing(experiment, hidden):
    write(XOR | {"n.cf": network(2, hidden, 1, context=True)})
    text = keys(
        WEIGHTS, "model.momentum = 0.5", 'training.order = "random"', "training.sweeps = 250"
    )
    tested = experiment(text + "training.test_every = 100")
    assert tested("weights") == experiment(text)("weights")
    assert column(tested("learning_curve"), "sweep") == ["0", "100", "200", "250"]
    shorter = experiment(text, "--set", "training.sweeps=100")
    assert column(tested("tests"), "error", sweep=100) == column(shorter("participants"), "error")


def test_a_network_that_has_stopped_is_tested_as_it_stopped(experiment):
    write(XOR)
    stop = ["training = { sweeps = 9000, stop_below = 0.2, test_every = 3000, log_every = 40 }"]
    table = experiment(keys("model.learning_rate = 1", "model.momentum = 0.8", *stop))
    assert max(numbers(table("participants"), "sweeps")) < 6000
    assert column(table("tests"), "error", sweep=6000) == column(table("participants"), "error")


def test_only_trains_on_a_part_and_the_test_tells_the_parts_apart(experiment):
    write(XOR | {"n.data": "distributed 3\n0 0 0 1 1 1", "n.teach": "distributed 3\n0 1 0"})
    expected = experiment(keys(WEIGHTS))("weights")
    write(XOR | {"p.csv": "stage,input,target\n1,0 0,0\n2,0 1,1\n10,1 0,1\n2.0,1 1,0\n"})
    for lines in [
        'training.only.pattern = ["1-2", 4]',
        'training = { data = "p.csv", only.stage = "1-2" }',
        'training = { data = "p.csv", only.stage = [1, 2] }',
    ]:
        table = experiment(keys(WEIGHTS, lines))
        assert table("weights") == expected
        assert column(table("trials"), "kind", participant=1) == [
            "trained",
            "trained",
            "untrained",
            "trained",
        ]
    errors = numbers(table("trials"), "error", participant=2, kind="trained")
    later = experiment(keys(lines, "phases.a.test_every = 500"))
    assert numbers(
        later("tests"), "error", participant=2, kind="trained", sweep=1000
    ) == pytest.approx([math.sqrt(sum(error**2 for error in errors) / 3)])


def test_labels_that_no_phase_trains_on_are_listed(experiment):
    rows = ["0 0,0,early", "0 1,1,late", "1 0,1,Late", "1 1,0,never"]
    write(XOR | {"p.csv": "\n".join(["input,target,stage", *rows])})
    stages = ['training.data = "p.csv"', 'phases.a.only.stage = "early"']
    said = experiment(keys(*stages, 'phases.b.only.stage = "late"')).stderr
    assert "p.csv: training leaves out every pattern whose stage is 'Late' or 'never'" in said
    assert "leaves out" not in experiment(keys(*stages, "phases.b = {}")).stderr


def test_starting_small_by_length_and_by_memory(experiment):
    write({"n.cf": network(4, 3, 4, context=True), "n.symbols": LETTERS})
    text = keys(WEIGHTS, 'model.symbols = "n.symbols"', 'training.teach = "next"')
    write({"n.data": "symbolic\nba\nda\n"})
    short = experiment(text)("weights")
    write({"n.data": "symbolic\nba\ndii\nda\nbiii\n"})
    assert experiment(text + "training.only.length = 2")("weights") == short

    write({"r.reset": "4\n0 3 6 9"})
    wiped = experiment(text + "training.reset_every = 3")
    by_file = experiment(text + 'training.reset = "r.reset"')
    assert wiped("weights") == by_file("weights") != experiment(text)("weights")
    assert wiped("trials") != by_file("trials")  # its test has the whole memory


@SIZES
def test_what_a_lesion_cut_stays_cut_while_the_rest_relearns(experiment, hidden):
    write(XOR | {"n.cf": network(2, hidden, 1)})
    lesion = f'{{ nodes = "1-{hidden}", share = 0.34 }}'
    phases = [f"phases.{name} = {{ sweeps = 0, lesion = {lesion} }}" for name in ("hurt", "worse")]
    table = experiment(
        keys(
            WEIGHTS,
            "model.momentum = 0.5",
            "phases.learn = {}",
            *phases,
            "phases.relearn = {}",
            participants=8,
        )
    )
    losses = set()
    for participant in range(1, 9):
        lost = column(table("lesions"), "node", participant=participant)
        assert len(set(lost)) == len(lost) == 2 * round(0.34 * hidden)
        losses.add(frozenset(lost))
        rows = [row for row in table("weights") if row["participant"] == str(participant)]
        before, after = (
            [row for row in rows if row["phase"] == phase] for phase in ("worse", "relearn")
        )
        for row in before + after:
            is_cut = row["to"] in lost or row["from"] in lost
            assert (float(row["weight"]) == 0) == is_cut
        assert column(before, "weight") != column(after, "weight")
    assert len(losses) > 1


def test_relearning_is_that_of_a_network_without_the_connections(experiment, deltalab):
    tied = "NODES: nodes=2 inputs=2 outputs=1 output node is 2 CONNECTIONS: groups=1 1-2 from 0 {}"
    write(XOR | {"n.cf": tied.format("1 from i1-i2 = group 1 2 from 1 2 from i1 = group 1")})
    cut = 'phases.cut = { sweeps = 50, lesion.connections = "2 from i1" }'
    table = experiment(keys(WEIGHTS, cut, "phases.after.sweeps = 400", participants=1))
    deltalab(*shlex.split("tlearn -f n -s 50 -S 1"))
    write({"n.cf": tied.format("1 from i1-i2 = group 1 2 from 1")})
    deltalab(*shlex.split("tlearn -f n -s 400 -l n.50.wts"))
    weights = [weight for weight in numbers(table("weights"), "weight", phase="after") if weight]
    assert weights == pytest.approx(saved("n.450.wts"), abs=1e-5)


def test_each_participant_goes_on_from_its_saved_weights(experiment):
    write(XOR)
    text = keys(WEIGHTS, "model.learning_rate = 0.5", participants=20)
    whole = experiment(text + "phases = { a = {}, b = {} }")
    load = text + f'model.weights = "{whole.folder.name}/weights.csv"\n'
    resumed = experiment(load + 'model.weights_rows.phase = "a"')
    assert resumed.stderr == ""
    expected = numbers(whole("weights"), "weight", phase="b")
    assert numbers(resumed("weights"), "weight") == pytest.approx(expected, abs=1e-4)
    assert numbers(
        experiment(load, "--set", "training.sweeps=0")("weights"), "weight"
    ) == pytest.approx(expected)
    one = experiment(load + "model.weights_rows.participant = 7", "--set", "training.sweeps=0")
    assert numbers(one("weights"), "weight", participant=2) == pytest.approx(
        numbers(whole("weights"), "weight", participant=7, phase="b")
    )


def test_weights_of_a_sweep_need_a_point_and_must_fit(experiment, deltalab):
    write(XOR)
    swept = experiment(keys(WEIGHTS, 'sweep."model.learning_rate" = [0.1, 0.5]'))
    load = keys(WEIGHTS, "training.sweeps = 0", 'model.weights = "out1/weights.csv"')
    write({"e.toml": load})
    run = ["run", "e.toml", "-o", "out"]
    assert (
        'model.weights_rows = { "model.learning_rate" = "0.5" }' in deltalab(*run, status=2).stderr
    )
    load += 'model.weights_rows = { "model.learning_rate" = "0.5" }'
    assert numbers(experiment(load)("weights"), "weight") == pytest.approx(
        numbers(swept("weights"), "weight", **{"model.learning_rate": 0.5})
    )
    write({"e.toml": load})
    assert "only up to participant 3" in deltalab(*run, "--set", "participants=4", status=2).stderr
    write({"n.cf": network(2, 2, 1)})
    assert "the network has no connection '3 from i1'" in deltalab(*run, status=2).stderr


def test_a_network_that_diverges_is_counted_once_and_solves_no_later_phase(experiment):
    write(XOR | {"n.cf": network(2, 2, 1) + "SPECIAL: linear=1-3"})
    phases = "phases = { wild.model.learning_rate = 0.6, calm.model.learning_rate = 0.01 }"
    table = experiment(
        keys("training = { sweeps = 200, test_every = 50 }", phases, participants=20)
    )
    (diverged,) = numbers(table("divergence"), "diverged")
    assert 0 < diverged < 20
    assert numbers(table("phases"), "participants") == [20 - diverged] * 2
    assert "learning rate of 0.6" in table.stderr


def test_threads_shards_and_a_rebuild_give_the_same_bytes(deltalab, tmp_path):
    write(XOR | OR | {"n.symbols": "f 0\nt 1"})
    phases = [
        f'phases.a = {{ data = "{tmp_path}/or.data", test.data = "{tmp_path}/n.data" }}',
        'phases.b.lesion = { nodes = "1-3", share = 0.4 }',
        "phases.c.sweeps = 5000",
    ]
    lines = ['model.symbols = "n.symbols"', "training.test_every = 500", 'test.by = "target"']
    write({"e.toml": keys(*lines, *phases, participants=100)})
    deltalab("run", "e.toml", "-o", "one", "--threads", 1)
    deltalab("run", "one/run.json", "-o", "rebuilt", "--threads", 5)
    for shard in (1, 2):
        deltalab("run", "e.toml", "-o", f"shard{shard}", "--shard", f"{shard}/2")
    deltalab("merge", "shard1", "shard2", "-o", "merged")
    assert contents("one") == contents("rebuilt") == contents("merged")
    assert str(tmp_path) not in Path("one/run.json").read_text()


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (
            "phases.a.model.generator = 'unix'",
            "e.toml:5: a phase cannot have its own model.generator",
        ),
        ("phases.a.learning_rate = 0.5", "e.toml:5: in a phase, write model.learning_rate"),
        ("phases.a.sweps = 5", "e.toml:5: unknown key 'training.sweps'; did you mean"),
        (
            "phases.a.lesion.nodes = 1\nlesion.nodes = 2",
            "e.toml:5: [lesion] comes after the last phase",
        ),
        ("phases.a.only.kind = 'x'", "e.toml:5: these patterns have no 'kind'; they have pattern"),
        ("training.only.pattern = [1, 7]", "e.toml:5: pattern is never 7; it is 1, 2, 3 or 4"),
        ("training = { sweeps = 5000, test_every = 1 }", "more than 1,000 tests; raise it to 5"),
        (
            "training = { data = 's.csv', only.target = 1 }",
            "this cuts a sequence between patterns 1 and 2",
        ),
    ],
)
def test_mistakes(deltalab, lines, message):
    write(XOR | {"e.toml": keys(lines), "s.csv": "sequence,input,target\n1,0 0,0\n1,0 1,1\n"})
    assert message in deltalab("run", "e.toml", "-o", "out", status=2).stderr


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (
            "training.sweeps = 5\nphases.a.sweeps = 9",
            "training.sweeps has no effect, because every phase",
        ),
        ("phases.a = { sweeps = 0, order = 'random' }", "phases.a.order has no effect"),
        (
            "phases = { a = {}, b.lesion.nodes = 1 }",
            "the lesion of the phase 'b' comes after its 1,000",
        ),
        ("training.order = 'random'\nphases = { a = {}, b.sweeps = 0 }", None),
    ],
)
def test_keys_that_do_not_do_what_they_seem_to(experiment, lines, said):
    write(XOR)
    stderr = experiment(keys(lines)).stderr
    assert said in stderr if said else stderr == ""


def test_a_phase_with_its_own_patterns_does_not_inherit_the_targets_of_others(experiment):
    write(XOR | OR)
    alone = experiment(keys(WEIGHTS, 'phases.a.data = "or.data"'))
    table = experiment(keys(WEIGHTS, 'training.teach = "n.teach"', 'phases.a.data = "or.data"'))
    assert table("weights") == alone("weights")
