"""Run the functions in the manual's recipes on generated maps, and check them independently."""

import base64
import doctest
import math
import random
import re
import struct
import zlib
from itertools import count, pairwise, product
from types import SimpleNamespace
from xml.etree import ElementTree

import networkx
import pytest
from hypothesis import given
from PIL import Image

import ratmaze
from ratmaze import Direction, Maze, distances, generate, line_of_sight, shortest_path
from support import judge
from support.clearance import wall_distance
from support.data import TESTS
from support.strategies import RULES, any_mazes

each_seed = pytest.mark.parametrize("seed", range(12))
each_hex_layout = pytest.mark.parametrize("layout", list(product("yx", ["odd", "even"])), ids=str)


def read_page(page):
    return (TESTS.parent / "docs" / "recipes" / f"{page}.rst").read_text("utf-8")


def run_examples(text, prefixes):
    """Run the examples whose code begins with one of `prefixes`. Return the names they define."""
    names = {name: getattr(ratmaze, name) for name in ratmaze.__all__} | {"networkx": networkx}
    for example in doctest.DocTestParser().get_examples(text):
        if example.source.startswith(prefixes):
            exec(example.source, names)
    return SimpleNamespace(**names)


def functions_of(page):
    return run_examples(read_page(page), "def ")


def game_recipe(title):
    """The functions and classes of one recipe, with the packages that it imports."""
    # A section begins with a title that is underlined with dashes.
    sections = re.split(r"\n(?=.+\n-{4,}\n)", read_page("games"))
    [section] = [text for text in sections if text.startswith(title)]
    return run_examples(section, ("def ", "class ", "import ", "from "))


games, rules, exporting = map(functions_of, ["games", "rules", "exporting"])
hexes = game_recipe("A hexagonal board")


def random_map(seed, side=21):
    make = [generate.dungeon, generate.caves, generate.scatter][seed % 3]
    return make(side, side, seed=seed), random.Random(seed)


def random_level(seed):
    """Seeds 0 to 11 give each generator with each rule for diagonals. Half of them have costs."""
    maze, rng = random_map(seed)
    costs = [rng.choices([1, 1, 2], k=maze.cols) for _ in range(maze.rows)] if seed > 5 else None
    return maze.replace(diagonals=RULES[seed % 4], costs=costs), rng


def random_cells(maze, rng, number):
    return rng.sample(list(maze.open_cells()), number)


def play_until_still(level, units, guide):
    """Play turns until no unit moves, checking each turn. Return each unit's position by name."""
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
    level, rng = random_level(seed)
    for at in random_cells(level, rng, 5):
        target = rng.randrange(level.rows), rng.randrange(level.cols)
        trip = ratmaze.approach(level, target, start=at)
        spent = 0
        while (stop := games.take_turn(level, at, target, 6)) != at:
            cost = shortest_path(level, start=at, goal=stop).cost
            assert cost < 6.001
            at = stop
            spent += cost
        assert math.dist(at, target) == math.dist(trip.path[-1], target)
        assert spent == pytest.approx(trip.cost)


@each_seed
def test_visiting_every_cell_reveals_the_floor_and_its_walls(seed):
    level, _ = random_level(seed)
    floor = ratmaze.regions(level)[0]
    known = games.reveal(level, floor, radius=2)
    touching = {at.moved(direction) for at in floor for direction in list(Direction)[::2]}
    assert touching & set(product(range(level.rows), range(level.cols))) <= known
    for cell in filter(level.is_open, known - floor):
        assert any(line_of_sight(level, at, cell) for at in floor)


@each_seed
def test_monsters_close_in_and_share_no_cell(seed):
    level, rng = random_level(seed)
    player, *monsters = random_cells(level, rng, 41)
    units = dict(zip(monsters, count())) | {player: "you"}
    to_player = distances(level, to=player)
    # A monster stops only when every cell that is nearer to the player is occupied.
    for at in play_until_still(level, units, to_player).values():
        if at in to_player:
            nearer = [to for to in level.neighbors(at) if to_player[to] < to_player[at] - 1e-6]
            assert all(to in units for to in nearer)
    # With no target, no monster moves.
    positions = {name: at for at, name in units.items()}
    assert play_until_still(level, dict(units), distances(level, to=[])) == positions


@each_seed
def test_a_monster_flees_and_never_through_the_player(seed):
    level, rng = random_level(seed)
    for player in random_cells(level, rng, 4):
        safety = games.refuges(level, player)
        from_player = distances(level, sources=player)
        for monster in level.neighbors(player):
            refuge = play_until_still(level, {player: "you", monster: "rat"}, safety)["rat"]
            assert safety.next_step(monster) != player
            assert safety.next_step(refuge) is None
            assert from_player[refuge] >= from_player[monster]


def test_a_cornered_monster_backs_away():
    hall = Maze.blank(1, 30)
    assert games.refuges(hall, (0, 2)).path((0, 1)) == [(0, 1), (0, 0)]


@each_seed
def test_the_robot_touches_no_wall(seed):
    rng = random.Random(seed)
    floor = generate.scatter(36, 36, density=0.012, seed=seed)
    radius = rng.choice([3, 2.2, 1, 0.6])
    far_from_walls = ratmaze.regions(floor.inflated(radius=radius + 1))[0]
    for _ in range(4):
        start, goal = rng.sample(list(far_from_walls), 2)
        points = games.plan(floor, start, goal, radius)
        assert (points[0], points[-1]) == (start, goal)
        for segment in pairwise(points):
            assert wall_distance(floor, *segment, within=radius) >= radius


@each_seed
def test_a_path_on_hexagons_ends_as_near_to_the_target_as_it_can(seed):
    maze, rng = random_map(seed)
    six = [*"RDLU", Direction.UP_RIGHT, Direction.DOWN_LEFT]
    board = maze.replace(diagonals="always", directions=six, diagonal_cost=1)

    def centre_distance(*cells):
        """The distance between the centres of two hexagons."""
        return math.dist(*((row * math.sqrt(3) / 2, col + row / 2) for row, col in cells))

    for start in random_cells(board, rng, 8):
        target = rng.randrange(board.rows), rng.randrange(board.cols)
        path = games.approach_hexagon(board, start, target)
        assert [centre_distance(*move) for move in pairwise(path)] == pytest.approx(
            [1] * (len(path) - 1)
        )
        nearest = min(centre_distance(at, target) for at in distances(board, sources=start))
        assert (path[0], centre_distance(path[-1], target)) == (start, pytest.approx(nearest))


def hex_centres(rows, cols, layout):
    """The (x, y) of each hexagon as Tiled lays them out, with neighbors 1 apart."""
    axis, index = layout
    centres = {}
    for row, col in product(range(-1, rows + 1), range(-1, cols + 1)):
        if axis == "y":
            shift = 0.5 if row % 2 == (index == "odd") else 0
            centres[row, col] = complex(col + shift, row * math.sqrt(3) / 2)
        else:
            shift = 0.5 if col % 2 == (index == "odd") else 0
            centres[row, col] = complex(col * math.sqrt(3) / 2, row + shift)
    return centres


def hex_board(rows, cols, layout):
    """A random board, its open places, and the centres of those and of a ring around the board."""
    rng = random.Random(f"{rows} {cols} {layout}")
    walls = [[int(rng.random() < 0.25) for _ in range(cols)] for _ in range(rows)]
    floor = [(row, col) for row, col in product(range(rows), range(cols)) if not walls[row][col]]
    return hexes.HexBoard(walls, *layout), floor, hex_centres(rows, cols, layout)


@each_hex_layout
@pytest.mark.parametrize("shape", [(7, 10), (10, 3), (2, 9)], ids=str)
def test_paths_on_an_offset_board_are_the_shortest_between_touching_hexagons(layout, shape):
    board, floor, centres = hex_board(*shape, layout)
    graph = networkx.Graph()
    graph.add_edges_from(
        (a, b) for a, b in product(floor, floor) if abs(centres[a] - centres[b]) < 1.01
    )
    for start in floor[::7]:
        steps = networkx.single_source_shortest_path_length(graph, start)
        for goal in floor:
            path = board.path(start, goal)
            assert len(path) == steps.get(goal, -1) + 1
            assert not path or (path[0], path[-1]) == (start, goal)
            assert all(graph.has_edge(*move) for move in pairwise(path))


def crosses_hexagon(source, target, centre, neighbors):
    """Whether part of a line is nearer to a centre than to any of its neighbors.

    It clips the line by each side of the hexagon. `first` and `last` are the ends of what is left,
    as fractions of the line.
    """
    first, last = 0, 1
    for neighbor in neighbors:
        # How far each end lies beyond the side that this neighbor shares.
        a, b = (((end - centre) / (neighbor - centre)).real - 0.5 for end in (source, target))
        if a > 0 and b > 0:
            return False
        if a > 0:
            first = max(first, a / (a - b))
        elif b > 0:
            last = min(last, a / (a - b))
    return first < last


@each_hex_layout
def test_a_hexagon_is_seen_if_the_line_between_centres_is_clear_when_shifted_slightly(layout):
    board, floor, centres = hex_board(6, 7, layout)
    walls = [centre for at, centre in centres.items() if at not in floor]
    sides = [x - centres[1, 1] for x in centres.values() if 0 < abs(x - centres[1, 1]) < 1.01]

    def is_clear(source, target):
        return not any(
            crosses_hexagon(source, target, wall, [wall + side for side in sides]) for wall in walls
        )

    seen = []
    for eye, target in product(floor[::6], floor):
        a, b = centres[eye], centres[target]
        nudge = (b - a) * 1e-6j  # a tiny shift at a right angle to the line
        seen.append(hexes.hex_sees(board.maze, board.cell(eye), board.cell(target)))
        assert seen[-1] == (is_clear(a + nudge, b + nudge) or is_clear(a - nudge, b - nudge))
        assert seen[-1] == hexes.hex_sees(board.maze, board.cell(target), board.cell(eye))
    assert min(seen.count(True), seen.count(False)) > 20


@each_hex_layout
def test_the_picture_has_each_hexagon_in_its_place(layout):
    board, floor, centres = hex_board(4, 5, layout)
    svg = ElementTree.fromstring(hexes.hex_svg(board, floor[:2], floor[:1], size=10))
    *polygons, line = svg

    def points(shape):
        return [complex(*map(float, pair.split(","))) for pair in shape.get("points").split()]

    drawn = dict(zip(product(range(4), range(5)), polygons, strict=True))
    middles = {at: sum(points(polygon)) / 6 for at, polygon in drawn.items()}
    for at, polygon in drawn.items():
        offset = (centres[at] - centres[0, 0]) * 10 * math.sqrt(3)
        assert middles[at] - middles[0, 0] == pytest.approx(offset, abs=0.2)
        assert (polygon.get("fill") == "#334") == (at not in floor)
        for corner in points(polygon):
            assert 0 <= corner.real <= int(svg.get("width"))
            assert 0 <= corner.imag <= int(svg.get("height"))
            assert min(abs(corner - x) for x in middles.values()) == pytest.approx(10, abs=0.2)
    assert points(line) == pytest.approx([middles[at] for at in floor[:2]], abs=0.2)


@pytest.mark.parametrize("encoding", ["csv", "base64"])
def test_a_tiled_layer_with_flipped_tiles(encoding, tmp_path):
    pytmx = pytest.importorskip("pytmx")
    rng = random.Random(1)
    walls = generate.scatter(7, 11, seed=1).to_lists()
    flipped = 0x80000000
    tiles = [rng.choice([1, 2, 2 | flipped]) if wall else 0 for row in walls for wall in row]
    data = f'<data encoding="csv">{",".join(map(str, tiles))}</data>'
    if encoding == "base64":
        packed = base64.b64encode(zlib.compress(struct.pack("<77I", *tiles))).decode()
        data = f'<data encoding="base64" compression="zlib">{packed}</data>'
    (tmp_path / "a.tmx").write_text(f"""
        <map orientation="orthogonal" width="11" height="7" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="all" tilewidth="8" tileheight="8" tilecount="2" columns="2"/>
        <layer name="Grass" width="11" height="7"><data encoding="csv">{"1," * 76}1</data></layer>
        <layer name="Rocks" width="11" height="7">{data}</layer></map>""")
    tiled_map = pytmx.TiledMap(str(tmp_path / "a.tmx"))
    assert Maze(games.tiled_walls(tiled_map, "Rocks")).to_lists() == walls


def write_ros_map(folder, states, pixels, settings, yaw=0):
    """`states` is ROS's own list of cells, which begins at the bottom left, 9 to a row."""
    image = Image.new("LA" if isinstance(pixels["free"], tuple) else "L", (9, len(states) // 9))
    for index, state in enumerate(states):
        image.putpixel((index % 9, image.height - 1 - index // 9), pixels[state])
    image.save(folder / "map.png")
    (folder / "map.yaml").write_text(
        f"image: map.png\nresolution: 0.25\norigin: [-1.5, 2, {yaw}]\n"
        f"occupied_thresh: 0.65\nfree_thresh: 0.196\n{settings}"
    )
    pytest.importorskip("yaml")
    return game_recipe("Load a ROS map").RosMap(folder / "map.yaml")


@pytest.mark.parametrize(
    ("settings", "free", "occupied", "unknown"),
    [
        ("negate: 0", 254, 0, 205),
        ("negate: 1\nmode: trinary", 1, 255, 50),
        ("negate: false\nmode: scale", (255, 255), (0, 255), (255, 0)),
        ("negate: 0\nmode: raw", 0, 100, 255),
    ],
)
def test_a_ros_map_puts_each_cell_at_its_point(settings, free, occupied, unknown, tmp_path):
    pixels = {"free": free, "occupied": occupied, "unknown": unknown}
    states = random.Random(1).choices(list(pixels), k=9 * 6)
    ros = write_ros_map(tmp_path, states, pixels, settings)
    for index, state in enumerate(states):
        x, y = -1.5 + index % 9 * 0.25, 2 + index // 9 * 0.25
        assert (cell := ros.cell(x + 0.01, y + 0.24)) == ros.cell(x + 0.24, y + 0.01)
        assert ros.maze.is_open(cell) == (state == "free")
        assert ros.point(cell) == pytest.approx((x + 0.125, y + 0.125))
    assert ros.cell(-1.51, 1.99) == (6, -1)


def test_a_rotated_ros_map_is_refused(tmp_path):
    with pytest.raises(ValueError, match="rotated"):
        write_ros_map(tmp_path, ["free"] * 9, {"free": 254}, "negate: 0", yaw=1.57)


def test_the_environment_passes_gymnasiums_own_checks():
    gymnasium = pytest.importorskip("gymnasium")
    from gymnasium.utils.env_checker import check_env

    spec = gymnasium.envs.registration.EnvSpec("Maze-v0", game_recipe("A Gymnasium").MazeEnv)
    check_env(gymnasium.make(spec, render_mode="ansi").unwrapped)


def test_a_random_agent_follows_the_rules_to_the_goal():
    pytest.importorskip("gymnasium")
    env = game_recipe("A Gymnasium").MazeEnv(3, "ansi")
    rng = random.Random(1)
    mazes = set()
    for seed in 1, None, None:
        observation, _ = env.reset(seed=seed)
        mazes.add(observation["walls"].tobytes())
        done = False
        while not done:
            action = rng.randrange(4)
            before = tuple(observation["agent"])
            ahead = tuple(observation["agent"] + [(0, 1), (1, 0), (0, -1), (-1, 0)][action])
            is_free = all(0 <= x < 7 for x in ahead) and not observation["walls"][ahead]
            observation, reward, done, _, _ = env.step(action)
            assert tuple(observation["agent"]) == (ahead if is_free else before)
            assert (reward, done) == (-1, tuple(observation["agent"]) == tuple(observation["goal"]))
            row, col = observation["agent"]
            assert done or env.render().splitlines()[row][col] == "S"
    assert len(mazes) > 1


@each_seed
def test_floors_keep_their_costs_and_diagonals_and_a_stairwell_joins_them_all(seed):
    rng = random.Random(seed)
    floors = []
    for n, (rows, cols) in enumerate([(7, 9), (6, 9), (7, 8), (5, 7)]):
        floor = generate.scatter(rows, cols, density=0.2, seed=4 * seed + n)
        costs = [rng.choices([1, 2, 5], k=cols) for _ in range(rows)] if (seed + n) % 3 else None
        floors.append(floor.replace(diagonals=RULES[seed % 4], diagonal_cost=1.5, costs=costs))
    open_on_every_floor = set.intersection(*(set(floor.open_cells()) for floor in floors))
    shafts = rng.sample(sorted(open_on_every_floor), 3)
    # A stair (n, position) joins floors n and n + 1. Only the first shaft joins all the floors.
    stairs = [(n, shafts[0]) for n in range(3)] + [(0, shafts[1]), (2, shafts[1]), (1, shafts[2])]
    house = networkx.union_all(
        networkx.relabel_nodes(judge.graph(floor), lambda at, n=n: (n, at))
        for n, floor in enumerate(floors)
    )
    for n, at in stairs:
        for here, there in (n, n + 1), (n + 1, n):
            cost = 2 + judge.Rules(floors[there]).cell_cost(at)
            house.add_edge((here, at), (there, at), weight=cost)
    start_floor = seed % 4
    row, col = shafts[1]
    start = start_floor, shafts[1]
    expected = networkx.single_source_dijkstra_path_length(house, start)

    assert ratmaze.search(start, rules.floor_moves(floors, stairs)).costs == expected
    # In the stacked maze each floor takes 8 rows. The columns from 9 on are not part of a floor.
    height = 8
    found = distances(rules.stacked(floors, stairs), sources=(height * start_floor + row, col))
    costs_by_floor = {
        (row // height, (row % height, col)): cost for (row, col), cost in found.items() if col < 9
    }
    assert costs_by_floor == expected


@pytest.mark.parametrize(
    "rule",
    [
        {"wrap": "both"},
        {"directions": "RD"},
        {"portals": {(0, 0): (1, 1)}},
        {"diagonals": "always"},
    ],
    ids=str,
)
def test_a_rule_that_stacking_would_drop_is_refused_and_the_advice_works(rule):
    floors, stairs = [Maze.blank(2, 2), Maze.blank(2, 2, **rule)], [(0, (0, 0))]
    with pytest.raises(ValueError, match="use floor_moves"):
        rules.stacked(floors, stairs)
    route = ratmaze.search((0, (0, 0)), rules.floor_moves(floors, stairs), goal=(1, (1, 1)))
    assert route.cost == pytest.approx(3 + judge.least_cost(floors[1]))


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
