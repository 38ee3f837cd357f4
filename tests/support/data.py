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


def scenarios(map_file):
    """The start, goal and published length of each row of a Moving AI map's scenarios."""
    rows = [line.split()[4:] for line in Path(f"{map_file}.scen").read_text().splitlines()[1:]]
    return [((int(r[1]), int(r[0])), (int(r[3]), int(r[2])), float(r[4])) for r in rows if r]
