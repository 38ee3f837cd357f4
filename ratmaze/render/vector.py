"""Draw a scene as SVG. The unit of length is a cell, as it is in the scene.

Every stroke starts at absolute coordinates, although relative ones are shorter to write. Cairo
rounds each relative move, and in a scaled picture of a large maze the errors add up to whole cells.
"""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ratmaze._guards import checks
from ratmaze.render.shapes import (
    ColorBar,
    Labels,
    Markers,
    Point,
    Polylines,
    Scene,
    Shape,
    Squares,
    runs_of,
)

_DECIMALS = 3  # in a coordinate
_NOTE_WIDTH, _NOTE_HEIGHT = 260, 20  # the pixels needed by the note under an overview


def escape(text: str) -> str:
    """Escape text for XML and HTML, and replace the characters that XML does not allow."""
    legal = re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)
    return html.escape(legal)


def draw(scene: Scene, title: str | None = None) -> str:
    width, height = scene.size
    note = ""
    if scene.stride > 1:
        width = max(width, _NOTE_WIDTH)
        height += _NOTE_HEIGHT
        title = f"Overview: 1 row and column in {scene.stride}"
        font = 'font-size="13" font-family="sans-serif"'
        note = f'<text x="{scene.margin}" y="{height - 7}" {font}>{title}</text>'
    origin = scene.margin + scene.cell / 2
    parts = [
        "" if title is None else f"<title>{escape(checks.instance('title', title, str))}</title>",
        f'<rect width="{width}" height="{height}" fill="{scene.background}"/>',
        _outline(scene),
        f'<g transform="translate({origin} {origin}) scale({scene.cell})" fill="none">',
        *(_group(shape, scene.cell) for shape in scene.shapes),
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
    corner = scene.margin - 0.5
    width, height = scene.cols * scene.cell + 1, scene.rows * scene.cell + 1
    return (
        f'<rect x="{corner}" y="{corner}" width="{width}" height="{height}" fill="none" '
        f'stroke="{scene.outline.color}" opacity="{scene.outline.opacity}"/>'
    )


def _group(shape: Shape, cell: int) -> str:
    match shape:
        case Squares():
            elements = _squares(shape, cell)
        case Polylines():
            elements = _polylines(shape, cell)
        case Markers():
            elements = _markers(shape, cell)
        case Labels():
            elements = _labels(shape, cell)
        case ColorBar():
            elements = _color_bar(shape, cell)
    return f'<g class="{shape.name}">{"".join(elements)}</g>'


def _squares(squares: Squares, cell: int) -> Iterator[str]:
    """Draw each run of squares as one wide stroke, which takes half the text of a rectangle."""
    side = round(squares.width / cell, 4) if squares.width else 1
    style = f'stroke-width="{side}"'
    if squares.name != "walls":
        # Without crisp edges, seams show between the fills of a scaled picture.
        style += ' shape-rendering="crispEdges"'
    if squares.span == 2:
        style += ' transform="translate(1 1) scale(2)"'
    for value, (color, opacity) in squares.palette.items():
        stroke = f'stroke="{color}" opacity="{opacity:.2f}"' if opacity < 1 else f'stroke="{color}"'
        runs, isolated = _path_data(squares.rows, value, side)
        if runs:
            yield f'<path {stroke} {style} stroke-linecap="square" d="{runs}"/>'
        if isolated:
            yield f'<path {stroke} {style} d="{isolated}"/>'


def _path_data(rows: Sequence[bytes], value: int, side: float) -> tuple[str, str]:
    """The path data of the runs of a value, and that of its isolated cells.

    A run goes from centre to centre, and square caps complete its two ends. That would give an
    isolated cell a stroke of length zero, which Cairo and PDF do not paint. So an isolated cell
    gets a stroke from edge to edge, to be drawn without caps.
    """
    runs, isolated = [], []
    for col, row, across, down in runs_of(rows, value):
        if across:
            runs.append(f"M{col} {row}h{across}")
        elif down:
            runs.append(f"M{col} {row}v{down}")
        else:
            isolated.append(f"M{round(col - side / 2, 5)} {row}h{side}")
    return "".join(runs), "".join(isolated)


def _polylines(polylines: Polylines, cell: int) -> Iterator[str]:
    data = "".join(map(_line, polylines.lines))
    yield (
        f'<path stroke="{polylines.color}" stroke-width="{polylines.width / cell:.4f}" '
        f'stroke-linecap="round" stroke-linejoin="round" d="{data}"/>'
    )


def _line(points: Sequence[Point]) -> str:
    points = [(round(x, _DECIMALS), round(y, _DECIMALS)) for x, y in points]
    first_x, first_y = points[0]
    commands = [f"M{first_x} {first_y}"]
    for (last_x, last_y), (x, y) in pairwise(points):
        if y == last_y:
            commands.append(f"H{x}")
        elif x == last_x:
            commands.append(f"V{y}")
        else:
            commands.append(f"L{x} {y}")
    return "".join(commands)


def _markers(markers: Markers, cell: int) -> Iterator[str]:
    r = round(markers.radius / cell, _DECIMALS)
    for x, y in markers.points:
        if markers.diamond:
            yield f'<path fill="{markers.color}" d="M{x} {y}m0-{r}l{r} {r}-{r} {r}-{r}-{r}z"/>'
        else:
            yield f'<circle fill="{markers.color}" cx="{x}" cy="{y}" r="{r}"/>'


def _color_bar(bar: ColorBar, cell: int) -> Iterator[str]:
    x, y = bar.top_left
    yield f'<g transform="scale({1 / cell:.8f})" shape-rendering="crispEdges">'
    for offset, width, fill in bar.parts():
        yield (
            f'<rect x="{x * cell + offset:.1f}" y="{y * cell:.1f}" width="{width}" '
            f'height="{bar.height}" fill="{fill.color}" opacity="{fill.opacity:.2f}"/>'
        )
    yield "</g>"


def _labels(labels: Labels, cell: int) -> Iterator[str]:
    # Browsers round the size of a font, so text is sized in pixels and not in cells.
    yield (
        f'<g transform="scale({1 / cell:.8f})" fill="{labels.color}" font-size="{labels.size}" '
        'font-family="sans-serif" text-anchor="middle">'
    )
    for (x, y), text in labels.texts:
        baseline = y * cell + labels.baseline_offset
        yield f'<text x="{x * cell:.1f}" y="{baseline:.1f}">{escape(text)}</text>'
    yield "</g>"
