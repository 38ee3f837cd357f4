"""Grids and mazes made from random bytes. Lower bytes give a smaller and simpler result.

Hypothesis draws the bytes for a strategy, and so can shrink them. `check_solver` takes them from a
seed. One byte decides both the wall and the cost of a cell, which keeps large grids quick.
"""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any, TypeAlias, TypeVar

from ratmaze._core.rules import DIAGONALS, WRAPS
from ratmaze.geometry import CLOCKWISE
from ratmaze.maze import Maze

T = TypeVar("T")
#: Gives as many bytes as it is asked for.
Source: TypeAlias = Callable[[int], bytes]

_OPTION_BYTE_COUNT = 32
# A cell is a wall if its byte is at least one of these, so about 5 % to 60 % of the cells are.
_WALL_THRESHOLDS = (205, 243, 230, 180, 154, 102)
# A maze with costs takes one of these lists, and each cell takes one cost from that list.
_COST_LISTS: list[list[float]] = [
    [1, 2, 3],
    [4],
    [1, 1, 1, 1, 7],
    [1, 5, 9, 300],
    [0.1],
    [0.1, 0.2, 0.3],
    [0.25, 1, 2.5],
    [1, 1, 1, 1, 2.5],
]


def grid_from(source: Source, rows: int, cols: int, *, bytes_per_row: int) -> list[list[int]]:
    """Rows of 0 and 1 with both corners open. `bytes_per_row` is as for `maze_from`."""
    walls = _walls(source, [source(bytes_per_row)[:cols] for _ in range(rows)])
    walls[0][0] = walls[-1][-1] = 0
    return walls


def maze_from(source: Source, rows: int, cols: int, *, rules: bool, bytes_per_row: int) -> Maze:
    """A maze with random ends and, if `rules` is true, random costs and rules of movement.

    :param bytes_per_row: How many bytes to draw for each row. Only the first `cols` are used. So
        when Hypothesis shrinks the number of columns, the other cells stay as they are.
    """
    # The bytes for everything except the cells are drawn together. If they were drawn one by one,
    # Hypothesis would often make them equal.
    option_bytes = BytesIO(source(_OPTION_BYTE_COUNT)).read

    def position() -> tuple[int, int]:
        return _pick(option_bytes, range(rows)), _pick(option_bytes, range(cols))

    # Low bytes put the start at the top left, and the first goal at the bottom right.
    start = position()
    rows_from_bottom, cols_from_right = position()
    goals = [(rows - 1 - rows_from_bottom, cols - 1 - cols_from_right)]
    portals = {}
    options: dict[str, Any] = {}
    if rules:
        goals += [position() for _ in range(_pick(option_bytes, (0, 0, 1, 2)))]
        portals = {position(): position() for _ in range(_pick(option_bytes, (0, 0, 0, 0, 1, 3)))}
        options = _rules_of_movement(option_bytes)
    costs = _pick(option_bytes, [None] * 4 + _COST_LISTS) if rules else None
    cell_bytes = [source(bytes_per_row)[:cols] for _ in range(rows)]
    if costs:
        options["costs"] = [
            [costs[byte % len(costs)] for byte in row_bytes] for row_bytes in cell_bytes
        ]
    walls = _walls(option_bytes, cell_bytes)
    for row, col in (start, *goals, *portals, *portals.values()):
        walls[row][col] = 0
    return Maze(walls, start=start, goal=goals, portals=portals, **options)


def _pick(source: Source, among: Sequence[T]) -> T:
    """An item chosen by one byte. A lower byte gives an earlier item.

    To make an item more likely, the callers list it several times.
    """
    return among[source(1)[0] * len(among) // 256]


def _walls(source: Source, cell_bytes: list[bytes]) -> list[list[int]]:
    threshold = _pick(source, _WALL_THRESHOLDS)
    return [[int(byte >= threshold) for byte in row_bytes] for row_bytes in cell_bytes]


def _rules_of_movement(source: Source) -> dict[str, Any]:
    diagonals = _pick(source, ("never", *DIAGONALS))
    directions = CLOCKWISE[::2] if diagonals == "never" else CLOCKWISE
    forbidden = source(1)[0]  # a bit for each direction
    allowed = [each for bit, each in enumerate(directions) if not forbidden >> bit & 1]
    return {
        "diagonals": diagonals,
        "directions": _pick(source, (None, None, None, allowed or None)),
        "diagonal_cost": _pick(source, (None,) * 6 + (1, 1, 1.5, 1.9, 2)),
        "wrap": _pick(source, ("never",) * 5 + WRAPS),
    }
