"""Writes the fuzz targets' seeds into a folder, from the project's templates, studies and tests."""

import gzip
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LARGEST_SEED = 8000  # bytes; larger ones slow the fuzzer and teach it nothing more

WORKBOOK = {
    "xl/_rels/workbook.xml.rels": """<Relationships>
<Relationship Id="s" Type="x/sharedStrings" Target="/xl/strings.xml"/>
<Relationship Id="a" Target="a.xml"/><Relationship Id="b" Target="b.xml"/></Relationships>""",
    "xl/workbook.xml": """<x:workbook><x:sheets><sheet name="notes" r:id="a"/>
<sheet name="data" r:id="b" state="visible"/></x:sheets></x:workbook>""",
    "xl/strings.xml": "<sst><si><t>word</t></si><si><r><t>ice</t></r><r><t> </t></r></si></sst>",
    "xl/a.xml": """<worksheet><sheetData><row><c t="inlineStr"><is><t>Read me</t></is></c></row>
</sheetData></worksheet>""",
    "xl/b.xml": """<worksheet><sheetData>
<row r="2"><c r="B2" t="s"><v>0</v></c><c t="str"><v>n</v></c></row>
<row r="3"><c r="B3" t="s"><v>1</v></c><c r="C3"><v>5.6000000000000001E-2</v></c></row>
<row r="4"><c r="C4"><v>1.234</v></c></row>
<row r="5"><c r="B5" t="b"><v>1</v></c><c r="C5"><f>1+1</f></c></row></sheetData>
<mergeCells><mergeCell ref="B3:B4"/></mergeCells></worksheet>""",
}
NORMS = [
    'sep=;\r\nNorms of 2020\r\nConcept;Feature;Prod_Freq;BR_Label\r\ncafé;"a;b";1,5;taxonomic\r\n',
    "word\tlegs\twings\nhorse\t4\tNA\nhen\t2\t2.5e0\n",
    "feature,horse,hen\nlegs,4,2\nwings,0,2\n",
    "horse 0.1 -0.2 0.3\nhen 0.5 0.1 0\n",
    "animals,tools\nhorse,saw\nhen,\n",
    "word,horse,hen\nhorse,1,0.4\nhen,0.4,1\n",
]
VECTORS = [
    '3 2\r\nhorse 0.1 -0.2 \r\n" 1e-3 nan \r\n. . . 4 5 \r\n',
    "horse 1 0 0\nHorse 0 1 0\nhorse\u00a0 0 0 1\nhorse 1 1 1\nn/a\t1 2 2",
]
INFANTS = """stimuli = { file = "s.csv", list = "list", optional = ["y"] }
model.kind = "sustain"
data.file = "d.csv"
fit = { networks = 2, rivals.r.model.kind = "autoencoder" }
groups = { young.model.recruit_below = 0.2, old = {} }
phases.cat = { pairs = true, sample = 2, presentations = 4 }
"""
STIMULI = "item,phase,list,x,y\na,cat,,0,1\nb,cat,A,1,\nc,cat,B,1,1\nC,test,,0,1\nN,test,,1,0\n"
LOOKING = [
    "group,item,looking,se\nyoung,C,4,1\nyoung,N,6,1\nold,C,3,1\nold,N,7,0.5\n",
    "group,trial,looking,n\nold,1,9,20\nold,2,6,18\n",
    "infant,group,list,trial,item,looking\n"
    + "".join(f"{n},old,A,1,a,{n}\n{n},old,A,1,b,9\n{n},old,A,3,N,7\n" for n in range(3)),
]
NAMING = """data = { file = "d", max_rt = 3000 }
fit = { networks = 2, shuffles = 1 }
training.epochs = 2
"""
WORDS = """word,category,frequency,meaning
Hund,a,5,dog
Katze,a,4,cat
Kuh,a,3,cow
Bus,b,4,bus
Auto,b,5,car
Zug,b,2,train
"""
DESIGN = """participants = 2
procedure = { ageing = 0, cycles = 2 }
design = { sets = 2, size = 2, lists = 4, categories = "w", match = ["frequency"] }
"""
CLUSTERED = [
    ("0.1 0.9\n0.8 0.2\n0.7 0.1\n", {"names": "cat\ndog\ndog\n"}),
    ("distributed\n3\n0 0\n0 1\n1 1\n", {}),
    ("word,a,b\ncat,1,0\ndog,0.5,1\nbus,0,2\n", {}),
    (VECTORS[1], {}),
]
SYMBOLIC = """model = { kind = "tlearn", project = "n", symbols = "s", node_names = "nodes" }
training = { data = "t.csv", sweeps = 4, test_every = 2, reset = true }
test = { data = "n.data", teach = "next", labels = "labels", by = ["target", "length"] }
phases.a = { only = { kind = "x", pattern = "1-2" }, lesion = { nodes = "1-2", share = 0.5 } }
phases.b.reset_every = 2
"""
SYMBOLIC_FILES = {
    "n.cf": "NODES: nodes=2 inputs=2 outputs=2 output nodes are 1-2\nCONNECTIONS: 1-2 from i1-i2,2",
    "s": "MAPPINGS:\ni1-i2 from L\n1-2 from L\nL:\n_ 0 0\na 1 0\nbb 0 1\n",
    "t.csv": "item,kind,repeats,sequence,input,target\np,x,2,1,a,bb\nq,x,2,1,bb,*\nr,y,1,2,0 1,a\n",
    "n.data": "symbolic\nabb\nbb a\n",
    "nodes": "i1 left\n2 right\n",
    "labels": "one\ntwo\n",
}
LOADING = """model = { kind = "tlearn", project = "n", weights = "w.csv" }
training = { data = "t.csv", sweeps = 2 }
participants = 1
"""
LOADING_FILES = {
    "n.cf": "NODES: nodes=1 inputs=1 outputs=1 output node is 1\nCONNECTIONS: 1 from 0,i1",
    "t.csv": "in_a,out_b\n0,1\n1,0\n",
    "w.csv": "participant,phase,to,from,weight\n1,a,1,bias,0.5\n1,a,1,i1,-1\n",
}


def bundle(first: str, files: dict[str, str]) -> bytes:
    """Several files as one input, as files_in() in harness.h reads them."""
    return "".join([first, *(f"\n==> {name}\n{text}" for name, text in files.items())]).encode()


def text_of(path: Path) -> str:
    """Without whole-line comments, on which mutations would be wasted."""
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith("# ") or path.suffix == ".wts")


def project_files(pattern: str) -> list[Path]:
    folders = ("data", "templates", "studies", "tests/data")
    return [path for folder in folders for path in sorted((ROOT / folder).rglob(pattern))]


def files_beside(path: Path, *patterns: str) -> dict[str, str]:
    found = (file for pattern in patterns for file in sorted(path.parent.glob(pattern)))
    return {file.name: text_of(file) for file in found}


def zipped(parts: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return buffer.getvalue()


def naming_data() -> list[str]:
    """Three people's trials as a table and as jsPsych's JSON, and one's as E-Prime's log."""
    words = [line.split(",")[:2] for line in WORDS.splitlines()[1:]]
    trials = [
        {"subject": person, "word": word, "set": kind, "rt": 600 + place**person, "correct": 1}
        for person in (1, 2, 3)
        for place, (word, kind) in enumerate(words[person:] + words[:person], start=person)
    ]
    table = [",".join(trials[0]), *(",".join(map(str, trial.values())) for trial in trials)]
    log = ["*** Header Start ***", "LevelName: Session", "LevelName: Trial", "*** Header End ***"]
    for trial in trials:
        values = [f"\t{name}: {value}" for name, value in trial.items()]
        log += ["\tLevel: 2", "\t*** LogFrame Start ***", *values, "\t*** LogFrame End ***"]
    return ["\n".join(table), json.dumps(trials), "\r\n".join(log)]


def seeds() -> Iterator[tuple[str, bytes]]:
    """Each seed, with the name of its target."""
    tables = [text_of(path) for path in project_files("*.csv")]
    for text in NORMS + ["\n".join(table.splitlines()[:12]) for table in tables]:
        yield "table", text.encode()
        if text in NORMS or text.startswith("word,"):
            yield "norms", text.encode()
    yield "table", NORMS[0].encode("utf-16") + bundle("", {"options": "utf-16"})
    yield "table", NORMS[0].encode("cp1252") + bundle("", {"options": "windows-1252 ; ###"})
    yield "table", zipped(WORKBOOK)
    yield "table", gzip.compress(NORMS[1].encode(), mtime=0)
    for text in VECTORS:
        yield "vectors", text.encode()
        yield "vectors", gzip.compress(text.encode(), mtime=0)
    for sheet in ("", "data"):
        yield "workbook", bundle(sheet, WORKBOOK)

    for path in sorted(ROOT.glob("tests/data/tlearn/*/args")):
        files = files_beside(path, "net.*", "start.wts")
        yield "tlearn_files", bundle("", files)
        for line in path.read_text().splitlines():
            flags = line.split(": ")[1].replace("final.wts", "start.wts")
            yield "tlearn_flags", bundle(flags, files)

    yield "experiment", bundle(SYMBOLIC, SYMBOLIC_FILES)
    yield "experiment", bundle(LOADING, LOADING_FILES)
    for text, names in CLUSTERED:
        yield "cluster", bundle(text, names)

    for text in LOOKING:
        yield "fit", bundle(INFANTS, {"s.csv": STIMULI, "d.csv": text})
    for text in naming_data():
        yield "table", text.encode()
        yield "fit", bundle(NAMING, {"d": text})
    plain = "\n".join(line.rpartition(",")[0] for line in WORDS.splitlines())
    yield "design", bundle(DESIGN, {"w": plain})
    vectors = "dog 1 0 .2\ncat 1 .3 0\ncow .6 .5 .5\nbus 0 1 .9\ncar -.5 1 0\ntrain 0 .2 1\n"
    yield "design", bundle(DESIGN + 'vocabulary.vectors = "v"', {"w": WORDS, "v": vectors})

    inputs = ("*.csv", "*.cf", "*.data", "*.teach", "*.symbols", "*.names")
    for path in project_files("*.toml"):
        if path.name == "study.toml":
            yield "study", text_of(path).encode()
        else:
            files = files_beside(path, *inputs) | {"set": "participants=20"}
            yield "experiment", bundle(text_of(path), files)
    record = ROOT / "tests/data/format-1/result/run.json"
    yield "experiment", bundle(text_of(record), files_beside(record.parent, *inputs))


def dictionary() -> str:
    """Every key and choice in the reference, and numbers at the edges, in libFuzzer's notation."""
    reference = (ROOT / "docs/keys.md").read_text(encoding="utf-8")
    keys = [rf"\x0a{key}=" for key in re.findall(r"^\| `([\w.]+)`", reference, re.MULTILINE)]
    choices = re.findall(r'"([a-z-]+)"', reference)
    edges = ["-1", "0", "1e308", "1e-320", "nan", "inf", "4294967296", "[]", "[0]", "{}"]
    return "".join(f'"{word}"\n' for word in sorted({*keys, *choices, *edges}))


def main() -> None:
    folder = Path(sys.argv[1])
    for number, (target, seed) in enumerate(seeds()):
        if len(seed) <= LARGEST_SEED:
            (folder / target).mkdir(parents=True, exist_ok=True)
            (folder / target / f"seed-{number}").write_bytes(seed)
    (folder / "dictionary").write_text(dictionary())


if __name__ == "__main__":
    main()
