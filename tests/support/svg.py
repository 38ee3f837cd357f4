"""Read the cells back out of an SVG."""

import re
from xml.etree import ElementTree

NS = "{http://www.w3.org/2000/svg}"


def layer(svg, name):
    return ElementTree.fromstring(svg).findall(f".//{NS}g[@class='{name}']/*")


def visited(path):
    """The cells that a path's strokes pass over, in order."""
    cells, col, row = [], 0, 0
    for command, numbers in re.findall(r"([Mmhvl])([-\d ]+)", path.get("d")):
        moved = [int(number) for number in numbers.split()]
        right, down = {"h": [*moved, 0], "v": [0, *moved]}.get(command, moved)
        steps = 1 if command in "Mm" else max(abs(right), abs(down))
        for _ in range(steps):
            col, row = col + right // steps, row + down // steps
            cells.append((row, col))
    return cells


def covered(svg, name):
    return {cell for path in layer(svg, name) for cell in visited(path)}
