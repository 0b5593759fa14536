"""A form changes one key of the text. Python's own TOML reader is the judge."""

import json
import subprocess
import tomllib
from pathlib import Path

from conftest import ROOT

STYLES = [
    "",
    "# only a comment",
    "seed = 1 # and no end of line",
    'model.noise = 1\nprocedure.sets.a = ["x"]\n[vocabulary]\n',
    "model = { noise = 1, kind = 'a' }\nprocedure = { sets = { a = ['x'] } }\n",
    '[procedure.sets]\n  a = [\n  "x", # why\n]\n  b = ["y"]\n\n[procedure]\ncycles = 2\n',
    '[procedure]\nsets = "sets.csv"\ncriterion.window = 2\n[sweep]\nmodel.noise = [1]\n',
    '[procedure.criterion]\nwindow = 2\n[sweep."model.noise"]\nfrom = 1\nto = 2\n'
    "[[sweep.together]]\na = [1]\n",
]
CHANGES = [
    (["seed"], 5),
    (["model", "noise"], 0.25),
    (["model", "kind"], 'a "b" \\ \x7f\n[c] é'),
    (["procedure", "cycles"], 3),
    (["procedure", "criterion", "ratio"], 1e21),
    (["procedure", "sets"], "other.csv"),
    (["procedure", "sets"], {"b": ["y", "z"], "a.b c": ["x"], "": []}),
    (["procedure", "sets"], {"a": ["x"], "b": ["w"], "c": ["v"]}),
    (["sweep", "model.noise"], {"from": 1, "to": 3}),
    (["phases", "late", "lesion", "share"], 0.5),
]


def leaves(table, path=()):
    """In order. Empty tables count for nothing."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from leaves(value, (*path, name))
        else:
            yield (*path, name), value


def test_an_edit_changes_its_key_and_nothing_else():
    texts = STYLES + [file.read_text() for file in sorted(ROOT.glob("templates/*/*.toml"))]
    changes = CHANGES + [(path, None) for path, _ in CHANGES]
    edits = [(text, path, value) for text in texts for path, value in changes]
    command = ["node", Path(__file__).with_name("edits.mjs")]
    edited = json.loads(
        subprocess.check_output(command, input=json.dumps(edits), text=True, cwd=ROOT)
    )
    for (text, path, value), result in zip(edits, edited, strict=True):
        before, after = (list(leaves(tomllib.loads(each))) for each in (text, result))
        own = [leaf for leaf in after if list(leaf[0][: len(path)]) == path]
        given = [] if value is None else list(leaves({path[-1]: value}, path[:-1]))
        assert own == given, result
        others = dict(leaf for leaf in before if list(leaf[0][: len(path)]) != path)
        assert dict(after) == others | dict(given), result
        assert all(line in result for line in text.splitlines() if line.startswith("#"))
