import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageColor

from ratmaze import (
    Maze,
    MazeValueError,
    Walk,
    distances,
    generate,
    load,
    render,
    shortest_path,
    solve,
)
from ratmaze.generate.perfect_mazes import ALGORITHMS
from ratmaze.render.maze_layout import MazeLayout
from support.strategies import any_mazes, seeds

THEME = render.Theme(cell_size=15, wall="navy")


def color_at(picture, position):
    """The colour at the centre of a cell. The margin is 5 pixels, and a cell is 15."""
    row, col = position
    return picture.getpixel((5 + 15 * col + 7, 5 + 15 * row + 7))


def read_back(picture):
    stream = io.BytesIO()
    picture.save(stream, "PNG", compress_level=1)
    return load(io.BytesIO(stream.getvalue()))


@given(any_mazes(cost_lists=[None], extras=()))
def test_each_cell_has_its_colour(maze):
    solution = solve(maze)
    picture = render.image(solution, theme=THEME, explored=True)
    for row, marks in enumerate(solution.marks()):
        for col, mark in enumerate(marks):
            role = ("floor", "wall", "path", "explored")[mark]
            if (row, col) in (maze.start, *maze.goals):
                role = "start" if (row, col) == maze.start else "goal"
            assert color_at(picture, (row, col)) == ImageColor.getrgb(getattr(THEME, role))


def test_heat_and_costs_grow_darker():
    for subject in distances(Maze.blank(1, 4)), Maze.blank(1, 4, costs=[[1, 2, 4, 8]], goal=[]):
        picture = render.image(subject, theme=THEME).convert("L")
        corners = [picture.getpixel((6 + 15 * col, 6)) for col in (1, 2, 3)]  # clear of any number
        assert corners[0] > corners[1] > corners[2]


def test_thin_walls_fill_whole_rooms():
    maze = generate.perfect(1, 2, seed=1)
    picture = render.image(distances(maze), theme=THEME, walls="thin")
    assert color_at(picture, (0, 3)) == ImageColor.getrgb("navy")
    assert picture.getpixel((5 + 15 * 3, 5 + 12)) == (0x6A, 0x4F, 0xB3)


@pytest.mark.parametrize("walls", ["thick", "thin"])
@settings(max_examples=40)
@given(
    st.builds(
        generate.perfect,
        st.integers(1, 20),
        st.integers(1, 20),
        algorithm=st.sampled_from(list(ALGORITHMS)),
        ends=st.sampled_from(["corners", "farthest"]),
        seed=seeds,
    )
)
def test_a_picture_of_a_perfect_maze_reads_back(walls, maze):
    assert read_back(render.image(maze, walls=walls)) == maze


@pytest.mark.parametrize("walls", ["thick", "thin"])
@pytest.mark.parametrize("rooms", [30, 45, 60, 80, 110, 200])
def test_a_picture_with_small_cells_reads_back(walls, rooms):
    maze = generate.perfect(12, rooms, ends="farthest", seed=rooms)
    assert read_back(render.image(maze, walls=walls)) == maze


def test_a_solution_and_a_cave_read_back():
    maze, cave = generate.perfect(6, 6, seed=1), generate.caves(20, 20, seed=1)
    assert read_back(render.image(solve(maze))) == maze
    assert read_back(render.image(cave)) == cave


@pytest.mark.parametrize(
    "subject",
    [Maze.blank(30, 30), distances(Maze.blank(30, 30)), Walk(Maze.blank(30, 30), [(0, 0)])],
)
def test_too_many_pixels_are_refused_before_any_layer_is_made(subject, monkeypatch):
    monkeypatch.delattr(MazeLayout, "row_slices")
    with pytest.raises(MazeValueError, match=r"at least 30000 x 30000 pixels.*cell_size"):
        render.image(subject, theme=render.Theme(cell_size=1000))


@pytest.mark.parametrize("subject", [generate.tiled("round", 3, seed=1), Maze.blank(1, 1)])
def test_the_margin_counts_toward_the_limit_too(subject):
    with pytest.raises(MazeValueError, match="cell_size"):
        render.image(subject, theme=render.Theme(cell_size=20_000))


@given(any_mazes(cost_lists=[None]))
def test_at_one_pixel_a_cell_each_pixel_has_the_exact_colour_of_its_cell(maze):
    solution = solve(maze)
    theme = render.Theme(cell_size=1)
    picture = render.image(solution, theme=theme)
    roles = {
        (row, col): ("floor", "wall", "path", "floor")[mark]
        for row, marks in enumerate(solution.marks())
        for col, mark in enumerate(marks)
    }
    roles |= dict.fromkeys([*maze.portals, *maze.portals.values()], "portal")
    roles |= dict.fromkeys(maze.goals, "goal") | {maze.start: "start"}
    for (row, col), role in roles.items():
        assert picture.getpixel((5 + col, 5 + row)) == ImageColor.getrgb(getattr(theme, role))


@pytest.mark.parametrize("walls", ["thick", "thin"])
@pytest.mark.parametrize("cell_size", [1, 2, 3, 4])
def test_a_picture_with_tiny_cells_has_no_blended_colour(walls, cell_size):
    maze = generate.perfect(5, 5, seed=1).replace(diagonals="always", portals={(1, 3): (3, 5)})
    theme = render.Theme(cell_size=cell_size)
    picture = render.image(shortest_path(maze), theme=theme, walls=walls)
    roles = "wall", "floor", "path", "start", "goal", "portal"
    expected = {ImageColor.getrgb(getattr(theme, role)) for role in roles}
    assert {color for _, color in picture.getcolors()} == expected


def test_on_terrain_an_explored_cell_gets_a_dot_and_keeps_its_shade():
    maze = Maze([[0, 0, 0], [0, 1, 1], [0, 1, 1]], costs=[[1, 9, 1]] * 3, goal=(2, 0))
    plain, explored = (
        render.image(solve(maze), theme=THEME, explored=is_on) for is_on in (False, True)
    )
    for col in 1, 2:
        assert color_at(explored, (0, col)) == ImageColor.getrgb(THEME.rat)
        corner = 6 + 15 * col, 6
        assert explored.getpixel(corner) == plain.getpixel(corner)
