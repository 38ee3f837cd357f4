import pytest
from hypothesis import assume, given, settings

from ratmaze._search.choice import GENERAL
from ratmaze._search.legs import by_legs
from ratmaze.cells import positions_of
from ratmaze.maze import problem_of
from support import judge
from support.strategies import any_mazes


@settings(max_examples=4 * settings().max_examples)
@given(any_mazes(7))
def test_legs_make_a_cheapest_path(maze):
    problem = problem_of(maze)
    assume(problem.moves.few_jumps is not None)
    search = by_legs(GENERAL, problem)
    with pytest.raises(StopIteration) as finished:  # noqa: PT012
        while True:
            next(search)
    path = list(positions_of(finished.value.value, problem.grid.width))
    assert (judge.check_path(maze, path) if path else None) == pytest.approx(judge.least(maze))
