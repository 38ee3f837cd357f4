import io
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from ratmaze import Legend, ParseError, RatMazeError, generate, load, shortest_path
from support.pictures import as_file, thick

MAZE = generate.perfect(9, 13, seed=3)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM"])
def test_a_stream_with_no_name(format):
    assert load(as_file(thick(MAZE, 8), format)) == MAZE


def test_a_plain_bitmap_with_no_name():
    rows = "\n".join(" ".join(map(str, row)) for row in MAZE.to_lists())
    assert load(io.BytesIO(f"P1\n# a maze\n{MAZE.cols} {MAZE.rows}\n{rows}\n".encode())) == MAZE


@pytest.mark.parametrize(
    "text",
    [
        "BM" + "0" * 20 + "\n" + "0" * 21 + "1",
        "P1\n10\n11\n01\n",
        "P1 0 1\n0 0 0\n",
        "II*0\n0000",
        "P1\n00\n",
    ],
)
def test_text_that_begins_like_a_picture_is_text(text):
    tokens = ["P1"] if " " in text else list("BMPI*")
    legend = Legend(wall="1", open=["0", *tokens])
    assert load(io.BytesIO(text.encode()), legend=legend) == load(io.StringIO(text), legend=legend)


def test_sixteen_bits_with_a_transparent_grey():
    picture = thick(MAZE, 3).convert("I").point(lambda x: 15000 + x * 190)
    assert load(as_file(picture.convert("I;16"), transparency=15000 + 255 * 190)) == MAZE
    assert load(as_file(picture.convert("I;16"), transparency=15000), threshold=200) == MAZE


@pytest.mark.parametrize("white", [1, 4095])
def test_floats(white):
    picture = thick(MAZE, 3).convert("F").point(lambda x: x * (white / 255))
    assert load(as_file(picture, "TIFF")) == MAZE


def test_lab():
    grey = thick(MAZE, 3)
    neutral = Image.new("L", grey.size, 128)
    assert load(as_file(Image.merge("LAB", [grey, neutral, neutral]), "TIFF")) == MAZE


@pytest.mark.parametrize("format", ["GIF", "PNG", "TIFF"])
def test_several_frames_are_refused(format):
    other = thick(generate.perfect(9, 13, seed=4))
    with pytest.raises(ParseError, match="several frames"):
        load(as_file(thick(MAZE), format, save_all=True, append_images=[other]))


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


@pytest.mark.parametrize("format", ["PNG", "WEBP", "JPEG"])
@pytest.mark.parametrize("junk", [b"Exif\0\0junk data", b"Exif\0\0II*\0\xff\xff\0\0", b"junk"])
def test_junk_exif_harms_nothing(format, junk):
    assert load(as_file(thick(MAZE, 8), format, exif=junk)) == MAZE


@pytest.mark.parametrize("format", ["PNG", "JPEG", "TIFF"])
def test_a_maze_and_a_mask_are_turned_as_a_viewer_turns_them(format):
    exif = Image.Exif()
    exif[0x0112] = 6

    def on_its_side(picture):
        return as_file(picture.transpose(Image.Transpose.ROTATE_90), format, exif=exif)

    assert load(on_its_side(thick(MAZE, 8))) == MAZE
    mask = Image.new("L", (48, 32))
    mask.paste(255, (16, 0, 48, 16))
    turned = generate.perfect(4, 6, mask=Image.open(on_its_side(mask)), seed=1)
    assert turned == generate.perfect(4, 6, mask=mask, seed=1)


def test_the_limit_that_is_named_is_the_one_in_force(monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    with pytest.raises(ParseError, match="limit of 200 pixels"):
        load(as_file(thick(MAZE)))


def test_beside_an_opaque_floor_transparency_is_unknown_ground():
    picture = Image.new("LA", (40, 30), (254, 255))
    picture.paste((0, 255), (20, 0, 21, 20))
    picture.paste((205, 0), (15, 20, 25, 30))
    with pytest.raises(ParseError, match=r"third tone.*threshold="):
        load(as_file(picture), cell_size=1)
    for threshold in 100, 250:
        assert not shortest_path(load(as_file(picture), cell_size=1, threshold=threshold))


def test_an_opaque_maze_on_a_transparent_margin():
    picture = ImageOps.expand(thick(MAZE, 6).convert("RGBA"), 9, (0, 0, 0, 0))
    assert load(as_file(picture)) == MAZE
