"""The one form that every way of finding a cheapest path has."""

from collections.abc import Callable, Generator
from math import inf
from typing import NamedTuple, TypeAlias

from ratmaze._core.moves import Moves, Problem

#: A search under way. So that it can be paused or dropped, it yields the work that it has just done
#: or is about to do, and a length that it now knows no path to undercut, or 0. It returns a
#: cheapest path, an empty list if there is no route, or None if it finds that the maze does not
#: suit it.
#:
#: The unit of work is the time that breadth-first search takes to visit a cell. Work is charged as
#: if nothing were cached, so that a question gets the same path whatever was asked before.
Search: TypeAlias = Generator[tuple[float, float], None, list[int] | None]

#: A search may save up this much work before it yields, which makes the yields cost next to
#: nothing.
WORK_PER_YIELD = 400
#: How many times as fast a loop runs when it is compiled.
COMPILED_GAIN = 20


class Method(NamedTuple):
    name: str
    #: The options that it honours, from ``Moves.in_force``. Any other keeps it out.
    knows: frozenset[str]
    #: Whether the map suits it.
    suits: Callable[[Moves], object]
    #: The start of its problem is never a goal.
    search: Callable[[Problem], Search]
    #: The work that it may spend before the next method gets a turn. It is told the length that
    #: the path is known to have at least.
    allowance: Callable[[Problem, float], float] = lambda _problem, _apart: inf
    #: The work that it spends for each cell of the grid, however near the goal is.
    setup: float = 0
    #: Whether it is given one goal at a time, and no wrap or portal: see `segments`.
    one_goal: bool = False
