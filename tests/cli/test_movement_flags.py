"""The flags that set the rules of movement."""

import json

import pytest


@pytest.mark.parametrize(
    ("options", "steps", "cost"),
    [
        ("--wrap vertical", 1, 1),
        ("--directions rd", 2, 2),
        ("--directions RU", None, None),
        ("--start 0,4 --directions left,down-left,D --diagonals always --diagonal-cost 1", 5, 5),
        ("--start 0,4 --portal 0,3:2,1 --portal 2,1:0,0", 3, 3),
    ],
)
@pytest.mark.parametrize("solver", ["shortest", "breadth-first", "a-star"])
def test_the_rules_of_movement(run, options, steps, cost, solver):
    outcome = json.loads(run(f"solve - --json --solver {solver} {options}").out)
    assert outcome["steps"] == steps
    assert outcome["cost"] == cost


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--directions north", "neither letters"),
        (
            "--directions up-left",
            "with --diagonals never; leave it out, or pass a rule such as --diagonals always",
        ),
        ("--portal 0,0", "not two positions"),
        ("--portal 0,0:1,1", "portal exit (1, 1) is on a wall"),
        ("--portal 0,0:0,1 --portal 0,0:0,2", "leaves (0, 0) twice"),
        ("--scale 9", "--scale needs -o"),
        ("--scale 0 -o a.png", "--scale must be at least 1"),
    ],
)
def test_bad_options(run, options, message):
    result = run(f"solve - {options}")
    assert result.status == 2
    assert message in result.err
