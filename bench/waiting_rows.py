"""design and fit on real files: the jobs that a user sits and waits for."""

import sys
from functools import partial
from pathlib import Path

from measuring import DATA, PROGRAM, Bench

THINGS = DATA / "norms" / "things"
STARK = DATA / "human" / "stark-typed" / "data_long_anonymous.csv"
FIT_FILE = 'format = 1\nseed = 1\ndata = { rt = "timing.01", word = "item" }\n'
SHAPES = {
    "4 sets of 4": ["--sets=4", "--size=4"],
    "6 sets of 6": ["--sets=6", "--size=6"],
    "24 sets of 5, continuous": ["--sets=24", "--size=5", "--procedure=continuous"],
}


def jobs(bench: Bench) -> dict[str, tuple[Path, list[str]]]:
    """The file that each job needs, and its command."""
    things = THINGS / "spose_embedding_66d_sorted.txt"
    names = f"--set=vocabulary.word_names={THINGS / 'unique_id.txt'}"
    fit = ["fit", "fit.toml", f"--data={STARK}"]
    return {
        f"design from {source}, {shape}": (file, ["design", f"--norms={file}", *keys, *options])
        for source, file, keys in [("McRae", bench.norms, []), ("THINGS", things, [names])]
        for shape, options in SHAPES.items()
    } | {"fit Stark's data, learning rate free": (STARK, [*fit, "--free=model.learning_rate"])}


def waiting(bench: Bench) -> list[dict[str, str]]:
    def seconds(program: Path, command: list[str]) -> float:
        return bench.command(program, *command, "-o", "waited", "--force").elapsed

    (bench.folder / "fit.toml").write_text(FIT_FILE)
    programs = {"own": PROGRAM} | ({"other": bench.against} if bench.against else {})
    rows = []
    for name, (file, command) in jobs(bench).items():
        if not file.exists():
            print(f"skipping '{name}': there is no {file}", file=sys.stderr)
            continue
        best = bench.best({key: partial(seconds, path, command) for key, path in programs.items()})
        rows.append({"job": name, "seconds": f"{best['own']:.2f}"})
        if "other" in best:
            share = best["own"] / best["other"]
            rows[-1] |= {"the other's": f"{best['other']:.2f}", "ratio": f"{share:.2f}"}
    return rows
