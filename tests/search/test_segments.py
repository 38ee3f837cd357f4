import pytest
from hypothesis import assume, given, settings

from ratmaze import Maze, shortest_path
from ratmaze._search.choice import GENERAL
from ratmaze._search.segments import by_segments
from ratmaze.cells import positions_of
from ratmaze.maze import problem_of
from support import judge
from support.strategies import any_mazes


@settings(max_examples=4 * settings().max_examples)
@given(any_mazes(7) | any_mazes(5, cost_lists=[[1e-20, 1e-20, 1e-20, 1]]))
def test_segments_make_a_cheapest_path(maze):
    problem = problem_of(maze)
    assume(problem.moves.few_jumps is not None)
    search = by_segments(GENERAL, problem)
    with pytest.raises(StopIteration) as finished:  # noqa: PT012
        while True:
            next(search)
    path = list(positions_of(finished.value.value, problem.grid.width))
    assert (judge.check_path(maze, path) if path else None) == pytest.approx(judge.least_cost(maze))


def test_a_loop_that_costs_less_than_rounding_is_cut_out():
    tiny = 1e-20
    costs = [[tiny, tiny], [tiny, tiny], [1, 1], [0, tiny]]
    maze = Maze([[0, 0], [0, 0], [0, 0], [1, 0]], goal=(2, 0), wrap="vertical", costs=costs)
    assert judge.check_path(maze, shortest_path(maze).path) == 1
