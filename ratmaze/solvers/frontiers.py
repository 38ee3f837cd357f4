"""The kinds of frontier that a search may keep, and the words for each."""

from typing import Literal, NamedTuple


class Frontier(NamedTuple):
    """Where a search keeps the cells that wait for it."""

    #: Empty for a search whose frontier is not known.
    name: str
    #: Which cell a pop takes.
    takes: Literal["newest", "oldest", "any"]
    #: The order in which its cells are listed.
    order: str
    why_pushed: str
    why_popped: str
    #: Whether its cells are always the path so far.
    is_path: bool = False
    #: How the library's own solver works it, for a student to follow.
    rule: str = ""


_JOINS = "a cell that must wait for its turn"

PATH_STACK = Frontier(
    "Stack",
    "newest",
    "top first",
    "an open cell that the rat has not visited",
    "a dead end, so the rat backs up",
    is_path=True,
    rule="Push the first open neighbour of the top cell that has not been pushed before. If there "
    "is none, pop. Stop on pushing a goal.",
)
STACK = Frontier("Stack", "newest", "top first", _JOINS, "the cell that came last")
QUEUE = Frontier(
    "Queue",
    "oldest",
    "front first",
    _JOINS,
    "the cell that has waited longest",
    rule="Pop the front cell, and push each of its open neighbours that has not been pushed "
    "before. A cell that is as many steps from the start as the nearest goal pushes none. Stop on "
    "popping a goal.",
)
PRIORITY_QUEUE = Frontier(
    "Priority queue",
    "any",
    "by cost + estimate",
    _JOINS,
    "the cell with the least cost plus estimate",
    rule="Pop the first cell; of equals, the one with the least estimate, then the first in "
    "reading order. Push each of its open neighbours that is new. A cheaper way to a cell lowers "
    "its cost if it is waiting, and pushes it again if not. Stop on popping a goal.",
)
#: A priority queue whose estimates are all 0.
BY_COST = PRIORITY_QUEUE._replace(
    order="by cost",
    why_popped="the cell with the least cost",
    rule=PRIORITY_QUEUE.rule.replace("the one with the least estimate, then ", ""),
)
OTHER = Frontier("Frontier", "any", "next to go first", _JOINS, "the solver's choice")
UNKNOWN = Frontier("", "any", "", "the next cell that the solver explored", "")
