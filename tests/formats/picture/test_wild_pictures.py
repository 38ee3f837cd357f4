"""Other people's pictures: each is read correctly, at once or after following one message."""

import json
import re

import pytest

from ratmaze import MazeValueError, ParseError, load, shortest_path
from support.data import SHARED, needs_shared
from support.pictures import instructions
from support.shared_pictures import outcome, read_any_shape

pytestmark = needs_shared

ANSWERS = json.loads((SHARED / "wild.json").read_text()) if SHARED.is_dir() else {}
WILD = [name for name in ANSWERS if name.startswith("p")]
FILES = [f"wild/{name}" for name in WILD] + [
    f"{folder}/{file.name}"
    for folder in ("images", "pictures", "misread")
    for file in sorted((SHARED / folder).glob("*"))
]
# What a user would answer when asked for the ends: the pixels of the start and the goal.
ENDS = {
    "wild/p07.png": [(320, 230), (1190, 1250)],
    "wild/p14.jpg": [(222, 0), (248, 32)],
    "wild/p18.jpg": [(62, 61), (537, 540)],
    "wild/p19.jpg": [(228, 1315), (824, 708)],
    "wild/p20.jpg": [(18, 319), (300, 300)],
    "wild/p23.png": [(96, 317), (255, 63)],
    "wild/p38.png": [(1250, 262), (1680, 1782)],
    "images/grey_resampled_21.png": [(1, 9), (19, 11)],
    "images/redblue_known25.png": [(24, 2), (4, 12)],
    "misread/spiral.bmp": [(0, 0), (399, 399)],
    "pictures/circle_one_door.png": [(10, 380), (300, 360)],
    "pictures/faint_lines.png": [(2, 2), (145, 145)],
    "pictures/light_on_dark.jpg": [(780, 105), (260, 487)],
    "pictures/screenshot.jpg": [(122, 24), (922, 824)],
}
# With `wall=1`, the light lines of this picture are the floor.
ENDS_IF_WALLS_ARE_DARK = {"pictures/light_on_dark.jpg": [(300, 449), (380, 449)]}
# These take seconds to read, so only the first instruction of one message is followed.
LARGE = {"wild/p07.png", "wild/p19.jpg", "wild/p38.png", "pictures/screenshot.jpg"}


def followed(instruction, read, name):
    """The outcome of doing what one instruction of a message says."""
    read = read_any_shape if instruction.use_read_picture else read
    known = ENDS | ENDS_IF_WALLS_ARE_DARK if instruction.options.get("wall") else ENDS
    ends = {end: known[name][end.startswith("goal")] for end in instruction.ends}
    return outcome(read, name, **instruction.options, **ends)


@pytest.mark.parametrize("name", WILD)
def test_a_wild_picture_is_right_at_once_or_after_one_message(name):
    answer, name = ANSWERS[name], f"wild/{name}"
    found = outcome(read_any_shape, name)
    if isinstance(found, ParseError):
        assert not answer["at_once"]
        found = followed(instructions(found)[0], read_any_shape, name)
    tolerance = 0.06 if answer["unit"] == "pixels" else 0
    expected = answer["steps"] and pytest.approx(answer["steps"], rel=tolerance)
    assert shortest_path(found).steps == expected


@pytest.mark.parametrize("name", FILES)
def test_every_instruction_in_an_error_works(name):
    for read in [read_any_shape] if name in LARGE else [read_any_shape, load]:
        error = outcome(read, name)
        if not isinstance(error, ParseError):
            assert error.start
            assert error.goals
            continue
        assert instructions(error), error
        for instruction in instructions(error)[: 1 if name in LARGE else None]:
            result = followed(instruction, read, name)
            assert not isinstance(result, ParseError), (instruction, result)


def test_a_hatched_maze_needs_no_threshold():
    assert shortest_path(outcome(read_any_shape, "wild/p18.jpg")).steps == 2544


def test_a_mark_does_not_stand_for_a_door_behind_a_wall():
    for read in load, read_any_shape:
        assert shortest_path(outcome(read, "misread/mark_behind_wall.png")).steps == 76


@pytest.mark.parametrize("threshold", [128, 200])
def test_a_maze_with_no_route_gets_none_round_its_outside(threshold):
    ends = {"start_pixel": (85, 325), "goal_pixel": (268, 63)}
    try:
        maze = read_any_shape(SHARED / "wild" / "p23.png", threshold=threshold, **ends)
    except MazeValueError as error:
        maze = None
        message = str(error)
    assert not shortest_path(maze) if maze else re.search("nearest door to both", message)


def test_marks_of_one_pixel_are_listed_when_they_cannot_be_used():
    error = outcome(read_any_shape, "misread/spiral.bmp", wall=0)
    assert re.search(r"2 marks .*\(399, 399\), \(0, 0\); pass start_pixel=", str(error))
