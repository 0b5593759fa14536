"""A run's chunks from Dask workers. They pass through the same fold as local ones.

Everything is a task, and nothing is scattered, so Dask can redo whatever a lost worker held.
"""

# Before Dask 2025.11, Future[...] cannot be evaluated.
from __future__ import annotations

import asyncio
import concurrent.futures
import itertools
import time
from collections import deque
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple, Self

from distributed import Client, Future, get_worker

from deltalab import _core

# A batch is long enough to hide the scheduler's cost, and small enough to send and to lose.
_BATCH_SECONDS = 0.25
_BATCH_BYTES = 8_000_000
_BATCHES_PER_THREAD = 3
_WAIT_SECONDS = 0.1


@dataclass
class _Job:
    """All that a worker needs, with the input files themselves, so it needs no shared disk."""

    experiment: str
    files: dict[str, bytes]
    version: str
    arithmetic: str
    fingerprint: str

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def run(self) -> _core.Run:
        self._require("deltalab version", _core.version(), self.version)
        self._require("arithmetic class", _core.arithmetic_class(), self.arithmetic)
        source = _core.Source.unpack(self.experiment, self.files)
        run = _core.Run.prepare(source, None, _core.Watch())
        self._require("fingerprint of the experiment", run.fingerprint(), self.fingerprint)
        return run

    @staticmethod
    def _require(what: str, workers: str, clients: str) -> None:
        if workers != clients:
            raise _core.InputError(
                f"the Dask worker at {get_worker().address} cannot take part: its {what} is "
                f"{workers}, and the client's is {clients}, so their results would not match"
            )


class _Batch(NamedTuple):
    chunks: list[bytes]
    seconds: float


def _simulate(job: _Job, first: int, end: int) -> _Batch:
    run, watch = job.run, _core.Watch()
    start = time.perf_counter()
    chunks = [run.simulate(chunk, watch) for chunk in range(first, end)]
    return _Batch(chunks, time.perf_counter() - start)


def _size_after(batch: _Batch) -> int:
    size, seconds = sum(map(len, batch.chunks)), max(batch.seconds, 1e-6)
    return int(len(batch.chunks) * min(_BATCH_SECONDS / seconds, _BATCH_BYTES / size))


def _start_transfer(batch: Future[_Batch]) -> concurrent.futures.Future[_Batch]:
    """Dask's own result(timeout) cancels the transfer, so a slow one would never end."""
    gathering = batch.client.gather(batch, asynchronous=True)
    return asyncio.run_coroutine_threadsafe(gathering, batch.client.loop.asyncio_loop)


class Chunks:
    """Keeps the workers a few batches ahead of the fold, so that memory does not grow."""

    def __init__(self, client: Client, run: _core.Run) -> None:
        self._client = client
        self._count = run.chunk_count()
        self._job = client.submit(
            _Job,
            *run.pack(),
            _core.version(),
            _core.arithmetic_class(),
            run.fingerprint(),
            pure=False,
        )
        self._submitted = 0
        self._turns = itertools.count()
        self._batch_size = 1
        self._pending: deque[Future[_Batch]] = deque()
        self._transfer: concurrent.futures.Future[_Batch] | None = None  # of the first pending
        self._ready: deque[bytes] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        if self._transfer:
            self._transfer.cancel()
        # Unlike cancelling, this needs no answer from a scheduler that may have gone.
        for future in self._pending:
            future.release()
        self._job.release()

    def fetch(self, chunk: int) -> bytes | None:
        """The chunk, or None if it does not come at once. Chunks are asked for in order."""
        if not self._ready:
            self._submitted = max(self._submitted, chunk)  # a resumed run starts part of the way
            self._submit_more()
            self._transfer = self._transfer or _start_transfer(self._pending[0])
            if not concurrent.futures.wait([self._transfer], _WAIT_SECONDS).done:
                return None
            batch, self._transfer = self._transfer.result(), None
            self._pending.popleft()
            self._ready.extend(batch.chunks)
            self._batch_size = _size_after(batch)
        return self._ready.popleft()

    def _submit_more(self) -> None:
        # Asked anew each time, because workers come and go.
        threads = [name for name, count in self._client.nthreads().items() for _ in range(count)]
        window = _BATCHES_PER_THREAD * max(1, len(threads))
        while len(self._pending) < window and self._submitted < self._count:
            first = self._submitted
            self._submitted += max(1, min(self._batch_size, (self._count - first) // window))
            # Left to itself, Dask would heap the batches on the worker that holds the job.
            preferred = [threads[next(self._turns) % len(threads)]] if threads else None
            self._pending.append(
                self._client.submit(
                    _simulate,
                    self._job,
                    first,
                    self._submitted,
                    pure=False,
                    priority=-first,
                    workers=preferred,
                    allow_other_workers=preferred is not None,
                )
            )
