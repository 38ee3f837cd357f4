"""Breadth-first waves as big integers, to count the steps to every cell where each move costs 1.

A few shifts move a whole wave. With four moves, a move always changes a cell's colour on a
chessboard, so each colour is one integer, half the size of the grid, and between the two the four
moves factor into two shifts: (1 + x)(1 + y).

No cell is ever visited alone, not even to write its label. Going from label n - 1 to n flips one
bit of the label's Gray code, so each wave flips that *plane* for all the cells not reached yet.
"""

import sys
from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from operator import xor

from ratmaze._core.bits import interleave, open_bits
from ratmaze._core.grid import open_count, split
from ratmaze._core.moves import Moves
from ratmaze._search.breadth_first import FIRST_LABEL

_SUPPORTED_RULES = frozenset({"diagonals", "diagonal_cost"})
_PLANES = 16
# A wave of bits takes as long as visiting one cell in this many, and this many more cells besides.
_CELLS_PER_VISIT, _VISITS_PER_WAVE = 5000, 6
# How many times as long it takes with diagonals, by the open sides that they need.
_DIAGONAL_SLOWNESS = (1.3, 2.3, 2.1)
_WAVES_PER_CHECK = 32


def labels(moves: Moves, sources: Sequence[int], most_steps: int) -> Sequence[int] | None:
    """What `waves` would mark, counting up; None where the waves are too thin to gain from bits."""
    grid, moves = moves.grid, moves.simplified()
    slowness = _DIAGONAL_SLOWNESS[moves.rules.open_sides_needed] if moves.has_diagonals else 1
    wave_cost = slowness * len(grid.cells) / _CELLS_PER_VISIT + _VISITS_PER_WAVE
    too_thin = min(grid.rows + grid.cols, most_steps) * wave_cost > open_count(grid)
    if too_thin or not moves.active_options <= _SUPPORTED_RULES:
        return None
    # With an odd width, the two colours are the even cells and the odd ones.
    width = grid.width if moves.has_diagonals else grid.width | 1
    cells = grid.cells if width == grid.width else b"\1".join(split(grid.cells, grid.width))
    seeds = bytearray(b"\1") * len(cells)
    for source in sources:
        seeds[source + source // grid.width * (width - grid.width)] = 0
    # The odd cells are kept shifted, so that one colour shifts only up and the other only down.
    shifts = [0] if moves.has_diagonals else [0, width // 2 + 1]
    floors, fronts = (
        [open_bits(flat[colour :: len(shifts)]) << shift for colour, shift in enumerate(shifts)]
        for flat in (cells, bytes(seeds))
    )
    if moves.has_diagonals:
        spreading = _eight_moves(floors[0], fronts[0], width, moves.rules.open_sides_needed)
    else:
        spreading = _four_moves(floors, fronts, width // 2)
    if (planes := _label_planes(floors, islice(spreading, most_steps + 1), wave_cost)) is None:
        return None
    woven = _woven(planes, shifts, len(cells))
    if width != grid.width:
        woven = bytearray().join([row[: 2 * grid.width] for row in split(woven, 2 * width)])
    return array("H", woven)


def _four_moves(floors: list[int], fronts: list[int], half: int) -> Iterator[Sequence[int]]:
    """After each wave, the cells of each colour that have not been reached."""
    even, odd = fronts
    free_even, free_odd = floors[0] ^ even, floors[1] ^ odd
    while even or odd:
        yield free_even, free_odd
        even, odd = odd | odd >> half, even | even << half
        if even := (even | even >> half + 1) & free_even:
            free_even ^= even
        if odd := (odd | odd << half + 1) & free_odd:
            free_odd ^= odd


def _eight_moves(
    floor: int, wave: int, down: int, open_sides_needed: int
) -> Iterator[Sequence[int]]:
    """After each wave, the cells that have not been reached."""
    free, squares = floor ^ wave, floor & floor >> 1
    squares &= squares >> down  # the top left cell of each open square of four
    while wave:
        yield (free,)
        across = wave << 1 | wave >> 1
        if open_sides_needed == 0:
            wave |= across
            wave |= wave << down | wave >> down
        elif open_sides_needed == 1:  # a diagonal is two straight moves at a right angle
            across, along = across & floor, (wave << down | wave >> down) & floor
            wave = across | along | across << down | across >> down | along << 1 | along >> 1
        else:  # a diagonal stays within an open square
            touched = wave | wave >> 1
            touched = (touched | touched >> down) & squares
            touched |= touched << 1
            wave = across | touched | (touched | wave) << down | wave >> down
        wave &= free
        free ^= wave


def _label_planes(
    floors: list[int], spreading: Iterator[Sequence[int]], wave_cost: float
) -> list[list[int]] | None:
    """For each colour, the planes of the labels' binary digits, lowest first."""
    free = next(spreading)
    unreached = sum(map(int.bit_count, free))
    credit = unreached / 5  # in visits to a cell: what may be lost before the waves grow broad
    # The sources have label 2, whose Gray code is 11.
    grays, label = [[floor, floor] + [0] * (_PLANES - 2) for floor in floors], FIRST_LABEL
    for label, still_free in enumerate(spreading, FIRST_LABEL + 1):
        plane = (label & -label).bit_length() - 1
        grays[0][plane] ^= free[0]
        if len(free) > 1:
            grays[1][plane] ^= free[1]
        free = still_free
        if not label % _WAVES_PER_CHECK:
            before, unreached = unreached, sum(map(int.bit_count, free))
            credit += before - unreached - _WAVES_PER_CHECK * wave_cost
            if credit < 0 or (label + _WAVES_PER_CHECK) >> _PLANES:
                return None
    return [
        [plane & reached for plane in accumulate(gray[label.bit_length() - 1 :: -1], xor)][::-1]
        for gray, reached in zip(grays, map(xor, floors, free), strict=True)
    ]


def _woven(planes: list[list[int]], shifts: list[int], length: int) -> bytearray:
    """Two bytes for each cell, which hold its label."""
    woven, colours = bytearray(2 * length), len(shifts)
    for colour, shift in enumerate(shifts):
        bits = [plane >> shift for plane in planes[colour]]
        for byte, eight in enumerate((bits[:8], bits[8:])):
            if eight:
                place = byte if sys.byteorder == "little" else 1 - byte
                count = len(range(colour, length, colours))
                woven[2 * colour + place :: 2 * colours] = interleave(eight, count)
    return woven
