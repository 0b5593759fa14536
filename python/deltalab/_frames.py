"""DataFrames as deltalab's tables, and back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from deltalab import _core

if TYPE_CHECKING:
    from deltalab._core import _Column

_LARGEST_EXACT_INTEGER = 2**53


def table_from(frame: pd.DataFrame, name: str) -> _core.Table:
    """`name` is what messages call it. An index that only numbers the rows is left out."""
    index = frame.index
    series = [frame.iloc[:, place] for place in range(frame.shape[1])]
    if any(index.names) or not pd.api.types.is_integer_dtype(index):
        labels = [index.get_level_values(level).to_series() for level in range(index.nlevels)]
        series = [each for each in labels if each.name not in frame.columns] + series
    columns = [_column_from(each, name) for each in series]

    names = [column[0] for column in columns if column[0]]
    if len(set(names)) < len(names):
        repeated = next(each for each in names if names.count(each) > 1)
        raise _core.InputError(f"{name}: two columns are called '{repeated}'; rename one")
    if not columns:
        raise _core.InputError(f"{name}: it has no columns")
    # As in a file, a row with nothing in it does not count.
    filled = np.logical_or.reduce([~np.isnan(column[2]) for column in columns])
    return _core.Table(name, [(n, kind, values[filled], text) for n, kind, values, text in columns])


def _column_from(series: pd.Series[Any], frame_name: str) -> _Column:
    name = "" if series.name is None else str(series.name)
    series = series.infer_objects()
    if series.dtype.kind in "biuf":
        values = series.to_numpy(dtype=np.float64, na_value=np.nan)
        if np.isinf(values).any():
            row = np.isinf(values).argmax() + 1
            raise _core.InputError(f"{frame_name}, row {row}: the column '{name}' is infinite")
        if series.dtype.kind == "f":
            return name, "real", values, []
        if not (np.abs(values) >= _LARGEST_EXACT_INTEGER).any():
            return name, "integer", values, []
    codes, levels = pd.factorize(series.astype(object).map(_text_of, na_action="ignore"))
    return name, "text", np.where(codes < 0, np.nan, codes), list(levels)


def _text_of(cell: object) -> str:
    return str(int(cell) if isinstance(cell, bool | np.bool_) else cell)


def frame_from(columns: Sequence[_Column]) -> pd.DataFrame:
    """The columns get the types that pandas.read_csv would give them."""
    return pd.DataFrame({column[0]: _cells_of(column) for column in columns}, copy=False)


def _cells_of(column: _Column) -> NDArray[Any]:
    _, kind, values, levels = column
    missing = np.isnan(values)
    if kind == "text":
        codes = np.where(missing, len(levels), values).astype(np.intp)
        return np.array([*levels, np.nan], dtype=object)[codes]
    return values.astype(np.int64 if kind == "integer" and not missing.any() else np.float64)


def read_frame(file: BinaryIO, header: Sequence[_Column], verbatim: bool) -> pd.DataFrame:
    """A table that deltalab wrote, in which a word such as `null` or `007` stays a word."""
    types = {name: "float64" for name, kind, _, _ in header if kind == "real"}
    texts = [name for name, kind, _, _ in header if kind == "text"]
    frame = pd.read_csv(
        file,
        header=0,
        names=[column[0] for column in header],
        dtype=types | dict.fromkeys(texts, "str"),
        keep_default_na=False,
        na_values=[""],
    )
    for name in [] if verbatim else texts:
        if any(text.startswith("'") for text in frame[name].dropna().unique()):
            frame[name] = frame[name].str.replace(r"^'('*[-=+@\t\r])", r"\1", regex=True)
    return frame
