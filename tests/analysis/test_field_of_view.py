import math
import random
import tracemalloc
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Maze, MazeTypeError, MazeValueError, field_of_view, generate, line_of_sight
from support.strategies import RULES, any_mazes, seeds


def everywhere(maze):
    return list(product(range(maze.rows), range(maze.cols)))


@given(any_mazes(side=14), seeds, st.sampled_from([None, None, 0, 1, 2.5, 0.3 / 0.1, 5, math.inf]))
def test_it_agrees_with_line_of_sight(maze, seed, radius):
    for eye in random.Random(seed).choices(everywhere(maze), k=3):
        view, reach = field_of_view(maze, eye, radius=radius), 99 if radius is None else radius
        in_radius = {cell for cell in everywhere(maze) if math.dist(eye, cell) <= reach + 1e-9}
        assert list(view) == sorted(in_radius & view)
        assert set(filter(maze.is_open, view)) == {
            x for x in in_radius if line_of_sight(maze, eye, x)
        }


@pytest.mark.parametrize("rule", RULES)
def test_a_single_ray_between_two_corners_goes_on_unless_both_sides_must_be_open(rule):
    """The ray to (3, 3) touches a corner of each wall, one on its left and one on its right."""
    maze = Maze.blank(4, 4, diagonals=rule).with_walls([(1, 0), (1, 2)])
    is_seen = rule in ("one-open", "always")
    assert ((3, 3) in field_of_view(maze, (0, 0))) == is_seen
    assert line_of_sight(maze, (0, 0), (3, 3)) == is_seen


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("shape", [(70, 70), (3, 1500), (1500, 3)])
def test_it_is_exact_far_away(rule, shape):
    maze = generate.scatter(*shape, density=0.004, seed=1).replace(diagonals=rule)
    eye = next(maze.open_cells())
    in_sight = {cell for cell in maze.open_cells() if line_of_sight(maze, eye, cell)}
    assert set(filter(maze.is_open, field_of_view(maze, eye))) == in_sight


@given(any_mazes(side=6), st.sampled_from([None, 3]))
def test_the_walls_in_view_are_those_that_light_reaches(maze, radius):
    eye, walls = maze.start, [x for x in everywhere(maze) if not maze.is_open(x)]
    view = field_of_view(maze, eye, radius=radius)
    for wall in walls:
        is_near = math.dist(eye, wall) <= (radius or 99)
        if is_near and line_of_sight(maze.without_walls(wall, cost=1), eye, wall):
            assert wall in view
        if wall in view:
            assert is_reached(eye, wall, walls)


def is_reached(eye, wall, walls):
    """Whether a ray, which may touch corners, reaches a wall. It tests the rays through corners."""

    def span(ray, cell):
        enter, leave = 0, math.inf
        for begin, delta, centre in zip(eye, ray, cell, strict=True):
            edges = sorted((centre + side - begin) / delta for side in (-0.5, 0.5))
            enter, leave = max(enter, edges[0]), min(leave, edges[1])
        return enter, leave

    def reaches(ray):
        enter, leave = span(ray, wall)
        spans = (span(ray, other) for other in walls)
        return enter <= leave and not any(a < b and a < enter for a, b in spans)

    corners = product(walls, (-0.5, 0.5), (-0.5, 0.5))
    return any(reaches((row + a - eye[0], col + b - eye[1])) for (row, col), a, b in corners)


@pytest.mark.parametrize("rule", RULES)
def test_a_room_shows_all_its_walls_and_nothing_behind_them(rule):
    room = set(product(range(1, 7), range(1, 10)))
    inside = set(product(range(2, 6), range(2, 9)))
    maze = Maze.blank(8, 11, diagonals=rule).with_walls(room - inside)
    assert all(field_of_view(maze, eye) == room for eye in inside)


def test_a_radius_keeps_it_from_touching_the_whole_map():
    maze = Maze.blank(2000, 2000)
    tracemalloc.start()
    view, peak = field_of_view(maze, (1000, 1000), radius=5), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(view), peak < 20_000) == (81, True)


def test_bad_input_is_named():
    maze = Maze.blank(2, 2)
    with pytest.raises(MazeValueError, match=r"\(2, 0\) is outside the 2 x 2 grid"):
        field_of_view(maze, (2, 0))
    with pytest.raises(MazeValueError, match="radius must be from 0"):
        field_of_view(maze, (0, 0), radius=-1)
    with pytest.raises(MazeTypeError, match=r"pass Maze\(grid\)"):
        field_of_view([[0]], (0, 0))
