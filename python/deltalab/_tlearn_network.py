"""One network of a tlearn project, stepped from Python."""

import math
import threading
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from deltalab import _core
from deltalab._copying import CopyableNetwork
from deltalab._frames import frame_from
from deltalab._settings import Experiment, FilePath, plain, plain_section, source_of
from deltalab._watching import watched

# Symbols, or a number for each unit.
Pattern: TypeAlias = str | Iterable[float]


class Presentation(NamedTuple):
    """What a network did with one pattern, before it learnt from it."""

    response: str | None  # the nearest symbols, if the project has any
    outputs: "pd.Series[float]"
    activations: "pd.Series[float]"  # of every input and node
    error: float  # NaN without a target


def _cell(pattern: Pattern) -> str:
    """As a table of patterns would hold it. NaN is "don't care"."""
    if isinstance(pattern, str):
        return pattern
    return " ".join("*" if math.isnan(value) else repr(float(value)) for value in pattern)


def _within(section: str, keys: Mapping[str, object]) -> dict[str, object]:
    return {section: plain_section(keys, f"{section}.")} if keys else {}


class TlearnNetwork(CopyableNetwork[_core.TlearnNetwork]):
    """One participant of a tlearn experiment, untrained. The experiment is given as to `run`."""

    def __init__(
        self, experiment: Experiment | None = None, /, *, participant: int = 1, **keys: object
    ) -> None:
        source = source_of(experiment, keys)
        self._network = watched(lambda watch: _core.TlearnNetwork.make(source, participant, watch))
        self._lock = threading.Lock()  # the compiled network runs without the GIL
        self.seed = self._network.seed
        self.phases = tuple(self._network.phases)
        self.units = frame_from(self._network.units().columns()).set_index("node")

    @property
    def sweeps(self) -> int:
        """How many patterns it has learnt from since it was made."""
        with self._lock:
            return self._network.sweeps

    def enter(self, phase: str) -> None:
        """Takes that phase's keys from now on. It starts in the first."""
        with self._lock:
            watched(lambda watch: self._network.enter_phase(phase, watch))

    def train(self, sweeps: int | None = None, **keys: object) -> pd.DataFrame:
        """Trains for `sweeps`, or as long as the phase says, and returns the error curve.

        Keys are those of a phase, such as `only={"kind": "new"}` or `model={"momentum": 0.5}`, and
        hold for this call. Calls with the same keys go on as one piece of training would.
        """
        count, changes = plain(sweeps, "sweeps"), plain_section(keys)
        if count is not None and (isinstance(count, bool) or not isinstance(count, int)):
            raise _core.InputError(f"sweeps must be a whole number, not {sweeps!r}")
        with self._lock:
            curve = watched(lambda watch: self._network.train(count, changes, watch))
        return frame_from(curve.columns())

    def lesion(self, **keys: object) -> pd.DataFrame:
        """Makes the phase's lesion, or one by the keys of [lesion], and lists what was lost."""
        changes = _within("lesion", keys)
        with self._lock:
            return frame_from(watched(lambda watch: self._network.lesion(changes, watch)).columns())

    def test(self, **keys: object) -> pd.DataFrame:
        """The rows of trials.csv, without learning. Keys of [test] hold for this call."""
        return self._tested("trials", keys)

    def activations(self, **keys: object) -> pd.DataFrame:
        """As `test`, but with a row for each pattern under its item, and a column for each node."""
        rows = self._tested("activations", keys)
        nodes = self.units.index[self.units["role"] != "input"]
        return pd.DataFrame(
            rows["activation"].to_numpy().reshape(-1, len(nodes)),
            index=pd.Index(rows["item"][:: len(nodes)], name="item"),
            columns=nodes,
        )

    def _tested(self, table: str, keys: Mapping[str, object]) -> pd.DataFrame:
        changes = _within("test", keys)
        with self._lock:
            rows = watched(lambda watch: self._network.test(table, changes, watch))
        return frame_from(rows.columns())

    def respond(self, pattern: Pattern) -> Presentation:
        """Presents one pattern without learning; or a sequence, and returns its last sweep.

        Context carries over from one `respond` to the next, apart from that of learning.
        """
        return self._present(_cell(pattern), None)

    def learn(self, pattern: Pattern, target: Pattern) -> Presentation:
        """One sweep of training, with the model keys of the last `train`."""
        return self._present(_cell(pattern), _cell(target))

    def _present(self, pattern: str, target: str | None) -> Presentation:
        with self._lock:
            values, response, error = self._network.present(pattern, target)
        activations = pd.Series(values, index=self.units.index, name="activation")
        outputs = activations[self.units["role"] == "output"]
        return Presentation(response or None, outputs, activations, error)

    def reset(self) -> None:
        """Zeroes the context before the next `respond` and the next `learn`."""
        with self._lock:
            self._network.reset()

    @property
    def weights(self) -> pd.DataFrame:
        """A copy of the weights, as in weights.csv: `to`, `from` and `weight`.

        To change them, assign such a table, or a number for each row. What a lesion cut stays 0.
        """
        with self._lock:
            return frame_from(self._network.connections().columns())

    @weights.setter
    def weights(self, values: pd.DataFrame | ArrayLike) -> None:
        if isinstance(values, pd.DataFrame):
            values = self._in_own_order(values)
        cells: list[float] = np.asarray(values, dtype=np.float64).ravel().tolist()
        with self._lock:
            self._network.set_weights(cells)

    def _in_own_order(self, table: pd.DataFrame) -> list[float]:
        ends = ["to", "from"]
        own = list(frame_from(self._network.wiring().columns())[ends].astype(str).itertuples(False))
        if {*ends, "weight"} <= set(table.columns) and len(table) == len(own):
            given = dict(
                zip(table[ends].astype(str).itertuples(False), table["weight"], strict=True)
            )
            if set(given) == set(own):
                return [given[connection] for connection in own]
        raise _core.InputError(
            "a table of weights needs the columns to, from and weight, and one row for each of the "
            f"network's {len(own)} connections"
        )

    def save_weights(self, file: FilePath) -> None:
        """Writes a .wts file, which `model.weights` and `deltalab tlearn -l` load."""
        with self._lock:
            self._network.save_weights(file)

    def __repr__(self) -> str:
        inputs = (self.units["role"] == "input").sum()
        return f"<TlearnNetwork of {inputs} inputs and {len(self.units) - inputs} nodes>"
