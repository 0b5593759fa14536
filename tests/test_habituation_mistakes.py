"""Habituation experiments that cannot work say so."""

from pathlib import Path

import pytest

HEAD = 'seed = 1\nstimuli.file = "s.csv"\nmodel.kind = "autoencoder"\n'
SHIFT = """item,phase,a,b,c,d
p,familiarisation,1,1,0,0
q,familiarisation,0,1,1,0
C,test,1,1,0,0
U,test,1,0,1,0
N,test,1,0,0,1
"""


def stimuli(**familiar):
    rows = [f"{name},familiarisation,{','.join(units)}" for name, units in familiar.items()]
    Path("s.csv").write_text("\n".join(["item,phase,a,b,c,d", *rows, "T,test,0,0,0,1"]))


@pytest.mark.parametrize(
    ("procedure", "message"),
    [
        ('presentations = 4, order = "sequential"', "are never shown (x, y and z)"),
        ('presentations = 60, order = "sequential"', "1 of the 4 familiarisation items is never"),
        ("presentations = 40", "Each infant is never shown at least 2 of the 4"),
        ("criterion = { window = 1, max_trials = 3 }", "max_trials is only 3"),
        ('presentations = 80, order = "sequential"', None),
    ],
)
def test_items_that_are_never_shown(procedure, message, experiment):
    stimuli(w="1000", x="0100", y="0010", z="0001")
    said = experiment(f"{HEAD}procedure = {{ presentations_per_trial = 20, {procedure} }}").stderr
    assert message in said if message else said == ""


def overwriting_stimuli():
    """Eight items, so unlike that learning one lengthens the looks at the others."""
    names = ["1155", "1515", "2244", "2424", "4422", "4242", "5511", "5151"]
    stimuli(**{f"i{name}": [str((int(digit) - 1) / 4) for digit in name] for name in names})


def test_a_criterion_that_is_met_by_chance(experiment):
    overwriting_stimuli()
    text = HEAD + "participants = 1000\nprocedure.criterion.ratio = 0.5"
    by_chance = experiment(text)
    assert "did not habituate: mean looking rose" in by_chance.stderr
    assert "The 24% who met the criterion probably did so by chance" in by_chance.stderr
    stimuli(a="1100", b="1101")
    assert experiment(text).stderr == ""


def test_looking_that_rises_over_fixed_trials(experiment):
    overwriting_stimuli()
    text = HEAD + "participants = 1000\nprocedure.presentations_per_trial = 5\n"
    assert "did not habituate" in experiment(text + "procedure.presentations = 40").stderr
    assert experiment(text + "procedure.presentations = 400").stderr == ""


@pytest.mark.parametrize("seed", range(1, 6))
def test_there_is_no_shift_index_without_learning(seed, experiment):
    Path("s.csv").write_text(SHIFT)
    text = HEAD + "participants = 1000\nprocedure = { presentations = 100, earlier = 16 }"
    table = experiment(text, "--set", "model.learning_rate=0", "--set", f"seed={seed}")
    assert "There is no shift index" in table.stdout
    assert "nan" not in table.stdout
    assert "nothing is learnt" in table.stderr
    assert table("summary")[0]["shift_index"] == ""
    assert {row["shift_index"] for row in table("shift")} == {""}


def test_the_index_appears_once_n_and_c_differ(experiment):
    Path("s.csv").write_text(SHIFT)
    (summary,) = experiment(HEAD + "procedure.presentations = 100")("summary")
    assert summary["shift_index_untrained"] == ""
    assert float(summary["shift_index"]) == pytest.approx(0.87, abs=0.02)


def test_items_below_the_threshold_give_no_index(experiment):
    Path("s.csv").write_text("item,phase,x\nC,test,1\nU,test,2\nN,test,3\n")
    assert "no shift index" in experiment(HEAD.replace("autoencoder", "threshold")).stdout


def test_infants_that_diverge_are_counted_and_the_sweep_goes_on(experiment, open_report):
    Path("s.csv").write_text(SHIFT)
    Path("linear.cf").write_text(
        "NODES: nodes=6 inputs=4 outputs=4 output nodes are 3-6 CONNECTIONS:\n"
        "1-6 from 0 1-2 from i1-i4 3-6 from 1-2 SPECIAL: linear = 1-6"
    )
    text = HEAD + 'model.network = "linear.cf"\nprocedure.presentations = 100\n'
    table = experiment(text + 'sweep."model.learning_rate" = [5, 0.08, 0.01]')
    every, some, none = (int(row["diverged"]) for row in table("divergence"))
    assert every == 100 > some > none == 0
    assert [int(row["participants"]) for row in table("summary")] == [0, 100 - some, 100]
    assert sum(row["trials"] == "" for row in table("participants")) == 100 + some
    assert f"{some} of 100 networks diverged" in table.stderr
    open_report(table.folder / "report.html")
