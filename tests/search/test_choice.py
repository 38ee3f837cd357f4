"""Which methods a question goes through, seen from the public call."""

import copy
import random
from functools import cache

import numpy as np
import pytest

from ratmaze import Maze, Solution, distances, generate, shortest_path
from ratmaze._core.rules import Rules
from ratmaze._search import astar, choice
from ratmaze.maze import moves_of, problem_of
from support.strategies import RULES


@pytest.fixture
def tried(monkeypatch):
    """A function that answers a question, checks the answer, and names the methods that ran."""
    names, plan = [], choice.plan

    def noted(problem):
        for method, allowance in plan(problem):
            names.append(method.name)
            yield method, allowance

    def ask(maze):
        names.clear()
        solution, costs = shortest_path(maze), distances(maze)
        least = min((costs[goal] for goal in maze.goals if goal in costs), default=None)
        assert Solution(maze, solution.path).cost == pytest.approx(least)
        return "; ".join(names)

    monkeypatch.setattr(choice, "plan", noted)
    return ask


def terrain(maze, prices):
    rng = random.Random(1)
    return maze.replace(costs=[rng.choices(prices, k=maze.cols) for _ in range(maze.rows)])


@cache
def noise():
    return generate.scatter(90, 200, density=0.2, solvable=True, seed=1)


@cache
def caves():
    return generate.caves(90, 200, seed=1)


@cache
def carved():
    return generate.perfect(40, 100, seed=1)


def pillars():
    walls = np.zeros((100, 800), bool)
    walls[40:45, 1::2] = walls[80, 1:] = 1
    return Maze(walls, start=(0, 799), goal=(99, 799))


def blocks():
    """So many corners that jumping costs more than it saves, and no way through."""
    rows, cols = np.indices((200, 200))
    return Maze((rows % 6 > 3) & (cols % 7 > 4) | (rows == 100), diagonals="always", goal=(199, 0))


def behind_a_wall(side, **options):
    maze = Maze.blank(side, side, start=(99, 9), goal=(99, 11), **options)
    return maze.with_walls((row, 10) for row in range(200))


def tunnel(maze):
    return maze.without_walls([(1, 0), *((1, col) for col in range(100, 200))]).replace(
        wrap="horizontal"
    )


def sealed(maze):
    return maze.with_walls(maze.replace(diagonals="always").neighbors(maze.goals[0]))


def cut_in_two():
    maze = generate.scatter(150, 150, density=0.3, solvable=True, seed=2)
    return maze.with_walls((row, 75) for row in range(150))


FAR = [(80, 190), (85, 150), (60, 198)]


def far_goals(maze):
    return maze.without_walls(FAR, cost=1).replace(goal=FAR)


QUESTIONS = [
    (lambda: generate.scatter(seed=1), "small"),
    (noise, "detours"),
    (caves, "runs"),
    (carved, "a first look; corridors"),
    (lambda: carved().replace(diagonals="both-open"), "a first look; corridors"),
    (lambda: carved().replace(goal=(1, 15)), "a first look"),
    (lambda: Maze.blank(99, 99, goal=(3, 3)), "close"),
    (
        lambda: generate.perfect(501, 501, algorithm="sidewinder", seed=1).replace(goal=(1, 41)),
        "window",
    ),
    (lambda: generate.scatter(90, 200, density=0.45, seed=1), "breadth first"),
    *((lambda rule=rule: caves().replace(diagonals=rule), "jumps") for rule in RULES[1:]),
    (lambda: caves().replace(diagonals="always", diagonal_cost=1), "jumps"),
    (lambda: noise().replace(diagonals="one-open"), "A*"),
    (lambda: carved().replace(diagonals="always"), "A*"),
    (lambda: noise().replace(diagonals="one-open", goal=(2, 2)), "sparse A*"),
    (lambda: terrain(caves(), [1, 2, 5]), "guided buckets"),
    (lambda: terrain(caves(), range(1, 10)), "buckets"),
    (lambda: terrain(caves(), [2.5]), "runs"),
    (lambda: terrain(caves(), [1, 2.5]), "A*"),
    (lambda: terrain(caves(), [1, 200]), "buckets"),
    (lambda: terrain(caves(), [1] * 30 + [5]), "A*"),
    (lambda: terrain(caves(), [1, 2, 5]).replace(diagonals="always"), "A*"),
    (lambda: caves().replace(directions="RDLU", diagonals="always"), "runs"),
    # Several goals.
    (lambda: far_goals(noise()), "detours"),
    (lambda: far_goals(noise()).replace(diagonals="always"), "A*, leg by leg"),
    (lambda: noise().replace(goal=list(noise().open_cells())[-9:]), "breadth first"),
    # Rules that no kernel knows.
    (lambda: noise().replace(wrap="both"), "sparse A*"),
    (lambda: Maze.blank(99, 99, directions="RD"), "A* for a while"),
    (lambda: carved().replace(directions="RDL"), "breadth first"),
    # A few jumps.
    (lambda: caves().replace(wrap="both"), "runs"),
    (lambda: tunnel(caves()), "runs"),
    (lambda: noise().replace(portals={(0, 0): (89, 199)}), "detours"),
    (lambda: carved().replace(portals={(1, 1): (3, 3)}, diagonals="both-open"), "breadth first"),
    (lambda: terrain(tunnel(caves()), [1, 2]), "guided buckets"),
    (lambda: caves().replace(diagonals="always", portals={(1, 1): (1, 1)}), "jumps"),
    # Each way of giving up.
    (lambda: behind_a_wall(300), "close; runs"),
    (pillars, "runs; breadth first"),
    (lambda: pillars().replace(goal=[(99, 799), (99, 700)]), "runs; breadth first"),
    (cut_in_two, "detours; breadth first"),
    (
        lambda: generate.braid(generate.perfect(60, 60, algorithm="prim", seed=1), seed=1),
        "a first look; corridors; breadth first",
    ),
    (blocks, "jumps; A*"),
    (
        lambda: Maze.blank(99, 99, directions="RDL", start=(1, 0), goal=(0, 98)),
        "A* for a while; breadth first",
    ),
    # A goal that is walled in ends the first search.
    (lambda: sealed(noise()), "detours"),
    (lambda: sealed(noise()).replace(diagonals="always"), "A*"),
]


@pytest.mark.parametrize(("make", "methods"), QUESTIONS, ids=[x[1] for x in QUESTIONS])
def test_the_methods_that_are_tried(tried, make, methods):
    assert tried(make()) == methods


def test_every_method_answers_one_of_those_questions():
    answering = {methods.split("; ")[-1] for _, methods in QUESTIONS}
    assert answering == {method.name for method in (*choice.METHODS, astar.PLAIN)}


def test_a_new_rule_keeps_every_kernel_out():
    maze = copy.deepcopy(caves())
    vars(moves_of(maze))["in_force"] = frozenset({"gravity"})
    assert [method for method, _ in choice.plan(problem_of(maze))] == [astar.PLAIN]
    assert astar.PLAIN.knows == {*Rules._fields, "costs"}


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("extras", [{}, {"wrap": "both"}, {"directions": "RDL"}])
def test_a_sealed_goal_takes_little_work(rule, extras):
    maze = Maze.blank(400, 400, goal=(300, 300), diagonals=rule, **extras)
    ring = {(row, col) for row in range(295, 306) for col in range(295, 306)}
    ring -= {(row, col) for row in range(296, 305) for col in range(296, 305)}
    assert choice.cheapest_path(problem_of(maze.with_walls(ring)), most_work=12_000) == []


def test_a_row_of_pillars_takes_linear_work():
    assert choice.cheapest_path(problem_of(pillars()), most_work=2 * pillars().open_count)


@pytest.mark.parametrize(
    "make",
    [
        noise,
        caves,
        carved,
        *(lambda rule=rule: caves().replace(diagonals=rule) for rule in RULES[1:]),
        lambda: noise().replace(diagonals="both-open", wrap="both"),
        lambda: terrain(generate.caves(40, 50, seed=1), [1] * 9 + [3]).replace(
            diagonals="one-open"
        ),
        lambda: terrain(generate.caves(40, 50, seed=1), [1, 1.5]).replace(diagonals="always"),
    ],
)
def test_an_edited_maze_answers_exactly_as_one_made_afresh(make):
    rng, maze = random.Random(1), make()
    for _ in range(25):
        path = shortest_path(maze).path[1:-1] or [(5, 5)]
        for row, col in rng.choices(path, k=rng.choice([1, 1, 3, 70])):
            cell = (row + rng.randint(-1, 1)) % maze.rows, (col + rng.randint(-1, 1)) % maze.cols
            if cell not in (maze.start, *maze.goals):
                shuts = maze.is_open(cell) and rng.random() < 0.3
                maze = maze.with_walls(cell) if shuts else maze.without_walls(cell, cost=1)
        assert shortest_path(maze) == shortest_path(copy.deepcopy(maze))
