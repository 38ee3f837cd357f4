"""The manual's own functions, each played to its end on generated maps."""

import doctest
import math
import random
from itertools import combinations, count, pairwise, permutations, product
from types import SimpleNamespace

import networkx
import pytest
from hypothesis import given

import ratmaze
from ratmaze import Direction, Maze, distances, generate, line_of_sight, shortest_path
from support import judge
from support.clearance import gap
from support.data import TESTS
from support.strategies import any_mazes

each_seed = pytest.mark.parametrize("seed", range(12))


def functions_of(page):
    names = {name: getattr(ratmaze, name) for name in ratmaze.__all__} | {"networkx": networkx}
    text = (TESTS.parent / "docs" / "recipes" / f"{page}.rst").read_text("utf-8")
    for example in doctest.DocTestParser().get_examples(text):
        if example.source.startswith("def "):
            exec(example.source, names)
    return SimpleNamespace(**names)


games, rules, exporting = map(functions_of, ["games", "rules", "exporting"])


def a_map(seed, side=21):
    make = [generate.dungeon, generate.caves, generate.scatter][seed % 3]
    return make(side, side, seed=seed), random.Random(seed)


def a_level(seed):
    """Twelve seeds give each kind of map under each rule, half of them with terrain."""
    maze, rng = a_map(seed)
    costs = [rng.choices([1, 1, 2], k=maze.cols) for _ in range(maze.rows)] if seed > 5 else None
    rule = ["never", "both-open", "one-open", "always"][seed % 4]
    return maze.replace(diagonals=rule, costs=costs), rng


def some(maze, rng, number):
    return rng.sample(list(maze.open_cells()), number)


def played(level, units, guide):
    """The units' places once nobody moves. Every turn must be legal, and lose no unit."""
    while True:
        before = {name: at for at, name in units.items()}
        games.move_monsters(units, guide)
        after = {name: at for at, name in units.items()}
        assert after.keys() == before.keys()
        assert after["you"] == before["you"]
        assert all(after[name] in (at, *level.neighbors(at)) for name, at in before.items())
        if after == before:
            return after


@each_seed
def test_a_unit_that_takes_turns_arrives(seed):
    level, rng = a_level(seed)
    for at in some(level, rng, 5):
        target = rng.randrange(level.rows), rng.randrange(level.cols)
        trip, spent = ratmaze.approach(level, target, start=at), 0
        while (stop := games.take_turn(level, at, target, 6)) != at:
            cost = shortest_path(level, start=at, goal=stop).cost
            assert cost < 6.001
            at, spent = stop, spent + cost
        assert math.dist(at, target) == math.dist(trip.path[-1], target)
        assert spent == pytest.approx(trip.cost)


@each_seed
def test_a_walk_everywhere_lifts_the_fog_from_the_floor_and_its_walls(seed):
    level, _ = a_level(seed)
    floor = ratmaze.regions(level)[0]
    known = games.explore(level, floor, radius=2)
    touching = {at.moved(way) for at in floor for way in list(Direction)[::2]}
    assert touching & set(product(range(level.rows), range(level.cols))) <= known
    for cell in filter(level.is_open, known - floor):
        assert any(line_of_sight(level, at, cell) for at in floor)


@each_seed
def test_a_crowd_closes_in_and_shares_no_cell(seed):
    level, rng = a_level(seed)
    player, *monsters = some(level, rng, 41)
    units, guide = dict(zip(monsters, count())) | {player: "you"}, distances(level, to=player)
    for at in filter(guide.__contains__, played(level, units, guide).values()):
        assert all(to in units for to in level.neighbors(at) if guide[to] < guide[at] - 1e-6)
    assert played(level, dict(units), distances(level, to=[])) == {n: x for x, n in units.items()}


@each_seed
def test_a_monster_flees_and_never_through_the_player(seed):
    level, rng = a_level(seed)
    for player in some(level, rng, 4):
        safety, danger = games.refuges(level, player), distances(level, sources=player)
        for monster in level.neighbors(player):
            refuge = played(level, {player: "you", monster: "rat"}, safety)["rat"]
            assert safety.next_step(monster) != player
            assert safety.next_step(refuge) is None
            assert danger[refuge] >= danger[monster]


def test_a_cornered_monster_backs_away():
    hall = Maze.blank(1, 30)
    assert games.refuges(hall, (0, 2)).path((0, 1)) == [(0, 1), (0, 0)]


@each_seed
def test_the_robot_touches_no_wall(seed):
    rng = random.Random(seed)
    floor, radius = generate.scatter(36, 36, density=0.012, seed=seed), rng.choice([3, 2.2, 1, 0.6])
    roomy = ratmaze.regions(floor.inflated(radius=radius + 1))[0]
    for _ in range(4):
        start, goal = rng.sample(list(roomy), 2)
        points = games.plan(floor, start, goal, radius)
        assert (points[0], points[-1]) == (start, goal)
        assert min(gap(floor, *leg, within=radius) for leg in pairwise(points)) >= radius


@each_seed
def test_the_nearest_hexagon(seed):
    maze, rng = a_map(seed)
    six = [*"RDLU", Direction.UP_RIGHT, Direction.DOWN_LEFT]
    board = maze.replace(diagonals="always", directions=six, diagonal_cost=1)

    def apart(*cells):
        return math.dist(*((row * math.sqrt(3) / 2, col + row / 2) for row, col in cells))

    for start in some(board, rng, 8):
        target = rng.randrange(board.rows), rng.randrange(board.cols)
        path = games.approach_hexagon(board, start, target)
        assert [apart(*move) for move in pairwise(path)] == pytest.approx([1] * (len(path) - 1))
        nearest = min(apart(at, target) for at in distances(board, sources=start))
        assert (path[0], apart(path[-1], target)) == (start, pytest.approx(nearest))


@each_seed
def test_stacked_floors_are_joined_by_their_stairs_alone(seed):
    rng = random.Random(seed)
    floors = [generate.scatter(7, 9, density=0.3, seed=3 * seed + n) for n in range(3)]
    shafts = rng.sample(sorted(set.intersection(*(set(x.open_cells()) for x in floors))), 4)
    stairs = list(zip([0, 0, 1, 1], shafts, strict=True))
    house = networkx.union_all(
        networkx.relabel_nodes(judge.graph(floor), lambda at, n=n: (8 * n + at[0], at[1]))
        for n, floor in enumerate(floors)
    ).to_undirected()
    house.add_edges_from(((8 * n + r, c), (8 * n + 8 + r, c)) for n, (r, c) in stairs)
    found = distances(rules.stacked(floors, stairs), sources=shafts[0])
    assert found == networkx.single_source_shortest_path_length(house, shafts[0])


@each_seed
def test_robots_arrive_and_never_meet_or_swap(seed):
    floor, rng = a_map(seed, side=13)
    places = rng.sample(list(ratmaze.regions(floor)[0]), 10)
    for trips in permutations(zip(places[:5], places[5:], strict=True)):
        if plans := rules.plan_all(floor, trips):
            break
    assert [(plan[0], plan[-1]) for plan in plans] == list(trips)
    longest = max(map(len, plans))
    moves = [list(pairwise(plan + plan[-1:] * (longest - len(plan)))) for plan in plans]
    for moment in zip(*moves, strict=True):
        assert all(to in (at, *floor.neighbors(at)) for at, to in moment)
        assert all(a[1] != b[1] and a != b[::-1] for a, b in combinations(moment, 2))


def test_robots_that_cannot_pass_get_no_plan():
    assert rules.plan_all(Maze.blank(1, 5), [((0, 0), (0, 4)), ((0, 4), (0, 0))]) is None


@given(any_mazes(5))
def test_the_graph_has_every_move(maze):
    ours, theirs = exporting.to_graph(maze), judge.graph(maze)
    assert set(ours) == set(theirs)
    weights = networkx.get_edge_attributes
    assert weights(ours, "weight") == pytest.approx(weights(theirs, "weight"))


@pytest.mark.parametrize("ends", ["opposite", "random"])
def test_the_rooms_and_passages_of_a_perfect_maze_are_a_tree(ends):
    rooms, passages = exporting.rooms_and_passages(generate.perfect(5, 7, ends=ends, seed=1))
    assert rooms == list(product(range(5), range(7))) == sorted(networkx.Graph(passages))
    assert networkx.is_tree(networkx.Graph(passages))
