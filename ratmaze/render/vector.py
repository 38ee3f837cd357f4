"""Draw a scene as SVG. Its unit is a cell, and a cell's centre has whole coordinates."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ratmaze._guards import checks
from ratmaze.render.shapes import Labels, Markers, Point, Route, Scene, Shape, Tiles, segments

_DECIMALS = 3  # of a cell


def escape(text: str) -> str:
    """Text that stays text in XML and HTML, and in their attributes."""
    legal = re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)
    return html.escape(legal)


def draw(scene: Scene, title: str | None = None) -> str:
    width, height = scene.size
    note = ""
    if scene.stride > 1:
        width, height = max(width, 260), height + 20
        title = f"Overview: 1 row and column in {scene.stride}"
        font = 'font-size="13" font-family="sans-serif"'
        note = f'<text x="{scene.margin}" y="{height - 7}" {font}>{title}</text>'
    origin = scene.margin + scene.cell / 2
    parts = [
        "" if title is None else f"<title>{escape(checks.instance('title', title, str))}</title>",
        f'<rect width="{width}" height="{height}" fill="{scene.background}"/>',
        _outline(scene),
        f'<g transform="translate({origin} {origin}) scale({scene.cell})" fill="none" '
        'stroke-linecap="square">',
        *(f'<g class="{x.name}">{"".join(_elements(x, scene.cell))}</g>' for x in scene.shapes),
        "</g>",
        note,
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">{"".join(parts)}</svg>'
    )


def _outline(scene: Scene) -> str:
    if scene.outline is None:
        return ""
    corner, across, down = scene.margin - 0.5, scene.cols * scene.cell, scene.rows * scene.cell
    return (
        f'<rect x="{corner}" y="{corner}" width="{across + 1}" height="{down + 1}" fill="none" '
        f'stroke="{scene.outline[0]}" opacity="{scene.outline[1]}"/>'
    )


def _elements(shape: Shape, cell: int) -> Iterator[str]:
    match shape:
        case Tiles(_, rows, palette, span, width):
            style = f'stroke-width="{width / cell:.4f}"' if width else 'stroke-width="1"'
            # Without crisp edges, seams show between the fills of a scaled picture.
            style += ' shape-rendering="crispEdges"' * (shape.name != "walls")
            style += ' transform="translate(1 1) scale(2)"' * (span == 2)
            for value, (color, opacity) in palette.items():
                if runs := _runs(rows, value):
                    faint = f' opacity="{opacity:.2f}"' * (opacity < 1)
                    yield f'<path stroke="{color}"{faint} {style} d="{runs}"/>'
        case Route(_, lines, color, width):
            yield (
                f'<path stroke="{color}" stroke-width="{width / cell:.4f}" stroke-linecap="round" '
                f'stroke-linejoin="round" d="{"".join(map(_line, lines))}"/>'
            )
        case Markers(_, points, color, radius, diamond):
            r = round(radius / cell, 3)
            for x, y in points:
                if diamond:
                    yield f'<path fill="{color}" d="M{x} {y}m0-{r}l{r} {r}-{r} {r}-{r}-{r}z"/>'
                else:
                    yield f'<circle fill="{color}" cx="{x}" cy="{y}" r="{r}"/>'
        case Labels(_, texts, color, size):
            # Browsers round the size of a font, so text is set in pixels and not in cells.
            yield (
                f'<g transform="scale({1 / cell:.8f})" fill="{color}" font-size="{size}" '
                'font-family="sans-serif" text-anchor="middle">'
            )
            for (x, y), text in texts:
                place = f'x="{x * cell:.1f}" y="{y * cell + shape.drop:.1f}"'
                yield f"<text {place}>{escape(text)}</text>"
            yield "</g>"


def _line(points: Sequence[Point]) -> str:
    points = [(round(x, _DECIMALS), round(y, _DECIMALS)) for x, y in points]
    moves = (_move(x - last_x, y - last_y) for (last_x, last_y), (x, y) in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}{''.join(moves)}"


def _move(across: float, down: float) -> str:
    across, down = round(across, _DECIMALS), round(down, _DECIMALS)
    return f"l{across} {down}" if across and down else f"v{down}" if down else f"h{across}"


def _runs(rows: Sequence[bytes], value: int) -> str:
    """Path data in relative moves, which are the shortest."""
    parts, x, y = [], 0, 0
    for col, row, across, down in segments(rows, value):
        parts.append(f"m{col - x} {row - y}v{down}" if down else f"m{col - x} {row - y}h{across}")
        x, y = col + across, row + down
    return "".join(parts)
