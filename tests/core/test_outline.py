import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Maze, generate, parse, render
from ratmaze._core import outline
from ratmaze.maze import grid_of
from support.svg import covered

U_SHAPE = [[row > 3 or col not in (2, 3) for col in range(6)] for row in range(6)]


@pytest.mark.parametrize(
    "door", [(3, 4), (8, 5), (5, 0)], ids=["side of the notch", "end of the notch", "border"]
)
def test_a_third_door_keeps_the_shape(door):
    maze = generate.perfect(6, 6, mask=U_SHAPE, seed=1)
    opened = maze.without_walls([door])
    for walls in "thick", "thin":
        before, after = (covered(render.svg(x, walls=walls), "walls") for x in (maze, opened))
        assert after == before - {door}
    assert len(outline.doors_of_shape(grid_of(opened))) == 3


def test_a_filled_dead_end_at_the_border_does_not_make_a_shaped_maze():
    maze = parse("#S#####\n#...#.#\n#.###.#\n#.....#\n#####G#").with_walls([(1, 3)])
    assert not outline.is_carved(grid_of(maze))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#.#\n#.#\n#.#", True),
        ("#.#\n..#\n#.#", False),
        ("#...#\n#...#\n#####", False),
        (".####\n#...#\n#####", False),
        ("#.###\n#...#\n....#\n#...#\n###.#", True),
    ],
)
def test_frames(text, expected):
    maze = Maze([[int(cell == "#") for cell in row] for row in text.split()])
    assert outline.has_frame(grid_of(maze)) == expected


@given(st.integers(1, 3), st.sets(st.tuples(st.integers(3, 11), st.integers(3, 11)), max_size=50))
def test_the_outside_is_what_a_probe_covers(probe, walls):
    def under(place):
        return {(place[0] + y, place[1] + x) for y in range(probe) for x in range(probe)}

    places = networkx.grid_2d_graph(16 - probe, 16 - probe)
    places.remove_nodes_from([place for place in places if under(place) & walls])
    expected = set().union(*map(under, networkx.node_connected_component(places, (0, 0))))
    free = (1 << 225) - 1 - sum(1 << 15 * row + col for row, col in walls)
    assert outline.outside(free, 15, probe) == sum(1 << 15 * row + col for row, col in expected)
