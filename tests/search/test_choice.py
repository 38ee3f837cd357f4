"""What a user can see of the choice of method: right answers, and no needless work."""

import copy
import random
from functools import cache

import numpy as np
import pytest

from ratmaze import Maze, Solution, distances, generate, shortest_path
from ratmaze._search import choice
from ratmaze.maze import moves_of, problem_of
from support.strategies import RULES


def terrain(maze, cell_costs):
    rng = random.Random(1)
    return maze.replace(costs=[rng.choices(cell_costs, k=maze.cols) for _ in range(maze.rows)])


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
    """So many corners that jumping costs more than it saves, and there is no route."""
    rows, cols = np.indices((200, 200))
    return Maze((rows % 6 > 3) & (cols % 7 > 4) | (rows == 100), goal=(199, 0))


def cut_in_two():
    maze = generate.scatter(150, 150, density=0.3, solvable=True, seed=2)
    return maze.with_walls((row, 75) for row in range(150))


def halls():
    return Maze.blank(330, 330).with_walls((row, 100) for row in range(320))


def some_cells(maze, count):
    return random.Random(1).sample(list(maze.open_cells()), count)


MAPS = {
    "small": lambda: generate.scatter(seed=1),
    "noise": noise,
    "dense noise": lambda: generate.scatter(90, 200, density=0.45, seed=1),
    "caves": caves,
    "carved": carved,
    "braided": lambda: generate.braid(generate.perfect(60, 60, algorithm="prim", seed=1), seed=1),
    "pillars": pillars,
    "blocks": blocks,
    "cut in two": cut_in_two,
    "halls": halls,
}
OPTIONS = {
    "plain": lambda maze: maze,
    "a near goal": lambda maze: maze.replace(goal=distances(maze, max_cost=9).farthest),
    "three goals": lambda maze: maze.replace(goal=some_cells(maze, 3)),
    "nine goals": lambda maze: maze.replace(goal=some_cells(maze, 9)),
    "a portal": lambda maze: maze.replace(portals=dict([some_cells(maze, 2)])),
    "wrap": lambda maze: maze.replace(wrap="both"),
    "directions": lambda maze: maze.replace(directions="RDL"),
    "both-open": lambda maze: maze.replace(diagonals="both-open"),
    "always": lambda maze: maze.replace(diagonals="always"),
    "diagonals that cost 1": lambda maze: maze.replace(diagonals="one-open", diagonal_cost=1),
    "integer costs": lambda maze: terrain(maze, [1, 2, 5]),
    "one cost": lambda maze: terrain(maze, [2.5]),
    "fractional costs": lambda maze: terrain(maze, [1, 1, 2.5]),
}


@pytest.mark.parametrize("name", MAPS)
def test_mixes_of_options_get_a_cheapest_path(name):
    rng, walls = random.Random(name), MAPS[name]()
    for first, second in [("plain", "plain"), *(rng.sample(list(OPTIONS), 2) for _ in range(5))]:
        maze = OPTIONS[second](OPTIONS[first](walls))
        solution, costs = shortest_path(maze), distances(maze)
        least_cost = min((costs[goal] for goal in maze.goals if goal in costs), default=None)
        assert Solution(maze, solution.path).cost == pytest.approx(least_cost), (first, second)


def test_a_new_rule_keeps_every_kernel_out(monkeypatch):
    maze = copy.deepcopy(caves())
    vars(moves_of(maze))["active_options"] = frozenset({"gravity"})
    monkeypatch.setattr(choice, "METHODS", [x._replace(search=None) for x in choice.METHODS])
    assert shortest_path(maze).steps == distances(caves())[maze.goals[0]]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    "change",
    [
        lambda maze: maze.replace(wrap="horizontal"),
        lambda maze: maze.replace(wrap="both", start=(10, 10), goal=(350, 380)),
        lambda maze: maze.replace(directions="RD"),
        lambda maze: maze.replace(goal=[(350, 250), (220, 390)]).with_costs({(0, 9): 9}),
        *(lambda maze, x=x: maze.with_costs({(0, 9): x}) for x in (9, 2.5, 10**12, 10**30)),
        lambda maze: maze.replace(costs=np.repeat([3, 1], 400 * 200).reshape(400, 400)),
    ],
)
def test_open_ground_takes_work_in_proportion_to_the_path(rule, change):
    maze = change(Maze.blank(400, 400, start=(200, 200), goal=(360, 380), diagonals=rule))
    assert choice.cheapest_path(problem_of(maze), max_work=25 * 340)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("extras", [{}, {"wrap": "both"}, {"directions": "RDL"}])
def test_a_sealed_goal_takes_little_work(rule, extras):
    maze = Maze.blank(400, 400, goal=(300, 300), diagonals=rule, **extras)
    ring = {(row, col) for row in range(295, 306) for col in range(295, 306)}
    ring -= {(row, col) for row in range(296, 305) for col in range(296, 305)}
    assert choice.cheapest_path(problem_of(maze.with_walls(ring)), max_work=12_000) == []


def test_a_row_of_pillars_takes_linear_work():
    assert choice.cheapest_path(problem_of(pillars()), max_work=2 * pillars().open_count)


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
def test_an_edited_maze_answers_exactly_as_a_new_one(make):
    rng, maze = random.Random(1), make()
    for _ in range(25):
        path = shortest_path(maze).path[1:-1] or [(5, 5)]
        for row, col in rng.choices(path, k=rng.choice([1, 1, 3, 70])):
            cell = (row + rng.randint(-1, 1)) % maze.rows, (col + rng.randint(-1, 1)) % maze.cols
            if cell not in (maze.start, *maze.goals):
                shuts = maze.is_open(cell) and rng.random() < 0.3
                maze = maze.with_walls(cell) if shuts else maze.without_walls(cell, cost=1)
        assert shortest_path(maze) == shortest_path(copy.deepcopy(maze))
