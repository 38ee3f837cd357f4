"""Where the test data is."""

import json
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
# Other people's files, which cannot be shipped: see the architecture page.
SHARED = TESTS.parents[1] / "shared" / "data"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the public maze files are absent")


def cases(name):
    return json.loads((TESTS / "data" / f"{name}.json").read_text())


def digits(lines):
    return [[int(digit) for digit in line] for line in lines]
