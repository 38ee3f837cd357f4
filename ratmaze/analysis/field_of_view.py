"""The cells that can be seen from one cell, by shadow casting.

Light leaves the center of the *eye* cell, and is followed one row at a time, first upward and then
downward. A ray is given by its *slope*: the columns that it moves for each row. A *beam* is all the
rays between two slopes. A *run* is an unbroken stretch of open cells in a row.

Each run that a beam enters narrows it twice. First the beam keeps only the rays that enter the run.
These decide which cell centers are lit. Then it keeps only the rays that also leave the run on the
far side. Those go on to the next row.

The result is exact, although it uses floats. Each slope comes from one division of two multiples of
0.5, so equal slopes are equal floats. A ray either hits a center or a corner, or misses it by much
more than any rounding error.
"""

from math import floor, inf, isqrt
from typing import TypeAlias

from ratmaze._core.ends import checked_cell
from ratmaze._core.grid import WALL
from ratmaze._core.moves import Moves
from ratmaze._edits.inflation import squared_radius
from ratmaze.cells import CellSet
from ratmaze.geometry import PositionLike, as_position
from ratmaze.maze import Maze, moves_of

#: The lowest and the highest slope of its rays.
_Beam: TypeAlias = tuple[float, float]


def field_of_view(maze: Maze, at: PositionLike, *, radius: float | None = None) -> CellSet:
    """The open cells to which there is a :func:`line_of_sight`, and the walls that bound them.

    A wall is in view if a ray from the center of `at` reaches any point of it, so a room shows all
    its walls, corners too. From inside a wall, nothing is in view. The time depends on how much is
    in view, and not on the size of the maze.

    :param radius: Leave out the cells that are farther than this, center to center.
    :raises MazeValueError: For a position off the grid, or a negative radius.

    >>> hall = parse("S.#.\\n..#.\\n....")
    >>> view = field_of_view(hall, (0, 0))
    >>> (2, 1) in view, (0, 2) in view, (0, 3) in view
    (True, True, False)
    >>> field_of_view(hall, (0, 0), radius=1)
    CellSet([(0, 0), (0, 1), (1, 0)])
    """
    moves = moves_of(maze)
    grid = moves.grid
    cells = grid.cells
    row, col = position = as_position("at", at)
    eye = checked_cell(grid, "position", position)
    max_squared = squared_radius(inf if radius is None else radius)
    if cells[eye]:
        return CellSet([], grid.width)

    # The eye's own row is lit up to the first wall on each side. `left` and `right` bound the cells
    # of this row that are within the radius.
    reach = isqrt(max_squared)
    left = eye - min(reach, col)
    right = eye + min(reach + 1, grid.cols - col)
    run_first = cells.rfind(WALL, left, eye) + 1 or left
    run_end = cells.find(WALL, eye, right)
    if run_end < 0:
        run_end = right
    visible = list(range(max(run_first - 1, left), min(run_end + 1, right)))

    # The first beam passes between the corners of that run, which are half a row from the eye.
    beam = (run_first - eye - 0.5) / 0.5, (run_end - eye - 0.5) / 0.5
    rows_above = min(reach, row)
    rows_below = min(reach, grid.rows - 1 - row)
    visible += _cast(beam, moves, eye, -grid.width, rows_above, max_squared)
    visible += _cast(beam, moves, eye, grid.width, rows_below, max_squared)
    visible.sort()
    return CellSet(visible, grid.width)


def _cast(
    beam: _Beam, moves: Moves, eye: int, row_step: int, row_count: int, max_squared: int
) -> list[int]:
    """The cells that a beam lights in the rows after the eye's, which are `row_step` apart.

    `max_squared` is the square of the radius. This is one function, and it compares numbers in
    place of calling ``min`` and ``max``, because calls would take much of its time.
    """
    grid = moves.grid
    cells = grid.cells
    open_sides_needed = moves.rules.open_sides_needed
    cols_on_left = eye % grid.width - 1
    cols_on_right = grid.cols - 1 - cols_on_left

    # This is more than any rounding error, and less than the smallest distance by which a ray can
    # miss a center or a corner.
    epsilon = 0.1 / grid.rows
    # These round an offset to the nearest column. At a corner, they give the left or the right one.
    round_left = 0.5 - epsilon
    round_right = 0.5 + epsilon
    # The outermost ray of a beam has touched a corner. The rule for diagonals says whether such a
    # ray still lights a center.
    may_touch_corners = open_sides_needed < 2
    margin = -epsilon if may_touch_corners else epsilon

    lit_open_cells: list[int] = []
    lit_walls = set()
    beams = [beam]
    axis = eye  # the cell of the current row that is in the eye's column
    y_far = 0.5
    depth = 0
    while beams and depth < row_count:
        depth += 1
        axis += row_step
        # How far the row's near edge, center line and far edge are from the eye.
        y_near = y_far
        y_center = y_near + 0.5
        y_far = y_near + 1.0
        # The cells of ``range(left, right)`` are within the radius, and inside the grid.
        reach = isqrt(max_squared - depth * depth)
        left = axis - (reach if reach < cols_on_left else cols_on_left)
        right = axis + 1 + (reach if reach < cols_on_right else cols_on_right)

        next_beams = []
        for beam_low, beam_high in beams:
            # Go through the cells whose near edge the beam touches.
            cell = axis + floor(beam_low * y_near + round_left)
            cell = cell if cell > left else left
            last = axis + floor(beam_high * y_near + round_right)
            last = last if last < right else right - 1
            while cell <= last:
                if cells[cell]:
                    lit_walls.add(cell)
                    cell += 1
                    continue

                # Find the whole run, and the columns of its two sides, counted from the eye.
                run_first = cell if cells[cell - 1] else cells.rfind(WALL, left, cell) + 1 or left
                run_end = cells.find(WALL, cell, right)
                run_end = right if run_end < 0 else run_end
                cell = run_end
                x_left = run_first - axis - 0.5
                x_right = run_end - axis - 0.5

                # Keep the rays that enter the run. If that is just one ray, it enters at a corner,
                # between the wall at the run's end and a cell of the row before.
                low = x_left / y_near
                high = x_right / y_near
                if low >= beam_high or high <= beam_low:
                    entered = run_first if low >= beam_high else run_end - 1
                    open_sides = 0 if cells[entered - row_step] else 1
                    if open_sides < open_sides_needed:
                        continue
                low = low if low > beam_low else beam_low
                high = high if high < beam_high else beam_high

                lit_first = axis + 1 + floor(low * y_center + margin)
                lit_end = axis + 1 + floor(high * y_center - margin)
                lit_open_cells += range(
                    lit_first if lit_first > run_first else run_first,
                    lit_end if lit_end < run_end else run_end,
                )

                # Keep the rays that also leave the run. The others light the walls at its ends.
                far_low = x_left / y_far
                far_high = x_right / y_far
                if far_low >= low and run_first > left:
                    lit_walls.add(run_first - 1)
                if far_high <= high and run_end < right:
                    lit_walls.add(run_end)
                low = low if low > far_low else far_low
                high = high if high < far_high else far_high
                if low < high or (low == high and may_touch_corners):
                    next_beams.append((low, high))
        beams = next_beams
    return [*lit_open_cells, *lit_walls]
