"""Whether the search loops run in the interpreter or as machine code.

`accelerate` may switch the mode at any moment, from any thread. So a search reads `compiled` once,
when it begins, and passes that value on.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import attrs

from ratmaze._core.moves import Problem

if TYPE_CHECKING:
    from ratmaze._search.best_first import BestFirstSearch, Graph


@attrs.frozen(eq=False)
class CompiledLoops:
    """The entry points of the machine code. `ratmaze._compiled` makes them."""

    #: Runs `backtrack`, given the order of the directions. Returns the path and the visited marks.
    run_rat: Callable[[Problem, tuple[int, ...]], tuple[Sequence[int], bytearray]]
    #: Converts cell costs to an array of floats, so that one compiled loop serves all but bytes.
    convert_costs: Callable[[Sequence[float]], Sequence[float]]
    #: Converts a graph to the form that a compiled search takes. The tables are not copied.
    convert_graph: "Callable[[Graph], Graph]"
    #: Like `best_first.new_search`, but the methods of the result are compiled.
    new_search: "Callable[..., BestFirstSearch]"


#: None, except after `accelerate`.
compiled: CompiledLoops | None = None
