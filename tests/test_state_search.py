import math
import pickle
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ratmaze
from ratmaze import Maze, MazeTypeError, MazeValueError, search
from support.strategies import any_mazes

# The integer costs that a graph may have, and the functions that convert them for the search.
# Tenths tie only if the search allows for rounding.
COST_CHOICES = [[1], [1, 2, 3], [0, 1], [0, 0, 1, 2, 3], [1, 2, 3, 7], [10**20, 10**20 + 1, 1]]
CONVERSIONS = [int, lambda n: Fraction(n, 7), lambda n: n / 10]


class Unorderable:
    def __init__(self, number):
        self.number = number


@st.composite
def graphs(draw):
    """A graph with integer weights that starts at node 0, its goals, and a cost conversion."""
    rng, size = draw(st.randoms(use_true_random=True)), draw(st.integers(1, 12))
    weights, graph = rng.choice(COST_CHOICES), nx.empty_graph(size, nx.MultiDiGraph)
    for _ in range(rng.randint(size, 4 * size)):
        here = rng.randrange(size)
        there = rng.randrange(size) if rng.random() < 0.2 else (here + rng.randint(1, 3)) % size
        graph.add_edge(here, there, weight=rng.choice(weights))
    goals = set(rng.choices(range(size // 2, size), k=rng.randint(1, 3)))
    return graph, goals, rng.choice(CONVERSIONS[:2] if max(weights) > 9 else CONVERSIONS), rng


def best_routes(graph, goals, least):
    """The graph of the moves that lie on a cheapest route."""
    from_start = nx.single_source_dijkstra_path_length(graph, 0)
    to_goal = nx.multi_source_dijkstra_path_length(graph.reverse(), goals)
    cheapest = nx.empty_graph([0], nx.DiGraph)
    for here, there, cost in graph.edges(data="weight"):
        if (
            here in from_start
            and there in to_goal
            and from_start[here] + cost + to_goal[there] == least
        ):
            cheapest.add_edge(here, there)
    return cheapest


@given(graphs(), st.booleans(), st.sampled_from([None, None, 0, 2, 5]))
def test_every_answer_agrees_with_networkx(case, has_heuristic, max_cost):
    graph, goals, convert, rng = case
    states = [Unorderable(node) for node in graph]
    edges = {x: [(states[to], convert(n)) for _, to, n in graph.edges(x, "weight")] for x in graph}
    graph.remove_edges_from(list(graph.out_edges(goals, keys=True)))
    from_start = nx.single_source_dijkstra_path_length(graph, 0, cutoff=max_cost)
    to_goal = nx.multi_source_dijkstra_path_length(graph.reverse(), goals)
    # This heuristic is admissible, but seldom consistent.
    estimates = {x: convert(rng.choice([0, n, n, rng.randint(0, n)])) for x, n in to_goal.items()}
    route = search(
        states[0],
        lambda state: edges[state.number],
        goal=lambda state: state.number in goals,
        estimate=(lambda state: estimates.get(state.number, math.inf)) if has_heuristic else None,
        max_cost=None if max_cost is None else convert(max_cost),
    )

    def is_cost(cost, integer):
        return cost == (
            pytest.approx(convert(integer)) if convert is CONVERSIONS[2] else convert(integer)
        )

    assert all(is_cost(cost, from_start[state.number]) for state, cost in route.costs.items())
    least = min((from_start[goal] for goal in goals if goal in from_start), default=None)
    if least is None:
        assert not route
        assert (route.path, route.cost, route.count, route.best_states) == ([], None, 0, set())
        assert has_heuristic or len(route.costs) == len(from_start)
        return
    cheapest, path = best_routes(graph, goals, least), [state.number for state in route.path]
    assert is_cost(route.cost, least)
    assert path[0] == 0
    assert path[-1] in goals
    assert nx.is_simple_path(cheapest, path)
    assert {state.number for state in route.best_states} == set(cheapest)
    if nx.is_directed_acyclic_graph(cheapest):
        assert route.count == len(list(nx.all_simple_paths(cheapest, 0, goals & set(cheapest))))
    else:
        with pytest.raises(MazeValueError, match="endless"):
            _ = route.count


@given(any_mazes())
def test_a_search_through_neighbors_agrees_with_the_mazes_own_queries(maze):
    def moves(here):
        return [(there, maze.move_cost(here, there)) for there in maze.neighbors(here)]

    route = search(maze.start, moves, goal=maze.goals.__contains__)
    assert route.cost == pytest.approx(ratmaze.shortest_path(maze).cost)
    assert route.count == ratmaze.count_shortest_paths(maze)
    assert route.best_states == ratmaze.shortest_path_cells(maze)
    everywhere = search(maze.start, moves)
    assert not everywhere
    assert dict(everywhere.costs) == pytest.approx(dict(ratmaze.distances(maze)))


def moves_from(edges):
    return lambda state: edges.get(state, [])


def line(number):
    return [(number + 1, 1)]


def plane(place):
    row, col = place
    return [
        (neighbor, 1)
        for neighbor in [(row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)]
    ]


def test_a_heuristic_saves_work_and_ties_are_sought_only_on_request():
    tried = []

    def moves(place):
        tried.append(place)
        return plane(place)

    route = search((0, 0), moves, goal=(30, 30), estimate=lambda x: abs(30 - x[0]) + abs(30 - x[1]))
    assert (len(route.costs), route.costs[30, 30], (9, 99) in route.costs) == (61, 60, False)
    assert len(tried) == 60
    assert route.count == math.comb(60, 30)
    assert len(route.best_states) == 31 * 31
    assert len(set(tried)) == 31 * 31 - 1


def test_costs_are_the_same_whether_or_not_ties_were_sought_first():
    first, second = (search((0, 0), plane, goal=(3, 0)) for _ in range(2))
    assert first.count == 1
    assert first.costs == second.costs


def test_a_state_that_a_heuristic_settled_too_early_has_its_least_cost():
    edges = {"s": [("x", 3), ("a", 1), ("g", 4)], "a": [("x", 1)]}
    route = search(
        "s", moves_from(edges), goal="g", estimate=lambda state: 9 if state == "a" else 0
    )
    assert route.costs == {"s": 0, "x": 2, "g": 4}
    assert repr(route.costs) == "<the costs of 3 states>"


def test_a_float_heuristic_does_not_round_exact_costs():
    for unit in 10**400, 10**20, Fraction(10**20, 3):
        edges = {0: [(1, unit), (2, unit + 1)], 1: [(3, 0)]}
        route = search(0, moves_from(edges), goal=lambda n: n > 1, estimate=lambda _: 0.0)
        assert (route.cost, route.count) == (unit, 1)


def test_a_negative_estimate_counts_as_zero():
    edges = {0: [(2, 5), (1, 1)], 1: [(2, 1)]}
    assert search(0, moves_from(edges), goal=2, estimate=lambda n: np.int64(-50 * n * n)).cost == 2


def test_none_may_be_a_state():
    moves = moves_from({None: [(0, 1)], 0: [(None, 2)]})
    assert search(None, moves, goal=0).path == [None, 0]
    assert search(0, moves, goal=lambda state: state is None).path == [0, None]


@pytest.mark.parametrize(
    ("cost", "total"),
    [(np.uint8(200), 600), (np.float32(0.5), 1.5), (True, 3), (Decimal("0.1"), Fraction(3, 10))],
)
def test_other_numbers_are_added_without_overflow_or_rounding(cost, total):
    found = search(0, lambda n: [(n + 1, cost)], goal=3).cost
    assert (found, type(found)) == (total, type(total))


def test_tiny_costs_are_not_taken_for_a_free_loop():
    edges = {0: [(1, 1.0)], 1: [(2, 1e-12)], 2: [(1, 1e-12), (3, 1.0)]}
    assert search(0, moves_from(edges), goal=3).count == 1


def test_endless_routes_name_a_state_of_the_loop():
    edges = {"s": [("a", 1)], "a": [("b", 0)], "b": [("a", 0), ("g", 1)]}
    route = search("s", moves_from(edges), goal="g")
    with pytest.raises(MazeValueError, match="from 'a' back to it"):
        _ = route.count
    assert route.best_states == set("sabg")


def test_a_search_of_infinitely_many_states_is_stopped():
    assert search(0, line, goal=9, max_states=10).cost == 9
    with pytest.raises(MazeValueError, match=r"more than 10 states.*max_cost=.*max_states="):
        search(0, line, goal=10, max_states=10)
    assert len(search(0, line, max_cost=9, max_states=10).costs) == 10
    assert search(0, line, goal=3, max_cost=math.inf)


def test_an_error_while_ties_are_sought_leaves_no_wrong_count():
    faults = [KeyError("once")]

    def moves(state):
        if state == "late" and faults:
            raise faults.pop()
        return {"s": [("g", 1), ("late", 1)], "late": [("g", 0)]}[state]

    route = search("s", moves, goal="g")
    with pytest.raises(KeyError):
        _ = route.count
    assert route.count == 2


def test_a_route_pickles_if_its_functions_do():
    route = search((0, 0), plane, goal=(2, 2))
    assert route.costs[1, 1] == 2
    copy = pickle.loads(pickle.dumps(route))
    assert (copy.path, copy.count, copy.costs) == (route.path, 6, route.costs)
    assert all(b in dict(plane(a)) for a, b in pairwise(copy.path))


def test_steps():
    assert [search(0, line, goal=goal, max_cost=5).steps for goal in (0, 3, 9)] == [0, 3, None]


@pytest.mark.parametrize("container", [list, iter])
def test_changing_from_breadth_first_to_dijkstra_expands_no_state_twice(container):
    tried = []

    def moves(n):
        tried.append(n)
        return container([(n + 1, 1), (n + 9, 2.5 if n == 2 else 1), (n + 30, 1)] if n < 3 else [])

    route = search(0, moves)
    assert (route.costs[11], route.costs[32], route.costs[3]) == (4.5, 3, 3)
    assert sorted(tried) == sorted(route.costs)


def test_repr():
    assert repr(search(0, line, max_cost=0)) == "<Route: no goal, 1 state settled>"
    assert repr(search(0, line, goal=-1, max_cost=2)) == "<Route: no route, 3 states settled>"
    route = search(0, lambda n: [(n + 1, 0.1)], goal=3)
    assert repr(route) == "<Route: 3 steps from 0 to 3, cost 0.3>"


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"start": [0]}, MazeTypeError, r"start is \[0\], but a state must be hashable"),
        ({"goal": {1, 2}}, MazeTypeError, "for several goals"),
        ({"moves": {0: []}}, MazeTypeError, "moves must be a function"),
        ({"moves": lambda _: None}, MazeTypeError, "moves gave None for 0"),
        ({"moves": lambda _: [1]}, MazeTypeError, "moves gave 1 for 0; it must give pairs"),
        ({"moves": lambda _: [(1, 2, 3)]}, MazeTypeError, "must give pairs"),
        ({"moves": lambda _: [([1], 1)]}, MazeTypeError, "must be hashable"),
        ({"moves": lambda _: [(1, "1")]}, MazeTypeError, "from 0 to 1 costs '1'"),
        ({"moves": lambda _: [(1, None)]}, MazeTypeError, "costs None"),
        ({"moves": lambda _: [(1, -1)]}, MazeValueError, "costs -1"),
        ({"moves": lambda _: [(1, math.inf)]}, MazeValueError, "costs inf"),
        ({"moves": lambda _: [(1, math.nan)]}, MazeValueError, "costs nan"),
        ({"start": (0, 0), "moves": Maze.blank(2, 2).neighbors}, MazeTypeError, "with no cost"),
        ({"estimate": 0, "goal": 1}, MazeTypeError, "estimate must be a function"),
        ({"heuristic": abs}, MazeTypeError, "pass the heuristic as estimate="),
        ({"goals": [1]}, MazeTypeError, "did you mean goal="),
        ({"estimate": abs}, MazeValueError, "estimate= leads toward a goal"),
        ({"estimate": lambda _: None, "goal": 2}, MazeTypeError, "estimate for 1 is None"),
        ({"estimate": lambda _: math.nan, "goal": 2}, MazeValueError, "estimate for 1 is nan"),
        ({"moves": lambda n: [(n + 1, 10**400 if n else 0.5)]}, MazeValueError, "too large"),
        (
            {"moves": lambda _: [(1, 0.5)], "estimate": lambda _: 10**400, "goal": 2},
            MazeValueError,
            "too large",
        ),
        ({"max_cost": -1}, MazeValueError, "max_cost must be from 0"),
        ({"max_cost": math.nan}, MazeValueError, "max_cost must be from 0"),
        ({"max_cost": "9"}, MazeTypeError, "max_cost must be a number"),
        ({"max_states": 0}, MazeValueError, "max_states must be at least 1"),
    ],
)
def test_bad_input_is_named(options, error, words):
    with pytest.raises(error, match=words):
        search(**{"start": 0, "moves": line} | options)


def test_an_error_in_a_users_function_is_left_as_it_is():
    with pytest.raises(TypeError, match="has no len") as caught:
        search(0, len)
    assert not isinstance(caught.value, MazeTypeError)


@pytest.mark.parametrize("several", [tuple, frozenset])
def test_a_mazes_goals_are_not_taken_for_one_state(several):
    maze = ratmaze.Maze.blank(2, 2)
    with pytest.raises(
        ratmaze.MazeTypeError, match="holds states but is not one; for several goals"
    ):
        ratmaze.search(
            maze.start, lambda at: [(x, 1) for x in maze.neighbors(at)], goal=several(maze.goals)
        )
