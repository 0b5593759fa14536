"""The package's jobs, from the installed wheel, against the command."""

import copy
import json
import math
import os
import re
import subprocess
import sys
import threading
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT, contents, press_ctrl_c

dl = pytest.importorskip("deltalab", reason="the wheel is not installed; scripts/test does that")
pytestmark = pytest.mark.usefixtures("deltalab")  # which moves to the test's own folder

BLOCKED = ROOT / "templates" / "blocked-cyclic" / "experiment.toml"
KEYS = tomllib.loads(BLOCKED.read_text())
NORMS = ROOT / "data" / "everyday.csv"


def assert_same(frame, expected):
    """The files round to 4 decimals, and cannot tell 1.0 from 1."""
    pd.testing.assert_frame_equal(frame, expected, check_dtype=False, atol=1e-4)


@pytest.mark.parametrize("template", ["list", "continuous", "habituation", "xor"])
def test_frames_and_saved_files_are_the_commands(deltalab, template):
    dl.init(template)
    deltalab("run", f"{template}/experiment.toml", "-o", "command", "--set", "participants=5")
    result = dl.run(f"{template}/experiment.toml", participants=5)
    assert set(result.tables) == {file.stem for file in Path("command").glob("*.csv")}
    for name, frame in result.tables.items():
        assert_same(frame, pd.read_csv(f"command/{name}.csv"))
    os.chdir(template)
    result.save("../saved")
    assert contents("../saved") == contents("../command")


def test_a_file_a_dict_keywords_and_a_result_are_one_experiment():
    expected = dl.run(BLOCKED).trials
    assert (expected.trial.dtype, expected.boosts.dtype) == (np.int64, np.float64)
    assert ((expected.word == expected.response) == expected.correct).all()
    for result in dl.run(KEYS), dl.run(**KEYS), dl.run(dl.run(BLOCKED, threads=1)):
        assert result.trials.equals(expected)


def test_keywords_merge_replace_and_remove():
    sets = {"a": ("horse", "pig"), "b.c": pd.Series(["car", "van"])}
    result = dl.run(
        BLOCKED,
        participants=np.int64(2),
        procedure={"sets": sets},
        training={"until": None, "epochs": 7},
        **{"model.noise": np.float32(0.25)},
    )
    used = result.record["parameters"]
    assert used["procedure"]["sets"] == {"a": ["horse", "pig"], "b.c": ["car", "van"]}
    assert (used["model"]["noise"], used["procedure"]["cycles"]) == (0.25, 6)
    assert list(result.participants.epochs) == [7, 7]


def test_a_sweep_keeps_the_order_of_its_keys():
    sweep = {"model.noise": np.array([0, 0.1]), "seed": range(2), "model.threshold": [1]}
    result = dl.run({"sweep": sweep} | KEYS, participants=2)
    assert list(result.summary.columns[:3]) == list(sweep)
    assert list(result.summary["model.noise"]) == [0, 0, 0.1, 0.1]
    assert re.search(r"model.noise +seed .*interference", repr(result))
    assert len(dl.run(result, model={"noise": 0.2}).summary) == 2


def test_a_drawn_seed_is_recorded():
    first, second = (dl.run(BLOCKED, seed=None, participants=2) for _ in range(2))
    assert first.record["seed"] != second.record["seed"]
    assert dl.run(first).trials.equals(first.trials)


def wide(norms):
    """Words as the index, in the order of the file."""
    matrix = norms.pivot(index="word", columns="feature", values="value")
    return matrix.loc[norms.word.unique(), norms.feature.unique()].fillna(0)


@pytest.mark.parametrize(
    "form",
    [
        lambda norms: norms,
        lambda norms: norms.convert_dtypes(),
        lambda norms: norms.astype(object),
        lambda norms: norms.astype({"word": "category", "value": str}),
        lambda norms: norms.set_index(["word", "feature"]),
        lambda norms: norms.set_index("word", drop=False),
        lambda norms: norms.assign(word=" " + norms.word + "\u00a0").rename(columns=str.upper),
        lambda norms: norms.reindex(range(-2, len(norms) + 2)),
        wide,
        lambda norms: wide(norms).rename_axis(index=None),
    ],
)
def test_norms_as_a_data_frame_give_the_files_result(form):
    result = dl.run(BLOCKED, participants=3, vocabulary={"norms": form(pd.read_csv(NORMS))})
    assert_same(result.trials, dl.run(BLOCKED, participants=3).trials)


def test_the_command_rebuilds_a_result_from_data_frames(deltalab):
    trials = pd.DataFrame({"word": ["horse", "pig", "car"], "primed": [True, False, None]})
    vocabulary = {"norms": pd.read_csv(NORMS)}
    dl.run(vocabulary=vocabulary, procedure={"kind": "list", "file": trials}).save("first")
    deltalab("run", "first/run.json", "-o", "again")
    assert contents("again") == contents("first")


def test_swept_data_frames_are_told_apart():
    norms = pd.read_csv(NORMS)
    sweep = {"vocabulary.norms": [norms, norms.assign(value=1)]}
    summary = dl.run(BLOCKED, participants=2, sweep=sweep).summary
    assert summary["vocabulary.norms"].nunique() == summary.interference.nunique() == 2


def test_text_stays_text_in_memory_and_in_a_folder():
    words = ["NA", "007", "=1+1", "'=x", 'a,"b"', "</script>", "null", "żółw"]
    keys = {
        "vocabulary": {"norms": pd.DataFrame({"word": words, "feature": words, "value": 1})},
        "procedure": {"kind": "list", "file": pd.DataFrame({"word": words})},
        "participants": 1,
    }
    in_memory = dl.run(keys)
    with pytest.warns(dl.DeltalabWarning, match="apostrophe"):
        on_disk = dl.run(in_memory, folder="out")
    assert list(in_memory.trials.word) == words
    assert_same(on_disk.trials, in_memory.trials)


def test_a_mistake_is_an_exception_with_the_commands_text(deltalab):
    Path("e.toml").write_text(BLOCKED.read_text().replace("donkey", "donky"))
    with pytest.raises(dl.InputError, match="donkey") as caught:
        dl.run("e.toml")
    assert isinstance(caught.value, ValueError)
    assert deltalab("run", "e.toml", "-o", "out", status=2).stderr == f"error: {caught.value}\n"


def looped():
    section = {}
    section["again"] = section
    return section


def norms_with(**columns):
    frame = pd.DataFrame({"word": ["a", "b"], "feature": ["x", "y"], "value": 1} | columns)
    return {"vocabulary": {"norms": frame}}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"model": {"nose": 1}}, "did you mean 'model.noise'"),
        ({"model": {"noise": float("nan")}}, "model.noise must be"),
        ({"model": 3}, "model"),
        ({"seed": 10**400}, "seed must be"),
        ({"seed": object()}, "seed cannot be of the type object"),
        ({"threads": 0}, "threads must be"),
        ({"procedure": {"sets": {"a": {"pig", "horse"}}}}, "sort it"),
        ({"procedure": {"sets": {"a": ["pig", None]}}}, "not a word"),
        ({"sweep": {"seed": range(10**20)}}, "more than 1,000,000"),
        ({"model": looped()}, "nested"),
        ({"participants": 10**7}, "GB of memory"),
        (norms_with(value=[1, np.inf]), "data frame vocabulary.norms, row 2"),
        (norms_with(value=[1, "many"]), "data frame vocabulary.norms, row 2"),
        ({"vocabulary": {"norms": pd.DataFrame()}}, "no columns"),
        ({"vocabulary": {"norms": pd.DataFrame(columns=["word", "feature"])}}, "no rows"),
        ({"vocabulary": {"norms": pd.DataFrame([[1, 2]], columns=["a", "a"])}}, "two columns"),
    ],
)
def test_bad_values_are_refused(keys, message):
    with pytest.raises(dl.InputError, match=message):
        dl.run(BLOCKED, **keys)


def test_warnings_point_to_the_callers_line():
    with pytest.warns(dl.DeltalabWarning) as caught:
        dl.run(BLOCKED, participants=2, training={"max_epochs": 1})
    assert {warning.filename for warning in caught} == {__file__}


def test_a_result_is_replaced_only_by_force():
    result = dl.run(BLOCKED, participants=2)
    result.save("out")
    with pytest.raises(dl.InputError, match="already holds a result"):
        dl.run(BLOCKED, folder="out")
    assert len(dl.run(BLOCKED, participants=3, folder="out", force=True).participants) == 3
    assert not hasattr(copy.copy(result), "trails")


def test_ctrl_c_stops_a_run_that_shows_progress_and_can_be_resumed(capsys, when):
    # Enough to last several times the half second before the first checkpoint.
    keys = {"participants": 240_000, "output": {"trials": False}, "seed": None, "threads": 1}
    when(Path("out.partial/checkpoint").exists, press_ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        dl.run(BLOCKED, folder="out", progress=True, **keys)
    assert "Simulating |" in capsys.readouterr().err
    assert not Path("out").exists()
    with pytest.warns(dl.DeltalabWarning, match="resuming"):
        resumed = dl.run(BLOCKED, folder="out", **keys)
    dl.run(resumed, folder="whole")
    assert contents("out") == contents("whole")


def test_ctrl_c_stops_training(when):
    network = dl.Network(vocabulary={"norms": NORMS})
    when(
        lambda: any(each.name.startswith("deltalab") for each in threading.enumerate()),
        press_ctrl_c,
    )
    with pytest.raises(KeyboardInterrupt):
        network.train(10**7)
    assert len(network.train(2)) == 2


def test_a_notebook_draws_the_report_and_each_chart(browser):
    result = dl.run(BLOCKED, participants=5)
    chart = result.charts[0]
    assert len(chart.data) > 0
    page = browser.new_page()
    page.set_content(result._repr_html_() + chart._repr_html_())
    report, alone = page.main_frame.child_frames
    alone.wait_for_selector("figure[data-state=drawn] svg")
    assert alone.locator("figure h3").all_inner_texts() == [chart.title]
    report.wait_for_selector("figure[data-state=drawn] svg")
    assert result.findings[0] in report.inner_text("main")
    page.close()


@pytest.mark.filterwarnings("ignore::deltalab.DeltalabWarning")
def test_design_is_the_commands_and_can_be_run(deltalab):
    deltalab("design", "--norms", "builtin:everyday.csv", "--sets", 3, "--size", 3, "-o", "command")
    dl.design("builtin:everyday.csv", 3, 3).save("saved")
    assert contents("saved") == contents("command")
    design = dl.design(pd.read_csv(NORMS), sets=3, size=3)
    assert_same(design.lists, pd.read_csv("command/lists.csv"))
    assert dl.run(design).trials.word[: len(design.lists)].equals(design.lists.word)


def test_a_frame_of_categories_and_pictures_is_enough_for_a_design(deltalab):
    words = pd.DataFrame({"word": list("abcd"), "category": list("xxyy"), "zipf": [1.5, 2, 3, -1]})
    words["picture"] = words.word + ".jpg"
    Path("a.jpg").write_text("a picture")
    with pytest.warns(dl.DeltalabWarning, match="did not find 3 pictures"):
        design = dl.design(None, 2, 2, design={"categories": words}, procedure={"ageing": 10})
    assert list(design.familiarisation.zipf) == list(words.zipf)
    design.save("saved")
    assert contents("saved/pictures") == {"a.jpg": b"a picture"}
    deltalab("run", "saved/experiment.toml", "-o", "run")
    assert_same(dl.run(design).summary, pd.read_csv("run/summary.csv"))


@pytest.mark.filterwarnings("ignore::deltalab.DeltalabWarning")
def test_fit_takes_a_folder_or_its_files(deltalab):
    folder = ROOT / "tests/data/fit/psychopy"
    with pytest.warns(dl.DeltalabWarning):
        whole, listed = (
            dl.fit(data=data, seed=1, fit={"networks": 8})
            for data in (folder, folder.glob("*.csv"))
        )
    assert whole.summary.scored[0] == 223
    assert listed.trials.equals(whole.trials)
    assert "Read 330 trials of 6 participants from 6 files: 55 trials each." in whole.findings


def test_fit_recovers_a_known_slope_from_a_data_frame(deltalab):
    dl.init("continuous")
    people = dl.run("continuous/experiment.toml", participants=8).trials
    noise = np.random.default_rng(1).normal(0, 5, len(people))
    people["latency"] = (500 + 20 * people.boosts + noise).round()
    people = people[["participant", "trial", "word", "latency", "correct", "set"]]
    fitted = dl.fit("continuous/experiment.toml", people, columns={"rt": "latency"})
    assert fitted.fit.set_index("parameter").estimate["ms_per_boost"] == pytest.approx(20, abs=3)
    fitted.save("saved")
    deltalab("fit", "saved/run.json", "-o", "again")
    assert contents("again") == contents("saved")


def test_replicate_is_the_commands(deltalab):
    deltalab("replicate", "oppenheim-blocked", "-o", "command", "--set", "model.noise=0.4")
    dl.replicate("oppenheim-blocked", folder="saved", model={"noise": 0.4})
    assert contents("saved") == contents("command")
    result = dl.replicate("oppenheim-blocked", model={"noise": 0.4})
    assert list(result.claims.verdict) == list(pd.read_csv("command/claims.csv").verdict)
    assert set(result.tables) == {name[:-4] for name in contents("command") if ".csv" in name}


def test_a_vocabulary_answers_as_worked_by_hand():
    features = pd.DataFrame({"x": [1, 1, 0], "y": [0, 1, 1]}, index=["a", "b", "c"])
    vocabulary = dl.Vocabulary(features)
    assert (vocabulary.words, vocabulary.info().features[0]) == (["a", "b", "c"], 2)
    assert list(vocabulary.near("a").word) == ["b"]
    assert vocabulary.distance("a", "b").cosine[0] == pytest.approx(0.5**0.5)
    assert vocabulary.distance(["a", "c"], "c").d_g[0] == pytest.approx(0.5)


def test_the_wheel_carries_the_command_its_libraries_and_their_licences():
    command = Path(sys.executable).with_name("deltalab")
    assert dl.__version__ in subprocess.check_output([command, "--version"], text=True)
    packages = Path(dl.__file__).parent.parent
    everywhere = ("libc.", "libm.", "libgcc_s.", "libstdc++.", "libz.")
    for program in dl._core.__file__, packages / "deltalab.scripts" / "deltalab":
        links = re.findall(
            r"(\S+) => (.+) \(", subprocess.check_output(["ldd", program], text=True)
        )
        own = [place for name, place in links if not name.startswith(everywhere)]
        assert own
        assert all("deltalab.libs" in place for place in own)
    (notices,) = packages.glob("deltalab-*.dist-info/licenses/third-party")
    names = " ".join(file.name for file in notices.iterdir())
    assert all(
        name in names for name in ["libnlopt", "minizip", "LGPL", "nanobind", "eigen", "vega"]
    )


def test_a_result_as_json_has_its_cells_and_their_meaning():
    result = dl.run(BLOCKED, participants=5)
    tree = json.loads(result.to_json())
    assert (tree["findings"], tree["record"]) == (result.findings, result.record)
    tables = {table["$name"]: table["$columns"] for table in tree["tables"]}
    assert set(tables) == set(result.tables)
    summary = {column["name"]: column for column in tables["summary"]}
    assert summary["interference"]["cells"] == list(result.summary.interference)
    assert summary["interference"]["unit"] == "boost"
    assert summary["interference_lower"]["of"] == "interference"
    charts = [chart for section in tree["page"]["sections"] for chart in section["charts"]]
    assert [chart["title"] for chart in charts] == [chart.title for chart in result.charts]
    with pytest.raises(dl.InputError, match="the rows are in"):
        dl.run(BLOCKED, participants=5, folder="streamed").to_json()


def test_a_replication_in_memory_saves_the_commands_files(deltalab):
    deltalab("replicate", "thomas-threshold", "-o", "command")
    dl.replicate("thomas-threshold").save("python")
    assert contents("python") == contents("command")


def test_infants_are_fitted_by_group_from_data_frames():
    stimuli = pd.DataFrame({"item": list("abcd"), "phase": "test", "x": [1, 3, 5, 7]})
    rows = [
        (group, item, 2 + 6 / (1 + math.exp(-(x + bias))), 0.01)
        for group, bias in {"young": -5, "old": -3}.items()
        for item, x in zip(stimuli["item"], stimuli.x, strict=True)
    ]
    fitted = dl.fit(
        data=pd.DataFrame(rows, columns=["group", "item", "looking", "se"]),
        free_by_group={"model.hidden_bias": (-8, -1)},
        stimuli={"file": stimuli},
        model={"kind": "threshold", "temperature": 1},
    )
    assert fitted.fit.estimate.tolist() == pytest.approx([6, -1.6, -5, -3], abs=0.01)


def test_a_fitted_study_takes_a_data_frame():
    rows = [
        (f"{age}{infant}", age, trial, 10 + infant % 3 - math.log(trial))
        for age in ("3-6 mo", "12-15 mo")
        for infant in range(6)
        for trial in range(1, 9)
    ]
    data = pd.DataFrame(rows, columns=["infant", "age_group", "trial", "looking_time"])
    claims = dl.replicate("manybabies-1", data=data, fit={"networks": 16}).claims
    assert claims.verdict[:2].tolist() == ["holds", "fails"]
