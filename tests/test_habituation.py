"""Habituation experiments and studies, as a user runs them."""

from pathlib import Path

import pytest
from conftest import contents, read_csv

STUDIES = "thomas-threshold thomas-minimal thomas-many-seeds younger-cohen-1986 younger-1985"

# docs/habituation.md reports these. Every other claim holds.
FAILING = [
    "The match is exact",
    "With two hidden units there is no shift: at 100 sweeps",
    "On average U is nearer to C at 16 sweeps",
    "Most networks make the whole shift",
    "At 16 sweeps each output has none in most",
    "The default output is the first pattern: output 1 is biased on in most",
    "With two hidden units there is no shift: the index",
    "The whole shift is commoner with three",
    "At 10 months U is nearer to N than to C",
    "At 10 months U is looked at longer than C even when",
    "Batch learning: it does so more than untrained",
    "Item by item: the narrow group",
]


def test_the_studies_give_the_documented_verdicts_and_figure_4(deltalab, open_report):
    deltalab("replicate", *STUDIES.split(), "-o", "out")
    others = [row for row in read_csv("out/claims.csv") if row["verdict"] != "holds"]
    assert len(others) == len(FAILING)
    for row, start in zip(others, FAILING, strict=True):
        assert (row["verdict"], row["claim"][: len(start)]) == ("fails", start)
    similarity = [
        float(row["looking"])
        for row in read_csv("out/thomas-threshold/first/looking.csv")
        if row["group"] == "10 months by similarity"
    ]
    assert similarity == pytest.approx([0.4, 0.898729, 0.899955], abs=1e-6)
    page = open_report(Path("out/report.html"))
    labels = page.locator(".chart", has_text="(figure 4)").locator("svg text").all_text_contents()
    assert sorted(label for label in labels if "output" in label) == ["output 1", "output 3"]


@pytest.mark.parametrize(
    ("template", "settings", "expected"),
    [
        ("habituation", [], ["Looking by trial", "Shift index", "Contrasts", "decision planes"]),
        ("habituation", ["model.hidden=5"], ["principal components"]),
        ("habituation", ["procedure.earlier=1", "model.hidden=1"], ["decision planes"]),
        ("xor", [], ["Error curve", "Outputs", "Architecture", "Weights", "cluster", "principal"]),
        ("xor", ["training.sweeps=0", "lesion.nodes=1-2"], ["Outputs", "cluster"]),
    ],
)
def test_reports_draw_their_charts(template, settings, expected, deltalab, open_report):
    deltalab("init", template, ".")
    changes = [word for each in [*settings, "participants=20"] for word in ("--set", each)]
    deltalab("run", "experiment.toml", "-o", "out", *changes)
    page = open_report(Path("out/report.html"))
    for title in expected:
        assert page.locator(".chart", has_text=title).locator("svg").count() > 0


@pytest.mark.parametrize("template", ["habituation", "xor"])
def test_threads_and_shards_give_the_same_bytes(template, deltalab):
    deltalab("init", template, ".")
    run = ("run", "experiment.toml", "--set", "participants=2500")
    deltalab(*run, "-o", "one", "--threads", 1)
    deltalab(*run, "-o", "three", "--threads", 3)
    for shard in (1, 2):
        deltalab(*run, "-o", f"shard{shard}", "--shard", f"{shard}/2")
    deltalab("merge", "shard1", "shard2", "-o", "merged")
    assert contents("one") == contents("three") == contents("merged")


@pytest.mark.parametrize("ending", ["presentations = 16", "criterion = {}"])
def test_a_run_is_rebuilt_from_its_record(ending, deltalab, experiment):
    deltalab("init", "habituation", ".")
    table = experiment(
        f'stimuli.file = "stimuli.csv"\nmodel.kind = "autoencoder"\nprocedure.{ending}\n'
    )
    deltalab("run", table.folder / "run.json", "-o", "again")
    assert read_csv("again/trials.csv") == table("trials")


def test_row_numbers_from_r_are_no_feature(experiment):
    rows = ["a,familiarisation,2,10", "b,familiarisation,4,30", "c,test,3,20", "d,test,9,10"]
    text = """seed = 1
participants = 4
model.kind = "autoencoder"
procedure.presentations = 8
stimuli = { file = "stimuli.csv", scale = true }
"""
    Path("stimuli.csv").write_text("\n".join(["item,phase,legs,neck", *rows]))
    clean = experiment(text)
    numbered = [f'"{number}",{row}' for number, row in enumerate(rows, 1)]
    Path("stimuli.csv").write_text("\n".join(['"",item,phase,legs,neck', *numbered]))
    saved_by_r = experiment(text)
    assert saved_by_r("trials") == clean("trials")
    assert "without a heading" in saved_by_r.stderr


def test_a_contrast_cannot_hide_behind_a_swept_seed(deltalab):
    deltalab("init", "habituation", "h")
    contrast = "procedure.contrasts.seed=[1, 2]"
    said = deltalab("run", "h/experiment.toml", "-o", "out", "--set", contrast, status=2).stderr
    assert "'seed' cannot name a contrast" in said
