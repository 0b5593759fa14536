"""What a test needs beyond the build: a compiler for another system, an emulator, or R."""

import os

import pytest


def require(condition, reason):
    """Skips the test unless the condition holds. CI must have everything, so there it fails."""
    if condition:
        return
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
