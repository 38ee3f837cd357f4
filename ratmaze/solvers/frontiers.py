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


_JOINS = "a cell that must wait for its turn"

PATH_STACK = Frontier(
    "Stack",
    "newest",
    "top first",
    "an open cell that the rat has not visited",
    "a dead end, so the rat backs up",
    is_path=True,
)
STACK = Frontier("Stack", "newest", "top first", _JOINS, "the cell that came last")
QUEUE = Frontier("Queue", "oldest", "front first", _JOINS, "the cell that has waited longest")
PRIORITY_QUEUE = Frontier(
    "Priority queue",
    "any",
    "in the order in which they will be taken",
    _JOINS,
    "the cell with the least cost plus estimate",
)
OTHER = PRIORITY_QUEUE._replace(name="Frontier", why_popped="the solver's choice")
UNKNOWN = Frontier("", "any", "", "the next cell that the solver explored", "")
