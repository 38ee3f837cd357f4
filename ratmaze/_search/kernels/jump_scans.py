"""Find the jump points that follow a cell, for `jumps`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ratmaze._core.grid import Grid, by_columns, split
from ratmaze._core.moves import Moves
from ratmaze._core.rules import Diagonals, Rules
from ratmaze._core.tables import table
from ratmaze._core.ways import OFFSETS, WAYS, steps_for, walls_around
from ratmaze._search.kernels.local_cache import Box
from ratmaze._search.pruning import tying, ways_worth_trying

#: A jump point, the cost to it, its row and column, and eight times it plus the way into it.
Jump: TypeAlias = tuple[int, float, int, int, int]

_WORK_PER_POINT, _WORK_PER_SCAN = 10, 2.5


class _Turns(NamedTuple):
    """For each way into a cell, tables from the walls around that cell."""

    #: To 1 if it is a jump point.
    forced: list[bytes]
    #: For a straight way, to 1 if it is a jump point or cannot be left the same way.
    halts: list[bytes]
    #: To the ways worth trying from it.
    ways: list[list[tuple[int, ...]]]


@lru_cache
def _turns(diagonals: Diagonals) -> _Turns:
    bits = split(ways_worth_trying(Rules(diagonals), False, False), 256)
    listed = [tuple([way for way in WAYS if ways >> way & 1]) for ways in range(256)]
    # The first entry of each table is for open ground.
    forced = [bytes([bool(ways & ~after[0]) for ways in after]) for after in bits]
    halts = [bytes([ways != 1 << way for ways in bits[way]]) for way in WAYS]
    return _Turns(forced, halts, [[listed[ways] for ways in after] for after in bits])


def _build_halts(grid: Grid, diagonals: Diagonals) -> list[bytes]:
    """For each straight way, where a scan halts: by rows if it goes across, else by columns."""
    rows = walls_around(grid)
    columns, halts = by_columns(rows, grid.width), _turns(diagonals).halts
    return [(columns if way % 4 else rows).translate(halts[way]) for way in WAYS[::2]]


def _mend_halts(
    old: list[bytes], changed: Sequence[int], grid: Grid, diagonals: Diagonals
) -> list[bytes]:
    width, height, walls = grid.width, grid.rows + 2, walls_around(grid)
    around = {cell + step for cell in changed for step in steps_for(width)}
    planes = []
    for way, plane in zip(WAYS[::2], map(bytearray, old), strict=True):
        halts = _turns(diagonals).halts[way]
        for cell in around:
            plane[cell % width * height + cell // width if way % 4 else cell] = halts[walls[cell]]
        planes.append(bytes(plane))
    return planes


_halts = table(_build_halts, _mend_halts)


def jumps_from(moves: Moves, origin: int, arrival: int) -> tuple[list[Jump], float, list[int]]:
    """The jump points after a cell, the work of finding them, and the cells where scans ended."""
    grid, rules = moves.grid, moves.rules
    (forced, _, ways), walls = _turns(rules.diagonals), walls_around(grid)
    right, down, left, up = _halts(grid, rules.diagonals)
    width, height, diagonal_cost = grid.cols + 2, grid.rows + 2, tying(rules.diagonal_cost)
    steps, read = steps_for(width), [origin]
    jumps: list[Jump] = []
    # These are the origin and the cells on its diagonals, each with its cost and the way into it.
    stations = [(origin, 0.0, *divmod(origin, width), arrival)]
    for cell, cost, row, col, entered in stations:
        for way in ways[entered][walls[cell]]:
            end_row, end_col = row, col
            if way == 0:
                end_col += (length := right.find(1, cell + 1) - cell)
            elif way == 4:
                end_col -= (length := cell - left.rfind(1, 0, cell))
            elif way == 2:
                turned = col * height + row
                end_row += (length := down.find(1, turned + 1) - turned)
            elif way == 6:
                turned = col * height + row
                end_row -= (length := turned - up.rfind(1, 0, turned))
            else:
                end, (rise, run) = cell + steps[way], OFFSETS[way]
                read.append(end)
                if forced[way][walls[end]]:
                    jumps.append((end, cost + diagonal_cost, row + rise, col + run, 8 * end + way))
                else:
                    stations.append((end, cost + diagonal_cost, row + rise, col + run, way))
                continue
            read.append(end := end_row * width + end_col)
            if forced[way][walls[end]]:
                jumps.append((end, cost + length, end_row, end_col, 8 * end + way))
    return jumps, _WORK_PER_POINT + _WORK_PER_SCAN * len(read), read


def box_of(cells: list[int], width: int) -> Box:
    """The box that holds these cells and all that touch them."""
    cols = [cell % width for cell in cells]
    return min(cells) // width - 1, max(cells) // width + 1, min(cols) - 1, max(cols) + 1
