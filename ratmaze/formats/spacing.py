"""Where blanks are the floor, refuse those that could be either cells or layout."""

import re

from ratmaze.formats.legend import Legend, Role, role_of
from ratmaze.formats.sheet import Line, Sheet, error_at

_WRITE_THE_FLOOR = "or write the floor as '.'"


def _is_row_of_floor(line: str, width: int) -> bool:
    """Whether a blank line spells out every one of its cells, as spaces or as empty fields."""
    fields = len(re.findall("[,;\t]", line)) + 1
    return not line.strip(" ,;\t") and (line == " " * width or fields >= max(width, 2))


def check_empty_rows(sheet: Sheet, lines: list[Line], indent: int, legend: Legend) -> None:
    empty = [line for line, row in zip(lines, sheet.rows, strict=True) if not row]
    if not empty:
        return
    width = indent + max(map(len, sheet.rows))
    has_a_floor = any(role_of(sheet.name(x), legend) == "open" for x in sheet.symbols() - {" "})
    for line in empty:
        if has_a_floor or not _is_row_of_floor(line.text, width):
            raise error_at(
                sheet.text,
                line.offset,
                "an empty line inside the grid; remove it, and any header above or trailer below",
            )


def check_edges(sheet: Sheet, roles: dict[str, Role], lines: list[Line], indent: int) -> None:
    text, rows, width = sheet.text, sheet.rows, max(map(len, sheet.rows))

    def walls(cells: str) -> int:
        return sum(cells.count(symbol) for symbol in roles if roles[symbol] == "wall")

    def column_is_wall(col: int, among: list[str]) -> bool:
        return 2 * walls("".join(row[col : col + 1] for row in among)) > len(among)

    if indent and not column_is_wall(0, rows):
        raise sheet.error(
            0,
            "the blanks on the left could be an indent or open cells; remove them, "
            + _WRITE_THE_FLOOR,
        )
    if all(re.search("[,;] *$", x.text) for x in lines) and not column_is_wall(width - 1, rows):
        raise sheet.error(
            0,
            f"the empty fields on the right could be open cells; remove them, {_WRITE_THE_FLOOR}",
        )
    step = min((len(row) - len(row.lstrip()) for row in rows[1:]), default=0)
    if (
        step
        and len(rows) > 2
        and len(rows[0]) + step == width
        and 2 * walls(rows[0]) > len(rows[0])
    ):
        raise sheet.error(0, "every row but this one is indented; indent them all alike")

    above = text.rfind("\n", 0, max(lines[0].offset - 1, 0)) + 1
    below = lines[-1].offset + len(lines[-1].text) + 1
    for edge, inward, offset in (0, 1, above), (-1, -2, below):
        beyond = text[offset:].partition("\n")[0]
        if _is_row_of_floor(beyond, indent + width) and 2 * walls(rows[edge]) <= width:
            message = f"this blank line could be a row of open cells; remove it, {_WRITE_THE_FLOOR}"
            raise error_at(text, offset, message)
        if len(rows) > 3 and len(rows[edge]) < width - 1 and walls(rows[inward]) >= width - 1 > 2:
            raise sheet.error(edge, "this short line lies outside the maze's wall; remove it")
