"""The gaps in a drawing's border, which are its ends where none are marked."""

import re
from collections.abc import Collection

from ratmaze._core.grid import Grid, border
from ratmaze.geometry import LETTERS, Position


def doors(grid: Grid) -> list[list[Position]] | None:
    """The runs of open border cells, in reading order; None unless all four corners are wall."""
    numbers = range(len(grid.cells))
    sides = [(numbers[side], grid.cells[side]) for side in border(grid)]
    if not all(cells[0] and cells[-1] for _, cells in sides):
        return None
    runs = {
        side[run.start() : run.end()] for side, cells in sides for run in re.finditer(b"\0+", cells)
    }
    return sorted(list(map(grid.position, run)) for run in runs)


def ends_at_doors(
    grid: Grid, start: Position | None, goals: Collection[Position] | None
) -> dict[str, Position]:
    """With exactly two doors, a door for each end that is None, under that option's name."""
    if (start is not None and goals is not None) or len(found := doors(grid) or []) != 2:
        return {}
    first, second = found

    def away(door: list[Position], ends: Collection[Position]) -> int:
        """0 for an end in the door, 1 for one just inside it, and otherwise 2."""
        beside = {cell.moved(direction) for cell in door for direction in LETTERS.values()}
        return 0 if set(door).intersection(ends) else 1 if beside.intersection(ends) else 2

    if start is not None:
        return {"goal": first[0] if away(second, [start]) < away(first, [start]) else second[0]}
    if goals is not None:
        return {"start": second[0] if away(first, goals) < away(second, goals) else first[0]}
    return {"start": first[0], "goal": second[0]}
