"""Get as near to a place as the maze allows.

The open cells nearest to the target can usually be reached, so they are first asked for like any
goal. Only if that fails is everything within reach listed.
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

# Sealed pockets are ruled out one at a time, while there are no more than this.
_MOST_POCKETS = 16


def approach(
    maze: Maze,
    target: PositionLike,
    *,
    start: PositionLike | None = None,
    max_cost: float | None = None,
) -> Solution:
    """The cheapest path to the reachable cell that is nearest `target` in a straight line.

    Of several such cells it takes the cheapest, and then the first in reading order. The straight
    line ignores walls, and crosses no edge that wraps. The maze's goals play no part.

    Where the target can be reached, it takes as long as :func:`shortest_path`. A target in or
    beside a large area that cannot be reached takes a pass over the maze. With `max_cost`, the time
    depends on the number of cells that near, and not on the size of the maze.

    :param target: Any position of the grid: open, a wall, sealed off, or past `max_cost`.
    :param start: An open cell; by default, the maze's start.
    :param max_cost: Leave out the cells that cost more.
    :returns: A solution whose maze has that cell as its goal. It is always true, and has no steps
        if no cell is nearer than the start.
    :raises MazeValueError: For a target off the grid, a start that is no open cell, or a negative
        `max_cost`.

    >>> print(approach(parse("S...#.\\n.##.#.\\n#...#G"), (2, 5)))
    S***#.
    .##*#.
    #..G#.
    >>> approach(Maze.blank(9, 9), (8, 8), max_cost=4).path[-1]
    Position(row=2, col=2)
    """
    moves = moves_of(maze)
    grid = moves.grid
    aim = checked_cell(grid, "target", as_position("target", target))
    if start is None:
        source = start_cell(maze)
    else:
        source = checked_open_cell(grid, "start", as_position("start", start))
    path = _path_toward(moves, source, aim, inf if max_cost is None else moves.cost_limit(max_cost))
    return solution_of(maze_of(moves, grid.position(source), grid.position(path[-1])), path)


def _path_toward(moves: Moves, start: int, target: int, limit: float) -> list[int]:
    """Of equally near cells within `limit`, the path is to the cheapest and then the first."""
    grid, area, path = moves.grid, area_within(moves, limit), None
    if area >= len(grid.cells):
        # The cap takes in the whole grid, so it is no worse to begin as if there were none.
        path = _cheapest_of(moves, start, nearest := _nearest(grid, grid.cells, OPEN, target))
        if not path and (beyond := _past_pockets(moves, start, target)) != nearest:
            path = _cheapest_of(moves, start, beyond)
        if not path and limit == inf:
            marks = bytearray(grid.cells)
            deque(
                breadth_first_layers(moves.for_reachability(), marks, [start], repeat(EXPLORED)),
                maxlen=0,
            )
            path = _cheapest_of(moves, start, _nearest(grid, marks, EXPLORED, target))
    elif (
        not mode.compiled and length_bound(moves, start, target) * moves.min_cell_cost <= 2 * limit
    ):
        # For the interpreter, a search toward the target is quicker than listing all in reach.
        path = _cheapest_of(moves, start, _nearest(grid, grid.cells, OPEN, target), limit, area)
    if path and (limit == inf or moves.cost_of(path) <= limit):
        return path
    field = flood(moves, {start: 0}, False, limit)
    nearest = _nearest_among(grid, list(field.reached()), target)
    costs = {cell: field.cost(cell) for cell in nearest}
    return list(field.way_back(_first_cheapest(moves, costs)))[::-1]


def _first_cheapest(moves: Moves, costs: dict[int, float]) -> int:
    most = min(costs.values()) * (1 + moves.tolerance)
    return min(cell for cell, cost in costs.items() if cost <= most)


def _cheapest_of(
    moves: Moves, start: int, goals: list[int], limit: float = inf, most_work: float = inf
) -> list[int] | None:
    """The path to the first of the cheapest goals; None as soon as a search for one fails."""
    paths, costs = {}, {}
    for length, goal in sorted([(length_bound(moves, start, goal), goal) for goal in goals]):
        if length * moves.min_cell_cost > limit:
            break
        problem = Problem(moves.grid, moves, start, frozenset([goal]))
        if not (path := cheapest_path(problem, most_work / len(goals))) or len(goals) == 1:
            return path
        paths[goal], costs[goal] = path, moves.cost_of(path)
        limit = min(limit, costs[goal] * (1 + 2 * TIE_TOLERANCE))
    return paths[_first_cheapest(moves, costs)] if paths else None


def _past_pockets(moves: Moves, start: int, target: int) -> list[int]:
    """The open cells nearest to the target, once a few small sealed pockets are left out."""
    grid, marks = moves.grid, bytearray(moves.grid.cells)
    for _ in range(_MOST_POCKETS):
        nearest = _nearest(grid, marks, OPEN, target)
        pockets = [sealed_pocket(Problem(grid, moves, start, frozenset([x]))) for x in nearest]
        if not any(pockets):
            break
        for cell in chain(*pockets):
            marks[cell] = WALL
    return nearest


def _nearest_among(grid: Grid, cells: list[int], target: int) -> list[int]:
    """Of some cells in reading order, all the nearest. Those lie beside the target's column."""
    width, (row, col) = grid.width, divmod(target, grid.width)
    column = range(cells[0] // width * width + col, cells[-1] + width, width)
    beside = (cells[max(at - 1, 0) : at + 1] for at in map(bisect_left, repeat(cells), column))
    squares = {x: (x // width - row) ** 2 + (x % width - col) ** 2 for x in chain(*beside)}
    least = min(squares.values())
    return [cell for cell, square in squares.items() if square == least]


def _nearest(grid: Grid, marks: bytes | bytearray, mark: int, target: int) -> list[int]:
    """Of the cells that have a mark, of which there is at least one, all the nearest.

    Rows are looked at from the target's outward, and each offers at most two cells, one on either
    side of its column. So the work grows with the distance to the answer, not its square.
    """
    if marks[target] == mark:
        return [target]
    width, (row, col), found = grid.width, divmod(target, grid.width), list[int]()
    rise, least = 0, grid.rows**2 + grid.cols**2
    while rise <= grid.rows and rise * rise <= least:
        reach = isqrt(least - rise * rise)
        for line in filter(range(1, grid.rows + 1).__contains__, {row - rise, row + rise}):
            middle = line * width + col
            first, end = middle - min(reach, col), middle + min(reach + 1, width - col)
            for cell in marks.rfind(mark, first, middle), marks.find(mark, middle, end):
                if cell >= 0 and (square := rise**2 + (cell - middle) ** 2) <= least:
                    found = [*found, cell] if square == least else [cell]
                    least = square
        rise += 1
    return sorted(found)
