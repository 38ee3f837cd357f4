"""Grids and mazes made from bytes, of which lower ones give a smaller and plainer result.

Hypothesis draws the bytes for a strategy, and so can shrink them. `check_solver` takes them from a
seed. One byte settles both the wall and the price of a cell, which keeps large grids quick.
"""

from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from typing import Any, TypeAlias, TypeVar

from hypothesis import strategies as st

from ratmaze._core.rules import DIAGONALS, WRAPS
from ratmaze._guards import checks
from ratmaze.geometry import CLOCKWISE
from ratmaze.maze import Maze
from ratmaze.solvers.depth_first import DEPTH_FIRST

T = TypeVar("T")
#: Gives as many bytes as it is asked for.
Source: TypeAlias = Callable[[int], bytes]

_MOST_CHOICES = 32
# A cell is a wall if its byte is at least one of these, so about 5 % to 60 % of the cells are.
_LEAST_WALL_BYTES = (205, 243, 230, 180, 154, 102)
_PRICE_LISTS: list[list[float]] = [[1, 2, 3], [4], [1, 1, 1, 1, 7], [1, 5, 9, 300]]
_PRICE_LISTS += [[0.1], [0.1, 0.2, 0.3], [0.25, 1, 2.5], [1, 1, 1, 1, 2.5]]


def grids(*, max_rows: int = 8, max_cols: int = 8) -> st.SearchStrategy[list[list[int]]]:
    """A strategy for lists of 0 and 1 with both corners open. It shrinks toward small and open.

    Hypothesis limits the size of an example, so keep to about 50 rows and columns.

    >>> from hypothesis import find
    >>> find(grids(), lambda grid: len(grid) == 2 and len(grid[0]) == 3)
    [[0, 0, 0], [0, 0, 0]]
    """

    def grid(source: Source, rows: int, cols: int) -> list[list[int]]:
        walls = _walls(source, [source(max_cols)[:cols] for _ in range(rows)])
        walls[0][0] = walls[-1][-1] = 0
        return walls

    return _strategy(grid, max_rows, max_cols)


def mazes(
    *, max_rows: int = 8, max_cols: int = 8, solvable: bool | None = None, rules: bool = False
) -> st.SearchStrategy[Maze]:
    """A strategy for mazes with any two ends, which may be the same cell.

    ``from_type(Maze)`` gives the same as ``mazes()``. In a report, a maze is code to paste.

    :param solvable: Only mazes that have a route, or only those that have none.
    :param rules: Also draw diagonals, directions, wrap, portals, costs and several goals.

    >>> from hypothesis import given
    >>> @given(mazes(solvable=True, rules=True))
    ... def test_the_rat_arrives(maze):
    ...     assert solve(maze).path[-1] in maze.goals
    >>> test_the_rat_arrives()
    """
    strategy = _strategy(partial(maze_from, rules=rules, width=max_cols), max_rows, max_cols)
    if solvable is None:
        return strategy
    if checks.bit("solvable", solvable):
        return strategy.map(_with_a_route)
    checks.whole("for a maze with no route, max_rows * max_cols", max_rows * max_cols, least=3)
    return strategy.map(_with_the_start_walled_in).filter(lambda maze: not DEPTH_FIRST.solve(maze))


def maze_from(source: Source, rows: int, cols: int, *, rules: bool, width: int) -> Maze:
    """Each row takes `width` bytes, so that it keeps its first cells as the maze grows narrower."""
    # Drawn one by one, Hypothesis would often make these copies of each other.
    choices = BytesIO(source(_MOST_CHOICES)).read

    def position(order: int = 1) -> tuple[int, int]:
        return _pick(choices, range(rows)[::order]), _pick(choices, range(cols)[::order])

    start, goals, portals = position(), [position(-1)], {}
    options: dict[str, Any] = {}
    if rules:
        goals += [position() for _ in range(_pick(choices, (0, 0, 1, 2)))]
        portals = {position(): position() for _ in range(_pick(choices, (0, 0, 0, 0, 1, 3)))}
        options = _rules_of_movement(choices)
    prices = _pick(choices, [None] * 4 + _PRICE_LISTS) if rules else None
    lines = [source(width)[:cols] for _ in range(rows)]
    if prices:
        options["costs"] = [[prices[byte % len(prices)] for byte in line] for line in lines]
    walls = _walls(choices, lines)
    for row, col in (start, *goals, *portals, *portals.values()):
        walls[row][col] = 0
    return Maze(walls, start=start, goal=goals, portals=portals, **options)


def _strategy(
    make: Callable[[Source, int, int], T], max_rows: int, max_cols: int
) -> st.SearchStrategy[T]:
    heights = st.integers(1, checks.whole("max_rows", max_rows))
    widths = st.integers(1, checks.whole("max_cols", max_cols))

    @st.composite
    def drawn(draw: st.DrawFn) -> T:
        def source(count: int) -> bytes:
            return draw(st.binary(min_size=count, max_size=count))

        return make(source, draw(heights), draw(widths))

    return drawn()


def _pick(source: Source, among: Sequence[T]) -> T:
    return among[source(1)[0] * len(among) // 256]


def _walls(source: Source, lines: list[bytes]) -> list[list[int]]:
    least = _pick(source, _LEAST_WALL_BYTES)
    return [[int(byte >= least) for byte in line] for line in lines]


def _rules_of_movement(source: Source) -> dict[str, Any]:
    diagonals = _pick(source, ("never", *DIAGONALS))
    ways, barred = CLOCKWISE[:: 2 if diagonals == "never" else 1], source(1)[0]
    allowed = [way for bit, way in enumerate(ways) if not barred >> bit & 1]
    return {
        "diagonals": diagonals,
        "directions": _pick(source, (None, None, None, allowed or None)),
        "diagonal_cost": _pick(source, (None,) * 6 + (1, 1, 1.5, 1.9, 2)),
        "wrap": _pick(source, ("never",) * 5 + WRAPS),
    }


def _with_a_route(maze: Maze) -> Maze:
    """Where there is no route, the goal moves to the last cell that can be reached."""
    solution = DEPTH_FIRST.solve(maze)
    return maze if solution else maze.replace(goal=max(solution.explored or ()))


def _with_the_start_walled_in(maze: Maze) -> Maze:
    """Too few mazes have no route by chance for a filter alone to find them."""
    if maze.start is None or not DEPTH_FIRST.solve(maze):
        return maze
    return maze.with_walls(set(maze.neighbors(maze.start)).difference(maze.goals))


st.register_type_strategy(Maze, mazes())
