import io
import math
from collections import Counter
from random import Random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from ratmaze import MazeValueError, RatMazeError, generate, load, save, shortest_path
from ratmaze.generate.end_placement import ENDS
from ratmaze.generate.perfect_mazes import ALGORITHMS
from support import judge
from support.masks import ANY_SHAPE, masks, ring, room_graph, rooms_of, shaped_mazes
from support.strategies import seeds


def open_rooms(maze):
    return {(row // 2, col // 2) for row, col in maze.open_cells() if row % 2 and col % 2}


def shaped(mask, **options):
    return generate.perfect(len(mask), len(mask[0]), mask=mask, **options)


@pytest.mark.parametrize("algorithm", ANY_SHAPE)
@settings(max_examples=60)
@given(masks(), st.sampled_from(list(ENDS)), seeds)
def test_is_a_spanning_tree_of_the_mask(algorithm, mask, ends, seed):
    maze = shaped(mask, algorithm=algorithm, ends=ends, seed=seed)
    assert open_rooms(maze) == rooms_of(mask)
    assert nx.is_tree(judge.graph(maze).to_undirected())
    doors = 0 if ends == "random" else 2
    assert maze.open_count == 2 * len(rooms_of(mask)) - 1 + doors


@given(shaped_mazes())
def test_doors_open_outward_and_the_outline_has_no_other_gap(case):
    mask, maze = case
    rooms, cells = rooms_of(mask), set(maze.open_cells())
    inside = {(2 * row + 1, 2 * col + 1) for row, col in rooms}
    inside |= {(a[0] + b[0] + 1, a[1] + b[1] + 1) for a, b in room_graph(mask).edges}
    ends = {maze.start, *maze.goals}
    assert cells - inside == ends - inside
    fronts = []
    for row, col in ends - inside:
        [room] = maze.neighbors((row, col))
        ahead = [(row + n * (row - room.row), col + n * (col - room.col)) for n in range(1, 20)]
        assert not cells.intersection(ahead)
        fronts.append(ahead[0])
    assert len(set(fronts)) == len(fronts)


@settings(max_examples=30)
@given(case=shaped_mazes())
def test_it_is_a_plain_maze_that_saves_and_loads(tmp_path_factory, case):
    for suffix in "json", "txt", "csv":
        save(case[1], file := tmp_path_factory.getbasetemp() / f"shaped.{suffix}")
        assert load(file) == case[1]


def test_opposite_doors_of_a_shape_are_far_apart():
    for seed in range(30):
        maze = shaped(ring(16), ends="opposite", seed=seed)
        assert max(abs(a - b) for a, b in zip(maze.start, maze.goals[0], strict=True)) > 16
        assert shortest_path(maze)


@pytest.mark.parametrize("algorithm", ["wilson", "aldous-broder"])
def test_uniformity_around_holes(algorithm):
    mask = [[1, 1, 1, 1, 1], [1, 0, 1, 0, 1], [1, 1, 1, 1, 1], [1, 1, 0, 0, 0]]
    adjacency = nx.to_numpy_array(room_graph(mask))
    laplacian = np.diag(adjacency.sum(axis=0)) - adjacency
    trees = round(np.linalg.det(laplacian[1:, 1:]))  # Kirchhoff's theorem
    rng = Random(1)
    samples_per_tree = 15
    seen = Counter(
        shaped(mask, algorithm=algorithm, seed=rng) for _ in range(trees * samples_per_tree)
    )
    assert len(seen) == trees == 232
    chi_square = sum((count - samples_per_tree) ** 2 / samples_per_tree for count in seen.values())
    assert chi_square < 303  # 231 degrees of freedom, at p = 0.001


@pytest.mark.parametrize("algorithm", ANY_SHAPE)
def test_a_full_mask_changes_nothing(algorithm):
    options = {"algorithm": algorithm, "seed": 1}
    assert shaped([[1] * 5] * 4, **options) == generate.perfect(4, 5, **options)


def test_any_kind_of_rows():
    expected, array = shaped(ring(9), seed=1), np.array(ring(9))
    for mask in array, array * 255, array * 0.5, list(array), map(iter, ring(9)):
        assert generate.perfect(9, 9, mask=mask, seed=1) == expected


def picture(dark, light, mode):
    """The ring, with three pixels down and five across for each room."""
    image = Image.new(mode, (45, 27), light)
    for row, col in rooms_of(ring(9)):
        ImageDraw.Draw(image).rectangle((5 * col, 3 * row, 5 * col + 4, 3 * row + 2), dark)
    return image


@pytest.mark.parametrize(
    "colours",
    [
        (0, 1, "1"),
        (0, 255, "L"),
        (20, 110, "L"),
        ("pink", "white", "RGB"),
        ("red", (0, 0, 0, 0), "RGBA"),
        ("red", "white", "P"),
        (9000, 60000, "I"),
        (0.1, 0.9, "F"),
    ],
)
def test_the_dark_part_of_an_image_is_the_maze(colours):
    assert open_rooms(generate.perfect(9, 9, mask=picture(*colours))) == rooms_of(ring(9))


def test_the_tips_of_a_star_do_not_break_it():
    image = Image.new("L", (400, 400), 255)
    spokes = [(200 if n % 2 else 70, n * math.pi / 5) for n in range(10)]
    points = [(200 + r * math.sin(angle), 200 + r * math.cos(angle)) for r, angle in spokes]
    ImageDraw.Draw(image).polygon(points, 0)
    for side in range(8, 60):
        assert len(open_rooms(generate.perfect(side, side, mask=image))) > side**2 / 6


def truncated_picture():
    Image.effect_noise((50, 50), 90).save(stream := io.BytesIO(), "PNG")
    return Image.open(io.BytesIO(stream.getvalue()[:500]))


@pytest.mark.parametrize(
    ("mask", "message"),
    [
        ([[0] * 3] * 4, "no true value"),
        ([], "mask is empty"),
        ([[1] * 4] * 3, "mask is 3 x 4, but the maze has 4 x 3"),
        ([[1, 1, 1], [1]], "row 1 of mask"),
        (["###"] * 4, r"row 0 of mask is '###'.*x == \"#\""),
        ([["1", "0", "1"]] * 4, r"room \(0, 0\) of the mask is '1'"),
        (np.ones((4, 3, 3)), "3 dimensions"),
        ("heart.png", r"Image\.open"),
        (True, "must be rows"),
        (Image.new("L", (9, 9), 250), "no dark part"),
        (Image.new("L", (0, 0)), "no dark part"),
        (truncated_picture(), "cannot be read"),
    ],
)
def test_bad_masks(mask, message):
    with pytest.raises(RatMazeError, match=message):
        generate.perfect(4, 3, mask=mask)


@pytest.mark.parametrize("algorithm", sorted(set(ALGORITHMS) - set(ANY_SHAPE)))
def test_some_algorithms_need_a_rectangle(algorithm):
    with pytest.raises(MazeValueError, match=f"'{algorithm}' needs a whole rectangle.*wilson"):
        shaped(ring(9), algorithm=algorithm)


@pytest.mark.parametrize("ends", ["corners", "farthest", "opposite"])
def test_a_single_room_has_two_doors(ends):
    assert shortest_path(shaped([[0, 0], [0, 1]], ends=ends)).steps == 2


@pytest.mark.parametrize("side", [10, 45])
def test_the_error_for_an_outline_says_to_fill_it_and_that_works(side):
    image, corners = Image.new("L", (600, 600), 255), [(300, 40), (560, 500), (60, 420)]
    ImageDraw.Draw(image).polygon(corners, outline=0, width=1)
    with pytest.raises(MazeValueError, match="fill the shape"):
        generate.perfect(side, side, mask=image)
    ImageDraw.Draw(image).polygon(corners, 0)
    assert len(open_rooms(generate.perfect(side, side, mask=image))) > side**2 / 4


def test_a_mask_that_is_mostly_specks_is_not_cut_down_to_its_largest():
    image = Image.frombytes("L", (15, 1), b"\0" * 4 + b"\xff\0\0" * 3 + b"\xff\0")
    assert len(open_rooms(generate.perfect(1, 15, mask=image))) == 15


def test_pieces_are_joined_by_the_shortest_corridors():
    rows = "##...#", "##...#", "......", "#....#"
    mask = [[x == "#" for x in row] for row in rows]
    assert open_rooms(shaped(mask)) - rooms_of(mask) == {(0, 2), (0, 3), (0, 4), (2, 0), (2, 5)}


@pytest.mark.parametrize("algorithm", ANY_SHAPE)
def test_the_corridors_are_no_longer_than_a_minimum_spanning_tree_of_the_rooms(algorithm):
    rng = Random(algorithm)
    for share in 0.05, 0.2, 0.5:
        mask = [[rng.random() < share for _ in range(12)] for _ in range(9)]
        maze, rooms = shaped(mask, algorithm=algorithm, seed=1), rooms_of(mask)
        assert nx.is_tree(judge.graph(maze).to_undirected())
        pairs = nx.complete_graph(rooms)
        for one, other, edge in pairs.edges(data=True):
            edge["weight"] = abs(one[0] - other[0]) + abs(one[1] - other[1]) - 1
        assert rooms <= open_rooms(maze)
        assert len(open_rooms(maze) - rooms) <= nx.minimum_spanning_tree(pairs).size("weight")
