"""Have Numba compile the search loops, from the same source that the interpreter runs."""

import threading
from array import array
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import Any

from ratmaze._core.moves import Problem, regular_moves
from ratmaze._core.rules import Rules
from ratmaze._core.ways import WAYS, walls_around_cell
from ratmaze._guards import checks
from ratmaze._guards.extras import require
from ratmaze._search import COMPILED
from ratmaze._search.best_first import INDEXES, kind_of, settle, way_back
from ratmaze._search.cost_search import CostSearch
from ratmaze.maze import Maze, problem_of
from ratmaze.solvers.depth_first import backtrack

# The rat cannot pause, so in a larger maze it runs in a thread, and its caller hears Ctrl-C.
_MOST_CELLS_UNBROKEN = 4_000_000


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

    options = {"error_model": "numpy", "locals": dict.fromkeys(INDEXES.split(), uint32)}

    def compiled(loop: Callable[..., Any]) -> Any:
        compiler = partial(njit, loop, nogil=True, **options)
        try:
            return compiler(cache=True)
        except RuntimeError:  # Numba found no folder that it may write its cache to
            return compiler()

    for part in walls_around_cell, kind_of, backtrack:
        register_jitable(forceinline=True, **options)(part)
    rat = partial(_run_rat, compiled(_on_a_private_stack))
    return {settle: compiled(settle), way_back: compiled(way_back), backtrack: rat}


def _on_a_private_stack(visited: Any, start: int, goals: Any, kinds: Any, steps: Any) -> list[int]:
    trail = [start]  # Numba must see an item to know the type of a list
    backtrack(visited, start, set(goals), kinds, steps, trail)
    return trail


def _run_rat(
    loop: Callable[..., list[int]], problem: Problem, order: tuple[int, ...]
) -> tuple[Sequence[int], bytearray]:
    grid, moves, start, goals = problem
    visited, kinds = bytearray(grid.cells), moves.steps(order=order)[0]
    steps = _padded_steps(grid.width, moves.rules, order, 1 if kinds is grid.cells else 256)
    search = partial(loop, visited, start, array("q", goals), kinds, steps)
    if len(visited) <= _MOST_CELLS_UNBROKEN:
        return search(), visited
    found: list[list[int]] = []
    thread = threading.Thread(target=lambda: found.append(search()), daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)  # on Windows, a wait with no end is deaf to Ctrl-C
    return found[0], visited


@lru_cache
def _padded_steps(width: int, rules: Rules, order: tuple[int, ...], kinds: int) -> Any:
    """The steps of each kind, in rows of one length. A step of 0 leads to a cell just visited."""
    import numpy

    moves = regular_moves(width, rules, False, order)
    steps = numpy.zeros((kinds, len(moves[0])), "q")
    for kind, row in enumerate(steps):
        row[: len(moves[kind])] = [step for step, _, _ in moves[kind]]
    return steps
