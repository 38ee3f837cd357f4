"""Cells as the bits or digits of big integers, on which one operation treats them all."""

from collections.abc import Iterable, Sequence

_OPEN_AS_ONE = bytes.maketrans(b"\0\1", b"10")
_ONE_AS_OPEN = bytes.maketrans(b"10", b"\0\1")


def open_bits(cells: bytes, *, from_the_end: bool = False) -> int:
    """The integer whose bit `i` is set where the `i`-th cell is open."""
    return int((cells if from_the_end else cells[::-1]).translate(_OPEN_AS_ONE), 2)


def cells_from(bits: int, length: int) -> bytes:
    """The cells whose :func:`open_bits` these are."""
    return format(bits, f"0{length}b").encode()[::-1].translate(_ONE_AS_OPEN)


def interleave(planes: Sequence[int], length: int) -> bytearray:
    """`length` bytes, in which bit `k` of byte `i` is bit `i` of the `k`-th of up to 8 planes."""
    groups = length // 8 + 1
    every_eighth = int.from_bytes(b"\1" * groups)
    masks = [every_eighth << place for place in range(len(planes))]
    woven = bytearray(8 * groups)
    for lane in range(8):
        gathered = 0
        for place, plane in enumerate(planes):
            moved = plane >> lane - place if lane > place else plane << place - lane
            gathered |= moved & masks[place]
        woven[lane::8] = gathered.to_bytes(groups, "little")
    del woven[length:]
    return woven


def count_walls_at(cells: bytes | bytearray, steps: Iterable[int]) -> bytes:
    """For each cell, the number of walls at these steps from it.

    The cells are the base-256 digits of one integer, so a step is a shift and no sum carries.
    """
    walls = int.from_bytes(cells, "little")
    total = sum(walls >> 8 * step if step >= 0 else walls << -8 * step for step in steps)
    return total.to_bytes(max(len(cells), (total.bit_length() + 7) // 8), "little")[: len(cells)]
