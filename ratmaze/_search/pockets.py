"""Tell quickly that the goals are sealed into a small pocket, and so cannot be reached."""

from ratmaze._core.grid import WALL
from ratmaze._core.moves import Problem
from ratmaze._core.ways import steps_for

_MOST_SIDE = 24
_MOST_CELLS = _MOST_SIDE**2


def sealed_pocket(problem: Problem) -> set[int]:
    """The cells that lead to a goal, if they are few and the start is not one; otherwise none."""
    grid, moves, start, goals = problem
    cells, width = grid.cells, grid.width
    if len(goals) > _MOST_CELLS or any(
        cells.find(WALL, goal) - cells.rfind(WALL, 0, goal) > _MOST_SIDE + 1 for goal in goals
    ):
        return set()
    moves = moves.fewest()
    kinds, steps = moves.steps(backward=True, sparse=True)
    seen, roots, walks = set(goals), list(goals), steps_for(width)
    for root in roots:
        # Depth first, so that it soon strays too far if it can.
        todo, (row, col) = [root], divmod(root, width)
        while todo:
            cell = todo.pop()
            strayed = abs(cell // width - row) > _MOST_SIDE or abs(cell % width - col) > _MOST_SIDE
            if cell == start or len(seen) > _MOST_CELLS or strayed:
                return set()
            for step in steps[kinds[cell]]:
                if not cells[near := cell + step] and near not in seen:
                    seen.add(near)
                    # A portal or an edge may lead far off, so straying is measured anew there.
                    (todo if step in walks else roots).append(near)
    return seen
