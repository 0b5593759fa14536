"""The commands, as functions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from deltalab import _core
from deltalab._result import Result
from deltalab._settings import Experiment, FilePath, plain, plain_section, source_of
from deltalab._watching import watched

if TYPE_CHECKING:
    from distributed import Client

_MOST_THREADS = 1024


def _thread_count(threads: int | None) -> int:
    if threads is not None and not 1 <= threads <= _MOST_THREADS:
        raise _core.InputError(f"threads must be from 1 to {_MOST_THREADS}, not {threads}")
    return threads or 0


def init(template: str, folder: FilePath | None = None) -> list[Path]:
    """Writes a commented experiment to start from, as `deltalab init` does, and lists its files."""
    return _core.write_template(template, template if folder is None else folder)


def run(
    experiment: Experiment | None = None,
    /,
    *,
    folder: FilePath | None = None,
    force: bool = False,
    client: Client | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    **keys: object,
) -> Result:
    """Runs an experiment.

    Args:
        experiment: An experiment file or run.json, a dict of the same keys, or an earlier result.
        folder: Where to write the tables as they come, in place of keeping them in memory. The
            same call resumes a run that was stopped.
        force: Whether to replace an earlier result in `folder`.
        client: A Dask client whose workers do the simulating.
        threads: How many to use without a client. The default is one a processor.
        progress: Whether to draw a bar. The default is to do so in terminals and notebooks.
        **keys: Keys that add to the experiment's or replace them, such as `seed=1` or
            `model={"noise": 0.1}`. None takes a key away. A DataFrame can stand for any table file.
    """
    source = source_of(experiment, keys)
    count = _thread_count(threads)
    destination = None if folder is None else _core.Destination(folder, force)
    prepared = watched(lambda watch: _core.Run.prepare(source, destination, watch), progress)
    if client is None:
        native = watched(lambda watch: prepared.here(count, watch), progress)
    else:
        from deltalab._dask import Chunks  # Dask is optional

        with Chunks(client, prepared) as chunks:
            native = watched(lambda watch: prepared.gather(chunks.fetch, watch), progress)
    return Result(native, folder)


def design(
    norms: FilePath | pd.DataFrame | None = None,
    sets: int | None = None,
    size: int | None = None,
    *,
    pilot: Result | FilePath | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    **keys: object,
) -> Result:
    """Chooses `sets` sets of `size` related words, and makes trial lists. `run` takes the result.

    `keys` may have a `design` section, such as `design={"pool": pictures}`. All other keys pass
    into the experiment, such as `procedure={"kind": "continuous"}`. `norms` may be left out if
    `design` has `categories` or a `pool`, or `vocabulary` has `vectors`. `pilot` is the result of
    `fit` on a pilot study, or its folder, from which milliseconds and power are predicted.
    """
    basics = {"vocabulary.norms": norms, "design.sets": sets, "design.size": size}
    if isinstance(pilot, Result) and "pilot" not in pilot.tables:
        raise _core.InputError("pilot must be the result of deltalab.fit")
    link = pilot.pilot if isinstance(pilot, Result) else pilot
    request = source_of({**basics, "design.pilot": link}, keys)
    count = _thread_count(threads)
    return Result(watched(lambda watch: _core.design(request, count, watch), progress))


Free = str | Iterable[str] | Mapping[str, tuple[float, float]]


def _free_keys(free: Free) -> list[str]:
    if isinstance(free, Mapping):
        return [f"{key}={low}:{high}" for key, (low, high) in free.items()]
    return [free] if isinstance(free, str) else list(free)


def fit(
    experiment: Experiment | None = None,
    /,
    data: FilePath | Iterable[FilePath] | pd.DataFrame | None = None,
    free: Free = (),
    *,
    free_by_group: Free = (),
    columns: Mapping[str, object] | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    **keys: object,
) -> Result:
    """Fits a model to naming or looking times. The estimates are in the result's table `fit`.

    Args:
        experiment: As for `run`, and so are `threads`, `progress` and `keys`.
        data: People's trials: a data frame, a file, a folder of files, or several files.
        free: The keys to estimate, or a dict of each one's lowest and highest value.
        free_by_group: The same, for keys that have a value for each group of infants.
        columns: Keys of the [data] section, such as `{"rt": "latency"}`.
    """
    if data is not None and not isinstance(data, str | os.PathLike | pd.DataFrame):
        # Sorted, since glob gives files in an order that differs between machines.
        data = sorted(os.path.abspath(file) for file in data)
    section = {**(columns or {}), **({} if data is None else {"file": data})}
    source = source_of(experiment, {**keys, "data": section})
    names, by_group = _free_keys(free), _free_keys(free_by_group)
    count = _thread_count(threads)
    return Result(watched(lambda watch: _core.fit(source, names, by_group, count, watch), progress))


def replicate(
    *studies: FilePath,
    norms: FilePath | pd.DataFrame | None = None,
    data: FilePath | pd.DataFrame | Mapping[str, object] | None = None,
    folder: FilePath | None = None,
    force: bool = False,
    threads: int | None = None,
    progress: bool | None = None,
    **keys: object,
) -> Result:
    """Runs studies, by default all that are bundled, and judges their claims.

    The result has the table `claims` and, unless they go to `folder`, every experiment's tables as
    "STUDY/EXPERIMENT/TABLE". `keys` change every experiment that has them. `data` is for the
    studies that are fitted; as a dict it is keys of [data], like the others.
    """
    if isinstance(data, Mapping):
        keys["data"], data = data, None
    changes: dict[str, object] = {}
    for key, value in plain_section(keys).items():
        if isinstance(value, dict):
            changes |= {f"{key}.{name}": item for name, item in value.items()}
        else:
            changes[key] = value
    names, words = [os.fspath(study) for study in studies], plain(norms, "norms")
    times = plain(data, "data")
    destination = None if folder is None else _core.Destination(folder, force)
    count = _thread_count(threads)
    native = watched(
        lambda watch: _core.replicate(names, words, times, changes, destination, count, watch),
        progress,
    )
    return Result(native, folder)


def cluster(
    vectors: FilePath | pd.DataFrame | NDArray[np.floating[Any]],
    names: FilePath | Iterable[str] | None = None,
    *,
    items: Iterable[str] | None = None,
    **file: object,
) -> Result:
    """The cluster tree and principal components of vectors, as `deltalab cluster` finds them.

    Args:
        vectors: A file, or a table or array with a row for each vector.
        names: A name for each, or a names file. Vectors with one name are averaged.
        items: The names of those to keep.
        **file: What settles how a table is read, such as `sheet` or `encoding`.
    """
    if isinstance(vectors, np.ndarray):
        vectors = pd.DataFrame(vectors).add_prefix("x")
    keys = {"vectors": vectors, "names": names, "items": items, "file": file}
    request = source_of(None, {key: value for key, value in keys.items() if value is not None})
    return Result(watched(lambda watch: _core.cluster(request, watch)))
