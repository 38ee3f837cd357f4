"""Check positions against a grid, choose a maze's default ends, and explain a missing end."""

from typing import Any

from ratmaze._core.grid import Grid
from ratmaze._core.outline import ends_at_doors, has_outer_wall, has_solid_frame
from ratmaze.errors import MazeValueError, option
from ratmaze.geometry import Position, PositionLike, Positions, as_position, as_positions


def _advice_if_inverted() -> str:
    return f" or, if 1 means open in your grid, read it with {option('wall', 0)}"


def is_open(grid: Grid, position: Position) -> bool:
    return grid.contains(*position) and not grid.cells[grid.cell(*position)]


def checked_open_cell(
    grid: Grid, name: str, position: Position, advice: str = "", may_be_wall: bool = False
) -> int:
    """The cell at a position, or an error that calls it `name`. `advice` is added for a wall."""
    row, col = position[0], position[1]  # a named tuple is slow to unpack
    cols = grid.cols
    if not (0 <= row < grid.rows and 0 <= col < cols):
        raise MazeValueError(
            f"{name} {tuple(position)} is outside the {grid.rows} x {grid.cols} grid; a position "
            f"is (row, col), from (0, 0) to ({grid.rows - 1}, {grid.cols - 1})"
        )
    cell = (row + 1) * (cols + 2) + col + 1  # Grid.cell, inlined for speed
    if grid.cells[cell] and not may_be_wall:
        raise MazeValueError(f"{name} {tuple(position)} is on a wall; pick an open cell{advice}")
    return cell


def checked_cell(grid: Grid, name: str, position: Position) -> int:
    """The cell at a position inside the grid, which may be a wall."""
    return checked_open_cell(grid, name, position, may_be_wall=True)


def checked_start(grid: Grid, start: PositionLike | None, advice: str = "") -> Position | None:
    if start is None:
        return None
    position = as_position("start", start)
    checked_open_cell(grid, "start", position, advice)
    return position


def checked_goals(grid: Grid, goal: Any, advice: str = "") -> tuple[Position, ...]:
    """The goals in reading order, without duplicates."""
    goals = () if goal is None else as_positions("goal", goal, grid.rows * grid.cols)
    if len(goals) > 1:
        goals = sorted(set(goals))
    for position in goals:
        checked_open_cell(grid, "goal", position, advice)
    return tuple(goals)


def with_defaults(
    grid: Grid, start: PositionLike | None, goal: Positions | None
) -> tuple[Position | None, tuple[Position, ...]]:
    """The start and the goals, with the default for each one that is None.

    An end stays unset if its default is a wall. It also stays unset if the other end is already on
    that cell, except in a maze so small that the default start is also the default goal.
    """
    advice = _advice_if_inverted() if grid.may_be_inverted else ""
    start = checked_start(grid, start, advice)
    goals = checked_goals(grid, goal, advice)
    if start is not None and goal is not None:
        return start, goals
    first, last = default_ends(grid)
    one_cell = first == last
    if start is None and is_open(grid, first) and (one_cell or first not in goals):
        start = first
    if goal is None and is_open(grid, last) and (one_cell or last != start):
        goals = (last,)
    return start, goals


def default_ends(grid: Grid) -> tuple[Position, Position]:
    """The top left and bottom right corners or, in a solid outer wall, the corners inside it."""
    inset = 1 if grid.cells[grid.cell(0, 0)] and has_solid_frame(grid) else 0
    return Position(inset, inset), Position(grid.rows - 1 - inset, grid.cols - 1 - inset)


def missing_ends(grid: Grid, start: Position | None, goals: tuple[Position, ...]) -> MazeValueError:
    """The error for a search that lacks an end. If it lacks both, the error asks for both."""
    if start is not None:
        return missing_end(grid, "goal")
    return missing_end(grid, "start", lacks_goal_too=not goals)


def missing_end(grid: Grid, name: str, *, lacks_goal_too: bool = False) -> MazeValueError:
    """The error for a maze that has no "start" or no "goal"."""
    error = MazeValueError(f"the maze has no {name}{_why_missing(grid, name, lacks_goal_too)}")
    # The command line does not show notes. It needs none, since it has a flag for each end.
    error.add_note(f"Where a function takes no {name}=, give it maze.replace({name}=(row, col)).")
    return error


def _why_missing(grid: Grid, name: str, lacks_goal_too: bool) -> str:
    """The rest of that message: the cause, if it is known, and what to pass."""
    advice = f"pass {option(name)}"
    if lacks_goal_too:
        advice += f" and {option('goal')}"
    if end := grid.dropped_ends.get(name):
        cause = f"inflated() dropped {tuple(end)}, as the unit does not fit"
        return f": {cause}; {advice} for a cell that is still open"
    first, last = default_ends(grid)
    default = last if name == "goal" else first
    if is_open(grid, default):
        return f"; {advice}"
    if door_ends := ends_at_doors(grid, None, None):
        start, goal = (option(end, tuple(door)) for end, door in door_ends.items())
        advice = f"its two doors are the likely ends, so pass {start} and {goal}"
    shows_that_1_is_wall = has_outer_wall(grid) if door_ends else has_solid_frame(grid)
    if grid.may_be_inverted and not shows_that_1_is_wall:
        advice += _advice_if_inverted()
        # With wall=0, a default end that is open now would become a wall.
        for end_name, corner in zip(("start", "goal"), (first, last), strict=True):
            if is_open(grid, corner):
                advice += f" and pass {option(end_name)}"
    return f": none is set, and the default {tuple(default)} is a wall; {advice}"
