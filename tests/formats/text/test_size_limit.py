import tracemalloc
from itertools import repeat

import numpy as np
import pytest

from ratmaze import Legend, MazeTypeError, MazeValueError, parse, solve

SIDE = 20_000
TWO = Legend(open=[2])


@pytest.mark.parametrize(
    ("make", "legend"),
    [
        (lambda: [[2] * SIDE] * SIDE, TWO),
        (lambda: [[2], *[[2] * SIDE] * SIDE], TWO),
        (lambda: [range(10**30)] * 2, TWO),
        (lambda: repeat([2] * SIDE), TWO),
        (lambda: np.broadcast_to(2, (SIDE, SIDE)), TWO),
        (lambda: np.broadcast_to(2, (SIDE, SIDE, 3)), TWO),
        (lambda: [["."] * SIDE] * SIDE, None),
        (lambda: repeat(["."] * SIDE), None),
        (lambda: np.broadcast_to(".", (SIDE, SIDE)), None),
        (lambda: ["." * SIDE] * SIDE, None),
        (lambda: ["A title", *["S" + " " * SIDE] * SIDE], None),
        (lambda: ["0," * SIDE] * SIDE, None),
        (lambda: ["0 " * SIDE] * SIDE, None),
        (lambda: [repr("." * SIDE)] * SIDE, None),
        (lambda: ["+---" * SIDE, "|   " * SIDE] * SIDE, None),
        (lambda: np.broadcast_to("." * SIDE, SIDE), None),
    ],
)
def test_rows_past_the_limit_are_refused_before_they_are_copied(make, legend):
    grid = make()
    solve("S.G")  # so that importing the reader is not measured
    tracemalloc.start()
    try:
        with pytest.raises(MazeValueError, match="past the limit of 100,000,000"):
            solve(grid, legend=legend)
        assert tracemalloc.get_traced_memory()[1] < 5e6
    finally:
        tracemalloc.stop()


@pytest.fixture
def small_limit(monkeypatch):
    for module in "size_limit", "symbol_rows":
        monkeypatch.setattr(f"ratmaze._formats.text.{module}.MAX_CELLS", 10_000)


@pytest.mark.usefixtures("small_limit")
def test_endless_lines_and_long_texts_are_refused():
    for grid in repeat("." * 100), ("." * 200 + "\n") * 200:
        with pytest.raises(MazeValueError, match=r"about \d+ x \d+ cells is past the limit"):
            solve(grid)


@pytest.mark.usefixtures("small_limit")
@pytest.mark.parametrize(
    "line",
    [
        ",".join("0" * 100),
        "   ".join("0" * 100),
        " ".join(["0.000000e+00"] * 100),
        " ".join(["False"] * 100),
        str([0] * 100),
        f'    "{"." * 100}",',
    ],
)
def test_separators_do_not_count_toward_the_limit(line):
    lines = [line] * 100
    assert solve(iter(lines)).maze.shape == parse("\n".join(lines)).shape == (100, 100)


def test_rows_may_be_iterators():
    assert solve(map(iter, [[2, 2], [1, 2]]), legend=TWO).steps == 2
    for grid in iter([2, 2]), iter(["22", [2, 2]]):
        with pytest.raises(MazeTypeError, match="rows of symbols"):
            solve(grid, legend=TWO)
