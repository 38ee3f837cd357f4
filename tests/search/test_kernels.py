"""Each kernel against the plain search, on mazes that suit it and on mazes that do not."""

import random
from itertools import count
from math import inf

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ratmaze import Maze, Solution, distances, generate
from ratmaze._search.best_first import BestFirst, a_star
from ratmaze._search.kernels import bit_waves, buckets, corridors, detours, jumps, runs, small
from ratmaze._search.nearby import fewest_steps_nearby, fewest_steps_pausing
from ratmaze._search.waves import FIRST_LABEL, fewest_steps, waves
from ratmaze.cells import positions_of
from support import judge, shapes
from support.strategies import grids, lattices, mazes

thoroughly = settings(max_examples=3 * settings().max_examples)


def plain(side=40, rule="never", **options):
    return mazes(side, rules=[rule], prices=[None], most_goals=1, **options)


def one_goal(maze):
    grid, start, [goal] = maze._question()
    return grid, start, goal


def assert_cheapest(maze, cells):
    grid, start, goals = maze._question()
    dijkstra = BestFirst(grid)
    goal = next(filter(goals.__contains__, dijkstra.settle([start])), None)
    if goal is None:
        assert cells == []
    else:
        cost = judge.check_path(maze, positions_of(cells, grid.width))
        assert cost == pytest.approx(dijkstra.best[goal], rel=1e-9)


@thoroughly
@given(plain())
def test_detours(maze):
    assert_cheapest(maze, detours.search(*one_goal(maze), inf))


@thoroughly
@given(plain(side=70))
def test_runs(maze):
    assert_cheapest(maze, runs.search(*one_goal(maze), inf))


@thoroughly
@given(plain(rule="both-open"))
def test_jumps(maze):
    assert_cheapest(maze, jumps.search(*one_goal(maze)))


@thoroughly
@given(plain(walls=lattices()))
def test_corridors(maze):
    rooms = corridors.lattice(maze._grid)
    assume(rooms and maze.start not in maze.goals)
    assert_cheapest(maze, corridors.search(*one_goal(maze), rooms))


@thoroughly
@given(mazes(20, rules=["never"], prices=[[1, 2, 3], [1, 9, 255]]))
def test_buckets(maze):
    assert_cheapest(maze, buckets.search(*maze._question(), maze._grid.costs.prices))


@thoroughly
@given(mazes(20))
def test_a_star(maze):
    assert_cheapest(maze, a_star(*maze._question(), apart=0))


@thoroughly
@given(mazes(rules=["never"], prices=[None], walls=grids(50)), st.sampled_from([0, 3, 10**6]))
def test_bit_waves(maze, most_steps):
    grid, _, sources = maze._question()
    found = bit_waves.labels(grid, list(sources), most_steps)
    marks = list(grid.cells)
    list(waves(grid, marks, list(sources), count(FIRST_LABEL)))
    expected = [x if FIRST_LABEL <= x <= FIRST_LABEL + most_steps else 0 for x in marks]
    assert found is None or list(found) == expected


def rubble(seed):
    """Slanted walls, which give many routes of nearly the same length."""
    rng, grid = random.Random(seed), [[0] * 50 for _ in range(50)]
    for _ in range(45):
        row, col, slant = rng.randrange(45), rng.randrange(5, 45), rng.choice([-1, 1])
        for step in range(rng.randint(2, 6)):
            grid[row + step][col + slant * step] = 1
    return Maze(grid)


# One question a maze seldom has two routes that are close enough to expose a miscounted step.
@pytest.mark.parametrize(
    ("search", "maze"),
    [
        (lambda *question: runs.search(*question, inf), rubble(1)),
        (lambda *question: runs.search(*question, inf), generate.scatter(40, 40, seed=1)),
        (lambda *question: detours.search(*question, inf), rubble(2)),
        (lambda *question: detours.search(*question, inf), generate.scatter(40, 40, seed=2)),
        (jumps.search, rubble(3).replace(diagonals="both-open")),
        (lambda grid, start, goal: a_star(grid, start, frozenset([goal]), 0), rubble(4)),
        (
            lambda grid, *ends: corridors.search(grid, *ends, corridors.lattice(grid)),
            generate.braid(generate.perfect(25, 25, seed=1), share=0.7, seed=1),
        ),
    ],
)
def test_many_questions_on_one_maze(search, maze):
    rng, cells = random.Random(1), list(maze.open_cells())
    for start in rng.sample(cells, 12):
        costs = distances(maze, sources=start)
        for goal in set(rng.sample(cells, 25)) - {start}:
            question = maze.replace(start=start, goal=goal)
            path = positions_of(search(*one_goal(question)), maze._grid.width)
            assert Solution(question, path).cost == pytest.approx(costs.get(goal))


@pytest.mark.parametrize(("top", "left"), [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_posts_are_found_in_any_alignment(top, left):
    grid = [[row % 2 == top and col % 2 == left for col in range(9)] for row in range(6)]
    packed = Maze(grid)._grid
    assert corridors.lattice(packed) == (packed.cell(1 - top, 1 - left), 3, 4 + left)


def test_bit_waves_past_one_byte():
    grid = Maze.blank(150, 200)._grid
    found = bit_waves.labels(grid, [grid.cell(0, 0)], 10**6)
    assert [list(row) for row in grid.unframe(found)] == [
        [FIRST_LABEL + row + col for col in range(200)] for row in range(150)
    ]


@thoroughly
@given(mazes(30, rules=["never"], prices=[None]))
def test_small(maze):
    assert_cheapest(maze, small.search(*maze._question()))


@thoroughly
@given(plain(), st.integers(0, 30))
def test_scouts_agree_or_give_up(maze, most):
    grid, start, goals = maze._question()
    path = fewest_steps(grid, start, goals)[0]
    assert list(fewest_steps_pausing(*one_goal(maze), most)) in ([None, path], [path])
    assert list(fewest_steps_pausing(*one_goal(maze), 10**5)) == [path]
    nearby = fewest_steps_nearby(grid, start, goals, most)
    assert nearby == path if 0 < len(path) <= most + 1 else nearby in (None, path)
    assert fewest_steps_nearby(grid, start, goals, 10**4) == path


def test_kernels_give_up_on_mazes_that_do_not_suit_them():
    winding = Maze(shapes.serpentine(101))
    assert detours.search(*one_goal(winding), 50) is None
    assert runs.search(*one_goal(winding), 2) is None
    assert next(fewest_steps_pausing(*one_goal(winding), 5000)) is None
    assert jumps.search(*one_goal(winding.replace(diagonals="both-open")), scan=False) is None
    assert bit_waves.labels(winding._grid, [winding._grid.cell(0, 0)], 10**6) is None
    loopy = generate.braid(generate.perfect(60, 60, algorithm="prim", seed=1), seed=1)
    assert corridors.search(*one_goal(loopy), corridors.lattice(loopy._grid)) is None
