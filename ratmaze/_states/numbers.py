"""The numbers that a user's functions give, and when two costs count as equal."""

from decimal import Decimal
from fractions import Fraction
from math import inf
from numbers import Rational, Real
from typing import Any

from ratmaze._core.costs import TIE
from ratmaze._guards.checks import show
from ratmaze.errors import MazeTypeError, MazeValueError

SLACK = 1 + TIE
# Up to this, adding a float to a whole number cannot blur it with the next one.
_MOST_EXACT = 2**50


def ties_or_beats(cost: Any, other: Any) -> bool:
    """Whether a cost is at most another: exactly, unless either is a float."""
    return bool(cost <= other or (float in (type(cost), type(other)) and cost <= other * SLACK))


def plain_number(value: Any) -> Any:
    """A number as an ``int``, a ``float`` or a ``Fraction``; None for anything else."""
    if getattr(value, "shape", None) == ():
        value = value.item()  # NumPy's scalars would overflow or round in their own types
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Rational) or (isinstance(value, Decimal) and value.is_finite()):
        return value if type(value) is Fraction else Fraction(value)
    return float(value) if isinstance(value, Real | Decimal) else None


def checked_cost(state: object, near: object, cost: object) -> Any:
    number = plain_number(cost)
    if number is None or not 0 <= number < inf:
        raise (MazeTypeError if number is None else MazeValueError)(
            f"the move from {show(state)} to {show(near)} costs {show(cost)}; moves must give "
            "pairs of (next_state, cost), each cost a finite number, 0 or more"
        )
    return number


def with_estimate(paid: Any, state: object, estimate: Any) -> Any:
    """A cost so far plus the estimate of the rest, as exact as the cost is."""
    if type(estimate) not in (int, float) or not estimate >= 0:
        number = plain_number(estimate)
        if number is None or number != number:
            raise (MazeTypeError if number is None else MazeValueError)(
                f"the estimate for {show(state)} is {show(estimate)}; it must be a number"
            )
        estimate = max(number, 0)
    if type(estimate) is float and type(paid) is not float:
        if estimate == inf:
            return inf
        if type(paid) is not int or paid > _MOST_EXACT:
            return paid + Fraction(estimate)
    try:
        return paid + estimate
    except OverflowError:
        raise too_large(state) from None


def too_large(state: object) -> MazeValueError:
    return MazeValueError(
        f"the cost of {show(state)} adds a float to a number that is too large for one; give every "
        "cost and estimate as an int or a Fraction"
    )
