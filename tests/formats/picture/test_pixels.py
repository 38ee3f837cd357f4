import networkx
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from ratmaze._formats.picture.pixels import components


@given(st.integers(1, 9), st.lists(st.booleans(), min_size=81, max_size=81))
def test_patches_are_the_connected_components(width, bits):
    mask = Image.frombytes("L", (width, 9), bytes(255 * bit for bit in bits[: 9 * width]))
    graph = networkx.grid_2d_graph(9, width)
    graph.remove_nodes_from([(row, col) for row, col in graph if not bits[row * width + col]])
    found = [
        [(row, col) for row, first, stop in component.runs for col in range(first, stop)]
        for component in components(mask)
    ]
    assert found == sorted(map(sorted, networkx.connected_components(graph)))
