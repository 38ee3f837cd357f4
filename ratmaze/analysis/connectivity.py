"""What is joined to what, and through which cells."""

from array import array
from itertools import chain, repeat

from ratmaze._core.grid import EXPLORED, OPEN, PATH
from ratmaze._search.waves import fewest_steps, waves
from ratmaze.cells import CellSet
from ratmaze.maze import Maze, as_maze


def regions(maze: Maze) -> list[CellSet]:
    """The sets of open cells that legal moves join, largest first and then in reading order.

    It needs no ends, and takes about linear time.

    >>> regions(Maze([[0, 1, 0], [1, 1, 0]]))
    [CellSet([(0, 2), (1, 2)]), CellSet([(0, 0)])]
    """
    grid = as_maze(maze)._grid
    marks, found = bytearray(grid.cells), []
    first = marks.find(OPEN)
    while first >= 0:
        cells = sorted(chain.from_iterable(waves(grid, marks, [first], repeat(EXPLORED))))
        found.append(CellSet(array("i", cells), grid.width))
        first = marks.find(OPEN, first)
    return sorted(found, key=len, reverse=True)


def chokepoints(maze: Maze) -> CellSet:
    """The cells, ends aside, that every path to any goal crosses; empty with no route.

    It takes linear time.

    >>> chokepoints(Maze([[0, 0, 1], [0, 0, 0], [1, 0, 0]]))
    CellSet([(1, 1)])
    """
    # They all lie on any one path. Walk it, flooding the cells beside it on the way: a cell is a
    # chokepoint unless a flood from an earlier one has already come back to the path beyond it.
    grid, start, goals = as_maze(maze)._question()
    path = fewest_steps(grid, start, goals)[0][:-1]
    places = {cell: place for place, cell in enumerate(path)} | dict.fromkeys(goals, len(path))
    marks, steps, passes = bytearray(grid.cells), grid.steps, grid.corner_rule()
    for cell in places:
        marks[cell] = PATH
    found, reach = [], 0
    for place, cell in enumerate(path):
        if place == reach != 0:
            found.append(cell)
        todo = [cell]
        while todo and reach < len(path):
            here = todo.pop()
            for step in steps:
                mark = marks[near := here + step]
                if mark == OPEN and (passes is None or passes(here, step)):
                    marks[near] = EXPLORED
                    todo.append(near)
                elif mark == PATH and (passes is None or passes(here, step)):
                    reach = max(reach, places[near])
    return CellSet(array("i", sorted(found)), grid.width)
