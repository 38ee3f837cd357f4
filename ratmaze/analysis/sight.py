"""Line of sight, and path smoothing (also called string pulling).

A *segment* is the straight line between the centers of two cells. Its *major* axis is the one along
which it is longer, and the other is its *minor* axis. The cells that it crosses form one *run* in
each row, or in each column if it is steep. So each run is one slice of the grid's cells.

The tests for walls use only integers, so they are exact. For that, a distance along the major axis
is multiplied by ``2 * minor_length``.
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

# Smoothing stops when a pass removes no waypoint, or after this many passes.
_MAX_PASSES = 8

_ADVICE_FOR_A_PATH = "; for a path, pass Solution(maze.replace(start=path[0], goal=path[-1]), path)"


def line_of_sight(maze: Maze, a: PositionLike, b: PositionLike) -> bool:
    """Whether the segment between the centers of two cells stays in open cells.

    The result is exact, and stays the same if `a` and `b` are swapped. If the segment goes exactly
    through a corner, the maze's rule for diagonals decides, and ``"never"`` counts as
    ``"both-open"``. A wall at either end blocks the sight. Wrap, portals, `directions` and costs
    are ignored. The time is linear in the segment's length.

    :raises MazeValueError: For a position off the grid.

    >>> room = Maze([[0, 0, 0], [0, 1, 0], [0, 0, 0]])
    >>> line_of_sight(room, (0, 0), (0, 2)), line_of_sight(room, (0, 0), (1, 2))
    (True, False)
    """
    moves = moves_of(maze)
    cell = checked_cell(moves.grid, "position", as_position("a", a))
    return _is_clear(moves, cell, checked_cell(moves.grid, "position", as_position("b", b)))


def waypoints(solution: Solution, *, clearance: float = 0) -> list[Position]:
    """Smooth a path: keep its ends and a few positions between, each in sight of the next.

    A unit that can move at any angle walks straight from each waypoint to the next. There are few
    waypoints, but not always the fewest possible. If there is no route, the list is empty. It takes
    O(n log n) time for a path of n cells.

    - A shortcut never costs more than the part of the path that it replaces. Each cell's cost
      counts in proportion to how much of the shortcut lies in that cell. The shortcut's length is
      that of the maze's own moves across open ground.
    - If a move wraps around an edge or takes a portal, both its cells are kept, in sight or not.
    - With `directions`, every turn is kept.

    :param clearance: The least distance between a shortcut and any wall, from 0 to 0.5 of a cell.
        Use half the width of the unit. The path's own moves are not changed. They stay 0.5 from the
        walls, unless the rule for diagonals lets them cut a corner. For a wider unit, see
        :meth:`Maze.inflated`.

    >>> room = Maze.blank(5, 9)
    >>> waypoints(shortest_path(room))
    [Position(row=0, col=0), Position(row=4, col=8)]
    """
    checks.instance("solution", solution, Solution, _ADVICE_FOR_A_PATH)
    clearance = checks.within("clearance", clearance, 0, inf)
    if clearance > 0.5:
        raise MazeValueError(
            f"clearance is {checks.show(clearance)}, but a path itself keeps only 0.5 from the "
            "walls; for a wider unit, solve maze.inflated(radius=...) and pass clearance=0.5"
        )
    moves = moves_of(solution.maze)
    kept = []
    for piece in pieces(moves, cells_of(solution.path)):
        kept += _smoothed(moves, list(piece.cells), clearance)
    return list(positions_of(kept, moves.grid.width))


def _smoothed(moves: Moves, path: list[int], clearance: float) -> list[int]:
    """The waypoints of a path that has no wrap and no portal."""
    if len(path) < 3:
        return path
    corners = corner_indexes(path)
    if moves.rules.directions or len(corners) == 2:
        return [path[index] for index in corners]
    is_shortcut = _shortcut_test(moves, path, clearance)
    last = len(path) - 1
    if is_shortcut(0, last):
        return [path[0], path[last]]

    # From each waypoint, go as far along the path as a shortcut can. That is at least to the next
    # corner, since the path itself is straight up to there.
    kept = [0]
    later_corners = iter(corners)
    next_corner = 0
    while kept[-1] < last:
        while next_corner <= kept[-1]:
            next_corner = next(later_corners)
        is_in_reach = partial(is_shortcut, kept[-1])
        kept.append(_exponential_search(is_in_reach, range(len(path)), next_corner))

    for _ in range(_MAX_PASSES):
        count_before = len(kept)
        kept = _skip_waypoints(is_shortcut, kept)
        if len(kept) == count_before:
            break
    return [path[index] for index in kept]


def _shortcut_test(moves: Moves, path: list[int], clearance: float) -> Callable[[int, int], bool]:
    """A test of whether a segment may replace the path between two of its indexes."""

    def avoids_walls(first: int, last: int) -> bool:
        if not _is_clear(moves, path[first], path[last]):
            return False
        return not clearance or _keeps_clearance(moves, path[first], path[last], clearance)

    if not moves.costs or moves.costs.min_cost == moves.costs.max_cost:
        return avoids_walls
    move_costs = list(moves.without_jumps().costs_along(path))

    def avoids_walls_and_costs_no_more(first: int, last: int) -> bool:
        if not avoids_walls(first, last):
            return False
        max_cost = sum(move_costs[first:last]) * (1 + TIE_TOLERANCE)
        return _segment_cost(moves, path[first], path[last]) <= max_cost

    return avoids_walls_and_costs_no_more


def _skip_waypoints(is_shortcut: Callable[[int, int], bool], indexes: list[int]) -> list[int]:
    """Look for shortcuts between waypoints. A path that goes out of sight may come back into it."""
    kept = indexes[:1]
    number = 0
    while number < len(indexes) - 1:
        number = _exponential_search(partial(is_shortcut, indexes[number]), indexes, number + 1)
        kept.append(indexes[number])
    return kept


def _exponential_search(is_good: Callable[[int], bool], items: Sequence[int], good: int) -> int:
    """The index of a good item that is the last, or is followed by a bad one.

    The search begins at the index `good`. It doubles its stride, and then does a binary search.
    """
    stride = 1
    while good + stride < len(items) and is_good(items[good + stride]):
        good += stride
        stride *= 2
    bad = min(good + stride, len(items))
    while bad - good > 1:
        middle = (good + bad) // 2
        if is_good(items[middle]):
            good = middle
        else:
            bad = middle
    return good


def _axes(moves: Moves, cell: int, other: int) -> tuple[int, int, int, int, int]:
    """A segment's first cell, its major length and step, and its minor length and step.

    The first cell is the end from which the major step is positive. This is a plain tuple because
    the test of a short segment takes little longer than making a named one.
    """
    width = moves.grid.cols + 2
    down = other // width - cell // width
    right = other % width - cell % width
    if abs(down) > abs(right):
        if down < 0:
            return other, -down, width, abs(right), 1 if right < 0 else -1
        return cell, down, width, abs(right), 1 if right > 0 else -1
    if right < 0:
        return other, -right, 1, abs(down), width if down < 0 else -width
    return cell, right, 1, abs(down), width if down > 0 else -width


def _is_clear(moves: Moves, cell: int, other: int) -> bool:
    """Whether a segment stays in open cells, and passes any corner as the diagonal rule allows."""
    cells = moves.grid.cells
    max_walls_at_corner = 2 - moves.rules.open_sides_needed
    # `origin` moves along the minor axis, so that it is always in line with the current run.
    origin, major_length, major_step, minor_length, minor_step = _axes(moves, cell, other)
    scale = 2 * minor_length
    run_first = origin
    # These are the scaled distances at which the segment leaves each run except the last. They are
    # measured from the outer edge of the first cell.
    first_crossing = major_length + minor_length
    for crossing in range(
        first_crossing, scale * major_length + minor_length, 2 * major_length or 1
    ):
        last = origin + crossing // scale * major_step
        if crossing % scale:
            if WALL in cells[run_first : last + 1 : major_step]:
                return False
        else:
            # The segment goes through a corner, so `last` is only one of the two cells beside it.
            walls_at_corner = cells[last] + cells[last + minor_step - major_step]
            if walls_at_corner > max_walls_at_corner or WALL in cells[run_first:last:major_step]:
                return False
        origin += minor_step
        run_first = last + minor_step
    return WALL not in cells[run_first : origin + major_length * major_step + 1 : major_step]


def _keeps_clearance(moves: Moves, cell: int, other: int, clearance: float) -> bool:
    """Whether a clear segment passes no nearer to a wall than `clearance`, which is at most 0.5.

    If a wall is nearer than that, then one of its corners is too, and that corner lies on the line
    between two runs. So only those corners are tested.
    """
    cells = moves.grid.cells
    origin, major_length, major_step, minor_length, minor_step = _axes(moves, cell, other)
    scale = 2 * minor_length
    # A corner is too near if its scaled distance from a crossing is at most this.
    too_near = ceil(2 * clearance * hypot(major_length, minor_length) * (1 - TIE_TOLERANCE)) - 1
    # Here the crossings are measured from the center of the first cell.
    for crossing in range(major_length, scale * major_length, 2 * major_length or 1):
        # Corner k is k + 0.5 cells from there. The first bound is rounded up, and the last down.
        first_corner = max(-((too_near + minor_length - crossing) // scale), 0)
        last_corner = min((crossing - minor_length + too_near) // scale, major_length - 1)
        if first_corner <= last_corner:
            first = origin + first_corner * major_step
            end = origin + (last_corner + 1) * major_step + 1
            on_this_side = cells[first:end:major_step]
            on_other_side = cells[first + minor_step : end + minor_step : major_step]
            if WALL in on_this_side + on_other_side:
                return False
        origin += minor_step
    return True


def _segment_cost(moves: Moves, cell: int, other: int) -> float:
    """The cost of going straight from one cell to another.

    Each step along the major axis costs as much as the cell that it enters. If it is split between
    two runs, each cell counts for its share. The total is then scaled to the octile distance. So
    along a row, a column or a diagonal, this equals the cost of the maze's own moves.
    """
    assert moves.costs
    costs = moves.costs.by_cell
    origin, major_length, major_step, minor_length, minor_step = _axes(moves, cell, other)
    scale = 2 * minor_length
    end = origin + major_length * major_step + minor_length * minor_step
    # Of the two ends, only `other` is entered. The loop adds the cells between them.
    total = float(costs[other])
    run_first = origin + major_step
    # The crossings are those of `_is_clear`.
    first_crossing = major_length + minor_length
    for crossing in range(first_crossing, scale * major_length + minor_length, 2 * major_length):
        full_steps, remainder = divmod(crossing, scale)
        last = origin + full_steps * major_step
        share = remainder / scale
        total += sum(costs[run_first:last:major_step])
        if last + minor_step != end:
            total += costs[last] * share + costs[last + minor_step] * (1 - share)
        origin += minor_step
        run_first = last + minor_step + major_step
    total += sum(costs[run_first:end:major_step])
    return total * (octile(major_length, minor_length, diagonal_extra(moves)) / major_length)
