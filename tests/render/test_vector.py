from xml.etree import ElementTree

import pytest
from hypothesis import given

from ratmaze import Maze, RatMazeError, distances, generate, render, solve
from support.strategies import any_mazes
from support.svg import NS, covered, layer, visited


@given(any_mazes(side=12, extras=()))
def test_shows_the_maze_and_its_solution(maze):
    solution = solve(maze)
    svg = render.svg(solution, explored=True)
    everywhere = {(row, col) for row in range(maze.rows) for col in range(maze.cols)}
    assert covered(svg, "walls") == everywhere - set(maze.open_cells())
    dots = {
        (int(element.get("cy")), int(element.get("cx")))
        for element in layer(svg, "explored")
        if element.get("r")
    }
    assert bool(dots) == bool(layer(svg, "costs") and solution.explored)
    assert (dots or covered(svg, "explored")) == solution.explored
    expected_lines = [solution.path] if solution.steps else []
    assert [visited(path) for path in layer(svg, "path")] == expected_lines
    [start] = layer(svg, "start")
    assert (int(start.get("cy")), int(start.get("cx"))) == maze.start
    assert len(layer(svg, "goal")) == len(maze.goals)
    assert covered(render.svg(distances(maze)), "heat") == set(distances(maze))
    assert not layer(render.svg(solution), "explored")


def test_more_expensive_cells_are_darker():
    svg = render.svg(Maze.blank(1, 4, costs=[[1, 2, 4.5, 100]]))
    shades = sorted((visited(path), float(path.get("opacity"))) for path in layer(svg, "costs"))
    assert [cells for cells, _ in shades] == [[(0, 1)], [(0, 2)], [(0, 3)]]
    assert shades[0][1] < shades[1][1] < shades[2][1]


def test_heat_runs_from_the_first_colour_to_the_last():
    svg = render.svg(distances(Maze.blank(1, 2)), theme=render.Theme(heat=["#f00", "#0000ff"]))
    assert [path.get("stroke") for path in layer(svg, "heat")] == ["#ff0000", "#0000ff"]


@pytest.mark.parametrize("walls", ["thick", "thin"])
def test_200_by_200_rooms_stay_under_300_kb(walls):
    solution = solve(generate.perfect(200, 200, algorithm="kruskal", seed=1))
    assert len(render.svg(solution, walls=walls, explored=True)) < 300_000


def test_a_title_stays_text():
    title = "</title><script>'&\"\x00"
    root = ElementTree.fromstring(render.svg(Maze([[0]]), title=title))
    assert root.find(f"{NS}title").text == title.replace("\x00", "\ufffd")


@pytest.mark.parametrize("grid", [[[0]], [[0] * 3] * 4, [[1] * 3] * 3, [[0] * 5] * 5])
def test_thin_walls_need_a_carved_maze(grid):
    with pytest.raises(RatMazeError, match="needs a carved maze"):
        render.svg(Maze(grid), walls="thin")
