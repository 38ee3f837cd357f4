"""Routes, highlights, wraps and portals, in each kind of drawing."""

from itertools import pairwise

import pytest
from hypothesis import given
from PIL import ImageColor

from ratmaze import Maze, RatMazeError, distances, generate, render, shortest_path, solve
from support.strategies import any_mazes
from support.svg import covered, layer, polylines

THEME = render.Theme(cell_size=15)


def lines(svg, name="path"):
    """The corners of each line, as (row, col)."""
    return [line for path in layer(svg, name) for line in polylines(path)]


def dots(svg, name="path"):
    return [
        (int(element.get("cy")), int(element.get("cx")))
        for element in layer(svg, name)
        if element.get("r")
    ]


def color_at(picture, row, col):
    """The colour at a point, in cells. The centre of the first cell is at pixel 12."""
    return picture.getpixel((int(12 + 15 * col), int(12 + 15 * row)))


@given(any_mazes())
def test_a_line_covers_the_path_and_nothing_else(maze):
    solution = shortest_path(maze)
    svg = render.svg(solution)
    drawn = set(dots(svg))
    for (row, col), (next_row, next_col) in (
        pair for line in lines(svg) for pair in pairwise(line)
    ):
        half_steps = int(2 * max(abs(next_row - row), abs(next_col - col)))
        down, right = (next_row - row) / half_steps, (next_col - col) / half_steps
        drawn |= {(row + n * down, col + n * right) for n in range(half_steps + 1)}
    centres = {(row, col) for row, col in drawn if row % 1 == col % 1 == 0}
    assert centres == set(solution.path if solution.steps else ())


def test_a_route_may_jump_repeat_and_cross_walls():
    maze = Maze.blank(4, 6).with_walls([(0, 2)])
    route = [(0, 1), (0, 2), (0, 3), (0, 3), (1, 4), (3, 0), (3, 0), (2, 3), (2, 4), (2, 3)]
    svg = render.svg(maze, route=iter(route))
    assert lines(svg) == [[(0, 1), (0, 3), (0, 3), (1, 4)], [(2, 3), (2, 4), (2, 3)]]
    assert dots(svg) == [(3, 0)]
    assert render.text(maze, route=route) == "S***..\n....*.\n...**.\n*....G"
    picture = render.image(maze, route=route, theme=THEME)
    blue = ImageColor.getrgb(THEME.path)
    everywhere = [(row, col) for row in range(4) for col in range(6)]
    on_a_jump_line = (2, 2)
    assert {cell for cell in everywhere if color_at(picture, *cell) == blue} == {
        *route,
        on_a_jump_line,
    }


def test_a_route_of_one_position_is_a_dot():
    assert dots(render.svg(Maze.blank(3, 3), route=[(1, 1)])) == [(1, 1)]


def test_a_line_that_wraps_runs_on_to_the_edges():
    solution = shortest_path(Maze.blank(3, 9, start=(1, 1), goal=(1, 8), wrap="horizontal"))
    assert lines(render.svg(solution)) == [[(1, 1), (1, 0), (1, -0.5)], [(1, 8.5), (1, 8)]]
    picture = render.image(solution, theme=THEME)
    assert color_at(picture, 1, -0.5) == ImageColor.getrgb(THEME.path) != color_at(picture, 1, 4)
    corner = shortest_path(Maze.blank(5, 5, wrap="both", diagonals="always"))
    assert lines(render.svg(corner)) == [[(0, 0), (-0.5, -0.5)], [(4.5, 4.5), (4, 4)]]


@pytest.mark.parametrize("walls", ["thick", "thin"])
def test_a_portal_shows_above_the_path_that_takes_it(walls):
    maze = generate.perfect(1, 6, seed=1).replace(portals={(1, 3): (1, 9)})
    svg = render.svg(shortest_path(maze), walls=walls)
    assert lines(svg) == [[(0, 1), (1, 1), (1, 3)], [(1, 9), (1, 11), (2, 11)]]
    assert lines(svg, "portal") == [[(1, 3), (1, 9)]]
    picture = render.image(shortest_path(maze), walls=walls, theme=THEME)
    assert color_at(picture, 1, 3) == ImageColor.getrgb(THEME.floor)
    assert color_at(picture, 1, 9) == ImageColor.getrgb(THEME.portal)


def test_a_portal_to_an_adjacent_cell_breaks_the_line_too():
    maze = Maze([[0, 1], [1, 0]], portals={(0, 0): (1, 1)})
    svg = render.svg(solve(maze))
    assert lines(svg) == []
    assert dots(svg) == [(0, 0), (1, 1)]


@pytest.mark.parametrize("walls", ["thick", "thin"])
def test_highlights_go_on_any_subject(walls):
    maze, cells = generate.perfect(3, 3, seed=1), {(1, 3), (2, 2), (5, 1)}
    for subject in maze, solve(maze), distances(maze):
        assert covered(render.svg(subject, walls=walls, highlight=cells), "highlight") == cells
    assert render.text(maze, highlight=cells).count("o") == 3


@pytest.mark.parametrize("draw", [render.text, render.svg, render.image])
def test_bad_routes_and_highlights(draw):
    maze = Maze.blank(2, 2)
    with pytest.raises(RatMazeError, match=r"route \(2, 0\) is outside"):
        draw(maze, route=[(0, 0), (2, 0)])
    with pytest.raises(RatMazeError, match="highlight"):
        draw(maze, highlight="ab")
    with pytest.raises(RatMazeError, match=r"pass solution\.maze"):
        draw(solve(maze), route=[(0, 0)])


def test_a_thin_line_spans_each_jump_except_a_portal_or_a_wrap():
    maze = Maze.blank(5, 9, wrap="horizontal", portals={(2, 1): (4, 4)})
    route = [(0, 0), (2, 1), (4, 4), (2, 1), (2, 0), (2, 8), (2, 4)]
    jumps = [[(0, 0), (2, 1)], [(4, 4), (2, 1)], [(2, 8), (2, 4)]]
    assert lines(render.svg(maze, route=route), "leap") == jumps
    picture = render.image(maze, route=route, theme=THEME)
    assert color_at(picture, 2, 6)[0] < 60  # the line is blue, so it has little red
    assert color_at(picture, 2.2, 6)[0] > 250  # the floor beside it is white


@given(any_mazes())
def test_a_solution_has_no_jump_line(maze):
    assert '"leap"' not in render.svg(shortest_path(maze))
