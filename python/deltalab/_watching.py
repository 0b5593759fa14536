"""Long calls: progress, warnings and Ctrl-C."""

import inspect
import sys
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from typing import NoReturn, TypeVar

from tqdm import tqdm

from deltalab import _core

T = TypeVar("T")

_POLL_SECONDS = 0.1
_SECONDS_BEFORE_BAR = 0.3
_BAR_FORMAT = "{desc} |{bar}| {percentage:3.0f}%  {remaining} left"
_STREAM_FAULTS = (AttributeError, OSError, ValueError)  # of one that is None, full or closed


class DeltalabWarning(UserWarning):
    """What the command prints as a note or warning: something dropped, assumed, or not learned."""


def watched(work: Callable[[_core.Watch], T], progress: bool | None = None) -> T:
    """Does `work` on another thread, so that this one can draw a bar and take Ctrl-C."""
    watch = _core.Watch()
    with ThreadPoolExecutor(1, "deltalab") as pool:
        try:
            future = pool.submit(work, watch)
            _wait_for(future, watch, _has_a_viewer() if progress is None else progress)
        finally:
            watch.cancel()
    _pass_on_warnings(watch)
    if isinstance(error := future.exception(), _core.InputError):
        raise error.with_traceback(None)  # the thread's frames would only bury the message
    return future.result()


def _has_a_viewer() -> bool:
    try:
        return "ipykernel" in sys.modules or sys.stderr.isatty()
    except _STREAM_FAULTS:
        return False


def _wait_for(future: Future[T], watch: _core.Watch, show_bar: bool) -> None:
    bar_is_due = time.monotonic() + _SECONDS_BEFORE_BAR
    bar = None
    with ExitStack() as drawn:
        while wait([future], _POLL_SECONDS).not_done:
            _pass_on_warnings(watch)
            task, done = watch.progress()
            if not show_bar or not task or time.monotonic() < bar_is_due:
                continue
            if bar is None or bar.desc != task:
                drawn.close()
                bar = drawn.enter_context(_bar_for(task, done))
            bar.update(done - bar.n)


class _Stderr:
    """sys.stderr, except that a bar which cannot be drawn does not stop the work."""

    def write(self, text: str) -> None:
        with suppress(*_STREAM_FAULTS):
            sys.stderr.write(text)

    def flush(self) -> None:
        with suppress(*_STREAM_FAULTS):
            sys.stderr.flush()

    def __getattr__(self, name: str) -> object:
        return getattr(sys.stderr, name)


def _bar_for(task: str, done: float) -> "tqdm[NoReturn]":
    return tqdm(
        desc=task,
        total=1,
        initial=done,
        leave=False,
        bar_format=_BAR_FORMAT,
        file=_Stderr(),
        dynamic_ncols=True,
    )


def _pass_on_warnings(watch: _core.Watch) -> None:
    for message in watch.take_warnings():
        with suppress(ValueError):  # from a closed stderr
            warnings.warn(message, DeltalabWarning, stacklevel=_depth_in_package())


def _depth_in_package() -> int:
    """The stacklevel at which the caller's warning points to the user's own line."""
    depth, frame = 0, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        depth, frame = depth + 1, frame.f_back
    return depth
