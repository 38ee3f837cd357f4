import random

import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Direction, Maze, MazeTypeError, MazeValueError, generate, plan_crowd, regions
from ratmaze.solvers.crowds import stages
from support import judge
from support.collisions import check_crowd, check_paths, plan_exists
from support.strategies import RULES, any_mazes

AISLE = Maze([[0, 0, 0, 0], [1, 1, 0, 1]])
HEAD_ON = [((0, 0), (0, 3)), ((0, 3), (0, 0))]
CROSSING = [((0, 0), (1, 1)), ((0, 1), (1, 0))]


def random_trips(cells, count, rng):
    cells = sorted(map(tuple, cells))
    return list(zip(rng.sample(cells, count), rng.sample(cells, count), strict=True))


def warehouse():
    """Rows of shelves, with a gap in every sixth column."""
    return Maze([[row % 2 and col % 6 != 0 for col in range(19)] for row in range(11)])


def tiny_problem(rng):
    """Up to four units in up to nine cells, under random rules. Each unit has a route."""
    rows, cols = rng.choice([(1, 5), (2, 2), (2, 3), (2, 4), (3, 3), (4, 2)])
    walls = [[rng.random() < 0.25 for _ in range(cols)] for _ in range(rows)]
    walls[0][0] = False
    cells = list(Maze(walls).open_cells())
    diagonals = rng.choice(RULES)
    directions = list(Direction)[:: 2 if diagonals == "never" else 1]
    maze = Maze(
        walls,
        diagonals=diagonals,
        directions=rng.choice([None, rng.sample(directions, len(directions) - 1)]),
        wrap=rng.choice(["never", "never", "never", "horizontal", "vertical", "both"]),
        portals=dict(random_trips(cells, 1, rng)) if rng.random() < 0.3 else None,
    )
    trips = random_trips(cells, min(len(cells), rng.randint(2, 4)), rng)
    graph = judge.graph(maze)
    if all(networkx.has_path(graph, *trip) for trip in trips):
        return maze, trips
    return tiny_problem(rng)


@pytest.fixture(params=["both planners", "LaCAM alone"])
def planners(request, monkeypatch):
    """Prioritized planning solves most problems first, which would hide a fault in LaCAM."""
    if request.param == "LaCAM alone":
        monkeypatch.setattr(stages.PrioritizedPlanner, "run", lambda self, budget: None)
    monkeypatch.setattr(stages, "_MIN_PATH_CELLS", 10)  # more turns, and quicker tests


@pytest.mark.usefixtures("planners")
def test_a_plan_is_found_exactly_when_an_exhaustive_search_finds_one():
    rng = random.Random(1)
    outcomes = []
    for _ in range(150):
        maze, trips = tiny_problem(rng)
        crowd = plan_crowd(maze, trips)
        assert bool(crowd) == plan_exists(maze, trips), (maze, maze.to_lists(), trips)
        if crowd:
            check_crowd(maze, trips, crowd)
        outcomes.append(bool(crowd))
    assert min(outcomes.count(True), outcomes.count(False)) > 20


@given(any_mazes(3), st.randoms(use_true_random=True))
def test_a_plan_is_valid_under_any_mix_of_rules(maze, rng):
    maze = maze.replace(costs=None)
    trips = random_trips(maze.open_cells(), min(maze.open_count, 2), rng)
    crowd = plan_crowd(maze, trips)
    graph = judge.graph(maze)
    assert bool(crowd) == plan_exists(maze, trips)
    no_route = [index for index, trip in enumerate(trips) if not networkx.has_path(graph, *trip)]
    assert list(crowd.unreachable) == no_route
    if crowd:
        check_crowd(maze, trips, crowd)


@pytest.mark.usefixtures("planners")
@pytest.mark.parametrize(
    ("maze", "count"),
    [
        (warehouse(), 45),
        (generate.perfect(6, 6, algorithm="kruskal", seed=1), 8),
        (generate.caves(14, 14, seed=1).replace(diagonals="one-open"), 30),
        (Maze.blank(6, 6, diagonals="always", wrap="both", portals={(1, 1): (4, 3)}), 33),
        (Maze.blank(3, 3), 8),
    ],
    ids=["warehouse", "tree", "cave", "torus", "one free cell"],
)
def test_a_dense_crowd_gets_a_valid_plan(maze, count):
    trips = random_trips(regions(maze)[0], count, random.Random(1))
    check_crowd(maze, trips, plan_crowd(maze, trips, max_states=50_000))


def test_one_way_streets_where_lacam_alone_is_too_slow():
    maze = Maze.blank(10, 10, wrap="both", directions="RD")
    trips = random_trips(maze.open_cells(), 40, random.Random(3))
    check_crowd(maze, trips, plan_crowd(maze, trips, max_states=150_000))


def test_a_line_of_units_longer_than_the_recursion_limit(monkeypatch):
    monkeypatch.setattr(stages.PrioritizedPlanner, "run", lambda self, budget: None)
    trips = [((0, col), (0, col + 1)) for col in range(1050)]
    crowd = plan_crowd(Maze.blank(1, 1051, directions="R"), trips)
    assert crowd.positions_at(crowd.steps) == tuple(goal for _, goal in trips)


@pytest.mark.usefixtures("planners")
def test_a_plan_is_nearly_as_short_as_the_units_own_paths():
    maze = warehouse()
    trips = random_trips(maze.open_cells(), 8, random.Random(2))
    graph = judge.graph(maze)
    alone = sum(networkx.shortest_path_length(graph, *trip) for trip in trips)
    assert alone <= plan_crowd(maze, trips).cost <= 1.15 * alone


def test_a_diagonal_takes_one_tick():
    maze = Maze.blank(4, 4, diagonals="always", diagonal_cost=2)
    assert plan_crowd(maze, [((0, 0), (3, 3))]).cost == 3


@pytest.mark.parametrize(("portals", "cost"), [(None, 3), ({(0, 0): (1, 1)}, 2)])
def test_diagonals_do_not_cross_but_a_portal_crosses_nothing(portals, cost):
    assert plan_crowd(Maze.blank(2, 2, diagonals="always", portals=portals), CROSSING).cost == cost


def test_units_may_follow_each_other_round_a_full_loop():
    ring = [(0, 0), (0, 1), (1, 1), (1, 0)]
    assert plan_crowd(Maze.blank(2, 2), zip(ring, ring[1:] + ring[:1], strict=True)).steps == 1


def test_a_unit_on_its_goal_steps_aside_and_comes_back():
    crowd = plan_crowd(AISLE, [((0, 2), (0, 2)), ((0, 0), (0, 3))])
    assert (1, 2) in crowd[0].positions
    assert crowd.cost == 6


def test_the_same_input_gives_the_same_plan_and_leaves_the_global_generator_alone():
    trips = random_trips(warehouse().open_cells(), 30, random.Random(1))
    state = random.getstate()
    assert plan_crowd(warehouse(), trips) == plan_crowd(warehouse(), np.array(trips))
    assert random.getstate() == state


def test_a_trip_with_no_route_is_named_before_any_search():
    maze = Maze([[0, 0, 1, 0, 0]])
    trips = [((0, 0), (0, 0)), ((0, 1), (0, 4)), ((0, 3), (0, 1))]
    crowd = plan_crowd(maze, trips, max_states=1)
    assert (bool(crowd), crowd.unreachable) == (False, (1, 2))
    assert "trip 1 has no route from (0, 1) to (0, 4); .unreachable lists all 2" in str(crowd)


def test_two_units_stuck_in_a_closed_corridor_are_found_among_many():
    maze = Maze([[0] * 9, [1] * 9] + [[0] * 9] * 6)
    trips = [((row, 0), (row, 8)) for row in range(2, 8)] + [((0, 0), (0, 8)), ((0, 8), (0, 0))]
    assert not plan_crowd(maze, trips, max_states=10_000)
    check_crowd(maze, trips[:-1], plan_crowd(maze, trips[:-1]))


def test_reaching_max_states_is_an_error_and_a_higher_limit_finds_the_plan():
    with pytest.raises(MazeValueError, match=r"tried 3 states .* raise max_states="):
        plan_crowd(AISLE, HEAD_ON, max_states=3)
    check_crowd(AISLE, HEAD_ON, plan_crowd(AISLE, HEAD_ON, max_states=100))


@pytest.mark.parametrize(
    ("trips", "error", "message"),
    [
        ([((0, 0), (0, 1)), ((0, 0), (0, 2))], MazeValueError, "trips 0 and 1 have the same start"),
        ([((0, 0), (0, 2)), ((0, 1), (0, 2))], MazeValueError, r"same goal, \(0, 2\)"),
        ([((0, 0), (1, 0))], MazeValueError, r"trip 0: the goal \(1, 0\) is on a wall"),
        ([HEAD_ON[0], ((5, 0), (0, 0))], MazeValueError, r"trip 1: the start \(5, 0\) is outside"),
        ([((0, 0), (0.5, 1))], MazeTypeError, "trip 0: the goal must be a"),
        (HEAD_ON[0], MazeTypeError, r"trip 0 must be a \(start, goal\) pair"),
        ([{(0, 0), (0, 1)}], MazeTypeError, r"trip 0 must be a \(start, goal\) pair"),
        (dict(HEAD_ON), MazeTypeError, r"pass its .items\(\)"),
        (None, MazeTypeError, "trips must be"),
    ],
)
def test_bad_trips(trips, error, message):
    with pytest.raises(error, match=message):
        plan_crowd(AISLE, trips)


def test_other_bad_arguments():
    with pytest.raises(MazeValueError, match=r"maze.replace\(costs=None\)"):
        plan_crowd(AISLE.with_costs({(0, 1): 2}), HEAD_ON)
    with pytest.raises(MazeTypeError, match="maze must be a Maze"):
        plan_crowd(AISLE.to_lists(), HEAD_ON)
    with pytest.raises(MazeValueError, match="max_states must be at least 1"):
        plan_crowd(AISLE, HEAD_ON, max_states=0)


@pytest.mark.parametrize(
    "paths",
    [
        [[(0, 0), (0, 1)], [(0, 1), (0, 0)]],
        [[(0, 0), (1, 1)], [(0, 1), (1, 0)]],
        [[(0, 1)], [(0, 0), (0, 1), (0, 2)]],
        [[(0, 0), (0, 2)]],
    ],
    ids=["swap", "cross", "through a unit that has arrived", "jump"],
)
def test_the_checker_rejects_a_bad_plan(paths):
    trips = [(path[0], path[-1]) for path in paths]
    with pytest.raises(AssertionError):
        check_paths(Maze.blank(2, 3, diagonals="always"), trips, paths)
