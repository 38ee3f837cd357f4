"""Find out quickly whether the goals are sealed in a small pocket, where no path can reach them."""

from ratmaze._core.directions import steps_for
from ratmaze._core.grid import WALL
from ratmaze._core.moves import Problem

# A pocket reaches at most this many rows or columns from its goal.
_MAX_SIDE = 24
_MAX_CELLS = _MAX_SIDE**2


def sealed_pocket(problem: Problem) -> set[int]:
    """The cells that lead to a goal, if they are few and the start is not among them.

    Otherwise the set is empty. This searches backward from the goals.
    """
    grid, moves, start, goals = problem
    cells = grid.cells
    width = grid.width
    if len(goals) > _MAX_CELLS or any(_open_run_length(cells, goal) > _MAX_SIDE for goal in goals):
        return set()
    wall_masks, steps = moves.for_reachability().steps(backward=True, sparse=True)
    ordinary_steps = steps_for(width)
    seen = set(goals)
    # A portal or an edge that wraps may lead far away. The cell there becomes another root, from
    # which distances are measured again.
    roots = list(goals)
    for root in roots:
        root_row, root_col = divmod(root, width)
        stack = [root]  # depth first, so that a search in the open soon gets too far and gives up
        while stack:
            cell = stack.pop()
            is_too_far = (
                abs(cell // width - root_row) > _MAX_SIDE
                or abs(cell % width - root_col) > _MAX_SIDE
            )
            if cell == start or len(seen) > _MAX_CELLS or is_too_far:
                return set()
            for step in steps[wall_masks[cell]]:
                neighbor = cell + step
                if not cells[neighbor] and neighbor not in seen:
                    seen.add(neighbor)
                    if step in ordinary_steps:
                        stack.append(neighbor)
                    else:
                        roots.append(neighbor)
    return seen


def _open_run_length(cells: bytes, cell: int) -> int:
    """The number of open cells in a row, from the wall on a cell's left to the one on its right."""
    return cells.find(WALL, cell) - cells.rfind(WALL, 0, cell) - 1
