"""Model-written trials with no network behind them, and a way to fit them."""

import csv
import io
import random
from pathlib import Path

import pytest
from conftest import read_csv

SETS = {f"set{number}": [f"s{number}w{member}" for member in range(5)] for number in range(1, 7)}
FILLERS = [f"f{number}" for number in range(8)]


def continuous(people=6, presentations=1, slope=30, priming=0, sd=20, seed=1):
    """Times rise by `slope` a position, and fall by half of what is left of `priming`."""
    draw = random.Random(seed)
    items = [(word, name) for name, words in SETS.items() for word in words]
    items += [(word, "filler") for word in FILLERS]
    rows = []
    for person in range(1, people + 1):
        for presentation in range(presentations):
            named = dict.fromkeys([*SETS, "filler"], 0)
            for index, (word, name) in enumerate(draw.sample(items, len(items))):
                named[name] += name != "filler"
                time = 700 + 9 * person + slope * named[name] + priming / 2**presentation
                rows.append(
                    {
                        "participant": person,
                        "trial": presentation * len(items) + index + 1,
                        "word": word,
                        "set": name,
                        "rt": round(time + draw.gauss(0, sd)),
                        "correct": 1,
                    }
                )
    return rows


def blocked(people=8, blocking=0, priming=100, sd=20, seed=1):
    """Four related and four mixed blocks of four cycles. Times fall with each naming of a word."""
    draw = random.Random(seed)
    grid = [[(word, name) for word in words[:4]] for name, words in list(SETS.items())[:4]]
    blocks = [("homogeneous", items) for items in grid]
    blocks += [("heterogeneous", list(items)) for items in zip(*grid, strict=True)]
    rows = []
    for person in range(1, people + 1):
        named = {}
        for block, (condition, items) in enumerate(draw.sample(blocks, len(blocks)), 1):
            for cycle in range(1, 5):
                for word, name in draw.sample(items, len(items)):
                    named[word] = named.get(word, 0) + 1
                    time = 600 + priming / named[word] + blocking * (condition == "homogeneous")
                    rows.append(
                        {
                            "participant": person,
                            "block": block,
                            "trial": sum(named.values()),
                            "condition": condition,
                            "cycle": cycle,
                            "word": word,
                            "set": name,
                            "rt": round(time + draw.gauss(0, sd)),
                        }
                    )
    return rows


def without(rows, *names):
    return [{name: cell for name, cell in row.items() if name not in names} for row in rows]


def by_person(rows):
    people = {}
    for row in rows:
        people.setdefault(row["participant"], []).append(row)
    return people


def as_csv(rows, absent="", **dialect):
    text = io.StringIO()
    names = list(dict.fromkeys(name for row in rows for name in row))
    writer = csv.DictWriter(text, names, restval=absent, **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def save(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return name


class Fit:
    def __init__(self, done, folder):
        self.stdout, self.stderr = done.stdout, done.stderr
        self.tables = {path.stem: read_csv(path) for path in Path(folder).glob("*.csv")}

    def __getitem__(self, name):
        return self.tables[name]

    @property
    def summary(self):
        return self["summary"][0]

    @property
    def counts(self):
        return {row["what"]: int(row["count"]) for row in self["counts"]}

    def column(self, name):
        return [row[name] for row in self["trials"]]

    def conclusions(self):
        return [self[name] for name in ("summary", "fit", "comparison", "means")]


@pytest.fixture(name="fit")
def fit_fixture(deltalab):
    """Fits rows, or files and folders, with the keys of [data] that are given."""
    Path("e.toml").write_text("seed = 1\nfit.networks = 8\n")

    def run(data, *keys, status=0, networks=8):
        if not isinstance(data, list):
            data = [data]
        elif isinstance(data[0], dict):
            data = [save("people.csv", as_csv(data))]
        sets = [f"--set=fit.networks={networks}", *(f"--set=data.{key}" for key in keys)]
        command = ["fit", "e.toml", "--data", *data, "-o", "out", "--force", *sets]
        return Fit(deltalab(*command, status=status), "out")

    return run
