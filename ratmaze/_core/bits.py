"""Treat a whole grid as one big integer, so that a single operation acts on every cell."""

from collections.abc import Iterable, Sequence

_OPEN_AS_ONE = bytes.maketrans(b"\0\1", b"10")
_ONE_AS_OPEN = bytes.maketrans(b"10", b"\0\1")


def open_bits(cells: bytes, *, from_the_end: bool = False) -> int:
    """The integer whose bit `i` is set where the `i`-th cell is open."""
    return int((cells if from_the_end else cells[::-1]).translate(_OPEN_AS_ONE), 2)


def cells_from(bits: int, length: int) -> bytes:
    """The inverse of `open_bits`: `length` cells, open where the bit is set."""
    return format(bits, f"0{length}b").encode()[::-1].translate(_ONE_AS_OPEN)


def interleave(planes: Sequence[int], length: int) -> bytearray:
    """Turn up to 8 bit planes into `length` bytes.

    Bit `k` of byte `i` is bit `i` of ``planes[k]``. Each round builds every eighth byte.
    """
    groups = length // 8 + 1
    lowest_bits = int.from_bytes(b"\1" * groups)
    masks = [lowest_bits << bit for bit in range(len(planes))]
    result = bytearray(8 * groups)
    for first_byte in range(8):
        gathered = 0
        for bit, plane in enumerate(planes):
            shifted = (
                plane >> (first_byte - bit) if first_byte > bit else plane << (bit - first_byte)
            )
            gathered |= shifted & masks[bit]
        result[first_byte::8] = gathered.to_bytes(groups, "little")
    del result[length:]
    return result


def count_walls_at(cells: bytes | bytearray, steps: Iterable[int]) -> bytes:
    """For each cell, the number of walls at these steps from it.

    The cells are the base-256 digits of one integer, so a step is a shift. The counts are below
    256, so a sum never carries into the next cell.
    """
    walls = int.from_bytes(cells, "little")
    total = sum(walls >> (8 * step) if step >= 0 else walls << (-8 * step) for step in steps)
    return total.to_bytes(max(len(cells), (total.bit_length() + 7) // 8), "little")[: len(cells)]
