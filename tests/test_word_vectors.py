"""Files of word vectors, as word2vec, GloVe and fastText write them."""

import bz2
import csv
import gzip
import hashlib
import json
import math
import os
import random
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT, memory_limit, read_csv

DIMENSIONS = 30
WORDS = ["dog", "cat", "car", "bus", "saw", "axe"]
ODD = ['"', ",", "n/a", "#", "NA", "'", ". . .", "at name@example.com", "route 66", "1", "word"]
SETS = 'procedure.sets = { a = ["dog", "cat"], b = ["car", "bus"] }\n'
EXPERIMENT = "participants = 2\nseed = 1\ntraining.epochs = 5\n"


def vector_of(token):
    draw = random.Random(token)
    return [round(draw.gauss(0, 1), 3) for _ in range(DIMENSIONS)]


def row(token, like=None):
    numbers = "".join(f" {value}" for value in vector_of(like or token))
    return (token if isinstance(token, bytes) else token.encode()) + numbers.encode()


def cosine(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True)) / math.hypot(*a) / math.hypot(*b)


def published_rows(fillers):
    """Each trap comes before the word that it could be mistaken for."""
    rows = [row(token) for token in [*ODD, "Dog", "dog\u00a0", "\u00a0", "cafe\u0301"]]
    rows += [row(b"caf\xc3"), *(row(f"w{number}") for number in range(fillers))]
    return [*rows, *map(row, WORDS), row("cat", like="another cat")]


def write(name, rows, count=True, end=b" \n"):
    heading = [f"{len(rows)} {DIMENSIONS}".encode()] if count else []
    text = b"".join(line + end for line in heading + rows)
    Path(name).write_bytes(gzip.compress(text, 1) if name.endswith(".gz") else text)
    return name


def printed(done):
    return list(csv.DictReader(done.stdout.splitlines()))


@pytest.fixture
def large(deltalab):
    """More words than any job holds whole, and more bytes than one block."""
    return write("large.vec", published_rows(6000))


@pytest.fixture
def distance(deltalab):
    def between(*arguments):
        return float(printed(deltalab("norms", "distance", "--csv", *arguments))[0]["cosine"])

    return between


@pytest.mark.parametrize(
    ("file", "other", "expected"),
    [
        ("vectors.vec.gz", "cat", math.sqrt(0.5)),
        ("vectors-quote.txt", '"', cosine([0.3, 0.1], [0.5, 0.4])),
        ("vectors-na.txt", "n/a", cosine([0.3, 0.1], [0.5, 0.4])),
    ],
)
def test_the_smallest_files(distance, file, other, expected):
    assert distance(ROOT / "tests/data/tables" / file, "dog", other) == pytest.approx(expected)


@pytest.mark.parametrize("fillers", [20, 3000])
@pytest.mark.parametrize(
    "form",
    [{}, {"count": False, "end": b"\n"}, {"end": b"\r\n"}, {"name": "v.gz", "count": False}],
)
def test_any_token_finds_its_own_vector(distance, fillers, form):
    file = write(**{"name": "v.txt", "rows": published_rows(fillers), **form})
    for token in [*ODD, "Dog", "cat"]:
        expected = cosine(vector_of(token), vector_of("dog"))
        assert distance(file, "dog", token) == pytest.approx(expected, abs=1e-6), token
    assert distance(file, "CAFÉ", "dog") == pytest.approx(
        cosine(vector_of("cafe\u0301"), vector_of("dog")), abs=1e-6
    )


def test_repeats_may_be_combined(distance, large):
    both = [a + b for a, b in zip(vector_of("cat"), vector_of("another cat"), strict=True)]
    found = distance(large, "dog", "cat", "--set", "vocabulary.repeats=mean")
    assert found == pytest.approx(cosine(both, vector_of("dog")), abs=1e-6)


def test_picking_gives_the_bytes_that_a_small_table_does(experiment, large):
    lines = [["word", *(f"f{n}" for n in range(DIMENSIONS))], *([w, *vector_of(w)] for w in WORDS)]
    Path("small.csv").write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
    picked, table = (
        experiment(f'{EXPERIMENT}{SETS}vocabulary.norms = "{file}"')
        for file in (large, "small.csv")
    )
    assert picked("trials") == table("trials")
    assert "warning: large.vec: these are signed vectors" in picked.stderr
    assert "1 row whose word is not text" in picked.stderr


def test_aliases_additions_and_further_words_are_picked_too(experiment, large):
    write("more.vec", [row("wolf"), row("lynx")], count=False)
    table = experiment(
        f'{EXPERIMENT}procedure.sets = {{ a = ["hound", "wolf"], b = ["car", "BUS"] }}\n'
        f'[vocabulary]\nnorms = "{large}"\nadd = "more.vec"\naliases.hound = "dog"\nwords = ["saw"]'
    )
    origins = {line["word"]: line["origin"] for line in table("words")}
    assert origins == {"hound": "alias of dog", "wolf": "added", "car": "", "bus": ""}
    assert "5 words" in table.stdout


def test_missing_words_get_near_spellings_from_the_whole_file(deltalab, large):
    error = deltalab("norms", "distance", large, "w5999x,DOG", "rout 66", status=2).stderr
    assert "'w5999x'; did you mean 'w5999'" in error
    assert "'DOG'; did you mean 'Dog' or 'dog'" in error
    assert "'rout 66'; did you mean 'route 66'" in error


def test_info_and_near_cover_the_whole_file(deltalab, large):
    tokens = [*ODD, "Dog", *(f"w{number}" for number in range(6000)), *WORDS[1:]]
    vectors = {token: vector_of(token) for token in tokens} | {"café": vector_of("cafe\u0301")}
    (info,) = printed(deltalab("norms", "info", large, "--csv"))
    values = [value for vector in [*vectors.values(), vector_of("dog")] for value in vector]
    assert int(info["words"]) == len(vectors) + 1
    assert int(info["values"]) == sum(value != 0 for value in values)
    assert float(info["lowest_value"]) == min(values)
    cosines = {token: cosine(vector, vector_of("dog")) for token, vector in vectors.items()}
    near = printed(deltalab("norms", "near", large, "dog", "-n", 25, "--csv"))
    assert [line["word"] for line in near] == sorted(cosines, key=cosines.get, reverse=True)[:25]


def piped(deltalab, file, *arguments):
    """With the file on standard input, which can be read only once."""
    with subprocess.Popen(["cat", file], stdout=subprocess.PIPE) as feeder:
        return deltalab(*arguments, stdin=feeder.stdout)


def test_a_sweep_and_its_rerun_read_the_file_once(deltalab):
    file = write("v.gz", published_rows(3000))
    Path("pets.csv").write_text("a,b\ndog,car\ncat,bus\n")
    Path("tools.csv").write_text("a,b\nsaw,w1\naxe,w2\n")
    Path("e.toml").write_text(
        f'{EXPERIMENT}vocabulary.norms = "/dev/stdin"\n'
        '[sweep]\n"procedure.sets" = ["pets.csv", "tools.csv"]\n"vocabulary.min_value" = [0, 0.5]'
    )
    piped(deltalab, file, "run", "e.toml", "-o", "first")
    assert {line["word"] for line in read_csv("first/trials.csv")} == {*WORDS, "w1", "w2"}
    checksums = [
        entry["sha256"] for entry in json.loads(Path("first/run.json").read_text())["inputs"]
    ]
    assert hashlib.sha256(Path(file).read_bytes()).hexdigest() in checksums
    piped(deltalab, file, "run", "first/run.json", "-o", "second")
    assert read_csv("first/trials.csv") == read_csv("second/trials.csv")


def test_a_rerun_sees_a_change_in_a_row_that_it_does_not_use(deltalab, experiment, large):
    table = experiment(f'{EXPERIMENT}{SETS}vocabulary.norms = "{large}"')
    Path(large).write_bytes(Path(large).read_bytes().replace(b"w4000 ", b"x4000 "))
    assert "has changed" in deltalab("run", table.folder / "run.json", "-o", "o", status=2).stderr


@pytest.mark.parametrize("option", ["--pool", "--categories"])
def test_a_design_takes_only_its_own_words_in_one_reading(deltalab, large, option):
    lines = [
        f"{word.upper() if word == 'saw' else word},c{n // 2}\n" for n, word in enumerate(WORDS)
    ]
    Path("own.csv").write_text("word,category\n" + "".join(lines))
    shape = ("--sets", 3, "--size", 2, "--max-cosine", 0.9, "--match", "length")
    piped(deltalab, large, "design", "--norms", "/dev/stdin", option, "own.csv", *shape, "-o", "d")
    assert {line["word"] for line in read_csv("d/lists.csv")} == set(WORDS)


def test_a_design_asks_for_a_pool(deltalab, large):
    done = deltalab("design", "--norms", large, "--sets", 2, "--size", 2, "-o", "d", status=2)
    assert "--pool" in done.stderr


def test_a_fit_takes_the_words_of_its_data(deltalab):
    # The last row would stop a reading of every word.
    file = write("v.vec", [*published_rows(200), row("junk").replace(b".", b"x")])
    draw = random.Random(1)
    trials = [
        f"{person},{trial + 1},{word},c{WORDS.index(word) // 2},{draw.randint(500, 900)}\n"
        for person in range(8)
        for trial, word in enumerate(draw.sample(WORDS, 6))
    ]
    Path("people.csv").write_text("participant,trial,word,set,rt\n" + "".join(trials))
    Path("e.toml").write_text('seed = 1\nfit.networks = 2\nvocabulary.norms = "/dev/stdin"')
    piped(deltalab, file, "fit", "e.toml", "--data", "people.csv", "-o", "f")
    assert len(read_csv("f/trials.csv")) == 48


def test_a_file_over_500_mb_needs_little_memory(deltalab):
    line = b"filler" + b" 0.12345678901234567890" * DIMENSIONS + b"\n"
    member = gzip.compress(line * 10_000, 1)
    ends = [gzip.compress(row(word) + b"\n") for word in ("dog", "cat")]
    Path("v.gz").write_bytes(ends[0] + member * (510_000_000 // (10_000 * len(line)) + 1) + ends[1])
    done = deltalab(
        "norms", "distance", "v.gz", "dog", "cat", "--csv", preexec_fn=memory_limit(150_000_000)
    )
    expected = cosine(vector_of("dog"), vector_of("cat"))
    assert float(printed(done)[0]["cosine"]) == pytest.approx(expected, abs=1e-6)


def test_ctrl_c_stops_the_reading(deltalab):
    os.mkfifo("endless.vec")
    block = b"".join(row(f"w{number}") + b"\n" for number in range(3000))
    command = [PROGRAM, "norms", "distance", "endless.vec", "dog", "cat"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as child:
        with suppress(BrokenPipeError), open("endless.vec", "wb", buffering=0) as pipe:
            pipe.write(block)
            child.send_signal(signal.SIGINT)
            for _ in range(1000):
                pipe.write(block)
        assert child.wait(60) == 130
        assert "interrupted" in child.stderr.read().lower()


def test_damage_is_named(deltalab, large):
    def says(file, word, status):
        return deltalab("norms", "distance", file, "dog", word, status=status).stderr

    rows = [*published_rows(3000), row("fox")]
    Path("cut.gz").write_bytes(Path(write("v.gz", rows)).read_bytes()[:-2000])
    assert "cut.gz: this gzip file is cut short" in says("cut.gz", "cat", 2)
    rows[-1] = b"fox 0.1 0.2"
    short = write("short.vec", rows)
    assert f"short.vec:{len(rows) + 1}: 'fox' has 2 numbers" in says(short, "fox", 2)
    assert "warning: short.vec: left out 1 row with fewer than 30" in says(short, "cat", 0)
    rows[-1] = row("fox") + b"x"
    assert "in the vector of 'fox' is not a number" in says(write("x.vec", rows), "fox", 2)
    Path("v.bin").write_bytes(b"2 3\ndog " + b"\0\0\x80\x3f" * 3 + b"\ncat " + b"\0\0\0\xc0" * 3)
    assert "binary format" in says("v.bin", "cat", 2)


def test_the_encoding_applies_to_tokens(distance):
    file = write("v.txt", [row("dog"), row("bär".encode("latin-1"), like="bear")])
    assert distance(file, "dog", "bär", "--set", "vocabulary.encoding=latin1") == pytest.approx(
        cosine(vector_of("dog"), vector_of("bear")), abs=1e-6
    )


@pytest.mark.parametrize(
    "text",
    [
        '"dog" 1 0 0\n"ice cream" 1 1 0\n',
        'dog 1 0 0\n"ice cream" 1 1 0\ncat 0 0 1\n',
        'word 1 2 3\ndog 1 0 0\n"ice cream" 1 1 0\n',
        '1 dog 1 0 0\n2 "ice cream" 1 1 0\n3 cat 0 0 1\n',
        "dog  1.0 0 NA\nice_cream\t1 1 0\ncat 0 0 1\n",
    ],
)
def test_tables_with_spaces_are_still_tables(distance, text):
    Path("t.txt").write_text(text)
    assert distance("t.txt", "dog", "ice cream") == pytest.approx(math.sqrt(0.5))


def test_tabs_may_separate_the_numbers(distance):
    write("tabs.tsv", [row(token).replace(b" ", b"\t") for token in ['"', *WORDS]], False, b"\n")
    expected = cosine(vector_of("dog"), vector_of("cat"))
    assert distance("tabs.tsv", "dog", "cat") == pytest.approx(expected, abs=1e-6)


def test_other_packings_are_named(deltalab):
    Path("v.vec.bz2").write_bytes(bz2.compress(row("dog")))
    assert "unpack this one" in deltalab("norms", "info", "v.vec.bz2", status=2).stderr
