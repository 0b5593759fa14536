"""Backpropagation against its peers."""

from dataclasses import dataclass

import backprop_jax
import numpy as np
from backprop_fann import Fann
from backprop_work import BackpropWork, Weights
from measuring import Bench, timed


@dataclass(frozen=True)
class BackpropRow:
    title: str
    work: BackpropWork
    networks: int


ROWS = {
    "autoencoders": BackpropRow("10,000 networks 4-3-4", BackpropWork(4, 3, 4000, 0.3, 8), 10000),
    "network-150": BackpropRow(
        "one network 29-150-29", BackpropWork(29, 150, 100000, 0.02, 100), 1
    ),
    "network-500": BackpropRow(
        "one network 500-500-500", BackpropWork(500, 500, 3000, 0.002, 100), 1
    ),
}

# The peers train the first so many networks, since each takes the same time.
FANN_NETWORKS = 500
JAX_NETWORKS = 2 * backprop_jax.BATCH


def compare(row: BackpropRow, bench: Bench) -> dict[str, float]:
    """Nanoseconds a weight update, for deltalab and each peer."""
    work = row.work
    toml = work.write_project(bench.folder)
    checked = min(row.networks, JAX_NETWORKS)

    def weights_after(sweeps: int) -> Weights:
        bench.experiment(toml, checked, "output.weights=true", f"training.sweeps={sweeps}")
        return work.read_weights(bench.folder / "out" / "weights.csv")

    start = weights_after(0)
    expected = work.outputs(weights_after(work.sweeps))

    def per_update(seconds: float, networks: int) -> float:
        return 1e9 * seconds / (networks * work.sweeps * work.connections)

    def judged(peer: str, seconds: float, final: Weights) -> float:
        """From the same weights and patterns, a peer must learn the same outputs."""
        most_difference = 1e-3
        networks = len(final[0])
        difference = np.abs(work.outputs(final) - expected[:networks]).max()
        if not difference <= most_difference:
            raise SystemExit(f"{peer}'s outputs differ from deltalab's by {difference}")
        return per_update(seconds, networks)

    def own() -> float:
        start_up = bench.experiment(toml, 1, "training.sweeps=0").processor
        return per_update(bench.experiment(toml, row.networks).processor - start_up, row.networks)

    fann = Fann(work, bench.folder)
    train_in_jax = backprop_jax.trainer(work, start)
    return bench.best(
        {
            "deltalab": own,
            "FANN": lambda: judged("FANN", *fann.train([layer[:FANN_NETWORKS] for layer in start])),
            "JAX": lambda: judged("JAX", *timed(train_in_jax)),
        }
    )


def table_row(row: BackpropRow, times: dict[str, float]) -> dict[str, str]:
    own = times["deltalab"]
    peers = {
        name: f"{1e3 / times[name]:,.0f} ({times[name] / own:.1f}x)" for name in ("FANN", "JAX")
    }
    return {"work": row.title, "deltalab": f"{1e3 / own:,.0f}"} | peers
