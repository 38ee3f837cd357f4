import io
import random
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

from ratmaze import Legend, MazeValueError, ParseError, RatMazeError, generate, load

MAZE = generate.perfect(9, 13, seed=3)


def thick(maze, size=1):
    pixels = bytes(255 - 255 * cell for row in maze.to_lists() for cell in row)
    picture = Image.frombytes("L", maze.shape[::-1], pixels)
    return picture.resize((round(maze.cols * size), round(maze.rows * size)), Image.NEAREST)


def thin(maze, pitch=16, line=2):
    def spread(cells):
        return [
            x for i, cell in enumerate(cells) for x in [cell] * (pitch - line if i % 2 else line)
        ]

    rows = spread([spread(row) for row in maze.to_lists()])
    pixels = bytes(255 - 255 * cell for row in rows for cell in row)
    return Image.frombytes("L", (len(rows[0]), len(rows)), pixels)


def heavy(picture, extra):
    """With the outer wall grown outward."""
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
    picture.save(stream := io.BytesIO(), format, quality=85)
    stream.seek(0)
    return load(stream, **options)


def transparent(picture):
    black = Image.new("RGBA", picture.size, "black")
    black.putalpha(ImageOps.invert(picture))
    return black


def scaled(picture, factor, method=Image.LANCZOS):
    return picture.resize((round(picture.width * factor), round(picture.height * factor)), method)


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


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        (Image.new("L", (9, 9), 255), "no dark walls"),
        (thick(generate.scatter(seed=1), 5), "four corners"),
        (thick(MAZE.without_walls([(0, 5)]), 5), "3 doors"),
        (scribble(), "even lattice"),
        (painted("grey"), r"cell \(9, 11\) is neither"),
        (ImageOps.expand(ImageOps.invert(thick(MAZE, 5)), 5, 0), "light walls"),
        (thin(MAZE.with_walls([x for x in MAZE.open_cells() if sum(x) % 2][1:-1])), "shut"),
        (painted("green"), "third colour"),
        (painted("red"), r"third colour at \(9, 11\)"),
    ],
)
def test_no_grid_names_cell_size(picture, message):
    with pytest.raises(ParseError, match=f"{message}.*cell_size="):
        read(picture)


def test_options_settle_it():
    scatter = generate.scatter(seed=1)
    assert read(thick(scatter), cell_size=1) == read(thick(scatter, 5), cell_size=5) == scatter
    assert read(ImageOps.expand(thick(MAZE, 5), 5, 255), cell_size=5) == MAZE
    assert read(ImageOps.expand(thin(MAZE), 7, 255), cell_size=16) == MAZE
    assert read(captioned(heavy(thin(MAZE, 20, 4), 4)), cell_size=20) == MAZE
    assert read(scribble(), cell_size=1).shape == (200, 200)
    assert read(Image.new("L", (6, 4), 255), cell_size=2).open_count == 6
    assert read(painted("red"), start=(9, 11), goal=(1, 1)).to_lists() == MAZE.to_lists()
    with pytest.raises(ParseError, match="larger than the maze"):
        read(thick(MAZE), cell_size=500)


@pytest.mark.parametrize("options", [{"legend": Legend()}, {"wall": 0}, {"encoding": "ascii"}])
def test_options_for_text_are_refused(options):
    with pytest.raises(MazeValueError, match="are for text"):
        read(thick(MAZE), **options)


@pytest.mark.parametrize("side", [11_000, 50_000])
def test_a_huge_picture_is_refused_by_its_header(side):
    Image.new("1", (1, 1)).save(stream := io.BytesIO(), "PNG")
    data = bytearray(stream.getvalue())
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(ParseError, match="limit"):
        load(io.BytesIO(data))


@given(st.integers(8, 200), st.binary(max_size=4), st.booleans())
def test_damaged_data_gives_the_maze_or_our_error(at, junk, cut):
    thick(MAZE).save(stream := io.BytesIO(), "PNG")
    data = stream.getvalue()
    try:
        maze = load(io.BytesIO(data[:at] + junk + (b"" if cut else data[at + len(junk) :])))
    except RatMazeError:
        return
    assert maze.shape == MAZE.shape


@given(st.integers(1, 12), st.integers(1, 12), st.randoms(use_true_random=True), st.integers(1, 9))
def test_noise_gives_a_maze_or_our_error(width, height, rng, cell_size):
    picture = Image.frombytes("L", (width, height), bytes(rng.choices([0, 255], k=width * height)))
    for options in {}, {"cell_size": cell_size}:
        try:
            maze = read(picture, **options)
        except ParseError:
            continue
        assert maze.rows <= height
