"""Nothing becomes a feature, a set or a column by accident, wherever a table is read."""

import csv
import gzip
import math
from pathlib import Path

import pytest
from conftest import ROOT, read_csv, shared_file

CASES = ROOT / "tests/data/tables"
MATRIX = ["word,fur,barks,wheels", "dog,1,1,0", "cat,1,0,0", "car,0,0,1", "bus,0,1,1"]
NAMING = "participants = 2\nseed = 1\n"
EVERYDAY = NAMING + 'vocabulary.norms = "builtin:everyday.csv"\n'
INFANTS = 'participants = 2\nseed = 1\nmodel.kind = "autoencoder"\nprocedure.presentations = 10\n'


def write(lines, name="t.csv"):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return name


def with_column(lines, heading, numbers=None, place=0):
    cells = [heading, *(numbers or range(1, len(lines)))]
    rows = [line.split(",") for line in lines]
    return [
        ",".join([*row[:place], str(cell), *row[place:]])
        for row, cell in zip(rows, cells, strict=True)
    ]


@pytest.fixture
def norms(deltalab):
    """The first row that `deltalab norms` prints, and its remarks as "stderr"."""

    def ask(job, file, *words, status=0, **keys):
        settings = [f"--set=vocabulary.{key}={value}" for key, value in keys.items()]
        done = deltalab("norms", job, file, *words, "--csv", *settings, status=status)
        return next(csv.DictReader(done.stdout.splitlines()), {}) | {"stderr": done.stderr}

    return ask


@pytest.mark.parametrize(
    ("heading", "numbers", "place"),
    [
        *((heading, None, 0) for heading in ["X", "", "...1", "#", "Zeile", "item", "Unnamed: 0"]),
        ("X", [7, 2, 40, 11], 0),
        ("Zeile", [0, 1, 2, 3], 0),
        ("Zeile", [2, 5, 6, 9], 0),
        ("Zeile", [3, 1, 4, 2], 0),
        ("No.", None, 1),
        ("Item ID", [101, 102, 201, 202], 4),
    ],
)
def test_row_numbers_are_no_feature(norms, heading, numbers, place):
    found = norms("distance", write(with_column(MATRIX, heading, numbers, place)), "cat", "car")
    assert float(found["cosine"]) == 0
    assert "note: t.csv: left out" in found["stderr"] and "row numbers" in found["stderr"]


def test_a_long_count_is_row_numbers_anywhere(norms):
    lines = with_column([*MATRIX, "van,0,0,2", "fox,2,0,0"], "Folge", place=2)
    assert float(norms("distance", write(lines), "cat", "car")["cosine"]) == 0


def test_row_numbers_can_be_kept(norms):
    file = CASES / "row-numbers.csv"
    assert float(norms("distance", file, "cat", "car")["cosine"]) == 0
    kept = norms("distance", file, "cat", "car", **{"columns.keep": '["X"]'})
    assert (float(kept["cosine"]), kept["stderr"]) == (pytest.approx(6 / math.sqrt(60)), "")


@pytest.mark.parametrize(
    "lines",
    [
        with_column(MATRIX, "legs", [4, 3, 0, 2], 1),
        with_column(MATRIX, "row", [0, 0, 2, 0], 1),
        with_column(MATRIX, "size", [0.5, 1, 2, 3], 0),
        with_column(MATRIX[:4], "size", None, 1),
        ["size,fur,barks,legs,word", "1,1,1,2,dog", "2,1,0,2,cat", "4,0,0,0,car"],
        ["X,Y,Z,word,W", "2,1,1,dog,1", "1,2,0,cat,1", "3,0,2,car,0"],
    ],
)
def test_real_features_stay_without_remark(norms, lines):
    found = norms("info", write(lines))
    assert (found["features"], found["stderr"]) == ("4", "")


def test_a_short_count_stays_with_a_warning(norms):
    found = norms("info", write(with_column(MATRIX, "size", place=1)))
    assert found["features"] == "4" and "warning: t.csv: took the column 'size'" in found["stderr"]


@pytest.mark.parametrize(
    "lines",
    [
        ["word,feature", "dog,fur", "cat,fur", "car,wheels"],
        ["feature,dog,cat,car", "fur,1,1,0", "barks,1,0,0", "wheels,0,0,1"],
        ["dog,cat,car", "1,1,0", "1,0,0", "0,0,1"],
    ],
)
def test_row_numbers_in_other_layouts(norms, lines):
    file = write(with_column(lines, "X"))
    assert norms("info", file)["words"] == "3"
    assert float(norms("distance", file, "cat", "car")["cosine"]) == 0


def test_a_column_that_swamps_the_rest_is_named(norms):
    file = CASES / "frequency-column.csv"
    assert "warning: frequency-column.csv: 'FREQ' swamps" in norms("near", file, "dog")["stderr"]
    cured = norms("near", file, "dog", **{"columns.ignore": '["FREQ"]'})
    assert (cured["word"], cured["stderr"]) == ("fox", "")
    two = with_column(with_column(MATRIX, "KF", [90, 50, 70, 9], 1), "length", [5, 8, 8, 6], 1)
    assert "'KF' and 'length' swamp" in norms("info", write(two))["stderr"]


def test_dense_vectors_draw_a_warning(norms):
    ratings = [f"w{w}," + ",".join(str(3 + (w * f) % 3) for f in range(12)) for w in range(5)]
    file = write(["word," + ",".join("abcdefghijkl"), *ratings])
    assert "warning: t.csv: these are dense vectors" in norms("info", file)["stderr"]


def test_published_norms_draw_no_warning(norms):
    for name in ["mcrae/CONCS_FEATS_concstats_brm.txt", "leuven/animal_exemplar_features_sum.csv"]:
        assert "warning" not in norms("info", shared_file(f"norms/{name}"))["stderr"]
    names = shared_file("norms/things/unique_id.txt")
    things = shared_file("norms/things/spose_embedding_66d_sorted.txt")
    assert norms("info", things, word_names=names)["stderr"] == ""


def test_a_file_of_names_with_one_too_many_or_few(norms):
    def remarks(names):
        return norms("info", CASES / "matrix.tsv", word_names=names)["stderr"]

    assert "has 5 names and matrix.tsv has 4 rows" in remarks(CASES / "one-name-too-many.txt")
    assert "'label' was taken for the first name" in remarks(write(["label", "a", "b", "c"]))
    assert remarks(write(["label", "a", "b", "c", "d"])) == ""
    from_r = write(with_column(["x", "dog", "cat", "car", "bus"], ""))
    assert norms("near", CASES / "matrix.tsv", "dog", word_names=from_r)["word"] == "cat"


@pytest.mark.parametrize(
    ("file", "keys", "other", "cosine"),
    [
        ("carriage-return.xlsx", {}, "cat", 0.4602),
        ("no-xl-folder.xlsx", {}, "cat", 0.4602),
        ("sheet-name.xlsx", {"sheet": "Norms"}, "cat", 0.8),
        ("lower-case-na.csv", {}, "run", 20 / math.sqrt(54 * 10)),
        ("words-as-columns.csv", {}, "cat", 0.82 / math.sqrt(0.95 * 0.73)),
        ("repeated-word.csv", {"repeats": "first"}, "used", 23 / math.sqrt(51 * 19)),
        ("repeated-word.csv", {"repeats": "sum"}, "used", 40 / math.sqrt(51 * 54)),
    ],
)
def test_files_as_other_programs_save_them(norms, file, keys, other, cosine):
    found = norms("distance", CASES / file, "dog", other, **keys)
    assert float(found["cosine"]) == pytest.approx(cosine, abs=5e-5)


def test_repeats(norms):
    assert "vocabulary.repeats" in norms("info", CASES / "repeated-word.csv", status=2)["stderr"]
    for repeats, book in {"first": 1, "sum": 84, "mean": 42}.items():
        found = norms("distance", CASES / "repeated-pairs.csv", "novel", "atlas", repeats=repeats)
        assert float(found["cosine"]) == pytest.approx(book / math.hypot(book, 10))
    file = write(["word,a,b,c", "x,0,4,3", "x,2,NA,3"])
    first = norms("info", file, repeats="first")
    mean = norms("info", file, repeats="mean")
    summed = norms("info", file, repeats="sum", min_value=5)
    assert (first["values"], mean["lowest_value"], mean["highest_value"]) == ("2", "1", "4")
    assert (summed["values"], summed["highest_value"]) == ("1", "6")


def test_backslashes_before_quotes(deltalab):
    assert 'says "miaow", often' in deltalab("norms", "info", CASES / "backslash-quotes.csv").stdout
    file = write(["word,feature", 'dog,"in C:\\"', 'cat,"purrs"'])
    assert "in C:\\ " in deltalab("norms", "info", file).stdout


def test_a_gzipped_table(norms):
    Path("t.csv.gz").write_bytes(gzip.compress("\n".join(MATRIX).encode()))
    assert norms("info", "t.csv.gz") == norms("info", write(MATRIX))


def test_true_and_false_are_features(norms):
    lines = [line.replace("1", "TRUE").replace("0", "False") for line in MATRIX]
    assert norms("info", write(lines, "truths.csv")) == norms("info", write(MATRIX))


def test_spreadsheet_errors_are_no_category(experiment):
    table = experiment(f"{NAMING}vocabulary.categories = '{CASES / 'error-cells.xlsx'}'")
    assert "took 2 spreadsheet errors for missing" in table.stderr
    assert not any("#" in line["set"] for line in table("trials"))


BY_ROW = ["word,category", "horse,Höfe", "car,on roads", "pig,HÖFE", "bus,On_Roads"]
BY_COLUMN = ["Höfe,on roads", "horse,car", "pig,bus"]


@pytest.mark.parametrize("key", ["vocabulary.categories", "procedure.sets"])
@pytest.mark.parametrize(
    "lines",
    [
        BY_ROW,
        BY_COLUMN,
        ["Stimulus,Semantic category", *BY_ROW[1:]],
        with_column(["word,kind", *BY_ROW[1:]], "Zeile"),
        with_column(["stimulus,set", *BY_ROW[1:]], "item"),
        with_column(BY_COLUMN, "X"),
        with_column(BY_COLUMN, "item"),
        with_column(BY_COLUMN, "Zeile", place=2),
    ],
)
def test_sets_and_categories_are_read_alike(experiment, key, lines):
    heading = NAMING if key == "vocabulary.categories" else EVERYDAY
    table = experiment(f'{heading}{key} = "{write(lines)}"')
    related = [line for line in table("trials") if line["condition"] == "homogeneous"]
    assert {(line["set"], line["word"]) for line in related} == {
        ("Höfe", "horse"),
        ("Höfe", "pig"),
        ("on roads", "car"),
        ("on roads", "bus"),
    }
    assert "warning" not in table.stderr


def test_other_columns_are_not_sets_in_silence(deltalab, experiment):
    heading = f'{NAMING}vocabulary.categories = "t.csv"'
    write(["Wort,Art", "Hund,Tier", "Bus,Auto", "Igel,Tier", "Taxi,Auto"])
    write([heading], "e.toml")
    assert "'Art' repeats itself" in deltalab("run", "e.toml", "-o", "o", status=2).stderr
    write(["word,frequency", "dog,7", "cat,3", "car,9"])
    assert "warning: t.csv: took the column 'frequency'" in experiment(heading).stderr
    write(["digits,letters", "1,a", "2,b", "3,c"])
    assert {line["word"] for line in experiment(heading)("words")} == set("123abc")


def test_a_pool_saved_by_r(deltalab):
    pool = write(with_column(["x", "horse", "pig", "car", "bus"], ""))
    shape = ("--sets", 2, "--size", 2)
    deltalab("design", "--norms", "builtin:everyday.csv", "--pool", pool, *shape, "-o", "d")
    assert {line["word"] for line in read_csv("d/lists.csv")} == {"horse", "pig", "car", "bus"}


@pytest.fixture
def listed(experiment):
    def run(lines):
        return experiment(f'{EVERYDAY}procedure = {{ kind = "list", file = "{write(lines)}" }}')

    return run


def test_a_lists_columns_never_take_each_others_place(listed):
    table = listed(
        [
            "X,word,Word,trial,list_trial,Block,block,boosts,Boosts",
            "1,horse,HORSE,5,a,p,1,7,8",
            "2,pig,PIG,6,b,q,1,9,10",
        ]
    )
    second = table("trials")[1]
    assert len(table("trials")) == 4 and "X" not in second
    assert (second["word"], second["trial"], second["block"]) == ("pig", "2", "1")
    own = ["list_word", "list_trial", "list_list_trial", "Block", "list_boosts", "list_list_boosts"]
    assert [second[name] for name in own] == ["PIG", "6", "b", "q", "9", "10"]


def test_a_list_may_be_spelt_as_other_tables_are(listed):
    clean = ["word,condition,ordinal_position", "horse,homogeneous,1", "pig,homogeneous,2"]
    typed = ["Item,Condition,ordinal.position", "horse,homogeneous,1", "pig,Homogeneous,2"]
    expected = listed([*clean, "car,heterogeneous,"])("summary")
    assert listed([*typed, "car,heterogeneous,na"])("summary") == expected


STIMULI = [
    "item,phase,neck,legs",
    "x,familiarisation,10,30",
    "x,familiarisation,10,30",
    "y,test,12,28",
    "x,test,10,30",
    "z,test,40,5",
]


@pytest.fixture
def infants(experiment):
    def run(lines, *arguments):
        stimuli = f'stimuli = {{ file = "{write(lines)}", scale = true }}'
        return experiment(INFANTS + stimuli, *arguments)

    return run


@pytest.mark.parametrize(
    "lines",
    [
        with_column(STIMULI, "trial", [1, 2, 3, 9, 4], 2),
        with_column(STIMULI, "Trial No", [1, 2, 1, 2, 3], 4),
        with_column(STIMULI, "Zeile"),
        with_column(["stimulus,phase,neck,legs", *STIMULI[1:]], "item"),
    ],
)
def test_trial_numbers_are_no_feature_for_infants(infants, lines):
    table = infants(lines)
    assert "row numbers" in table.stderr
    assert table("looking") == infants(STIMULI)("looking")


def test_stimuli_in_the_order_of_a_feature_keep_it(infants):
    lines = with_column(STIMULI, "size", place=2)
    table = infants(lines)
    assert len(table("features")) == 3 and "warning: t.csv: took the column 'size'" in table.stderr
    assert "'size'" not in infants(lines, "--set", 'stimuli.features=["size","neck"]').stderr


def test_an_empty_label_turns_on_no_unit(deltalab, infants):
    items = ["a,familiarisation,0.1", "b,familiarisation,0.9", "T,test,0.5"]

    def stimuli(heading, cells):
        rows = [f"{item},{cell}" for item, cell in zip(items, cells, strict=True)]
        return [f"item,phase,size,{heading}", *rows]

    expected = infants(stimuli("dax,rif", ["1,0", "0,1", "0,0"]))("looking")
    labelled = infants(stimuli("label", ["dax", "rif", ""]))
    assert labelled("looking") == expected and "absent from 1 item" in labelled.stderr
    write(stimuli("height", ["0.2", "", "0.4"]))
    error = deltalab("run", "experiment.toml", "-o", "o", status=2).stderr
    assert "t.csv:3: the column 'height' is empty" in error


def test_file_names_among_stimuli_draw_a_warning(infants):
    lines = with_column(STIMULI, "picture", [f"{name}.png" for name in "abcde"], 2)
    assert "warning: t.csv: the column 'picture'" in infants(lines).stderr
