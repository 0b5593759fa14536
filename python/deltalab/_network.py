"""One naming network, stepped from Python."""

import threading
from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from deltalab import _core
from deltalab._copying import CopyableNetwork
from deltalab._frames import frame_from
from deltalab._settings import Experiment, plain, plain_section, source_of
from deltalab._vocabulary import word_list
from deltalab._watching import watched

_UNWATCHED = _core.Watch()


def _numbers(values: ArrayLike, labels: list[tuple[str, ...]], what: str) -> list[float]:
    """The cells in the order of `labels`, which has the names along each axis."""
    if isinstance(values, pd.Series | pd.DataFrame):
        for axis, (own, names) in enumerate(zip(values.axes, labels, strict=False)):
            if own.equals(pd.RangeIndex(len(own))):
                continue
            if len(own) != len(names) or set(own) != set(names):
                raise _core.InputError(
                    f"the labels of {what} must be the network's, such as {names[0]!r}"
                )
            values = values.take(own.get_indexer(pd.Index(names)), axis=axis)  # type: ignore[arg-type]
    shape = tuple(map(len, labels))
    array = np.asarray(values, dtype=np.float64)
    if array.shape != shape:
        raise _core.InputError(f"{what} must have the shape {shape}, not {array.shape}")
    cells: list[float] = array.ravel().tolist()
    return cells


class Trial(NamedTuple):
    """As a row of trials.csv. In an omission, `response` is None and `boosts` is NaN."""

    word: str
    response: str | None
    correct: bool
    boosts: float
    activation: float


class Network(CopyableNetwork[_core.Network]):
    """One simulated participant of a naming experiment, untrained.

    The experiment is given as to `run`. It needs no procedure; without one, the network learns
    `vocabulary.words`, or else every word.
    """

    def __init__(
        self, experiment: Experiment | None = None, /, *, participant: int = 1, **keys: object
    ) -> None:
        source = source_of(experiment, keys)
        self._network = watched(lambda watch: _core.Network.make(source, participant, watch))
        self._lock = threading.Lock()  # the compiled network runs without the GIL
        self.words = tuple(self._network.vocabulary.words)
        self.features = tuple(self._network.vocabulary.features)
        self.seed = self._network.seed

    def train(self, epochs: int | None = None) -> NDArray[np.float64]:
        """Trains as the experiment says, or for `epochs`. Returns each epoch's accuracy."""
        count = plain(epochs, "epochs")
        with self._lock:
            return np.array(watched(lambda watch: self._network.train(count, watch)))

    def name(self, word: str, **test: object) -> Trial:
        """One trial, with learning. Keys of [test], such as `learning="off"`, hold for it alone."""
        with self._lock:
            cells = self._network.name([word], plain_section(test), _UNWATCHED)
        return self._trial(cells)

    def name_input(self, values: ArrayLike, word: str | None = None, **test: object) -> Trial:
        """One trial on any picture, given as a value for each of `features`.

        With a `word`, that is the right answer, and the network learns. Without, it only responds:
        the trial's `word` is then empty, `correct` is False, and `activation` is NaN.
        """
        cells = _numbers(values, [self.features], "an input")
        with self._lock:
            return self._trial(self._network.name_input(cells, word, plain_section(test)))

    def _trial(self, cells: NDArray[np.float64]) -> Trial:
        target, response, boosts, activation = cells.tolist()
        word = self.words[int(target)] if target >= 0 else ""
        said = self.words[int(response)] if response >= 0 else None
        return Trial(word, said, said == word, boosts, activation)

    def pause(self, trials: float | Literal["long"], **test: object) -> None:
        """Lets as much time pass as so many trials take. It matters only with `test.forgetting`."""
        with self._lock:
            self._network.pause(plain(trials, "trials"), plain_section(test))

    def name_all(self, words: Iterable[str], **test: object) -> pd.DataFrame:
        """As `name` for each word in turn, with a row for each."""
        names, changes = word_list(words), plain_section(test)
        with self._lock:
            cells = watched(lambda watch: self._network.name(names, changes, watch))
        target, response, boosts, activation = cells.reshape(-1, 4).T
        return frame_from(
            [
                ("word", "text", target, list(self.words)),
                ("response", "text", np.where(response < 0, np.nan, response), list(self.words)),
                ("correct", "integer", (response == target).astype(np.float64), []),
                ("boosts", "real", boosts, []),
                ("activation", "real", activation, []),
            ]
        )

    def clear_residual(self) -> None:
        """Forgets the last picture's residual activation, as at the start of a block."""
        with self._lock:
            self._network.clear_residual()

    @property
    def weights(self) -> NDArray[np.float64]:
        """The weights as they are now, `words` by `features`, as a read-only copy.

        Assign a whole array to change them. None of the new weights fades.
        """
        with self._lock:
            return self._by_word(self._network.weights())

    @weights.setter
    def weights(self, values: ArrayLike) -> None:
        cells = _numbers(values, [self.words, self.features], "the weights")
        with self._lock:
            self._network.set_weights(cells)

    @property
    def inputs(self) -> NDArray[np.float64]:
        """What the network sees of each word, `words` by `features`."""
        return self._by_word(self._network.inputs())

    def _by_word(self, cells: NDArray[np.float64]) -> NDArray[np.float64]:
        cells.flags.writeable = False  # so that nobody takes an assignment for a lesion
        return cells.reshape(len(self.words), len(self.features))

    def __repr__(self) -> str:
        return f"<Network of {len(self.words)} words and {len(self.features)} features>"
