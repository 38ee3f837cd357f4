from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from PIL import ImageChops

from ratmaze import Maze, MazeValueError, generate, render, solve
from ratmaze.render import Theme
from ratmaze.render.maze_layout import lay_out
from support.svg import NS

MAZE = generate.perfect(3, 6, seed=1)


class Numbers(NamedTuple):
    font_size: float
    #: Each maps the index of a row or a column to the number that is written next to it.
    rows: dict
    cols: dict


def numbers(maze, cell_size):
    """Read the row and column numbers from a maze's SVG."""
    svg = render.svg(maze, theme=Theme(numbers=True, cell_size=cell_size))
    group = ElementTree.fromstring(svg).find(f".//{NS}g[@class='numbers']/*")
    size, edge = float(group.get("font-size")), -cell_size / 2
    places = [
        (float(text.get("x")), float(text.get("y")) - 0.36 * size, int(text.text)) for text in group
    ]
    rows = {round(y / cell_size): number for x, y, number in places if x < edge}
    cols = {round(x / cell_size): number for x, y, number in places if y < edge}
    return Numbers(size, rows, cols)


def test_each_row_and_column_has_its_number_beside_it():
    _, rows, cols = numbers(MAZE, 28)
    assert (rows, cols) == (
        {number: number for number in range(7)},
        {number: number for number in range(13)},
    )


def test_numbers_grow_with_the_picture_and_are_skipped_where_they_would_touch():
    assert numbers(MAZE, 120).font_size > 4 * numbers(MAZE, 24).font_size >= 40
    assert numbers(Maze.blank(30, 101), 2).cols == {number: number for number in range(0, 101, 20)}


def test_an_overview_has_the_numbers_of_the_mazes_own_rows_and_columns():
    overview = lay_out(Maze.blank(30, 60), Theme(numbers=True), "thick", max_cells=200)
    texts = overview.numbers().texts
    assert [text for (col, _), text in texts if col < 0] == [
        str(number) for number in range(0, 30, 3)
    ]
    assert [text for (_, row), text in texts if row < 0] == [
        str(number) for number in range(0, 60, 3)
    ]


@pytest.mark.parametrize("shape", [(1, 1), (1, 120), (120, 1), (12, 12), (2, 1001)])
@pytest.mark.parametrize("cell_size", [1, 7, 28])
def test_numbers_stay_in_the_margin(shape, cell_size):
    maze = Maze.blank(*shape)
    plain, numbered = (
        render.image(maze, theme=Theme(cell_size=cell_size, numbers=is_on))
        for is_on in (False, True)
    )
    extra_margin = (numbered.width - plain.width) // 2
    edge = (plain.width - cell_size * maze.cols) // 2
    cells = (edge, edge, plain.width - edge, plain.height - edge)
    assert numbered.crop([side + extra_margin for side in cells]) == plain.crop(cells)
    left, top, right, bottom = ImageChops.invert(numbered).getbbox()
    assert 0 < left < extra_margin + edge - 4
    assert 0 < top < extra_margin + edge - 4
    assert right < numbered.width
    assert bottom < numbered.height


@pytest.mark.parametrize(("walls", "lines"), [("thick", [0, 20, 40, 60]), ("thin", [9, 49])])
def test_grid_lines_are_sharp_and_lie_between_cells_or_rooms(walls, lines):
    theme = Theme(cell_size=20, grid_lines=True, wall="white", line_width=0)
    picture = render.image(generate.perfect(2, 1, seed=1), theme=theme, walls=walls)
    # Thin walls hide their lines, so look at the line across the only passage.
    row = 6 + (30 if walls == "thick" else 49)
    grey = [x - 6 for x in range(picture.width) if picture.getpixel((x, row)) == (164, 168, 174)]
    assert grey == (lines if walls == "thick" else list(range(lines[0] + 1, lines[1])))


@pytest.mark.parametrize("walls", ["thick", "thin"])
@pytest.mark.parametrize("cell_size", [*range(1, 13), 28])
@pytest.mark.parametrize("line_width", [0.25, 1])
def test_the_start_and_the_goal_are_visible_and_hide_no_wall(walls, cell_size, line_width):
    theme = Theme(cell_size=cell_size, line_width=line_width, wall="black", path="white")
    maze = generate.perfect(4, 4, ends="random", seed=1)
    bare = render.image(maze.replace(start=None, goal=None), theme=theme, walls=walls)
    marked = render.image(maze, theme=theme, walls=walls)
    assert not ImageChops.multiply(marked, ImageChops.invert(bare)).getbbox()
    assert {(0x5F, 0xDB, 0xA7), (0xFF, 0xB2, 0x24)} <= {color for _, color in marked.getcolors()}


def test_at_one_pixel_a_cell_a_picture_is_the_maze():
    picture = render.image(MAZE, theme=Theme(cell_size=1)).crop((5, 5, 18, 12))
    assert sorted(count for count, _ in picture.getcolors()) == [1, 1, 35, 54]


def test_numbers_and_grid_lines_must_be_booleans():
    assert "grid" not in render.svg(solve(MAZE))
    for name in "numbers", "grid_lines":
        with pytest.raises(MazeValueError, match=name):
            Theme(**{name: "no"})
