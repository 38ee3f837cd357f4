"""Straight lines across a maze: what can be seen, and the corners of a path pulled straight.

A *segment* joins the centres of two cells, in whole numbers and so exactly. It is walked from its
lesser end along its longer axis. The cells that it crosses then form one run in each row, or in
each column if it is steep, so a run is a slice of the cell layout.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, hypot, inf

from ratmaze._core.costs import TIE_TOLERANCE
from ratmaze._core.ends import checked_cell
from ratmaze._core.grid import WALL
from ratmaze._core.moves import Moves
from ratmaze._guards import checks
from ratmaze._search.bounds import diagonal_extra, octile
from ratmaze.analysis.route_pieces import corner_indexes, pieces
from ratmaze.cells import cells_of, positions_of
from ratmaze.errors import MazeValueError
from ratmaze.geometry import Position, PositionLike, as_position
from ratmaze.maze import Maze, moves_of
from ratmaze.solution import Solution

# Thinning stops when a pass finds no shortcut, or after this many, which bounds its time.
_MOST_PASSES = 8

_FROM_A_PATH = "; for a path, pass Solution(maze.replace(start=path[0], goal=path[-1]), path)"


def line_of_sight(maze: Maze, a: PositionLike, b: PositionLike) -> bool:
    """Whether the segment between the centres of two cells stays in open cells.

    It is exact, and the same both ways. Where the segment goes exactly through a corner, the
    maze's rule for diagonals decides, and ``"never"`` counts as ``"both-open"``. A wall at either
    end blocks it. Sight never wraps or takes a portal, and `directions` and costs play no part. It
    takes time linear in the segment's length.

    :raises MazeValueError: For a position off the grid.

    >>> room = Maze([[0, 0, 0], [0, 1, 0], [0, 0, 0]])
    >>> line_of_sight(room, (0, 0), (0, 2)), line_of_sight(room, (0, 0), (1, 2))
    (True, False)
    """
    moves = moves_of(maze)
    cell = checked_cell(moves.grid, "position", as_position("a", a))
    return _is_clear(moves, cell, checked_cell(moves.grid, "position", as_position("b", b)))


def waypoints(solution: Solution, *, clearance: float = 0) -> list[Position]:
    """Few of a path's positions, ends included, each in sight of the next; none with no route.

    A unit that is free to go at any angle walks straight from each to the next. They are few, but
    not always the fewest. It takes time linear in the path's length, times a logarithm.

    - A shortcut never costs more than the stretch that it replaces. It pays for each cell by the
      share of it that it crosses, and its length is measured as the maze measures moves.
    - Both cells of a move round an edge or through a portal are kept, in sight or not.
    - With `directions`, every turn is kept.

    :param clearance: How near a shortcut may pass to any point of a wall, from 0 to 0.5 of a cell:
        half the width of the unit. The path's own moves stay as they are, and keep 0.5 unless the
        rule for diagonals lets them cut a corner. For a wider unit, see :meth:`Maze.inflated`.

    >>> room = Maze.blank(5, 9)
    >>> waypoints(shortest_path(room))
    [Position(row=0, col=0), Position(row=4, col=8)]
    """
    checks.instance("solution", solution, Solution, _FROM_A_PATH)
    clearance = checks.within("clearance", clearance, 0, inf)
    if clearance > 0.5:
        raise MazeValueError(
            f"clearance is {checks.show(clearance)}, but a path itself keeps only 0.5 from the "
            "walls; for a wider unit, solve maze.inflated(radius=...) and pass clearance=0.5"
        )
    moves, kept = moves_of(solution.maze), []
    for piece in pieces(moves, cells_of(solution.path)):
        kept += _straightened(moves, list(piece.cells), clearance)
    return list(positions_of(kept, moves.grid.width))


def _straightened(moves: Moves, path: list[int], clearance: float) -> list[int]:
    """The waypoints of a path that does not jump."""
    if len(path) < 3:
        return path
    turns, last = corner_indexes(path), len(path) - 1
    if moves.rules.directions or len(turns) == 2:
        return [path[place] for place in turns]
    can_cut = _shortcut_test(moves, path, clearance)
    if can_cut(0, last):
        return [path[0], path[last]]
    places, turns_ahead, turn = [0], iter(turns), 0
    while (here := places[-1]) < last:
        while turn <= here:
            turn = next(turns_ahead)
        places.append(_far(partial(can_cut, here), range(len(path)), turn))
    for _ in range(_MOST_PASSES):
        before, places = places, _thinned(can_cut, places)
        if len(places) == len(before):
            break
    return [path[place] for place in places]


def _shortcut_test(moves: Moves, path: list[int], clearance: float) -> Callable[[int, int], bool]:
    """A test of whether a straight line may replace the path between two of its places."""

    def fits(first: int, last: int) -> bool:
        ends = moves, path[first], path[last]
        return _is_clear(*ends) and (not clearance or _keeps_clearance(*ends, clearance))

    if not moves.costs or moves.costs.min_cost == moves.costs.max_cost:
        return fits
    costs = list(moves.without_jumps().costs_along(path))

    def can_cut(first: int, last: int) -> bool:
        ends = moves, path[first], path[last]
        return fits(first, last) and _segment_cost(*ends) <= sum(costs[first:last]) * (
            1 + TIE_TOLERANCE
        )

    return can_cut


def _thinned(can_cut: Callable[[int, int], bool], places: list[int]) -> list[int]:
    """What lies beyond a place that is out of sight may be in sight again."""
    kept, index = places[:1], 0
    while index < len(places) - 1:
        index = _far(partial(can_cut, places[index]), places, index + 1)
        kept.append(places[index])
    return kept


def _far(is_good: Callable[[int], bool], places: Sequence[int], good: int) -> int:
    """From an index that is good, gallop and then bisect to a good one whose next is not."""
    stride = 1
    while (bad := good + stride) < len(places) and is_good(places[bad]):
        good, stride = bad, 2 * stride
    bad = min(bad, len(places))
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if is_good(places[middle]) else (good, middle)
    return good


def _axes(width: int, cell: int, other: int) -> tuple[int, int, int, int, int]:
    """The first cell, then the span and the step of the longer axis, and those of the shorter."""
    rise, run = other // width - cell // width, other % width - cell % width
    steep = abs(rise) > abs(run)
    if (rise if steep else run) < 0:
        cell, rise, run = other, -rise, -run
    if steep:
        return cell, rise, width, abs(run), 1 if run > 0 else -1
    return cell, run, 1, abs(rise), width if rise > 0 else -width


def _is_clear(moves: Moves, cell: int, other: int) -> bool:
    """Whether a segment stays in open cells, and passes any corner as the diagonal rule allows."""
    cells, most_walls_beside = moves.grid.cells, 2 - moves.rules.open_sides_needed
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


def _keeps_clearance(moves: Moves, cell: int, other: int, clearance: float) -> bool:
    """Whether a clear segment passes no nearer to a wall than `clearance`, which is at most 0.5.

    So near, a wall can only be by one of its corners, and that must lie between the ends.
    """
    cells = moves.grid.cells
    origin, long, along, short, across = _axes(moves.grid.cols + 2, cell, other)
    # Twice the segment's length times a corner's distance from it is a whole number.
    too_near = ceil(2 * clearance * hypot(long, short) * (1 - TIE_TOLERANCE)) - 1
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


def _segment_cost(moves: Moves, cell: int, other: int) -> float:
    """What going straight from one cell to another costs, by the measure of the maze's moves.

    Its length is that of the shortest moves across open ground. Each step along the longer axis
    pays for the cells that it enters, in proportion to the segment's share of each. So along a row,
    a column or a diagonal, it is what the moves cost.
    """
    assert moves.costs
    prices = moves.costs.by_cell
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
