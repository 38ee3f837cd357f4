"""Where the test data is."""

import json
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
# Other people's files, which cannot be shipped: see the architecture page.
SHARED = TESTS.parents[1] / "shared" / "data"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the public maze files are absent")


def cases(name):
    """The contents of a JSON file in tests/data."""
    return json.loads((TESTS / "data" / f"{name}.json").read_text())


def digits(lines):
    """A grid from strings of digits, such as ``["01", "00"]``."""
    return [[int(digit) for digit in line] for line in lines]


def scenarios(map_file):
    """The start, goal and published length of each row of a Moving AI map's scenarios."""
    _version, *lines = Path(f"{map_file}.scen").read_text().splitlines()
    found = []
    for line in filter(str.strip, lines):
        # The first four fields are the bucket, and the map's name, width and height.
        start_x, start_y, goal_x, goal_y, length = line.split()[4:]
        found.append(((int(start_y), int(start_x)), (int(goal_y), int(goal_x)), float(length)))
    return found
