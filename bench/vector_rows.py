"""Reading a file of word vectors, against the time that unpacking it takes."""

import gzip
import json
import random
from collections.abc import Callable
from pathlib import Path

from measuring import PROGRAM, Bench, Cost, on_one_core

DIMENSIONS = 300
PICKED = 50
ROWS_IN_PATTERN = 2000


def write_vectors(folder: Path, rows: int) -> None:
    """In fastText's format, plain and gzipped.

    The numbers come round again after 4.5 MB, which is far more than gzip can look back.
    """
    draw = random.Random(1)
    pattern = [
        "".join(f" {draw.gauss(0, 0.08):.4f}" for _ in range(DIMENSIONS)) + " \n"
        for _ in range(ROWS_IN_PATTERN)
    ]
    with (
        (folder / "words.vec").open("w") as plain,
        gzip.open(folder / "words.vec.gz", "wt", compresslevel=4) as packed,
    ):
        for file in (plain, packed):
            file.write(f"{rows} {DIMENSIONS}\n")
            file.writelines(f"word{row}{pattern[row % ROWS_IN_PATTERN]}" for row in range(rows))


def experiment(file: str, rows: int) -> str:
    """Ten sets of five words from all over the file, each with a vector of its own."""
    step = rows // PICKED // ROWS_IN_PATTERN * ROWS_IN_PATTERN + 1
    words = [f"word{index * step}" for index in range(PICKED)]
    sets = "".join(f"set{first} = {json.dumps(words[first::10])}\n" for first in range(10))
    return f'[vocabulary]\nnorms = "{file}"\n[training]\nepochs = 5\n[procedure.sets]\n{sets}'


def vectors(bench: Bench) -> list[dict[str, str]]:
    rows = bench.vector_rows
    write_vectors(bench.folder, rows)

    def norms(job: str, *words: str) -> Callable[[], Cost]:
        return lambda: bench.command(PROGRAM, "norms", job, "words.vec.gz", *words)

    works: dict[str, Callable[[], Cost]] = {
        "`gzip -dc`": lambda: bench.command("gzip", "-dc", "words.vec.gz", keep_output=False),
        "`run` on 50 words, gzipped": lambda: bench.experiment(experiment("words.vec.gz", rows), 1),
        "`run` on 50 words, plain": lambda: bench.experiment(experiment("words.vec", rows), 1),
        "`norms distance`, gzipped": norms("distance", "word0", "word1"),
        "`norms near`, gzipped": norms("near", "word0"),
        "`norms info`, gzipped": norms("info"),
    }
    with on_one_core():
        turns = [{name: work() for name, work in works.items()} for _ in range(bench.repeats)]
    seconds = {name: min(turn[name].processor for turn in turns) for name in works}
    return [
        {
            f"{rows:,} words of {DIMENSIONS} numbers": name,
            "seconds": f"{seconds[name]:.1f}",
            "ratio": f"{seconds[name] / seconds['`gzip -dc`']:.2f}",
            "peak MB": f"{max(turn[name].megabytes for turn in turns):.0f}",
        }
        for name in works
    ]
