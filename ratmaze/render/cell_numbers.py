"""Write a number inside each cell, where it fits. Lengths are in pixels."""

from collections.abc import Iterable, Mapping

from ratmaze.maze import grid_of
from ratmaze.render.maze_layout import MazeLayout
from ratmaze.render.shapes import Labels, Markers, Shape
from ratmaze.render.sizes import text_width

# These are fractions of the width of a cell or, with thin walls, of a room's floor.
_MAX_TEXT_WIDTH = 0.92
_PREFERRED_FONT_SIZE = 0.48
_MAX_FONT_SIZE = 0.8
# These are in font sizes.
_MIN_DISC_RADIUS = 0.58
_DISC_PADDING = 0.1


def format_number(value: float) -> str:
    """A number in few characters. A fraction, or a huge number, gets three significant digits."""
    return f"{value:.0f}" if 999 < abs(value) < 1e9 else f"{value:z.3g}"


class CellNumbers:
    """The numbers that fit in their cells, all in one font size.

    With thin walls only the rooms get a number, since the cells between them take no space.
    """

    def __init__(
        self,
        layout: MazeLayout,
        cells: Iterable[int],
        values: Iterable[float],
        min_font_size: float,
    ) -> None:
        self._layout = layout
        self._size = min_font_size
        #: The text of each cell that gets a number.
        self.texts: dict[int, str] = {}
        space = layout.passage_width - layout.wall_width if layout.thin else layout.cell
        if layout.stride > 1 or min_font_size > _MAX_FONT_SIZE * space:
            return
        texts = {
            cell: format_number(value)
            for cell, value in zip(cells, values, strict=True)
            if not layout.thin or self._is_room(cell)
        }
        # Shrink the font to fit the longest number that can be made to fit at all.
        max_width = _MAX_TEXT_WIDTH * space
        max_length = int(max_width / text_width("0", min_font_size))
        self.texts = {cell: text for cell, text in texts.items() if len(text) <= max_length}
        longest = max(self.texts.values(), key=len, default="0")
        size = min(_PREFERRED_FONT_SIZE * space, max_width / text_width(longest, 1))
        self._size = max(int(size), min_font_size)

    def labels(self, name: str, colors: Mapping[int, str]) -> list[Shape]:
        """The numbers of the cells in `colors`, each in the colour given there."""
        return [
            self._labels(name, [cell for cell in colors if colors[cell] == color], color)
            for color in sorted(set(colors.values()))
        ]

    def on_discs(self, name: str, cells: list[int]) -> list[Shape]:
        """The numbers of `cells`, each on a disc that keeps it legible over a line or a marker."""
        if not cells:
            return []
        theme = self._layout.theme
        widest = max(text_width(self.texts[cell], self._size) for cell in cells)
        radius = max(widest / 2 + _DISC_PADDING * self._size, _MIN_DISC_RADIUS * self._size)
        radius = min(radius, self._layout.passage_width / 2)
        discs = Markers("discs", self._layout.points(cells), theme.floor, radius)
        return [discs, self._labels(name, cells, theme.path)]

    def _labels(self, name: str, cells: list[int], color: str) -> Labels:
        texts = zip(self._layout.points(cells), (self.texts[cell] for cell in cells), strict=True)
        return Labels(name, list(texts), color, self._size)

    def _is_room(self, cell: int) -> bool:
        position = grid_of(self._layout.maze).position(cell)
        return position.row % 2 == 1 and position.col % 2 == 1
