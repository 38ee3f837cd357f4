"""Outside a shaped maze a picture is blank, and no other maze loses a wall."""

import pytest
from hypothesis import given, settings

from ratmaze import MazeValueError, distances, generate, parse, render, solve
from support.masks import rooms_of, shaped_mazes
from support.svg import covered

THEME = render.Theme(cell_size=15, wall="black")


def all_walls(maze):
    everywhere = {(row, col) for row in range(maze.rows) for col in range(maze.cols)}
    return everywhere - set(maze.open_cells())


@pytest.mark.parametrize("walls", ["thick", "thin"])
@settings(max_examples=60)
@given(shaped_mazes())
def test_only_the_walls_around_a_room_are_drawn(walls, case):
    mask, maze = case
    around_rooms = {
        (2 * r + y, 2 * c + x) for r, c in rooms_of(mask) for y in (0, 1, 2) for x in (0, 1, 2)
    }
    expected = all_walls(maze) & around_rooms
    for subject in maze, solve(maze), distances(maze), maze.replace(start=None, goal=None):
        assert covered(render.svg(subject, walls=walls), "walls") == expected
    picture = render.image(maze, walls=walls, theme=THEME)
    for row, col in all_walls(maze):
        color = picture.getpixel((12 + 15 * col, 12 + 15 * row))
        assert color == ((0, 0, 0) if (row, col) in expected else (255, 255, 255))


def with_dead_ends_walled(count, **options):
    maze = generate.perfect(9, 9, algorithm="prim", seed=1, **options)
    inner = [(row, col) for row in range(3, 16, 2) for col in range(3, 16, 2)]
    rooms = [
        room
        for room in inner
        if len(maze.neighbors(room)) == 1 and room not in (maze.start, *maze.goals)
    ]
    return maze.with_walls(rooms[:count])


@pytest.mark.parametrize(
    "maze",
    [
        generate.caves(21, 31, seed=1),
        generate.dungeon(21, 31, seed=1),
        with_dead_ends_walled(1),
        with_dead_ends_walled(1, ends="random"),
        with_dead_ends_walled(2, ends="random"),
        parse("#####\n#S..#\n###.#\n###G#\n###.#"),
    ],
)
def test_other_mazes_keep_all_their_walls(maze):
    assert covered(render.svg(maze), "walls") == all_walls(maze)
    with pytest.raises(MazeValueError, match="needs a carved maze"):
        render.svg(maze, walls="thin")
