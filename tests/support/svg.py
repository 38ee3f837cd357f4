"""Read the cells back out of an SVG."""

import re
from itertools import pairwise
from xml.etree import ElementTree

NS = "{http://www.w3.org/2000/svg}"


def layer(svg, name):
    """The elements in the group that has this class."""
    return ElementTree.fromstring(svg).findall(f".//{NS}g[@class='{name}']/*")


def polylines(path):
    """The corners of each line of a path, as (row, col)."""
    lines = []
    row, col = 0, 0
    for command, text in re.findall(r"([A-Za-z])([-\d. ]+)", path.get("d", "")):
        number, *more = map(float, text.split())
        match command:
            case "M" | "L":
                col, row = number, more[0]
            case "H":
                col = number
            case "V":
                row = number
            case "h":
                col += number
            case "v":
                row += number
            case _:
                raise AssertionError(f"unexpected path command {command}")
        if command == "M":
            lines.append([])
        lines[-1].append((row, col))
    return lines


def visited(path):
    """The cells that a path's strokes pass over, in order."""
    if not path.get("stroke-linecap"):  # isolated cells, each crossed from edge to edge
        return [(row, round((left + right) / 2)) for (row, left), (_, right) in polylines(path)]
    cells = []
    for line in polylines(path):
        cells.append(line[0])
        for (row, col), (next_row, next_col) in pairwise(line):
            steps = int(max(abs(next_row - row), abs(next_col - col)))
            cells += [
                (row + (next_row - row) * step / steps, col + (next_col - col) * step / steps)
                for step in range(1, steps + 1)
            ]
    return [(round(row), round(col)) for row, col in cells]


def covered(svg, name):
    """The cells that any path of a layer passes over."""
    return {cell for path in layer(svg, name) for cell in visited(path)}


def numbers_in_cells(svg, name, cell_size):
    """The texts of a layer, by their (row, col)."""
    return {
        (
            round(float(text.get("y")) / cell_size),
            round(float(text.get("x")) / cell_size),
        ): text.text
        for group in layer(svg, name)
        for text in group
    }


def scale_of(svg):
    """Each number under the scale, with the rectangle of colour that is above it."""
    _, *ticks = layer(svg, "scale-numbers")[0]
    [bar] = layer(svg, "scale")
    return {
        tick.text: next(
            part
            for part in bar
            if float(tick.get("x")) < float(part.get("x")) + float(part.get("width"))
        )
        for tick in ticks
    }
