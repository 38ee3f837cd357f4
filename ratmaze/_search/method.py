"""The one form that every method of finding a cheapest path has. `choice` picks among them."""

from collections.abc import Callable, Generator
from math import inf
from typing import NamedTuple, TypeAlias

from ratmaze._core.moves import Moves, Problem

#: A search that is under way. It is a generator, so that it can be paused or dropped.
#:
#: It yields two numbers: the work that it has just done or is about to do, and a lower bound on the
#: length of the path, or 0 if it knows none. It returns a cheapest path, or an empty list if there
#: is no route, or None if it finds that the maze does not suit it.
#:
#: The unit of work is the time that breadth-first search takes to visit one cell. Work is counted
#: as if nothing were cached, so that a query gets the same path whatever was asked before.
Search: TypeAlias = Generator[tuple[float, float], None, list[int] | None]

#: A search may do this much work before it yields, so that yielding takes almost none of its time.
WORK_PER_YIELD = 400
#: How many times as fast a loop runs when it is compiled.
COMPILED_GAIN = 20


class Method(NamedTuple):
    name: str
    #: The options that it supports, from ``Moves.active_options``. It is not used with any other.
    supported_rules: frozenset[str]
    #: Whether it is likely to be fast on this map.
    suits: Callable[[Moves], object]
    #: Begins a search. The start of the problem is never a goal.
    search: Callable[[Problem], Search]
    #: The work that it may spend before the next method gets a turn, given the problem and a lower
    #: bound on the length of the path.
    allowance: Callable[[Problem, float], float] = lambda _problem, _min_length: inf
    #: The work that it spends for each cell of the grid, however near the goal is.
    setup: float = 0
    #: Whether it is given one goal at a time, and no wrap or portal; see `segments`.
    one_goal: bool = False
