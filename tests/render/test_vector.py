from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from hypothesis import given

from ratmaze import Maze, RatMazeError, distances, generate, render, solve
from support.shapes import serpentine
from support.strategies import any_mazes
from support.svg import NS, covered, layer, visited


@given(any_mazes(side=12, extras=()))
def test_shows_the_maze_and_its_solution(maze):
    solution = solve(maze)
    svg = render.svg(solution, explored=True)
    everywhere = {(row, col) for row in range(maze.rows) for col in range(maze.cols)}
    assert covered(svg, "walls") == everywhere - set(maze.open_cells())
    assert covered(svg, "explored") == solution.explored
    assert [visited(path) for path in layer(svg, "path")] == [solution.path] * bool(solution.steps)
    [start] = layer(svg, "start")
    assert (int(start.get("cy")), int(start.get("cx"))) == maze.start
    assert len(layer(svg, "goal")) == len(maze.goals)
    assert covered(render.svg(distances(maze)), "heat") == set(distances(maze))
    assert not layer(render.svg(solution), "explored")


def test_dearer_cells_are_darker():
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


@pytest.mark.parametrize(
    "options",
    [
        {"wall": '"/><script>'},
        {"path": "bleu"},
        {"floor": (1, 2, 3)},
        {"heat": ["red", "blue"]},
        {"heat": ["#fff"]},
        {"cell_size": 0},
        {"path_width": "1"},
    ],
)
def test_bad_theme(options):
    with pytest.raises(RatMazeError, match=next(iter(options))):
        render.Theme(**options)


@pytest.mark.parametrize("grid", [[[0]], [[0] * 3] * 4, [[1] * 3] * 3, [[0] * 5] * 5])
def test_thin_walls_need_a_carved_maze(grid):
    with pytest.raises(RatMazeError, match="needs a carved maze"):
        render.svg(Maze(grid), walls="thin")


def test_a_notebook_gets_the_picture():
    maze = generate.perfect(3, 3, seed=1)
    for subject in maze, solve(maze), distances(maze):
        assert subject._repr_svg_() == render.svg(subject) == render.svg(subject)._repr_svg_()


def test_a_notebook_is_spared_huge_svg_text():
    svg, printed = render.svg(generate.scatter(1500, 1500, density=0.5, seed=1)), []
    svg._repr_pretty_(SimpleNamespace(text=printed.append), False)
    assert (svg._repr_svg_(), printed) == (None, [f"<SVG text of {len(svg):,} characters>"])


@pytest.mark.parametrize(
    "make",
    [
        lambda: generate.scatter(2000, 2000, density=0.5, seed=1),
        lambda: solve(serpentine(1001)),
        lambda: distances(generate.scatter(500, 500, solvable=True, seed=1)),
        lambda: Maze.blank(1, 100_000),
    ],
)
def test_a_notebook_gets_an_overview_of_a_huge_maze(make):
    svg = make()._repr_svg_()
    root = ElementTree.fromstring(svg)
    assert len(svg) < 1_500_000
    assert int(root.get("width")) < 4000
    assert root.find(f"{NS}text").text.startswith("Overview")
