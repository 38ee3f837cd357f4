"""A PNG file that `save` wrote loads back equal, until its pixels are changed."""

import base64
import io

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ratmaze import (
    Maze,
    MazeValueError,
    ParseError,
    distances,
    generate,
    load,
    read_picture,
    render,
    save,
    shortest_path,
)
from ratmaze._formats.picture import saved_maze
from support.pictures import as_file, scaled

MAZE = generate.perfect(4, 6, seed=1)
BAY = [[row > 2 or col != 3 for col in range(7)] for row in range(6)]
MAZES = {
    "blank": Maze.blank(10, 20),
    "one cell": Maze.blank(1, 1),
    "two walls": Maze.blank(8, 5).with_walls([(3, 1), (3, 2)]),
    "corridor": generate.perfect(1, 20, seed=1),
    "narrow bay": generate.perfect(6, 7, mask=BAY, seed=1),
    "no ends": MAZE.replace(start=None, goal=None),
    "several goals": MAZE.replace(goal=[(1, 1), (3, 3), (5, 5)]),
    "rules": Maze.blank(3, 4, diagonals="always", wrap="both", portals={(0, 1): (2, 2)}),
    "costs": Maze.blank(2, 3, costs=[[1, 2, 3], [4.5, 5, 6]]),
}
THEMES = {
    "default": render.Theme(),
    "grid lines": render.Theme(grid_lines=True, numbers=True, cell_size=9),
    "one pixel": render.Theme(cell_size=1),
    "dark": render.Theme(wall="white", floor="black", cell_size=4),
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "maze.png"


def with_chunk(image, text):
    chunk = PngInfo()
    chunk.add_text("ratmaze", text)
    return as_file(image, pnginfo=chunk)


def opened(file):
    return Image.open(io.BytesIO(file.read_bytes()))


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("name", MAZES)
def test_a_saved_maze_loads_equal(file, name, theme):
    save(MAZES[name], file, theme=THEMES[theme])
    assert load(file) == MAZES[name]


def test_what_is_drawn_over_a_maze_changes_nothing(file):
    for subject in shortest_path(MAZE), distances(MAZE):
        save(subject, file, walls="thin")
        assert load(file) == MAZE
    save(MAZE, file, route=[(0, 0), (0, 1), (8, 0)], highlight=[(2, 2)])
    assert load(file) == MAZE


@pytest.mark.parametrize("walls", ["thick", "thin"])
@pytest.mark.parametrize("subject", [MAZE, distances(MAZE)], ids=["maze", "heat map"])
def test_the_record_puts_each_cell_where_it_was_drawn(file, subject, walls):
    theme = render.Theme(cell_size=7, wall="black", numbers=True)
    save(subject, file, walls=walls, theme=theme)
    picture, image = read_picture(file), opened(file)
    for row in range(MAZE.rows):
        for col in range(MAZE.cols):
            y, x = picture.pixel_of((row, col))
            assert picture.cell_at((y, x)) == (row, col)
            assert (image.getpixel((x, y)) != (0, 0, 0)) == MAZE.is_open((row, col))


def test_options_override_the_record(file):
    save(MAZE, file, theme=render.Theme(cell_size=10))
    [goal] = MAZE.goals
    backwards = MAZE.replace(start=goal, goal=MAZE.start)
    assert load(file, goal=(3, 3), wrap="both") == MAZE.replace(goal=(3, 3), wrap="both")
    assert load(file, start=goal) == load(file, goal=MAZE.start) == backwards
    assert read_picture(file, start_pixel=(99, 139)).maze == backwards
    assert load(file, cell_size=1, start=(0, 0), goal=(0, 1)).shape == (100, 140)
    with pytest.raises(MazeValueError, match="outside the picture"):
        read_picture(file, start_pixel=(100, 0))


def test_read_picture_takes_missing_ends_from_the_doors(file):
    save(MAZES["no ends"], file)
    assert read_picture(file).maze == MAZE
    save(MAZES["no ends"].without_walls([(0, 5)]), file)
    with pytest.raises(ParseError, match=r"3 doors.*start_pixel=.*goal_pixel="):
        read_picture(file)


def test_an_edited_picture_is_read_from_its_pixels(file):
    save(MAZE, file, theme=render.Theme(cell_size=10))
    image = opened(file)
    text = image.info["ratmaze"]
    assert load(with_chunk(scaled(image, 1.5), text)) == MAZE
    image.paste("#23272e", (35, 35, 45, 45))
    assert load(with_chunk(image, text)) == MAZE.with_walls([(3, 3)])


def test_a_damaged_record_is_ignored(file):
    save(MAZE.replace(wrap="both"), file)
    image = opened(file)
    record = bytearray(base64.b64decode(image.info["ratmaze"]))
    record[7] += 1
    for text in "", "not base 64!", "é", base64.b64encode(record).decode():
        assert load(with_chunk(image, text)) == MAZE


def test_a_maze_that_is_too_large_to_record_is_still_saved(file, monkeypatch):
    monkeypatch.setattr(saved_maze, "_MAX_CHUNK", 10)
    save(MAZE, file)
    assert "ratmaze" not in opened(file).info
    assert load(file) == MAZE


@pytest.mark.parametrize("shape", [(10, 20), (2, 6), (4, 12), (2, 27), (6, 9)])
def test_an_empty_floor_with_no_record_is_refused(shape):
    with pytest.raises(ParseError):
        load(as_file(render.image(Maze.blank(*shape))))


@pytest.mark.parametrize("walls", [[(3, 1), (3, 2)], [(3, 2), (4, 2)]])
def test_two_walls_among_grid_lines_are_not_the_whole_maze(walls):
    maze = Maze.blank(8, 5).with_walls(walls)
    try:
        found = load(as_file(render.image(maze, theme=render.Theme(grid_lines=True))))
    except ParseError:
        return
    assert found == maze
