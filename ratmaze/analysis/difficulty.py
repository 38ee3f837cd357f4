"""The measures of a maze as a puzzle."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, count, pairwise

import attrs

from ratmaze._core.grid import EXPLORED, PATH, SWAP_WALLS
from ratmaze._core.moves import Problem, directions_along
from ratmaze._search.choice import cheapest_path
from ratmaze.maze import Maze, problem_of

_FORK_MOVES = 3


@attrs.frozen
class Stats:
    """What :func:`stats` measures. With no route, all but `dead_ends` are ``None``."""

    #: The moves of a shortest path.
    steps: int | None
    #: The changes of direction on it. Going through a portal is a direction of its own.
    turns: int | None
    #: The cells on it that have three or more moves.
    forks: int | None
    #: The cells of the whole maze that have exactly one move, the ends aside.
    dead_ends: int
    #: The steps of someone who walks the path, but at each wrong turn first goes to its deepest
    #: dead end and back.
    difficulty: int | None


def stats(maze: Maze) -> Stats:
    """Measure a maze as a puzzle, along the path that :func:`shortest_path` gives.

    `difficulty` grows with the length of the path, the number of wrong turns, and how far each
    can lead astray. So a bare corridor or an open field scores only its steps. Where there are
    loops, a dead end belongs to the wrong turn that is the fewest steps from it.

    It honours every rule of movement, and is the same on every run. Beyond the search for the
    path, it takes linear time.

    :raises MazeValueError: If an end is unset.

    >>> maze = parse("S...G\\n#.###\\n#...#")
    >>> stats(maze)
    Stats(steps=4, turns=0, forks=1, dead_ends=1, difficulty=12)
    """
    grid, moves, start, goals = problem = problem_of(maze)
    kinds, table = moves.wall_masks, moves.moves_by_mask()
    open_kinds = Counter(compress(kinds, grid.cells.translate(SWAP_WALLS)))
    dead_ends = sum(cells for kind, cells in open_kinds.items() if len(table[kind]) == 1)
    dead_ends -= sum(len(table[kinds[end]]) == 1 for end in {start, *goals})
    if not (path := cheapest_path(problem)):
        return Stats(None, None, None, dead_ends, None)
    steps = len(path) - 1
    turns = sum(one != other for one, other in pairwise(directions_along(path, grid.width, moves)))
    forks = sum(len(table[kinds[cell]]) >= _FORK_MOVES for cell in path)
    astray = sum(_depths_of_wrong_turns(problem, path)) if dead_ends else 0
    return Stats(steps, turns, forks, dead_ends, steps + 2 * astray)


def _depths_of_wrong_turns(problem: Problem, path: Sequence[int]) -> list[int]:
    """One breadth-first search from all the wrong turns, in which each cell remembers its own."""
    grid, moves, _, goals = problem
    marks, kinds, table = bytearray(grid.cells), moves.wall_masks, moves.moves_by_mask()
    for cell in (*path, *goals):  # a walk ends at any goal
        marks[cell] = PATH
    beside = (cell + step for cell in path[:-1] for step, _, _ in table[kinds[cell]])
    wave = list(enumerate(dict.fromkeys(cell for cell in beside if not marks[cell])))
    for _, cell in wave:
        marks[cell] = EXPLORED
    depths = [0] * len(wave)
    for depth in count(1):
        ahead = []
        for turn, cell in wave:
            leaving = table[kinds[cell]]
            if len(leaving) == 1:
                depths[turn] = depth
            for step, _, _ in leaving:
                if not marks[near := cell + step]:
                    marks[near] = EXPLORED
                    ahead.append((turn, near))
        if not (wave := ahead):
            break
    return depths
