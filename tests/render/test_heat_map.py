import io
from itertools import pairwise

import pytest
from hypothesis import given
from pypdf import PdfReader

from ratmaze import Maze, distances, generate, render, save
from ratmaze.render import Theme
from ratmaze.render.cell_numbers import format_number
from support.strategies import any_mazes
from support.svg import NS, layer, numbers_in_cells, scale_of


@given(any_mazes())
def test_each_cell_has_its_distance(maze):
    heat = distances(maze)
    numbers = numbers_in_cells(render.svg(heat, theme=Theme(cell_size=60)), "distances", 60)
    assert {cell: float(text) for cell, text in numbers.items()} == pytest.approx(
        dict(heat), rel=0.005
    )


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0"), (-0.0, "0"), (2**0.5, "1.41"), (999.7, "1000"), (-12345, "-12345"), (2e9, "2e+09")],
)
def test_a_number_is_written_in_few_characters(value, text):
    assert format_number(value) == text


@pytest.mark.parametrize(("cell_size", "count"), [(9, 0), (10, 10), (12, 100), (17, 120)])
def test_only_the_numbers_that_fit_are_written(cell_size, count):
    svg = render.svg(distances(Maze.blank(1, 120)), theme=Theme(cell_size=cell_size))
    assert numbers_in_cells(svg, "distances", cell_size) == {
        (0, number): str(number) for number in range(count)
    }


def test_with_thin_walls_only_the_rooms_have_numbers():
    svg = render.svg(distances(generate.perfect(1, 3, seed=1)), walls="thin")
    assert numbers_in_cells(svg, "distances", 28) == {(1, 1): "1", (1, 3): "3", (1, 5): "5"}


def test_a_number_contrasts_with_what_is_behind_it():
    theme = Theme(heat=["#fff", "#000"], path="red")
    svg = render.svg(distances(Maze.blank(1, 3)), theme=theme, route=[(0, 1)])
    colors = {text.text: group.get("fill") for group in layer(svg, "distances") for text in group}
    assert colors == {"0": "#000000", "1": "red", "2": "#ffffff"}
    assert [(disc.get("cx"), disc.get("fill")) for disc in layer(svg, "discs")] == [
        ("1", "#ffffff")
    ]


@pytest.mark.parametrize(
    ("heat", "numbers"),
    [
        (distances(Maze.blank(1, 1)), ["0"]),
        (distances(Maze.blank(1, 2)), ["0", "1"]),
        (distances(Maze.blank(1, 32)), ["0", "5", "10", "15", "20", "25", "31"]),
        (
            distances(Maze.blank(1, 13), sources={(0, 0): -6.5}),
            ["-6.5", "-4", "-2", "0", "2", "5.5"],
        ),
        (distances(Maze.from_costs([[1, 0.25]])), ["0", "0.25"]),
        (distances(Maze.from_costs([[1, 1e30]])), ["0", "1e+30"]),
    ],
)
def test_the_scale_runs_from_the_lowest_distance_to_the_highest(heat, numbers):
    svg = render.svg(heat)
    title, *ticks = layer(svg, "scale-numbers")[0].findall(f"{NS}text")
    assert title.text == "Distance"
    assert [tick.text for tick in ticks] == numbers
    for left, right in pairwise(ticks):
        assert float(right.get("x")) - float(left.get("x")) > 8 * len(left.text + right.text) / 2


def test_a_number_on_the_scale_is_under_the_colour_of_its_cells():
    heat = distances(Maze.blank(1, 48))
    svg = render.svg(heat)
    colors = [path.get("stroke") for path in layer(svg, "heat")]
    scale = scale_of(svg)
    assert len(scale) > 4
    assert {text: fill.get("fill") for text, fill in scale.items()} == {
        text: colors[int(text)] for text in scale
    }


@pytest.mark.parametrize("shape", [(1, 1), (40, 1), (1, 40)])
def test_the_scale_stays_inside_the_picture(shape):
    picture = render.image(distances(Maze.blank(*shape), sources={(0, 0): -123456}))
    left, top, right, bottom = picture.convert("L").point(lambda x: x < 255).getbbox()
    assert min(left, top, picture.width - right, picture.height - bottom) >= 4


def test_there_is_no_scale_if_the_user_chose_tiny_cells_or_the_map_is_empty():
    assert render.image(distances(Maze.blank(3, 9)), theme=Theme(cell_size=4)).size == (46, 22)
    assert not layer(render.svg(distances(Maze.blank(3, 9), sources=[])), "scale")
    assert layer(render.svg(distances(Maze.blank(1, 400))), "scale")  # small cells, by default


def test_a_page_has_no_number_that_is_too_small_to_read(tmp_path):
    def words(cols):
        save(distances(Maze.blank(1, cols)), tmp_path / "heat.pdf")
        [page] = PdfReader(io.BytesIO((tmp_path / "heat.pdf").read_bytes())).pages
        return page.extract_text().partition("Distance")[0].split()

    assert words(5) == ["0", "1", "2", "3", "4"]
    assert words(100) == []
