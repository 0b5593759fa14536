"""Tables whose columns could be taken in two ways give the likely result, or a warning."""

from pathlib import Path

import pytest
from conftest import read_csv

WORDS = {"animals": "horse pig cow", "vehicles": "car bus van", "fruit": "apple pear banana"}
ROWS = [
    (word, name, number, place)
    for number, (name, words) in enumerate(WORDS.items(), 1)
    for place, word in enumerate(words.split(), 1)
]
BLOCKED = 'participants = 2\nseed = 1\nprocedure.kind = "blocked-cyclic"\n'
EVERYDAY = 'vocabulary.norms = "builtin:everyday.csv"\n'
SMALL = ("--sets", "2", "--size", "2", "--set", "participants=4")


def write(name, heading, cell):
    Path(name).write_text("\n".join([heading, *(cell(*row) for row in ROWS)]) + "\n")
    return name


def categories(heading="", cell=lambda *_: ""):
    return write(
        "c.csv", f"word,category,{heading}", lambda *row: f"{row[0]},{row[1]},{cell(*row)}"
    )


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("position_in_category", lambda _word, _name, _number, place: place),
        ("category typicality", lambda _word, _name, _number, place: "xyz"[place - 1]),
        ("category_id", lambda _word, _name, number, _place: number),
        ("set", lambda _word, _name, _number, place: "ABC"[place - 1]),
    ],
)
def test_only_categories_give_features(experiment, heading, cell):
    text = BLOCKED + 'vocabulary.categories = "c.csv"'
    categories()
    expected = experiment(text)("trials")
    categories(heading, cell)
    result = experiment(text)
    assert result("trials") == expected
    assert f"'{heading}'" in result.stderr
    Path("c.csv").write_text(Path("c.csv").read_text().replace("pig,animals", "pig,Animals"))
    assert experiment(text)("trials") == expected


def test_a_supercategory_still_gives_one(experiment):
    categories("supercategory", lambda _word, name, *_: "made" if name == "vehicles" else "alive")
    said = experiment(BLOCKED + 'vocabulary.categories = "c.csv"').stderr
    assert "a feature for each of 'category' and 'supercategory'" in said


def test_a_counterbalancing_set_is_read_alike_everywhere(deltalab, experiment):
    categories("set", lambda _word, _name, _number, place: "ABC"[place - 1])
    run = experiment(BLOCKED + EVERYDAY + 'procedure.sets = "c.csv"')
    deltalab("design", "--categories", "c.csv", "--sets", "3", "--size", "3", "-o", "d")
    for sets in (run("sets"), read_csv("d/sets.csv")):
        assert {row["set"] for row in sets} >= set(WORDS)


def test_numbered_fillers_are_pointed_out(deltalab, experiment):
    write("c.csv", "word,category", lambda word, name, *_: f"{word},{name}")
    Path("c.csv").write_text(Path("c.csv").read_text().replace("fruit", "Filler1"))
    design = deltalab("design", "--norms=builtin:everyday.csv", "--categories=c.csv", *SMALL, "-od")
    for done in (experiment(BLOCKED + 'vocabulary.categories = "c.csv"'), design):
        assert "'Filler1' is taken for a set of related words" in done.stderr


def test_sets_without_a_header(experiment):
    Path("s.csv").write_text("\n".join(words.replace(" ", ",") for words in WORDS.values()))
    said = experiment(BLOCKED + EVERYDAY + 'procedure.sets = "s.csv"').stderr
    assert "s.csv:1: took horse, pig and cow for the names of sets" in said


@pytest.mark.parametrize(
    ("heading", "cell", "said"),
    [
        ("zipf", lambda number: 3.5 + number / 3, "'zipf' swamps"),
        ("category", lambda number: number, "may be codes"),
    ],
)
def test_a_matrix_with_a_column_that_is_no_feature(deltalab, heading, cell, said):
    def line(word, _name, number, _place):
        return f"{word},{cell(number)}," + ",".join(str(int(number == n)) for n in (1, 2, 3))

    assert said in deltalab("norms", "info", write("m.csv", f"word,{heading},a,b,c", line)).stderr


def test_row_numbers_with_a_gap(deltalab):
    Path("m.csv").write_text("No,word,fur,wheels\n1,bus,0,1\n2,car,0,1\n3,cat,1,0\n,dog,1,0\n")
    assert "0.0000" in deltalab("norms", "distance", "m.csv", "cat", "car").stdout


@pytest.mark.parametrize("key", ["vocabulary.sheet", "vocabulary.columns.value"])
def test_norms_tells_of_a_key_without_effect(deltalab, key):
    Path("m.csv").write_text("word,fur,wheels\ncar,0,1\ncat,1,0\n")
    assert f"{key} has no effect" in deltalab("norms", "info", "m.csv", f"--set={key}=a").stderr


@pytest.mark.parametrize(("heading", "said"), [("order", "left out"), ("Versuch", "counts up")])
def test_numbers_that_start_again_in_each_phase(experiment, heading, said):
    rows = [f"f{n},familiarisation,{n},0.{n * n}" for n in (1, 2, 3)] + ["t,test,1,0.5"]
    Path("s.csv").write_text("\n".join([f"item,phase,{heading},neck", *rows]))
    text = 'participants = 2\nmodel.kind = "autoencoder"\nstimuli.file = "s.csv"'
    assert said in experiment(text + "\nprocedure.presentations = 10\nstimuli.scale = true").stderr


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("subject,word\n1,pig\n2,car", "If 'subject' divides them"),
        ("trial,word\n3,pig\n1,car\n2,cow", "l.csv:3: the column 'trial' goes back"),
        ("trial,word\n1,pig\n2,car\n1,cow\n2,bus", ""),
    ],
)
def test_a_list_runs_whole_and_in_the_order_of_its_rows(experiment, text, said):
    Path("l.csv").write_text(text)
    keys = 'participants = 2\nprocedure = { kind = "list", file = "l.csv" }\n'
    stderr = experiment(keys + EVERYDAY).stderr
    assert said in stderr
    assert ("warning" in stderr) == bool(said)


def test_a_pools_codes_stay_as_they_are(deltalab):
    codes = {"horse": "1.10", "pig": "1.1", "car": "2.123456789", "bus": "3"}
    Path("p.csv").write_text("word,code\n" + "".join(f"{w},{c}\n" for w, c in codes.items()))
    deltalab("design", "--norms=builtin:everyday.csv", "--pool=p.csv", *SMALL, "-od")
    assert {row["word"]: row["code"] for row in read_csv("d/lists/participant_1.csv")} == codes


def test_a_pool_of_numbered_items_needs_its_column_of_words(deltalab):
    write("p.csv", "item,name,file", lambda w, _, n, place: f"{3 * n + place - 3},{w},{w}.png")
    command = ["design", "--norms=builtin:everyday.csv", "--pool=p.csv", *SMALL, "-od"]
    assert "design.columns.word" in deltalab(*command, status=2).stderr


def test_file_names_as_words(deltalab):
    write("c.csv", "stimulus,name,category", lambda word, name, *_: f"{word}.png,{word},{name}")
    assert "holds file names" in deltalab("design", "--categories=c.csv", *SMALL, "-od").stderr
    row = read_csv("d/lists/participant_1.csv")[0]
    assert row["picture"] == f"pictures/{row['word']}"


def test_a_design_does_not_warn_of_a_key_that_it_set_itself(deltalab):
    command = ["design", "--norms=builtin:everyday.csv", *SMALL, "--set=procedure.cycles=1", "-od"]
    assert "no effect" not in deltalab(*command).stderr
