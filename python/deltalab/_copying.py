"""Copying for the classes that step a compiled network."""

import copy
import threading
from typing import Generic, Self, TypeVar

from deltalab import _core

Compiled = TypeVar("Compiled", _core.Network, _core.TlearnNetwork)


class CopyableNetwork(Generic[Compiled]):
    """A copy shares nothing that changes, however it is made."""

    _network: Compiled
    _lock: threading.Lock

    def copy(self) -> Self:
        """A network that goes on by itself, from the very same state and random streams."""
        return copy.copy(self)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        with self._lock:
            vars(twin).update(vars(self), _network=self._network.copy(), _lock=threading.Lock())
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return copy.copy(self)
