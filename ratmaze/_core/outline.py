"""The outline of a maze: its outer wall, its doors, its rooms, and what lies outside it.

A *carved* maze has a room at each odd row and column, and a *post* (a wall cell) at each even row
and column. A *shaped* maze is a carved one in which some rooms are solid wall, as
``generate.perfect`` makes from a mask. The *outside* is what can be reached from the edge of the
grid without entering the maze. A *door* is a gap between the maze and its outside.

In this file, "frame" means the maze's own outer wall, not the padding of the cell layout.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from ratmaze._core.bits import cells_from, open_bits
from ratmaze._core.caching import cached
from ratmaze._core.grid import OPEN, WALL, Grid, border, has_posts
from ratmaze.geometry import DIRECTION_BY_LETTER, Position


def _sides(grid: Grid) -> list[bytes]:
    return [grid.cells[side] for side in border(grid)]


def border_gaps(grid: Grid) -> int:
    """The number of open cells along the four sides."""
    return sum(side.count(OPEN) for side in _sides(grid))


@cached
def has_solid_frame(grid: Grid) -> bool:
    """Whether the maze's own outermost cells are all wall, with something inside them."""
    return min(grid.rows, grid.cols) > 2 and not border_gaps(grid)


def has_frame(grid: Grid) -> bool:
    """Whether an outer wall with four corners goes round the grid, whatever its doors."""
    return doors(grid) is not None and is_frame(_sides(grid))


def is_frame(sides: Sequence[bytes]) -> bool:
    """Whether the top, left, right and bottom sides look like an outer wall.

    A gap is a run of open cells. With at most two gaps in total, less than half of each side may be
    open. With more gaps, less than a quarter may be.
    """
    top, left, right, bottom = sides
    clockwise = top + right + bottom[::-1] + left[::-1]
    gap_count = clockwise.count(bytes([OPEN, WALL]))
    divisor = 2 if gap_count <= 2 else 4
    return all(len(side) > 2 and divisor * side.count(OPEN) < len(side) for side in sides)


def has_outer_wall(grid: Grid) -> bool:
    """Whether the border is clearly meant as a wall, so that its gaps are meant as doors.

    That is true for a carved maze of at least 2 x 2 rooms, or if nine tenths of the border is wall.
    """
    border_length = 2 * (grid.rows + grid.cols) - 4
    if 10 * border_gaps(grid) <= border_length:
        return True
    return min(grid.rows, grid.cols) >= 5 and is_carved(grid)


def doors(grid: Grid) -> list[list[Position]] | None:
    """The runs of open border cells, in reading order; None unless all four corners are wall."""
    numbers = range(len(grid.cells))
    sides = [(numbers[side], grid.cells[side]) for side in border(grid)]
    if not all(cells[0] and cells[-1] for _, cells in sides):
        return None
    runs = {
        side[run.start() : run.end()] for side, cells in sides for run in re.finditer(b"\0+", cells)
    }
    return sorted(list(map(grid.position, run)) for run in runs)


def ends_at_doors(
    grid: Grid, start: Position | None, goals: Collection[Position] | None
) -> dict[str, Position]:
    """If there are exactly two doors, choose one for each end that is None.

    The result maps "start" or "goal" to a position. If one end is given and is at a door, the other
    end gets the other door.
    """
    if start is not None and goals is not None:
        return {}
    found = doors(grid)
    if found is None or len(found) != 2:
        return {}
    first, second = found

    def distance(door: list[Position], ends: Collection[Position]) -> int:
        """0 for an end in the door, 1 for one just inside it, and otherwise 2."""
        beside = {
            cell.moved(direction) for cell in door for direction in DIRECTION_BY_LETTER.values()
        }
        if set(door).intersection(ends):
            return 0
        return 1 if beside.intersection(ends) else 2

    if start is not None:
        return {
            "goal": first[0] if distance(second, [start]) < distance(first, [start]) else second[0]
        }
    if goals is not None:
        return {
            "start": second[0] if distance(first, goals) < distance(second, goals) else first[0]
        }
    return {"start": first[0], "goal": second[0]}


def way_out(grid: Grid, end: Position) -> tuple[int, int] | None:
    """The change of (row, col) that leads outside from an end; None if the end is not in a door."""
    cell = grid.cell(*end)
    offsets = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    shape_doors = doors_of_shape(grid)
    if shape_doors is not None:
        step = shape_doors.get(cell)
        return next(((y, x) for y, x in offsets if y * grid.width + x == step), None)
    outward = [(y, x) for y, x in offsets if not grid.contains(end.row + y, end.col + x)]
    if len(outward) != 1:
        return None
    sideways = grid.width if outward[0][1] else 1
    is_gap = grid.cells[cell - sideways] == grid.cells[cell + sideways] == WALL
    return outward[0] if is_gap and (border_gaps(grid) <= 2 or is_carved(grid)) else None


def is_carved(grid: Grid) -> bool:
    """Whether the maze is one of rooms and posts, in a rectangle or in a shape."""
    if not _has_odd_sides(grid) or not has_posts(grid, 2, 2, inset=1):
        return False
    solid_rooms = _room_bits(grid) & ~open_bits(grid.cells)
    return not solid_rooms or doors_of_shape(grid) is not None


@cached
def doors_of_shape(grid: Grid) -> dict[int, int] | None:
    """Map each door of a shaped maze to the step that leads outside; None for any other maze.

    The test is strict, so that a maze with a thick wall is not mistaken for a shaped one.
    """
    if not _has_odd_sides(grid) or not has_posts(grid, 0, 0):
        return None
    width = grid.width
    open_cells = open_bits(grid.cells)
    room_cells = _room_bits(grid)
    rooms = room_cells & open_cells
    solid_rooms = room_cells & ~open_cells
    if not rooms or not solid_rooms:
        return None
    passages = ((rooms << 1) & (rooms >> 1)) | ((rooms << width) & (rooms >> width))
    # A gap is an open cell that is neither a room nor between two rooms. Each must be a door.
    gaps = open_cells & ~(rooms | passages)
    if not gaps:
        return {}
    all_cells = (1 << len(grid.cells)) - 1
    outer = outside(all_cells & ~_with_neighbors(rooms, width), width)
    doors_by_step = {
        step: gaps & _shifted(rooms, step) & _shifted(outer, -step)
        for step in (1, width, -1, -width)
    }
    # Filling in a dead end also leaves a gap with a solid room behind it. So a shape needs exactly
    # two gaps, or at least two solid rooms that are not next to a gap.
    clearly_solid_count = (solid_rooms & ~_with_neighbors(gaps, width)).bit_count()
    if (gaps.bit_count() != 2 and clearly_solid_count < 2) or sum(doors_by_step.values()) != gaps:
        return None
    return {cell: step for step, found in doors_by_step.items() for cell in _cells_in(found)}


def visible_walls(grid: Grid) -> bytes:
    """The cells. In a shaped maze, walls that touch no open room are outside, and become open."""
    if doors_of_shape(grid) is None:
        return grid.cells
    open_cells = open_bits(grid.cells)
    length = len(grid.cells)
    far = ~_with_neighbors(_room_bits(grid) & open_cells, grid.width) & ((1 << length) - 1)
    return cells_from(open_cells | far, length)


def outside(free: int, width: int, probe: int = 1) -> int:
    """The cells that a disc, about `probe` cells wide, can cover if it starts at the edge.

    `free` and the result have a bit for each cell, in rows of `width`. The free cells must include
    a margin as wide as the disc. A disc that is wider than the passages follows every curve of the
    maze's outline, but cannot enter its doors.

    This erodes the free cells by the disc, flood-fills them from the first one, and dilates the
    result again.
    """
    # The disc is approximated by an octagon: the Minkowski sum of a horizontal, a vertical and two
    # diagonal segments. A small disc has no diagonal segments, so it is a square.
    # `slant` is the length of a diagonal segment, and `straight` is that of the other two.
    slant = probe * 2 // 7
    straight = probe - 1 - 2 * slant
    sweeps = [(1, straight), (width, straight), (width + 1, slant), (width - 1, slant)]
    shifts = [step * part for step, length in sweeps for part in _doublings(length)]
    for shift in shifts:
        free &= free >> shift
    first_free = free & -free
    reached = _flood_fill(first_free, free, width)
    for shift in shifts:
        reached |= reached << shift
    return reached


def _doublings(length: int) -> Iterator[int]:
    """Split `length` into 1, 2, 4 and so on, and a remainder: 10 gives 1, 2, 4 and 3."""
    done = 0
    while part := min(done + 1, length - done):
        yield part
        done += part


def _flood_fill(reached: int, free: int, width: int) -> int:
    """Spread `reached` through `free`. A round tries each direction, with a doubling stride."""
    before = 0
    while reached != before:
        before = reached
        for stride in 1, width, -1, -width:
            clear = free
            while fresh := _shifted(reached, stride) & clear & ~reached:
                reached |= fresh
                clear &= _shifted(clear, stride)
                stride *= 2
    return reached


def _has_odd_sides(grid: Grid) -> bool:
    return min(grid.rows, grid.cols) > 2 and grid.rows % 2 == grid.cols % 2 == 1


def _room_bits(grid: Grid) -> int:
    """A bit for each cell at an odd row and an odd column."""
    blank = b"\1" * grid.width
    line = b"\1" + b"\1\0" * (grid.cols // 2) + b"\1\1"
    return open_bits(blank + (blank + line) * (grid.rows // 2))


def _shifted(bits: int, step: int) -> int:
    return bits << step if step > 0 else bits >> -step


def _with_neighbors(bits: int, width: int) -> int:
    """The cells, and the eight neighbors of each."""
    for step in 1, width:
        bits |= bits << step | bits >> step
    return bits


def _cells_in(bits: int) -> Iterator[int]:
    """The indexes of the bits that are set."""
    return (found.start() for found in re.finditer("1", f"{bits:b}"[::-1]))
