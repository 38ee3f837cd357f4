import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageColor

from ratmaze import Maze, MazeValueError, distances, generate, load, render, solve
from ratmaze.generate.perfect_mazes import ALGORITHMS
from support.strategies import any_mazes, seeds

THEME = render.Theme(cell_size=15, wall="navy")


def colour(picture, position):
    return picture.getpixel((5 + 15 * position[1] + 7, 5 + 15 * position[0] + 7))


def read_back(picture):
    picture.save(stream := io.BytesIO(), "PNG", compress_level=1)
    return load(io.BytesIO(stream.getvalue()))


@given(any_mazes(prices=[None], extras=()))
def test_each_cell_has_its_colour(maze):
    solution = solve(maze)
    picture = render.image(solution, theme=THEME, explored=True)
    for row, marks in enumerate(solution.marks()):
        for col, mark in enumerate(marks):
            role = ("floor", "wall", "path", "explored")[mark]
            if (row, col) in (maze.start, *maze.goals):
                role = "start" if (row, col) == maze.start else "goal"
            assert colour(picture, (row, col)) == ImageColor.getrgb(getattr(THEME, role))


def test_heat_and_costs_grow_darker():
    for subject in distances(Maze.blank(1, 4)), Maze.blank(1, 4, costs=[[1, 2, 4, 8]], goal=[]):
        picture = render.image(subject, theme=THEME).convert("L")
        assert colour(picture, (0, 1)) > colour(picture, (0, 2)) > colour(picture, (0, 3))


def test_thin_walls_fill_whole_rooms():
    maze = generate.perfect(1, 2, seed=1)
    picture = render.image(distances(maze), theme=THEME, walls="thin")
    assert colour(picture, (0, 3)) == ImageColor.getrgb("navy")
    assert picture.getpixel((5 + 15 * 3, 5 + 12)) == colour(picture, (1, 3)) != (255, 255, 255)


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
def test_so_does_one_with_small_cells(walls, rooms):
    maze = generate.perfect(12, rooms, ends="farthest", seed=rooms)
    assert read_back(render.image(maze, walls=walls)) == maze


def test_so_do_a_solution_and_a_cave():
    maze, cave = generate.perfect(6, 6, seed=1), generate.caves(20, 20, seed=1)
    assert read_back(render.image(solve(maze))) == maze
    assert read_back(render.image(cave)) == cave


def test_too_large():
    with pytest.raises(MazeValueError, match="cell_size"):
        render.image(Maze.blank(9, 9), theme=render.Theme(cell_size=10_000))


def test_an_explored_cell_looks_no_cheaper():
    maze = Maze([[0, 0], [0, 1], [0, 0]], costs=[[1, 9], [1, 1], [1, 1]])
    plain, tried = (render.image(solve(maze), theme=THEME, explored=x) for x in (False, True))
    assert colour(tried.convert("L"), (0, 1)) < colour(plain.convert("L"), (0, 1))
