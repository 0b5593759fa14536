"""Looking into norms, as `deltalab norms` does."""

from collections.abc import Iterable
from functools import cached_property
from sys import maxsize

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
        self._norms = watched(lambda watch: _core.Norms.open(source, watch))
        self.features = self._norms.features

    @cached_property
    def words(self) -> list[str]:
        """Made when first asked for, since a file of word vectors may have millions."""
        return self._norms.words()

    def info(self) -> pd.DataFrame:
        """One row of counts."""
        return frame_from(watched(self._norms.summary).columns())

    def near(self, word: str, count: int = 10) -> pd.DataFrame:
        """The words that are most like `word`, nearest first."""
        if count < 1:
            raise _core.InputError(f"count must be at least 1, not {count}")
        nearest = watched(lambda watch: self._norms.near(word, min(count, maxsize), watch))
        return frame_from(nearest.columns())

    def distance(self, first: str | Iterable[str], second: str | Iterable[str]) -> pd.DataFrame:
        """One row: how unlike two words are, or two groups of words."""
        groups = word_list(first), word_list(second)
        if not all(groups):
            raise _core.InputError("a group needs at least one word")
        return frame_from(watched(lambda watch: self._norms.distance(*groups, watch)).columns())

    def __repr__(self) -> str:
        return f"<Vocabulary of {self._norms.word_count()} words and {len(self.features)} features>"
