"""deltalab against itself: threads, trials.csv, and time and memory at size."""

from collections.abc import Callable

from measuring import Bench, Cost, on_one_core
from naming_rows import BASELINE, LARGER

WORKS = {"16 words": (BASELINE.toml(), 50000), "48 words": (LARGER.toml(), 10000)}
WITH_TRIALS = "output.trials=true"

# Synthetic, since no norms have so many words. Every group is tested, as are as many mixed sets.
MANY_WORDS = (
    "[vocabulary.synthetic]\ngroups = 1250\nfeatures = 7\nshared = 5\n"
    '[model]\nrule = "cross-entropy"\n[procedure]\nkind = "blocked-cyclic"\n'
)

SIZES: dict[str, Callable[[Bench], Cost]] = {
    "1 participant, 16 words": lambda bench: bench.experiment(BASELINE.toml(), 1),
    "10,000 participants, 16 words, with trials.csv": lambda bench: bench.experiment(
        BASELINE.toml(), 10000, WITH_TRIALS, threads=2
    ),
    "100,000 participants, 16 words, with trials.csv": lambda bench: bench.experiment(
        BASELINE.toml(), 100000, WITH_TRIALS, threads=2
    ),
    "100,000 participants, 16 words, without": lambda bench: bench.experiment(
        BASELINE.toml(), 100000, threads=2
    ),
    "10 participants, 5,000 words, with trials.csv": lambda bench: bench.experiment(
        MANY_WORDS, 10, WITH_TRIALS, threads=2
    ),
}


def ratio_row(title: str, times: dict[str, float]) -> dict[str, str]:
    first, second = times.values()
    cells = {name: f"{seconds:.2f}" for name, seconds in times.items()}
    return {"work": title} | cells | {"ratio": f"{first / second:.2f}"}


def threads(bench: Bench) -> list[dict[str, str]]:
    def compare(toml: str, count: int) -> dict[str, float]:
        return bench.best(
            {
                "one thread": lambda: bench.experiment(toml, count).elapsed,
                "two threads": lambda: bench.experiment(toml, count, threads=2).elapsed,
            }
        )

    return [ratio_row(title, compare(*work)) for title, work in WORKS.items()]


def trials(bench: Bench) -> list[dict[str, str]]:
    def compare(toml: str, count: int) -> dict[str, float]:
        return bench.best(
            {
                "with": lambda: bench.experiment(toml, count, WITH_TRIALS).processor,
                "without": lambda: bench.experiment(toml, count).processor,
            }
        )

    with on_one_core():
        return [ratio_row(title, compare(*work)) for title, work in WORKS.items()]


def cost_row(title: str, cost: Cost, bench: Bench) -> dict[str, str]:
    written = sum(path.stat().st_size for path in (bench.folder / "out").rglob("*"))
    return {
        "work": title,
        "seconds": f"{cost.elapsed:.2f}",
        "peak MB": f"{cost.megabytes:.0f}",
        "MB written": f"{written / 1e6:,.0f}",
    }


def sizes(bench: Bench) -> list[dict[str, str]]:
    return [cost_row(title, run(bench), bench) for title, run in SIZES.items()]


def replicate(bench: Bench) -> list[dict[str, str]]:
    norms = ["--norms", bench.norms] if bench.norms.exists() else []
    cost = bench.program("replicate", "--threads", 2, *norms)
    return [cost_row(f"`deltalab replicate`, {'with' if norms else 'without'} norms", cost, bench)]
