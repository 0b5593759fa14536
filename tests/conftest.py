"""Fixtures for testing the program as a user runs it."""

import csv
import json
import os
import resource
import shutil
import signal
import subprocess
import threading
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("DELTALAB_PROGRAM", ROOT / "build" / "deltalab")).resolve()
os.environ["DELTALAB_PROGRAM"] = str(PROGRAM)  # for tests/portable, which imports nothing from here
DATA = Path(os.environ.get("DELTALAB_DATA", ROOT.parent / "shared" / "data")).resolve()
# scripts/test-sanitized sets this. A sanitizer reserves terabytes, so no memory limit can be set.
SANITIZED = "DELTALAB_SANITIZED" in os.environ


# A job that a shell starts in the background inherits an ignored SIGINT, and the tests of Ctrl-C
# would then wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)


def memory_limit(size):
    """As `ulimit -v`, but in bytes: a preexec_fn for the program."""
    return None if SANITIZED else lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))


def read_csv(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    """Every file under a folder, as bytes by name."""
    files = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def require_fused(folder):
    if json.loads(Path(folder, "run.json").read_text())["arithmetic"] != "fused":
        pytest.skip("pinned results hold for processors with a fused multiply-add")


def shared_file(name):
    """One of other people's files; the test is skipped where they are absent."""
    if not (DATA / name).exists():
        pytest.skip(f"{name} is not distributed with deltalab; set DELTALAB_DATA to its folder")
    return DATA / name


@pytest.fixture
def deltalab(tmp_path, monkeypatch):
    """Runs the program in the test's own folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0, **options):
        command = [PROGRAM, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def experiment(deltalab, tmp_path):
    """Runs an experiment given as TOML text, and returns a reader of its tables."""
    count = 0

    def run(text, *arguments):
        nonlocal count
        count += 1
        (tmp_path / "experiment.toml").write_text(text, encoding="utf-8")
        folder = tmp_path / f"out{count}"
        done = deltalab("run", "experiment.toml", "-o", folder, *arguments)

        def table(name):
            return read_csv(folder / f"{name}.csv")

        table.folder, table.stdout, table.stderr = folder, done.stdout, done.stderr
        return table

    return run


def press_ctrl_c():
    os.kill(os.getpid(), signal.SIGINT)


@pytest.fixture
def when():
    """when(condition, action) starts and returns a thread that acts once the condition holds.

    It can run only while the GIL is released, and gives up when the test ends, lest it disturb a
    later one.
    """
    ended = threading.Event()

    def wait(condition, action):
        while not ended.wait(0.01):
            if condition():
                action()
                return

    def start(condition, action):
        thread = threading.Thread(target=wait, args=[condition, action], daemon=True)
        thread.start()
        return thread

    yield start
    ended.set()


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if program is None:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_report(browser):
    """Opens a page offline and draws its charts. Any request or console message fails the test."""
    context = browser.new_context(offline=True)
    faults = []

    def open_page(path, width=1280):
        address = Path(path).resolve().as_uri()
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 720})
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.goto(address)
        for figure in page.locator("figure.chart").all():
            figure.element_handle().wait_for_selector(
                ":scope[data-state]:not([data-state=drawing])", state="attached"
            )
            assert figure.get_attribute("data-state") == "drawn", figure.inner_text()
        return page

    yield open_page
    context.close()
    assert faults == []
