import io
import math
import sys

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from ratmaze import (
    Maze,
    MazeTypeError,
    MazeValueError,
    MissingExtraError,
    ParseError,
    generate,
    read_picture,
    render,
    shortest_path,
)
from ratmaze._formats.picture.pixels import components, shrunk
from support.pictures import (
    GREEN,
    RED,
    SHAPES,
    Drawing,
    as_file,
    dotted,
    hexagons,
    rings,
    thick,
    thin,
)

MAZE = generate.perfect(5, 7, seed=2)


def overlay(image, **options):
    """The picture, and a mask of the pixels that its path changes."""
    picture = read_picture(as_file(image), **options)
    drawn = picture.draw(shortest_path(picture.maze))
    assert drawn.size == image.size
    changed = ImageChops.difference(drawn, image.convert("RGB")).convert("L")
    return picture, changed.point(lambda x: 255 * bool(x))


def near(mask, pixel, reach):
    row, col = pixel
    return bool(mask.crop((col - reach, row - reach, col + reach + 1, row + reach + 1)).getbbox())


def check_way(drawing, path):
    """The path goes through the middle of each gap on the way, and touches no wall."""
    assert all(near(path, gap, 4) for gap in drawing.path_gaps[1:-1])
    assert not any(near(path, gap, 1) for gap in drawing.side_gaps)
    walls = drawing.picture.point(lambda tone: 255 * (tone < 160))
    assert not ImageChops.darker(path, walls).getbbox()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shape", SHAPES)
def test_any_shape_from_door_to_door(shape, seed):
    drawing = Drawing(shape, seed=seed, scale=24)
    picture, path = overlay(drawing.picture)
    assert picture.maze.shape == drawing.picture.size[::-1]
    assert not picture.maze.is_open((0, 0))
    assert math.dist(picture.maze.start, drawing.path_gaps[0]) < 15
    assert math.dist(picture.maze.goals[0], drawing.path_gaps[-1]) < 15
    check_way(drawing, path)
    assert path.filter(ImageFilter.MinFilter(3)).getbbox()  # it is thick enough to see


def framed(image):
    image = image.copy()
    ImageDraw.Draw(image).rectangle((0, 0, image.width - 1, image.height - 1), outline=0)
    return image


def captioned(image, color):
    image = image.convert("RGB")
    ImageDraw.Draw(image).text((60, 2), "A maze of many hexagons", color)
    return image


def with_arrow(drawing):
    image, (row, col) = drawing.picture.copy(), drawing.path_gaps[0]
    ImageDraw.Draw(image).line([(col, row - 20), (col, row + 3), (col - 3, row)], 0)
    return image


DRAWING = Drawing(hexagons, seed=7, scale=24, margin=25)
ENDS = dict(zip(["start_pixel", "goal_pixel"], DRAWING.ends, strict=True))


@pytest.mark.parametrize(
    ("image", "options"),
    [
        (framed(DRAWING.picture), {}),
        (captioned(DRAWING.picture, "black"), {}),
        (captioned(DRAWING.picture, "blue"), {}),
        (with_arrow(DRAWING), {}),
        (ImageOps.invert(DRAWING.picture), {"wall": 0}),
        (ImageOps.colorize(DRAWING.picture, "red", "white"), {}),
        (DRAWING.picture, {"cell_size": 1}),
        (DRAWING.picture, {"diagonals": "always"}),
        (DRAWING.picture, {"start_pixel": (0, DRAWING.path_gaps[0][1])}),
        (framed(DRAWING.picture), ENDS),
        (dotted(DRAWING.picture, 3, dict(zip(DRAWING.ends, [GREEN, RED], strict=True))), {}),
    ],
)
def test_the_path_never_goes_round_the_outside(image, options):
    check_way(DRAWING, overlay(image, **options)[1])


def test_an_overlay_can_be_read_again():
    picture = read_picture(as_file(DRAWING.picture))
    again = read_picture(as_file(picture.draw(shortest_path(picture.maze))))
    assert again.maze == picture.maze


def test_a_pinhole_is_no_passage():
    image = Image.new("L", (200, 200), 255)
    draw = ImageDraw.Draw(image)
    draw.ellipse((5, 5, 195, 195), outline=0, width=2)
    draw.line((100, 6, 100, 160), 0)
    draw.point((100, 50), 255)
    maze = read_picture(as_file(image), start_pixel=(50, 80), goal_pixel=(50, 120)).maze
    assert shortest_path(maze).steps > 220


def test_unsettled_ends_are_asked_for():
    drawing = Drawing(rings, seed=1, margin=30)
    shut = dotted(drawing.picture, 24, {drawing.path_gaps[-1]: "black"})
    with pytest.raises(
        ParseError, match=r"its goal: it has 1 door, at \(\d+, \d+\); pass goal_pixel="
    ):
        read_picture(as_file(shut))
    goal = drawing.path_gaps[len(drawing.path_gaps) // 2]
    assert read_picture(as_file(shut), goal_pixel=goal).maze.goals == (goal,)
    sealed = dotted(shut, 24, {drawing.path_gaps[0]: "black"})
    with pytest.raises(ParseError, match=r"no doors.*start_pixel=.*goal_pixel="):
        read_picture(as_file(sealed))
    with pytest.raises(MazeValueError, match="outside the maze, which has no door"):
        read_picture(as_file(sealed), start_pixel=(0, 0), goal_pixel=goal)


def test_three_doors_of_a_grid_are_listed_as_pixels():
    image = thick(MAZE.without_walls([(0, 5)]), 10)
    with pytest.raises(ParseError, match=r"3 doors, at \(5, 15\), \(5, 55\), \(105, 135\)"):
        read_picture(as_file(image))
    maze = read_picture(as_file(image), start_pixel=(5, 55), goal_pixel=(105, 135)).maze
    assert (maze.start, maze.goals) == ((0, 5), MAZE.goals)


def test_an_open_layout_is_crossed_or_else_gone_round():
    image = Image.new("L", (120, 100), 255)
    ImageDraw.Draw(image).line((55, 20, 65, 80), 0, 3)
    picture, path = overlay(image, start_pixel=(50, 10), goal_pixel=(50, 110))
    assert shortest_path(picture.maze).steps > 160
    assert not ImageChops.subtract(path, image).getbbox()


@pytest.mark.parametrize("image", [thick(MAZE, 10), thin(MAZE, 20, 2), thick(MAZE)])
def test_a_grid_keeps_its_cells(image):
    image = ImageOps.expand(image, 7, 255)
    picture, path = overlay(image)
    assert picture.maze == MAZE
    for cell in [(row, col) for row in range(MAZE.rows) for col in range(MAZE.cols)]:
        row, col = picture.pixel_of(cell)
        assert picture.cell_at((row, col)) == cell
        assert bool(image.getpixel((col, row))) == MAZE.is_open(cell)
        assert bool(path.getpixel((col, row))) == (cell in shortest_path(MAZE).path)
    assert not ImageChops.subtract(path, image).getbbox()
    assert picture.cell_at((0, 0)) == (0, 0)
    assert read_picture(
        as_file(image), start_pixel=(image.height - 1, image.width - 1)
    ).maze.goals == (MAZE.start,)


def test_a_jump_breaks_the_line():
    picture, path = overlay(thick(MAZE, 10), portals={(1, 1): (9, 13)})
    assert (near(path, (55, 75), 30), near(path, (15, 15), 0)) == (False, True)
    assert repr(picture).startswith("<Picture of 110 x 150 pixels: <Maze 11 x 15")


def test_no_route_draws_nothing():
    image = thick(MAZE.with_walls([(1, 1)]), 10)
    assert not overlay(image)[1].getbbox()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start_pixel": (5, 5)}, r"start_pixel=\(5, 5\) is on a wall"),
        ({"goal_pixel": (140, 5)}, r"goal_pixel=\(140, 5\) is outside.*\(row, col\)"),
        ({"start": (1, 1), "start_pixel": (15, 15)}, "twice"),
        ({"cell_size": 7}, "does not fit.*leave it out"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(MazeValueError, match=message):
        read_picture(as_file(thick(MAZE, 10)), **options)


def test_bad_arguments():
    picture = read_picture(as_file(thick(MAZE, 10)))
    for other in Maze.blank(3, 3), Maze.blank(*MAZE.shape):
        with pytest.raises(MazeValueError, match="another maze"):
            picture.draw(shortest_path(other))
    with pytest.raises(MazeTypeError, match="must be a Solution"):
        picture.draw(MAZE)
    with pytest.raises(MazeValueError, match="outside the picture"):
        picture.cell_at((-1, 0))
    with pytest.raises(MazeValueError, match="outside the 11 x 15 grid"):
        picture.pixel_of((11, 0))
    with pytest.raises(MazeValueError, match='"rb"'):
        read_picture(io.StringIO("SG"))


def test_without_pillow(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    with pytest.raises(MissingExtraError, match="pip install"):
        read_picture(io.BytesIO(b"\x89PNG"))


@pytest.mark.parametrize("reach", [9, 2], ids=["a disc", "a cross, with deep bays"])
@pytest.mark.parametrize("share", [0, 1], ids=["perfect", "mostly islands"])
def test_lettering_on_the_page_opens_no_way_round_a_shape(reach, share):
    span = range(-9, 10)
    mask = [[math.hypot(r, c) < 9.5 and min(abs(r), abs(c)) <= reach for c in span] for r in span]
    maze = generate.braid(
        generate.perfect(19, 19, mask=mask, ends="opposite", seed=1), share=share, seed=1
    )
    drawn = render.image(maze.replace(start=None, goal=None), theme=render.Theme(cell_size=9))
    page = ImageOps.expand(drawn, 60, "white")
    for corner in (
        (5, 5),
        (page.width - 40, 5),
        (5, page.height - 15),
        (page.width - 40, page.height - 15),
    ):
        ImageDraw.Draw(page).text(corner, "Page", "black")
    margin = 60 + (drawn.width - 9 * maze.cols) // 2
    start, goal = (
        (margin + 9 * row + 4, margin + 9 * col + 4) for row, col in (maze.start, *maze.goals)
    )
    page.save(stream := io.BytesIO(), "PNG")
    picture = read_picture(io.BytesIO(stream.getvalue()), start_pixel=start, goal_pixel=goal)
    pixels = map(picture.pixel_of, shortest_path(picture.maze).path)
    cells = {((row - margin) // 9, (col - margin) // 9) for row, col in pixels}
    assert len(cells) > 30
    assert len([cell for cell in cells if not maze.is_open(cell)]) <= 2


def test_the_path_keeps_its_width_round_the_tips_of_walls():
    _, path = overlay(render.image(generate.tiled("hexagons", 5, seed=2)))
    assert len(components(shrunk(path, 2))) == 1
