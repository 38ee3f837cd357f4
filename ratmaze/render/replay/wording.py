"""How a replay writes positions, directions and costs."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ratmaze._guards.checks import show
from ratmaze.cells import position_of
from ratmaze.geometry import Direction

_MAX_CACHED = 1 << 13  # a table lists the same few thousand positions and numbers many times
# Above this, `rounded_sum` rounds each number alone: such a float has no decimals, or is infinite.
_MAX_ADJUSTED_TOTAL = 1e15


class RoundedSum(NamedTuple):
    """A*'s f = g + h, as text."""

    cost: str
    estimate: str
    total: str


@lru_cache(_MAX_CACHED)
def position_text(cell: int, width: int) -> str:
    return str(tuple(position_of(cell, width)))


def direction_text(direction: Direction) -> str:
    return direction.name.lower().replace("_", "-")


@lru_cache(_MAX_CACHED, typed=True)
def rounded(number: float) -> str:
    """A cost or an estimate, with few enough digits to be read at a glance."""
    if isinstance(number, int):
        return show(number)
    return f"{number:.2g}" if number < 1 else f"{round(number, 2):g}"


@lru_cache(_MAX_CACHED, typed=True)
def rounded_sum(cost: float, estimate: float) -> RoundedSum:
    """Three numbers that add up as they are written.

    Rounding each on its own would give 1.41+2.41=3.83. The estimate absorbs the difference, since
    changing the total would make a correctly sorted queue look out of order.
    """
    total = cost + estimate
    if isinstance(total, int) or total > _MAX_ADJUSTED_TOTAL:
        return RoundedSum(rounded(cost), rounded(estimate), rounded(total))
    cost_text, total_text = rounded(float(cost)), rounded(total)
    difference = Fraction(total_text) - Fraction(cost_text)
    return RoundedSum(cost_text, f"{float(difference):.12g}", total_text)
