"""Find a path that ends as near to a target as the maze allows.

The open cells nearest to the target can usually be reached, so they are first tried as ordinary
goals. All the reachable cells are listed only if that fails.
"""

from bisect import bisect_left
from collections import deque
from itertools import chain, repeat
from math import inf, isqrt

from ratmaze._core.costs import TIE_TOLERANCE
from ratmaze._core.ends import checked_cell, checked_open_cell
from ratmaze._core.grid import EXPLORED, OPEN, WALL, Grid
from ratmaze._core.moves import Moves, Problem
from ratmaze._search import mode
from ratmaze._search.bounds import length_bound
from ratmaze._search.breadth_first import breadth_first_layers
from ratmaze._search.choice import cheapest_path
from ratmaze._search.fields import area_within, flood
from ratmaze._search.pockets import sealed_pocket
from ratmaze.geometry import PositionLike, as_position
from ratmaze.maze import Maze, maze_of, moves_of, start_cell
from ratmaze.solution import Solution, solution_of

# The most rounds of ruling out small sealed areas, before all the reachable cells are listed.
_MAX_POCKET_ROUNDS = 16


def approach(
    maze: Maze,
    target: PositionLike,
    *,
    start: PositionLike | None = None,
    max_cost: float | None = None,
) -> Solution:
    """The cheapest path to the reachable cell that is nearest `target` in a straight line.

    If several cells are equally near, it takes the cheapest, and then the first in reading order.
    The straight line ignores walls, and never wraps around an edge. The maze's goals are ignored.

    If the target can be reached, it takes as long as :func:`shortest_path`. A target in or
    beside a large area that cannot be reached takes a pass over the maze. With `max_cost`, the time
    depends on the number of cells within that cost, and not on the size of the maze.

    :param target: Any position of the grid: open, a wall, sealed off, or beyond `max_cost`.
    :param start: An open cell; by default, the maze's start.
    :param max_cost: Leave out the cells that cost more.
    :returns: A solution whose maze has that cell as its goal. It always has a path. That path has
        no steps if no reachable cell is nearer than the start.
    :raises MazeValueError: For a target off the grid, a start that is not an open cell, or a
        negative `max_cost`.

    >>> print(approach(parse("S...#.\\n.##.#.\\n#...#G"), (2, 5)))
    S***#.
    .##*#.
    #..G#.
    >>> approach(Maze.blank(9, 9), (8, 8), max_cost=4).path[-1]
    Position(row=2, col=2)
    """
    moves = moves_of(maze)
    grid = moves.grid
    target_cell = checked_cell(grid, "target", as_position("target", target))
    if start is None:
        source = start_cell(maze)
    else:
        source = checked_open_cell(grid, "start", as_position("start", start))
    limit = inf if max_cost is None else moves.cost_limit(max_cost)
    path = _path_toward(moves, source, target_cell, limit)
    return solution_of(maze_of(moves, grid.position(source), grid.position(path[-1])), path)


def _path_toward(moves: Moves, start: int, target: int, limit: float) -> list[int]:
    """The path that `approach` describes. It costs at most `limit`."""
    grid = moves.grid
    area = area_within(moves, limit)
    path = None
    if area >= len(grid.cells):
        # The whole grid may be within the limit, so the limit would save no work.
        path = _path_ignoring_limit(moves, start, target, may_scan_all=limit == inf)
    elif not mode.compiled:
        # In the interpreter, a search toward a near target is quicker than a flood fill.
        min_cost = length_bound(moves, start, target) * moves.min_cell_cost
        if min_cost <= 2 * limit:
            nearest = _nearest_with_mark(grid, grid.cells, OPEN, target)
            path = _path_to_cheapest(moves, start, nearest, limit, max_work=area)
    if path and (limit == inf or moves.cost_of(path) <= limit):
        return path

    field = flood(moves, {start: 0}, is_backward=False, limit=limit)
    nearest = _nearest_among(grid, list(field.reached()), target)
    costs = {cell: field.cost(cell) for cell in nearest}
    return list(field.path_to_source(_first_cheapest(moves, costs)))[::-1]


def _path_ignoring_limit(
    moves: Moves, start: int, target: int, may_scan_all: bool
) -> list[int] | None:
    """Try three sets of goals, each slower to find than the last. All three may fail."""
    grid = moves.grid
    nearest_open = _nearest_with_mark(grid, grid.cells, OPEN, target)
    path = _path_to_cheapest(moves, start, nearest_open)
    if not path:
        nearest_unsealed = _nearest_outside_pockets(moves, start, target)
        if nearest_unsealed != nearest_open:
            path = _path_to_cheapest(moves, start, nearest_unsealed)
    if not path and may_scan_all:
        marks = bytearray(grid.cells)
        layers = breadth_first_layers(moves.for_reachability(), marks, [start], repeat(EXPLORED))
        deque(layers, maxlen=0)  # run the search to its end
        nearest_reachable = _nearest_with_mark(grid, marks, EXPLORED, target)
        path = _path_to_cheapest(moves, start, nearest_reachable)
    return path


def _first_cheapest(moves: Moves, costs: dict[int, float]) -> int:
    """Of the cells that tie for the lowest cost, the first in reading order."""
    max_cost = min(costs.values()) * (1 + moves.tolerance)
    return min(cell for cell, cost in costs.items() if cost <= max_cost)


def _path_to_cheapest(
    moves: Moves, start: int, goals: list[int], limit: float = inf, max_work: float = inf
) -> list[int] | None:
    """The path to the goal that `_first_cheapest` picks.

    The result is empty or None as soon as the search for any one goal fails.
    """
    paths = {}
    costs = {}
    for min_length, goal in sorted([(length_bound(moves, start, goal), goal) for goal in goals]):
        if min_length * moves.min_cell_cost > limit:
            break
        problem = Problem(moves.grid, moves, start, frozenset([goal]))
        path = cheapest_path(problem, max_work / len(goals))
        if not path or len(goals) == 1:
            return path
        paths[goal] = path
        costs[goal] = moves.cost_of(path)
        limit = min(limit, costs[goal] * (1 + 2 * TIE_TOLERANCE))
    return paths[_first_cheapest(moves, costs)] if paths else None


def _nearest_outside_pockets(moves: Moves, start: int, target: int) -> list[int]:
    """The open cells nearest to the target, after a few small sealed areas are left out."""
    grid = moves.grid
    marks = bytearray(grid.cells)
    for _ in range(_MAX_POCKET_ROUNDS):
        nearest = _nearest_with_mark(grid, marks, OPEN, target)
        pockets = [sealed_pocket(Problem(grid, moves, start, frozenset([x]))) for x in nearest]
        if not any(pockets):
            break
        for cell in chain(*pockets):
            marks[cell] = WALL
    return nearest


def _nearest_among(grid: Grid, sorted_cells: list[int], target: int) -> list[int]:
    """All of these cells that tie for the nearest to the target.

    In each row, only the first cell on each side of the target's column can be one of them.
    """
    width = grid.width
    row, col = divmod(target, width)
    first_row = sorted_cells[0] // width
    candidates = []
    for cell_in_column in range(first_row * width + col, sorted_cells[-1] + width, width):
        index = bisect_left(sorted_cells, cell_in_column)
        candidates += sorted_cells[max(index - 1, 0) : index + 1]
    squared_distances = {x: (x // width - row) ** 2 + (x % width - col) ** 2 for x in candidates}
    min_squared = min(squared_distances.values())
    return [cell for cell, squared in squared_distances.items() if squared == min_squared]


def _nearest_with_mark(grid: Grid, marks: bytes | bytearray, mark: int, target: int) -> list[int]:
    """All the cells with this mark that tie for the nearest to the target. There must be one.

    This goes through the rows from the target's row outward. In each, it finds the first such cell
    on each side of the target's column. So the number of steps is linear in the distance.
    """
    if marks[target] == mark:
        return [target]
    width = grid.width
    target_row, col = divmod(target, width)
    nearest: list[int] = []
    min_squared = grid.rows**2 + grid.cols**2
    rows_apart = 0
    while rows_apart <= grid.rows and rows_apart * rows_apart <= min_squared:
        max_cols_apart = isqrt(min_squared - rows_apart * rows_apart)
        for row in {target_row - rows_apart, target_row + rows_apart}:
            if not 1 <= row <= grid.rows:
                continue
            middle = row * width + col
            first = middle - min(max_cols_apart, col)
            end = middle + min(max_cols_apart + 1, width - col)
            for cell in marks.rfind(mark, first, middle), marks.find(mark, middle, end):
                if cell < 0:
                    continue
                squared = rows_apart**2 + (cell - middle) ** 2
                if squared < min_squared:
                    min_squared = squared
                    nearest = [cell]
                elif squared == min_squared:
                    nearest.append(cell)
        rows_apart += 1
    return sorted(nearest)
