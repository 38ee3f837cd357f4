"""Moving AI's ``.map`` files: four header lines, then a character a cell."""

import re

from ratmaze.formats.legend import Legend, Role, given_roles
from ratmaze.formats.sheet import Line, Sheet, error_at

# Water (W) cannot be entered from land, and S is swamp.
_TERRAIN: dict[str, Role] = {"@": "wall", "O": "wall", "T": "wall", "W": "wall"}
_TERRAIN |= {".": "open", "G": "open", "S": "open"}
_SIDE = re.compile(r"(height|width)\s+(\d{1,18})", re.A)


def is_map(lines: list[Line]) -> bool:
    return lines[0].text.split(maxsplit=2) == ["type", "octile"]


def read_map(text: str, lines: list[Line], legend: Legend) -> tuple[Sheet, Legend]:
    """The sheet and its legend, in which the user's symbols take over from the terrain's."""
    header = [line.text.strip() for line in lines[1:4]]
    sides = {found[1]: int(found[2]) for found in map(_SIDE.fullmatch, header) if found}
    if len(sides) < 2 or header[2:] != ["map"] or len(lines) == 4:
        raise error_at(
            text, lines[0].offset, "'height H', 'width W', 'map' and the rows must follow this line"
        )
    sheet = Sheet(text, [line.offset for line in lines[4:]], [x.text.strip() for x in lines[4:]])
    if (len(sheet.rows), len(sheet.rows[0])) != (sides["height"], sides["width"]):
        raise error_at(
            text,
            lines[1].offset,
            f"the header says {sides['height']} x {sides['width']}, but the map is "
            f"{len(sheet.rows)} x {len(sheet.rows[0])}; correct one of them",
        )
    roles = _TERRAIN | given_roles(legend)

    def symbols(role: Role) -> list[str]:
        return [symbol for symbol in roles if roles[symbol] == role]

    return sheet, Legend(
        wall=symbols("wall"), open=symbols("open"), start=symbols("start"), goal=symbols("goal")
    )
