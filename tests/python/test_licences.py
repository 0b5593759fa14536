"""The licence fields cover what is bundled."""

import re
import runpy
import tomllib
from importlib import metadata

import pytest
from conftest import ROOT

licence_expression = runpy.run_path(str(ROOT / "scripts/add_licences.py"))["licence_expression"]


def test_the_projects_field_covers_what_is_compiled_in():
    headers = re.findall(r"[\w-]+-dev\b", (ROOT / "cmake/install.cmake").read_text())
    pinned = (ROOT / "cmake/pinned/libraries.cmake").read_text()
    sources = re.findall(r"pinned_library\(([\w-]+)", pinned)
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["license"]
    assert declared == licence_expression([*headers, *sources, "nanobind", "robin-map", "vega"])
    assert "GPL" not in declared
    assert "LicenseRef" not in declared


def test_the_wheels_field_also_covers_its_shared_libraries():
    pytest.importorskip("deltalab", reason="the wheel is not installed; scripts/test does that")
    wheel = metadata.distribution("deltalab")
    libraries = [file.name for file in wheel.files if file.parts[0] == "deltalab.libs"]
    if not libraries:
        pytest.skip("this deltalab was installed from source, and carries no shared libraries")
    declared = wheel.metadata["License-Expression"].split(" AND ")
    assert not [name for name in declared if "LicenseRef" in name], "list it in add_licences.py"
    assert set(licence_expression([*libraries, "vega"]).split(" AND ")) <= set(declared)
    assert "LGPL-2.1-or-later" in declared
