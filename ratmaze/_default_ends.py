"""The ends that `solve`, `shortest_path` and the command use where the user gave none.

A `Maze` sets each default end that it can, and leaves the others unset. These functions decide what
an unset end means. They never move an end to a place that the user is unlikely to have meant.
"""

from ratmaze._core import ends
from ratmaze._core.outline import doors, ends_at_doors, has_outer_wall, has_solid_frame
from ratmaze._maze_options import MazeOptions
from ratmaze.errors import MazeValueError, option
from ratmaze.maze import Maze, grid_of
from ratmaze.solvers.shortest import ShortestPathSolver


def with_door_ends(maze: Maze) -> Maze:
    """If a maze has no ends and clearly has two doors, make those the ends.

    That needs an outer wall, and a route between the doors. Otherwise two gaps may be there by
    chance, or may be the walls of a grid in which 1 means open.
    """
    grid = grid_of(maze)
    if maze.start or maze.goals or grid.dropped_ends:
        return maze
    door_ends = ends_at_doors(grid, None, None)
    if not door_ends or not has_outer_wall(grid):
        return maze
    between_doors = maze.replace(start=door_ends["start"], goal=door_ends["goal"])
    return between_doors if ShortestPathSolver().solve(between_doors) else maze


def with_corner_ends(maze: Maze, options: MazeOptions) -> Maze:
    """Complete a maze that was made with `options` from a bare grid of numbers.

    In such a grid, the corners are the ends. An end that is still unset in the result is a corner
    that is a wall, so there is no route.

    :raises MazeValueError: If the user probably meant other ends, or that 1 is open.
    """
    if maze.start and maze.goals and maze.start != maze.goals[0]:
        return maze
    grid = grid_of(maze)
    needs_start = options.get("start") is None
    needs_goal = options.get("goal") is None
    first, last = ends.default_ends(grid)
    if first == last and has_solid_frame(grid) and (needs_start or needs_goal):
        raise MazeValueError(
            f"the grid's corners are walls, and {tuple(first)} is its only open cell; if 1 means "
            f"open in your grid, read it with {option('wall', 0)}, or else pass {option('start')} "
            f"and {option('goal')}"
        )
    # A Maze leaves a default end unset where it falls on the other end.
    if needs_start and maze.is_open(first):
        maze = maze.replace(start=first)
    if needs_goal and maze.is_open(last):
        maze = maze.replace(goal=last)
    maze = with_door_ends(maze)
    if maze.start and maze.goals:
        return maze
    if not needs_goal and not maze.goals:
        raise ends.missing_end(grid, "goal")
    all_corners_are_walls = doors(grid) is not None
    if all_corners_are_walls or ("wall" not in options and _has_route_if_inverted(maze)):
        raise ends.missing_ends(grid, maze.start, maze.goals)
    return maze


def _has_route_if_inverted(maze: Maze) -> bool:
    """Whether the corners would be joined if 1 meant open."""
    if maze.start or maze.goals or maze.portals:  # these are on 0s, which would then be walls
        return False
    grid = grid_of(maze)
    inverted = Maze(
        grid.unframe(grid.cells),
        wall=0,
        diagonals=maze.diagonals,
        directions=maze.directions,
        wrap=maze.wrap,
    )
    return bool(ShortestPathSolver().solve(inverted))
