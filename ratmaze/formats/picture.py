"""Find the maze in a picture of dark walls on a light floor. Needs Pillow."""

from collections import Counter
from operator import itemgetter

from PIL import Image, ImageChops

from ratmaze._grid import split
from ratmaze.errors import ParseError
from ratmaze.formats.doors import doors, drawn_maze
from ratmaze.formats.lattice import Axis, Profile, fit, is_clear, thick_axis, thin_axis
from ratmaze.formats.tones import (
    Tones,
    below,
    cropped_to_walls,
    darkness,
    has_contrast,
    ink,
    open_tones,
)
from ratmaze.maze import Maze, MazeOptions

# The darkness, of 255, between which a cell is neither floor nor wall. Thin lines come out faint.
_UNCLEAR = {False: range(77, 166), True: range(56, 90)}
_STEEP = 64
_DOOR_MARK = 8  # pixels by which a mark on a door may spill over small cells
_FAINT_AS_WALL = bytes(32).ljust(256, b"\xff")


def read_picture(data: bytes, cell_size: int | None, options: MazeOptions) -> Maze:
    tones = open_tones(data)
    if cell_size is not None:
        return drawn_maze(_cut(tones, cell_size), options)
    if not has_contrast(tones.grey):
        raise _no_grid("it has no dark walls on a light floor")
    tones = cropped_to_walls(tones)
    dark = darkness(tones.grey)
    across, down = fit(*_profiles(dark))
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


def _no_grid(reason: str) -> ParseError:
    return ParseError(
        f"found no maze in the picture: {reason}; pass cell_size=, the pixels a cell "
        "(1 takes the pixels as they are)"
    )


def _profiles(dark: Image.Image) -> list[Profile]:
    """The picture across, and down."""
    views = [dark, dark.transpose(Image.Transpose.TRANSPOSE)]
    return [Profile(view.width, _edges(view), _borders(view)) for view in views]


def _edges(dark: Image.Image) -> list[int]:
    """The columns at whose left a wall begins or ends, in any row."""

    def change(picture: Image.Image, left: int, right: int) -> Image.Image:
        shifted = (ImageChops.offset(picture, shift, 0) for shift in (left, -right))
        return ImageChops.difference(*shifted)

    # The blurred fringe of a wall flickers in and out of ink along its length, but only gently.
    steep = below(ImageChops.lighter(change(dark, 1, 0), change(dark, 2, 1)), _STEEP, invert=True)
    found = ImageChops.darker(change(ink(dark), 1, 0), steep).getprojection()[0]
    return [col for col in range(1, dark.width) if found[col]]


def _borders(dark: Image.Image) -> tuple[int, int]:
    """The usual thickness of the left and the right wall."""
    rows = split(ink(dark).tobytes(), dark.width)[:: 1 + dark.height // 400]

    def usual(rests: list[bytes]) -> int:
        counts = Counter(dark.width - len(rest) for rest in rests if 0 < len(rest) < dark.width)
        return max(counts, key=lambda run: (counts[run], -run), default=1)

    left = usual([row.lstrip(b"\xff") for row in rows])
    right = usual([row.rstrip(b"\xff") for row in rows])
    # A side that is mostly door shows only the length of the walls that end in it.
    return (min(left, right),) * 2 if max(left, right) > 3 * min(left, right) else (left, right)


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
    return b"".join(rows)


def _walls(sampled: bytes, threshold: int, across: Axis) -> list[bytes]:
    return split(sampled.translate(bytes(x >= threshold for x in range(256))), len(across.centres))


def _check(maze: Maze, across: Axis, down: Axis) -> None:
    found = doors(maze._grid)
    if found is None or min(maze.shape) < 3:
        raise _no_grid("its walls have no four corners")
    if len(found) not in (0, 2):
        raise _no_grid(f"its border has {len(found)} doors, not two or none")
    if not is_clear(across, down):
        # Any picture fits a cell a pixel; a maze drawn that way has passages one cell wide.
        cells, width = maze._grid.cells, maze._grid.width
        columns = b"".join(cells[col::width] for col in range(width))
        if 200 * (cells.count(b"\1\0\1") + columns.count(b"\1\0\1")) < maze.open_count:
            raise _no_grid("its walls are not on an even lattice")


def _check_marks(maze: Maze, marked: bytes, reach: int) -> None:
    """Colour at a door is decoration. Anywhere else it may mean an end, which we cannot tell."""
    beside_doors = {
        (row + down) * maze.cols + col + right
        for door in doors(maze._grid) or ()
        for row, col in door
        for down in range(-reach, reach + 1)
        for right in range(-reach, reach + 1)
    }
    index = marked.find(255)
    while index in beside_doors and index >= 0:
        index = marked.find(255, index + 1)
    if index >= 0:
        raise ParseError(
            f"cell {divmod(index, maze.cols)} of the picture is in a third colour; pass start= and "
            "goal= to read such cells as open, or cell_size= to skip this check"
        )


def _cut(tones: Tones, size: int) -> list[bytes]:
    """The rows of a picture whose cell size is known."""
    if not has_contrast(tones.grey):
        dark = below(tones.grey, 128)
    else:
        dark = darkness(tones.grey)
        if size > 1:
            inner = darkness(cropped_to_walls(tones).grey)
            if dark.width % size or dark.height % size or _is_framed(inner):
                dark = inner
    if min(dark.size) < size / 2:
        raise ParseError(f"cell_size={size} is larger than the maze, {dark.width} pixels wide")
    counts = [max(round(length / size), 1) for length in dark.size]
    if size > 2 and _is_framed(dark):
        borders = [profile.borders for profile in _profiles(dark)]
        if 2 * max(map(max, borders)) < size:
            across, down = map(thin_axis, dark.size, counts, borders)
            return _walls(_cells(dark, across, down), _UNCLEAR[True].stop, across)
    across, down = map(thick_axis, dark.size, counts)
    return _walls(_sample(dark, across, down), 128, across)


def _is_framed(dark: Image.Image) -> bool:
    """Whether each side is mostly wall."""
    rows = split(ink(dark).tobytes(), dark.width)
    sides = [rows[0], rows[-1], bytes(row[0] for row in rows), bytes(row[-1] for row in rows)]
    return all(2 * side.count(255) > len(side) for side in sides)
