"""Every kind of SVG and PDF, drawn by someone else's program, looks like our own PNG."""

import html
import json
import re

import numpy as np
import pytest

from ratmaze import (
    BreadthFirstSolver,
    Maze,
    Walk,
    distances,
    explore,
    generate,
    render,
    save,
    shortest_path,
    solve,
)
from ratmaze.render import Theme
from ratmaze.render.composition import Drawing, compose
from ratmaze.render.pdf import Pages
from ratmaze.render.raster import paint
from ratmaze.render.shapes import Labels
from support.masks import ring
from support.renderers import drawn_by_cairo, printed

# Each of these has isolated cells: walls, posts or cells of one cost.
SCATTERED = generate.scatter(7, 9, density=0.25, seed=1, solvable=True)
POSTS = generate.braid(generate.perfect(4, 5, seed=1), seed=1).without_walls(
    [(1, 2), (2, 1), (2, 3), (3, 2)]
)
TERRAIN = Maze.from_costs([[1, 9, 1, 3], [5, 1, 2, 1], [1, 3, 1, 1]])
JUMPS = Maze.blank(4, 6, goal=(3, 5), wrap="horizontal", portals={(1, 1): (2, 4)})
CORRIDOR = Maze([[0] * 3, [1, 1, 0], [0, 1, 0]], goal=(0, 2))

PICTURES = {
    "walls": (SCATTERED, {}),
    "thin walls": (POSTS, {"walls": "thin"}),
    "shaped": (generate.perfect(7, 7, mask=ring(7), ends="opposite", seed=1), {}),
    "terrain": (shortest_path(TERRAIN), {}),
    "explored": (BreadthFirstSolver().solve(SCATTERED), {"explored": True}),
    "explored terrain": (BreadthFirstSolver().solve(TERRAIN), {"explored": True}),
    "explored rooms": (BreadthFirstSolver().solve(POSTS), {"explored": True, "walls": "thin"}),
    "highlights": (CORRIDOR, {"highlight": [(2, 0), (0, 1), (1, 2), (2, 2)]}),
    "wraps and portals": (JUMPS, {"route": [(0, 0), (0, 5), (1, 1), (2, 4), (3, 0), (3, 1)]}),
    "guides": (solve(SCATTERED), {"theme": Theme(numbers=True, grid_lines=True)}),
    "heat": (distances(SCATTERED), {}),
    "heat of rooms": (distances(POSTS), {"walls": "thin", "route": shortest_path(POSTS).path}),
    "walk": (explore(SCATTERED, "tremaux"), {}),
    "failed walk": (Walk(TERRAIN, [(0, 0), (0, 1), (1, 1), (0, 1), (0, 2)]), {}),
    **{
        tiling: (generate.tiled(tiling, 3, seed=1), {"answers": True, "walls": walls})
        for tiling, walls in [("round", "thin"), ("hexagons", "thick"), ("triangles", "thin")]
    },
}


def neighborhood_range(pixels, reach):
    """For each pixel, the lowest and the highest value within `reach` rows and columns of it."""
    low = high = np.pad(pixels, [(reach, reach), (reach, reach), (0, 0)], "edge")
    for _ in range(reach):
        low, high = (
            pick(pick(values[:-2], values[1:-1]), values[2:])
            for pick, values in [(np.minimum, low), (np.maximum, high)]
        )
        low, high = (
            pick(pick(values[:, :-2], values[:, 1:-1]), values[:, 2:])
            for pick, values in [(np.minimum, low), (np.maximum, high)]
        )
    return low, high


def text_boxes(scene):
    """For each text in a scene, the slices of the pixel rows and columns that it covers."""
    for shape in scene.shapes:
        for point, text in shape.texts if isinstance(shape, Labels) else ():
            x, y = scene.pixel(point)
            half_width, half_height = 0.33 * shape.size * len(text) + 1, 0.45 * shape.size + 1
            rows = slice(max(round(y - half_height), 0), round(y + half_height))
            yield rows, slice(max(round(x - half_width), 0), round(x + half_width))


def assert_alike(theirs, ours, boxes=(), reach=1, has_seams=False):
    """Each colour of either picture is in the other too, at most `reach` pixels away.

    That allows for antialiasing. Fonts differ, so in `boxes` it is enough that there is text.
    """
    assert theirs.size == ours.size
    theirs, ours = (np.asarray(picture.convert("RGB"), np.int16) for picture in (theirs, ours))
    wrong = np.zeros(ours.shape, bool)
    for one, other in (theirs, ours), (ours, theirs):
        low, high = neighborhood_range(other, reach)
        # At an edge, the two programs may cover different fractions of a pixel.
        tolerance = 8 + (high - low) // 2
        wrong |= (one < low - tolerance) | (one > high + tolerance)
    for box in boxes:
        assert np.ptp(theirs[box][..., 0]) > np.ptp(ours[box][..., 0]) / 2 > 0
        wrong[box] = False
    wrong = wrong.any(axis=2)
    if has_seams:  # poppler leaves a faint line, one pixel wide, where two fills meet
        wrong = wrong[1:, 1:] & wrong[1:, :-1] & wrong[:-1, 1:] & wrong[:-1, :-1]
    assert wrong.sum() <= 2, np.argwhere(wrong)[:10].tolist()


@pytest.mark.parametrize("kind", PICTURES)
def test_an_svg(kind):
    subject, options = PICTURES[kind]
    theirs = drawn_by_cairo(render.svg(subject, **options))
    boxes = text_boxes(compose(Drawing(subject, **options)))
    assert_alike(theirs, render.image(subject, **options), boxes)


def test_every_wall_of_a_scattered_maze_is_painted():
    maze = generate.scatter(20, 30, density=0.25, seed=1, solvable=True)
    picture = drawn_by_cairo(render.svg(maze, theme=Theme(cell_size=10))).convert("L")
    centres = np.asarray(picture)[10:-5:10, 10:-5:10]
    assert (centres < 64).sum() == 149


@pytest.mark.parametrize("scale", [0.9, 1.3])
def test_the_walls_of_a_large_maze_stay_in_place_at_any_scale(scale):
    maze = generate.scatter(300, 300, seed=1).replace(start=None, goal=None)
    picture = drawn_by_cairo(render.svg(maze, theme=Theme(cell_size=3)), scale).convert("L")
    centres = ((5 + 3 * (np.arange(300) + 0.5)) * picture.width / 910).astype(int)
    is_dark = np.asarray(picture)[np.ix_(centres, centres)] < 128
    assert np.array_equal(is_dark, np.asarray(maze))


def svg_texts(data):
    """Every SVG in some JSON data, in order."""
    if isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            yield from svg_texts(value)
    elif isinstance(data, str) and data.startswith("<svg"):
        yield data


@pytest.mark.parametrize(
    ("maze", "walls"),
    [(SCATTERED, "thick"), (POSTS, "thin"), (TERRAIN.replace(portals={(0, 1): (2, 2)}), "thick")],
)
def test_the_layers_of_the_player(maze, walls):
    theme = Theme(cell_size=16, numbers=True)
    page = render.animation(maze, theme=theme, walls=walls).html()
    data = json.loads(html.unescape(re.search(r'data-[\w-]+="(\{.*?\})"', page)[1]))
    theirs, *layers = map(drawn_by_cairo, svg_texts(data["boards"]))
    for layer in layers:
        theirs.alpha_composite(layer)
    boxes = text_boxes(compose(Drawing(maze, theme, walls)))
    assert_alike(theirs, render.image(maze, theme=theme, walls=walls), boxes)


@pytest.fixture
def check_pdf(monkeypatch, tmp_path):
    """A function that saves a PDF, checks each figure on its pages, and counts the figures.

    A page has its own colours and arrows, so each figure is compared with a PNG of the same scene.
    """
    figures = []
    draw = Pages.scene

    def record_and_draw(pages, scene, box):
        figures.append((pages._canvas.getPageNumber(), scene, box))
        draw(pages, scene, box)

    monkeypatch.setattr(Pages, "scene", record_and_draw)

    def check(subject, **options):
        save(subject, tmp_path / "file.pdf", **options)
        for number, scene, box in figures:
            width, height = scene.size
            zoom = max(width / box.width, height / box.height)
            page = printed((tmp_path / "file.pdf").read_bytes(), number, zoom)
            left = round(box.centre_x * zoom - width / 2)
            top = round((box.top + box.height / 2) * zoom - height / 2)
            theirs = page.crop((left, top, left + width, top + height))
            assert_alike(theirs, paint(scene), text_boxes(scene), reach=2, has_seams=True)
        return len(figures)

    return check


@pytest.mark.parametrize("kind", PICTURES)
def test_a_pdf(check_pdf, kind):
    subject, options = PICTURES[kind]
    figures = check_pdf(subject, paper="60x60mm", margin=2, **options)
    assert figures == (2 if options.get("answers") else 1)


def test_a_book(check_pdf):
    assert check_pdf([POSTS, SCATTERED], answers=True, per_page=2, paper="120x90mm", margin=2) == 4


def test_a_worksheet(check_pdf):
    assert check_pdf(BreadthFirstSolver().trace(CORRIDOR), paper="a5", answers=True) == 2
