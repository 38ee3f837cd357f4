"""The record of its maze that ``save`` puts in a text chunk of a PNG file.

Pixels alone cannot show every maze: an empty floor does not show its cells, and a bay that is one
room wide looks like a passage. The record holds the maze, where its cells are, and a checksum of
the pixels. A picture that was edited or rescaled fails the checksum, and is read like any other.
"""

import base64
import io
import struct
import zlib
from typing import NamedTuple

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ratmaze._core.outline import visible_walls
from ratmaze._formats.json_documents import read_document, write_document
from ratmaze._formats.picture.enclosure import enclosed_grid
from ratmaze._formats.picture.lattices import Axes, Axis, blocks
from ratmaze._formats.picture.picture_grid import PictureGrid
from ratmaze._formats.picture.pixels import Box, whole
from ratmaze.maze import Maze, grid_of
from ratmaze.render.maze_layout import Walls, lay_out
from ratmaze.render.theme import Theme

_KEYWORD = "ratmaze"
_LAYOUT = struct.Struct(">III")
_MAX_CHUNK = 32 * 2**20  # bytes; Pillow does not open a file with more than 64 MiB of text
_MAX_DOCUMENT = 256 * 2**20  # bytes, once decompressed
_CHECKSUM_ROWS = 512  # rows of pixels that are copied at a time


class Layout(NamedTuple):
    """Where the cells are in the picture, in pixels."""

    cell_size: int
    margin: int
    #: The thickness of a thin wall, or 0 if the walls are blocks.
    line: int


class SavedMaze(NamedTuple):
    maze: Maze
    layout: Layout

    @property
    def box(self) -> Box:
        """The pixels of the cells."""
        size, margin = self.layout.cell_size, self.layout.margin
        return Box(margin, margin, margin + size * self.maze.cols, margin + size * self.maze.rows)


def png_with_record(image: Image.Image, maze: Maze, theme: Theme, walls: Walls) -> bytes:
    """The PNG file of a picture that shows `maze` with that theme and those walls."""
    drawn = lay_out(maze, theme, walls)
    margin = drawn.scene([]).margin
    layout = Layout(drawn.cell, margin, line=drawn.wall_width if drawn.thin else 0)
    stream = io.BytesIO()
    image.save(stream, "PNG", pnginfo=_text_chunk(SavedMaze(maze, layout), image))
    return stream.getvalue()


def _text_chunk(saved: SavedMaze, image: Image.Image) -> PngInfo:
    """The chunk to save with the picture. It is empty for a maze that is too large to record."""
    chunk = PngInfo()
    document = write_document(saved.maze).encode()
    record = _LAYOUT.pack(*saved.layout) + zlib.compress(document, level=4)
    text = base64.b64encode(_checksum(record, image) + record)
    if len(document) <= _MAX_DOCUMENT and len(text) <= _MAX_CHUNK:
        chunk.add_text(_KEYWORD, text)
    return chunk


def recorded_in(image: Image.Image) -> SavedMaze | None:
    """The maze that the picture records, if its pixels are still those that were saved."""
    if _KEYWORD not in image.info:
        return None
    try:
        data = base64.b64decode(image.info[_KEYWORD])
        checksum, record = data[:4], data[4:]
        if checksum != _checksum(record, image.convert("RGB")):
            return None
        layout = Layout(*_LAYOUT.unpack_from(record))
        document = zlib.decompressobj().decompress(record[_LAYOUT.size :], _MAX_DOCUMENT)
        maze = read_document(document.decode())
    except (ValueError, struct.error, zlib.error):
        return None
    saved = SavedMaze(maze, layout)
    return saved if layout.cell_size and whole(image).contains(saved.box) else None


def _checksum(record: bytes, image: Image.Image) -> bytes:
    checksum = zlib.crc32(record)
    for top in range(0, image.height, _CHECKSUM_ROWS):
        bottom = min(top + _CHECKSUM_ROWS, image.height)
        checksum = zlib.crc32(image.crop((0, top, image.width, bottom)).tobytes(), checksum)
    return checksum.to_bytes(4)


def picture_grid(saved: SavedMaze, with_doors: bool) -> PictureGrid:
    """The maze's cells in the picture. Finding the doors takes time, so it is optional."""
    maze, layout = saved
    walls = grid_of(maze)
    axes = Axes(_axis(maze.cols, layout), _axis(maze.rows, layout))
    grid = PictureGrid(list(walls.unframe(walls.cells)), saved.box, axes)
    if not with_doors:
        return grid
    as_drawn = grid._replace(rows=list(walls.unframe(visible_walls(walls))))
    return enclosed_grid(as_drawn, ends=[])._replace(rows=grid.rows)


def _axis(cells: int, layout: Layout) -> Axis:
    size, line = layout.cell_size, layout.line
    if not line:
        return blocks(cells * size, cells)
    return Axis(cells * size, cells // 2, (size - line) // 2 + line / 2, 2 * size, line)
