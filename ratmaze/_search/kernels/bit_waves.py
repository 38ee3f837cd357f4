"""Breadth-first waves as big integers, to count the steps to every cell with four moves.

A move always changes a cell's colour on a chessboard, so each colour is one integer, half the size
of the grid. Between the two, the four moves factor into two shifts: (1 + x)(1 + y).

No cell is ever visited alone, not even to write its label. Going from label n - 1 to n flips one
bit of the label's Gray code, so each wave flips that *plane* for all the cells not reached yet.
"""

import sys
from array import array
from collections.abc import Sequence
from itertools import accumulate
from operator import xor

from ratmaze._core.bits import interleave, open_bits
from ratmaze._core.grid import open_count, split
from ratmaze._core.moves import Moves
from ratmaze._search.waves import FIRST_LABEL

_PLANES = 16
_CELLS_PER_VISIT = 5000  # a wave of bits takes as long as visiting one cell in this many, plus 6
_WAVES_PER_CHECK = 32


def labels(moves: Moves, sources: Sequence[int], most_steps: int) -> Sequence[int] | None:
    """What `waves` would mark, counting up; None where the waves are too thin to gain from bits."""
    grid = moves.grid
    if moves.simplified().in_force:
        return None
    wave_cost = len(grid.cells) // _CELLS_PER_VISIT + 6
    if min(grid.rows + grid.cols, most_steps) * wave_cost > open_count(grid):
        return None
    # With an odd width, the two colours are the even cells and the odd ones.
    cells = grid.cells if grid.width % 2 else b"\1".join(split(grid.cells, grid.width))
    width = grid.width | 1
    seeds = bytearray(b"\1") * len(cells)
    for source in sources:
        seeds[source + source // grid.width * (width - grid.width)] = 0
    half = width // 2
    # The odd cells are kept shifted, so that one colour shifts only up and the other only down.
    free = [open_bits(cells[::2]), open_bits(cells[1::2]) << half + 1]
    fronts = [open_bits(bytes(seeds[::2])), open_bits(bytes(seeds[1::2])) << half + 1]
    planes = _spread(free, fronts, half, most_steps, wave_cost)
    if planes is None:
        return None
    woven = bytearray(2 * len(cells))
    for colour, shift in enumerate((0, half + 1)):
        count = (len(cells) + 1 - colour) // 2
        bits = [plane >> shift for plane in planes[colour]]
        for byte, eight in enumerate((bits[:8], bits[8:])):
            if eight:
                place = byte if sys.byteorder == "little" else 1 - byte
                woven[2 * colour + place :: 4] = interleave(eight, count)
    if width != grid.width:
        woven = bytearray().join([row[: 2 * grid.width] for row in split(woven, 2 * width)])
    return array("H", woven)


def _spread(
    everywhere: list[int], fronts: list[int], half: int, most_steps: int, wave_cost: int
) -> list[list[int]] | None:
    """For each colour, the planes of the labels' binary digits, lowest first."""
    even, odd = fronts
    free_even, free_odd = everywhere[0] ^ even, everywhere[1] ^ odd
    unreached = free_even.bit_count() + free_odd.bit_count()
    credit = unreached // 5  # in visits to a cell: what may be lost before the waves grow broad
    # The sources have label 2, whose Gray code is 11.
    gray_even, gray_odd = ([bits, bits] + [0] * (_PLANES - 2) for bits in everywhere)
    label = FIRST_LABEL
    while (even or odd) and label - FIRST_LABEL < most_steps:
        label += 1
        if not label % _WAVES_PER_CHECK:
            before, unreached = unreached, free_even.bit_count() + free_odd.bit_count()
            credit += before - unreached - _WAVES_PER_CHECK * wave_cost
            if credit < 0 or label >> _PLANES:
                return None
        plane = (label & -label).bit_length() - 1
        gray_even[plane] ^= free_even
        gray_odd[plane] ^= free_odd
        even, odd = odd | odd >> half, even | even << half
        if even := (even | even >> half + 1) & free_even:
            free_even ^= even
        if odd := (odd | odd << half + 1) & free_odd:
            free_odd ^= odd
    reached = everywhere[0] ^ free_even, everywhere[1] ^ free_odd
    return [
        [plane & mask for plane in accumulate(gray[label.bit_length() - 1 :: -1], xor)][::-1]
        for gray, mask in zip((gray_even, gray_odd), reached, strict=True)
    ]
