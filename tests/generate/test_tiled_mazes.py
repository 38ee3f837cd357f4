import hashlib
import io
import math
import pickle
from collections import Counter
from itertools import groupby, pairwise
from random import Random

import networkx as nx
import numpy as np
import pytest
from PIL import ImageColor

import ratmaze
from ratmaze import RatMazeError, generate, read_picture, render, save, shortest_path
from ratmaze.tiled_maze import plan_of
from support.svg import layer

TILINGS = "round", "hexagons", "triangles"
ALGORITHMS = "backtracker", "kruskal", "wilson"


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("tiling", "rooms"),
    [("round", [7, 19, 139]), ("hexagons", [1, 7, 91]), ("triangles", [1, 4, 36])],
)
def test_it_is_a_tree_of_rooms_that_touch(tiling, rooms, algorithm):
    for size, count in zip((1, 2, 6), rooms, strict=True):
        maze = generate.tiled(tiling, size, algorithm=algorithm, seed=size)
        tree = nx.empty_graph(len(maze.centres))
        tree.add_edges_from(maze.passages)
        assert (len(tree), nx.is_tree(tree)) == (count, True)
        assert all(math.dist(*(maze.centres[x] for x in pair)) < 1.8 for pair in maze.passages)
        assert list(maze.path) == nx.shortest_path(tree, maze.start, maze.goal)


def test_a_round_maze_leads_to_its_centre_through_rooms_that_are_about_square():
    maze = generate.tiled("round", 60, seed=1)
    assert maze.centres[maze.goal] == (0, 0)
    assert math.hypot(*maze.centres[maze.start]) == pytest.approx(60.5)
    rings = Counter(round(math.hypot(*centre), 1) for centre in maze.centres[1:])
    assert all(0.7 < math.tau * radius / rooms < 1.6 for radius, rooms in rings.items())


def test_wilsons_mazes_are_equally_likely():
    rng, samples_per_tree = Random(1), 10
    made = (
        generate.tiled("round", 1, algorithm="wilson", seed=rng)
        for _ in range(320 * samples_per_tree)
    )
    seen = Counter(maze.passages for maze in made)
    assert len(seen) == 320  # the spanning trees of a wheel of six spokes
    assert (
        sum((count - samples_per_tree) ** 2 / samples_per_tree for count in seen.values()) < 403
    )  # p = 0.001


def test_a_seed_keeps_its_maze():
    mazes = [generate.tiled(x, 9, algorithm=y, seed=1) for x in TILINGS for y in ALGORITHMS]
    facts = [
        (x.passages, x.path, [plan_of(x).sides.index(y) for y in plan_of(x).doors]) for x in mazes
    ]
    assert hashlib.sha256(repr(facts).encode()).hexdigest()[:16] == "7ada2ca543a5fd75"


def test_it_is_a_value():
    maze, again, other = (generate.tiled("round", 3, seed=seed) for seed in (1, 1, 2))
    assert len({maze, again, other, pickle.loads(pickle.dumps(maze))}) == 2
    with pytest.raises(AttributeError):
        maze.path = ()
    assert "<svg" in maze._repr_svg_()
    assert maze._repr_png_().startswith(b"\x89PNG")


def centres_in_pixels(maze, picture, cell):
    return np.array(maze.centres) * 2 * cell + np.array(picture.size[::-1]) / 2


@pytest.mark.parametrize("tiling", TILINGS)
def test_the_reader_finds_its_path_through_the_same_rooms(tiling):
    maze = generate.tiled(tiling, 5, algorithm="kruskal", seed=3)
    picture = render.image(maze, theme=render.Theme(cell_size=12))
    picture.save(stream := io.BytesIO(), "PNG")
    read = read_picture(io.BytesIO(stream.getvalue()))
    assert read.maze.shape == picture.size[::-1]
    path = np.array(list(shortest_path(read.maze).path)) + 0.5
    distances = np.linalg.norm(path[:, None] - centres_in_pixels(maze, picture, 12), axis=2)
    if tiling == "round":  # the nearest centre may be in another ring, so rule those out
        middle = np.array(picture.size) / 2
        rings = np.clip(np.hypot(*(path - middle).T) // 24, 0, 5)
        other_ring = rings[:, None] != np.hypot(*np.array(maze.centres).T).astype(int)
        distances[other_ring] = np.inf
    rooms = distances.argmin(axis=1)
    # A path from pixel to pixel may cut through the corner of a side room, and come back.
    walked = nx.Graph(pairwise(room for room, _ in groupby(rooms)))
    assert {tuple(sorted(pair)) for pair in walked.edges} <= set(maze.passages)
    assert (rooms[0], rooms[-1]) == (maze.start, maze.goal)
    assert tuple(nx.shortest_path(walked, maze.start, maze.goal)) == maze.path


@pytest.mark.parametrize("walls", ["thin", "thick"])
@pytest.mark.parametrize("tiling", TILINGS)
def test_the_answer_is_drawn_only_when_asked_for_and_crosses_no_wall(tiling, walls):
    maze, theme = generate.tiled(tiling, 5, seed=2), render.Theme(cell_size=12, wall="black")
    puzzle, answer = (render.image(maze, theme=theme, walls=walls, answers=x) for x in (0, 1))
    is_path = (np.asarray(answer) == ImageColor.getrgb(theme.path)).all(axis=2)
    assert is_path.sum() > 30 * len(maze.path)
    assert np.asarray(puzzle)[is_path].min() > 200


def test_numbers_and_grid_lines():
    maze, theme = generate.tiled("hexagons", 2), render.Theme(numbers=True, grid_lines=True)
    assert [x.text for x in layer(render.svg(maze, theme=theme), "numbers")[0]] == list("0123456")
    assert layer(render.svg(maze, theme=theme), "grid")[0].get("d").count("M") == 6


ROUND = generate.tiled("round", 2, seed=1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: generate.tiled("square", 3), "'round', 'hexagons', 'triangles'"),
        (lambda: generate.tiled("round", 0), "from 1 to 200"),
        (lambda: generate.tiled("round", 10**9), "from 1 to 200"),
        (lambda: generate.tiled("round", (3, 3)), "integer"),
        (lambda: generate.tiled("round", 3, algorithm="prim"), "'wilson'"),
        (lambda: render.svg(ROUND, route=[]), "route= needs a Maze"),
        (lambda: render.svg(ROUND, explored=True), "explored= needs a Maze"),
        (lambda: render.svg(ROUND, walls="none"), "walls must be"),
        *(
            (lambda x=x: x(ROUND), r"(?=.*\bMaze\b).*TiledMaze")
            for x in (ratmaze.solve, ratmaze.stats, generate.braid, render.text, render.animation)
        ),
        *((lambda x=x: save(ROUND, f"a.{x}"), r"\bMaze\b") for x in ("txt", "csv", "json", "gif")),
    ],
)
def test_refusals(call, message):
    with pytest.raises(RatMazeError, match=message):
        call()
