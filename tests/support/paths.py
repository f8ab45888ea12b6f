"""Where things are, and what to do when one is missing."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"


def unavailable(reason):
    """Skip on a user's machine; fail in CI, where everything must run."""
    (pytest.fail if os.environ.get("LEXISCOPE_TEST_EVERYTHING") else pytest.skip)(reason)
