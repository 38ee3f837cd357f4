import copy
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratmaze import (
    BreadthFirstSolver,
    DepthFirstSolver,
    Maze,
    ShortestPathSolver,
    count_shortest_paths,
    distances,
    generate,
    shortest_path,
    solve,
)
from support import judge
from support.data import cases
from support.strategies import any_mazes


@settings(max_examples=300)
@given(any_mazes(side=14))
def test_finds_the_least_cost(maze):
    solution = shortest_path(maze)
    judge.check_solution(maze, solution)
    assert (solution.cost or 0) == pytest.approx(judge.least_cost(maze) or 0, rel=1e-9)
    assert solution.explored is None
    assert solution == solve(maze, solver=ShortestPathSolver())


@given(any_mazes(cost_lists=[None, [1.0, 2.0], [3, 1000], [5]]), st.sampled_from([1, 2.0]))
def test_integer_costs_give_ints(maze, diagonal_cost):
    maze = maze.replace(diagonal_cost=diagonal_cost)
    results = [shortest_path(maze).cost or 0, *distances(maze).values()]
    assert {type(result) for result in results} == {int}


def terrain(maze, cell_costs):
    rng = random.Random(1)
    return maze.replace(costs=[rng.choices(cell_costs, k=maze.cols) for _ in range(maze.rows)])


CAVES, CARVED = generate.caves(70, 300, seed=1), generate.perfect(40, 140, seed=1)
NOISE = generate.scatter(70, 300, solvable=True, seed=1)
# One maze for each method, large enough that the method is chosen.
KINDS = {
    "noise": NOISE,
    "dense noise": generate.scatter(70, 300, density=0.4, solvable=True, seed=1),
    "walled in": NOISE.with_walls(NOISE.neighbors(NOISE.goals[0])),
    "caves": CAVES,
    "carved": CARVED,
    "braided": generate.braid(CARVED, seed=1),
    "carved, with diagonals": CARVED.replace(diagonals="both-open"),
    "caves, with diagonals": CAVES.replace(diagonals="both-open"),
    "noise, with diagonals": NOISE.replace(diagonals="both-open"),
    "even costs": terrain(CAVES, [2.5]),
    "integer costs": terrain(CAVES, range(1, 10)),
    "mostly cheap": terrain(CAVES, [1, 1, 1, 5]),
}


def queries(maze):
    rng, cells = random.Random(2), list(maze.open_cells())
    near = distances(maze, sources=cells[99], max_cost=7).farthest
    pairs = [(maze.start, maze.goals), (cells[99], near), (cells[9], rng.sample(cells, 3))]
    pairs += [rng.sample(cells, 2) for _ in range(3)]
    return [maze.replace(start=start, goal=goal) for start, goal in pairs]


@pytest.mark.parametrize("kind", KINDS)
def test_every_method_finds_the_least_cost_whatever_was_asked_before(kind):
    for maze in queries(KINDS[kind]):
        solution, costs = shortest_path(maze), distances(maze)
        least_cost = min((costs[goal] for goal in maze.goals if goal in costs), default=None)
        assert solution.cost == pytest.approx(least_cost)
        assert not solution or judge.check_path(maze, solution.path) == pytest.approx(least_cost)
        assert shortest_path(copy.deepcopy(maze)) == solution == shortest_path(maze)


def test_near_queries_on_a_huge_maze():
    maze = generate.perfect(510, 510, algorithm="sidewinder", seed=1).replace(start=(501, 501))
    goal = distances(maze, max_cost=40).farthest
    assert shortest_path(maze, goal=goal).steps == 40
    assert shortest_path(maze, goal=goal, diagonals="one-open").steps <= 40


@pytest.mark.skipif(sys.platform == "emscripten", reason="Pyodide has no threads")
@pytest.mark.parametrize("kind", ["noise", "caves", "carved", "caves, with diagonals"])
def test_eight_threads_get_what_one_gets(kind):
    def answers(maze):
        return [(shortest_path(x).path, solve(x).path) for x in queries(maze)]

    expected, shared = answers(copy.deepcopy(KINDS[kind])), copy.deepcopy(KINDS[kind])
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)  # so that threads do meet while the tables are being built
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(answers, [shared] * 8)) == [expected] * 8
    finally:
        sys.setswitchinterval(interval)


def test_huge_integer_costs_stay_exact():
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
