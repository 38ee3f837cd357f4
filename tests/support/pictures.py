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
    options = {"quality": 85} | options if format == "JPEG" else options
    picture.save(stream := io.BytesIO(), format, **options)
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


def scaled(picture, factor, method=Image.LANCZOS):
    return picture.resize((round(picture.width * factor), round(picture.height * factor)), method)


def filled(picture, size, colors):
    """A picture of blocks, with some cells filled in colour."""
    picture = picture.convert("RGB")
    for (row, col), color in colors.items():
        picture.paste(color, (col * size, row * size, (col + 1) * size, (row + 1) * size))
    return picture


def ruled(picture, size, color="black", width=1):
    """A picture of blocks, with grid lines."""
    picture = picture.convert("RGB")
    for place in range(-(width // 2), max(picture.size) + 1, size):
        picture.paste(color, (place, 0, place + width, picture.height))
        picture.paste(color, (0, place, picture.width, place + width))
    return picture


def dotted(picture, radius, colors):
    """With a disc of colour on each of some pixels."""
    draw = ImageDraw.Draw(picture := picture.convert("RGB"))
    for (y, x), color in colors.items():
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), color)
    return picture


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

    `doors` picks them from the outer sides, which it gets from top to bottom.
    """

    def __init__(self, tiling, count=8, seed=0, scale=20, line=2, margin=12, zoom=3, doors=None):
        rooms = list(tiling(count))
        left, top = (min(point[axis] for room in rooms for point in room) for axis in (0, 1))

        def place(x, y):
            return round((x - left) * scale + margin + 0.013, 1), round(
                (y - top) * scale + margin + 0.013, 1
            )

        rooms = [[place(*point) for point in room] for room in rooms]
        walls = {}
        for index, room in enumerate(rooms):
            for side in pairwise([*room, room[0]]):
                walls.setdefault(tuple(sorted(side)), []).append(index)
        outer = sorted((side for side in walls if len(walls[side]) == 1), key=_middle)
        doors = doors(outer) if doors else (outer[0], outer[-1])
        came_by = _carve(walls, walls[doors[0]][0], random.Random(seed))
        gaps, room = [doors[1]], walls[doors[1]][0]
        while came_by[room]:
            gaps.append(came_by[room])
            room = sum(walls[gaps[-1]]) - room
        #: The middle of each gap on the one way from door to door, as pixels.
        self.way = list(map(_middle, [doors[0], *reversed(gaps)]))
        #: The middle of every other gap.
        self.side_gaps = list(map(_middle, set(came_by.values()) - {None, *gaps}))
        self.ends = [_middle(rooms[walls[door][0]]) for door in doors]
        size = (round(max(p[axis] for room in rooms for p in room)) + margin for axis in (0, 1))
        self.picture = _lines(set(walls) - {*came_by.values(), *doors}, tuple(size), line, zoom)


def _middle(points):
    return tuple(round(sum(point[axis] for point in points) / len(points)) for axis in (1, 0))


def _carve(walls, first, rng):
    beside = {}
    for side, rooms in walls.items():
        for room, other in [rooms, rooms[::-1]] if len(rooms) == 2 else []:
            beside.setdefault(room, []).append((other, side))
    came_by, stack = {first: None}, [first]
    while stack:
        if fresh := [way for way in beside[stack[-1]] if way[0] not in came_by]:
            room, came_by[room] = rng.choice(fresh)
            stack.append(room)
        else:
            stack.pop()
    return came_by


def _lines(sides, size, width, zoom):
    draw = ImageDraw.Draw(picture := Image.new("L", (size[0] * zoom, size[1] * zoom), 255))
    radius = (width * zoom - 1) / 2
    for side in sides:
        points = [(round(x * zoom), round(y * zoom)) for x, y in side]
        draw.line(points, 0, width * zoom)
        for x, y in points:
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), 0)
    return picture.reduce(zoom)
