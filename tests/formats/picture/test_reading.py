import json
import math
import random
from collections import Counter
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

from benchmarks.picture_trials import trial, verdict
from ratmaze import (
    Legend,
    Maze,
    MazeValueError,
    ParseError,
    generate,
    load,
    read_picture,
    render,
    shortest_path,
)
from support.data import SHARED, needs_shared
from support.pictures import Drawing, as_file, hexagons, ruled, scaled, thick, thin
from support.shared_pictures import outcome, read_any_shape

MAZE = generate.perfect(9, 13, seed=3)


def heavy(picture, extra):
    """The picture with its outer wall made `extra` pixels thicker, on the outside."""
    for _ in range(extra):
        grown = ImageOps.expand(picture, 1, 0)
        for corner in (0, 1), (2, 1), (1, 0), (1, 2), (1, 1):
            grown.paste(picture, corner)
        picture = grown
    return picture


def captioned(picture):
    picture = ImageOps.expand(picture, 25, 255)
    ImageDraw.Draw(picture).text((30, 5), "Hi", 0)
    return picture


def read(picture, format="PNG", **options):
    return load(as_file(picture, format), **options)


def transparent(picture):
    black = Image.new("RGBA", picture.size, "black")
    black.putalpha(ImageOps.invert(picture))
    return black


DRAWINGS = {
    "pixels": thick(MAZE),
    **{f"thick {size}": thick(MAZE, size) for size in (2, 3, 7.4, 20)},
    **{f"thin {size}": thin(MAZE, *size) for size in [(16, 2), (5, 1), (11, 3), (30, 1), (9, 6)]},
    "heavy border": heavy(thin(MAZE, 10, 2), 4),
    "heavier border": heavy(thin(MAZE, 10, 1), 3),
    "stretched": thick(MAZE).resize((MAZE.cols * 6, MAZE.rows * 4), Image.NEAREST),
}
FINISHES = {
    "plain": lambda picture: picture,
    "white margin": lambda picture: ImageOps.expand(picture, (3, 9, 20, 0), 255),
    "grey margin": lambda picture: ImageOps.expand(picture, 11, 110),
    "two margins": lambda picture: ImageOps.expand(ImageOps.expand(picture, 4, 90), 7, 255),
    "frame line": lambda picture: ImageOps.expand(ImageOps.expand(picture, 20, 255), 1, 0),
    "caption": captioned,
    "transparent": lambda picture: transparent(ImageOps.expand(picture, 5, 255)),
    "palette": lambda picture: picture.convert("RGB").quantize(4),
    "one bit": lambda picture: picture.convert("1"),
    "greys": lambda picture: picture.point(lambda tone: 90 + tone // 2),
    "16 bits": lambda picture: picture.convert("I").point(lambda x: 5000 + x * 200).convert("I;16"),
    "blue on white": lambda picture: ImageOps.colorize(picture, "blue", "white"),
    "black on yellow": lambda picture: ImageOps.colorize(picture, "black", "yellow"),
}


@pytest.mark.parametrize("finish", FINISHES)
@pytest.mark.parametrize("drawing", DRAWINGS)
def test_reads_the_mazes_own_grid(drawing, finish):
    assert read(FINISHES[finish](DRAWINGS[drawing])) == MAZE


@pytest.mark.parametrize("factor", [0.7, 1, 1.3])
@pytest.mark.parametrize("drawing", ["thick 20", "thin (16, 2)"])
def test_rescaled_jpeg(drawing, factor):
    assert read(scaled(ImageOps.expand(DRAWINGS[drawing], 13, 255), factor), "JPEG") == MAZE


def test_a_tiny_rescaled_picture_is_refused_rather_than_lose_a_column():
    picture = ImageOps.expand(thick(generate.perfect(3, 6, seed=7), 3), 5, 255)
    with pytest.raises(ParseError, match="cell_size="):
        read(picture.resize((64, 40), Image.LANCZOS))


def test_a_long_rescaled_corridor_is_refused_rather_than_miscounted():
    with pytest.raises(ParseError, match=r"could be 3 x \d+ or 3 x \d+ cells.*cell_size="):
        read(thick(generate.perfect(1, 20, seed=0), 13.2))


@pytest.mark.parametrize(
    ("rooms", "draw", "size", "factor"),
    [
        ((24, 1), thin, (13, 2), 1.04),
        ((11, 1), thin, (12, 3), 0.96),
        ((1, 22), thick, (7,), 1.13),
        ((22, 1), thick, (14,), 0.8),
    ],
)
def test_a_corridor_reads_as_drawn_but_not_once_smoothed(rooms, draw, size, factor):
    corridor = generate.perfect(*rooms, seed=0)
    assert read(draw(corridor, *size)) == corridor
    with pytest.raises(ParseError, match=r"could be|too few walls"):
        read(scaled(draw(corridor, *size), factor))


def test_a_short_corridor_reads_once_smoothed():
    corridor = generate.perfect(1, 7, seed=0)
    assert read(scaled(thin(corridor, 21, 3), 1.08)) == corridor


@pytest.mark.parametrize(
    ("rooms", "seed", "size", "factor"),
    [((3, 5), 97, (31, 1), 1.17), ((3, 6), 107, (35, 2), 1.36), ((2, 4), 255, (10, 2), 1.21)],
)
def test_rescaling_adds_no_rooms_along_one_side(rooms, seed, size, factor):
    maze = generate.perfect(*rooms, seed=seed)
    assert read(scaled(thin(maze, *size), factor)) == maze


def test_the_outline_of_an_empty_floor_is_no_thin_wall():
    picture = render.image(Maze.blank(11, 4), theme=render.Theme(cell_size=11))
    with pytest.raises(ParseError, match="does not fit"):
        read(picture, cell_size=11)


def test_a_picture_without_doors_takes_the_default_ends():
    closed = MAZE.replace(start=None, goal=None).with_walls([MAZE.start, *MAZE.goals])
    assert read(thin(closed)) == closed.replace(start=(1, 1), goal=(17, 25))


def scribble():
    picture, rng = Image.new("L", (200, 200), 255), random.Random(1)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 0, 199, 199), outline=0, width=3)
    for _ in range(30):
        x, y = rng.randrange(200), rng.randrange(200)
        draw.rectangle((x, y, x + 3, y + 40) if rng.random() < 0.5 else (x, y, x + 40, y + 3), 0)
    return picture


def painted(colour):
    picture = thick(MAZE, 10).convert("RGB")
    picture.paste(colour, (110, 90, 120, 100))
    return picture


def unevenly_ruled():
    picture = thick(MAZE, 20)
    picture.paste(0, (20, 39, 40, 41) if MAZE.is_open((2, 1)) else (39, 20, 41, 40))
    return picture


def faintly_walled():
    """One thin wall is far fainter than the others."""
    col = next(col for col in range(1, MAZE.cols, 2) if not MAZE.is_open((2, col)))
    picture = thin(MAZE)
    picture.paste(185, (8 * col - 6, 16, 8 * col + 8, 18))
    return picture


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        (Image.new("L", (9, 9), 255), "all of one tone"),
        (thick(generate.scatter(seed=1), 5), "no outer wall.*read_picture.*--overlay.*cell_size="),
        (thick(MAZE.without_walls([(0, 5)]), 5), r"3 doors, at \(0, 1\), \(0, 5\).*start="),
        (scribble(), "even grid"),
        (painted("grey"), r"third tone, a grey of about 128, at pixel \(90, 110\).*threshold="),
        (painted((205, 205, 205)), "third tone.*threshold="),
        (faintly_walled(), "third tone.*threshold="),
        (painted("red"), r"1 coloured mark, at \(9, 11\) and 2 doors.*start=.*goal="),
        (ruled(Image.new("L", (101, 101), 255), 10), "shut"),
    ],
)
def test_a_refusal_names_its_cause(picture, message):
    with pytest.raises(ParseError, match=message):
        read(picture)


@pytest.mark.parametrize("margin", [0, 5, 12])
@pytest.mark.parametrize("drawing", [thick(MAZE, 5), thin(MAZE)])
def test_light_walls_on_a_dark_floor(drawing, margin):
    picture = ImageOps.expand(ImageOps.invert(drawing), margin, 0)
    with pytest.raises(ParseError, match=r"light walls.*wall=0"):
        read(picture)
    assert read(picture, wall=0) == read(picture, wall=0, threshold=128) == MAZE


@pytest.mark.parametrize("margin", [0, 5, 20])
@pytest.mark.parametrize("doors", [0, 1, 3, 4])
@pytest.mark.parametrize("draw", [partial(thick, size=8), thin], ids=["thick", "thin"])
def test_light_walls_are_noticed_with_any_number_of_doors(draw, doors, margin):
    closed = MAZE.replace(start=(1, 1), goal=(17, 25)).with_walls([MAZE.start, *MAZE.goals])
    maze = closed.without_walls([(0, 1), (18, 25), (0, 5), (5, 0)][:doors])
    picture = ImageOps.expand(draw(maze), margin, 255)
    ends = {"start": maze.start, "goal": maze.goals}
    with pytest.raises(ParseError, match=r"light walls.*wall=0"):
        read(ImageOps.invert(picture))
    assert read(ImageOps.invert(picture), wall=0, **ends) == read(picture, **ends) == maze


def test_the_rooms_of_a_small_closed_maze_are_not_taken_for_light_walls():
    maze = generate.perfect(3, 3, seed=8)
    closed = maze.replace(start=(1, 1), goal=(5, 5)).with_walls([maze.start, *maze.goals])
    assert read(ImageOps.expand(thin(closed), 9, 255)) == closed


def test_light_walls_on_a_transparent_floor():
    picture = Image.new("RGBA", thin(MAZE).size, "white")
    picture.putalpha(ImageOps.invert(thin(MAZE)))
    assert read(picture, wall=0) == MAZE


def test_an_end_on_a_wall_is_not_told_to_invert():
    with pytest.raises(MazeValueError, match="on a wall") as caught:
        read(thick(MAZE, 5), start=(0, 0))
    assert "wall=0" not in str(caught.value)


def test_ends_may_be_iterators():
    maze = read(thick(MAZE, 5), start=map(int, "11"), goal=iter([(3, 3), (5, 5)]))
    assert maze == MAZE.replace(start=(1, 1), goal=[(3, 3), (5, 5)])
    assert read(thick(MAZE, 5), start=iter(MAZE.goals[0])).goals == (MAZE.start,)


def test_options_make_an_unclear_picture_readable():
    scatter = generate.scatter(seed=1)
    assert read(thick(scatter), cell_size=1) == read(thick(scatter, 5), cell_size=5) == scatter
    assert read(thick(scatter, 5), start=scatter.start, goal=scatter.goals) == scatter
    assert read(ImageOps.expand(thick(MAZE, 5), 5, 255), cell_size=5) == MAZE
    assert read(ImageOps.expand(thin(MAZE), 7, 255), cell_size=16) == MAZE
    assert read(captioned(heavy(thin(MAZE, 20, 4), 4)), cell_size=20) == MAZE
    assert read(scribble(), cell_size=1).shape == (200, 200)
    assert read(Image.new("L", (6, 4), 255), cell_size=2).open_count == 6
    assert read(painted("red"), start=(9, 11), goal=(1, 1)).to_lists() == MAZE.to_lists()
    assert read(faintly_walled(), threshold=200) == MAZE


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("size", [5, 28])
def test_our_own_open_mazes_come_back_at_their_size_and_no_other(size, seed):
    maze = generate.scatter(5, 5 + seed, seed=seed)
    picture = render.image(maze, theme=render.Theme(cell_size=size))
    assert read(picture, cell_size=size) == maze
    with pytest.raises(ParseError, match="does not fit"):
        read(picture, cell_size=size + 1)


@pytest.mark.parametrize("options", [{}, {"cell_size": 10}])
def test_a_heavy_border_hides_no_corridor(options):
    rooms = [[row > 2 or col == 5 for col in range(11)] for row in range(6)]
    maze = generate.perfect(6, 11, seed=1, mask=rooms)
    assert read(thick(maze, 10), **options).to_lists() == maze.to_lists()


def test_a_broad_line_hides_no_cells():
    picture = thin(MAZE, 20, 8)
    picture.paste(255, (68, 3, 74, 8))
    with pytest.raises(ParseError, match="does not fit"):
        read(picture, cell_size=20)


def test_a_wide_door_has_no_post():
    maze = generate.perfect(9, 13, seed=3, algorithm="binary-tree")
    col = next(col for col in (2, 4, 6, 8) if maze.is_open((1, col)))
    wide = maze.without_walls([(0, col - 1), (0, col), (0, col + 1)])
    assert read(thin(wide), start=maze.start, goal=maze.goals) == wide


def test_an_open_border_is_kept():
    maze = Maze.blank(5, 5).with_walls([(row, col) for row in (1, 2, 3) for col in (1, 2, 3)])
    assert read(thick(maze, 10), cell_size=10) == read(render.image(maze)) == maze


@pytest.mark.parametrize(
    ("picture", "size"),
    [
        (thick(MAZE), 500),
        (thick(MAZE, 5), 4),
        (thick(MAZE, 10), 11),
        (thick(Maze.blank(3, 3).with_walls([(2, 1)]), 5), 7),
        (thin(MAZE), 8),
        (thin(MAZE), 32),
        (unevenly_ruled(), 20),
    ],
)
def test_a_size_that_does_not_explain_the_pixels_is_refused(picture, size):
    with pytest.raises(ParseError, match=f"cell_size={size} does not fit"):
        read(picture, cell_size=size)


def test_a_gap_between_only_some_blocks_is_not_closed():
    picture = thick(MAZE, 20)
    picture.paste(255, (0, 79, 20, 81))
    with pytest.raises(ParseError, match="narrower than its cells"):
        read(picture, cell_size=20)


def test_dust_is_ignored_when_the_size_is_known():
    picture = thick(MAZE, 20)
    picture.putpixel((22, 22), 0)
    picture.putpixel((41, 1), 255)
    assert read(picture, cell_size=20) == MAZE


@pytest.mark.parametrize("margin", [0, 6])
def test_pixels_get_no_default_ends_in_a_margin(margin):
    picture = Drawing(hexagons, margin=6).picture
    maze = read(
        picture if margin else picture.crop(ImageOps.invert(picture).getbbox()), cell_size=1
    )
    assert (maze.start, maze.goals, maze.is_open((0, 0))) == (None, (), True)


def test_a_robots_map_needs_a_threshold():
    picture = Image.new("L", (40, 30), 254)
    picture.paste(0, (20, 0, 21, 20))
    picture.paste(205, (15, 20, 25, 30))
    with pytest.raises(ParseError, match=r"third tone, a grey of about 205.*threshold="):
        read(picture, "PPM", cell_size=1)
    assert not shortest_path(read(picture, "PPM", cell_size=1, threshold=206))
    assert shortest_path(read(picture, "PPM", cell_size=1, threshold=205)).steps == 68


def test_greys_beside_passages_of_one_pixel_are_no_soft_edges():
    rooms = generate.perfect(6, 6, seed=2)
    picture = thick(rooms).point(lambda tone: tone or 150)
    picture.putpixel((0, 0), 70)
    for place in range(2, 11, 2):
        picture.putpixel((place, place), 70)
        picture.putpixel((place, 12 - place), 225)
    with pytest.raises(ParseError, match=r"third tone.*threshold="):
        read_picture(as_file(picture))
    assert read_picture(as_file(picture), threshold=240).maze == rooms


@needs_shared
@pytest.mark.parametrize("name", ["grey_resampled_21.png", "redblue_known25.png"])
def test_real_pictures_that_leave_walls_in_doubt(name):
    with pytest.raises(ParseError, match=r"third tone|may hide walls"):
        read_picture(SHARED / "images" / name)


def test_values_of_0_and_1_need_a_threshold():
    picture = thick(MAZE).point(lambda tone: tone // 255)
    for options in {}, {"cell_size": 1}:
        with pytest.raises(ParseError, match=r"from 0 to 1.*threshold=1.*wall=0"):
            read(picture, **options)
    assert read(picture, threshold=1) == MAZE
    assert read(picture.point(lambda tone: 1 - tone), threshold=1, wall=0) == MAZE


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"legend": Legend()}, "legend=.* is for text"),
        ({"encoding": "ascii"}, "encoding= is for text"),
        ({"threshold": 256}, "from 0 to 255"),
        ({"cell_size": 10**400}, "cell_size must be"),
        ({"wall": 2}, "0 or 1"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(MazeValueError, match=message):
        read(thick(MAZE), **options)


HARDER = json.loads((SHARED / "harder.json").read_text()) if SHARED.is_dir() else {}


@needs_shared
@pytest.mark.parametrize("name", [name for name in HARDER if name.startswith("pictures/")])
def test_real_pictures(name):
    answer = HARDER[name]
    options = {
        option: tuple(value) if isinstance(value, list) else value
        for option, value in answer.get("options", {}).items()
    }
    maze = outcome(read_any_shape, name, **options)
    if isinstance(maze, ParseError):
        assert answer.get("may_refuse")
        return
    steps = shortest_path(maze).steps
    if "ends" in answer:
        ends = zip(sorted([maze.start, *maze.goals]), answer["ends"], strict=True)
        assert max(math.dist(*pair) for pair in ends) < 4
        assert steps == pytest.approx(answer["pixel_steps"], rel=0.03)
    else:
        assert steps == answer.get("steps", steps) is not None
        assert list(maze.shape) == answer.get("shape", list(maze.shape))


@needs_shared
@pytest.mark.parametrize(
    ("name", "size", "steps"),
    [("thin_half_frame_marks.png", 20, 52), ("blocks_grid_lines_marks.png", 50, 8)],
)
def test_real_pictures_at_their_size(name, size, steps):
    assert shortest_path(load(SHARED / "pictures" / name, cell_size=size)).steps == steps


@needs_shared
def test_a_real_screenshot_loses_no_row():
    with pytest.raises(ParseError, match="cell_size=50 does not fit"):
        load(SHARED / "pictures" / "screenshot.jpg", cell_size=50)


@needs_shared
def test_a_path_crosses_no_real_faint_line():
    file = SHARED / "pictures" / "faint_lines.png"
    with Image.open(file) as picture:
        grey = picture.convert("L")
    path = shortest_path(load(file, cell_size=1)).path
    assert min(grey.getpixel((col, row)) for row, col in path) > 220


@given(st.integers(1, 12), st.integers(1, 12), st.randoms(use_true_random=True), st.integers(1, 9))
def test_noise_gives_a_maze_or_our_error(width, height, rng, cell_size):
    picture = Image.frombytes("L", (width, height), bytes(rng.choices([0, 255], k=width * height)))
    for options in {}, {"cell_size": cell_size}:
        try:
            maze = read(picture, **options)
        except ParseError:
            continue
        assert maze.rows <= height


def test_ruled_tiles_are_not_taken_for_a_caption():
    maze = generate.perfect(7, 7, seed=177)
    assert read(scaled(ruled(thick(maze, 25), 25, "#ccc"), 1.14)) == maze


def test_a_sample_of_the_trials():
    outcomes = Counter(verdict(trial(seed))[0] for seed in range(40))
    assert outcomes["wrong"] == 0
    assert outcomes["right"] >= 36


@pytest.mark.parametrize(
    ("seed", "expected"),
    [
        pytest.param(72019888, "right", id="a speck where two colours meet"),
        pytest.param(96104366, "right", id="a faint wall beside a mark"),
        pytest.param(72000321, "right", id="a ruled line beside a mark"),
        pytest.param(72002210, "right", id="ruled lines that cross where a post might be"),
        pytest.param(72017221, "right", id="a thin outer wall that no other touches"),
        pytest.param(73002038, "right", id="a thick outer wall that no other touches"),
        pytest.param(78008909, "right", id="a blurred outer wall is paler than its corners"),
        pytest.param(72013810, "right", id="a pocket between two marks is not the maze"),
        pytest.param(77003451, "refused", id="nor is a pocket with no marks"),
        pytest.param(77002117, "right", id="blocks one way and lines the other"),
        pytest.param(72014391, "refused", id="too few edges to count the rows"),
        pytest.param(75007148, "refused", id="blurred colour in small cells"),
        pytest.param(82004527, "refused", id="blurred colour over all of the walls"),
        pytest.param(83004920, "refused", id="a wide margin makes no mark of a route"),
        pytest.param(83009583, "refused", id="a corridor whose ends would be the heavier walls"),
        pytest.param(85009796, "refused", id="no coarser grid stands in for a blurred one"),
        pytest.param(92017224, "refused", id="nor does one that takes in the margin"),
        pytest.param(76002601, "right", id="two doors with one thin wall between them"),
        pytest.param(92013562, "right", id="a marked room within two gaps and an outer wall"),
        pytest.param(93012703, "right", id="a blank block is no post"),
        pytest.param(97004311, "right", id="a closed corridor is no empty floor"),
        pytest.param(501229, "refused", id="ruled lines across a corridor are no frame"),
        pytest.param(98002029, "refused", id="a mark among obstacles is no decoration"),
        pytest.param(99002374, "refused", id="no route goes round a maze that ruled lines shut"),
        pytest.param(75001132, "refused", id="blurred colour in narrow passages"),
    ],
)
def test_trials_that_look_like_another_maze(seed, expected):
    assert verdict(trial(seed))[0] in {expected, "right"}


def test_a_walled_floor_needs_no_narrow_passage():
    maze = Maze([[0 in (row % 8, col % 8) for col in range(9)] for row in range(9)])
    assert read(thick(maze := maze.with_walls([(4, 4)]), 6)) == maze


def test_a_caption_takes_no_wall_with_it_where_two_doors_are_in_line():
    disc = [[abs(complex(row - 4, col - 4)) < 4.5 for col in range(9)] for row in range(9)]
    closed = generate.perfect(9, 9, mask=disc, ends="random", seed=1)
    maze = closed.without_walls([(4, 17), *[(row, 17) for row in range(6, 15, 2)]])
    maze = maze.replace(start=(4, 17), goal=(14, 17))
    picture = render.image(maze, walls="thin", theme=render.Theme(cell_size=6)).convert("RGB")
    picture = ImageOps.expand(picture, 30, "white")
    ImageDraw.Draw(picture).text((40, 2), "Hi", "black")
    assert read(picture) == maze
