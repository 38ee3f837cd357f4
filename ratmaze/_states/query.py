"""The arguments of a search over states."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

#: Anything hashable that the user chooses.
State: TypeAlias = Any
#: A number after it has been checked. An ``int`` or a ``Fraction`` is exact.
Cost: TypeAlias = int | float | Fraction
#: What the user's function gives for one state. Each item should be a pair (next state, cost).
UserMoves: TypeAlias = Iterable[Any]


class Query(NamedTuple):
    """The arguments of `ratmaze.search`, after they have been checked."""

    start: State
    moves: Callable[[State], UserMoves]
    #: A state, or a function that says whether a state is a goal; None for no goal.
    goal: State | Callable[[State], object] | None
    heuristic: Callable[[State], object] | None
    max_cost: Cost | None
    max_states: int
