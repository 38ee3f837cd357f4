"""Make a `Maze` from a grid, a drawing or another maze, with the options that a user passed."""

import attrs

from ratmaze._core import ends
from ratmaze._core.grid import Grid
from ratmaze._core.moves import Moves
from ratmaze._core.outline import ends_at_doors
from ratmaze._core.packing import pack_walls
from ratmaze._maze_options import MazeOptions, Rows, apply_options, check_options
from ratmaze.maze import Maze, assemble_maze, grid_of, moves_of


def maze_on_grid(grid: Grid, options: MazeOptions) -> Maze:
    """A maze on a packed grid. An end that is not in `options` gets its default."""
    moves = apply_options(Moves(grid), options)
    return assemble_maze(
        moves, *ends.with_defaults(grid, options.get("start"), options.get("goal"))
    )


def maze_from_walls(rows: Rows, options: MazeOptions) -> Maze:
    """A maze from rows that the package made, so 1 is a wall and no error suggests ``wall=0``."""
    return maze_on_grid(attrs.evolve(pack_walls(rows, 1), may_be_inverted=False), options)


def maze_from_drawing(rows: Rows, options: MazeOptions) -> Maze:
    """A maze from a drawing. If it has exactly two doors, they are the default ends."""
    maze = maze_from_walls(rows, options)
    # Read the given ends from the maze, because an iterator in `options` is now exhausted.
    start = None if options.get("start") is None else maze.start
    goals = None if options.get("goal") is None else maze.goals
    found = ends_at_doors(grid_of(maze), start, goals)
    return with_overrides(maze, {"start": found.get("start"), "goal": found.get("goal")})


def with_overrides(maze: Maze, options: MazeOptions) -> Maze:
    """The maze with these options applied. ``start=None`` and ``goal=None`` are ignored."""
    moves = moves_of(maze)
    start = options.get("start")
    goal = options.get("goal")
    given_end_count = (start is not None) + (goal is not None)
    if len(options) > given_end_count:
        check_options(options, already_read=True)
        moves = apply_options(moves, options)
    start = maze.start if start is None else ends.checked_start(moves.grid, start)
    goals = maze.goals if goal is None else ends.checked_goals(moves.grid, goal)
    return assemble_maze(moves, start, goals)
