"""Count the generated pictures that are read rightly, refused, and read wrongly.

    PYTHONPATH=tests python -m benchmarks.picture_trials FIRST_SEED COUNT

Each seed mixes a shape, a style of wall, marks, ruled lines, a margin, a scale and a format.
"""

import io
import math
import random
import sys
from collections import Counter
from functools import partial
from typing import Any, NamedTuple

from PIL import Image, ImageDraw, ImageOps

from ratmaze import Maze, RatMazeError, generate, load, read_picture, render, shortest_path
from support import pictures
from support.pictures import GREEN, RED, Drawing, as_file, dotted, filled, ruled, thick, thin

LARGE_CELL = 6  # pixels

# Whether a place is in the shape, where both of its coordinates run from 0 to 1.
OUTLINES = {
    "L": lambda y, x: y > 0.5 or x < 0.5,
    "U": lambda y, x: y > 0.6 or abs(x - 0.5) > 0.18,
    "H": lambda y, x: abs(y - 0.5) < 0.2 or abs(x - 0.5) > 0.18,
    "plus": lambda y, x: min(abs(y - 0.5), abs(x - 0.5)) < 0.2,
    "disc": lambda y, x: math.hypot(y - 0.5, x - 0.5) < 0.5,
    "ring": lambda y, x: 0.2 < math.hypot(y - 0.5, x - 0.5) < 0.5,
}
KINDS = {"rectangle": 32, "corridor": 4, "shape": 30, "scatter": 10, "tiling": 24}


class Sketch(NamedTuple):
    """A clean picture, and the truth about it in its own pixels."""

    image: Image.Image
    style: str
    #: The pixels a cell; with thin walls, half of those from one wall to the next.
    cell: float
    ends: list[tuple[float, float]]
    #: The grid, and the pixel at the middle of its first cell; or else the gaps on the one way.
    maze: Maze | None = None
    origin: float = 0
    way: Any = ()


class Trial(NamedTuple):
    kind: str
    sketch: Sketch
    data: bytes
    margin: tuple[int, int]
    scale: tuple[float, float]
    words: str
    by_load: bool

    @property
    def is_large(self):
        return self.sketch.cell * min(self.scale) >= LARGE_CELL

    def in_sketch(self, pixel):
        places = zip(pixel, self.scale, self.margin, strict=True)
        return tuple((place + 0.5) / scale - 0.5 - margin for place, scale, margin in places)


def grid_maze(kind, rng):
    seed = rng.getrandbits(32)
    if kind == "scatter":
        return generate.scatter(rng.randint(5, 14), rng.randint(5, 14), solvable=True, seed=seed)
    rows, cols, mask = rng.randint(2, 11), rng.randint(2, 11), None
    if kind == "corridor":
        rows, cols = rng.sample([1, rng.randint(1, 20)], 2)
    elif kind == "shape":
        inside = rng.choice(list(OUTLINES.values()))
        rows, cols = rng.randint(8, 11), rng.randint(8, 11)
        mask = [
            [inside((r + 0.5) / rows, (c + 0.5) / cols) for c in range(cols)] for r in range(rows)
        ]
        mask = list(zip(*mask[::-1], strict=True)) if rng.random() < 0.5 else mask
        rows, cols = len(mask), len(mask[0])
    ends = rng.choice(["corners", "farthest", "opposite", "random"][: 3 + (rows * cols > 3)])
    algorithm = rng.choice(["backtracker", "prim", "kruskal"])
    maze = generate.perfect(rows, cols, algorithm=algorithm, ends=ends, mask=mask, seed=seed)
    return generate.braid(maze, share=rng.choice([0, 0, 0.5]), seed=seed)


def as_seen(maze):
    """A carved maze less the walls that touch no open room, which pictures leave blank."""
    rooms = [(row, col) for row, col in maze.open_cells() if row % 2 and col % 2]
    near = {(row + y, col + x) for row, col in rooms for y in (-1, 0, 1) for x in (-1, 0, 1)}
    cells = enumerate(maze.to_lists())
    return Maze([[x and (row, col) in near for col, x in enumerate(line)] for row, line in cells])


def grid_sketch(kind, rng):
    maze, cell = grid_maze(kind, rng), rng.choice([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16])
    seen, ends = maze if kind == "scatter" else as_seen(maze), [maze.start, *maze.goals]
    walls = "thick" if kind == "scatter" or cell == 1 else rng.choice(["thick", "thin"])
    in_rooms = all(row % 2 and col % 2 for row, col in ends)
    is_marked = kind == "scatter" or in_rooms or rng.random() < 0.3
    style, origin = walls, (cell - 1) / 2
    if rng.random() < 0.25:
        subject = rng.choice([maze, shortest_path(maze)])
        image = render.image(subject, walls=walls, theme=render.Theme(cell_size=cell))
        style, is_marked = f"our {walls}", False
        origin += (image.width - cell * maze.cols) / 2
    elif walls == "thin":
        line = rng.randint(1, max(1, min(cell // 2, 4)))
        image, origin = thin(seen, 2 * cell, line), (line - 1) / 2
    else:
        image = thick(seen, cell)
        if is_marked and (cell < LARGE_CELL or rng.random() < 0.5):
            image, is_marked = (
                filled(image, cell, dict(zip(ends, [GREEN, RED], strict=True))),
                False,
            )
        if cell >= 8 and rng.random() < 0.3:
            color = rng.choice(["black", "grey", "#ccc"])
            image, style = ruled(image, cell, color, 1 + (cell > 12)), "ruled"
    ends = [(origin + row * cell, origin + col * cell) for row, col in ends]
    if is_marked:
        image = with_dots(image, ends, int(cell * rng.uniform(0.25, 0.4)))
    return Sketch(image, style, cell, ends, maze, origin)


def with_dots(image, ends, radius):
    places = [(round(row), round(col)) for row, col in ends]
    return dotted(image, max(radius, 1), dict(zip(places, [GREEN, RED], strict=True)))


def cut_to(inside, tiling, count):
    rooms = list(tiling(count))
    middles = [[sum(axis) / len(room) for axis in zip(*room, strict=True)] for room in rooms]
    width, height = (max(axis) for axis in zip(*middles, strict=True))
    return [x for x, (a, b) in zip(rooms, middles, strict=True) if inside(b / height, a / width)]


def tiling_sketch(rng):
    tiling, side = rng.choice(pictures.SHAPES), rng.randint(12, 22)
    count = rng.randint(6, 7) if tiling is pictures.rings else rng.randint(5, 9)
    style = tiling.__name__
    if tiling in (pictures.hexagons, pictures.freehand) and rng.random() < 0.6:
        outline = rng.choice(["L", "U", "plus"])
        tiling, count, style = partial(cut_to, OUTLINES[outline], tiling), 10, f"{style} {outline}"

    def far_apart(sides):
        first = rng.choice(sides)
        return first, rng.choice([x for x in sides if math.dist(x[0], first[0]) > 3 * side])

    doors = None if tiling is pictures.rings else rng.choice([None, far_apart])
    drawing = Drawing(tiling, count, rng.getrandbits(32), side, rng.randint(1, 3), 4, 2, doors)
    image, ends = drawing.picture, [drawing.path_gaps[0], drawing.path_gaps[-1]]
    if rng.random() < 0.5:
        image, ends = with_dots(image, drawing.ends, side // 6), drawing.ends
    return Sketch(image, style, side / 2, ends, way=drawing.path_gaps[1:-1])


def trial(seed):
    rng = random.Random(seed)
    [kind] = rng.choices(list(KINDS), list(KINDS.values()))
    sketch = tiling_sketch(rng) if kind == "tiling" else grid_sketch(kind, rng)
    margins = [rng.randint(0, 25) for _ in range(4)] if rng.random() < 0.6 else [0] * 4
    image, words = sketch.image.convert("RGB"), [kind, sketch.style, f"{sketch.cell} px"]
    has_caption = kind != "scatter" and image.width > 100 and rng.random() < 0.1
    margins[1] += 20 * has_caption
    image = ImageOps.expand(image, tuple(margins), "white")
    if has_caption:
        ImageDraw.Draw(image).text((margins[0] + 20, 2), "Maze 7", "black")
        words.append("caption")
    before = image.size
    if sketch.cell > 2 and rng.random() < 0.5:
        factor = rng.uniform(0.7, 1.5)
        method = Image.Resampling[rng.choice(["LANCZOS", "BICUBIC", "BILINEAR", "NEAREST"])]
        # Dropping pixels would erase whole lines, and so leave a true picture of another maze.
        factor = max(factor, 1 / factor) if method == Image.Resampling.NEAREST else factor
        image = pictures.scaled(image, factor, method)
        words.append(f"{method.name} {factor:.2f}")
    if sketch.cell > 2 and rng.random() < 0.3:
        file = as_file(image, "JPEG", quality=(quality := rng.randint(75, 95)))
        words.append(f"JPEG {quality}")
    else:
        file = as_file(image, compress_level=1)
    scale = image.height / before[1], image.width / before[0]
    by_load = kind != "tiling" and rng.random() < 0.5
    margin = margins[1], margins[0]
    return Trial(kind, sketch, file.getvalue(), margin, scale, ", ".join(words), by_load)


def verdict(case):
    """Whether the reading is right, refused or wrong, and what was read."""
    try:
        file = io.BytesIO(case.data)
        maze = load(file) if case.by_load else read_picture(file).maze
    except RatMazeError as error:
        return "refused", error
    by_pixel = not case.by_load and maze.shape == Image.open(io.BytesIO(case.data)).size[::-1]
    is_right = maze == case.sketch.maze or (by_pixel and follows_the_way(case, maze))
    return "right" if is_right else "wrong", maze


def follows_the_way(case, maze):
    """Whether the shortest path among the pixels joins the true ends, inside the true maze."""
    sketch, path = case.sketch, [case.in_sketch(pixel) for pixel in shortest_path(maze).path]
    if not path:
        return False
    # Of two doors, the first in reading order starts, and pixels may tip that order either way.
    orders = [sketch.ends] if sketch.image.mode == "RGB" else [sketch.ends, sketch.ends[::-1]]
    reach = 3 * sketch.cell
    if all(max(map(math.dist, ends, [path[0], path[-1]])) > reach for ends in orders):
        return False
    if not sketch.maze:
        gaps = (gap for gap in sketch.way if min(math.dist(gap, x) for x in sketch.ends) > reach)
        return all(any(math.dist(gap, x) < 1.9 * sketch.cell for x in path) for gap in gaps)
    # A path hugs its corners, so each pixel need only be at an open cell, if all of those join up.
    cells = [[(place - sketch.origin) / sketch.cell for place in pixel] for pixel in path]
    near = {
        (round(row) + y, round(col) + x)
        for row, col in cells
        for y in (-1, 0, 1)
        for x in (-1, 0, 1)
    }
    far = set(sketch.maze.open_cells()) - near - {sketch.maze.start, *sketch.maze.goals}
    return bool(shortest_path(sketch.maze.with_walls(far)))


def main(first, count):
    tally = Counter()
    for seed in range(first, first + count):
        outcome, found = verdict(case := trial(seed))
        for group in case.kind, "all", *["large cells"] * case.is_large:
            tally[group, outcome] += 1
        if outcome == "wrong":
            print(f"seed {seed} ({case.words}) gave {found!r}", flush=True)
    outcomes = "right", "refused", "wrong"
    print(f"{'':12}", *(f"{outcome:>8}" for outcome in outcomes))
    for group in *KINDS, "all", "large cells":
        print(f"{group:12}", *(f"{tally[group, outcome]:8}" for outcome in outcomes))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
