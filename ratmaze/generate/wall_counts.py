"""Count the walls around every cell at once."""

from collections.abc import Iterable


def walls_at(cells: bytes | bytearray, steps: Iterable[int]) -> bytes:
    """For each cell, the number of walls at these steps from it.

    The cells are the base-256 digits of one integer, so a step is a shift and no sum carries.
    """
    walls = int.from_bytes(cells, "little")
    total = sum(walls >> 8 * step if step >= 0 else walls << -8 * step for step in steps)
    return total.to_bytes(max(len(cells), (total.bit_length() + 7) // 8), "little")[: len(cells)]
