"""The straight segment between the centres of two cells, in whole numbers and so exactly.

A segment is walked from its lesser end along its longer axis. The cells that it crosses then form
one run in each row, or in each column if it is steep, so a run is a slice of the cell layout.
"""

from math import ceil, hypot

from ratmaze._core.costs import TIE
from ratmaze._core.grid import WALL
from ratmaze._core.moves import Moves
from ratmaze._search.bounds import diagonal_extra, octile


def _axes(width: int, cell: int, other: int) -> tuple[int, int, int, int, int]:
    """The first cell, then the span and the step of the longer axis, and those of the shorter."""
    rise, run = other // width - cell // width, other % width - cell % width
    steep = abs(rise) > abs(run)
    if (rise if steep else run) < 0:
        cell, rise, run = other, -rise, -run
    if steep:
        return cell, rise, width, abs(run), 1 if run > 0 else -1
    return cell, run, 1, abs(rise), width if rise > 0 else -width


def is_clear(moves: Moves, cell: int, other: int) -> bool:
    """Whether a segment stays in open cells, and passes any corner as the diagonal rule allows."""
    cells, most_walls_beside = moves.grid.cells, 2 - moves.rules.sides_needed
    origin, long, along, short, across = _axes(moves.grid.cols + 2, cell, other)
    first = origin
    # The segment leaves each run after `exit_ / (2 * short)` cells, counted from the first's edge.
    for exit_ in range(long + short, 2 * long * short + short, 2 * long or 1):
        last = origin + exit_ // (2 * short) * along
        if exit_ % (2 * short):
            if WALL in cells[first : last + 1 : along]:
                return False
        elif (
            WALL in cells[first:last:along]
            or cells[last] + cells[last + across - along] > most_walls_beside
        ):
            return False
        origin, first = origin + across, last + across
    return WALL not in cells[first : origin + long * along + 1 : along]


def keeps_clearance(moves: Moves, cell: int, other: int, clearance: float) -> bool:
    """Whether a clear segment passes no nearer to a wall than `clearance`, which is at most 0.5.

    So near, a wall can only be by one of its corners, and that must lie between the ends.
    """
    cells = moves.grid.cells
    origin, long, along, short, across = _axes(moves.grid.cols + 2, cell, other)
    # Twice the segment's length times a corner's distance from it is a whole number.
    too_near = ceil(2 * clearance * hypot(long, short) * (1 - TIE)) - 1
    for exit_ in range(long, 2 * long * short, 2 * long or 1):
        # Between two runs, these are the corners that are too near, and the cells that they touch.
        first = max(-((too_near + short - exit_) // (2 * short)), 0)
        last = min((exit_ - short + too_near) // (2 * short), long - 1)
        begin, end = origin + first * along, origin + (last + 1) * along + 1
        if (
            first <= last
            and WALL in cells[begin:end:along] + cells[begin + across : end + across : along]
        ):
            return False
        origin += across
    return True


def segment_cost(moves: Moves, cell: int, other: int) -> float:
    """What going straight from one cell to another costs, by the measure of the maze's moves.

    Its length is that of the shortest moves across open ground. Each step along the longer axis
    pays for the cells that it enters, in proportion to the segment's share of each. So along a row,
    a column or a diagonal, it is what the moves cost.
    """
    assert moves.costs
    prices = moves.costs.prices
    origin, long, along, short, across = _axes(moves.grid.cols + 2, cell, other)
    end = origin + long * along + short * across
    # The cell that is left is not paid for, and the one that is entered is, whichever comes first.
    first, total = origin + along, prices[other] + 0.0
    for exit_ in range(long + short, 2 * long * short + short, 2 * long):
        whole, part = divmod(exit_, 2 * short)
        last = origin + whole * along
        share = part / (2 * short)
        total += sum(prices[first:last:along])
        if last + across != end:
            total += prices[last] * share + prices[last + across] * (1 - share)
        origin, first = origin + across, last + across + along
    total += sum(prices[first:end:along])
    return total * (octile(long, short, diagonal_extra(moves)) / long)
