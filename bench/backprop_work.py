"""Backpropagation with momentum, described once for deltalab and for its peers.

Logistic autoencoders with one hidden layer take their patterns in order, and learn after each.
"""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from naming_work import Floats

MOMENTUM = 0.9

# For each layer: networks by sources by nodes, with the bias as the last source.
Weights = list[Floats]


@dataclass(frozen=True)
class BackpropWork:
    inputs: int
    hidden: int
    sweeps: int
    learning_rate: float
    pattern_count: int

    @property
    def sizes(self) -> tuple[int, int, int]:
        return self.inputs, self.hidden, self.inputs

    @property
    def connections(self) -> int:
        return sum((sources + 1) * nodes for sources, nodes in pairwise(self.sizes))

    def patterns(self) -> Floats:
        """Away from 0 and 1, where FANN would clip the slope and learn something else."""
        rng = np.random.default_rng(1)
        return rng.uniform(0.2, 0.8, (self.pattern_count, self.inputs)).round(2).astype(np.float32)

    def write_project(self, folder: Path) -> str:
        """Writes tlearn's files, and returns the experiment that uses them."""
        hidden, last = self.hidden, self.hidden + self.inputs
        (folder / "net.cf").write_text(
            f"NODES:\nnodes = {last}\ninputs = {self.inputs}\noutputs = {self.inputs}\n"
            f"output nodes are {hidden + 1}-{last}\nCONNECTIONS:\ngroups = 0\n1-{last} from 0\n"
            f"1-{hidden} from i1-i{self.inputs}\n{hidden + 1}-{last} from 1-{hidden}\n"
            f"SPECIAL:\nweight_limit = {self.hidden**-0.5:.3f}\n"
        )
        heading = f"distributed\n{self.pattern_count}"
        for name in ("net.data", "net.teach"):
            np.savetxt(folder / name, self.patterns(), "%.2f", header=heading, comments="")
        return (
            f'[model]\nkind = "tlearn"\nproject = "net"\nlearning_rate = {self.learning_rate}\n'
            f"momentum = {MOMENTUM}\n[training]\nsweeps = {self.sweeps}\n"
        )

    def read_weights(self, file: Path) -> Weights:
        """From deltalab's weights.csv."""

        def slot(source: str) -> int:
            if source == "bias":
                return -1
            return int(source[1:]) - 1 if source.startswith("i") else int(source) - 1

        table = np.loadtxt(file, delimiter=",", skiprows=1, converters={2: slot})
        network, node, source = table[:, :3].astype(int).T
        layers = []
        for first, (sources, nodes) in zip((1, self.hidden + 1), pairwise(self.sizes), strict=True):
            own = (node >= first) & (node < first + nodes)
            layer = np.zeros((network.max(), sources + 1, nodes), np.float32)
            layer[network[own] - 1, source[own], node[own] - first] = table[own, 3]
            layers.append(layer)
        return layers

    def outputs(self, weights: Weights) -> Floats:
        """Networks by patterns by outputs."""
        values = self.patterns()
        for layer in weights:
            values = 1 / (1 + np.exp(-(values @ layer[:, :-1] + layer[:, -1:])))
        return values
