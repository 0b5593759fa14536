"""Users' names never overwrite a column, and shares get intervals within 0 and 1."""

import re
from pathlib import Path

import pytest

INFANTS = """seed = 1
participants = 10
stimuli.file = "s.csv"
model.kind = "autoencoder"
procedure = { presentations = 40, earlier = 8 }
"""
UNITS = ["1,0,0", "0,1,1", "0,0,1", "1,1,1"]


def write_stimuli(tests, groups=("",)):
    rows = ["item,phase,group,a,b,c", "p,familiarisation,,1,1,0"]
    for group in groups:
        rows += [f"{name},test,{group},{units}" for name, units in zip(tests, UNITS, strict=False)]
    Path("s.csv").write_text("\n".join(rows))


def values(table):
    (summary,) = table("summary")
    return list(summary.values())


@pytest.mark.parametrize("ending", ["_upper", "_lower", "_sd", "_untrained", "_earlier_sd"])
@pytest.mark.parametrize("step", [1, -1])
def test_an_item_named_like_a_column_of_another(ending, step, experiment):
    write_stimuli(["face", "other"][::step])
    plain = experiment(INFANTS)
    write_stimuli(["face", f"face{ending}"][::step])
    clashing = experiment(INFANTS)
    renamed = {
        name.replace("other", f"face{ending}_2"): value
        for name, value in plain("summary")[0].items()
    }
    assert clashing("summary") == [renamed]
    assert f"'face{ending}' is under looking_at_face{ending}_2" in clashing.stderr


def test_names_that_do_not_clash_keep_their_columns(experiment):
    write_stimuli(["face", "face_upper", "face_upper_2", "Body_upper"])
    table = experiment(INFANTS)
    (summary,) = table("summary")
    final = [row["looking"] for row in table("looking") if row["stage"] == "final"]
    names = ["face", "face_upper_3", "face_upper_2", "Body_upper"]
    assert [summary[f"looking_at_{name}"] for name in names] == final


def test_the_report_shows_an_item_that_only_resembles_an_interval(experiment):
    write_stimuli(["Face", "face_upper"])
    table = experiment(INFANTS)
    assert table.stderr == ""
    assert "<th>looking_at_face_upper</th>" in (table.folder / "report.html").read_text()


@pytest.mark.parametrize(
    ("groups", "contrasts"),
    [
        ([""], ["gap", "gap_earlier"]),
        (["a", "a_b"], ["b_gap", "gap"]),
        (["a", "a_looking_at"], ["x", "gap"]),
        (["a", "a/contrast b"], ["b/trials", "gap"]),
    ],
)
def test_groups_and_contrasts_lose_nothing_to_each_other(groups, contrasts, experiment):
    def run(groups, first, second):
        write_stimuli(["x", "y"], groups)
        pairs = f'contrasts = {{ "{first}" = ["x", "y"], "{second}" = ["y", "x"] }}'
        return experiment(INFANTS.replace("earlier = 8", f"earlier = 8, {pairs}"))

    plain_groups = [f"g{number}" if name else "" for number, name in enumerate(groups)]
    assert values(run(groups, *contrasts)) == values(run(plain_groups, "one", "two"))


LIST = """seed = 1
participants = 1
vocabulary.grid = { rows = 2, columns = 2 }
procedure = { kind = "list", file = "list.csv" }
"""


def test_a_lists_column_makes_way_for_a_swept_key(experiment):
    Path("list.csv").write_text("word,seed\nr1c1,apple\nr2c2,pear\n")
    table = experiment(LIST + "sweep.seed = [5]")
    trials = [(row["seed"], row["seed_2"]) for row in table("trials")]
    assert trials == [("5", "apple"), ("5", "pear")]
    assert "your own 'seed' is 'seed_2'" in table.stderr


SHARE = re.compile(r"(.*accuracy|.*_errors.*|omissions.*|solved|converged|habituated)_lower")


@pytest.mark.parametrize(
    ("template", "changes"),
    [
        ("blocked-cyclic", ["model.kind=oppenheim", "model.noise=1", "procedure.cycles=1"]),
        ("continuous", ["test.noise=0.3"]),
        ("list", ["test.noise=1"]),
        ("xor", ["training.sweeps=2000"]),
    ],
)
def test_shares_have_intervals_within_their_limits(template, changes, deltalab, experiment):
    deltalab("init", template, ".")
    arguments = [word for change in [*changes, "participants=2"] for word in ("--set", change)]
    table = experiment(Path("experiment.toml").read_text(), *arguments)
    at_a_limit = 0
    for row in (row for path in table.folder.glob("*.csv") for row in table(path.stem)):
        for name in (match[1] for match in map(SHARE.fullmatch, row) if match):
            lower, value, upper = (float(row[name + part]) for part in ("_lower", "", "_upper"))
            least = -1 if name.endswith("difference") else 0
            assert least <= lower <= value <= upper <= 1, name
            at_a_limit += lower == least < value or value < upper == 1
    assert at_a_limit > 0
