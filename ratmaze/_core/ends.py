"""Check positions against a grid, and settle a maze's ends."""

from typing import Any

from ratmaze._core.grid import Grid
from ratmaze._core.outline import ends_at_doors, has_outer_wall, has_solid_frame
from ratmaze.errors import MazeValueError, option
from ratmaze.geometry import Position, PositionLike, Positions, as_position, as_positions


def _if_inverted() -> str:
    return f" or, if 1 means open in your grid, read it with {option('wall', 0)}"


def is_open(grid: Grid, position: Position) -> bool:
    return grid.contains(*position) and not grid.cells[grid.cell(*position)]


def checked_open_cell(
    grid: Grid, name: str, position: Position, advice: str = "", may_be_wall: bool = False
) -> int:
    row, col = position[0], position[1]  # a named tuple is slow to unpack
    if not (0 <= row < grid.rows and 0 <= col < (cols := grid.cols)):
        raise MazeValueError(
            f"{name} {tuple(position)} is outside the {grid.rows} x {grid.cols} grid; a position "
            f"is (row, col), from (0, 0) to ({grid.rows - 1}, {grid.cols - 1})"
        )
    if grid.cells[cell := (row + 1) * (cols + 2) + col + 1] and not may_be_wall:
        raise MazeValueError(f"{name} {tuple(position)} is on a wall; pick an open cell{advice}")
    return cell


def checked_cell(grid: Grid, name: str, position: Position) -> int:
    return checked_open_cell(grid, name, position, may_be_wall=True)


def checked_start(grid: Grid, start: PositionLike | None, advice: str = "") -> Position | None:
    if start is None:
        return None
    checked_open_cell(grid, "start", position := as_position("start", start), advice)
    return position


def checked_goals(grid: Grid, goal: Any, advice: str = "") -> tuple[Position, ...]:
    goals = () if goal is None else as_positions("goal", goal, grid.rows * grid.cols)
    if len(goals) > 1:
        goals = sorted(set(goals))
    for position in goals:
        checked_open_cell(grid, "goal", position, advice)
    return tuple(goals)


def with_defaults(
    grid: Grid, start: PositionLike | None, goal: Positions | None
) -> tuple[Position | None, tuple[Position, ...]]:
    """The ends that were given, and the defaults for the others."""
    advice = _if_inverted() if grid.may_be_inverted else ""
    start, goals = checked_start(grid, start, advice), checked_goals(grid, goal, advice)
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
    """The top left and the bottom right corner or, in a solid frame, the corners inside it."""
    inset = 1 if grid.cells[grid.cell(0, 0)] and has_solid_frame(grid) else 0
    return Position(inset, inset), Position(grid.rows - 1 - inset, grid.cols - 1 - inset)


def missing_ends(grid: Grid, start: Position | None, goals: tuple[Position, ...]) -> MazeValueError:
    """The error for a search that lacks an end. If it lacks both, the error asks for both."""
    if start is not None:
        return missing_end(grid, "goal")
    return missing_end(grid, "start", lacks_goal_too=not goals)


def missing_end(grid: Grid, name: str, *, lacks_goal_too: bool = False) -> MazeValueError:
    error = MazeValueError(f"the maze has no {name}{_why_missing(grid, name, lacks_goal_too)}")
    # The command shows no notes, and has a flag for each end wherever it needs one.
    error.add_note(f"Where a function takes no {name}=, give it maze.replace({name}=(row, col)).")
    return error


def _why_missing(grid: Grid, name: str, lacks_goal_too: bool) -> str:
    advice = f"pass {option(name)}"
    if lacks_goal_too:
        advice += f" and {option('goal')}"
    if end := grid.dropped_ends.get(name):
        cause = f"inflated() dropped {tuple(end)}, as the unit does not fit"
        return f": {cause}; {advice} for a cell that is still open"
    default = default_ends(grid)[name == "goal"]
    if is_open(grid, default):
        return f"; {advice}"
    if likely := ends_at_doors(grid, None, None):
        start, goal = (option(end, tuple(door)) for end, door in likely.items())
        advice = f"its two doors are the likely ends, so pass {start} and {goal}"
    shows_that_1_is_wall = has_outer_wall(grid) if likely else has_solid_frame(grid)
    if grid.may_be_inverted and not shows_that_1_is_wall:
        advice += _if_inverted()
        # A default end that is open now would then be a wall.
        for end_name, corner in zip(("start", "goal"), default_ends(grid), strict=True):
            if is_open(grid, corner):
                advice += f" and pass {option(end_name)}"
    return f": none is set, and the default {tuple(default)} is a wall; {advice}"
