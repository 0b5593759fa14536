"""A key or flag that is accepted and changes nothing says so, and no other does."""

import re
from pathlib import Path

import pytest
from conftest import ROOT, contents

GRID = "vocabulary.grid = { rows = 3, columns = 3 }\n"
OPPENHEIM = GRID + 'model.kind = "oppenheim"\n'
SYNTHETIC = "vocabulary.synthetic = { groups = 3, features = 3, shared = 1, shared_value = 2 }\n"
KINDS = 'vocabulary.categories = "kinds.csv"\n'
XOR = 'model = { kind = "tlearn", project = "xor/xor" }\n'
LOADED = 'model = { kind = "tlearn", project = "xor/xor", weights = "xor/xor.8.wts" }\n'
INFANTS = 'stimuli.file = "infants/stimuli.csv"\nmodel.kind = "autoencoder"\n'
THRESHOLD = 'stimuli.file = "far.csv"\nmodel.kind = "threshold"\n'


@pytest.fixture
def run(deltalab, experiment):
    deltalab("init", "xor", "xor")
    deltalab("init", "habituation", "infants")
    deltalab("tlearn", "-f", "xor/xor", "-s", 8, "-S", 1)
    Path("xor/xor.reset").write_text("1 2")
    Path("new.data").write_text("distributed 1 0.5 0.5")
    Path("far.csv").write_text("item,phase,x\na,test,1\nb,test,9\n")
    Path("kinds.csv").write_text("word,category\na,p\nb,p\nc,q\nd,q\n")

    def run_with(text, *changes):
        arguments = [word for change in changes for word in ("--set", change)]
        size = "" if "weights =" in text else "participants = 3\n"
        return experiment(f"seed = 1\n{size}{text}", *arguments)

    return run_with


def idle_in(said):
    """The keys or flags of which a warning says that they have no effect."""
    lists = re.findall(r"warning: (.*) ha(?:s|ve) no effect, because", said)
    return {name for names in lists for name in re.split(", | and ", names)}


def tables(result):
    return {name: text for name, text in contents(result.folder).items() if name.endswith(".csv")}


@pytest.mark.parametrize(
    ("text", "change"),
    [
        (OPPENHEIM, "training.max_epochs=7"),
        (GRID + "training.epochs = 40", "training.max_epochs=7"),
        (GRID + "training.epochs = 20", "training.exclude_non_monotonic=true"),
        (GRID, 'vocabulary.words=["r1c1"]'),
        (GRID, "vocabulary.delimiter=tab"),
        (KINDS, "vocabulary.sheet=Norms"),
        (GRID, "procedure.encoding=utf-16"),
        (GRID + "model.learning_rate = 0\ntraining.epochs = 2", "model.rule=cross-entropy"),
        (GRID + 'test.learning = "off"', "test.learning_rate=2"),
        (GRID + 'test.learning = "off"', "test.rule=cross-entropy"),
        (GRID + "test.learning_rate = 0", "test.learning=weaken"),
        (GRID + "procedure.cycles = 1", "procedure.immediate_repeats=false"),
        (GRID + "test.threshold = 2", "model.threshold=3"),
        (GRID + "training.epochs = 0\ntest.noise = 1", "model.noise=3"),
        (GRID + "phases = { a.cycles = 2, b.cycles = 3 }", "procedure.cycles=5"),
        (GRID + "phases = { a.test.noise = 1, b.test.noise = 2 }", "test.noise=5"),
        (GRID + "phases = { a.ageing = 1, b.cycles = 3 }", "procedure.ageing=5"),
        (GRID + 'phases.a.test.learning = "off"', "phases.a.test.learning_rate=2"),
        (GRID + 'sweep."procedure.blocks" = ["independent"]', "procedure.block_order=random"),
        (OPPENHEIM + 'sweep."model.noise" = [0.1, 0.2]', "training.max_epochs=7"),
        (XOR + "training.sweeps = 0", "model.momentum=0.5"),
        (XOR + "training.sweeps = 0", "training.order=random"),
        (XOR + "training.log_every = 1000\ntraining.sweeps = 100", "training.stop_below=0.9"),
        (XOR, "model.teacher_forcing=true"),
        (XOR, "training.reset=true"),
        (XOR, "test.label_order=units"),
        (XOR, "lesion.share=1"),
        (XOR + 'test.data = "new.data"', "test.tolerance=0.1"),
        (LOADED, "model.weight_limit=3"),
        (LOADED, "model.bias_offset=3"),
        (LOADED, "model.generator=unix"),
        (INFANTS + "procedure.presentations = 20", "stimuli.scale=true"),
        (INFANTS + "procedure.presentations = 20", "stimuli.sheet=Items"),
        (
            INFANTS + 'procedure.presentations = 20\nstimuli.features = ["f1"]',
            'stimuli.categorical=["f2"]',
        ),
        (INFANTS + "procedure.presentations = 0", "model.momentum=0.1"),
        (INFANTS + 'procedure.criterion.windows = "fixed"', "procedure.criterion.overlap=true"),
        (INFANTS + "procedure.criterion.window = 1", "procedure.criterion.windows=fixed"),
        (THRESHOLD, "procedure.order=shuffled"),
    ],
)
def test_an_idle_key_is_named_and_truly_changes_nothing(text, change, run):
    without, given = run(text), run(text, change)
    assert idle_in(given.stderr) - idle_in(without.stderr) == {change.split("=")[0]}
    assert tables(given) == tables(without)


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        (OPPENHEIM + 'sweep."training.max_epochs" = [5, 50]', {"training.max_epochs"}),
        (XOR + 'sweep."model.teacher_forcing" = [false, true]', {"model.teacher_forcing"}),
        (XOR + 'lesion = { nodes = "1", share = 0 }', {"lesion.nodes"}),
        (LOADED + "participants = 5", {"participants"}),
        (SYNTHETIC + 'model.kind = "oppenheim"', {"vocabulary.synthetic.shared_value"}),
        (
            GRID + 'test.learning = "off"\nprocedure.familiarisation = 1',
            {"procedure.familiarisation"},
        ),
        (THRESHOLD + "procedure.criterion.ratio = 0.3", {"procedure.criterion"}),
        (
            INFANTS + "procedure = { presentations = 8, checkpoints = [9] }",
            {"procedure.checkpoints"},
        ),
        # Each of the rest serves some point or phase, or asks for nothing.
        (
            GRID + 'training.max_epochs = 90\nsweep."model.kind" = ["oppenheim", "seip-extended"]',
            set(),
        ),
        (GRID + 'test.learning_rate = 1\nsweep."test.learning" = ["off", "on"]', set()),
        (GRID + 'test.learning_rate = 1\nphases = { a.test.learning = "off", b = {} }', set()),
        (GRID + "procedure.cycles = 2\nphases = { a.cycles = 3, b = {} }", set()),
        (OPPENHEIM + 'training = { until = "accurate", max_epochs = 900 }', set()),
        (OPPENHEIM + "model.threshold = 1.5\ntest.threshold = 2", set()),
        (XOR + 'training.order = "random"\nsweep."training.sweeps" = [0, 100]', set()),
        (XOR + 'sweep."model.learning_rate" = [0, 0.1]', set()),
        (XOR + "training.reset = false", set()),
        (LOADED + 'lesion.nodes = "1-2"\nparticipants = 5\nsweep."lesion.share" = [0, 0.5]', set()),
    ],
)
def test_a_key_is_idle_only_if_it_serves_no_point_and_no_phase(text, keys, run):
    assert idle_in(run(text).stderr) == keys


@pytest.mark.parametrize(
    ("base", "flags"),
    [
        ("-V -l xor.8.wts", "-r 0.5 -m 0.9 -U 2 -C 2 -H 1 -S 3 -O 1 --generator unix"),
        ("-P -l xor.8.wts", "-L --teach xor.teach"),
        ("-s 8 -S 1", "-t -X -C 100"),
        ("-s 8 -l xor.8.wts", "-S 3 -O 1"),
        ("-s 8 -S 1 --without-replacement", "-R"),
        ("-s 0 -S 1", "-r 0.5 -R"),
    ],
)
def test_idle_flags_are_named_and_truly_change_nothing(base, flags, deltalab):
    deltalab("init", "xor", ".")
    Path("xor.reset").write_text("1 2")
    deltalab("tlearn", "-f", "xor", "-s", 8, "-S", 1)
    without = deltalab("tlearn", "-f", "xor", *base.split())
    files = contents(".")
    given = deltalab("tlearn", "-f", "xor", *base.split(), *flags.split())
    assert without.stderr == ""
    assert idle_in(given.stderr) == {word for word in flags.split() if word.startswith("-")}
    assert (given.stdout, contents(".")) == (without.stdout, files)


def test_a_test_in_random_order_says_so(deltalab):
    deltalab("init", "xor", ".")
    said = deltalab("tlearn", "-f", "xor", "-V", "-R", "-S", 1).stderr
    assert "not in the order of the .data file" in said


@pytest.mark.parametrize(
    "file", sorted(ROOT.glob("templates/*/experiment.toml")), ids=lambda path: path.parent.name
)
def test_no_template_draws_a_warning(file, deltalab):
    assert "warning" not in deltalab("run", file, "-o", "out", "--set", "participants=20").stderr


@pytest.mark.parametrize(
    "file",
    sorted(path for path in ROOT.glob("studies/*/*.toml") if path.name != "study.toml"),
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def test_no_study_has_an_idle_key(file, deltalab):
    said = deltalab("run", file, "-o", "out", "--set", "participants=4").stderr
    assert idle_in(said) == set()
