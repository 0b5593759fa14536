"""Files, dicts and keywords as one experiment."""

import numbers
import os
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np
import pandas as pd

from deltalab import _core
from deltalab._frames import table_from
from deltalab._result import Result

FilePath: TypeAlias = str | os.PathLike[str]
Experiment: TypeAlias = FilePath | Mapping[str, object] | Result

_DEEPEST = 40
_LONGEST_RANGE = 1_000_000


def source_of(experiment: Experiment | None, keys: Mapping[str, object]) -> _core.Source:
    """The experiment, with `keys` in place of its own."""
    source: _core.Source | None = _core.Source.blank()
    if isinstance(experiment, Result):
        source = experiment._native.experiment()
    elif isinstance(experiment, Mapping):
        source = _core.Source.blank().changed(plain_section(experiment))
    elif experiment is not None:
        source = _core.Source.load(os.fspath(experiment))
    if source is None:
        raise _core.InputError("this result is not of one experiment, so it cannot be run")
    return source.changed(plain_section(keys))


def plain_section(
    section: Mapping[str, object], prefix: str = "", depth: int = 0
) -> dict[str, object]:
    return {str(key): plain(value, f"{prefix}{key}", depth + 1) for key, value in section.items()}


def plain(value: object, key: str, depth: int = 0) -> object:
    """`value` in the few types that the compiled module takes. `key` is for messages."""
    if depth > _DEEPEST:
        raise _core.InputError(f"dicts and lists are nested more than {_DEEPEST} deep")
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    match value:
        case None | bool():
            return value
        case str():
            return str(value)
        case numbers.Integral():
            if not -(2**63) <= int(value) < 2**63:
                raise _core.InputError(f"{key} must be a smaller number")
            return int(value)
        case numbers.Real():
            return float(value)
        case os.PathLike():
            return os.path.abspath(value)
        case pd.DataFrame():
            return table_from(value, f"data frame {key}")
        case Mapping():
            return plain_section(value, f"{key}.", depth)
        case set() | frozenset():
            raise _core.InputError(f"{key} is a set, whose order changes from run to run; sort it")
        case range() if value[_LONGEST_RANGE:]:
            raise _core.InputError(f"the range of {key} has more than {_LONGEST_RANGE:,} values")
        case Iterable() if not isinstance(value, bytes):
            return [plain(item, f"{key} #{at}", depth + 1) for at, item in enumerate(value, 1)]
    raise _core.InputError(f"{key} cannot be of the type {type(value).__name__}")
