"""Compile all the loops, or load them from Numba's cache."""

from collections.abc import Sequence
from functools import cache, partial
from typing import cast

import numpy

from ratmaze._compiled import search
from ratmaze._compiled.compiler import Compiler, allow_calls_to, build_with_cache
from ratmaze._compiled.rat import backtrack_on_private_stack, run_rat
from ratmaze._core.directions import DIRECTION_INDEXES
from ratmaze._search import best_first, cost_search
from ratmaze._search.mode import CompiledLoops
from ratmaze._search.search_pool import SearchPool
from ratmaze.maze import Maze, problem_of
from ratmaze.solvers.depth_first import backtrack

allow_calls_to(backtrack, inline=True)


@cache
def compiled_loops() -> CompiledLoops:
    return build_with_cache(_compile_all)


def _compile_all(compiler: Compiler) -> CompiledLoops:
    for name in search.ENTRY_METHODS:
        method = getattr(best_first.BestFirstSearch, name)
        setattr(search.CompiledSearch, name, compiler.compile(method))
    new_graph = compiler.compile(search.new_graph)
    loops = CompiledLoops(
        run_rat=partial(run_rat, compiler.compile(backtrack_on_private_stack)),
        convert_costs=_as_float_array,
        convert_graph=lambda graph: new_graph(*search.fields_of_graph(graph)),
        new_search=compiler.compile(best_first.new_search),
    )
    _call_each_loop(loops)
    return loops


def _as_float_array(costs: Sequence[float]) -> Sequence[float]:
    return cast(Sequence[float], numpy.asarray(costs, float))


def _call_each_loop(loops: CompiledLoops) -> None:
    """Numba compiles a function at its first call with each set of types. Make all those calls."""
    for cost in 1, 0.5:  # compiled code reads costs as bytes or as floats
        problem = problem_of(Maze.blank(1, 2, costs=[[cost, cost]]))
        cost_search.a_star_in_one_call(problem, loops)
        list(cost_search.a_star(problem, loops))
    search = SearchPool(1, loops).borrow()
    search.get_min_key()
    search.get_log()
    loops.run_rat(problem, DIRECTION_INDEXES)
