import math
import tracemalloc
from itertools import count, repeat

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Maze, MazeTypeError, MazeValueError, distances, shortest_path
from ratmaze._core import packing
from ratmaze._guards import checks
from support.strategies import any_mazes, with_only_open


@given(
    any_mazes(
        cost_lists=[[1, 2, 3], [1, 5, 300], [0.1], [0.25, 1, 2.5], [4], [3, 2**70], [1, 2**40]]
    ),
    st.sampled_from([0, -1, math.inf, -math.inf]),
)
def test_from_costs(maze, wall):
    rows = [[cost or wall for cost in row] for row in maze.costs]
    plain = Maze(maze.to_lists(), costs=maze.costs, diagonals="always")
    for costs in rows, iter(rows), np.array(rows):
        assert Maze.from_costs(costs, diagonals="always") == plain
    assert plain.inflated(radius=1) == with_only_open(
        plain, set(plain.inflated(radius=1).open_cells())
    )


@pytest.mark.parametrize("dtype", ["int8", "uint64", "float16", ">f4", bool])
def test_arrays_of_any_type_give_the_same_costs(dtype):
    costs = np.array([[1, 0, 3], [2, 100, 1]], dtype)
    assert repr(Maze.from_costs(costs).costs) == repr(Maze.from_costs(costs.tolist()).costs)


@pytest.mark.parametrize("bad", [math.nan, None, "3"])
@pytest.mark.parametrize("convert", [list, np.array])
def test_from_costs_names_a_cost_that_is_not_a_number(bad, convert):
    with pytest.raises(MazeValueError, match=r"cell \(0, 0\) is"):
        Maze.from_costs(convert([[bad, 1], [0, 1]]))


def test_from_costs_refuses_the_wall_option():
    with pytest.raises(MazeTypeError, match="wall="):
        Maze.from_costs([[1]], wall=0)


@pytest.mark.parametrize("costs", [[1e-300, 1e299], [5e-324, 1e-320], [1, 2**60 + 1]])
def test_costs_of_any_size(costs):
    cheap, expensive = costs
    maze = Maze.blank(2, 3, costs=[[cheap, expensive, cheap], [cheap, cheap, cheap]], goal=(0, 2))
    assert shortest_path(maze).path.letters == "DRRU"
    assert distances(maze)[0, 2] == shortest_path(maze).cost == 4 * cheap


def counted(items, read):
    """The items, each of which is also added to `read` when it is asked for."""
    for item in items:
        read.append(item)
        assert len(read) < 100, "the iterator was read too far"
        yield item


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda read: counted(repeat([1, 1, 1]), read), "more than 3 rows, but the grid is 3 x 3"),
        (lambda read: [counted(repeat(1), read)] * 3, "row 0 of costs has more than 3 cells"),
        (lambda read: repeat(counted(count(1), read)), "row 0 of costs has more than 3 cells"),
        (lambda read: [[1, 1, 1], counted(count(1), read)], "row 1 of costs has more than 3 cells"),
        (lambda read: counted([[1, 1, 1]] * 2, read), "costs is 2 x 3, but the grid is 3 x 3"),
    ],
)
def test_endless_costs_are_refused_at_once(make, message):
    read = []
    with pytest.raises(MazeValueError, match=message):
        Maze.blank(3, 3, costs=make(read))
    assert len(read) <= 4


@pytest.mark.parametrize(
    "make",
    [
        lambda: repeat([1, 1, 1]),
        lambda: ([number + 0.5] * 3 for number in count()),
        lambda: [count(1)],
    ],
)
def test_endless_costs_of_unknown_shape_take_a_few_bytes_per_cell(make, monkeypatch):
    limit = 200_000
    monkeypatch.setattr(checks, "MAX_CELLS", limit)
    monkeypatch.setattr(packing, "MAX_CELLS", limit)
    monkeypatch.setattr(packing, "_CELLS_PER_BATCH", 2000)
    tracemalloc.start()
    try:
        with pytest.raises(MazeValueError, match="past the limit"):
            Maze.from_costs(make())
        assert tracemalloc.get_traced_memory()[1] < 10 * limit
    finally:
        tracemalloc.stop()
