"""Have Numba compile the search loops, from the same source that the interpreter runs."""

from ratmaze._guards import checks
from ratmaze._guards.extras import require
from ratmaze._search import mode


def accelerate(on: bool = True, /) -> None:
    """Compile the search loops with Numba, for this process; or with ``False``, stop using them.

    It speeds up :func:`solve`, :func:`shortest_path`, :func:`distances`, :func:`approach` and the
    counts of paths; :doc:`/performance` has the figures. It compiles at once, so no search
    waits for it. That takes some seconds the first time. Later processes load the result from
    Numba's cache, and compile again only if that is outdated, damaged or cannot be written.

    Costs are the same either way, and so is the rat's route. Among equally cheap paths the choice
    may differ. A compiled search lets other threads run, and a search that is under way keeps the
    mode that it began in. For a process pool, pass this function as its ``initializer``.

    :raises MissingExtraError: Without the ``fast`` extra.

    >>> accelerate()
    >>> shortest_path(Maze.from_costs([[1, 9, 1], [1, 1, 1]]), goal=(0, 2)).cost
    4
    >>> accelerate(False)
    """
    if not checks.bit("the argument of accelerate", on):
        mode.compiled = None
        return
    require("numba", "accelerate() needs Numba", "numba", "fast")
    from ratmaze._compiled.loops import compiled_loops  # this imports Numba

    mode.compiled = compiled_loops()
