import math
from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ratmaze
from ratmaze import Maze, MazeTypeError, MazeValueError, Solution, line_of_sight, waypoints
from ratmaze.analysis import sight
from ratmaze.maze import moves_of
from support import judge
from support.clearance import wall_distance
from support.strategies import any_mazes

HALF = Fraction(1, 2)


def times_in(a, b, cell):
    """When a point that goes from a to b in a time of 1 enters a cell's square, and leaves it."""
    enter, leave = Fraction(0), Fraction(1)
    for begin, end, centre in zip(a, b, cell, strict=True):
        if begin != end:
            edges = sorted((centre + side - begin) / (end - begin) for side in (-HALF, HALF))
            enter, leave = max(enter, edges[0]), min(leave, edges[1])
    return enter, leave


def crossings(a, b):
    box = product(*(range(min(pair), max(pair) + 1) for pair in zip(a, b, strict=True)))
    return {cell: times_in(a, b, cell) for cell in box}


def sees(maze, a, b):
    walls = [times for cell, times in crossings(a, b).items() if not maze.is_open(cell)]
    touches = [enter for enter, leave in walls if enter == leave]
    max_walls = {"always": 2, "one-open": 1}.get(maze.diagonals, 0)
    return all(enter >= leave for enter, leave in walls) and all(
        touches.count(time) <= max_walls for time in touches
    )


def straight_cost(maze, a, b):
    """The cost along a segment, minus half a step in its first cell, plus half in its last."""
    cell_cost = judge.Rules(maze).cell_cost
    short, long = sorted(map(abs, (a[0] - b[0], a[1] - b[1])))
    shares = {cell: leave - enter for cell, (enter, leave) in crossings(a, b).items()}
    mean = sum(cell_cost(cell) * share for cell, share in shares.items() if share > 0)
    extra = 1 if maze.diagonals == "never" else maze.diagonal_cost - 1
    return (mean + (cell_cost(b) - cell_cost(a)) / (2 * long)) * (long + extra * short)


@given(any_mazes(side=10), st.randoms(use_true_random=True))
def test_sight_agrees_with_exact_fractions(maze, rng):
    everywhere = list(product(range(maze.rows), range(maze.cols)))
    for a, b in zip(rng.choices(everywhere, k=12), rng.choices(everywhere, k=12), strict=True):
        assert line_of_sight(maze, a, b) is line_of_sight(maze, b, a) is sees(maze, a, b)
        if a != b and maze.costs and not maze.directions and sees(maze, a, b):
            moves = moves_of(maze)
            cost = sight._segment_cost(moves, moves.grid.cell(*a), moves.grid.cell(*b))
            assert cost == pytest.approx(straight_cost(maze, a, b))


@pytest.mark.parametrize(
    ("rule", "max_walls"), [("never", 0), ("both-open", 0), ("one-open", 1), ("always", 2)]
)
def test_the_diagonal_rule_decides_at_a_corner(rule, max_walls):
    for walls in [], [(0, 2)], [(1, 1)], [(0, 2), (1, 1)]:
        maze = Maze.blank(2, 4, diagonals=rule).with_walls(walls)
        assert line_of_sight(maze, (0, 0), (1, 3)) == (len(walls) <= max_walls)


@given(any_mazes(side=12), st.randoms(use_true_random=True))
def test_clearance_agrees_with_plain_geometry(maze, rng):
    moves, cells = moves_of(maze), list(maze.open_cells())
    for a, b in zip(rng.choices(cells, k=12), rng.choices(cells, k=12), strict=True):
        if line_of_sight(maze, a, b):
            ends, distance = (moves.grid.cell(*a), moves.grid.cell(*b)), wall_distance(maze, a, b)
            for clearance in 1e-6, 0.1, 0.3, 0.5, min(distance, 0.5), min(distance + 1e-6, 0.5):
                expected = distance >= clearance - 1e-12
                assert sight._keeps_clearance(moves, *ends, clearance) == expected


def test_a_wide_unit_takes_no_shortcut_that_grazes_a_wall():
    solution = ratmaze.shortest_path("S.#...\n......\n..#..G")
    assert waypoints(solution) == waypoints(solution, clearance=0.09) == [(0, 0), (2, 5)]
    segments = pairwise(waypoints(solution, clearance=0.4))
    assert min(wall_distance(solution.maze, *segment) for segment in segments) >= 0.4
    with pytest.raises(MazeValueError, match=r"clearance is 0.8.*inflated"):
        waypoints(solution, clearance=0.8)


@given(
    any_mazes(side=10, max_goals=1),
    st.sampled_from([ratmaze.solve, ratmaze.shortest_path]),
    st.sampled_from([0, 0, 0.2, 0.5]),
)
def test_waypoints_keep_every_promise(maze, solve, clearance):
    solution, rules = solve(maze), judge.Rules(maze)
    path, points = list(solution.path), waypoints(solution, clearance=clearance)
    places = [path.index(point) for point in points]
    assert places == sorted(set(places))
    assert (points[:1], points[-1:]) == (path[:1], path[-1:])
    directions = solution.path.directions
    jumps = {
        n
        for n, direction in enumerate(directions)
        if not direction or math.dist(*path[n : n + 2]) > 1.5
    }

    def may_cut(first, last, slack):
        a, b, stretch = path[first], path[last], path[first : last + 1]
        return (
            jumps.isdisjoint(range(first, last))
            and sees(maze, a, b)
            and wall_distance(maze, a, b) >= clearance - 1e-12
            and straight_cost(maze, a, b) <= rules.total(stretch) * slack
            and (not maze.directions or len(set(directions[first:last])) == 1)
        )

    for first, last in pairwise(places):
        is_the_paths_own = len(set(directions[first:last])) == 1 and jumps.isdisjoint(
            range(first, last)
        )
        assert last == first + 1 or is_the_paths_own or may_cut(first, last, 1 + 2e-9)
    if maze.wrap == "never" or min(maze.shape) > 2:  # otherwise one direction makes two steps
        assert not any(may_cut(*pair, 1 + 1e-12) for pair in zip(places, places[2:], strict=False))


@pytest.mark.parametrize("rule", ["never", "both-open", "always"])
@pytest.mark.parametrize("diagonal_cost", [None, 1, 2])
def test_an_open_room_is_crossed_in_one_line(rule, diagonal_cost):
    costs = [[0.3] * 39 + [7] for _ in range(17)]
    room = Maze.blank(17, 40, goal=(16, 38), diagonals=rule, diagonal_cost=diagonal_cost)
    for maze in room, room.replace(costs=costs):
        assert waypoints(ratmaze.shortest_path(maze)) == [(0, 0), (16, 38)]


def test_a_shortcut_keeps_out_of_mud():
    maze = Maze.blank(3, 3, costs=[[1, 1, 1], [9, 9, 1], [9, 9, 1]])
    assert waypoints(ratmaze.shortest_path(maze)) == [(0, 0), (0, 2), (2, 2)]


def test_no_route_has_no_waypoints():
    assert waypoints(Solution(Maze.blank(2, 2))) == []


def test_the_work_for_a_long_segment_is_not_quadratic(monkeypatch):
    tests, is_clear = [], sight._is_clear
    monkeypatch.setattr(sight, "_is_clear", lambda *x: tests.append(x) or is_clear(*x))
    maze = Maze.blank(600, 600, goal=(599, 0)).with_walls((500, col) for col in range(500))
    letters = "RD" * 499 + "RDD" + "L" * 500 + "D" * 98
    assert len(waypoints(Solution(maze, letters))) == 4
    assert len(tests) < 100


def test_bad_input_is_named():
    maze = Maze.blank(2, 2)
    with pytest.raises(MazeValueError, match=r"\(2, 0\) is outside the 2 x 2 grid"):
        line_of_sight(maze, (0, 0), (2, 0))
    with pytest.raises(MazeTypeError, match=r"b must be a \(row, col\) pair"):
        line_of_sight(maze, (0, 0), (0.5, 0))
    with pytest.raises(MazeTypeError, match="for a path, pass Solution"):
        waypoints(maze)
