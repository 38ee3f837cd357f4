"""The outside of a drawn maze follows its shape."""

import pytest
from PIL import Image, ImageChops, ImageDraw

from ratmaze import MazeValueError, ParseError, generate, load, read_picture, render, shortest_path
from support.data import SHARED, needs_shared
from support.pictures import GREEN, RED, as_file, dotted, ruled, thick
from support.shared_pictures import outcome, read_any_shape

MASKS = {
    "L": [[row > 3 or col < 4 for col in range(8)] for row in range(8)],
    "U": [[row > 5 or col not in (3, 4) for col in range(8)] for row in range(8)],
    "hole": [[not (2 < row < 5 and 2 < col < 5) for col in range(8)] for row in range(8)],
}


@pytest.mark.parametrize("walls", ["thick", "thin"])
@pytest.mark.parametrize("ends", ["corners", "farthest", "random"])
@pytest.mark.parametrize("mask", MASKS)
def test_our_own_shapes_read_back(mask, ends, walls):
    maze = generate.perfect(8, 8, mask=MASKS[mask], ends=ends, seed=3)
    assert load(as_file(render.image(maze, walls=walls, theme=render.Theme(cell_size=7)))) == maze


def test_two_doors_in_one_bay_are_not_joined_by_it():
    closed = generate.perfect(8, 8, mask=MASKS["U"], ends="random", seed=3)
    maze = closed.without_walls([(3, 6), (5, 10)]).replace(start=(3, 6), goal=(5, 10))
    bare = render.image(maze.replace(start=None, goal=None), theme=render.Theme(cell_size=9))
    assert load(as_file(bare)) == maze
    # A pixel in the bay stands for the nearest door.
    assert read_picture(as_file(bare), start_pixel=(54, 86)).maze.start == (5, 10)


def test_two_pixels_never_become_one_cell():
    image = thick(generate.perfect(3, 4, seed=1), 10)
    with pytest.raises(MazeValueError, match=r"both stand for cell \(1, 1\)"):
        read_picture(as_file(image), start_pixel=(11, 11), goal_pixel=(18, 18))


def test_ruled_lines_that_fit_no_grid_are_not_reported_as_no_route():
    image = ruled(Image.new("L", (101, 101), 255), 20)
    ImageDraw.Draw(image).line((0, 100, 100, 0), "black")
    with pytest.raises(ParseError, match="ruled lines"):
        read_picture(as_file(dotted(image, 3, {(10, 10): GREEN, (90, 90): RED})))


@needs_shared
@pytest.mark.parametrize(
    ("name", "options", "steps"),
    [
        ("plus_two_dots.png", {}, 40),
        ("u_one_door.png", {}, 3),
        ("paths_are_lines.png", {"wall": 0}, 66),
        ("spiral.bmp", {"wall": 0, "start_pixel": (0, 0), "goal_pixel": (399, 399)}, 798),
    ],
)
def test_real_shapes(name, options, steps):
    assert shortest_path(outcome(read_any_shape, f"misread/{name}", **options)).steps == steps


@needs_shared
def test_a_wall_that_stands_free_is_kept():
    name = "misread/round_near_doors.png"
    with Image.open(SHARED / name) as image:
        grey = image.convert("L")
    path = shortest_path(outcome(read_any_shape, name)).path
    dark = ImageChops.invert(grey)
    assert path
    assert max(dark.getpixel((col, row)) for row, col in path[20:-20]) < 50


def test_a_path_keeps_out_of_the_margin_of_an_open_drawing():
    image = Image.new("L", (200, 200), 255)
    ImageDraw.Draw(image).line([(100, 40), (103, 160)], 0, 3)
    ImageDraw.Draw(image).line([(30, 20), (33, 30)], 0, 3)
    picture = read_picture(as_file(image), start_pixel=(150, 80), goal_pixel=(150, 120))
    assert max(row for row, _ in shortest_path(picture.maze).path) < 160
