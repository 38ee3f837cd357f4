"""The outline of a maze: its frame, its doors, its rooms, and what lies outside it.

A *carved* maze has a room at each odd row and column, and a post between each four. In a *shaped*
one, such as ``generate.perfect`` makes from a mask, some of those rooms are solid wall. A *door* is
a gap between the maze and its *outside*, which is whatever can be reached from the edge without
going in.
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
    """Whether four sides are each mostly wall or, if they have more than two gaps, nearly all."""
    top, left, right, bottom = sides
    clockwise = top + right + bottom[::-1] + left[::-1]
    parts = 2 if clockwise.count(bytes([OPEN, WALL])) <= 2 else 4
    return all(len(side) > 2 and parts * side.count(OPEN) < len(side) for side in sides)


def has_outer_wall(grid: Grid) -> bool:
    """Whether the border is surely meant as a wall, so that its gaps are meant as doors.

    It is in a carved maze of at least 2 x 2 rooms, or where nine tenths of the border is wall.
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
    """With exactly two doors, a door for each end that is None, under that option's name."""
    if (start is not None and goals is not None) or len(found := doors(grid) or []) != 2:
        return {}
    first, second = found

    def away(door: list[Position], ends: Collection[Position]) -> int:
        """0 for an end in the door, 1 for one just inside it, and otherwise 2."""
        beside = {
            cell.moved(direction) for cell in door for direction in DIRECTION_BY_LETTER.values()
        }
        return 0 if set(door).intersection(ends) else 1 if beside.intersection(ends) else 2

    if start is not None:
        return {"goal": first[0] if away(second, [start]) < away(first, [start]) else second[0]}
    if goals is not None:
        return {"start": second[0] if away(first, goals) < away(second, goals) else first[0]}
    return {"start": first[0], "goal": second[0]}


def way_out(grid: Grid, end: Position) -> tuple[int, int] | None:
    """The rows and columns of a move outward from an end; None if the end is in no door."""
    cell, moves = grid.cell(*end), [(0, 1), (1, 0), (0, -1), (-1, 0)]
    if (found := doors_of_shape(grid)) is not None:
        return next(((y, x) for y, x in moves if y * grid.width + x == found.get(cell)), None)
    outward = [(y, x) for y, x in moves if not grid.contains(end.row + y, end.col + x)]
    if len(outward) != 1:
        return None
    sideways = grid.width if outward[0][1] else 1
    is_gap = grid.cells[cell - sideways] == grid.cells[cell + sideways] == WALL
    return outward[0] if is_gap and (border_gaps(grid) <= 2 or is_carved(grid)) else None


def is_carved(grid: Grid) -> bool:
    """Whether the maze is one of rooms and posts, in a rectangle or in a shape."""
    if not _has_odd_sides(grid) or not has_posts(grid, 2, 2, inset=1):
        return False
    return not _rooms(grid) & ~open_bits(grid.cells) or doors_of_shape(grid) is not None


@cached
def doors_of_shape(grid: Grid) -> dict[int, int] | None:
    """The doors of a shaped maze, each with the step that leads out; None for any other maze.

    The test is strict, so that a maze with a thick wall is not taken for a shape.
    """
    if not _has_odd_sides(grid) or not has_posts(grid, 0, 0):
        return None
    floor, places = open_bits(grid.cells), _rooms(grid)
    rooms, solid, width = places & floor, places & ~floor, grid.width
    if not rooms or not solid:
        return None
    passages = rooms << 1 & rooms >> 1 | rooms << width & rooms >> width
    if not (gaps := floor & ~(rooms | passages)):
        return {}
    beyond = outside(~_around(rooms, width) & (1 << len(grid.cells)) - 1, width)
    leading = {
        step: gaps & _moved(rooms, step) & _moved(beyond, -step) for step in (1, width, -1, -width)
    }
    # A dead end that was walled up leaves a gap too, with a solid room behind it.
    undisputed = (solid & ~_around(gaps, width)).bit_count()
    if (gaps.bit_count() != 2 and undisputed < 2) or sum(leading.values()) != gaps:
        return None
    return {cell: step for step, found in leading.items() for cell in _cells_in(found)}


def visible_walls(grid: Grid) -> bytes:
    """The cells, less the walls outside a shaped maze: those that touch no open room."""
    if doors_of_shape(grid) is None:
        return grid.cells
    floor, length = open_bits(grid.cells), len(grid.cells)
    far = ~_around(_rooms(grid) & floor, grid.width) & (1 << length) - 1
    return cells_from(floor | far, length)


def outside(free: int, width: int, probe: int = 1) -> int:
    """All that a round thing, about `probe` cells across, covers as it comes in from the edge.

    Both integers have a bit for each cell, in rows of `width`. The free cells must include a margin
    as broad as the probe. A probe that is wider than a maze's passages follows its shape into each
    bay, and stays out of its doors.
    """
    # The probe is an octagon, which is a line swept along three others. A small one is a square.
    slant = probe * 2 // 7
    straight = probe - 1 - 2 * slant
    sweeps = [(1, straight), (width, straight), (width + 1, slant), (width - 1, slant)]
    shifts = [step * part for step, length in sweeps for part in _doublings(length)]
    for shift in shifts:
        free &= free >> shift
    reached = _flooded(free & -free, free, width)
    for shift in shifts:
        reached |= reached << shift
    return reached


def _doublings(length: int) -> Iterator[int]:
    """1, 2, 4 and so on, and then what is left of `length`."""
    done = 0
    while part := min(done + 1, length - done):
        yield part
        done += part


def _flooded(reached: int, free: int, width: int) -> int:
    """Each round runs as far as it can in each direction, by strides that double."""
    before = 0
    while reached != before:
        before = reached
        for stride in 1, width, -1, -width:
            clear = free
            while fresh := _moved(reached, stride) & clear & ~reached:
                reached |= fresh
                clear &= _moved(clear, stride)
                stride *= 2
    return reached


def _has_odd_sides(grid: Grid) -> bool:
    return min(grid.rows, grid.cols) > 2 and grid.rows % 2 == grid.cols % 2 == 1


def _rooms(grid: Grid) -> int:
    """A bit for each odd row and column."""
    blank = b"\1" * grid.width
    line = b"\1" + b"\1\0" * (grid.cols // 2) + b"\1\1"
    return open_bits(blank + (blank + line) * (grid.rows // 2))


def _moved(bits: int, step: int) -> int:
    return bits << step if step > 0 else bits >> -step


def _around(bits: int, width: int) -> int:
    for step in 1, width:
        bits |= bits << step | bits >> step
    return bits


def _cells_in(bits: int) -> Iterator[int]:
    return (found.start() for found in re.finditer("1", f"{bits:b}"[::-1]))
