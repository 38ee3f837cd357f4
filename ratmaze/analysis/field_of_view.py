"""All that can be seen from one cell, by casting shadows.

Light leaves the cell's centre and goes down the grid, a row at a time, and then up it. A *beam* is
the rays between two slopes, in columns for each row. Each run of open cells that a beam enters
narrows it twice: to the rays that come in between its walls, which are those that reach the centres
of its cells, and then to those that also go out between them.

It is exact. A slope is one division of two halves of whole numbers, so equal slopes are equal
floats. A ray meets a centre or a corner, or else misses it by far more than rounding can.
"""

from math import floor, inf, isqrt

from ratmaze._core.ends import checked_cell
from ratmaze._core.grid import WALL
from ratmaze._core.moves import Moves
from ratmaze._edits.inflation import squared_radius
from ratmaze.cells import CellSet
from ratmaze.geometry import PositionLike, as_position
from ratmaze.maze import Maze, moves_of


def field_of_view(maze: Maze, at: PositionLike, *, radius: float | None = None) -> CellSet:
    """The open cells to which there is a :func:`line_of_sight`, and the walls that bound them.

    A wall is in view if a ray from the centre of `at` reaches any point of it, so a room shows all
    its walls, corners too. From inside a wall, nothing is in view. The time depends on what is in
    view, and not on the size of the maze.

    :param radius: Leave out the cells that are farther than this, centre to centre.
    :raises MazeValueError: For a position off the grid, or a negative radius.

    >>> hall = parse("S.#.\\n..#.\\n....")
    >>> view = field_of_view(hall, (0, 0))
    >>> (2, 1) in view, (0, 2) in view, (0, 3) in view
    (True, True, False)
    >>> field_of_view(hall, (0, 0), radius=1)
    CellSet([(0, 0), (0, 1), (1, 0)])
    """
    moves = moves_of(maze)
    grid, cells = moves.grid, moves.grid.cells
    eye = checked_cell(grid, "position", position := as_position("at", at))
    squared = squared_radius(inf if radius is None else radius)
    if cells[eye]:
        return CellSet([], grid.width)
    # The eye's own row is lit as far as the first wall each way.
    reach, (row, col) = isqrt(squared), position
    left, right = eye - min(reach, col), eye + min(reach + 1, grid.cols - col)
    begin, end = cells.rfind(WALL, left, eye) + 1 or left, cells.find(WALL, eye, right)
    end = right if end < 0 else end
    seen = list(range(max(begin - 1, left), min(end + 1, right)))
    beam = 2.0 * (begin - eye) - 1.0, 2.0 * (end - eye) - 1.0
    seen += _lit_by(beam, moves, eye, -grid.width, min(reach, row), squared)
    seen += _lit_by(beam, moves, eye, grid.width, min(reach, grid.rows - 1 - row), squared)
    seen.sort()
    return CellSet(seen, grid.width)


def _lit_by(
    beam: tuple[float, float], moves: Moves, eye: int, step: int, rows: int, squared: int
) -> list[int]:
    """The cells that a beam from the eye's row shows in so many rows, each a `step` farther on.

    Comparisons stand in for ``min`` and ``max``, whose calls are slow.
    """
    grid, open_sides_needed = moves.grid, moves.rules.open_sides_needed
    cells, on_left = grid.cells, eye % grid.width - 1
    on_right, slack = grid.cols - 1 - on_left, 0.1 / grid.rows
    # The edge of a beam has grazed a corner. It shows a wall always, and a centre as the rule says.
    below, above, graze = 0.5 - slack, 0.5 + slack, slack if open_sides_needed == 2 else -slack
    floors: list[int] = []
    walls, beams, middle, far = set(), [beam], eye, 0.5
    for depth in range(1, rows + 1):
        middle, near, centre = middle + step, far, far + 0.5
        far, half, onward = far + 1.0, isqrt(squared - depth * depth), []
        left = middle - (half if half < on_left else on_left)
        right = middle + 1 + (half if half < on_right else on_right)
        for least, most in beams:
            cell, last = middle + floor(least * near + below), middle + floor(most * near + above)
            cell, last = cell if cell > left else left, last if last < right else right - 1
            while cell <= last:
                if cells[cell]:
                    walls.add(cell)
                    cell += 1
                    continue
                begin = cell if cells[cell - 1] else cells.rfind(WALL, left, cell) + 1 or left
                end = cells.find(WALL, cell, right)
                cell = end = right if end < 0 else end
                one_side, other_side = begin - middle - 0.5, end - middle - 0.5
                low, high = one_side / near, other_side / near
                if low >= most or high <= least:
                    # Only one ray comes in, past a corner, and it may be between two walls.
                    beside = cells[(begin if low >= most else end - 1) - step]
                    if 1 + beside > 2 - open_sides_needed:
                        continue
                low, high = low if low > least else least, high if high < most else most
                first = middle + 1 + floor(low * centre + graze)
                stop = middle + 1 + floor(high * centre - graze)
                floors += range(first if first > begin else begin, stop if stop < end else end)
                if (edge := one_side / far) >= low:
                    low = edge
                    if begin > left:
                        walls.add(begin - 1)
                if (edge := other_side / far) <= high:
                    high = edge
                    if end < right:
                        walls.add(end)
                if low < high or (low == high and open_sides_needed < 2):
                    onward.append((low, high))
        if not (beams := onward):
            break
    floors += walls
    return floors
