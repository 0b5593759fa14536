"""Every key of a naming experiment, a fit or a design changes what comes out.

The keys of the other families are tried in their family_test.cpp.
"""

import random
import re
import zipfile
from pathlib import Path

import pytest

FILES = {
    "long.csv": "word,feature,value,type,other word,other feature,other value,other type\n"
    "a,f,1,x,b,f,2,y\na,g,2,y,b,i,1,x\nb,f,3,x,a,f,1,x\nb,h,1,y,a,h,5,x\n"
    "c,i,2,x,c,i,1,x\nc,j,1,y,c,j,1,x\nd,i,1,x,d,i,4,x\nd,k,3,y,d,k,1,x\n"
    "a,l,3,x,a,l,1,x\nb,m,3,x,b,m,1,x\nc,n,3,x,c,n,1,x\nd,o,3,x,d,o,1,x\ne,f,3,x,e,f,1,x\n",
    "wide.csv": "word,a,b,c,d\na,1.125,2,0,0\nb,3,0,1,0\nc,0,0,2,1\nd,0,1,1,3\n",
    "counted.csv": "X,word,a,b,c,d\n1,a,1,2,0,0\n2,b,3,0,1,0\n3,c,0,0,2,1\n4,d,0,1,1,3\n"
    "5,a,0,0,3,0\n",
    "bare.txt": "1 2 0 0\n3 0 1 0\n0 0 2 1\n0 1 1 3\n",
    "named.txt": "dog 1 2 0\ncat 2 1 0\ncar 0 1 3\nbus 0 0 1\n",
    "names.txt": "a\nb\nc\nd\n",
    "shuffled.txt": "a\nc\nb\nd\n",
    "short.txt": "a\nb\n",
    "more.csv": "word,feature,value\nz,f,1\nz,q,1\n",
    "kinds.csv": "word,category,domain\na,p,x\nb,p,y\nc,q,x\nd,q,y\n",
    "pool.csv": "word,n\npig,1.250\ncow,2\nhorse,1\ncar,3\nbus,2\nvan,1\nshirt,4\ndrum,2\n",
    "twins.csv": "word,other word,category,other category,file\n"
    "pig,cow,a,a,1\nhorse,goat,a,a,2\nsheep,donkey,a,b,3\n"
    "car,truck,b,a,4\nbus,shirt,b,b,5\nvan,skirt,b,b,6\n",
    "about.csv": "word,meaning,english,count\na,dog,cup,1\nb,cat,mug,4\nc,car,owl,2\nd,bus,hen,1\n",
    "other about.csv": "word,meaning\na,pig\nb,cat\nc,van\nd,bus\n",
    "alike.csv": "word,a,b,c,d\na,1,,,\nb,0.5,1,,\nc,0,0,1,\nd,0,0.2,0.7,1\n",
    "other alike.csv": "word,a,b,c,d\na,1,,,\nb,0.1,1,,\nc,0,0,1,\nd,0,0.2,0.7,1\n",
    "pilot.csv": "scale,cycles,source,participants,mean_rt,scored_share,link,link_sd,link_lower,"
    "link_upper,identified,noise_sd\nms,1,vocabulary.norms,12,700,0.9,20,5,10,30,1,100\n",
    "list.csv": "word,weight\na,1.250\nb,2.500\n",
    "other list.csv": "word\nb\na\n",
}
COMMON = "participants = 3\nseed = 1\n"
SETS = 'procedure.sets = { p = ["a", "b"], q = ["c", "d"] }\n'
BASES = {
    "synthetic": "vocabulary.synthetic = { groups = 3, features = 4, shared = 1 }",
    "stalling": "vocabulary.synthetic = { groups = 4, features = 7, shared = 5 }\n"
    'model.kind = "seip-modified"',
    "oppenheim": 'vocabulary.grid = { rows = 4, columns = 4 }\nmodel.kind = "oppenheim"',
    "carried": 'vocabulary.grid = { rows = 3, columns = 3 }\nprocedure.blocks = "carry-over"',
    "continuous": "vocabulary.grid = { rows = 9, columns = 2 }\n"
    'procedure = { kind = "continuous", sets = 4 }',
    "long": SETS + 'vocabulary = { norms = "long.csv", words = "all", columns.value = "value" }',
    "wide": SETS + 'vocabulary.norms = "wide.csv"',
    "counted": SETS + 'vocabulary = { norms = "counted.csv", repeats = "first" }',
    "bare": SETS + 'vocabulary = { norms = "bare.txt", word_names = "names.txt" }',
    "kinds": 'vocabulary.categories = "kinds.csv"',
    "fit": "vocabulary.synthetic = { groups = 3, features = 2, shared = 1 }\ntest.noise = 0.3\n"
    'data.file = "people.csv"\nfit.networks = 4',
    "vectors": SETS + 'vocabulary = { vectors = "builtin:pictures", details = "about.csv" }',
    "alike": SETS + 'vocabulary.similarity = "alike.csv"',
    "fading": 'vocabulary.grid = { rows = 3, columns = 3 }\nprocedure.blocks = "carry-over"\n'
    "test.forgetting = 20\nphases = { a = {}, b = {} }",
    "design": "",
    "pooled": "",
    "list": 'vocabulary.norms = "wide.csv"\nprocedure = { kind = "list", file = "list.csv" }',
}
COLUMNS = ["participant", "session", "trial", "word", "rt", "correct", "set", "condition", "cycle"]
DYNAMICS = [
    "rule=cross-entropy",
    "learning_rate=0.5",
    "noise=0.1",
    "threshold=2",
    "boost_rate=1.1",
    "deadline=30",
    "rivals=strongest",
    "residual=0.3",
]
CHANGES = {
    "synthetic": [
        "participants=4",
        "seed=2",
        "sweep.seed=[1,2]",
        "output.trials=false",
        *(f"{section}.{change}" for section in ("model", "test") for change in DYNAMICS),
        "vocabulary.synthetic.groups=4",
        "vocabulary.synthetic.words_per_group=3",
        "vocabulary.synthetic.features=5",
        "vocabulary.synthetic.shared=2",
        "vocabulary.synthetic.cross=1",
        "vocabulary.synthetic.shared_value=2",
        "model.kind=seip-modified",
        "model.engine=plain",
        "test.learning=off",
        "training.max_epochs=1",
        "training.epochs=9",
        "procedure.ageing=1",
        "procedure.familiarisation=1",
        "procedure.sets=2",
        "procedure.members=[1,2]",
        "procedure.cycles=2",
        "procedure.heterogeneous=1",
        'procedure.heterogeneous_sets={m=["g1w1","g2w1"]}',
        "procedure.immediate_repeats=false",
        "procedure.blocks=carry-over",
        "phases={a={},b={}}",
        "test.forgetting=20",
        'procedure.far_sets={f=["g1w1","g2w1"]}',
    ],
    "stalling": ["training.exclude_non_monotonic=true"],
    "oppenheim": ["training.until=accurate", "vocabulary.grid.rows=5", "vocabulary.grid.columns=5"],
    "carried": ["procedure.block_order=random"],
    "fading": ["test.lasting=0.5", "procedure.pause=10", "procedure.block_pause=long"],
    "vectors": [
        "vocabulary.vectors=named.txt",
        "vocabulary.details=other about.csv",
        "vocabulary.columns.meaning=english",
        "training.frequency=count",
    ],
    "alike": ["vocabulary.similarity=other alike.csv"],
    "continuous": ["procedure.spread=2", "procedure.lags=[1]", 'procedure.fillers=["r9c1","r9c2"]'],
    "long": [
        "vocabulary.words=used",
        "vocabulary.add=more.csv",
        "vocabulary.columns.word=other word",
        "vocabulary.columns.feature=other feature",
        "vocabulary.columns.value=other value",
        "vocabulary.min_value=2",
        'vocabulary.feature_types=["x"]',
        'vocabulary.exclude_feature_types=["y"]',
    ],
    "wide": [
        "vocabulary.norms=long.csv",
        "vocabulary.layout=transposed",
        "vocabulary.decimal=,",
        'vocabulary.columns.ignore=["a"]',
    ],
    "counted": ['vocabulary.columns.keep=["X"]', "vocabulary.repeats=sum"],
    "bare": ["vocabulary.word_names=shuffled.txt"],
    "kinds": ['vocabulary.columns.categories=["domain"]', 'vocabulary.aliases={y="a"}'],
    "list": [
        'test.columns={learning_rate="weight"}',
        "procedure.file=other list.csv",
        "procedure.decimal=,",
    ],
    "fit": [
        "data.file=other people.csv",
        *(f"data.{column}=other {column}" for column in COLUMNS),
        "data.correct_codes=[0,1]",
        'data.fillers=["g1"]',
        "data.include=[1,2,3]",
        'data.keep={condition="a"}',
        'data.drop={condition="a"}',
        "data.presentation=cycle",
        "data.ordinal_position=cycle",
        "data.rt_unit=s",
        "data.decimal=,",
        "data.min_rt=650",
        "data.max_rt=850",
        *(f'data.error_codes.{kind}=["x"]' for kind in ("semantic", "unrelated", "omission")),
        'fit.free=["model.learning_rate"]',
        "fit.networks=6",
        "fit.sessions=independent",
        "fit.trend=flexible",
        "fit.scale=log",
        "fit.summed_similarity=10",
        "fit.shuffles=2",
        "fit.rivals={still={test={learning_rate=0.1}}}",
    ],
    "design": [
        "design.sets=3",
        "design.size=4",
        "design.pool=pool.csv",
        "design.categories=builtin:everyday-categories.csv",
        'design.match=["length"]',
        "design.max_cosine=0.3",
        "design.lists=4",
        'design.include=["drum"]',
        'design.where=["length<4"]',
        "design.pilot=pilot.csv",
    ],
    "pooled": ["design.decimal=,", 'design.exclude=["bus"]'],
}
# Keys that act only beside another: (base, what it needs first, the change).
PAIRED = [
    ("design", "procedure.kind=continuous", "design.fillers=15"),
    ("design", "design.pool=twins.csv", "design.columns.word=other word"),
    ("design", "design.pool=twins.csv", "design.columns.picture=file"),
    ("design", "design.categories=twins.csv", "design.columns.category=other category"),
    ("long", 'vocabulary.exclude_feature_types=["y"]', "vocabulary.columns.type=other type"),
    ("fit", "data.trial=other trial", "data.order=rows"),
    ("fit", "test.forgetting=50", "fit.session_pause=5"),
    ("fit", "test.residual=0.5", "data.block=other block"),
    ("fit", 'data.error_codes.semantic=["x"]', "data.error=other error"),
    (
        "design",
        "design.categories=builtin:everyday-categories.csv",
        'design.within=["birds","fruit"]',
    ),
]
# The base that reads a table, with its section and the key that names the file.
READERS = {
    "wide": ("vocabulary", "norms"),
    "list": ("procedure", "file"),
    "fit": ("data", "file"),
    "pooled": ("design", "pool"),
}
# Keys that say how to read a file. A value that does not suit the file must be noticed.
MISREADINGS = [
    *(
        (base, f"{section}.{change}")
        for base, (section, _) in READERS.items()
        for change in ("encoding=utf-32", "delimiter=;", "header_line=99")
    ),
    ("bare", "vocabulary.feature_names=short.txt"),
]
TRIED_OTHERWISE = {"format", "output.verbatim", "procedure.kind", "vocabulary.categories"}
TRIED_OTHERWISE |= {"output.title"}  # in test_readable_reports.py
# These need more words or people, and are in test_design_choices.py and test_fit_fairly.py.
TRIED_OTHERWISE |= {"design.far", "design.distinct", "data.group", "data.meaning"}


def people(seed):
    """Model-written trials, in which each column has a twin with other values."""
    draw = random.Random(seed)
    names = [*COLUMNS, "block", "error"]
    lines = [",".join(names + [f"other {name}" for name in names])]
    words = [f"g{group}w{member}" for group in (1, 2, 3) for member in (1, 2, 3, 4)]
    for person in range(1, 5):
        for session in (1, 2):
            for trial, word in enumerate(draw.sample(words, 12), 1):
                own = [person, session, trial, word, f"{draw.randint(600, 900)}.125"]
                twin = [
                    person + 10,
                    3 - session,
                    13 - trial,
                    words[trial - 1],
                    draw.randint(600, 900),
                ]
                for cells in (own, twin):
                    right = draw.random() < 0.8
                    cells += [int(right), word[:2] if cells is own else word[2:], draw.choice("ab")]
                    cells += [
                        draw.randint(1, 2),
                        1 if cells is own else trial,
                        "" if right else "x",
                    ]
                lines.append(",".join(map(str, own + twin)))
    return "\n".join(lines)


@pytest.fixture
def outcome(deltalab):
    """The tables that a base gives with some keys changed."""
    for name, text in (FILES | {"people.csv": people(1), "other people.csv": people(2)}).items():
        Path(name).write_text(text)

    def run(base, *changes, status=0):
        Path("e.toml").write_text(COMMON + BASES[base])
        command = ["fit" if base == "fit" else "run", "e.toml"]
        if base in ("design", "pooled"):
            command = ["design", "--norms=builtin:everyday.csv", "--sets=2", "--size=3"]
            command += ["--pool=pool.csv", "--match=n"] if base == "pooled" else []
        sets = [f"--set={change}" for change in changes]
        done = deltalab(*command, "-o", "out", "--force", *sets, status=status)
        return (
            done.stderr
            if status
            else [path.read_text() for path in sorted(Path("out").glob("*.csv"))]
        )

    return run


@pytest.mark.parametrize("base", CHANGES)
def test_each_key_changes_the_tables(outcome, base):
    unchanged = outcome(base)
    assert outcome(base) == unchanged
    assert [change for change in CHANGES[base] if outcome(base, change) == unchanged] == []


@pytest.mark.parametrize(("base", "first", "change"), PAIRED)
def test_each_dependent_key_changes_the_tables(outcome, base, first, change):
    assert outcome(base, first, change) != outcome(base, first)


@pytest.mark.parametrize(("base", "change"), MISREADINGS)
def test_each_reading_key_reaches_the_reader(outcome, base, change):
    assert re.search(r"\.(csv|txt)|the pool", outcome(base, change, status=2))


@pytest.mark.parametrize("base", READERS)
def test_each_sheet_key_reaches_the_reader(outcome, base):
    with zipfile.ZipFile("book.xlsx", "w") as book:
        book.writestr(
            "xl/workbook.xml",
            '<workbook><sheets><sheet name="first" r:id="r"/></sheets></workbook>',
        )
        book.writestr(
            "xl/_rels/workbook.xml.rels",
            '<Relationships><Relationship Id="r" Target="s.xml"/></Relationships>',
        )
        book.writestr("xl/s.xml", "<worksheet><sheetData/></worksheet>")
    section, key = READERS[base]
    assert "second" in outcome(
        base, f"{section}.{key}=book.xlsx", f"{section}.sheet=second", status=2
    )


def test_no_key_is_left_untried(deltalab):
    sections = deltalab("keys").stdout.split("\n## ")
    ours = "".join(text for text in sections if not re.match("The (habituation|tlearn)", text))
    changes = [change for listed in CHANGES.values() for change in listed]
    changes += [case[-1] for case in PAIRED + MISREADINGS]
    changes += [f"{section}.sheet" for section, _ in READERS.values()]
    tried = {change.split("=")[0] for change in changes} | {"sweep"} | TRIED_OTHERWISE
    assert set(re.findall(r"^\| `([\w.]+)`", ours, re.MULTILINE)) - tried == set()
