"""How a picture is fitted to a page: its place, its arrows, its walls and its colours."""

import math

import pytest
from PIL import ImageChops

from ratmaze import Maze, generate, parse, render, solve
from ratmaze.render.composition import Drawing
from ratmaze.render.paper import Box, fit
from ratmaze.render.raster import paint
from ratmaze.render.shapes import Markers, Polylines
from support.masks import ring

MAZE = generate.perfect(6, 5, seed=1)
RING = generate.perfect(11, 11, mask=ring(11), ends="opposite", seed=1)


@pytest.mark.parametrize(
    ("count", "portrait", "landscape"),
    [(1, (1, 1), (1, 1)), (2, (2, 1), (1, 2)), (4, (2, 2), (2, 2)), (6, (3, 2), (2, 3))],
)
def test_more_figures_go_along_the_longer_side_of_the_page(count, portrait, landscape):
    pages = (Box(10, 20, 60, 120), portrait), (Box(10, 20, 120, 60), landscape)
    for page, (rows, cols) in pages:
        width, height = page.width / cols, page.height / rows
        assert page.split(count) == [
            Box(10 + col * width, 20 + row * height, width, height)
            for row in range(rows)
            for col in range(cols)
        ]


def shapes_on_page(maze, walls=None):
    return fit(Drawing(maze, walls=walls), Box(0, 0, 500, 700))[0].shapes


@pytest.mark.parametrize("walls", ["thick", "thin"])
@pytest.mark.parametrize("seed", range(8))
def test_arrows_lead_in_at_the_start_and_out_at_the_goal(walls, seed):
    mask = ring(9) if seed % 2 else None
    maze = generate.perfect(9, 9, mask=mask, ends="opposite", seed=seed)
    arrows = {
        shape.name: shape.lines
        for shape in shapes_on_page(maze, walls)
        if isinstance(shape, Polylines)
    }
    assert not any(
        shape.points for shape in shapes_on_page(maze, walls) if isinstance(shape, Markers)
    )
    for name, door in ("start", maze.start), ("goal", maze.goals[0]):
        [room] = maze.neighbors(door)
        # As complex numbers, dividing by `outward` rotates the arrow onto the positive real axis.
        outward = complex(door.col - room.col, door.row - room.row)
        tail, tip = (
            (complex(*point) - complex(door.col, door.row)) / outward for point in arrows[name][0]
        )
        assert tail.imag == tip.imag == 0
        assert min(tail.real, tip.real) > 0
        assert (tip.real > tail.real) == (name == "goal")


@pytest.mark.parametrize(
    "maze",
    [
        generate.perfect(3, 3, ends="random", seed=1),
        generate.perfect(9, 9, mask=ring(9), ends="random", seed=1),
        Maze.blank(3, 3),
        parse("#S#..\n.....\n.....\n..#G#"),
    ],
)
def test_ends_that_are_not_doors_have_markers(maze):
    assert [len(shape.points) for shape in shapes_on_page(maze) if isinstance(shape, Markers)] == [
        1,
        1,
    ]
    assert not any(shape.lines for shape in shapes_on_page(maze) if isinstance(shape, Polylines))


def test_walls_are_thin_where_they_can_be():
    mazes = MAZE, RING, generate.caves(9, 9, seed=1), Maze.blank(3, 3)
    assert [bool(shapes_on_page(maze)[0].width) for maze in mazes] == [True, True, False, False]


@pytest.mark.parametrize("walls", ["thick", "thin"])
@pytest.mark.parametrize("side", [12, 30, 90])
def test_arrows_touch_no_wall_at_a_stepped_edge(walls, side):
    mask = [[col <= row // 3 * 3 + 2 for col in range(side)] for row in range(side)]
    for seed in range(12):
        maze = generate.perfect(side, side, mask=mask, ends="farthest", seed=seed)
        scene, _ = fit(Drawing(maze, walls=walls), Box(0, 0, 300, 300))
        scene = scene._replace(outline=None)
        arrows = [shape for shape in scene.shapes if isinstance(shape, Polylines)]
        pictures = (
            paint(scene._replace(shapes=layers)).convert("L")
            for layers in (arrows, scene.shapes[:1])
        )
        assert len(arrows) == 2
        # No pixel is dark in both pictures.
        assert ImageChops.lighter(*pictures).getextrema() == (255, 255)


def test_a_theme_changes_only_what_it_sets():
    def drawn(**theme):
        scene, _ = fit(Drawing(solve(MAZE), render.Theme(**theme), None), Box(0, 0, 500, 700))
        return {shape.name: shape for shape in scene.shapes}

    default, wide, pink = drawn(), drawn(line_width=0.5), drawn(path="pink")
    walls, *others = wide.values()
    assert list(walls.palette.values()) == [("#949494", 1)]
    assert [shape.color for shape in others] == ["#8f1010", "#14306b", "#067a2b"]
    assert wide["walls"].width > 4 * default["walls"].width
    assert pink == default | {"path": default["path"]._replace(color="pink")}


@pytest.mark.parametrize("tiling", ["round", "hexagons", "triangles"])
def test_a_diagonal_arrow_has_a_symmetric_head_and_touches_no_wall(tiling):
    for seed in range(4):
        scene, _ = fit(
            Drawing(generate.tiled(tiling, 3 + 5 * seed, seed=seed)), Box(0, 0, 200, 200)
        )
        walls, *arrows = (shape for shape in scene.shapes if isinstance(shape, Polylines))
        for (tail, _), (left, _, right) in (arrow.lines for arrow in arrows):
            assert math.dist(tail, left) == pytest.approx(math.dist(tail, right))
        pictures = (
            paint(scene._replace(shapes=layers)).convert("L") for layers in (arrows, [walls])
        )
        assert len(arrows) == (1 if tiling == "round" else 2)
        assert ImageChops.lighter(*pictures).getextrema()[0] > 200
