"""The gaps in a drawing's border, which are its ends where none are marked."""

import re

from ratmaze._core.grid import Grid, border
from ratmaze.cells import positions_of
from ratmaze.geometry import LETTERS, Position
from ratmaze.maze import Maze, MazeOptions, Rows, grid_of, maze_from_walls


def doors(grid: Grid) -> list[list[Position]] | None:
    """The runs of open border cells, in reading order; None unless all four corners are wall."""
    numbers = range(len(grid.cells))
    sides = [(numbers[side], grid.cells[side]) for side in border(grid)]
    if not all(cells[0] and cells[-1] for _, cells in sides):
        return None
    runs = {
        side[run.start() : run.end()] for side, cells in sides for run in re.finditer(b"\0+", cells)
    }
    return sorted(list(positions_of(run, grid.width)) for run in runs)


def drawn_maze(rows: Rows, options: MazeOptions) -> Maze:
    """The maze of a drawing: with exactly two doors, they are the ends that `options` lacks."""
    maze = maze_from_walls(rows, options)
    start, goal = options.get("start"), options.get("goal")
    if (start is not None and goal is not None) or len(found := doors(grid_of(maze)) or []) != 2:
        return maze
    first, second = found

    def away(door: list[Position], ends: list[Position]) -> int:
        """0 for an end in the door, 1 for one just inside it, and otherwise 2."""
        beside = {cell.moved(direction) for cell in door for direction in LETTERS.values()}
        return 0 if set(door).intersection(ends) else 1 if beside.intersection(ends) else 2

    # The ends are taken from the maze, which has used up any that came as iterators.
    if start is not None and maze.start is not None:
        taken = [maze.start]
        return maze.replace(
            goal=first[0] if away(second, taken) < away(first, taken) else second[0]
        )
    if goal is not None:
        taken = list(maze.goals)
        return maze.replace(
            start=second[0] if away(first, taken) < away(second, taken) else first[0]
        )
    return maze.replace(start=first[0], goal=second[0])
