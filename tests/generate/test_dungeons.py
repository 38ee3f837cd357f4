import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratmaze import RatMazeError, generate
from support import judge
from support.strategies import seeds

sides = st.integers(11, 50)


@settings(max_examples=60)
@given(sides, sides, seeds)
def test_halls_are_joined_by_corridors_with_a_loop(rows, cols, seed):
    maze = generate.dungeon(rows, cols, seed=seed)
    graph = judge.graph(maze).to_undirected()
    assert maze.shape == (rows, cols)
    assert all(0 < row < rows - 1 and 0 < col < cols - 1 for row, col in graph)
    assert nx.is_connected(graph)
    assert min(degree for _, degree in graph.degree) > 1
    block = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    inner = [(r, c) for r, c in graph if all((r + y, c + x) in graph for y, x in block)]
    assert nx.number_connected_components(graph.subgraph(inner)) >= 4
    assert len({maze.start, *maze.goals} & set(inner)) == 2
    # A loop goes around a piece of wall that is not connected to the border.
    walls = nx.grid_2d_graph(rows, cols)
    walls.remove_nodes_from(graph)
    assert nx.number_connected_components(walls) > 1


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        ((1, 1), "too small for a dungeon.*11 x 11"),
        ((1, 80), "too small"),
        ((80, 10), "too small"),
        ((20, 2.5), "integer"),
        ((10**5, 10**5), "limit"),
    ],
)
def test_bad_sizes(shape, message):
    with pytest.raises(RatMazeError, match=message):
        generate.dungeon(*shape)
