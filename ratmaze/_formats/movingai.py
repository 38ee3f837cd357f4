"""Moving AI's ``.map`` files: four header lines, then a character a cell."""

import re
from typing import Any

from ratmaze._formats.text.legend import ROLES, Legend, Role, given_roles, symbols_of
from ratmaze._formats.text.sheet import Sheet

# S is swamp. Water (W) can be entered only from other water, so for a walker it is wall.
_TERRAIN: dict[str, Role] = {"@": "wall", "O": "wall", "T": "wall", "W": "wall"}
_TERRAIN |= {".": "open", "G": "open", "S": "open"}
_SIDE = re.compile(r"(height|width)\s+(\d{1,18})", re.A)
_HEADER_LINES = 4


def is_map(lines: Sheet) -> bool:
    return lines.first.split(maxsplit=2) == ["type", "octile"]


def read_map(lines: Sheet, legend: Legend) -> tuple[Sheet, Legend]:
    """The sheet and its legend, in which the user's symbols take over from the terrain's."""
    parts = lines.body.split("\n", _HEADER_LINES)
    header = [line.strip() for line in parts[1:_HEADER_LINES]]
    sides = {found[1]: int(found[2]) for found in map(_SIDE.fullmatch, header) if found}
    if len(sides) < 2 or header[2:] != ["map"] or len(parts) == _HEADER_LINES:
        raise lines.error(0, "'height H', 'width W', 'map' and the rows must follow this line")
    sheet = Sheet(lines.source, parts[-1], lines.offset(_HEADER_LINES)).map_rows(str.strip)
    if (sheet.height, len(sheet.first)) != (sides["height"], sides["width"]):
        raise lines.error(
            1,
            f"the header says {sides['height']} x {sides['width']}, but the map is "
            f"{sheet.height} x {len(sheet.first)}; correct one of them",
        )
    roles = _TERRAIN | given_roles(legend)
    fields: dict[str, Any] = {role: symbols_of(roles, role) for role in ROLES}
    return sheet, Legend(**fields, costs=legend.costs)
