import pytest
from hypothesis import given, settings

from ratmaze import (
    BreadthFirstSolver,
    DepthFirstSolver,
    Maze,
    ShortestPathSolver,
    count_shortest_paths,
    distances,
    shortest_path,
    solve,
)
from support import judge
from support.data import cases
from support.strategies import mazes


@settings(max_examples=300)
@given(mazes(side=14))
def test_finds_the_least_cost(maze):
    solution = shortest_path(maze)
    judge.check_solution(maze, solution)
    assert (solution.cost or 0) == pytest.approx(judge.least(maze) or 0, rel=1e-9)
    assert solution.explored is None
    assert solution == solve(maze, solver=ShortestPathSolver())


@given(mazes(rules=["never"], prices=[None, [1.0, 2.0], [3, 1000], [5]]))
def test_whole_costs_give_ints(maze):
    results = [shortest_path(maze).cost or 0, *distances(maze).values()]
    assert {type(result) for result in results} == {int}


def test_huge_whole_costs_stay_exact():
    maze = Maze.blank(1, 3, costs=[[1, 2**70, 1]])
    assert shortest_path(maze).cost == distances(maze)[0, 2] == 2**70 + 1


@pytest.mark.parametrize("case", cases("pitfalls"), ids=lambda case: case["about"])
def test_pitfalls(case):
    cells = {(r, c): x for r, line in enumerate(case["maze"]) for c, x in enumerate(line)}
    maze = Maze(
        [[symbol == "#" for symbol in line] for line in case["maze"]],
        start=next(place for place, symbol in cells.items() if symbol == "S"),
        goal=[place for place, symbol in cells.items() if symbol == "G"],
        diagonals=case.get("diagonals", "never"),
        costs=case.get("costs"),
    )
    assert shortest_path(maze).cost == pytest.approx(case["least_cost"])
    assert bool(count_shortest_paths(maze)) == (case["least_cost"] is not None)
    for solver in DepthFirstSolver(), BreadthFirstSolver(), ShortestPathSolver():
        judge.check_solution(maze, solver.solve(maze))
