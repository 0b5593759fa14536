"""Each exercise of the course goes from `deltalab init` to its figure, and shows what its page
says to expect. The effects are checked with several seeds, so that none is one seed's luck."""

import itertools
import re
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
from conftest import ROOT, contents, read_csv
from tlearn_projects import charts, column, numbers, write

SEEDS = pytest.mark.parametrize("seed", [1, 2, 3])


@pytest.fixture
def exercise(deltalab):
    """Runs a template's experiment with some settings, and returns a reader of its tables."""
    folders = (Path(f"out{number}") for number in itertools.count())

    def run(template, *settings, file="experiment.toml"):
        if not Path(template).exists():
            deltalab("init", template)
        folder = next(folders)
        flags = [word for setting in settings for word in ("--set", setting)]
        done = deltalab("run", f"{template}/{file}", "-o", folder, *flags)
        assert "warning" not in done.stderr

        def table(name):
            return read_csv(folder / f"{name}.csv")

        table.report = folder / "report.html"
        return table

    return run


def one(rows, name, /, **wanted):
    (value,) = numbers(rows, name, **wanted)
    return value


@SEEDS
def test_only_xor_needs_hidden_nodes(exercise, seed):
    rows = exercise("logic", f"seed={seed}")("summary")
    solved = {(row["training.teach"], row["model.project"]): float(row["solved"]) for row in rows}
    assert solved.pop(("xor.teach", "direct")) == 0
    assert solved.pop(("xor.teach", "hidden")) > 0.85
    assert list(solved.values()) == [1] * 4


@SEEDS
def test_it_takes_both_inputs_to_overcome_the_bias_of_and(exercise, seed):
    table = exercise("logic", f"seed={seed}", file="one.toml")
    bias, *inputs = numbers(table("example_weights"), "weight")
    assert max(inputs) < -bias < sum(inputs)


@SEEDS
def test_encoders_invent_binary_codes_of_their_own(exercise, seed):
    table = exercise("encoder", f"seed={seed}")
    assert one(table("summary"), "solved") == 1
    words = defaultdict(lambda: defaultdict(tuple))
    for row in table("activations"):
        if row["role"] == "hidden":
            words[row["participant"]][row["item"]] += (float(row["activation"]) > 0.5,)
    codes = [tuple(code.values()) for code in words.values() if len(set(code.values())) == 4]
    assert len(codes) > 90
    assert len(set(codes)) > 20


@SEEDS
def test_only_shared_weights_know_a_bar_in_a_new_place(exercise, seed):
    rows = exercise("invariance", f"seed={seed}")("kinds")
    right = {(row["model.project"], row["kind"]): float(row["accuracy"]) for row in rows}
    assert right.pop(("free", "bar in new place")) < 0.2
    assert right.pop(("free", "broken in new place")) > 0.8
    assert len(right) == 6
    assert min(right.values()) > 0.95


@SEEDS
def test_the_error_peaks_at_the_ends_of_words(exercise, seed):
    positions = exercise("letters", f"seed={seed}")("positions")
    for word in ("ba", "dii", "guuu"):
        *inside, last = numbers(positions, "error", kind=word)
        assert len(inside) == len(word) - 1
        assert max(inside) < 0.3 < 0.75 < last


def test_vowels_cannot_be_counted_without_memory(exercise):
    positions = exercise("letters", "training.reset_every=1")("positions")
    for word in ("dii", "guuu"):
        after_consonant, after_vowel, *_ = numbers(positions, "error", kind=word)
        assert after_consonant < 0.1 < 0.4 < after_vowel


def kinds_with_a_branch(tree):
    lines = Path("word-prediction/words.symbols").read_text().splitlines()
    kinds = [set(line.split()) for line in lines if not line.startswith("#")]
    assert len(kinds) == 8
    parents = {row["cluster"]: row["parent"] for row in tree}
    words_under = defaultdict(set)
    for row in tree:
        branch = row["item"] and row["cluster"]
        while branch:
            words_under[branch].add(row["item"])
            branch = parents[branch]
    return sum(kind in words_under.values() for kind in kinds)


@SEEDS
def test_prediction_sorts_words_into_kinds(exercise, seed):
    trained = exercise("word-prediction", f"seed={seed}")
    assert kinds_with_a_branch(trained("example_clusters")) >= (8 if seed == 1 else 6)
    early = exercise("word-prediction", f"seed={seed}", "training.sweeps=500")
    assert kinds_with_a_branch(early("example_clusters")) <= 2


def early_irregulars(table, phase):
    return numbers(table("learning_curve"), "accuracy", kind="early irregular", phase=phase)


@SEEDS
def test_irregular_verbs_make_a_u(exercise, seed):
    table = exercise("past-tense", f"seed={seed}")
    curve = early_irregulars(table, "many_verbs")
    assert min(curve) < 0.65 < 0.95 < min(curve[0], curve[-1])
    assert one(table("kinds"), "accuracy", phase="many_verbs", kind="never taught") > 0.7
    early = column(read_csv("past-tense/verbs.csv"), "item", kind="early irregular")
    said = [row for row in table("example_responses") if row["phase"] == "many_verbs"]
    assert any(row["response"] == row["target"] + "d" for row in said if row["item"] in early)


def test_the_u_comes_from_the_change_of_vocabulary(exercise):
    curve = early_irregulars(exercise("past-tense", "phases.few_verbs.sweeps=0"), "many_verbs")
    falls = [best - now for best, now in zip(itertools.accumulate(curve, max), curve, strict=True)]
    assert max(falls) < 0.15
    assert curve[-1] > 0.95


@SEEDS
def test_a_lesion_takes_rare_names_first_and_they_come_back_faster(exercise, seed):
    table = exercise("lesions", f"seed={seed}")
    common, rare = numbers(table("kinds"), "accuracy", phase="damage")
    assert rare + 0.15 < common < 0.9
    tests_needed = {}
    for phase in ("learning", "relearning"):
        curve = numbers(table("learning_curve"), "accuracy", kind="rare", phase=phase)
        assert curve[-1] > 0.98
        tests_needed[phase] = next(test for test, right in enumerate(curve) if right > 0.9)
    assert tests_needed["relearning"] < 0.7 * tests_needed["learning"]
    category = {row["item"]: row["category"] for row in read_csv("lesions/things.csv")}
    errors = [row for row in table("trials") if (row["phase"], row["correct"]) == ("damage", "0")]
    related = statistics.mean(
        category[row["target"]] == category[row["response"]] for row in errors
    )
    assert related > 0.35  # chance is 3 of 15


@SEEDS
def test_naming_degrades_gracefully(exercise, seed):
    table = exercise("lesions", f"seed={seed}", file="severity.toml")
    right = numbers(table("summary"), "accuracy")
    assert right[-1] < 0.2 < 0.95 < right[1]
    assert all(0 < more - less < 0.2 for more, less in itertools.pairwise(right))


@pytest.mark.parametrize(
    ("template", "file", "figures"),
    [
        ("logic", "experiment", ["Networks that solved the task"]),
        ("logic", "one", ["The network, node by node", "Activations, pattern by pattern"]),
        ("encoder", "experiment", ["Activations, pattern by pattern"]),
        ("invariance", "experiment", ["Accuracy by kind", "Weights"]),
        ("letters", "experiment", ["Error along the test", "Error by position in a sequence"]),
        ("word-prediction", "experiment", ["Hidden states as a cluster tree"]),
        ("past-tense", "experiment", ["Accuracy over training"]),
        ("lesions", "experiment", ["The test after each phase", "Accuracy over training"]),
        ("lesions", "severity", ["Each kind across the sweep"]),
    ],
)
def test_the_report_draws_the_figures_that_the_page_names(
    exercise, open_report, template, file, figures
):
    report = exercise(template, file=f"{file}.toml").report
    page = " ".join((ROOT / f"docs/course-{template}.md").read_text().split())
    for figure in figures:
        assert f"**{figure}**" in page
        assert figure in charts(report)
    open_report(report)


def test_every_line_that_the_cf_page_lists_can_be_read(deltalab):
    lines = re.findall(r"^\| `(.*?)` \|", (ROOT / "docs/course-cf.md").read_text(), re.MULTILINE)
    assert len(lines) == 6
    write({"n.data": "localist 2 1 2", "n.teach": "distributed 2 0 1"})
    for line in lines:
        nodes = "NODES: nodes=5 inputs=3 outputs=1 output node is 3"
        write({"n.cf": f"{nodes}\nCONNECTIONS: groups=1\n{line}\n"})
        deltalab("tlearn", "-f", "n", "-s", 4, "-S", 1)


@pytest.mark.parametrize("project", ["majority", "memory"])
def test_the_cf_pages_networks_learn(deltalab, project):
    page = (ROOT / "docs/course-cf.md").read_text()
    write(dict(re.findall(r"```text file=(\S+)\n(.*?)```", page, re.DOTALL)))
    (command,) = re.findall(rf"^deltalab (tlearn -f {project} .*)", page, re.MULTILINE)
    assert "1 of 1 network got every test pattern right" in deltalab(*command.split()).stdout


def test_the_script_writes_the_templates_materials(tmp_path):
    subprocess.run(
        [sys.executable, ROOT / "scripts/make_course_materials.py", tmp_path], check=True
    )
    written = contents(tmp_path)
    assert len(written) == 5
    assert written.items() <= contents(ROOT / "templates").items()
