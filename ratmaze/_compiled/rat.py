"""Run `backtrack` as machine code, on a private stack."""

import threading
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy
from numpy.typing import NDArray

from ratmaze._compiled.stack import new_stack
from ratmaze._core.moves import Problem, regular_moves
from ratmaze._core.rules import Rules
from ratmaze.solvers.depth_first import backtrack

# Machine code cannot be interrupted by Ctrl-C, and this loop cannot pause. So in a maze that is
# larger than this it runs in a thread, while its caller waits and can be interrupted.
_MAX_CELLS_WITHOUT_THREAD = 4_000_000


def backtrack_on_private_stack(
    start: int, goals: Any, visited: bytearray, wall_masks: Any, steps: Any
) -> Any:
    """The function that Numba compiles. It returns the path as an array."""
    stack = new_stack(len(visited))  # no cell is pushed twice
    backtrack(stack, start, set(goals), visited, wall_masks, steps)
    return stack.items[: stack.size]


def run_rat(
    loop: Callable[..., NDArray[numpy.int32]], problem: Problem, order: tuple[int, ...]
) -> tuple[Sequence[int], bytearray]:
    """Call the compiled `loop`, and return the path and the visited marks."""
    grid = problem.grid
    visited = bytearray(grid.cells)
    wall_masks, _ = problem.moves.steps(order=order)
    # Where the walls around a cell do not change its moves, the cells serve as their own masks.
    mask_count = 1 if wall_masks is grid.cells else 256
    steps = _padded_steps(grid.width, problem.moves.rules, order, mask_count)
    search = partial(loop, problem.start, array("q", problem.goals), visited, wall_masks, steps)
    path = search() if len(visited) <= _MAX_CELLS_WITHOUT_THREAD else _call_in_thread(search)
    return array("i", path.tobytes()), visited


def _call_in_thread(search: Callable[[], NDArray[numpy.int32]]) -> NDArray[numpy.int32]:
    paths: list[NDArray[numpy.int32]] = []
    errors: list[Exception] = []

    def run() -> None:
        try:
            paths.append(search())
        except MemoryError as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)  # on Windows, a wait with no timeout ignores Ctrl-C
    if errors:
        raise errors[0]
    return paths[0]


@lru_cache
def _padded_steps(
    width: int, rules: Rules, order: tuple[int, ...], mask_count: int
) -> NDArray[numpy.int64]:
    """The steps for each wall mask, as the rows of an array.

    Short rows are padded with 0. That step leads to the cell itself, which is visited already.
    """
    moves = regular_moves(width, rules, False, order)
    steps = numpy.zeros((mask_count, len(moves[0])), numpy.int64)
    for mask, row in enumerate(steps):
        row[: len(moves[mask])] = [step for step, _, _ in moves[mask]]
    return steps
