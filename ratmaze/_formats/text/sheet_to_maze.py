"""From a sheet whose symbols have roles to a maze."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from operator import countOf, indexOf
from typing import Any, NamedTuple

import attrs

from ratmaze._core.grid import OPEN, WALL
from ratmaze._formats.text.legend import Legend, Role, legend_option, symbols_of
from ratmaze._formats.text.sheet import Sheet
from ratmaze._guards.checks import MAX_CELLS
from ratmaze.errors import MazeValueError, option
from ratmaze.maze import Changes, Maze, MazeOptions, drawn_maze, maze_from_walls

_FREE_PADDING = 1_000_000
_MOST_PADDING = 20  # times the characters that were written
_MOST_REPLACED = 7  # symbols past ASCII; for more, one slow translation beats a pass for each


class Reading(NamedTuple):
    """A sheet of one character a cell, with the role of each symbol."""

    cells: Sheet
    roles: dict[str, Role]
    legend: Legend
    in_rooms: bool = False
    is_padded: bool = False


def without_overshoot(cells: Sheet, roles: dict[str, Role]) -> Sheet:
    """The sheet, less any wall of its first or last row that runs on past the corner."""
    if len(cells.lengths) == 1 or cells.height < 3:
        return cells
    top, bottom, walls = cells.first, cells.last, "".join(symbols_of(roles, "wall"))
    inner = attrs.evolve(cells, body=cells.body[len(top) + 1 : -len(bottom) - 1])
    width = max(inner.lengths)
    ends = [row[width - 1 :] for row in (top, bottom) if len(row) > width]
    is_usual = countOf(map(len, cells.rows()), width) > len(ends)
    # A row that is twice as long has more likely lost a line break.
    if not is_usual or "".join(ends).strip(walls) or max(cells.lengths) >= 2 * width:
        return cells
    return attrs.evolve(cells, body=f"{top[:width]}\n{inner.body}\n{bottom[:width]}")


def squared(cells: Sheet, roles: dict[str, Role], *, pad: bool = False) -> Sheet:
    """The sheet with every row as long as the longest: padded if `pad`, or else as it must be."""
    cells = cells if pad else without_overshoot(cells, roles)
    lengths = cells.lengths
    width, height = max(lengths), cells.height
    if not width:
        raise cells.error(0, "there are no cells here")
    if len(lengths) > 1 and not pad:
        usual = Counter(filter(None, map(len, cells.rows()))).most_common(1)[0][0]
        row, length = next(odd for odd in enumerate(map(len, cells.rows())) if odd[1] != usual)
        problem = f"this row has {length} cells, but others have {usual}"
        at_an_end = ", and remove any header or trailer" * (row in (0, height - 1))
        raise cells.error(row, f"{problem}; make every row the same length{at_an_end}")
    if width * height > MAX_CELLS:
        problem = f"{height} x {width} cells is past the limit of {MAX_CELLS:,}"
    elif width * height > _FREE_PADDING + _MOST_PADDING * len(cells.body):
        problem = f"this row has {width} cells, far more than the others; is a line break lost?"
    else:
        return cells.map_rows(lambda row: row.ljust(width)) if len(lengths) > 1 else cells
    raise cells.error(indexOf(map(len, cells.rows()), width), problem)


def build(reading: Reading, options: MazeOptions) -> Maze:
    cells, roles, legend, *_ = reading
    if legend.wall is None and roles.get("*") == "wall" and _stars_could_be_a_path(cells, roles):
        floor = () if legend.open else symbols_of(roles, "open")
        as_wall, as_path = (
            legend_option(legend, wall="*"),
            legend_option(legend, open=["*", *floor]),
        )
        problem = "'*' could be wall, or a path drawn between the ends"
        raise cells.error_on("*", f"{problem}; pass {as_wall} or {as_path}")
    width, walls = len(cells.first), as_walls(cells.body, roles)
    rows = (walls[first : first + width] for first in range(0, len(walls), width + 1))
    terrain = {cells.name(x): role for x, role in roles.items() if role in ("wall", "open")}
    if not "".join(terrain).isdigit():
        return drawn_maze(rows, options)
    # Only where we took 1 for the wall ourselves may an error suggest that 0 is.
    assumed = legend.wall is None and legend.open is None and not legend.costs
    return Maze(rows, **options) if assumed else maze_from_walls(rows, options)


def with_own_ends(maze: Maze, options: MazeOptions, ends: Changes) -> Maze:
    """The maze with a format's own `ends`, in place of the defaults for those not in `options`."""
    own: Any = {end: place for end, place in ends.items() if options.get(end) is None}
    return maze.replace(**own)


def _costs(cells: Sheet, prices: dict[str, float]) -> Iterator[Sequence[float]]:
    if all(price in range(256) for price in prices.values()):
        table = {ord(symbol): int(price) for symbol, price in prices.items()}
        return (row.translate(table).encode("latin-1") for row in cells.rows())
    return (list(map(prices.__getitem__, row)) for row in cells.rows())


def _marks(cells: Sheet, roles: dict[str, Role], role: Role) -> Iterator[int]:
    """The offsets in the sheet's body of the cells that have a role."""
    symbols = "|".join(map(re.escape, symbols_of(roles, role)))
    return map(re.Match.start, re.finditer(symbols, cells.body) if symbols else ())


def with_marks(reading: Reading, options: MazeOptions) -> MazeOptions:
    """The options, with the ends and the costs that the symbols give."""
    cells, roles, legend, *_ = reading
    options, stride = options.copy(), len(cells.first) + 1
    if options.get("start") is None:
        marks = symbols_of(roles, "start")
        if (count := sum(map(cells.body.count, marks))) > 1:
            problem = f"there are {count} starts; mark only one, or pass {option('start')}"
            raise cells.error_on(max(marks, key=cells.body.rfind), problem, last=True)
        options["start"] = divmod(cells.body.index(marks[0]), stride) if marks else None
    if options.get("goal") is None:
        options["goal"] = [divmod(mark, stride) for mark in _marks(cells, roles, "goal")] or None
    if legend.costs:
        if options.get("costs") is not None:
            raise MazeValueError(f"the legend gives the costs; drop {option('costs')}")
        options["costs"] = _costs(cells, {x: legend.costs.get(cells.name(x), 1) for x in roles})
    return options


def as_walls(body: str, roles: dict[str, Role]) -> bytes:
    values = {symbol: chr(WALL if role == "wall" else OPEN) for symbol, role in roles.items()}
    if len(wide := [symbol for symbol in roles if not symbol.isascii()]) <= _MOST_REPLACED:
        for symbol in wide:  # translate is many times faster once the text is ASCII
            body = body.replace(symbol, values[symbol])
    return body.translate(str.maketrans(values)).encode()


def _stars_could_be_a_path(cells: Sheet, roles: dict[str, Role]) -> bool:
    """Whether this could be a solution's drawing, in a maze that has no wall to tell it by."""
    body, top, bottom = cells.body, cells.first, cells.last
    stride = len(top) + 1
    edge = top + bottom + body[::stride] + body[stride - 2 :: stride]
    has_ends = {"start", "goal"} <= set(roles.values())
    if top[0] + top[-1] + bottom[0] + bottom[-1] == "****" and not edge.strip("*SG"):
        return has_ends and not body.strip("*SG\n")  # a frame with no floor inside it
    if not set(edge) <= set("*.0SG"):
        return False
    if not has_ends:
        return "0" in body  # the matrix style, which marks no ends

    def around(cell: int) -> str:
        rows = (middle for middle in (cell - stride, cell, cell + stride) if middle >= 0)
        return "".join(body[max(middle - 1, 0) : middle + 2] for middle in rows)

    if "*" not in around(next(_marks(cells, roles, "start"))):
        return False
    if not any("*" in around(goal) for goal in _marks(cells, roles, "goal")):
        return False
    # Each step of a path has a neighbour on either side.
    stars = map(re.Match.start, re.finditer(r"\*", body))
    return all(len(re.findall("[*SG]", around(star))) > 2 for star in stars)
