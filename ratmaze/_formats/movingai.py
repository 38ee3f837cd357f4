"""Read the ``.map`` files of the Moving AI benchmarks: four header lines, and then a drawing."""

import re

from ratmaze._formats.text.legend import ROLES, Legend, Roles, given_roles, symbols_of, with_tokens
from ratmaze._formats.text.sheet import Sheet

_TERRAIN: Roles = {
    "@": "wall",  # out of bounds
    "O": "wall",  # out of bounds
    "T": "wall",  # trees
    "W": "wall",  # water, which cannot be entered from land
    ".": "open",
    "G": "open",  # ground
    "S": "open",  # swamp
}
_SIDE = re.compile(r"(height|width)\s+(\d{1,18})", re.A)
_HEADER_LINES = 4


def is_map(lines: Sheet) -> bool:
    return lines.first.split(maxsplit=2) == ["type", "octile"]


def read_terrain(lines: Sheet) -> Sheet:
    """The cells below the header, checked against the size that it gives."""
    parts = lines.body.split("\n", _HEADER_LINES)
    header = [line.strip() for line in parts[1:_HEADER_LINES]]
    sides = {found[1]: int(found[2]) for found in map(_SIDE.fullmatch, header) if found}
    if len(sides) < 2 or header[2:] != ["map"] or len(parts) == _HEADER_LINES:
        raise lines.error(0, "'height H', 'width W', 'map' and the rows must follow this line")
    cells = Sheet(lines.source, parts[-1], lines.offset(_HEADER_LINES)).map_rows(str.strip)
    if (cells.height, len(cells.first)) != (sides["height"], sides["width"]):
        raise lines.error(
            1,
            f"the header says {sides['height']} x {sides['width']}, but the map is "
            f"{cells.height} x {len(cells.first)}; correct one of them",
        )
    return cells


def terrain_legend(legend: Legend) -> Legend:
    """The format's own symbols, overridden by those that the user's legend names."""
    roles = _TERRAIN | given_roles(legend)
    return with_tokens(legend, {role: symbols_of(roles, role) for role in ROLES})
