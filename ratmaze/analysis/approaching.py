"""Get as near to a place as the maze allows."""

from math import inf

from ratmaze._core.ends import cell_inside, open_cell
from ratmaze._search.approach import approach_path
from ratmaze.geometry import PositionLike, as_position
from ratmaze.maze import Maze, maze_of, moves_of, start_cell
from ratmaze.solution import Solution, solution_of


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
    aim = cell_inside(grid, "target", as_position("target", target))
    if start is None:
        source = start_cell(maze)
    else:
        source = open_cell(grid, "start", as_position("start", start))
    path = approach_path(moves, source, aim, inf if max_cost is None else moves.limit(max_cost))
    return solution_of(maze_of(moves, grid.position(source), grid.position(path[-1])), path)
