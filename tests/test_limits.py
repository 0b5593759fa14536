"""What docs/limits.md promises: past a limit comes a quick refusal, and real use fits in 1 GB."""

import io
import resource
import subprocess
import sys
import zipfile

import pytest
from conftest import PROGRAM, SANITIZED, contents, memory_limit
from tlearn_projects import write

pytestmark = pytest.mark.skipif(SANITIZED, reason="a sanitized program has its own use of memory")

RUN = "run e.toml -o out"
NORMS = "norms info n.csv"
DESIGN = "design --norms builtin:everyday.csv -o out"
FIT = "fit e.toml --data d.csv -o out"
DEEP = "a." * 50_000 + "a"
LIST = 'procedure = { kind = "list", file = "l.csv" }\n'


def synthetic(groups, size=2):
    shape = f"groups = {groups}, words_per_group = {size}, features = 3, shared = 1"
    return f"seed = 1\nvocabulary.synthetic = {{ {shape} }}\n"


def numbered(pattern, count):
    return "".join(pattern.replace("#", str(number)) for number in range(count))


def workbook(rows, times):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/_rels/workbook.xml.rels", "<r><r Id='a' Target='a.xml'/></r>")
        archive.writestr("xl/workbook.xml", "<w><sheets><sheet name='a' id='a'/></sheets></w>")
        archive.writestr("xl/a.xml", f"<w><sheetData>{rows * times}</sheetData></w>")
    return buffer.getvalue()


def claiming_to_unpack_to(size):
    """The size stands 22 bytes before the name in the archive's index, and 8 in the part's head."""
    archive = bytearray(workbook("", 0))
    for at in (archive.rindex(b"xl/a.xml") - 22, archive.index(b"xl/a.xml") - 8):
        archive[at : at + 4] = size.to_bytes(4, "little")
    return bytes(archive)


def project(nodes, inputs=1, links="1 from i1", patterns=2, keys=""):
    rows = f"localist\n{patterns}\n" + "1\n" * min(patterns, 1000)
    return {
        "e.toml": f'model.kind = "tlearn"\nmodel.project = "n"\n{keys}',
        "n.cf": f"NODES:\nnodes = {nodes}\ninputs = {inputs}\noutputs = 1\noutput node is {nodes}\n"
        f"CONNECTIONS:\ngroups = 0\n{links}\nSPECIAL:\n",
        "n.data": rows,
        "n.teach": rows,
    }


def stimuli(features, rows):
    return {
        "e.toml": 'stimuli.file = "s.csv"\nmodel.kind = "autoencoder"',
        "s.csv": f"item,phase{numbered(',f#', features)}\n"
        + numbered("i#,familiarisation" + ",1" * features + "\n", rows),
    }


def bptt(copies):
    return f'model.algorithm = "bptt"\nmodel.copies = {copies}'


def experiment(text, **tables):
    return {"e.toml": text} | {f"{name}.csv": table for name, table in tables.items()}


def people(rows):
    return experiment("seed = 1", d="participant,word,set,rt\n" + rows)


# The command, its files, and part of the message.
TOO_LARGE = {
    "endless file": ("norms info /dev/zero", dict, "memory"),
    "toml": (RUN, lambda: experiment("a = [" + "1," * 2_000_000 + "]"), "at most 4 MB"),
    "dotted key": (RUN, lambda: experiment(f"\n{DEEP} = 1"), "e.toml:2: a key may have at most 32"),
    "dotted heading": (RUN, lambda: experiment(f"[{DEEP}]"), "32 parts"),
    "quoted parts": (RUN, lambda: experiment('\'=\' . "\\",".' * 50_000 + "a = 1"), "32 parts"),
    "swept key": (RUN, lambda: experiment(f'sweep."{DEEP}" = [1]'), "32 parts"),
    "set key": (f"{RUN} --set {DEEP}=1", lambda: experiment(synthetic(2)), "32 parts"),
    "brackets": (RUN, lambda: experiment("a = " + "[" * 50_000), "nested"),
    "keys": (RUN, lambda: experiment(numbered("k# = 1\n", 10_001)), "10,000 keys"),
    "json keys": (
        "run r.json -o out",
        lambda: {"r.json": "{" + numbered('"k#": 1,', 200_000) + '"a": 1}'},
        "10,000 keys",
    ),
    "json objects": (
        "run r.json -o out",
        lambda: {"r.json": "[" + "{}," * 200_000 + "{}]"},
        "not the run.json",
    ),
    "json depth": ("run r.json -o out", lambda: {"r.json": "[" * 50_000}, "nested"),
    "columns": (NORMS, lambda: {"n.csv": "a," * 200_001}, "200,000 columns"),
    "cells": (NORMS, lambda: {"n.csv": "word\n" + "a\n" * 4_000_000}, "memory"),
    "sparse cells": (NORMS, lambda: {"n.csv": numbered("c#,", 9000) + "\n1" * 3000}, "too large"),
    "unpacked": (NORMS, lambda: {"n.csv": claiming_to_unpack_to(10**9)}, "400 MB"),
    "xml": (NORMS, lambda: {"n.csv": workbook("<a/>", 8_000_000)}, "memory"),
    "far cells": (
        NORMS,
        lambda: {"n.csv": workbook("<row><c r='IZZZ1'><v>1</v></c></row>", 1000)},
        "memory",
    ),
    "participants": (RUN, lambda: experiment(synthetic(2) + "participants = 1e9"), "participants"),
    "threads": (f"{RUN} --threads 1025", lambda: experiment(synthetic(2)), "1024"),
    "ranges": (
        RUN,
        lambda: experiment(numbered("sweep.k# = { from = 1, to = 999999 }\n", 100)),
        "1,000,000 points",
    ),
    "swept keys": (RUN, lambda: experiment(numbered("sweep.k# = [1]\n", 101)), "100 keys"),
    "phases": (
        RUN,
        lambda: experiment(synthetic(2) + numbered("[phases.p#]\n", 101)),
        "100 phases",
    ),
    "words in sets": (RUN, lambda: experiment(synthetic(5001)), "10,000 words"),
    "words": (RUN, lambda: experiment(synthetic(10_000, 4) + "procedure.sets = 2"), "4 GB"),
    "list columns": (
        RUN,
        lambda: experiment(synthetic(2) + LIST, l=f"word{numbered(',c#', 1000)}\ng1w1"),
        "1,000 columns",
    ),
    "nodes": (RUN, lambda: project(5001), "5000"),
    "slots": (RUN, lambda: project(5000, 100_000), "nodes times"),
    "connections": (RUN, lambda: project(3000, links="1-3000 from 1-3000"), "5,000,000"),
    "network": (RUN, lambda: project(2100, links="1-2100 from 1-2100"), "memory"),
    "patterns": (RUN, lambda: project(1, patterns=10**9), "number of patterns"),
    "pattern values": (RUN, lambda: project(1, 100_000, patterns=1001), "patterns times"),
    "copies": (
        RUN,
        lambda: project(200, links="1-200 from 1-200 = recurrent", keys=bptt(1000)),
        "copies of this network",
    ),
    "rtrl": (
        RUN,
        lambda: project(200, links="1-200 from 1-200", keys='model.algorithm = "rtrl"'),
        "RTRL takes at most",
    ),
    "sweeps": ("tlearn -f n -s 10000000000000", lambda: project(1), "-s must be"),
    "error log": ("tlearn -f n -s 100000000 -E 1", lambda: project(1), "raise -E"),
    "weight files": ("tlearn -f n -s 1000000 -C 1", lambda: project(1), "raise -C"),
    "stimuli": (RUN, lambda: stimuli(1, 10_001), "10,000 rows"),
    "input units": (RUN, lambda: stimuli(2001, 2), "2,000"),
    "groups": (
        RUN,
        lambda: experiment(
            'stimuli.file = "s.csv"\nmodel = { kind = "autoencoder", hidden = [1000, 1000] }\n'
            "procedure.presentations = 1",
            s="group,item,phase,f\n" + numbered("g#,a,familiarisation,0\ng#,b,test,1\n", 100),
        ),
        "for each group",
    ),
    "design": (f"{DESIGN} --sets 30 --size 30", dict, "fewer or smaller sets"),
    "fitted words": (
        FIT,
        lambda: people(numbered("1,w#,s,900\n2,w#,s,900\n3,w#,s,900\n", 2001)),
        "2,000 words",
    ),
    "free keys": (
        FIT
        + "".join(f" --free model.{key}" for key in ("noise", "residual", "deadline", "threshold")),
        lambda: people(numbered("#,a,s,900\n#,b,s,800\n", 5)),
        "the limit is 3",
    ),
}


def hemmed_in():
    """The limit on processor time is many times what any case takes: it only ends a hang."""
    memory_limit(2**29)()
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.parametrize("case", TOO_LARGE)
def test_past_a_limit_comes_a_refusal_and_nothing_else(deltalab, tmp_path, case):
    command, make_files, message = TOO_LARGE[case]
    files = make_files()
    write(files)
    assert message in deltalab(*command.split(), status=2, preexec_fn=hemmed_in).stderr
    assert {path.name for path in tmp_path.iterdir()} == set(files)


def test_a_fit_refuses_too_many_trials(deltalab):
    """The table itself is too large for the memory that the cases above are given."""
    write(people("1,a,s,900\n" * 1_000_001))
    assert "1,000,000 trials" in deltalab(*FIT.split(), status=2).stderr


def test_dots_outside_keys_are_not_counted(deltalab):
    numbers = numbered("0.0#, ", 40)
    write(
        experiment(f"{synthetic(2)}# {'.' * 80}\nparticipants = 1\nsweep.model.noise = [{numbers}]")
    )
    deltalab(*RUN.split())


@pytest.mark.parametrize("template", ["blocked-cyclic", "habituation", "xor"])
def test_many_threads_fit_in_a_gigabyte(deltalab, template):
    deltalab("init", template, "e")
    run = ("run", "e/experiment.toml", "--set", "participants=3000", "--set", "seed=1")
    deltalab(*run, "-o", "many", "--threads", 1024, preexec_fn=memory_limit(2**30))
    deltalab(*run, "-o", "two", "--threads", 2)
    assert contents("many") == contents("two")


def test_networks_that_do_not_fit_side_by_side_take_turns(deltalab):
    keys = "participants = 3\ntraining.epochs = 0\nprocedure.sets = 2"
    write(experiment(synthetic(2300, 4) + keys))  # 420 MB each
    deltalab(*RUN.split(), "--threads", 3, preexec_fn=memory_limit(2**30))


def peak_memory(*changes):
    """A child's peak starts from its parent's, so the program gets a small parent."""
    parent = (
        "import os, sys;"
        "_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], {}), 0);"
        "print(used.ru_maxrss); sys.exit(status != 0)"
    )
    settings = (word for change in changes for word in ("--set", change))
    command = [PROGRAM, *RUN.split(), "--force", "--threads", "2", *settings]
    printed = subprocess.check_output([sys.executable, "-Sc", parent, *command], text=True)
    return int(printed.split()[-1])


@pytest.mark.usefixtures("deltalab")
@pytest.mark.parametrize(
    ("keys", "small", "large"),
    [
        ("", "participants=5000", "participants=50000"),
        # Enough points that both runs fill the threads' backlog, also on a busy machine.
        (LIST, "sweep.seed={from=1,to=8}", "sweep.seed={from=1,to=32}"),
    ],
    ids=["participants", "points with large tables"],
)
def test_peak_memory_does_not_grow_with_the_run(keys, small, large):
    trials = "word\n" + "g1w1\ng2w1\n" * 50_000
    write(experiment(synthetic(2) + "participants = 1\n" + keys, l=trials))
    assert peak_memory(large) < 1.5 * peak_memory(small)
