"""Check, add and compare the numbers that the user's functions give.

Integers and fractions stay exact at any size. Floats are compared with a tolerance, because two
sums of the same costs can round differently.
"""

from decimal import Decimal
from fractions import Fraction
from math import inf
from numbers import Rational, Real
from typing import Any

from ratmaze._core.costs import MAX_COST, TIE_TOLERANCE
from ratmaze._guards.checks import show
from ratmaze._states.query import Cost, State
from ratmaze.errors import MazeTypeError, MazeValueError

# Up to this size, an integer plus a float is precise enough as a float. Above it, rounding could
# give two different costs the same sum.
_MAX_EXACT_INTEGER = 2**50


def plain_number(value: Any) -> Cost | None:
    """A number as an ``int``, a ``float`` or a ``Fraction``; None for anything else."""
    if getattr(value, "shape", None) == ():
        value = value.item()  # NumPy's scalars would overflow or round in their own types
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Rational) or (isinstance(value, Decimal) and value.is_finite()):
        return value if type(value) is Fraction else Fraction(value)
    return float(value) if isinstance(value, Real | Decimal) else None


def checked_cost(state: State, neighbor: State, cost: object) -> Cost:
    """The cost of a move as a plain number. It must be finite and not negative."""
    number = plain_number(cost)
    if number is None or not 0 <= number < inf:
        error = MazeTypeError if number is None else MazeValueError
        raise error(
            f"the move from {show(state)} to {show(neighbor)} costs {show(cost)}; moves must give "
            "pairs of (next_state, cost), each cost a finite number, 0 or more"
        )
    return number


def is_at_most(cost: Cost, other: Cost) -> bool:
    """Whether ``cost <= other``. If either is a float, they tie within `TIE_TOLERANCE`."""
    if cost <= other:
        return True
    return float in (type(cost), type(other)) and cost <= other * (1 + TIE_TOLERANCE)


def with_tolerance(cost: Cost) -> Cost:
    """The greatest cost that ties with this one. A cost too large for a float is not changed."""
    return cost * (1 + TIE_TOLERANCE) if cost < MAX_COST else cost


def add_estimate(cost_so_far: Cost, state: State, estimate: Any) -> Cost:
    """The key of a state in A*. It is exact if the cost is, even when the estimate is a float.

    :param estimate: What the heuristic gave for the state. A negative value counts as 0.
    """
    if type(estimate) in (int, float) and estimate >= 0:
        remaining: Cost = estimate
    else:
        remaining = _checked_estimate(state, estimate)
    if type(remaining) is float and type(cost_so_far) is not float:
        if remaining == inf:
            return inf
        # A Fraction or a huge integer would be rounded by adding a float, so add a Fraction.
        if type(cost_so_far) is not int or cost_so_far > _MAX_EXACT_INTEGER:
            return cost_so_far + Fraction(remaining)
    try:
        return cost_so_far + remaining
    except OverflowError:
        raise overflow_error(state) from None


def _checked_estimate(state: State, estimate: object) -> Cost:
    number = plain_number(estimate)
    is_nan = number != number  # math.isnan would overflow on a huge integer
    if number is None or is_nan:
        error = MazeTypeError if number is None else MazeValueError
        raise error(f"the estimate for {show(state)} is {show(estimate)}; it must be a number")
    return max(number, 0)


def overflow_error(state: State) -> MazeValueError:
    return MazeValueError(
        f"the cost of {show(state)} adds a float to a number that is too large for a float; give "
        "every cost and estimate as an int or a Fraction"
    )
