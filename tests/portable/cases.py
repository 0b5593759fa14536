"""Jobs whose tables every system must give to the byte.

A case is a request as web/src/types.ts has it. pinned.csv has the checksums of its tables, from
the Linux program. To pin a new case: python tests/portable/cases.py build/deltalab
"""

import csv
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def template(name, participants=3, **keys):
    """In `keys`, two underscores stand for a dot."""
    changes = {key.replace("__", "."): value for key, value in keys.items()}
    return {
        "job": "run",
        "experiment": f"templates/{name}/experiment.toml",
        "set": {"participants": participants, **changes},
    }


def encoded(encoding):
    keys = {"vocabulary.norms": f"own/{encoding}.csv", "vocabulary.encoding": encoding}
    sets = {"tiere": ["bär", "löwe"], "café": ["crème", "œuf"]}
    return {"job": "run", "set": {"seed": 1, "participants": 2, **keys, "procedure.sets": sets}}


ENCODINGS = {"utf-8": "utf-8-sig", "utf-16": "utf-16", "windows-1252": "cp1252"}
ENCODINGS |= {"macintosh": "mac-roman", "iso-8859-15": "iso-8859-15"}
DESIGN = {"design.sets": 3, "design.size": 3, "design.lists": 2, "participants": 4}

CASES = {
    **{name: template(name) for name in ["continuous", "list", "synthetic"]},
    **{
        kind: template("blocked-cyclic", model__kind=kind)
        for kind in ["seip-extended", "seip-modified", "oppenheim"]
    },
    "forgetting": template("continuous", test__forgetting=20),
    **{name: template(name, 20) for name in ["habituation", "infant-models", "xor", "logic"]},
    **{name: template(name, 2) for name in ["encoder", "invariance", "lesions", "past-tense"]},
    **{name: template(name, 1) for name in ["elman", "letters", "word-prediction"]},
    **{encoding: encoded(encoding) for encoding in ENCODINGS},
    "format-1": {"job": "run", "experiment": "data/format-1/result/run.json"},
    "design-norms": {
        "job": "design",
        "set": {**DESIGN, "vocabulary.norms": "builtin:everyday.csv"},
    },
    "design-vectors": {
        "job": "design",
        "set": {**DESIGN, "design.pool": "own/pool.csv", "vocabulary.vectors": "builtin:pictures"},
    },
    "fit-blocked": {"job": "fit", "experiment": "data/format-1/fit/blocked/run.json"},
    "fit-free": {
        "job": "fit",
        "experiment": "data/format-1/fit/continuous/run.json",
        "free": ["test.learning_rate"],
    },
    "fit-folder": {
        "job": "fit",
        "experiment": "empty.toml",
        "data": "data/fit/psychopy",
        "set": {"seed": 1, "fit.networks": 4},
    },
    "fit-infants": {
        **template("infant-models", 8, model__kind="receptive-fields", fit__networks=8),
        "job": "fit",
        "data": "own/means.csv",
        "freeByGroup": ["model.width"],
    },
    "cluster": {"job": "cluster", "set": {"vectors": "data/design/vectors.txt"}},
    "cluster-xlsx": {"job": "cluster", "set": {"vectors": "data/tables/no-xl-folder.xlsx"}},
    "replicate": {"job": "replicate", "studies": ["thomas-threshold", "thomas-minimal"]},
}

# Model-written.
NORMS = """word,feature
bär,hat_fell
bär,schläft
löwe,hat_fell
löwe,brüllt
crème,se_mange
crème,sucrée
œuf,se_mange
œuf,à_la_coque
"""
POOL = "word cat dog horse cow car bus train truck apple pear lemon cherry saw hammer drill"
MEANS = """group,item,looking,se
young,C,7.1,0.4
young,U,7.6,0.4
young,N,12.9,0.5
old,C,4.6,0.4
old,U,6.7,0.4
old,N,11.3,0.5
"""


def copy_folder(source, target, ignore=None):
    # The default way to copy a file calls a function of Windows that Wine 8 lacks.
    shutil.copytree(source, target, ignore=ignore, copy_function=shutil.copyfile)


def lay_out_inputs(folder):
    copy_folder(ROOT / "templates", folder / "templates")
    for name in ["format-1", "fit", "design", "tables"]:
        skipped = shutil.ignore_patterns("unfinished", "shards")
        copy_folder(ROOT / "tests/data" / name, folder / "data" / name, ignore=skipped)
    (folder / "own").mkdir()
    (folder / "own/means.csv").write_bytes(MEANS.encode())
    (folder / "own/pool.csv").write_bytes("\n".join(POOL.split()).encode())
    for encoding, codec in ENCODINGS.items():
        (folder / f"own/{encoding}.csv").write_bytes(NORMS.encode(codec))
    (folder / "empty.toml").write_bytes(b"format = 1")


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(k)} = {as_toml(v)}" for k, v in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


def command_for(case):
    """The words after `deltalab`, but for the output folder."""
    job, keys = case["job"], dict(case.get("set", {}))
    words = [job, *case.get("studies", [])]
    if job in ("run", "fit"):
        words.append(case.get("experiment", "empty.toml"))
    if job == "cluster":
        words.append(keys.pop("vectors"))
    if job == "design":
        words += [f"--sets={keys.pop('design.sets')}", f"--size={keys.pop('design.size')}"]
    words += [f"--set={key}={as_toml(value)}" for key, value in keys.items()]
    words += [f"--data={case['data']}"] if "data" in case else []
    words += [f"--free={key}" for key in case.get("free", [])]
    return words + [f"--free-by-group={key}" for key in case.get("freeByGroup", [])]


def files_in(folder):
    paths = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def checksums(files):
    tables = (name for name in files if name.endswith(".csv"))
    return {name: hashlib.sha256(files[name]).hexdigest()[:16] for name in tables}


def pinned(name):
    with open(HERE / "pinned.csv", encoding="utf-8", newline="") as file:
        return {row["table"]: row["sha256"] for row in csv.DictReader(file) if row["case"] == name}


def assert_pinned(name, files):
    """A later version may add tables."""
    expected, found = pinned(name), checksums(files)
    assert expected, f"{name} is not pinned"
    differing = [table for table in expected if found.get(table) != expected[table]]
    assert not differing, differing


def pin_new_cases(program):
    with tempfile.TemporaryDirectory() as work, open(HERE / "pinned.csv", "a", newline="") as file:
        lay_out_inputs(Path(work))
        for name in (name for name in CASES if not pinned(name)):
            command = [program, *command_for(CASES[name]), "-o", name]
            subprocess.run(command, cwd=work, check=True, stdout=subprocess.DEVNULL)
            tables = checksums(files_in(Path(work, name)))
            file.writelines(f"{name},{table},{checksum}\n" for table, checksum in tables.items())


if __name__ == "__main__":
    pin_new_cases(Path(sys.argv[1]).resolve())
