"""Have Numba compile the search loops, from the same source that the interpreter runs."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from ratmaze._core.ways import WAYS, walls_around_cell
from ratmaze._guards import checks
from ratmaze._guards.extras import require
from ratmaze._search import COMPILED
from ratmaze._search.best_first import INDEXES, kind_of, settle, way_back
from ratmaze._search.cost_search import CostSearch
from ratmaze.maze import Maze, problem_of
from ratmaze.solvers.depth_first import backtrack


def accelerate(on: bool = True, /) -> None:
    """Compile the search loops with Numba, for this process; or with ``False``, stop using them.

    It speeds up :func:`solve`, :func:`shortest_path`, :func:`distances`, :func:`approach` and the
    counts of paths; :doc:`/performance` has the figures. It compiles there and then, so no search
    waits for it. That takes some seconds the first time, and then comes from Numba's cache.

    Costs are the same either way, and so is the rat's route. Among equally cheap paths the choice
    may differ. A compiled search lets other threads run. For a process pool, pass this function as
    its ``initializer``.

    :raises MissingExtraError: Without the ``fast`` extra.

    >>> accelerate()
    >>> shortest_path(Maze.from_costs([[1, 9, 1], [1, 1, 1]]), goal=(0, 2)).cost
    4
    >>> accelerate(False)
    """
    if not checks.bit("the argument of accelerate", on):
        COMPILED.clear()
        return
    require("numba", "accelerate() needs Numba", "numba", "fast")
    COMPILED.update(_compiled_loops())
    # Each way of storing prices is compiled apart, on its first use.
    for price in 1, 1000, 0.5:
        problem = problem_of(Maze.blank(1, 2, costs=[[price, price]]))
        search = CostSearch(problem.moves, {problem.start: 0}, problem.goals)
        search.advance()
    search.path()
    COMPILED[backtrack](problem, WAYS)


@cache
def _compiled_loops() -> dict[Callable[..., Any], Callable[..., Any]]:
    from numba import njit, uint32
    from numba.extending import register_jitable

    from ratmaze._compiled.rat import backtrack_on_private_stack, run_rat

    options = {"error_model": "numpy", "locals": dict.fromkeys(INDEXES.split(), uint32)}

    def compiled(loop: Callable[..., Any]) -> Any:
        compiler = partial(njit, loop, nogil=True, **options)
        try:
            return compiler(cache=True)
        except RuntimeError:  # Numba found no folder that it may write its cache to
            return compiler()

    for part in walls_around_cell, kind_of, backtrack:
        register_jitable(forceinline=True, **options)(part)
    rat = partial(run_rat, compiled(backtrack_on_private_stack))
    return {settle: compiled(settle), way_back: compiled(way_back), backtrack: rat}
