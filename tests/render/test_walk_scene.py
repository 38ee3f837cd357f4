"""Still pictures of a walk, in text too."""

import pytest
from PIL import Image

from ratmaze import Maze, RatMazeError, Walk, load, render, save
from support.svg import layer, numbers_in_cells, polylines, scale_of, visited

MAZE = Maze([[0, 0, 0, 0], [1, 0, 1, 0]], goal=(1, 1))
# It waits at (0, 3), which does not count as a second visit.
POSITIONS = [(0, 0), (0, 1), (0, 2), (0, 3), (0, 3), (0, 2), (0, 1), (0, 0), (0, 1), (1, 1)]
WALK = Walk(MAZE, POSITIONS)
BACK_AND_FORTH = Walk(MAZE, [(0, 0), *[(0, 1), (0, 2)] * 9, (0, 1)])


def test_text_has_the_counts():
    assert render.text(WALK) == "S32*\n#G#."
    assert render.text(BACK_AND_FORTH, highlight=[(1, 3)]) == "S+9.\n#G#o"
    assert render.text(WALK, style="blocks") == "S 3 2 ••\n██G ██  "
    assert render.text(WALK, style="matrix") == "2 3 2 *\n1 * 1 0"
    assert "\x1b[91m3\x1b[0m" in render.text(WALK, color=True)


def test_a_picture_has_the_line_and_the_counts():
    svg = render.svg(WALK)
    assert numbers_in_cells(svg, "counts", 28) == {(0, 0): "2", (0, 1): "3", (0, 2): "2"}
    [line] = polylines(layer(svg, "path")[0])
    assert line == [(0, 0), (0, 3), (0, 3), (0, 0), (0, 1), (1, 1)]
    assert WALK._repr_svg_() == svg


def test_a_cell_has_the_shade_that_the_scale_gives_for_its_count():
    svg = render.svg(WALK)
    shades = {cell: path.get("opacity") for path in layer(svg, "visits") for cell in visited(path)}
    once, twice, thrice = (scale_of(svg)[count].get("opacity") for count in "123")
    assert float(once) < float(twice) < float(thrice)
    assert shades == {(0, 0): twice, (0, 1): thrice, (0, 2): twice, (0, 3): once, (1, 1): once}


def test_the_rat_shows_where_a_failed_walk_stopped():
    assert [
        (element.get("cy"), element.get("cx"))
        for element in layer(render.svg(BACK_AND_FORTH), "rat")
    ] == [("0", "1")]
    assert not layer(render.svg(WALK), "rat")


def test_a_walk_of_no_steps_in_a_maze_with_no_ends():
    walk = Walk(MAZE.replace(start=None, goal=None), [(0, 2)])
    assert render.text(walk) == "..*.\n#.#."
    assert list(scale_of(render.svg(walk))) == ["1"]


def test_in_tiny_cells_no_line_hides_the_shades():
    picture = render.image(WALK, theme=render.Theme(cell_size=1)).convert("L")
    assert picture.size == (14, 12)
    assert 255 > picture.getpixel((8, 5)) > picture.getpixel((7, 5)) > picture.getpixel((6, 5))


def test_save(tmp_path):
    for suffix in "txt", "svg", "png":
        save(WALK, tmp_path / f"walk.{suffix}")
    assert (tmp_path / "walk.txt").read_text().startswith("S32*\n#G#.\n")
    assert (tmp_path / "walk.svg").read_text() == render.svg(WALK) + "\n"
    with Image.open(tmp_path / "walk.png") as saved:
        assert saved.tobytes() == render.image(WALK).tobytes()


def test_saved_text_does_not_load_as_another_maze(tmp_path):
    save(WALK, tmp_path / "walk.txt", style="matrix")
    with pytest.raises(RatMazeError):
        load(tmp_path / "walk.txt")


@pytest.mark.parametrize(
    ("suffix", "options", "message"),
    [
        ("svg", {"route": []}, r"pass walk\.maze"),
        ("txt", {"explored": True}, "needs a Solution"),
        ("pdf", {"answers": True}, r"pass walk\.maze"),
        ("csv", {}, r"save the walk as \.txt"),
    ],
)
def test_what_does_not_apply_to_a_walk_is_refused(tmp_path, suffix, options, message):
    with pytest.raises(RatMazeError, match=message):
        save(WALK, tmp_path / f"walk.{suffix}", **options)


@pytest.mark.parametrize("cell_size", [1, 28])
def test_on_terrain_a_walk_leaves_the_shades_of_the_costs_as_they_are(cell_size):
    maze = MAZE.replace(costs=[[1, 2, 1, 2]] * 2)
    svg = render.svg(Walk(maze, POSITIONS), theme=render.Theme(cell_size=cell_size))
    assert layer(svg, "costs")
    assert layer(svg, "path")
    assert not layer(svg, "visits") + layer(svg, "scale")
