"""Make a maze from a sheet whose symbols have roles."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from operator import countOf, indexOf

import attrs

from ratmaze._core.grid import OPEN, WALL
from ratmaze._formats.text.legend import Legend, Role, Roles, legend_option, symbols_of
from ratmaze._formats.text.sheet import Sheet
from ratmaze._formats.text.size_limit import too_many_cells
from ratmaze._guards.checks import MAX_CELLS, counted
from ratmaze._maze_builders import maze_from_drawing, maze_from_walls
from ratmaze._maze_options import Changes, MazeOptions
from ratmaze.errors import MazeValueError, ParseError, option
from ratmaze.maze import Maze

# Padding is limited to a fixed allowance of cells, plus some for each character that was written.
_PADDING_ALLOWANCE = 1_000_000
_MAX_PADDING_PER_CHARACTER = 20
# With more symbols outside ASCII, one slow str.translate is faster than a str.replace for each.
_MAX_REPLACED_SYMBOLS = 7


@attrs.frozen
class ParsedGrid:
    """A rectangular sheet with one character for each cell, and the role of each symbol."""

    cells: Sheet
    roles: Roles
    legend: Legend
    #: Whether it came from thin-wall art, in which case a declared size may count rooms.
    is_wall_art: bool = False
    #: Whether some of its cells were not written, but added to short rows.
    is_padded: bool = False


def without_overhang(cells: Sheet, roles: Roles) -> Sheet:
    """The sheet, with its top and bottom walls cut where they continue past the right corner."""
    if len(cells.lengths) == 1 or cells.height < 3:
        return cells
    top = cells.first
    bottom = cells.last
    inner = attrs.evolve(cells, body=cells.body[len(top) + 1 : -len(bottom) - 1])
    width = max(inner.lengths)
    overhangs = [row[width - 1 :] for row in (top, bottom) if len(row) > width]  # with the corner
    is_usual_width = countOf(map(len, cells.rows()), width) > len(overhangs)
    is_all_wall = set("".join(overhangs)) <= set(symbols_of(roles, "wall"))
    may_be_two_rows = max(cells.lengths) >= 2 * width
    if not is_usual_width or not is_all_wall or may_be_two_rows:
        return cells
    return attrs.evolve(cells, body=f"{top[:width]}\n{inner.body}\n{bottom[:width]}")


def as_rectangle(cells: Sheet, roles: Roles, *, pad: bool = False) -> Sheet:
    """The sheet with rows of one length. A short row is padded if `pad`, and otherwise refused."""
    if not pad:
        cells = without_overhang(cells, roles)
    width = max(cells.lengths)
    is_ragged = len(cells.lengths) > 1
    if not width:
        raise cells.error(0, "there are no cells here")
    if is_ragged and not pad:
        raise _ragged_error(cells)
    size = width * cells.height
    if size > MAX_CELLS:
        problem = too_many_cells(cells.height, width)
    elif size > _PADDING_ALLOWANCE + _MAX_PADDING_PER_CHARACTER * len(cells.body):
        problem = f"this row has {width} cells, far more than the others; is a line break missing?"
    else:
        return cells.map_rows(lambda row: row.ljust(width)) if is_ragged else cells
    raise cells.error(indexOf(map(len, cells.rows()), width), problem)


def _ragged_error(cells: Sheet) -> ParseError:
    frequencies = Counter(map(len, cells.rows()))
    del frequencies[0]
    usual = max(frequencies, key=frequencies.__getitem__)
    lengths = enumerate(map(len, cells.rows()))
    row, length = next((row, length) for row, length in lengths if length != usual)
    advice = "make every row the same length"
    if row in (0, cells.height - 1):
        advice += ", and remove any header or footer"
    problem = f"this row has {counted(length, 'cell')}, but others have {usual}"
    return cells.error(row, f"{problem}; {advice}")


def with_ends_and_costs(parsed: ParsedGrid, options: MazeOptions) -> MazeOptions:
    """The options, with the start, the goals and the costs that the symbols give."""
    options = options.copy()
    stride = len(parsed.cells.first) + 1
    if options.get("start") is None:
        _refuse_several_starts(parsed)
        start = next(_offsets_of(parsed, "start"), None)
        options["start"] = None if start is None else divmod(start, stride)
    if options.get("goal") is None:
        options["goal"] = [divmod(goal, stride) for goal in _offsets_of(parsed, "goal")] or None
    if token_costs := parsed.legend.costs:
        if options.get("costs") is not None:
            raise MazeValueError(f"the legend gives the costs; remove {option('costs')}")
        costs = {symbol: token_costs.get(parsed.cells.token(symbol), 1) for symbol in parsed.roles}
        options["costs"] = _rows_of_costs(parsed.cells, costs)
    return options


def _refuse_several_starts(parsed: ParsedGrid) -> None:
    body = parsed.cells.body
    symbols = symbols_of(parsed.roles, "start")
    count = sum(map(body.count, symbols))
    if count > 1:
        problem = f"there are {count} starts; mark only one, or pass {option('start')}"
        raise parsed.cells.error_at_symbol(max(symbols, key=body.rfind), problem, last=True)


def _offsets_of(parsed: ParsedGrid, role: Role) -> Iterator[int]:
    """The offsets in the sheet's body of the cells that have a role."""
    body = parsed.cells.body
    for symbol in symbols_of(parsed.roles, role):
        offset = body.find(symbol)
        while offset >= 0:
            yield offset
            offset = body.find(symbol, offset + 1)


def _rows_of_costs(cells: Sheet, costs: dict[str, float]) -> Iterator[Sequence[float]]:
    if all(cost in range(256) for cost in costs.values()):
        to_bytes = {ord(symbol): int(cost) for symbol, cost in costs.items()}
        return (row.translate(to_bytes).encode("latin-1") for row in cells.rows())
    return (list(map(costs.__getitem__, row)) for row in cells.rows())


def build_maze(parsed: ParsedGrid, options: MazeOptions) -> Maze:
    cells = parsed.cells
    roles = parsed.roles
    legend = parsed.legend
    if legend.wall is None and roles.get("*") == "wall" and _stars_could_be_a_path(parsed):
        floor = () if legend.open else symbols_of(roles, "open")
        as_wall = legend_option(legend, wall="*")
        as_path = legend_option(legend, open=["*", *floor])
        problem = "'*' could be wall, or a path drawn between the ends"
        raise cells.error_at_symbol("*", f"{problem}; pass {as_wall} or {as_path}")
    width = len(cells.first)
    walls = as_walls(cells.body, roles)
    rows = (walls[first : first + width] for first in range(0, len(walls), width + 1))
    grid_tokens = [
        cells.token(symbol) for symbol, role in roles.items() if role in ("wall", "open")
    ]
    if not "".join(grid_tokens).isdigit():
        return maze_from_drawing(rows, options)
    # Maze's errors may suggest wall=0, which helps only if the user did not name the symbols.
    uses_usual_symbols = legend.wall is None and legend.open is None and not legend.costs
    return Maze(rows, **options) if uses_usual_symbols else maze_from_walls(rows, options)


def as_walls(body: str, roles: Roles) -> bytes:
    """A byte for each symbol, `WALL` or `OPEN`. Newlines are kept."""
    values = {symbol: chr(WALL if role == "wall" else OPEN) for symbol, role in roles.items()}
    not_ascii = [symbol for symbol in roles if not symbol.isascii()]
    if len(not_ascii) <= _MAX_REPLACED_SYMBOLS:
        for symbol in not_ascii:  # str.translate is many times faster once the text is ASCII
            body = body.replace(symbol, values[symbol])
    return body.translate(str.maketrans(values)).encode()


def with_default_ends(maze: Maze, options: MazeOptions, defaults: Changes) -> Maze:
    """The maze with a format's own default ends, for each end that `options` does not give."""
    changes: Changes = {}
    if "start" in defaults and options.get("start") is None:
        changes["start"] = defaults["start"]
    if "goal" in defaults and options.get("goal") is None:
        changes["goal"] = defaults["goal"]
    return without_start_on_goal(maze.replace(**changes), options)


def without_start_on_goal(maze: Maze, options: MazeOptions) -> Maze:
    """The maze with no start, if its default start is on a goal that the user gave.

    Nobody asks for a path of no steps, so that default cannot be what the user meant.
    """
    only_goal_is_given = options.get("start") is None and options.get("goal") is not None
    if only_goal_is_given and maze.start in maze.goals and maze.open_count > 1:
        return maze.replace(start=None)
    return maze


def _stars_could_be_a_path(parsed: ParsedGrid) -> bool:
    """Whether this could be a drawing of a solution, in which ``*`` is the path and not a wall."""
    body = parsed.cells.body
    top = parsed.cells.first
    bottom = parsed.cells.last
    stride = len(top) + 1
    border = set(top + bottom + body[::stride] + body[stride - 2 :: stride])
    corners = top[0] + top[-1] + bottom[0] + bottom[-1]
    has_ends = {"start", "goal"} <= set(parsed.roles.values())
    if corners == "****" and border <= set("*SG"):
        # This is a frame of wall, unless there is no floor inside it.
        return has_ends and parsed.cells.symbols <= set("*SG")
    if not border <= set("*.0SG"):
        return False
    if not has_ends:
        return "0" in body  # the "matrix" style draws a path and marks no ends

    def neighborhood(cell: int) -> str:
        """The 3 x 3 cells around a cell."""
        centers = (center for center in (cell - stride, cell, cell + stride) if center >= 0)
        return "".join(body[max(center - 1, 0) : center + 2] for center in centers)

    if "*" not in neighborhood(min(_offsets_of(parsed, "start"))):
        return False
    if not any("*" in neighborhood(goal) for goal in _offsets_of(parsed, "goal")):
        return False
    # On a path, each star has two neighbors that are stars or ends.
    stars = (star.start() for star in re.finditer(r"\*", body))
    return all(len(re.findall("[*SG]", neighborhood(star))) > 2 for star in stars)
