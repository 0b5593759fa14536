"""`deltalab design`, as a user runs it."""

import json
import random
import shutil
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import mean

import pytest
from conftest import ROOT, contents, read_csv, shared_file

EVERYDAY = ("--norms", "builtin:everyday.csv")
CATEGORIES = ("--categories", "builtin:everyday-categories.csv")
ALONE = "procedure.blocks=independent"
MCRAE = "norms/mcrae/CONCS_FEATS_concstats_brm.txt"


def grouped(rows, key):
    groups = defaultdict(list)
    for row in rows:
        groups[row[key]].append(row)
    return groups


@pytest.mark.parametrize(("sets", "size", "lists"), [(4, 4, 24), (3, 4, 28), (5, 3, 30)])
def test_blocked_lists_are_counterbalanced(deltalab, sets, size, lists):
    deltalab("design", *EVERYDAY, "--sets", sets, "--size", size, "-o", "d")
    people = grouped(read_csv("d/lists.csv"), "participant")
    assert len(people) == lists
    home = {row["word"]: row["set"] for row in read_csv("d/words.csv")}
    places = Counter()
    for trials in people.values():
        showings = Counter((row["word"], row["condition"]) for row in trials)
        assert set(showings.values()) == {6} and len(showings) == 2 * sets * size
        for block, rows in grouped(trials, "block").items():
            places[block, rows[0]["set"]] += 1
            words = {row["word"] for row in rows}
            related = rows[0]["condition"] == "homogeneous"
            assert len({home[word] for word in words}) == (1 if related else len(words))
            assert all(a["word"] != b["word"] for a, b in pairwise(rows))
    assert len(set(places.values())) == 1


def test_the_experiment_reproduces_the_lists_and_the_prediction(deltalab, tmp_path):
    done = deltalab("design", *EVERYDAY, "--sets", 4, "--size", 4, "-o", "d")
    assert "not been validated against people" in done.stdout
    deltalab("run", "d/experiment.toml", "-o", "run")
    predicted = read_csv("d/summary.csv")[0]
    assert predicted["interference"] == read_csv("run/summary.csv")[0]["interference"]
    assert float(predicted["interference_lower"]) > 0
    deltalab("design", *EVERYDAY, "--sets", 4, "--size", 4, "--set", ALONE, "-o", "alone")
    assert [row["interference_alone"] for row in read_csv("d/sets.csv")] == [
        row["interference"] for row in read_csv("alone/sets.csv")
    ]
    named = [row["word"] for row in grouped(read_csv("run/trials.csv"), "participant")["7"]]
    assert [row["word"] for row in read_csv("d/lists/participant_7.csv")] == named
    timeline = json.loads((tmp_path / "d/lists/participant_7.json").read_text())
    assert [trial["word"] for trial in timeline] == named
    assert timeline[0]["trial_number"] == 1
    assert timeline[0]["picture"] == f"pictures/{named[0]}.png"
    deltalab("design", *EVERYDAY, "--sets", 4, "--size", 4, "--threads", 1, "-o", "again")
    assert contents("again") == contents("d")


def test_continuous_lists_keep_howards_lags(deltalab):
    shape = ("--sets", 24, "--size", 5, "--procedure", "continuous", "--max-cosine", 0.8)
    deltalab("design", *EVERYDAY, *CATEGORIES, *shape, "--participants", 3, "-o", "d")
    people = grouped(read_csv("d/lists.csv"), "participant").values()
    assert len({tuple(row["word"] for row in trials) for trials in people}) == 3
    for trials in people:
        sets = grouped(trials, "set")
        assert len(sets.pop("")) == 45 and len(sets) == 24
        for rows in sets.values():
            lags = [int(b["trial"]) - int(a["trial"]) - 1 for a, b in pairwise(rows)]
            assert sorted(lags) == [2, 4, 6, 8]
    assert float(read_csv("d/summary.csv")[0]["slope_lower"]) > 0


def test_odd_words_and_paths_survive_into_the_experiment(deltalab, tmp_path):
    words = ["=1+1", 'say "hi"', "a.b[0]", "</script>", "x,y", "Käse/Öl"]
    rows = [("word", "feature")]
    for index, word in enumerate(words):
        rows += [(word, f"own {index}"), (word, f"group {index // 3}")]
    (tmp_path / "project/my norms").mkdir(parents=True)
    norms = tmp_path / "project/my norms/n.tsv"
    norms.write_text("".join(f"{word}\t{feature}\n" for word, feature in rows), encoding="utf-8")
    shape = ("--sets", 2, "--size", 3, "--set", "model.noise=0.05")
    deltalab("design", "--norms", norms, *shape, "-o", "project/d")
    assert not any(str(tmp_path).encode() in data for data in contents("project/d").values())
    shutil.move("project", "moved")
    deltalab("run", "moved/d/experiment.toml", "-o", "run", "--set", "output.verbatim=true")
    assert {row["word"] for row in read_csv("run/trials.csv")} == set(words)
    record = json.loads((tmp_path / "run/run.json").read_text())
    assert record["parameters"]["model"]["noise"] == 0.05


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--sets", 1, "--size", 4), "from 2 to 100"),
        (("--sets", 50, "--size", 5), "only 197 can be used"),
        (("--sets", 27, "--size", 5, *CATEGORIES), "only 26 have so many"),
        (("--sets", 4, "--size", 4, "--match", "age"), "column 'age'"),
        (("--sets", 4, "--size", 4, "--within", "fruit"), "--categories"),
        (("--sets", 4, "--size", 4, "--fillers", 9), "--procedure continuous"),
        (("--sets", 2, "--size", 5, "--procedure", "continuous", "--fillers", 1), "Add fillers"),
        (("--sets", 4, "--size", 4, "--set", "model.nois=1"), "model.noise"),
    ],
)
def test_an_impossible_request_leaves_nothing(deltalab, tmp_path, arguments, cause):
    assert cause in deltalab("design", *EVERYDAY, *arguments, "-o", "d", status=2).stderr
    assert not list(tmp_path.iterdir())


def test_sets_from_mcrae_are_tighter_than_random_members_of_a_category(deltalab):
    norms = shared_file(MCRAE)
    deltalab("design", "--norms", norms, "--sets", 6, "--size", 5, "-o", "d")
    chosen = [row for row in read_csv("d/sets.csv") if row["condition"] == "homogeneous"]
    assert not {"curtains", "drapes"} <= {row["word"] for row in read_csv("d/words.csv")}

    lines = shared_file("norms/mcrae/categories.tsv").read_text().splitlines()[1:]
    categories = grouped([line.split("\t") for line in lines], 1)
    large = [rows for name, rows in categories.items() if name and len(rows) >= 15]
    draw = random.Random(1)
    drawn = []
    for rows in large:
        group = ",".join(row[0] for row in draw.sample(rows, 5))
        printed = deltalab("norms", "distance", norms, group, group, "--csv").stdout
        drawn.append(float(printed.splitlines()[1].split(",")[0]))
    assert mean(float(row["d_a"]) for row in chosen) < mean(drawn) - 0.1


def test_matching_brings_the_means_together(deltalab):
    def spread(folder, *arguments):
        shape = ("--sets", 5, "--size", 5)
        deltalab("design", *EVERYDAY, *shape, *arguments, "-o", folder)
        words = read_csv(f"{folder}/words.csv")
        means = [
            mean(len(row["word"].replace(" ", "")) for row in rows)
            for key in ("set", "mixed_set")
            for rows in grouped(words, key).values()
        ]
        return max(means) - min(means)

    assert spread("matched", "--match", "length") < spread("free") / 2


def test_a_dense_embedding_gets_a_rule_that_can_learn_it(deltalab, tmp_path):
    norms = shared_file("norms/things/spose_embedding_66d_sorted.txt")
    names = f"vocabulary.word_names={shared_file('norms/things/unique_id.txt')}"
    shape = ("--sets", 24, "--size", 5, "--procedure", "continuous")
    done = deltalab("design", "--norms", norms, "--set", names, *shape, "-o", "d")
    assert "cross-entropy" in done.stderr
    assert 'rule = "cross-entropy"' in (tmp_path / "d/experiment.toml").read_text()
    assert read_csv("d/summary.csv")[0]["converged"] == "1"


def test_the_norms_are_read_once(deltalab):
    """A pipe can be read only once."""
    norms = (ROOT / "data/everyday.csv").read_text()
    shape = ("--sets", 2, "--size", 3)
    deltalab("design", "--norms", "/dev/stdin", *shape, "-o", "piped", input=norms)
    deltalab("design", *EVERYDAY, *shape, "-o", "d")
    assert read_csv("piped/sets.csv") == read_csv("d/sets.csv")
