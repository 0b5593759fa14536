"""What a job returns."""

from __future__ import annotations

import html
import io
import json
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Any

import pandas as pd

from deltalab import _core
from deltalab._figures import save_figure
from deltalab._frames import frame_from, read_frame
from deltalab._watching import DeltalabWarning, watched

if TYPE_CHECKING:
    from deltalab._core import _Column

_ROWS_PRINTED = 20
_LARGEST_TABLE_HELD = 1_000_000  # bytes


def _framed(page: str, title: str, height: int) -> str:
    """A whole page inside a notebook, whose styles and scripts it can neither meet nor reach."""
    return (
        f'<iframe title="{html.escape(title)}" sandbox="allow-scripts allow-downloads" '
        f'style="width: 100%; height: {height}px; border: 0; resize: vertical" '
        f'srcdoc="{html.escape(page)}"></iframe>'
    )


class Chart:
    """One of a report's charts. A notebook draws it."""

    def __init__(self, chart: _core.Chart) -> None:
        self._chart = chart
        self.title = chart.title

    @property
    def data(self) -> pd.DataFrame:
        """The numbers behind it, for drawing it another way."""
        return frame_from(self._chart.data.columns())

    def save(self, path: str | os.PathLike[str], *, dpi: float = 300) -> None:
        """Writes the chart as SVG, PNG or PDF, by the ending of `path`. `dpi` is a PNG's.

        This needs two more packages, which come with the extra `figures`.
        """
        for note in save_figure(self._chart.json(), Path(path), dpi):
            warnings.warn(f"{self.title}: {note}", DeltalabWarning, stacklevel=2)

    def __repr__(self) -> str:
        return f"<Chart {self.title!r}>"

    def _repr_html_(self) -> str:
        return _framed(self._chart.html(), self.title, 620)


class _Folder:
    """A run's tables on disk, where a later run may replace them.

    Small ones are held from the start. A large one is read only while the folder is this run's.
    """

    def __init__(self, path: Path, native: _core.Result) -> None:
        self._path = path
        self._record = json.loads(native.record())
        files = {name: path / f"{name}.csv" for name in native.table_names()}
        self._held = {
            name: file.read_bytes()
            for name, file in files.items()
            if file.stat().st_size <= _LARGEST_TABLE_HELD
        }

    def read(self, name: str, header: Sequence[_Column]) -> pd.DataFrame:
        verbatim = self._record["parameters"]["output"]["verbatim"]
        if name in self._held:
            return read_frame(io.BytesIO(self._held[name]), header, verbatim)
        # Opened first: an open file stays the same, whatever then happens to the folder.
        with suppress(FileNotFoundError), (self._path / f"{name}.csv").open("rb") as file:
            if json.loads((self._path / "run.json").read_bytes()) == self._record:
                return read_frame(file, header, verbatim)
        raise _core.InputError(
            f"the table '{name}' of this run is not in '{self._path}' any more, because the folder "
            "was replaced or moved. Give each run a folder of its own; deltalab.run(result) makes "
            "this one again"
        )


class _Tables(Mapping[str, pd.DataFrame]):
    """Makes each DataFrame when it is first asked for."""

    def __init__(self, native: _core.Result, folder: Path | None) -> None:
        self._native = native
        self._folder = _Folder(folder, native) if folder and not native.has_rows else None
        self._places = {name: place for place, name in enumerate(native.table_names())}
        self._made: dict[str, pd.DataFrame] = {}

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self._made:
            columns = self._native.columns(self._places[name])
            self._made[name] = (
                self._folder.read(name, columns) if self._folder else frame_from(columns)
            )
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __repr__(self) -> str:
        return f"<tables: {', '.join(self)}>"


class Result:
    """Tables, findings and a report. A notebook shows the report.

    Each CSV file that the command would write is a DataFrame of the same name: `result.trials`,
    or `result.tables["trials"]`. `methods` is a paragraph for a paper, with its references.
    """

    def __init__(self, native: _core.Result, folder: str | os.PathLike[str] | None = None) -> None:
        self._native = native
        self.folder = None if folder is None else Path(folder).resolve()
        self.tables: Mapping[str, pd.DataFrame] = _Tables(native, self.folder)
        self.findings = native.findings
        self.methods = native.methods

    def __getattr__(self, name: str) -> pd.DataFrame:
        tables: Mapping[str, pd.DataFrame] = vars(self).get("tables", {})
        if name not in tables:
            raise AttributeError(f"this result has no table '{name}'; it has {', '.join(tables)}")
        return tables[name]

    def __getstate__(self) -> dict[str, object]:
        # Charts hold compiled objects, and are made again when they are asked for.
        return {name: value for name, value in vars(self).items() if name != "charts"}

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *filter(str.isidentifier, self.tables)]

    @cached_property
    def record(self) -> dict[str, Any]:
        """Where the result came from, as in run.json: the seed, every parameter, the inputs."""
        record: dict[str, Any] = json.loads(self._native.record())
        return record

    @cached_property
    def charts(self) -> list[Chart]:
        """The report's charts, in its order."""
        return [Chart(chart) for chart in self._native.charts()]

    def chart(self, title: str) -> Chart:
        """The first of the report's charts with this title."""
        for chart in self.charts:
            if chart.title == title:
                return chart
        titles = ", ".join(repr(chart.title) for chart in self.charts) or "none"
        raise _core.InputError(f"this result has no chart {title!r}; it has {titles}")

    def save(self, folder: str | os.PathLike[str], *, force: bool = False) -> None:
        """Writes the files that the command would have. `force` replaces an earlier result."""
        if self.folder is not None:
            raise _core.InputError(f"this result is already in '{self.folder}'")
        watched(lambda watch: self._native.save(_core.Destination(folder, force), watch))

    def to_json(self) -> str:
        """The tables, findings, report and record as one JSON text."""
        if not self._native.has_rows:
            raise _core.InputError(f"the rows are in '{self.folder}'; JSON needs a run in memory")
        return self._native.json()

    def __repr__(self) -> str:
        lines = list(self.findings)
        if headline := self._native.headline():
            lines.append(self.summary[headline].to_string(index=False, max_rows=_ROWS_PRINTED))
        return "\n".join([*lines, shorten(f"Tables: {', '.join(self.tables)}", 200)])

    def _repr_html_(self) -> str:
        return _framed(self._native.html(), "deltalab report", 800)
