"""Breadth-first search (Lee 1961) on bitboards, for a distance map where every move costs 1.

**Idea.** A set of cells is one big integer, so a few shifts turn a whole layer into the next. No
cell is ever visited alone, not even to write its label. The labels are kept as *bit planes*: plane
k is the set of the cells whose label has bit k set. They are in Gray code, where counting up by one
flips a single bit. So each layer changes only one plane.

With four moves, each move changes a cell's *color* on a chessboard. Each color then has integers of
its own, which are half as long. With diagonals, all cells count as one color.

**Invariant.** After each layer, the planes hold the Gray code of the final label for each cell that
has been reached, and of that layer's label for each of the other open cells.

**Tables.** `open_cells`, `sources` and `unvisited` have one set of cells for each color, and
`gray_planes` has a list of planes for each color. The result has a label for each cell.
"""

import sys
from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from operator import xor

from ratmaze._core.bits import interleave, open_bits
from ratmaze._core.grid import OPEN, WALL, open_count, split
from ratmaze._core.moves import Moves
from ratmaze._search.breadth_first import FIRST_LABEL

_SUPPORTED_RULES = frozenset({"diagonals", "diagonal_cost"})
_BITS_PER_LABEL = 16
# The work of a layer is ``_WORK_PER_LAYER + cell count / _CELLS_PER_WORK``. The unit is
# the time that plain breadth-first search takes to visit one cell.
_WORK_PER_LAYER = 6
_CELLS_PER_WORK = 5000
# How many times as long a layer takes with diagonals, by the number of open sides that they need.
_DIAGONAL_SLOWDOWN = (1.3, 2.3, 2.1)
# After this many layers, check whether the search is still faster than the plain one.
_LAYERS_PER_CHECK = 32


def labels(moves: Moves, source_cells: Sequence[int], max_steps: int) -> Sequence[int] | None:
    """For each cell, `FIRST_LABEL` plus its steps from the nearest source; or 0 if not reached.

    The result is None if the layers have so few cells that plain breadth-first search is faster.
    """
    grid = moves.grid
    moves = moves.simplified()
    slowdown = _DIAGONAL_SLOWDOWN[moves.rules.open_sides_needed] if moves.has_diagonals else 1
    work_per_layer = slowdown * len(grid.cells) / _CELLS_PER_WORK + _WORK_PER_LAYER
    likely_layer_count = min(grid.rows + grid.cols, max_steps)
    is_too_slow = likely_layer_count * work_per_layer > open_count(grid)
    if is_too_slow or not moves.active_options <= _SUPPORTED_RULES:
        return None

    # With an odd width, the two colors are the even cells and the odd cells. So pad an even width.
    padding = 0 if moves.has_diagonals or grid.width % 2 else 1
    width = grid.width + padding
    cells = bytes([WALL]).join(split(grid.cells, grid.width)) if padding else grid.cells
    only_sources_open = bytearray([WALL]) * len(cells)
    for cell in source_cells:
        only_sources_open[cell + padding * (cell // grid.width)] = OPEN

    # The bits of each color are shifted up by its offset; `_search_four_moves` says why.
    offsets = [0] if moves.has_diagonals else [0, width // 2 + 1]
    open_cells = _bits_by_color(cells, offsets)
    sources = _bits_by_color(bytes(only_sources_open), offsets)
    if moves.has_diagonals:
        search = _search_eight_moves(
            open_cells[0], sources[0], width, moves.rules.open_sides_needed
        )
    else:
        search = _search_four_moves(open_cells, sources, width)
    planes = _label_planes(open_cells, islice(search, max_steps + 1), work_per_layer)
    if planes is None:
        return None

    label_bytes = _planes_to_bytes(planes, offsets, len(cells))
    if padding:
        padded_rows = split(label_bytes, 2 * width)
        label_bytes = bytearray().join([row[: 2 * grid.width] for row in padded_rows])
    return array("H", label_bytes)


def _bits_by_color(cells: bytes, offsets: list[int]) -> list[int]:
    color_count = len(offsets)
    return [open_bits(cells[color::color_count]) << offset for color, offset in enumerate(offsets)]


def _search_four_moves(
    open_cells: list[int], sources: list[int], width: int
) -> Iterator[Sequence[int]]:
    """After each layer, yield the unvisited cells of each color.

    Because of the offset of the odd cells, the neighbors of an even cell's bit are 0, `short`,
    `long` and ``short + long`` bits above it. So two shifts up make all four moves from the even
    cells, and two shifts down make those from the odd cells.
    """
    short = width // 2
    long = short + 1
    even_layer, odd_layer = sources
    unvisited_even = open_cells[0] ^ even_layer
    unvisited_odd = open_cells[1] ^ odd_layer
    while even_layer or odd_layer:
        yield unvisited_even, unvisited_odd
        from_odd = odd_layer | odd_layer >> short
        from_even = even_layer | even_layer << short
        even_layer = (from_odd | from_odd >> long) & unvisited_even
        odd_layer = (from_even | from_even << long) & unvisited_odd
        # With one source, one of the two is always empty. Even then, ``^`` would copy an integer.
        if even_layer:
            unvisited_even ^= even_layer
        if odd_layer:
            unvisited_odd ^= odd_layer


def _search_eight_moves(
    open_cells: int, layer: int, width: int, open_sides_needed: int
) -> Iterator[Sequence[int]]:
    """After each layer, yield the unvisited cells."""
    unvisited = open_cells ^ layer
    open_pairs = open_cells & (open_cells >> 1)
    open_squares = open_pairs & (open_pairs >> width)  # the top left cell of each open 2 x 2 square
    while layer:
        yield (unvisited,)
        horizontal = layer << 1 | layer >> 1
        if open_sides_needed == 0:
            layer |= horizontal
            layer |= layer << width | layer >> width
        elif open_sides_needed == 1:  # a diagonal is two straight moves at a right angle
            horizontal &= open_cells
            vertical = (layer << width | layer >> width) & open_cells
            diagonal = horizontal << width | horizontal >> width | vertical << 1 | vertical >> 1
            layer = horizontal | vertical | diagonal
        else:  # a diagonal stays inside an open square, so fill each square that the layer touches
            squares = layer | layer >> 1
            squares = (squares | squares >> width) & open_squares
            top_halves = squares | squares << 1
            layer = horizontal | top_halves | (top_halves | layer) << width | layer >> width
        layer &= unvisited
        unvisited ^= layer


def _label_planes(
    open_cells: list[int], search: Iterator[Sequence[int]], work_per_layer: float
) -> list[list[int]] | None:
    """Run a search. For each color, return the planes of its labels in binary, the lowest first.

    The result is None if the search proves too slow, or if a label would need too many bits.
    """
    unvisited = next(search)
    unvisited_count = sum(map(int.bit_count, unvisited))
    # How much more work this may do than the plain search. The first layers are always small.
    work_to_spare = unvisited_count / 5
    label = FIRST_LABEL  # this is 2, whose Gray code is 0b11
    gray_planes = [[cells, cells] + [0] * (_BITS_PER_LABEL - 2) for cells in open_cells]
    for label, still_unvisited in enumerate(search, FIRST_LABEL + 1):
        flipped_bit = (label & -label).bit_length() - 1  # the lowest bit that is set in `label`
        gray_planes[0][flipped_bit] ^= unvisited[0]
        if len(unvisited) > 1:
            gray_planes[1][flipped_bit] ^= unvisited[1]
        unvisited = still_unvisited
        if label % _LAYERS_PER_CHECK == 0:
            visited_count = unvisited_count - sum(map(int.bit_count, unvisited))
            unvisited_count -= visited_count
            work_to_spare += visited_count - _LAYERS_PER_CHECK * work_per_layer
            if work_to_spare < 0 or label + _LAYERS_PER_CHECK >= 2**_BITS_PER_LABEL:
                return None
    return [
        _gray_to_binary(planes[: label.bit_length()], reached=cells ^ not_reached)
        for planes, cells, not_reached in zip(gray_planes, open_cells, unvisited, strict=True)
    ]


def _gray_to_binary(planes: list[int], reached: int) -> list[int]:
    """A binary digit is the XOR of the Gray digits from there up. Unreached cells get 0."""
    highest_first = [plane & reached for plane in accumulate(reversed(planes), xor)]
    return highest_first[::-1]


def _planes_to_bytes(planes: list[list[int]], offsets: list[int], cell_count: int) -> bytearray:
    """The label of each cell as two bytes, in the machine's byte order."""
    label_bytes = bytearray(2 * cell_count)
    color_count = len(offsets)
    low_byte, high_byte = (0, 1) if sys.byteorder == "little" else (1, 0)
    for color, offset in enumerate(offsets):
        aligned = [plane >> offset for plane in planes[color]]
        count = len(range(color, cell_count, color_count))
        for byte, planes_of_byte in (low_byte, aligned[:8]), (high_byte, aligned[8:]):
            if planes_of_byte:
                label_bytes[2 * color + byte :: 2 * color_count] = interleave(planes_of_byte, count)
    return label_bytes
