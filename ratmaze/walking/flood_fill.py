"""Flood fill, the strategy of micromouse contests. It uses only the public `Rat`.

The rat assumes that every cell is open until it sees a wall there. It gives each cell a number,
the distance to the nearest goal, and always moves to a lower number. When a new wall blocks its
route, some numbers are too low, and it floods the map again.

Flooding all the cells each time is quick in a contest maze, but not in a large maze. So this flood
spreads from the rat, covers only the cells that could lie on a shortest route, and corrects their
numbers. That is Adaptive A* (S. Koenig and M. Likhachev, 2005). The rat still always follows a
shortest route on its map, as it would after flooding all the cells.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import TypeAlias

from ratmaze.geometry import Direction
from ratmaze.walking.rat import Rat

Cell: TypeAlias = tuple[int, int]
#: For each cell that is not known to be a wall, a lower bound on its distance to a goal.
Distances: TypeAlias = dict[Cell, int]
#: The cells still to walk, in reverse. So the cell at index n is n steps from the goal.
Route: TypeAlias = list[Cell]

_STRAIGHT = (Direction.RIGHT, Direction.DOWN, Direction.LEFT, Direction.UP)


def flood_fill(rat: Rat) -> None:
    """Follow a shortest route through the walls seen so far, and plan again when it is blocked."""
    distances = _flood_empty_maze(rat)
    route: Route = []
    while not rat.at_goal:
        neighbors = dict(zip(_neighbors(rat.position), _STRAIGHT, strict=True))
        for neighbor, direction in neighbors.items():
            if not rat.can_move(direction):
                distances.pop(neighbor, None)
        if not route or route[-1] not in distances:
            beyond_wall = route[:-1]
            route = _flood_again(distances, rat.position, old_route=beyond_wall)
            if not route:
                return  # the walls that it has seen cut it off from every goal
        rat.move(neighbors[route.pop()])


def _flood_empty_maze(rat: Rat) -> Distances:
    """The distances in a maze with no walls, by breadth-first search from the goals."""
    rows, cols = rat.shape
    queue: list[Cell] = list(rat.goals)
    distances = dict.fromkeys(queue, 0)
    for cell in queue:
        for row, col in _neighbors(cell):
            if 0 <= row < rows and 0 <= col < cols and (row, col) not in distances:
                distances[row, col] = distances[cell] + 1
                queue.append((row, col))
    return distances


def _flood_again(distances: Distances, start: Cell, old_route: Route) -> Route:
    """Correct the distances around `start`, and give a shortest route; empty if there is none.

    The flood ends at a goal, or where it meets the old route beyond the new wall.
    """
    # For each cell that has been reached, the fewest steps from `start` and the cell before it.
    steps = {start: 0}
    parents: dict[Cell, Cell] = {}
    flooded: list[Cell] = []
    # An entry is (steps + distance, distance, cell), so a tie goes to the cell nearest to a goal.
    queue = [(distances[start], distances[start], start)]
    while queue:
        route_steps, distance, cell = heappop(queue)
        # A route is indexed by distance to the goal, so only one index can hold this cell.
        is_on_old_route = distance < len(old_route) and old_route[distance] == cell
        if distance == 0 or is_on_old_route:
            for other in flooded:
                distances[other] = route_steps - steps[other]
            return [*old_route[:distance], *_cells_back_from(cell, parents)]
        if route_steps > steps[cell] + distance:
            continue  # a shorter route to this cell was found after it was queued
        flooded.append(cell)
        steps_there = steps[cell] + 1
        for neighbor in _neighbors(cell):
            if neighbor in distances and (neighbor not in steps or steps_there < steps[neighbor]):
                steps[neighbor] = steps_there
                parents[neighbor] = cell
                heappush(queue, (steps_there + distances[neighbor], distances[neighbor], neighbor))
    return []


def _cells_back_from(cell: Cell, parents: dict[Cell, Cell]) -> Iterator[Cell]:
    while cell in parents:
        yield cell
        cell = parents[cell]


def _neighbors(cell: Cell) -> tuple[Cell, ...]:
    """The four cells beside a cell, in the order of `_STRAIGHT`."""
    row, col = cell
    return (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)
