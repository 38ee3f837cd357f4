"""What is joined to what, and through which cells."""

from array import array
from itertools import chain, repeat

from ratmaze._core.grid import EXPLORED, OPEN, PATH
from ratmaze._search.breadth_first import BreadthFirst, breadth_first_layers
from ratmaze.cells import CellSet
from ratmaze.maze import Maze, moves_of, problem_of


def regions(maze: Maze) -> list[CellSet]:
    """The sets of open cells that legal moves join, largest first and then in reading order.

    It ignores which way a move goes. It needs no ends, and takes about linear time.

    >>> regions(Maze([[0, 1, 0], [1, 1, 0]]))
    [CellSet([(0, 2), (1, 2)]), CellSet([(0, 0)])]
    """
    moves = moves_of(maze).undirected()
    grid = moves.grid
    marks, found = bytearray(grid.cells), []
    first = marks.find(OPEN)
    while first >= 0:
        cells = sorted(
            chain.from_iterable(breadth_first_layers(moves, marks, [first], repeat(EXPLORED)))
        )
        found.append(CellSet(array("i", cells), grid.width))
        first = marks.find(OPEN, first)
    return sorted(found, key=len, reverse=True)


def chokepoints(maze: Maze) -> CellSet:
    """The cells, ends aside, that every path to any goal crosses; empty with no route.

    It takes linear time. Under ``"one-open"``, a wall on another cell may cut the route too, by
    closing the last open side of a diagonal move. To learn whether a wall cuts the route under any
    rule, test ``shortest_path(maze.with_walls(position))``.

    >>> chokepoints(Maze([[0, 0, 1], [0, 0, 0], [1, 0, 0]]))
    CellSet([(1, 1)])
    """
    # They all lie on any one path. Walk it, flooding the cells beside it on the way: a cell is a
    # chokepoint unless a flood from an earlier one has already come back to the path beyond it.
    grid, moves, _, goals = problem = problem_of(maze)
    path = BreadthFirst(problem).first_goal()[:-1]
    places = {cell: place for place, cell in enumerate(path)} | dict.fromkeys(goals, len(path))
    marks, (kinds, steps) = bytearray(grid.cells), moves.steps()
    for cell in places:
        marks[cell] = PATH
    found, reach = [], 0
    for place, cell in enumerate(path):
        if place == reach != 0:
            found.append(cell)
        todo = [cell]
        while todo and reach < len(path):
            here = todo.pop()
            for step in steps[kinds[here]]:
                mark = marks[near := here + step]
                if mark == OPEN:
                    marks[near] = EXPLORED
                    todo.append(near)
                elif mark == PATH:
                    reach = max(reach, places[near])
    return CellSet(array("i", sorted(found)), grid.width)
