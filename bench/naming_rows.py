"""Naming against its peers."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import naming_numba
import naming_numpy
from measuring import Bench, timed
from naming_work import MEASURES, NamingWork, mcrae, synthetic

PEERS: dict[str, Callable[[NamingWork, int], Any]] = {
    "NumPy": naming_numpy.run,
    "Numba": partial(naming_numba.run, by_hand=False),
    "Numba, own maths": partial(naming_numba.run, by_hand=True),
}


@dataclass(frozen=True)
class NamingRow:
    title: str
    work: Callable[[Path], NamingWork]  # given the McRae norms
    participants: int
    numba_participants: int
    numpy_participants: int


BASELINE = NamingWork(synthetic(4, 2, 1))
LARGER = NamingWork(synthetic(12, 7, 5))

# The counts make each run last about a second or less.
ROWS = {
    "extended-16": NamingRow(
        "extended, 16 words x 2 features", lambda _: BASELINE, 50000, 5000, 2000
    ),
    "extended-48": NamingRow("extended, 48 words x 7 features", lambda _: LARGER, 10000, 800, 200),
    "extended-mcrae-16": NamingRow(
        "extended, 16 McRae words",
        lambda norms: NamingWork(mcrae(norms, False)),
        80000,
        3000,
        400,
    ),
    "extended-mcrae-541": NamingRow(
        "extended, 541 McRae words, cross-entropy",
        lambda norms: NamingWork(mcrae(norms, True), cross_entropy=True),
        100,
        6,
        6,
    ),
    "modified-48": NamingRow(
        "modified, 48 words x 7 features",
        lambda _: NamingWork(LARGER.materials, modified=True),
        1200,
        120,
        60,
    ),
    "modified-mcrae-16": NamingRow(
        "modified, 16 McRae words",
        lambda norms: NamingWork(mcrae(norms, False), modified=True),
        120,
        10,
        16,
    ),
}


def require_agreement(peer: str, results: Any, summary: dict[str, str]) -> None:
    """The random streams differ, so the means must agree within sampling error."""
    most_standard_errors = 4
    for measure, mean in zip(MEASURES, results.mean(axis=0), strict=True):
        error = float(summary[f"{measure}_sd"]) * math.sqrt(
            1 / len(results) + 1 / int(summary["participants"])
        )
        if not abs(mean - float(summary[measure])) <= most_standard_errors * error:
            raise SystemExit(f"{peer} has {measure} = {mean}, and deltalab {summary[measure]}")


def compare(row: NamingRow, bench: Bench) -> dict[str, float]:
    """Nanoseconds a trial, for deltalab and each peer."""
    work = row.work(bench.norms)

    def own() -> float:
        seconds = bench.experiment(work.toml(), row.participants).processor
        return 1e9 * seconds / row.participants / work.trials(float(bench.summary()["epochs"]))

    def peer(name: str) -> float:
        count = row.numpy_participants if name == "NumPy" else row.numba_participants
        seconds, results = timed(lambda: PEERS[name](work, count))
        require_agreement(name, results, bench.summary())
        return 1e9 * seconds / count / work.trials(float(results[:, 0].mean()))

    PEERS["Numba"](work, 0)  # compiles
    return bench.best({"deltalab": own} | {name: partial(peer, name) for name in PEERS})


def table_row(row: NamingRow, times: dict[str, float]) -> dict[str, str]:
    own = times["deltalab"]
    peers = {name: f"{times[name]:,.0f} ({times[name] / own:.1f}x)" for name in PEERS}
    return {"work": row.title, "deltalab": f"{own:,.0f}"} | peers
