"""Write a maze as a Python expression, so that a failing test case can be pasted."""

from ratmaze.maze import Maze, moves_of


def as_code(maze: Maze) -> str:
    """An expression that makes an equal maze."""
    goals = list(map(tuple, maze.goals))
    ends = {
        "start": maze.start and tuple(maze.start),
        "goal": goals[0] if len(goals) == 1 else goals,
    }
    rules = {name: getattr(maze, name) for name in sorted(moves_of(maze).active_options)}
    if "portals" in rules:
        rules["portals"] = {tuple(a): tuple(b) for a, b in maze.portals.items()}
    options = ", ".join(f"{name}={value!r}" for name, value in (ends | rules).items())
    if maze.start is None:
        # The constructor would turn start=None into the default start.
        return f"Maze({maze.to_lists()}).replace({options})"
    return f"Maze({maze.to_lists()}, {options})"
