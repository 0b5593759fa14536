"""What a test needs beyond the build: a compiler for another system, an emulator, or R."""

import os
from pathlib import Path

import pytest
from conftest import ROOT

WASM_PACKAGE = Path(os.environ.get("DELTALAB_WASM", ROOT / "build-wasm/package")).resolve()


def require(condition, reason):
    """Skips the test unless the condition holds. CI must have everything, so there it fails."""
    if condition:
        return
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def require_wasm():
    require((WASM_PACKAGE / "fast.wasm").exists(), "scripts/build-for wasm has not been run")
