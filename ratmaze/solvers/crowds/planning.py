"""`plan_crowd`: check the trips, plan their paths, and build the result."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any, NamedTuple

from ratmaze._core.ends import checked_open_cell
from ratmaze._guards import checks
from ratmaze.crowd import Crowd
from ratmaze.errors import MazeTypeError, MazeValueError
from ratmaze.geometry import Position, PositionLike, as_position
from ratmaze.maze import Maze, grid_of, moves_of
from ratmaze.solvers.crowds.move_graph import NEVER, MoveGraph
from ratmaze.solvers.crowds.stages import find_paths
from ratmaze.walk import walk_of


class _Trip(NamedTuple):
    start: Position
    goal: Position


def plan_crowd(
    maze: Maze, trips: Iterable[Sequence[PositionLike]], *, max_states: int = 5_000_000
) -> Crowd:
    """Plan walks for many units at once, so that none collide: multi-agent path finding (MAPF).

    In each tick, every unit makes one legal move or waits. No two share a cell, swap places, or
    cross on diagonals. A unit may enter a cell that another leaves in the same tick, and one that
    has arrived may step aside and come back. A diagonal move takes one tick, like any other.

    If a plan exists, it is found, unless the search reaches `max_states` first. The plan is short,
    but not always the shortest. The same input gives the same plan. Each unit needs a distance
    map, whose time and memory grow with the size of the maze.

    :param maze: The walls and the rules of movement. Its own start and goals are not used.
    :param trips: A ``(start, goal)`` pair of positions for each unit.
    :param max_states: How many states each stage of the search may try. A state is one unit on one
        cell at one tick, so this limits time and memory for any number of units.
    :returns: A crowd, which is false if no plan exists. A trip with no route is found before any
        search, and the crowd names it. To prove that units cannot get past each other, the search
        must try every arrangement of them, which is only possible with few units and cells.
    :raises MazeValueError: If the search needs more than `max_states`, the maze has costs, a
        position is not an open cell, or two trips have the same start or the same goal.
    :raises MazeTypeError: If a trip is not a pair of positions.

    >>> aisle = Maze([[0, 0, 0, 0], [1, 1, 0, 1]])
    >>> crowd = plan_crowd(aisle, [((0, 0), (0, 3)), ((0, 3), (0, 0))])
    >>> crowd[1].positions
    CellPath([(0, 3), (0, 2), (1, 2), (0, 2), (0, 1), (0, 0)])
    >>> plan_crowd(aisle.with_walls((0, 1)), [((0, 3), (0, 0))])
    <Crowd: no plan, because trip 0 has no route from (0, 3) to (0, 0)>
    """
    if moves_of(maze).costs:
        raise MazeValueError(
            "this maze has costs, but in a crowd every move takes one tick; "
            "pass maze.replace(costs=None)"
        )
    checked_trips = _checked_trips(maze, trips)
    max_states = checks.integer("max_states", max_states)

    graph = MoveGraph(maze)
    units = [graph.unit(trip.start, trip.goal) for trip in checked_trips]
    unreachable = tuple(index for index, unit in enumerate(units) if unit.min_steps == NEVER)
    if unreachable:
        failure = _no_route_message(checked_trips, unreachable)
        return Crowd(maze, (), unreachable=unreachable, failure=failure)

    paths = find_paths(graph, units, max_states)
    if paths is None:
        return Crowd(maze, (), failure="the units cannot get past each other")
    walks = [
        walk_of(maze.replace(start=trip.start, goal=trip.goal), path)
        for trip, path in zip(checked_trips, paths, strict=True)
    ]
    return Crowd(maze, walks)


def _no_route_message(trips: Sequence[_Trip], unreachable: Sequence[int]) -> str:
    first, *others = unreachable
    start, goal = trips[first]
    message = f"trip {first} has no route from {tuple(start)} to {tuple(goal)}"
    if others:
        message += f"; .unreachable lists all {len(unreachable)} such trips"
    return message


def _checked_trips(maze: Maze, trips: Any) -> list[_Trip]:
    if isinstance(trips, Mapping):
        raise MazeTypeError(
            "trips is a mapping, but must be (start, goal) pairs; "
            "pass its .items() if it maps starts to goals, or its .values() if it holds pairs"
        )
    if not isinstance(trips, Iterable):
        raise MazeTypeError(f"trips must be (start, goal) pairs, not {checks.show(trips)}")
    checked = []
    trips_by_start: dict[Position, int] = {}
    trips_by_goal: dict[Position, int] = {}
    for index, pair in enumerate(trips):
        trip = _checked_trip(maze, index, pair)
        _claim("start", trip.start, index, trips_by_start)
        _claim("goal", trip.goal, index, trips_by_goal)
        checked.append(trip)
    return checked


def _checked_trip(maze: Maze, index: int, pair: Any) -> _Trip:
    # A set has no order, so it would not say which end is the start.
    is_ordered = isinstance(pair, Iterable) and not isinstance(pair, Set)
    ends = list(islice(pair, 3)) if is_ordered else []  # an iterator may never end
    if len(ends) != 2 or not all(isinstance(end, Iterable) for end in ends):
        raise MazeTypeError(
            f"trip {index} must be a (start, goal) pair of positions, not {checks.show(pair)}; "
            "trips is a list of those, such as [((0, 0), (2, 3))]"
        )
    positions = []
    for role, end in zip(_Trip._fields, ends, strict=True):
        name = f"trip {index}: the {role}"
        positions.append(as_position(name, end))
        checked_open_cell(grid_of(maze), name, positions[-1])
    return _Trip(*positions)


def _claim(role: str, position: Position, index: int, claimed: dict[Position, int]) -> None:
    """Record that a trip has this start or goal. Raise an error if an earlier trip has it too."""
    earlier = claimed.setdefault(position, index)
    if earlier != index:
        raise MazeValueError(
            f"trips {earlier} and {index} have the same {role}, {tuple(position)}; two units "
            f"cannot share a cell, so give each its own {role}"
        )
