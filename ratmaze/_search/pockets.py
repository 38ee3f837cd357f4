"""Tell quickly that the goals are sealed into a small pocket, and so cannot be reached."""

from ratmaze._core.grid import WALL
from ratmaze._core.problem import Problem

_MOST_SIDE = 24
_MOST_CELLS = _MOST_SIDE**2


def is_sealed_in(problem: Problem) -> bool:
    """False does not mean that there is a route, only that the goals are in no small pocket."""
    grid, moves, start, goals = problem
    cells, width = grid.cells, grid.width
    if len(goals) > _MOST_CELLS or any(
        cells.find(WALL, goal) - cells.rfind(WALL, 0, goal) > _MOST_SIDE + 1 for goal in goals
    ):
        return False
    kinds, steps = moves.steps(backward=True, sparse=True)
    seen = set(goals)
    for goal in goals:
        # Depth first, so that it soon strays too far if it can.
        todo, (row, col) = [goal], divmod(goal, width)
        while todo:
            cell = todo.pop()
            strayed = abs(cell // width - row) > _MOST_SIDE or abs(cell % width - col) > _MOST_SIDE
            if cell == start or len(seen) > _MOST_CELLS or (strayed and moves.is_regular):
                return False
            for step in steps[kinds[cell]]:
                if not cells[near := cell + step] and near not in seen:
                    seen.add(near)
                    todo.append(near)
    return True
