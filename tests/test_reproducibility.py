"""What a seed and a run.json promise."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from conftest import ROOT, contents, read_csv, require_fused

FIXTURES = ROOT / "tests/data/format-1"
TEMPLATES = ["blocked-cyclic", "continuous", "list", "synthetic", "habituation", "xor"]


@pytest.mark.parametrize("template", TEMPLATES)
def test_threads_and_a_rebuild_give_the_same_bytes(deltalab, template):
    deltalab("init", template, "in")
    deltalab("run", "in/experiment.toml", "-o", "one", "--threads", 1)
    deltalab("run", "in/experiment.toml", "-o", "seven", "--threads", 7)
    deltalab("run", "one/run.json", "-o", "rebuilt")
    assert contents("one") == contents("seven") == contents("rebuilt")


def test_a_participant_does_not_depend_on_the_cohort(deltalab):
    deltalab("init", "continuous", "in")
    for count in (3, 40):
        deltalab("run", "in/experiment.toml", "-o", count, "--set", f"participants={count}")
    assert Path("40/trials.csv").read_bytes().startswith(Path("3/trials.csv").read_bytes())


def test_the_record_has_the_drawn_seed_and_nothing_of_the_machine(deltalab, tmp_path):
    shutil.copy(ROOT / "data/everyday.csv", "norms.csv")
    Path("e.toml").write_text(
        f"participants = 2\nvocabulary.norms = '{tmp_path}/norms.csv'\n"
        'procedure.sets = { a = ["pig", "horse"], b = ["car", "bus"] }'
    )
    for folder in ("a", "b"):
        deltalab("run", tmp_path / "e.toml", "-o", tmp_path / folder)
    first, second = (json.loads(Path(folder, "run.json").read_text()) for folder in "ab")
    assert first["seed"] != second["seed"]
    assert 0 <= first["seed"] < 2**53
    assert first["parameters"]["model"]["boost_rate"] == 1.06
    checksum = hashlib.sha256(Path("norms.csv").read_bytes()).hexdigest()
    assert first["inputs"] == [{"file": "norms.csv", "sha256": checksum}]
    assert not [name for name, text in contents("a").items() if bytes(tmp_path) in text]

    Path("moved").mkdir()
    Path("norms.csv").rename("moved/norms.csv")
    assert "--inputs" in deltalab("run", "a/run.json", "-o", "c", status=2).stderr
    deltalab("run", "a/run.json", "-o", "c", "--inputs", "moved")
    assert Path("c/trials.csv").read_bytes() == Path("a/trials.csv").read_bytes()
    with open("moved/norms.csv", "a") as norms:
        norms.write("pig,is_clever,3\n")
    said = deltalab("run", "c/run.json", "-o", "d", status=2).stderr
    assert "the input 'norms.csv' has changed" in said


@pytest.mark.parametrize("file", ["experiment.toml", "result/run.json"])
def test_files_of_format_1_still_give_their_result(deltalab, file):
    """Published simulations must rerun, so these files are never to be changed."""
    deltalab("run", FIXTURES / file, "-o", "out")
    require_fused("out")
    for table in ("trials.csv", "participants.csv"):
        assert Path("out", table).read_bytes() == (FIXTURES / "result" / table).read_bytes()
    # The stored summary is wrong in one way: these intervals of shares pass 0 or 1.
    corrected = {
        "accuracy": ("0.3296681", "1"),
        "semantic_errors": ("0", "0.6703319"),
        "semantic_errors_homogeneous": ("0", "0.9816378"),
        "semantic_errors_heterogeneous": ("0", "1"),
        "semantic_errors_difference": ("-1", "1"),
    }
    expected = read_csv(FIXTURES / "result/summary.csv")
    for row in expected:
        for name, ends in corrected.items():
            row[f"{name}_lower"], row[f"{name}_upper"] = ends
    assert [list(row.items()) for row in read_csv("out/summary.csv")] == [
        list(row.items()) for row in expected
    ]


PINNED = {
    ("blocked-cyclic", "seip-extended"): "2ac4c120df74d5af",
    ("blocked-cyclic", "seip-modified"): "00d172a0df5ef9a9",
    ("blocked-cyclic", "oppenheim"): "9da42bd233973f6b",
    ("continuous", "seip-extended"): "f8f9e7ead2d5dff8",
}


@pytest.mark.parametrize(("template", "kind"), PINNED)
def test_seeded_output_of_each_naming_model_is_pinned(deltalab, template, kind):
    experiment = ROOT / "templates" / template / "experiment.toml"
    deltalab("run", experiment, "-o", "out", "--set=participants=3", f"--set=model.kind={kind}")
    require_fused("out")
    checksum = hashlib.sha256(Path("out/trials.csv").read_bytes()).hexdigest()
    assert checksum[:16] == PINNED[template, kind]


@pytest.mark.parametrize("design", ["continuous", "blocked"])
def test_a_fit_of_the_first_release_is_rebuilt(deltalab, design):
    """Of the blocked fit only the link is kept, since its comparison was wrong."""
    stored = FIXTURES / "fit" / design
    deltalab("fit", stored / "run.json", "-o", "out")
    require_fused("out")
    tables = {path.name: path.read_bytes() for path in stored.glob("*.csv")}
    assert "fit.csv" in tables
    assert {name: Path("out", name).read_bytes() for name in tables} == tables
