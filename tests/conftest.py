"""Fixtures for testing the program as a user runs it."""

import csv
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("DELTALAB_PROGRAM", ROOT / "build" / "deltalab")).resolve()
DATA = Path(os.environ.get("DELTALAB_DATA", ROOT.parent / "shared" / "data")).resolve()


def read_csv(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    """Every file under a folder, as bytes by name."""
    files = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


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
