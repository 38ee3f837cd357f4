"""Masks for shaped mazes."""

import networkx as nx
from hypothesis import strategies as st

from ratmaze import generate
from ratmaze.testing import grids
from support.strategies import seeds

# The algorithms that accept a mask.
ANY_SHAPE = [
    "backtracker",
    "kruskal",
    "prim",
    "wilson",
    "aldous-broder",
    "hunt-and-kill",
    "growing-tree",
]


def ring(side):
    """A square mask of a disc with a hole in it."""
    middle = (side - 1) / 2
    return [
        [side / 5 < abs(complex(row - middle, col - middle)) < side / 2 for col in range(side)]
        for row in range(side)
    ]


def rooms_of(mask):
    return {(row, col) for row, line in enumerate(mask) for col, kept in enumerate(line) if kept}


def room_graph(mask):
    """The rooms of a mask as a networkx graph, with an edge between each two that touch."""
    return nx.grid_2d_graph(len(mask), len(mask[0])).subgraph(rooms_of(mask))


@st.composite
def masks(draw, side=8):
    """Connected masks of at least two rooms, with notches and holes."""
    mask = [[not wall for wall in row] for row in draw(grids(max_rows=side, max_cols=side))]
    kept = max(nx.connected_components(room_graph(mask)), key=len, default=())
    if len(kept) < 2:
        return [[True, True, False]]
    return [[(row, col) in kept for col in range(len(mask[0]))] for row in range(len(mask))]


@st.composite
def shaped_mazes(draw):
    """A mask, and a maze of it with any algorithm, ends and braid."""
    mask = draw(masks())
    seed = draw(seeds)
    algorithm = draw(st.sampled_from(ANY_SHAPE))
    ends = draw(st.sampled_from(["corners", "farthest", "opposite", "random"]))
    shape = len(mask), len(mask[0])
    maze = generate.perfect(*shape, algorithm=algorithm, ends=ends, mask=mask, seed=seed)
    return mask, generate.braid(maze, share=draw(st.sampled_from([0, 0.5, 1])), seed=seed)
