import random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from ratmaze import AStarSolver, Maze, MazeTypeError, MazeValueError, Position, solve
from support import judge
from support.strategies import any_mazes, seeds


def check_cheapest(maze, solver):
    solution = solver.solve(maze)
    judge.check_solution(maze, solution)
    assert solution.cost == pytest.approx(judge.least(maze))
    return solution


def replayed(trace):
    """The cells that were pushed, once the events are known to make sense."""
    waiting, pushed = set(), set()
    for action, position, depth in trace:
        assert (position in waiting) == (action == "pop")
        waiting ^= {position}
        pushed.add(position)
        assert depth == len(waiting)
    return pushed


@given(any_mazes())
def test_finds_a_cheapest_path_and_takes_no_cell_twice(maze):
    for solver in AStarSolver(), AStarSolver(estimate=lambda position: 0):
        solution, trace = check_cheapest(maze, solver), solver.trace(maze)
        assert replayed(trace) == solution.explored | set(solution.path)
        taken = [position for action, position, _ in trace if action == "pop"]
        assert len(set(taken)) == len(taken)
        assert taken[-1] == solution.path[-1] if solution else set(taken) == judge.flood(maze)


@given(any_mazes())
def test_an_estimate_of_0_takes_the_cells_in_order_of_cost(maze):
    costs = nx.shortest_path_length(judge.graph(maze), maze.start, weight="weight")
    trace = AStarSolver(estimate=lambda position: 0).trace(maze)
    taken = [costs[position] for action, position, _ in trace if action == "pop"]
    assert taken == pytest.approx(sorted(taken))


@given(any_mazes(), seeds)
def test_any_estimate_that_is_never_too_high_gives_a_cheapest_path(maze, seed):
    left = nx.multi_source_dijkstra_path_length(judge.graph(maze).reverse(), set(maze.goals))
    rng = random.Random(seed)
    guesses = {cell: left.get(cell, float("inf")) * rng.random() for cell in maze.open_cells()}
    solver = AStarSolver(estimate=guesses.__getitem__)
    solution = check_cheapest(maze, solver)
    assert replayed(solver.trace(maze)) == solution.explored | set(solution.path)


@pytest.mark.parametrize("options", [{}, {"diagonals": "always"}, {"costs": [[0.1] * 70] * 40}])
def test_ties_do_not_spread_it_over_open_ground(options):
    maze = Maze.blank(40, 70, **options)
    taken = [event for event in AStarSolver().trace(maze) if event.action == "pop"]
    assert len(taken) == len(AStarSolver().solve(maze).path)


def test_huge_whole_costs_stay_exact():
    huge = 10**30
    maze = Maze.blank(2, 2, costs=[[huge, huge + 1], [huge, huge]])
    assert AStarSolver().solve(maze).cost == 2 * huge


def test_the_estimate_gets_positions_and_may_give_numpy_numbers():
    asked = []
    solver = AStarSolver(estimate=lambda at: asked.append(at) or np.uint8(255))
    assert solve([[0, 0, 0]], solver=solver).steps == 2
    assert [(type(at), at) for at in asked] == [(Position, (0, 1)), (Position, (0, 2))]


def test_bad_estimates():
    with pytest.raises(MazeTypeError, match="function of a position"):
        AStarSolver(estimate=0)
    for value, error in (None, MazeTypeError), (-1, MazeValueError), (np.nan, MazeValueError):
        with pytest.raises(error, match=r"the estimate for \(0, 1\) must be"):
            solve([[0, 0]], solver=AStarSolver(estimate=lambda _, value=value: value))


def test_an_estimate_too_large_for_a_float():
    solver = AStarSolver(estimate=lambda position: 10**400)
    assert "bits" in str(solver.trace(Maze([[0, 0]])))
    with pytest.raises(MazeValueError, match=r"the estimate for \(0, 1\) must be from 0 to 1.79"):
        solve([[0, 0]], costs=[[1, 1.5]], solver=solver)
