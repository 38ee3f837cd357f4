"""Turn costs and distances into shades: rows of bytes, and the colour that each byte names."""

import math
from collections.abc import Sequence
from typing import TypeAlias

from ratmaze._core.costs import Costs
from ratmaze.analysis.distances import DistanceMap, field_of

Shading: TypeAlias = tuple[list[bytes], dict[int, tuple[str, float]]]

_HEAT_SHADES, _COST_SHADES = 48, 9
_DEAREST_OPACITY = 0.8


def shade_costs(costs: Costs, rows: Sequence[slice], color: str) -> Shading:
    # The shades go by ratio, so that a few very dear cells do not wash out all the others.
    least, spread = math.log(costs.least), math.log(costs.most) - math.log(costs.least)
    prices = [costs.prices[row] for row in rows]
    shades = {
        price: math.ceil((math.log(price) - least) / (spread or 1) * _COST_SHADES) if price else 0
        for price in set().union(*prices)
    }
    used = set(shades.values()) - {0}
    palette = {shade: (color, _DEAREST_OPACITY * shade / _COST_SHADES) for shade in used}
    return [bytes(map(shades.__getitem__, row)) for row in prices], palette


def shade_distances(
    distances: DistanceMap, rows: Sequence[slice], stops: tuple[str, ...]
) -> Shading:
    field, lines = field_of(distances), [range(row.start, row.stop, row.step) for row in rows]
    held = [list(filter(field.has, line)) for line in lines]
    # Starting values may be negative, and then the scale begins below 0.
    costs = [list(field.costs(cells)) for cells in held]
    least = min(min((min(row, default=0) for row in costs), default=0), 0)
    spread = max((max(row, default=least) for row in costs), default=least) - least or 1
    shaded = []
    for line, cells, row in zip(lines, held, costs, strict=True):
        shades = bytearray(len(line))
        for cell, cost in zip(cells, row, strict=True):
            shade = 1 + round((cost - least) / spread * (_HEAT_SHADES - 1))
            shades[(cell - line.start) // line.step] = shade
        shaded.append(bytes(shades))
    colors = enumerate(_ramp(stops, _HEAT_SHADES), 1)
    return shaded, {shade: (color, 1) for shade, color in colors}


def _ramp(stops: tuple[str, ...], count: int) -> list[str]:
    """`count` colours that run evenly through the hexadecimal `stops`."""
    digits = (stop[1:] if len(stop) == 7 else "".join(x + x for x in stop[1:]) for stop in stops)
    channels = list(map(bytes.fromhex, digits))
    colors = []
    for index in range(count):
        place = index * (len(stops) - 1) / (count - 1)
        stop = min(int(place), len(stops) - 2)
        pairs = zip(channels[stop], channels[stop + 1], strict=True)
        colors.append("#" + bytes(round(a + (b - a) * (place - stop)) for a, b in pairs).hex())
    return colors
