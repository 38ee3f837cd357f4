"""From a sheet whose symbols have roles to a maze."""

import re
from itertools import product

from ratmaze._core.checks import MAX_CELLS
from ratmaze._core.grid import OPEN, WALL, split
from ratmaze.formats.doors import drawn_maze
from ratmaze.formats.legend import Legend, Role
from ratmaze.formats.sheet import Sheet
from ratmaze.maze import Maze, MazeOptions

_FREE_PADDING = 1_000_000
_MOST_PADDING = 20  # times the cells that were written


def square_up(sheet: Sheet, *, pad: bool) -> None:
    """Make every row as long as the longest, if `pad`; otherwise insist that they are."""
    lengths = list(map(len, sheet.rows))
    width, rows = max(lengths), len(lengths)
    if not width:
        raise sheet.error(0, "there are no cells here")
    if min(lengths) < width and not pad:
        usual = sorted(lengths)[rows // 2] or width
        odd = next(row for row, length in enumerate(lengths) if length != usual)
        raise sheet.error(
            odd,
            f"this row has {lengths[odd]} cells, but others have {usual}; make every row the same "
            "length, and remove any header or trailer",
        )
    longest = lengths.index(width)
    if width * rows > MAX_CELLS:
        raise sheet.error(longest, f"{rows} x {width} cells is past the limit of {MAX_CELLS:,}")
    if width * rows > _FREE_PADDING + _MOST_PADDING * sum(lengths):
        raise sheet.error(
            longest, f"this row has {width} cells, far more than the others; is a line break lost?"
        )
    sheet.rows = [row.ljust(width) for row in sheet.rows]


def build(sheet: Sheet, roles: dict[str, Role], legend: Legend, options: MazeOptions) -> Maze:
    cells, width = "".join(sheet.rows), len(sheet.rows[0])

    def places(role: Role) -> list[tuple[int, int]]:
        symbols = [symbol for symbol in roles if roles[symbol] == role]
        marks = (re.finditer(re.escape(symbol), cells) for symbol in symbols)
        return sorted(divmod(mark.start(), width) for found in marks for mark in found)

    starts, goals = places("start"), places("goal")
    if legend.wall is None and "*" in roles and _stars_could_be_a_path(sheet, starts, goals):
        raise sheet.error_on(
            "*",
            "'*' could be wall, or a path drawn between the ends; pass legend=Legend(wall='*') "
            "or legend=Legend(open='*.')",
        )
    options = options.copy()
    if options.get("start") is None and starts:
        if len(starts) > 1:
            raise sheet.error_on(
                sheet.rows[starts[-1][0]][starts[-1][1]],
                f"there are {len(starts)} starts; mark only one, or pass start=(row, col)",
                last=True,
            )
        options["start"] = starts[0]
    if options.get("goal") is None and goals:
        options["goal"] = goals

    rows = split(_as_walls(cells, roles), width)
    terrain = [sheet.name(symbol) for symbol in roles if roles[symbol] in ("wall", "open")]
    return Maze(rows, **options) if "".join(terrain).isdigit() else drawn_maze(rows, options)


def _as_walls(cells: str, roles: dict[str, Role]) -> bytes:
    values = {symbol: chr(WALL if role == "wall" else OPEN) for symbol, role in roles.items()}
    if len(wide := [symbol for symbol in roles if not symbol.isascii()]) < 8:
        for symbol in wide:  # translate is many times faster once the text is ASCII
            cells = cells.replace(symbol, values[symbol])
    return cells.translate(str.maketrans(values)).encode()


def _stars_could_be_a_path(
    sheet: Sheet, starts: list[tuple[int, int]], goals: list[tuple[int, int]]
) -> bool:
    """Whether this could be a solution's drawing, in a maze that has no wall to tell it by."""
    rows = sheet.rows
    edge = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)
    if rows[0][0] + rows[0][-1] + rows[-1][0] + rows[-1][-1] == "****" and not edge.strip("*SG"):
        return not "".join(rows).strip("*SG") and bool(starts and goals)  # a frame round a floor
    if not set(edge) <= set("*.0SG"):
        return False
    if not starts or not goals:
        return "0" in "".join(rows)  # the matrix style, which marks no ends

    def around(row: int, col: int) -> str:
        return "".join(line[max(col - 1, 0) : col + 2] for line in rows[max(row - 1, 0) : row + 2])

    if "*" not in around(*starts[0]) or not any("*" in around(*goal) for goal in goals):
        return False
    places = product(range(len(rows)), range(len(rows[0])))
    return all(
        len(re.findall("[*SG]", around(row, col))) > 2
        for row, col in places
        if rows[row][col] == "*"
    )
