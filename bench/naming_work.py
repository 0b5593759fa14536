"""Naming experiments, described once for deltalab and for its peers.

Each participant is trained until accurate, then names every related and every mixed set for six
cycles, each block on its own copy of the network.
"""

import csv
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

LEARNING_RATE = 0.75
NOISE = 0.03
BOOST_RATE = 1.06
CYCLES = 6
MAX_EPOCHS = 5000

# A peer returns a row of these for each participant.
MEASURES = ("epochs", "homogeneous", "heterogeneous")

MCRAE_SETS = {
    "animals": ["donkey", "horse", "pig", "sheep"],
    "clothes": ["shirt", "skirt", "sweater", "dress"],
    "vehicles": ["car", "truck", "van", "bus"],
    "music": ["drum", "guitar", "piano", "saxophone"],
}


@dataclass(frozen=True)
class Materials:
    toml: str
    values: Floats  # words by features
    sets: Integers  # sets by their words


def synthetic(groups: int, features: int, shared: int) -> Materials:
    words = np.arange(4 * groups)
    of_group = np.repeat(np.eye(groups)[words // 4], shared, axis=1)
    own = np.repeat(np.eye(len(words)), features - shared, axis=1)
    toml = f"[vocabulary.synthetic]\ngroups = {groups}\nfeatures = {features}\nshared = {shared}\n"
    return Materials(toml, np.hstack([of_group, own]).astype(np.float32), words.reshape(-1, 4))


def mcrae(norms: Path, all_words: bool) -> Materials:
    used = [word for words in MCRAE_SETS.values() for word in words]
    cells: dict[tuple[str, str], float] = {}
    with norms.open(encoding="latin-1", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if all_words or row["Concept"] in used:
                cells.setdefault((row["Concept"], row["Feature"]), float(row["Prod_Freq"]))
    words, rows = np.unique([word for word, _ in cells], return_inverse=True)
    features, columns = np.unique([feature for _, feature in cells], return_inverse=True)
    values = np.zeros((len(words), len(features)), np.float32)
    values[rows, columns] = list(cells.values())
    toml = (
        f"[vocabulary]\nnorms = {json.dumps(str(norms.resolve()))}\n"
        f'words = "{"all" if all_words else "used"}"\n[procedure.sets]\n'
    ) + "".join(f"{name} = {json.dumps(members)}\n" for name, members in MCRAE_SETS.items())
    return Materials(toml, values, np.searchsorted(words, used).reshape(-1, 4))


@dataclass(frozen=True)
class NamingWork:
    materials: Materials
    modified: bool = False
    cross_entropy: bool = False

    def toml(self) -> str:
        return (
            f'[model]\nkind = "seip-{"modified" if self.modified else "extended"}"\n'
            f'rule = "{"cross-entropy" if self.cross_entropy else "squared-error"}"\n'
            f"learning_rate = {LEARNING_RATE}\nnoise = {NOISE}\nboost_rate = {BOOST_RATE}\n"
            f'[procedure]\nkind = "blocked-cyclic"\ncycles = {CYCLES}\n{self.materials.toml}'
        )

    def inputs(self) -> Floats:
        values = self.materials.values
        unit: Floats = values / np.linalg.norm(values, axis=1, keepdims=True)
        return unit

    def sparse_inputs(self) -> tuple[Integers, Floats, Integers]:
        """Each word's features and values, padded with absent features, and how many are real."""
        inputs = self.inputs()
        counts = np.count_nonzero(inputs, axis=1)
        features = np.argsort(inputs == 0, axis=1, kind="stable")[:, : counts.max()].copy()
        return features, np.take_along_axis(inputs, features, axis=1), counts

    def blocks(self) -> Integers:
        """The related sets, then as many mixed ones, dealt from them like cards."""
        sets = self.materials.sets
        return np.vstack([sets, sets.reshape(-1, len(sets)).T])

    def trials(self, epochs: float) -> float:
        """Of one participant, in training and at test."""
        return epochs * len(self.materials.values) + CYCLES * self.blocks().size
