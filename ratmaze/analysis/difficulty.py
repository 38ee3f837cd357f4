"""The measures of a maze as a puzzle."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, pairwise

import attrs

from ratmaze._core.grid import EXPLORED, PATH, SWAP_WALLS
from ratmaze._core.moves import Problem, directions_along
from ratmaze._search.choice import cheapest_path
from ratmaze.maze import Maze, problem_of

_MIN_MOVES_AT_FORK = 3


@attrs.frozen
class Stats:
    """What :func:`stats` measures. With no route, all fields except `dead_ends` are ``None``."""

    #: The number of moves in a shortest path.
    steps: int | None
    #: The changes of direction on that path. Going through a portal is a direction of its own.
    turns: int | None
    #: The cells on that path that have three or more moves.
    forks: int | None
    #: The cells of the whole maze that have exactly one move, except the start and the goals.
    dead_ends: int
    #: The steps of someone who follows the path, but also takes each wrong turn, goes to its
    #: deepest dead end, and comes back.
    difficulty: int | None


def stats(maze: Maze) -> Stats:
    """Measure a maze as a puzzle, along the path that :func:`shortest_path` gives.

    `difficulty` grows with the length of the path, the number of wrong turns, and how deep each
    of them goes. So for a single corridor or an open field, it equals `steps`. In a maze with
    loops, each dead end belongs to the nearest wrong turn.

    It follows every rule of movement, and gives the same result on every run. It takes linear time,
    plus the time to find the path.

    :raises MazeValueError: If the start or the goal is not set.

    >>> maze = parse("S...G\\n#.###\\n#...#")
    >>> stats(maze)
    Stats(steps=4, turns=0, forks=1, dead_ends=1, difficulty=12)
    """
    problem = problem_of(maze)
    grid, moves, start, goals = problem
    wall_masks = moves.wall_masks
    moves_by_mask = moves.moves_by_mask()

    open_cells_by_mask = Counter(compress(wall_masks, grid.cells.translate(SWAP_WALLS)))
    dead_ends = sum(n for mask, n in open_cells_by_mask.items() if len(moves_by_mask[mask]) == 1)
    dead_ends -= sum(len(moves_by_mask[wall_masks[end]]) == 1 for end in {start, *goals})
    path = cheapest_path(problem)
    if not path:
        return Stats(steps=None, turns=None, forks=None, dead_ends=dead_ends, difficulty=None)

    steps = len(path) - 1
    directions = directions_along(path, grid.width, moves)
    turns = sum(before != after for before, after in pairwise(directions))
    forks = sum(len(moves_by_mask[wall_masks[cell]]) >= _MIN_MOVES_AT_FORK for cell in path)
    total_depth = sum(_depths_of_wrong_turns(problem, path)) if dead_ends else 0
    return Stats(steps, turns, forks, dead_ends, difficulty=steps + 2 * total_depth)


def _depths_of_wrong_turns(problem: Problem, path: Sequence[int]) -> list[int]:
    """For each wrong turn, the steps from the path to its deepest dead end; 0 if it has none.

    A wrong turn is a cell that is one move off the path. One breadth-first search starts from all
    of them, and each cell carries the number of the wrong turn that reached it.
    """
    grid, moves, _, goals = problem
    wall_masks = moves.wall_masks
    moves_by_mask = moves.moves_by_mask()
    marks = bytearray(grid.cells)
    for cell in (*path, *goals):  # a walk ends at any goal
        marks[cell] = PATH

    neighbors = (
        cell + step for cell in path[:-1] for step, _, _ in moves_by_mask[wall_masks[cell]]
    )
    wrong_turns = dict.fromkeys(cell for cell in neighbors if not marks[cell])
    for cell in wrong_turns:
        marks[cell] = EXPLORED
    depths = [0] * len(wrong_turns)
    layer = list(enumerate(wrong_turns))
    depth = 1
    while layer:
        next_layer = []
        for turn_number, cell in layer:
            cell_moves = moves_by_mask[wall_masks[cell]]
            if len(cell_moves) == 1:
                depths[turn_number] = depth
            for step, _, _ in cell_moves:
                neighbor = cell + step
                if not marks[neighbor]:
                    marks[neighbor] = EXPLORED
                    next_layer.append((turn_number, neighbor))
        layer = next_layer
        depth += 1
    return depths
