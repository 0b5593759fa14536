"""What a test needs beyond the build: a compiler for another system, an emulator, or R."""

import os
from pathlib import Path

import pytest

BUILT_WASM = Path(__file__).parent.parent / "build-wasm/package"
WASM_PACKAGE = Path(os.environ.get("DELTALAB_WASM", BUILT_WASM)).resolve()


def require(condition, reason):
    """Skips the test unless the condition holds. CI must have everything, so there it fails."""
    if condition:
        return
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
