"""Symbols, tables of patterns and names files give what the numbers that they stand for give."""

from pathlib import Path

import pytest
from conftest import ROOT
from tlearn_projects import LETTERS, XOR, column, keys, network, numbers, write

SYMBOLS = 'model.symbols = "n.symbols"'
WEIGHTS = "output.weights = true"
AS_NUMBERS = {
    "n.cf": network(4, 3, 4, context=True),
    "n.data": "distributed 5\n1 1 0 0\n0 1 0 0\n1 0 1 0\n0 0 1 0\n0 0 1 0\n",
    "n.teach": "distributed 5\n0 1 0 0\n1 0 1 0\n0 0 1 0\n0 0 1 0\n1 1 0 0\n",
    "n.reset": "2\n0\n2\n",
}
SEQUENCES = "symbolic\nb a\nd i i\n"
TABLE = 'training.data = "p.csv"'
NEXT = 'training.teach = "next"'
SAME_PATTERNS = {
    "both symbolic": ({"n.data": SEQUENCES, "n.teach": "symbolic\na d\ni i b\n"}, ""),
    "run together": ({"n.data": "# syllables\nSYMBOLIC\n5\nba # first\ndii"}, NEXT),
    "from Windows": ({"n.data": "\ufeffsymbolic\r\nb\ta\r\n\r\nd\u00a0i i\r\n"}, NEXT),
    "from an old Mac": ({"n.data": "symbolic\rb a\rd i i\r"}, NEXT),
    "a row a sequence": ({"p.csv": "input,target\nba,ad\nd i i,i i b\n"}, TABLE),
    "a row a pattern": ({"p.csv": "sequence,Input\n1,b\n1,a\n2,d\n2,i\n2,i\n"}, f"{TABLE}\n{NEXT}"),
    "numbers, out of order": (
        {"p.csv": "i3;i4;i1;i2;sequence\n0;0;1;1;x\n0;0;0;1;x\n1;0;1;0;y\n1;0;0;0;y\n1;0;0;0;y\n"},
        f"{TABLE}\n{NEXT}",
    ),
    "mappings": (
        {"n.data": SEQUENCES, "n.symbols": f"MAPPINGS:\n1-4 from Letter\nLetter:\n{LETTERS}"},
        NEXT,
    ),
}


@pytest.mark.parametrize("form", SAME_PATTERNS)
def test_every_form_trains_the_network_that_the_numbers_train(experiment, form):
    write(AS_NUMBERS)
    expected = experiment(keys(WEIGHTS, "training.reset = true"))
    for ending in ("data", "teach", "reset"):
        Path(f"n.{ending}").unlink()
    files, lines = SAME_PATTERNS[form]
    write({"n.symbols": LETTERS} | files)
    table = experiment(keys(WEIGHTS, "training.reset = true", SYMBOLS, lines))
    assert table.stderr == ""
    assert table("weights") == expected("weights")
    assert column(table("trials"), "error") == column(expected("trials"), "error")
    assert column(table("trials"), "item", participant=1) == list("badii")
    assert column(table("trials"), "target", participant=1) == list("adiib")
    assert column(table("trials"), "position", participant=1) == list("12123")


def test_the_response_is_the_nearest_symbol_and_decides_what_is_correct(experiment):
    write(AS_NUMBERS | {"n.symbols": LETTERS})
    text = keys(SYMBOLS, "output.activations = true", "training.sweeps = 150", participants=20)
    table = experiment(text)
    codes = {line[0]: [float(x) for x in line.split()[1:]] for line in LETTERS.splitlines()}
    for trial in table("trials"):
        place = {name: trial[name] for name in ("participant", "trial")}
        outputs = numbers(table("activations"), "activation", role="output", **place)
        gaps = {
            symbol: sum((a - b) ** 2 for a, b in zip(code, outputs, strict=True))
            for symbol, code in codes.items()
        }
        assert trial["response"] == min(gaps, key=gaps.get)
        assert trial["correct"] == str(int(trial["response"] == trial["target"]))
    assert set(column(table("trials"), "correct")) == {"0", "1"}
    strict = experiment(text, "--set", "test.tolerance=0.01")
    assert set(column(strict("trials"), "correct")) == {"0"}


VERBS = """MAPPINGS:
i1-i3 from Letter
i4-i6 from Letter
1-3 from Letter
4-6 from Letter
7-8 from Suffix
Letter:
_ 0 0 0
g 1 1 0
o 0 1 1
ɔ 1 0 0
# 1 1 1  # a word's edge
Suffix:
_ 0 0
ed 1 1
"""


@pytest.mark.parametrize(
    "verbs",
    [
        "input,target\ngo,goed\nɔ,ɔ_ed\n#o,#\n",
        "input,target_stem,target_suffix\ng o,go,ed\nɔ,ɔ,ed\n#o,#,\n",
        "in1,in2,t1,t2,t3\ng,o,g,o,ed\nɔ,,ɔ,_,ed\n#,o,#,,\n",
    ],
)
def test_a_student_reads_goed(experiment, deltalab, verbs):
    write({"n.cf": network(6, 0, 8), "n.symbols": VERBS, "p.csv": verbs})
    table = experiment(keys(SYMBOLS, TABLE, "model.learning_rate = 1"))
    assert table.stderr == ""
    assert column(table("trials"), "response", participant=1) == ["goed", "ɔed", "#"]
    flags = ["tlearn", "-f", "n", "--data", "p.csv", "--symbols", "n.symbols"]
    deltalab(*flags, "-s", 1000, "-r", 1, "-S", 1)
    lines = [
        line.split("\t") for line in deltalab(*flags, "-l", "n.1000.wts", "-V").stdout.splitlines()
    ]
    assert lines[0][:4] == ["item", "target", "response", "node_1"]
    assert [line[:3] for line in lines[1:]] == [
        ["go", "goed", "goed"],
        ["ɔ", "ɔed", "ɔed"],
        ["#o", "#", "#"],
    ]


def test_words_without_numbers_have_a_unit_each(experiment):
    write({"n.cf": network(3, 0, 3), "n.data": "localist 3\n2 3 1", "n.teach": "localist 3\n3 1 2"})
    expected = experiment(keys(WEIGHTS))
    write({"n.symbols": "cat dog\nruns\n", "n.data": "symbolic\ndog runs cat\n"})
    table = experiment(keys(WEIGHTS, SYMBOLS, NEXT))
    assert table("weights") == expected("weights")
    assert column(table("outputs"), "name", item="dog") == ["cat", "dog", "runs"]


def test_a_target_that_is_no_symbol_is_judged_by_the_tolerance(experiment):
    write(XOR | {"n.symbols": "no 0\nyes 1", "n.teach": "distributed 4\n0\n1\n1\n-3"})
    table = experiment(keys(SYMBOLS))
    assert "a target is no symbol" in table.stderr
    assert set(column(table("trials"), "correct", trial=4)) == {"0"}


ANIMALS = [
    ["item", "kind", "in_wings", "in_fur", "out_flies", "repeats"],
    ["rock", "thing", 0, 0, 0, 1],
    ["bat", "animal", 1, 1, 1, 3],
    ["otter", "animal", 0, 1, 0.5, 0],
]


def csv_of(rows, between=","):
    return "".join(between.join(map(str, row)) + "\n" for row in rows)


def test_a_table_names_patterns_kinds_and_units_and_repeats_in_training_alone(experiment):
    write(XOR | {"n.data": "distributed 4\n0 0 1 1 1 1 1 1", "n.teach": "distributed 4\n0 1 1 1"})
    expected = experiment(keys(WEIGHTS))
    write({"p.csv": csv_of(ANIMALS)})
    table = experiment(keys(WEIGHTS, TABLE))
    assert table("weights") == expected("weights")
    assert column(table("trials"), "item", participant=1) == ["rock", "bat", "otter"]
    assert [(row["kind"], row["patterns"]) for row in table("kinds")] == [
        ("thing", "1"),
        ("animal", "2"),
    ]
    assert column(table("example_activations"), "name", item="bat") == [
        "wings",
        "fur",
        "",
        "",
        "",
        "flies",
    ]


def test_the_keys_that_settle_a_file(experiment, deltalab):
    rows = [[str(cell).replace("otter", "Bär") for cell in row] for row in ANIMALS]
    write(XOR | {"p.csv": csv_of(rows)})
    expected = experiment(keys(TABLE))("trials")
    write({"p.csv": ("a;b;c;d;e;f\n" + csv_of(rows, ";").replace(".", ",")).encode("cp1252")})
    settled = ['encoding = "windows-1252"', 'delimiter = ";"', 'decimal = ","', "header_line = 2"]
    assert experiment(keys(TABLE, *(f"training.{key}" for key in settled)))("trials") == expected
    (workbook,) = ROOT.glob("tests/data/**/sheet-name.xlsx")
    write({"e.toml": keys(f"training = {{ data = '{workbook}', sheet = 'Verbs' }}")})
    assert "no sheet 'Verbs'" in deltalab("run", "e.toml", "-o", "out", status=2).stderr


def test_names_files_label_patterns_and_nodes(experiment, deltalab):
    write(
        XOR
        | {
            "p.names": "neither\r\none only\r\none only\r\nboth\r\n",
            "u.names": "i2 right\n4 odd one\n",
        }
    )
    table = experiment(keys('test.labels = "p.names"', 'model.node_names = "u.names"'))
    assert table.stderr == ""
    assert column(table("outputs"), "item", name="odd one") == ["neither", "one only", "both"]
    deltalab("tlearn", "-f", "n", "-s", 100, "-S", 1)
    verify = ["tlearn", "-f", "n", "-l", "n.100.wts", "-V"]
    plain = deltalab(*verify).stdout.split()
    labelled = deltalab(*verify, "--names", "p.names", "--node-names", "u.names").stdout
    names = ["neither", "one only", "one only", "both"]
    assert labelled.splitlines() == [
        "item\todd one",
        *map("\t".join, zip(names, plain, strict=True)),
    ]


def test_labels_follow_a_random_order(deltalab):
    write(XOR)
    deltalab("tlearn", "-f", "n", "-s", 100, "-S", 1)
    verify = ["tlearn", "-f", "n", "-l", "n.100.wts", "-V", "--labels"]
    in_order = deltalab(*verify).stdout.splitlines()
    drawn = deltalab(*verify, "-R", "-S", 3, "-s", 40).stdout.splitlines()
    assert len(drawn) == 41
    assert drawn[:5] != in_order
    assert set(drawn) == set(in_order)


MAPPED = "MAPPINGS:\n{}\nL:\n" + LETTERS
MISTAKES = [
    ({"n.data": "symbolic\nb a\nd e i\n"}, "n.data:3: the table in n.symbols has no symbol 'e'"),
    ({"n.data": "symbolic\nb a\nB a\n"}, "n.data:3: the table in n.symbols has no symbol 'B'"),
    ({"n.data": "symbolic\nba\ndie\n"}, "n.data:3: 'die' cannot be spelt from 'e' on"),
    (
        {"n.data": "symbolic\n6\nba\ndii\n"},
        "n.data:2: this announces 6 patterns, but the file holds 5",
    ),
    ({"n.data": "symbolic\n"}, "n.data: no patterns follow"),
    (
        {"n.data": "distributed 1\nb a d i\n"},
        "n.data:2: an input must be a number, but found 'b'; a file",
    ),
    (
        {"n.teach": "symbolic\na d i\ni b\n"},
        "n.teach:2: this sequence has 3 targets, but sequence 1",
    ),
    ({"n.teach": "symbolic\na d i i\n"}, "n.teach:2: this file has 4 patterns, but n.data has 5"),
    (
        {"n.symbols": LETTERS.replace("d 1 0", "d 1")},
        "n.symbols:2: 'd' has 3 numbers, but other symbols",
    ),
    (
        {"n.symbols": LETTERS.replace("b 1 1", "b 1")},
        "n.symbols:1: 'b' has 3 numbers, but other symbols",
    ),
    ({"n.symbols": LETTERS.replace("d 1", "d l")}, "n.symbols:2: a value of 'd' must be a number"),
    ({"n.symbols": LETTERS + "b 0 0 0 0"}, "n.symbols:5: the symbol 'b' is in this table twice"),
    (
        {"n.symbols": "b 1 1 0\nd 1 0 1\n"},
        "n.symbols:1: a symbol of the table in n.symbols has 3 numbers, "
        "which does not fit the network's 4",
    ),
    (
        {"n.symbols": "b 1 1\na 0 1\nd 1 0\ni 0 0"},
        "n.data:3: 'i' is too long: there is room for 2 symbols",
    ),
    (
        {"n.symbols": MAPPED.format("1-3 from L")},
        "n.symbols:2: this names 3 outputs, but a symbol of the table L",
    ),
    (
        {"n.symbols": MAPPED.format("4-7 from L")},
        "n.symbols:2: there is no output 7: the outputs are 1 to 4",
    ),
    ({"n.symbols": MAPPED.format("1-4 from M")}, "n.symbols:2: there is no table 'M'"),
    ({"n.symbols": MAPPED.format("1-4 L")}, "n.symbols:2: a mapping is written like"),
    (
        {"n.symbols": MAPPED.format("1-4 from L\n1-4 from L")},
        "n.symbols:3: output 1 is in an earlier mapping",
    ),
    ({"n.symbols": MAPPED.format("i1-i4 from L")}, "n.symbols:2: no mapping names the outputs"),
    ({"n.symbols": "é 1 1 0 0".encode("cp1252")}, "n.symbols:1: this is not UTF-8 text"),
    ({"p.csv": "input,target\nb,a\nx,a\n"}, "p.csv:3: the table in n.symbols has no symbol 'x'"),
    (
        {"p.csv": "input,target\nb,a\n1 0 1,a\n"},
        "p.csv:3: this pattern has 3 numbers for the network's 4 inputs",
    ),
    ({"p.csv": "input,target\nba,a\n"}, "p.csv:2: this row has 2 input symbols but 1 target"),
    ({"p.csv": "i1,i2,i3,target\n1,0,1,a\n"}, "p.csv:1: the network has 4 inputs, but 3 columns"),
    ({"p.csv": "i1,i2,i3,i4,target\n1,,1,0,a\n"}, "p.csv:2: an input is missing"),
    ({"p.csv": "i1,i2,i3,i4,target\n1,O,1,0,a\n"}, "p.csv:2: an input must be a number"),
    ({"p.csv": "item,input,target\nx,b,a\nTotal,1 1 0 0,a\n"}, "p.csv:3: the last row, 'Total',"),
    ({"p.csv": "word,past\nb,a\n"}, "p.csv:1: a table of patterns needs a column 'input'"),
    ({"p.csv": "input,past\nb,a\n"}, "p.csv:1: there are no targets"),
    ({"p.csv": "input,target,repeats\nb,a,1.5\n"}, "p.csv:2: repeats must be a whole number"),
]


@pytest.mark.parametrize(("files", "message"), MISTAKES, ids=[message for _, message in MISTAKES])
def test_both_commands_give_file_line_and_cause(deltalab, files, message):
    write(AS_NUMBERS | {"n.symbols": LETTERS} | SAME_PATTERNS["both symbolic"][0] | files)
    data = "p.csv" if "p.csv" in files else "n.data"
    write({"e.toml": keys(SYMBOLS, f'training.data = "{data}"')})
    assert message in deltalab("run", "e.toml", "-o", "out", status=2).stderr
    flags = f"tlearn -f n -s 9 -S 1 --symbols n.symbols --data {data}".split()
    assert message in deltalab(*flags, status=2).stderr
    assert not list(Path().glob("*.wts"))


@pytest.mark.parametrize(
    ("files", "lines", "message"),
    [
        (
            {"n.data": SEQUENCES},
            "",
            "n.data:2: symbols need a translation table; name its file with model.symbols",
        ),
        ({}, NEXT, "'next' makes inputs the targets, but the network has 2 inputs and 1 output"),
        (
            {"u": "a\nb\n"},
            'model.node_names = "u"',
            "u: there are 2 names, but the network has 2 inputs and 4 nodes",
        ),
        ({"u": ""}, 'model.node_names = "u"', "u: there are no names here"),
        ({"u": "1 a\n9 b\n"}, 'model.node_names = "u"', "u:2: there is no node 9"),
        (
            {"u": "a\nb\n"},
            'test.labels = "u"',
            "u: test.labels has 2 names, but the test has 4 patterns",
        ),
        (
            {"p.csv": "in_a,in_b,target\n0,1,1\n", "q.csv": "in_b,in_a,target\n0,1,1\n"},
            f'{TABLE}\ntest.data = "q.csv"',
            "q.csv:1: these columns are for b and a, but an earlier table's are for a and b",
        ),
    ],
)
def test_mistakes_in_keys_and_names(deltalab, files, lines, message):
    write(XOR | files | {"e.toml": keys(lines)})
    assert message in deltalab("run", "e.toml", "-o", "out", status=2).stderr


@pytest.mark.parametrize(
    ("files", "lines", "warning"),
    [
        ({"n.symbols": LETTERS + "p 1 1 0 0"}, "", "n.symbols:5: 'p' has the same numbers as 'b'"),
        ({"n.data": SEQUENCES}, 'training.order = "shuffled"', "breaks up the sequences"),
        (
            {"p.csv": "input,t1,t2,t3,t4\nb,1,,0,0\na,0,1,0,0\n"},
            TABLE,
            'an empty target means "don\'t care"',
        ),
    ],
)
def test_likely_mistakes_get_a_warning(experiment, files, lines, warning):
    write(AS_NUMBERS | {"n.symbols": LETTERS} | files)
    assert warning in experiment(keys(SYMBOLS, lines)).stderr
