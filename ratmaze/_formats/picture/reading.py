"""Find the maze in a picture of dark walls on a light floor. Needs Pillow."""

from operator import itemgetter

from PIL import Image, ImageChops

from ratmaze._core.doors import doors
from ratmaze._core.grid import OPEN, WALL, by_columns, split
from ratmaze._formats.picture.darkness import (
    Tones,
    below,
    cropped_to_walls,
    darkness,
    has_contrast,
    open_tones,
)
from ratmaze._formats.picture.edges import is_framed, maze_box, profiles
from ratmaze._formats.picture.proposals import Axis, at_pitch, fit, is_clear, thick_axis
from ratmaze.analysis.connectivity import regions
from ratmaze.errors import ParseError
from ratmaze.maze import Maze, MazeOptions, drawn_maze, grid_of

# The darkness, of 255, between which a cell is neither floor nor wall. Thin lines come out faint.
_UNCLEAR = {False: range(77, 166), True: range(56, 90)}
_DOOR_MARK = 8  # pixels by which a mark on a door may spill over small cells
_FAINT_AS_WALL = bytes(32).ljust(256, b"\xff")


def read_picture(data: bytes, cell_size: int | None, options: MazeOptions) -> Maze:
    tones = open_tones(data)
    if cell_size is not None:
        return drawn_maze(_cut(tones, cell_size), options)
    if not has_contrast(tones.grey):
        raise _no_grid("it has no dark walls on a light floor")
    tones = _isolated(tones)
    dark = darkness(tones.grey)
    across, down = fit(*profiles(dark))
    if min(dark.size) < max(3, across.thin * min(across.pitch, down.pitch)):
        raise _no_grid("its walls have no four corners")
    sampled = _cells(dark, across, down)
    unclear = _UNCLEAR[across.thin]
    if (index := sampled.translate(bytes(x in unclear for x in range(256))).find(1)) >= 0:
        raise _no_grid(f"cell {divmod(index, len(across.centres))} is neither dark nor light")
    rows = _walls(sampled, unclear.stop, across)
    maze = drawn_maze(rows, options)
    _check(maze, across, down)
    if tones.marks and (options.get("start") is None or options.get("goal") is None):
        marked = _sample(tones.marks, across._replace(reach=0), down._replace(reach=0))
        _check_marks(maze, marked, 1 + _DOOR_MARK * maze.cols // dark.width)
    return maze


def _isolated(tones: Tones) -> Tones:
    tones = cropped_to_walls(tones)
    return tones.crop(maze_box(darkness(tones.grey)))


def _no_grid(reason: str) -> ParseError:
    return ParseError(
        f"found no maze in the picture: {reason}; pass cell_size=, the pixels a cell "
        "(1 takes the pixels as they are)"
    )


def _sample(dark: Image.Image, across: Axis, down: Axis) -> bytes:
    """The darkness at each cell's centre or, on a thin line, the darkest across it."""
    size = len(across.centres), len(down.centres)
    if not across.thin:
        return dark.resize(size, Image.Resampling.NEAREST).tobytes()
    rows, darkest = split(dark.tobytes(), dark.width), Image.new("L", size)

    def shifted(axis: Axis, shift: int, length: int) -> list[int]:
        shift = max(-axis.reach, min(shift, axis.reach))
        places = axis.centres.copy()
        places[::2] = [max(0, min(place + shift, length - 1)) for place in places[::2]]
        return places

    reach = max(across.reach, down.reach)
    for shift in range(-reach, reach + 1):
        pick = itemgetter(*shifted(across, shift, dark.width))
        picked = b"".join([bytes(pick(rows[row])) for row in shifted(down, shift, dark.height)])
        darkest = ImageChops.lighter(darkest, Image.frombytes("L", size, picked))
    return darkest.tobytes()


def _cells(dark: Image.Image, across: Axis, down: Axis) -> bytes:
    """The darkness of each cell."""
    sampled = _sample(dark, across, down)
    if not across.thin:
        return sampled
    # A post is only the tip of a line, or not drawn at all. In the border, a door may span one.
    rows = split(bytearray(sampled), len(across.centres))
    for row in rows[2:-1:2]:
        row[2:-1:2] = b"\xff" * len(row[2:-1:2])
    for row in rows[::2]:
        row[::2] = row[::2].translate(_FAINT_AS_WALL)
    for row, beside in (rows[0], rows[1]), (rows[-1], rows[-2]):
        for col, inward in (0, 1), (-1, -2):  # two lines may leave a notch where they meet
            row[col] = max(row[col], _FAINT_AS_WALL[min(row[inward], beside[col])])
    return b"".join(rows)


def _walls(sampled: bytes, threshold: int, across: Axis) -> list[bytes]:
    return split(sampled.translate(bytes(x >= threshold for x in range(256))), len(across.centres))


def _check(maze: Maze, across: Axis, down: Axis) -> None:
    found = doors(grid_of(maze))
    if found is None or min(maze.shape) < 3:
        raise _no_grid("its walls have no four corners")
    if len(found) not in (0, 2):
        raise _no_grid(f"its border has {len(found)} doors, not two or none")
    rows = grid_of(maze).unframe(grid_of(maze).cells)
    if across.thin and len(rows) > 3 and maze.open_count <= (maze.rows // 2) * (maze.cols // 2) + 2:
        raise _no_grid("every room is shut; are there grid lines as well as walls?")
    if not found and _looks_inverted(maze, rows):
        raise _no_grid("it seems to have light walls on a dark floor; invert it")
    if not is_clear(across, down):
        # Any picture fits a cell a pixel; a maze drawn that way has passages one cell wide.
        narrow = sum(x.count(b"\1\0\1") for x in (grid_of(maze).cells, by_columns(grid_of(maze))))
        if 200 * narrow < maze.open_count or abs(across.pitch - down.pitch) > 0.5:
            raise _no_grid("its walls are not on an even lattice")


def _looks_inverted(maze: Maze, rows: list[bytes]) -> bool:
    """Whether the floor is a border with two doors, which cut it in two."""
    inner = [row for row in rows if OPEN in row]
    if len(inner) < 5:
        return False
    left, right = inner[0].find(OPEN), inner[0].rfind(OPEN)
    ring = inner[0][left:right] + inner[-1][left:right]
    ring += bytes(row[col] for row in inner[1:-1] for col in (left, right))
    return right - left > 3 and ring.count(WALL) == 2 and len(regions(maze)) == 2


def _check_marks(maze: Maze, marked: bytes, reach: int) -> None:
    """Colour at a door is decoration. Anywhere else it may mean an end, which we cannot tell."""
    beside_doors = {
        (row + down, col + right)
        for door in doors(grid_of(maze)) or ()
        for row, col in door
        for down in range(-reach, reach + 1)
        for right in range(-reach, reach + 1)
    }
    colored = Maze(split(marked.translate(bytes(x == 0 for x in range(256))), maze.cols))
    marks = [next(iter(mark)) for mark in regions(colored) if not mark <= beside_doors]
    if marks:
        raise ParseError(
            f"the picture has a third colour at {', '.join(str(tuple(x)) for x in marks[:4])}; "
            "pass start= and goal= to read such cells as open (cell_size= alone would ignore them)"
        )


def _cut(tones: Tones, size: int) -> list[bytes]:
    """The rows of a picture whose cell size is known."""
    contrast = has_contrast(tones.grey)
    dark = darkness(tones.grey) if contrast else below(tones.grey, 128)
    framed = False
    if contrast and size > 1:
        inner = darkness(_isolated(tones).grey)
        if (framed := is_framed(inner)) or dark.width % size or dark.height % size:
            dark = inner
    if min(dark.size) < size / 2:
        raise ParseError(f"cell_size={size} is larger than the maze, {dark.width} pixels wide")
    measured = profiles(dark) if framed and min(dark.size) > size > 2 else []
    if measured and all(3 * profile.line < 2 * size for profile in measured):
        across, down = (at_pitch(profile, size, thin=True) for profile in measured)
        return _walls(_cells(dark, across, down), _UNCLEAR[True].stop, across)
    across, down = (thick_axis(length, max(round(length / size), 1)) for length in dark.size)
    return _walls(_sample(dark, across, down), 128, across)
