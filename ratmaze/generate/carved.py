"""Perfect mazes: exactly one way between any two rooms."""

from itertools import repeat
from typing import Literal

from ratmaze._core import checks
from ratmaze._core.grid import EXPLORED, OPEN
from ratmaze._core.moves import Moves
from ratmaze._search.waves import waves
from ratmaze.cells import positions_of
from ratmaze.generate import carvers
from ratmaze.generate.randomness import Seed, source
from ratmaze.generate.surface import Surface
from ratmaze.maze import Maze, maze_of

ALGORITHMS = {
    "backtracker": carvers.backtracker,
    "kruskal": carvers.kruskal,
    "prim": carvers.prim,
    "wilson": carvers.wilson,
    "eller": carvers.eller,
    "division": carvers.division,
    "sidewinder": carvers.sidewinder,
}
ENDS = ("corners", "farthest")


def perfect(
    room_rows: int,
    room_cols: int,
    *,
    algorithm: str = "backtracker",
    ends: Literal["corners", "farthest"] = "corners",
    seed: Seed = None,
) -> Maze:
    """A carved maze with exactly one way between any two rooms, made in about linear time.

    It has 2 * rooms + 1 cells a side. Its ends are two doors in the border, the start being the
    first in reading order.

    :param algorithm: ``"backtracker"``, ``"kruskal"``, ``"prim"``, ``"wilson"``, ``"eller"``,
        ``"division"`` or ``"sidewinder"``; the :doc:`/gallery` shows them.
    :param ends: ``"corners"`` for doors at the top left and the bottom right; ``"farthest"`` for
        doors on the two border rooms with the longest way between them.
    :param seed: An ``int`` or a ``random.Random``.

    >>> print(generate.perfect(2, 5, seed=1))
    #S#########
    #.#.#.....#
    #.#.#####.#
    #.........#
    #########G#
    """
    checks.choice("algorithm", algorithm, ALGORITHMS)
    checks.choice("ends", ends, ENDS)
    surface = Surface(room_rows, room_cols)
    ALGORITHMS[algorithm](surface, source(seed))
    first, last = surface.room(0, 0), surface.room(surface.room_rows - 1, surface.room_cols - 1)
    if ends == "farthest" and first != last:
        doors = _farthest_doors(surface)
    else:
        doors = [first - surface.width, last + surface.width]
    for door in doors:
        surface.cells[door] = OPEN
    return maze_of(Moves(surface.finished()), *positions_of(doors, surface.width))


def _farthest_doors(surface: Surface) -> list[int]:
    """In a tree, the farthest from anywhere is one of the farthest pair, and leads to the other."""
    grid, lines = surface.finished(), surface.room_lines()
    doors = {line[-1]: line[-1] + 1 for line in lines} | {line[0]: line[0] - 1 for line in lines}
    doors |= {room: room + grid.width for room in lines[-1]}
    doors |= {room: room - grid.width for room in lines[0]}
    on_border = frozenset(doors)

    def farthest(room: int) -> int:
        for wave in waves(Moves(grid), bytearray(grid.cells), [room], repeat(EXPLORED)):
            room = min(on_border.intersection(wave), default=room)
        return room

    one = farthest(lines[0][0])
    return sorted([doors[one], doors[farthest(one)]])
