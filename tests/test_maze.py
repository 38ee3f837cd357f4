import array
import copy
import itertools
import math
import pickle
import tracemalloc
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given

import ratmaze
from ratmaze import (
    Maze,
    MazeTypeError,
    MazeValueError,
    Position,
    RatMazeError,
    Solution,
    render,
    solve,
)
from ratmaze.maze import grid_of, moves_of
from ratmaze.testing import grids
from support.judge import Rules
from support.strategies import any_mazes

GRID = [[0, 1, 0], [0, 0, 0]]
FRAMED = [[1, 1, 1, 1], [1, 0, 0, 1], [1, 0, 0, 1], [1, 1, 1, 1]]


@given(grids())
def test_keeps_a_copy_of_the_grid(grid):
    before = copy.deepcopy(grid)
    maze = Maze(grid)
    assert grid == before
    grid[0][0] ^= 1
    assert maze.to_lists() == before == np.asarray(maze).tolist()
    assert maze.shape == (maze.rows, maze.cols) == (len(grid), len(grid[0]))
    opens = [(r, c) for r, row in enumerate(before) for c, wall in enumerate(row) if not wall]
    assert list(maze.open_cells()) == opens
    assert maze.open_count == len(opens)


@pytest.mark.parametrize(
    "convert",
    [
        lambda grid: tuple(map(tuple, grid)),
        lambda grid: list(map(bytes, grid)),
        lambda grid: [[bool(cell) for cell in row] for row in grid],
        lambda grid: [[float(cell) for cell in row] for row in grid],
        lambda grid: (iter(row) for row in grid),
        lambda grid: [np.array(row) for row in grid],
        lambda grid: [list(np.array(row, bool)) for row in grid],
        lambda grid: [array.array("i", row) for row in grid],
        lambda grid: memoryview(np.array(grid, "uint8")),
        lambda grid: np.array(grid, "int64"),
        lambda grid: np.array(grid, ">i2"),
        lambda grid: np.array(grid, bool),
        lambda grid: type("Lazy", (), {"__array__": lambda _: np.array(grid)})(),
        lambda grid: SimpleNamespace(ndim=2, shape=(2, 3), toarray=lambda: np.array(grid)),
        lambda grid: np.array(grid, float),
        lambda grid: np.array(grid, object),
        lambda grid: np.array(grid).T.copy().T,
        lambda grid: np.repeat(grid, 2, axis=1)[:, ::2],
    ],
)
def test_every_kind_of_rows_gives_the_same_maze(convert):
    assert Maze(convert(GRID)) == Maze(GRID)
    assert Maze(convert([[1 - cell for cell in row] for row in GRID]), wall=0) == Maze(GRID)


def test_the_wall_may_be_a_numpy_bool():
    assert Maze(GRID, wall=np.True_) == Maze(np.array(GRID) == 0, wall=np.False_) == Maze(GRID)


@pytest.mark.parametrize(
    "make",
    [
        lambda rows: Maze.blank(rows, 1),
        lambda rows: Maze(itertools.repeat([0], rows)),
        lambda rows: Maze(np.zeros((rows, 1), bool)),
    ],
)
def test_a_row_takes_no_memory_of_its_own(make):
    tracemalloc.start()
    maze = make(100_000)
    drawing, peak = str(maze), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert drawing == "S\n" + ".\n" * 99_998 + "G"
    assert peak < 20 * maze.rows


def test_an_error_in_a_later_batch_names_its_row():
    with pytest.raises(MazeValueError, match=r"cell \(5000, 0\) of grid is 2"):
        Maze([[0]] * 5000 + [[2]])
    with pytest.raises(MazeValueError, match="row 5000 of grid has 2 cells"):
        Maze([[0]] * 5000 + [[0, 0]])


@pytest.mark.parametrize(
    "fail",
    [
        lambda: Maze([[0, 1]], wall=0, start=(0, 0)),
        lambda: solve([[0, 0]], wall=0),
        lambda: solve(Maze(GRID), start=(0, 1)),
        lambda: Solution(Maze(GRID), [(0, 0), (0, 1)]),
    ],
)
def test_swapping_walls_is_advised_only_where_it_can_help(fail):
    with pytest.raises(MazeValueError, match="a wall") as caught:
        fail()
    assert "wall=" not in str(caught.value)


def test_a_transposed_array_is_read_as_it_prints():
    assert Maze(np.array(GRID).T).to_lists() == [[0, 0], [1, 0], [0, 0]]


def test_a_data_frame_is_read_by_its_values_not_its_labels():
    class Frame:
        ndim, shape = 2, (2, 3)

        def __iter__(self):
            return iter("abc")

        def __array__(self):
            return np.array(GRID)

    assert Maze(Frame()) == Maze(GRID)


@pytest.mark.parametrize("row", [[0, 0, 0], np.zeros(3)], ids=type)
def test_rows_from_a_generator_that_reuses_its_row(row):
    def rows():
        for cells in GRID:
            row[:] = cells
            yield row

    assert Maze(rows()) == Maze(GRID)


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ([[0, 0], [0]], "row 1 of grid has 1 cells, but row 0 has 2"),
        ([[0], [0, 0]], "row 1 of grid has 2 cells"),
        ([[0, 0], [0, None]], r"cell \(1, 1\) of grid is None"),
        ([[0, 2]], r"cell \(0, 1\) of grid is 2"),
        ([[0], [0.5]], r"cell \(1, 0\) of grid is 0.5"),
        ([[-1]], "is -1"),
        ([[10**5000]], "bits"),
        ([["1"]], "is '1'; a cell must be 0 or 1"),
        ([[1, 9]], "is 9; .* pass legend= .* call Maze.from_costs"),
        (np.array([[0, 2]]), "is 2"),
        (np.array([[0, 256]]), r"cell \(0, 1\) of grid is 256"),
        (np.array([[0, np.nan]]), "is nan"),
        (np.ma.array([[0, 1]], mask=[[0, 1]]), r"\(0, 1\) of grid is None"),
        ([], "empty"),
        ([[]], "empty"),
        (np.zeros((0, 3)), "empty"),
        ([[[0], [1]]], r"cell \(0, 0\).*2 dimensions"),
        (np.zeros((2, 2, 2)), "3 dimensions"),
        ([[0] * 20_000] * 20_000, "limit"),
        (np.broadcast_to(0, (20_000, 20_000)), "limit"),
        ([range(10**9)], "limit"),
        ([range(10**30)], "limit"),
        (itertools.repeat(bytes(10**6)), "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_grid(grid, message):
    with pytest.raises(MazeValueError, match=message):
        Maze(grid)


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        (None, "rows of numbers, not None"),
        ("S.G", "parse"),
        (["S.G"], "row 0.*parse"),
        ([0, 1], "row 0 of grid is 0"),
        ([[0], None], "row 1 of grid is None"),
        ([{0, 1}], "row 0"),
        ({(0, 1): 1}, "rows of numbers"),
        (memoryview(np.array(GRID, ">i4")), "byte order; pass numpy.asarray"),
        (Maze(GRID), "a Maze already"),
    ],
)
def test_grid_of_the_wrong_type(grid, message):
    with pytest.raises(MazeTypeError, match=message):
        Maze(grid)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"start": (2, 0)}, ValueError, r"start \(2, 0\) is outside the 2 x 3.*\(1, 2\)$"),
        ({"start": (0, 3)}, ValueError, "outside"),
        ({"goal": (-1, 0)}, ValueError, r"goal \(-1, 0\) is outside"),
        ({"goal": (0, -1)}, ValueError, "outside"),
        ({"goal": [(1, 1), (0, 1)]}, ValueError, r"goal \(0, 1\) is on a wall"),
        ({"start": (0.5, 0)}, TypeError, "start must be a"),
        ({"start": {0, 1}}, TypeError, "start must be a"),
        ({"goal": (1, 1, 1)}, TypeError, "goal must be a"),
        ({"goal": "11"}, TypeError, "goal must be a"),
        ({"goal": 3}, TypeError, "goal must be a"),
        ({"wall": 2}, ValueError, "wall must be 0 or 1"),
        ({"diagonals": True}, ValueError, "'both-open'"),
        ({"costs": [[1, 1, 1]]}, ValueError, "costs is 1 x 3, but the grid is 2 x 3"),
    ],
)
def test_bad_option(options, error, message):
    with pytest.raises(error, match=message):
        Maze(GRID, **options)


@pytest.mark.parametrize(
    "cost", [0, -1, 0.0, math.inf, math.nan, None, "3", 10**400, [1]], ids=type
)
def test_a_bad_cost_matters_only_on_an_open_cell(cost):
    with pytest.raises(MazeValueError, match=r"open cell \(1, 2\)"):
        Maze(GRID, costs=[[1, 1, 1], [1, 1, cost]])
    assert Maze(GRID, costs=[[1, cost, 1], [1, 1, 2]]).costs == ((1, 0, 1), (1, 1, 2))


def test_costs_are_equal_by_value_whatever_their_type():
    plain = Maze(GRID, costs=[[1, 7, 2], [3, 4, 255]])
    assert Maze(GRID, costs=np.array([[1.0, np.inf, 2], [3, 4, 255]])) == plain
    odd = Maze(GRID, costs=[[Fraction(1, 2), 1, Decimal(2)], [np.int8(3), 4, 256]])
    assert odd.costs == ((0.5, 0, 2), (3, 4, 256))
    assert Maze(GRID, costs=[[1, 1, 1], [1, 1, 256]]).costs[1][2] == 256


@pytest.mark.parametrize(
    ("grid", "options", "start", "goals"),
    [
        (GRID, {}, (0, 0), ((1, 2),)),
        (FRAMED, {}, (1, 1), ((2, 2),)),
        ([[0]], {}, (0, 0), ((0, 0),)),
        ([[1]], {}, None, ()),
        ([[1, 0, 0]], {}, None, ((0, 2),)),
        ([[0, 0, 1]], {}, (0, 0), ()),
        ([[1, 1, 1], [1, 0, 1], [1, 1, 1]], {}, (1, 1), ((1, 1),)),
        ([[1, 1, 1], [1, 0, 0], [1, 1, 1]], {}, None, ()),
        ([[1, 1, 1], [0, 0, 1], [1, 1, 1]], {}, None, ()),
        ([[1, 0, 1], [1, 0, 1], [1, 1, 1]], {}, None, ()),
        ([[1, 1, 1], [1, 0, 1], [1, 0, 1]], {}, None, ()),
        (GRID, {"start": (1, 2)}, (1, 2), ()),
        (GRID, {"goal": (0, 0)}, None, ((0, 0),)),
        (GRID, {"goal": []}, (0, 0), ()),
        (GRID, {"goal": [(1, 1), (0, 2), (1, 1)]}, (0, 0), ((0, 2), (1, 1))),
        (GRID, {"goal": [(1, 1), (0, 2)]}, (0, 0), ((0, 2), (1, 1))),
        (GRID, {"goal": {(1, 1)}}, (0, 0), ((1, 1),)),
        (GRID, {"start": np.array([1, 0]), "goal": np.array([[1, 1]])}, (1, 0), ((1, 1),)),
    ],
)
def test_ends(grid, options, start, goals):
    maze = Maze(grid, **options)
    assert (maze.start, maze.goals) == (start, goals)


def test_solving_without_an_end_says_what_to_pass():
    with pytest.raises(MazeValueError, match=r"no start.*\(0, 0\).*start=.*wall=0"):
        solve(Maze([[1, 0]]))
    with pytest.raises(MazeValueError, match=r"no goal.*\(0, 1\).*goal=.*wall=0"):
        solve(Maze([[0, 1]]))
    with pytest.raises(MazeValueError, match=r"(?m)no goal; pass goal=\(row, col\)$"):
        solve(Maze(GRID, start=(1, 2)))


@given(any_mazes())
def test_moves_follow_the_rules(maze):
    rules = Rules(maze)
    for here in itertools.product(range(-2, maze.rows + 2), range(-3, maze.cols + 3)):
        assert maze.is_open(here) == (here in rules.open)
        assert maze.neighbors(here) == (rules.neighbors(here) if here in rules.open else [])
    for there in maze.neighbors(maze.start):
        assert isinstance(there, Position)
        assert maze.move_cost(maze.start, there) == pytest.approx(rules.cost(maze.start, there))


def test_an_illegal_move_has_no_cost():
    with pytest.raises(MazeValueError, match=r"\(0, 0\) to \(1, 1\) is not a legal move"):
        Maze(GRID).move_cost((0, 0), (1, 1))


@given(any_mazes())
def test_is_a_value(maze):
    for twin in pickle.loads(pickle.dumps(maze)), copy.deepcopy(maze), maze.replace():
        assert twin == maze
        assert hash(twin) == hash(maze)
    assert maze != maze.replace(start=None)
    assert maze != maze.replace(goal=None)
    with pytest.raises(AttributeError):
        maze.start = (0, 0)


def test_pickles_without_its_caches():
    maze = Maze.blank(100, 100)
    before = pickle.dumps(maze)
    assert maze.open_count == 10_000
    assert pickle.dumps(maze) == before
    assert len(before) < 11_000


def test_repr():
    assert repr(Maze(GRID)) == "<Maze 2 x 3, start (0, 0), goal (1, 2)>"
    assert repr(Maze([[1]])) == "<Maze 1 x 1, no start, no goal>"
    rich = Maze.blank(1, 3, goal=[(0, 1), (0, 2)], diagonals="always", costs=[[1, 2, 3]])
    assert repr(rich) == "<Maze 1 x 3, start (0, 0), 2 goals, diagonals always, with costs>"


def test_replace_keeps_what_is_omitted_and_clears_none():
    maze = Maze(GRID, diagonals="always", costs=[[2] * 3] * 2)
    assert maze.replace(start=(1, 0)) == Maze(
        GRID, start=(1, 0), diagonals="always", costs=maze.costs
    )
    assert maze.replace(costs=None) == Maze(GRID, diagonals="always")
    assert maze.replace(diagonals=None) == Maze(GRID, costs=maze.costs)
    assert moves_of(maze.replace(goal=(1, 1))) is moves_of(maze)
    assert grid_of(maze.replace(diagonals="never")) is grid_of(maze)


def test_blank():
    assert Maze.blank(2, 3).to_lists() == Maze.blank(2, 3, wall=0).to_lists() == [[0] * 3] * 2
    with pytest.raises(MazeValueError, match="rows must be at least 1"):
        Maze.blank(0, 3)
    with pytest.raises(MazeTypeError, match="cols must be an integer"):
        Maze.blank(1, 2.5)
    with pytest.raises(MazeValueError, match="limit"):
        Maze.blank(10_001, 10_000)


def test_with_and_without_walls():
    maze = Maze.blank(2, 3, diagonals="always")
    walled = maze.with_walls([(0, 1)])
    assert walled == Maze(GRID, diagonals="always") == maze.with_walls((0, 1))
    assert walled.without_walls([(0, 1)]) == maze == maze.with_walls([])
    weighted = walled.without_walls([(0, 1), (1, 1)], cost=2.5)
    assert weighted.costs == ((1, 2.5, 1), (1, 1, 1))
    assert weighted.with_walls([(1, 1)]).costs == ((1, 2.5, 1), (1, 0, 1))
    assert weighted.with_walls([(0, 1)]).without_walls([(0, 1)], cost=2.5) == weighted
    with pytest.raises(MazeValueError, match=r"has costs.*cost="):
        weighted.with_walls([(0, 1)]).without_walls([(0, 1)])
    for end in (0, 0), (1, 2):
        with pytest.raises(MazeValueError, match="an end of the maze"):
            maze.with_walls([end])
    with pytest.raises(MazeValueError, match=r"wall \(2, 0\) is outside"):
        maze.with_walls([(2, 0)])
    with pytest.raises(MazeValueError, match=r"open cell \(0, 1\) is 0"):
        walled.without_walls([(0, 1)], cost=0)


def test_array_conversion():
    assert np.asarray(Maze(GRID)).dtype == np.uint8
    assert Maze(GRID).__array__(bool).dtype == bool
    with pytest.raises(ValueError, match="copy"):
        Maze(GRID).__array__(copy=False)


def test_the_output_of_numpy_where_is_not_taken_for_positions():
    hits = np.array([[0, 0, 1, 0], [0, 0, 0, 1]])
    with pytest.raises(MazeTypeError, match=r"use numpy\.argwhere"):
        Maze.blank(2, 5).with_walls(np.where(hits))
    assert Maze.blank(2, 5).with_walls(np.argwhere(hits)).to_lists() == [[*x, 0] for x in hits]


@pytest.mark.parametrize(
    ("fail", "advice"),
    [
        (lambda: Maze.from_costs(["12", "34"]), r"int\(digit\)"),
        (lambda: solve(GRID, stack=[]), r"DepthFirstSolver\(stack=\.\.\.\)"),
        (lambda: solve([[1] * 4, [1, 1, 0, 1], [1] * 4]), r"(?m)pass start=\(row, col\)$"),
        (lambda: render.text(Maze(GRID), route=solve(GRID)), r"pass its \.path"),
    ],
)
def test_advice_fits_the_mistake(fail, advice):
    with pytest.raises(RatMazeError, match=advice):
        fail()


@pytest.mark.parametrize("query", [ratmaze.stats, ratmaze.chokepoints, ratmaze.distances])
def test_a_function_without_end_options_advises_replace(query):
    maze = Maze.blank(2, 2).replace(start=None)
    with pytest.raises(ratmaze.MazeValueError) as caught:
        query(maze)
    assert "maze.replace(start=(row, col))" in caught.value.__notes__[0]
    assert query(maze.replace(start=(0, 0))) == query(Maze.blank(2, 2))


def test_a_pickled_maze_needs_only_its_moves_and_its_ends():
    maze, copy = Maze.blank(2, 2), Maze.__new__(Maze)
    copy.__setstate__({name: getattr(maze, name) for name in ("_moves", "start", "goals")})
    assert copy.with_walls((0, 1)).replace(goal=(1, 0)) == Maze([[0, 1], [0, 0]], goal=(1, 0))
