"""The connected components of a maze, and the cells that every route must cross."""

from array import array
from itertools import chain, repeat

from ratmaze._core.grid import EXPLORED, OPEN, PATH
from ratmaze._search.breadth_first import BreadthFirst, breadth_first_layers
from ratmaze.cells import CellSet
from ratmaze.maze import Maze, moves_of, problem_of


def regions(maze: Maze) -> list[CellSet]:
    """The connected sets of open cells, largest first and then in reading order.

    A move connects two cells even if it is legal in only one direction. The maze needs no start or
    goal. It takes about linear time.

    >>> regions(Maze([[0, 1, 0], [1, 1, 0]]))
    [CellSet([(0, 2), (1, 2)]), CellSet([(0, 0)])]
    """
    moves = moves_of(maze).undirected()
    grid = moves.grid
    marks = bytearray(grid.cells)
    found = []
    first = marks.find(OPEN)
    while first >= 0:
        layers = breadth_first_layers(moves, marks, [first], repeat(EXPLORED))
        cells = sorted(chain.from_iterable(layers))
        found.append(CellSet(array("i", cells), grid.width))
        first = marks.find(OPEN, first)
    return sorted(found, key=len, reverse=True)


def chokepoints(maze: Maze) -> CellSet:
    """The cells that every path to any goal crosses, except its ends; empty if there is no route.

    It takes linear time. Under ``"one-open"``, a wall on another cell may cut the route too, by
    closing the last open side of a diagonal move. To learn whether a wall cuts the route under any
    rule, test ``shortest_path(maze.with_walls(position))``.

    >>> chokepoints(Maze([[0, 0, 1], [0, 0, 0], [1, 0, 0]]))
    CellSet([(1, 1)])
    """
    # Any one path holds all the chokepoints. Follow it, and flood fill the cells off the path from
    # each of its cells. A cell is a chokepoint unless an earlier fill has met the path beyond it.
    problem = problem_of(maze)
    grid, moves, _, goals = problem
    path = BreadthFirst(problem).first_goal()[:-1]
    # Each cell's index in the path. Every goal counts as the path's end.
    index_of = {cell: index for index, cell in enumerate(path)} | dict.fromkeys(goals, len(path))
    wall_masks, steps = moves.steps()
    marks = bytearray(grid.cells)
    for cell in index_of:
        marks[cell] = PATH

    found = []
    max_index_reached = 0
    for index, path_cell in enumerate(path):
        if index > 0 and index == max_index_reached:
            found.append(path_cell)
        stack = [path_cell]
        while stack and max_index_reached < len(path):
            cell = stack.pop()
            for step in steps[wall_masks[cell]]:
                neighbor = cell + step
                mark = marks[neighbor]
                if mark == OPEN:
                    marks[neighbor] = EXPLORED
                    stack.append(neighbor)
                elif mark == PATH:
                    max_index_reached = max(max_index_reached, index_of[neighbor])
    return CellSet(array("i", sorted(found)), grid.width)
