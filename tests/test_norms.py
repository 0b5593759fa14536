"""`deltalab norms`, and users' tables on their way into an experiment."""

import csv
import math
from pathlib import Path

import pytest
from conftest import shared_file

NORMS = """word,feature,value
Äffchen,fur,3
Äffchen,climbs,4
кошка,fur,4
кошка,purrs,3
"cup, small",holds,1
"cup, small",handle,1
jug,holds,1
jug,spout,1
key,opens,1
"""


def printed(done):
    return list(csv.DictReader(done.stdout.splitlines()))


@pytest.fixture
def norms(tmp_path):
    (tmp_path / "norms.csv").write_text(NORMS, encoding="utf-8")
    return "norms.csv"


def test_info_near_and_distance(deltalab, norms):
    info = printed(deltalab("norms", "info", norms, "--csv"))[0]
    assert (info["words"], info["features"], info["shared_features"]) == ("5", "7", "2")
    (near,) = printed(deltalab("norms", "near", norms, "КОШКА", "--csv"))
    assert (near["word"], float(near["cosine"]), near["shared"]) == ("Äffchen", 0.48, "fur")
    (pair,) = printed(deltalab("norms", "distance", norms, "cup, small", "jug", "--csv"))
    assert float(pair["d_w"]) == pytest.approx(math.sqrt(0.5))
    (groups,) = printed(deltalab("norms", "distance", norms, "a\u0308ffchen,кошка", "key", "--csv"))
    assert float(groups["d_g"]) == 1
    assert float(groups["d_a_first"]) == pytest.approx(math.sqrt(0.52) / 2)


def test_a_message_names_the_key_that_settles_it(deltalab):
    Path("old.csv").write_bytes("word;feature;value\nKäse;gelb;1,5\n".encode("cp1252"))
    refusal = deltalab("norms", "info", "old.csv", status=2).stderr
    assert "old.csv:2" in refusal and "vocabulary.encoding" in refusal
    done = deltalab("norms", "info", "old.csv", "--set", "vocabulary.encoding=windows-1252")
    assert "Käse" in done.stdout and "1.5" in done.stdout


def test_mcrae_as_published(deltalab):
    mcrae = shared_file("norms/mcrae/CONCS_FEATS_concstats_brm.txt")
    done = deltalab("norms", "distance", mcrae, "donkey", "horse")
    assert "0.6945" in done.stdout and "harpoon" in done.stderr
    assert "bat_(animal)" in deltalab("norms", "near", mcrae, "bat", status=2).stderr


@pytest.mark.parametrize(("kind", "fillers"), [("continuous", {"key"}), ("blocked-cyclic", set())])
def test_a_table_of_sets_may_list_fillers(experiment, norms, kind, fillers):
    rows = ["Item;Category", "äffchen;pets", "кошка;pets", "cup, small;pots", "jug;pots", "key;"]
    sets = "\n".join(["My sets", "", *rows])
    Path("sets.csv").write_text(sets, encoding="utf-8")
    lags = "lags = [1]" if kind == "continuous" else ""
    table = experiment(
        f'participants = 2\n[vocabulary]\nnorms = "{norms}"\n'
        f'[procedure]\nkind = "{kind}"\nsets = "sets.csv"\n{lags}\n'
    )
    assert [row["set"] for row in table("sets")] == ["pets", "pots"]
    assert {row["word"] for row in table("trials") if not row["set"]} == fillers
    assert "for a title" in table.stderr
    assert ("filler" in table.stderr) == (kind == "blocked-cyclic")


def test_a_word_split_by_a_stray_stop_is_pointed_out(deltalab):
    Path("norms.csv").write_text("word,feature\ndog.,barks\ndog,has fur\ncat,has fur\n")
    assert "'dog' (line 3) beside 'dog.'" in deltalab("norms", "info", "norms.csv").stderr
