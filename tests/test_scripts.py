"""What the build scripts say on a system that is too old, with stand-ins for its tools."""

import json
import os
import shutil
import subprocess

import pytest
from conftest import ROOT

pytestmark = pytest.mark.skipif(shutil.which("dpkg") is None, reason="the scripts are for Debian")


@pytest.fixture
def shell(tmp_path):
    """Runs a function of packages.sh, where each keyword is a program and its shell code."""

    def run(command, **programs):
        for name, code in {"sudo": '"$@"', "apt_get": 'echo "$*" >>apt.log', **programs}.items():
            program = tmp_path / name.replace("_", "-")
            program.write_text(f"#!/bin/sh\n{code}\n")
            program.chmod(0o755)
        return subprocess.run(
            ["bash", "-euc", f'source "$0"; {command}', ROOT / "scripts/packages.sh"],
            cwd=tmp_path,
            env=os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"},
            capture_output=True,
            text=True,
        )

    return run


LIBRARIES = "install_packages libhwy-dev libtomlplusplus-dev"


def test_libraries_that_are_too_old_or_absent_are_named_before_anything_is_installed(
    shell, tmp_path
):
    offers = '[ "$2" != libhwy-dev ] || echo "  Candidate: 0.16.0-2"'
    done = shell(LIBRARIES, pkg_config="exit 1", apt_cache=offers)
    assert done.returncode == 1
    assert "libhwy-dev 0.16.0-2, and deltalab needs 1.0" in done.stderr
    assert "apt has no libtomlplusplus-dev" in done.stderr
    assert "install" not in (tmp_path / "apt.log").read_text()


def test_recent_libraries_are_installed(shell, tmp_path):
    done = shell(LIBRARIES, pkg_config="exit 1", apt_cache='echo "  Candidate: 3.3.0+ds-1"')
    assert done.returncode == 0
    assert "libhwy-dev libtomlplusplus-dev" in (tmp_path / "apt.log").read_text()


def test_libraries_built_from_source_count(shell, tmp_path):
    assert shell(LIBRARIES, pkg_config="exit 0", dpkg_query="exit 1").returncode == 0
    assert not (tmp_path / "apt.log").exists()


def test_an_old_python_is_named(shell):
    old = '[ "$1" = --version ] && echo Python 3.10.12'
    done = shell("install_python_tools venv requirements.txt", python3=old)
    assert done.returncode == 1
    assert "Python 3.11 or later as python3, and that is Python 3.10.12" in done.stderr


def test_reports_and_the_workbench_draw_with_the_same_vega():
    reports = json.loads((ROOT / "src/page/web/package.json").read_text())["dependencies"]
    workbench = json.loads((ROOT / "package.json").read_text())["devDependencies"]
    assert reports == {name: workbench[name] for name in reports}
