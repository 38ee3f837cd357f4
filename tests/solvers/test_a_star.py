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
    assert solution.cost == pytest.approx(judge.least_cost(maze))
    return solution


def pushed_cells(trace):
    """The cells that were pushed. It also checks that each event is possible."""
    queued, pushed = set(), set()
    for action, position, depth in trace:
        assert (position in queued) == (action == "pop")
        queued ^= {position}
        pushed.add(position)
        assert depth == len(queued)
    return pushed


@given(any_mazes())
def test_finds_a_cheapest_path_and_expands_no_cell_twice(maze):
    for solver in AStarSolver(), AStarSolver(estimate=lambda position: 0):
        solution, trace = check_cheapest(maze, solver), solver.trace(maze)
        assert pushed_cells(trace) == solution.explored | set(solution.path)
        expanded = [position for action, position, _ in trace if action == "pop"]
        assert len(set(expanded)) == len(expanded)
        if solution:
            assert expanded[-1] == solution.path[-1]
        else:
            assert set(expanded) == judge.reachable(maze)


@given(any_mazes())
def test_a_heuristic_of_0_expands_the_cells_in_order_of_cost(maze):
    costs = nx.shortest_path_length(judge.graph(maze), maze.start, weight="weight")
    trace = AStarSolver(estimate=lambda position: 0).trace(maze)
    expanded = [costs[position] for action, position, _ in trace if action == "pop"]
    assert expanded == pytest.approx(sorted(expanded))


@given(any_mazes(), seeds)
def test_any_admissible_heuristic_gives_a_cheapest_path(maze, seed):
    to_goal = nx.multi_source_dijkstra_path_length(judge.graph(maze).reverse(), set(maze.goals))
    rng = random.Random(seed)
    estimates = {cell: to_goal.get(cell, float("inf")) * rng.random() for cell in maze.open_cells()}
    solver = AStarSolver(estimate=estimates.__getitem__)
    solution = check_cheapest(maze, solver)
    assert pushed_cells(solver.trace(maze)) == solution.explored | set(solution.path)


@pytest.mark.parametrize("options", [{}, {"diagonals": "always"}, {"costs": [[0.1] * 70] * 40}])
def test_with_no_walls_it_expands_only_the_cells_of_its_path(options):
    maze = Maze.blank(40, 70, **options)
    expanded = [event for event in AStarSolver().trace(maze) if event.action == "pop"]
    assert len(expanded) == len(AStarSolver().solve(maze).path)


def test_huge_integer_costs_stay_exact():
    huge = 10**30
    maze = Maze.blank(2, 2, costs=[[huge, huge + 1], [huge, huge]])
    assert AStarSolver().solve(maze).cost == 2 * huge


def test_the_heuristic_gets_positions_and_may_give_numpy_numbers():
    asked = []
    solver = AStarSolver(estimate=lambda at: asked.append(at) or np.uint8(255))
    assert solve([[0, 0, 0]], solver=solver).steps == 2
    assert [(type(at), at) for at in asked] == [(Position, (0, 1)), (Position, (0, 2))]


def test_bad_heuristics():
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
