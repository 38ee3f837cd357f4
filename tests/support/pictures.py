"""Pictures of mazes in many styles, drawn without the library's own renderers."""

import io
import math
import random
import re
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

GREEN, RED, BLUE = (0, 190, 60), (230, 20, 20), (30, 60, 230)


def as_file(picture, format="PNG", **options):
    """The picture as an image file in memory."""
    if format == "JPEG":
        options.setdefault("quality", 85)
    stream = io.BytesIO()
    picture.save(stream, format, **options)
    stream.seek(0)
    return stream


class Instruction(NamedTuple):
    """One of the things that an error tells the user to do."""

    use_read_picture: bool
    #: The options whose values the error gives.
    options: dict[str, int]
    #: The names of the ends that the user must give.
    ends: list[str]


def instructions(error):
    """The instructions in an error's message, except those for which it gives no value."""
    found = []
    for part in str(error).split("; ")[1:]:
        options = {name: int(value) for name, value in re.findall(r"(\w+)=(\d+)", part)}
        ends = re.findall(r"(\w+)=\(row, col\)", part)
        if options or ends or "read_picture" in part:
            found.append(Instruction("read_picture" in part, options, ends))
    return found


def _black_and_white(grid):
    """One pixel for each cell: black for a wall, and white for an open cell."""
    pixels = bytes(0 if is_wall else 255 for row in grid for is_wall in row)
    return Image.frombytes("L", (len(grid[0]), len(grid)), pixels)


def thick(maze, size=1):
    """A picture with thick walls, in which every cell is a square of `size` pixels."""
    picture = _black_and_white(maze.to_lists())
    return picture.resize((round(maze.cols * size), round(maze.rows * size)), Image.NEAREST)


def thin(maze, pitch=16, line=2):
    """A picture whose walls are `line` pixels wide, and whose rooms are `pitch` pixels apart."""

    def stretched(items):
        result = []
        for index, item in enumerate(items):
            is_room = index % 2 == 1
            result += [item] * (pitch - line if is_room else line)
        return result

    return _black_and_white(stretched([stretched(row) for row in maze.to_lists()]))


def scaled(picture, factor, method=Image.LANCZOS):
    return picture.resize((round(picture.width * factor), round(picture.height * factor)), method)


def filled(picture, size, colors):
    """Colour some cells of a `thick` picture. `colors` maps a cell's position to its colour."""
    picture = picture.convert("RGB")
    for (row, col), color in colors.items():
        picture.paste(color, (col * size, row * size, (col + 1) * size, (row + 1) * size))
    return picture


def ruled(picture, size, color="black", width=1):
    """Add grid lines to a `thick` picture."""
    picture = picture.convert("RGB")
    for place in range(-(width // 2), max(picture.size) + 1, size):
        picture.paste(color, (place, 0, place + width, picture.height))
        picture.paste(color, (0, place, picture.width, place + width))
    return picture


def dotted(picture, radius, colors):
    """Add discs to a picture. `colors` maps the (y, x) of a disc's centre to its colour."""
    picture = picture.convert("RGB")
    draw = ImageDraw.Draw(picture)
    for (y, x), color in colors.items():
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), color)
    return picture


# Each of the next four functions is a tiling. It yields the (x, y) corners of each room.


def hexagons(count):
    for row in range(count):
        for col in range(count):
            x, y = 0.87 * col, row + col % 2 / 2
            turns = [math.pi / 3 * corner for corner in range(6)]
            yield [(x + 0.58 * math.cos(t), y + math.sin(t) / math.sqrt(3)) for t in turns]


def triangles(count):
    for row in range(count):
        for col in range(count * 3 // 2):
            base, tip = (row, row + 1) if (row + col) % 2 else (row + 1, row)
            corners = (col - 1, base), (col + 1, base), (col, tip)
            yield [(0.8 * x, 1.4 * y) for x, y in corners]


def rings(count):
    sectors = 3 * count
    for ring in range(count // 2, count):
        for sector in range(sectors):
            corners = (ring, sector), (ring, sector + 1), (ring + 1, sector + 1), (ring + 1, sector)
            turns = [(radius, 2 * math.pi * index / sectors) for radius, index in corners]
            yield [(radius * math.cos(t), radius * math.sin(t)) for radius, t in turns]


def freehand(count):
    """Squares whose corners are moved a little, as if they were drawn by hand."""

    def corner(row, col):
        rng = random.Random(1000 * row + col)
        return col + rng.uniform(-0.2, 0.2), row + rng.uniform(-0.2, 0.2)

    for row in range(count):
        for col in range(count):
            yield [
                corner(row + down, col + right) for down, right in [(0, 0), (0, 1), (1, 1), (1, 0)]
            ]


SHAPES = hexagons, triangles, rings, freehand


class Drawing:
    """A perfect maze on the polygons of a tiling, with two doors.

    :param scale: The size of a room in pixels, roughly.
    :param line: The width of a wall in pixels.
    :param zoom: It is drawn this many times too large and then reduced, which smooths the lines.
    :param doors: A function that picks the two doors from the outer sides, which are sorted from
        top to bottom. The default is the first and the last.
    """

    def __init__(self, tiling, count=8, seed=0, scale=20, line=2, margin=12, zoom=3, doors=None):
        rooms = _in_pixels(list(tiling(count)), scale, margin)
        # A side is its two corners. This maps it to the numbers of the one or two rooms beside it.
        rooms_at = {}
        for index, room in enumerate(rooms):
            for side in pairwise([*room, room[0]]):
                rooms_at.setdefault(tuple(sorted(side)), []).append(index)
        outer = sorted((side for side in rooms_at if len(rooms_at[side]) == 1), key=_middle)
        entrance, exit_ = doors(outer) if doors else (outer[0], outer[-1])
        [first_room] = rooms_at[entrance]
        [last_room] = rooms_at[exit_]
        entered_by = _carve(rooms_at, first_room, random.Random(seed))

        gaps = [exit_]
        room = last_room
        while side := entered_by[room]:
            gaps.append(side)
            [room] = [other for other in rooms_at[side] if other != room]
        #: The (y, x) of each gap on the path, from the entrance to the exit.
        self.path_gaps = list(map(_middle, [entrance, *reversed(gaps)]))
        #: The (y, x) of each gap that is not on the path.
        self.side_gaps = list(map(_middle, set(entered_by.values()) - {None, *gaps}))
        #: The (y, x) of the rooms behind the two doors.
        self.ends = [_middle(rooms[first_room]), _middle(rooms[last_room])]

        width = round(max(x for room in rooms for x, _ in room)) + margin
        height = round(max(y for room in rooms for _, y in room)) + margin
        walls = set(rooms_at) - {*entered_by.values(), entrance, exit_}
        self.picture = _lines(walls, (width, height), line, zoom)


def _in_pixels(rooms, scale, margin):
    """Scale the rooms' corners, and round them so that a corner is equal in all its rooms."""
    left = min(x for room in rooms for x, _ in room)
    top = min(y for room in rooms for _, y in room)

    def to_pixels(distance):
        # The small shift avoids values that are halfway, which could round either up or down.
        return round(distance * scale + margin + 0.013, 1)

    return [[(to_pixels(x - left), to_pixels(y - top)) for x, y in room] for room in rooms]


def _middle(points):
    """The mean of some (x, y) points, as the (y, x) of a pixel."""
    return tuple(round(sum(point[axis] for point in points) / len(points)) for axis in (1, 0))


def _carve(rooms_at, first, rng):
    """Run the recursive backtracker. Map each room to the side by which it was entered."""
    exits = {}
    for side, rooms in rooms_at.items():
        if len(rooms) == 2:
            one, other = rooms
            exits.setdefault(one, []).append((other, side))
            exits.setdefault(other, []).append((one, side))
    entered_by = {first: None}
    stack = [first]
    while stack:
        unvisited = [(room, side) for room, side in exits[stack[-1]] if room not in entered_by]
        if unvisited:
            room, side = rng.choice(unvisited)
            entered_by[room] = side
            stack.append(room)
        else:
            stack.pop()
    return entered_by


def _lines(sides, size, width, zoom):
    """Draw each side as a black line with round ends."""
    picture = Image.new("L", (size[0] * zoom, size[1] * zoom), 255)
    draw = ImageDraw.Draw(picture)
    radius = (width * zoom - 1) / 2
    for side in sides:
        points = [(round(x * zoom), round(y * zoom)) for x, y in side]
        draw.line(points, 0, width * zoom)
        for x, y in points:
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), 0)
    return picture.reduce(zoom)
