"""Looking into norms, as `deltalab norms` does."""

from collections.abc import Iterable

import pandas as pd

from deltalab import _core
from deltalab._frames import frame_from
from deltalab._settings import FilePath, source_of
from deltalab._watching import watched


def word_list(words: str | Iterable[str]) -> list[str]:
    return [words] if isinstance(words, str) else [str(word) for word in words]


class Vocabulary:
    """Words and their features. `keys` are those of an experiment's [vocabulary] section."""

    def __init__(self, norms: FilePath | pd.DataFrame | None = None, **keys: object) -> None:
        source = source_of(None, {"vocabulary": {"norms": norms, **keys}})
        self._vocabulary = watched(lambda watch: _core.Vocabulary.open(source, watch))
        self.words = self._vocabulary.words
        self.features = self._vocabulary.features

    def info(self) -> pd.DataFrame:
        """One row of counts."""
        return frame_from(self._vocabulary.summary().columns())

    def near(self, word: str, count: int = 10) -> pd.DataFrame:
        """The words that are most like `word`, nearest first."""
        if count < 1:
            raise _core.InputError(f"count must be at least 1, not {count}")
        return frame_from(self._vocabulary.near(word, min(count, len(self.words))).columns())

    def distance(self, first: str | Iterable[str], second: str | Iterable[str]) -> pd.DataFrame:
        """One row: how unlike two words are, or two groups of words."""
        groups = word_list(first), word_list(second)
        if not all(groups):
            raise _core.InputError("a group needs at least one word")
        return frame_from(self._vocabulary.distance(*groups).columns())

    def __repr__(self) -> str:
        return f"<Vocabulary of {len(self.words)} words and {len(self.features)} features>"
