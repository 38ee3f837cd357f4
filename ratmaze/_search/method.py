"""The one form that every way of finding a cheapest path has."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeAlias

from ratmaze._core.problem import Problem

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


class Method(NamedTuple):
    name: str
    #: The options that it honours, from ``Moves.in_force``. Any other keeps it out.
    knows: frozenset[str]
    #: The work that it may spend before the next method gets a turn, or 0 if the problem does not
    #: suit it. It is told the length that the path is known to have at least.
    allowance: Callable[[Problem, float], float]
    #: The start of its problem is never a goal.
    search: Callable[[Problem], Search]
    #: Whether it is given one goal at a time, and no wrap or portal: see `legs`.
    one_goal: bool = False
