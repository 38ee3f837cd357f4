import csv
import io
import pathlib
import pydoc

import numpy as np
import pytest

import ratmaze
from ratmaze import (
    DepthFirstSolver,
    Legend,
    Maze,
    MazeTypeError,
    MazeValueError,
    ParseError,
    Solution,
    parse,
    shortest_path,
    solve,
)

LINES = ["S.#", "#.#", "#.E"]


def test_options_override_the_maze():
    maze = Maze([[0, 1], [1, 0]], costs=[[1, 1], [1, 2]])
    assert not solve(maze)
    assert solve(maze, diagonals="always").cost == pytest.approx(2 * 2**0.5)
    assert solve(maze, diagonals="always", costs=None).cost == pytest.approx(2**0.5)
    assert solve(maze, goal=(0, 0), start=None).path == [(0, 0)]
    assert solve(maze, start=(1, 1), goal=None).path == [(1, 1)]


def test_any_object_with_solve_is_a_solver():
    class NeverFinds:
        def solve(self, maze):
            return Solution(maze)

    assert not solve([[0]], solver=NeverFinds())


class ReturnsList:
    def solve(self, maze):
        return [maze.start]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"wall": 0}, "wall="),
        ({"goals": [(0, 0)]}, "no option goals=.*goal"),
        ({"solver": DepthFirstSolver}, r"such as DepthFirstSolver\(\)"),
        ({"solver": "bfs"}, r"not the name 'bfs'; pass .*BreadthFirstSolver\(\)"),
        ({"solver": 3}, "solver is 3, which has no method solve"),
        ({"legend": Legend(wall="W")}, "read already; drop it"),
        ({"solver": ReturnsList()}, "must be a Solution"),
    ],
)
def test_bad_option(options, message):
    with pytest.raises(MazeTypeError, match=message):
        solve(Maze([[0]]), **options)


class Frame:
    """Acts like a DataFrame: it iterates over its labels, and has an array of objects."""

    ndim, shape = 2, (3, 3)

    def __iter__(self):
        return iter("abc")

    def __array__(self):
        return np.array(list(map(list, LINES)), object)


@pytest.mark.parametrize("call", [solve, shortest_path])
@pytest.mark.parametrize(
    "make",
    [
        lambda: list(map(list, LINES)),
        lambda: tuple(map(tuple, LINES)),
        lambda: map(list, LINES),
        lambda: np.array(list(map(list, LINES))),
        lambda: np.array(list(map(list, LINES)), "S1"),
        lambda: list(np.array(list(map(list, LINES)))),
        lambda: np.array(LINES),
        Frame,
        lambda: io.StringIO("\n".join(LINES)),
        lambda: [list(line) for line in io.StringIO("\n".join(LINES))],
        lambda: csv.reader(["0,0,1", "1,0,1", "1,0,0"]),
        lambda: [[0, 0, 1], [1, 0, 1], [1, 0, "E"]],
        lambda: [["S", "", "#"], ["#", "", "#"], ["#", "", "E"]],
    ],
)
def test_rows_of_symbols_read_as_their_lines_do(call, make):
    assert call(make()).maze == parse("\n".join(LINES))


def test_a_blank_or_a_comma_in_a_row_is_a_cell():
    assert solve([list("S    "), list("# # #"), list("    G")]).maze.shape == (3, 5)
    assert solve([list("S,G")], legend=Legend(open=",")).steps == 2
    assert solve(list(map(list, ["+-+-+", "|S G|", "+-+-+"]))).steps == 2


@pytest.mark.parametrize("call", [solve, shortest_path])
@pytest.mark.parametrize("form", [list, "\n".join, lambda lines: list(map(list, lines))])
def test_the_advised_legend_works(call, form):
    grid = form(["S.W", "W.W", "W.E"])
    with pytest.raises(ParseError, match=r"line 1, column 3.*legend="):
        call(grid)
    assert call(grid, legend=Legend(wall="W")).path.letters == "RDDR"


@pytest.mark.parametrize("cell", ["?", "mud", None, float("nan"), "\\", '"'])
def test_an_error_in_rows_of_symbols_gives_the_place_of_its_cell(cell):
    grid = [["S", " ", "#"], ["#", " ", cell], ["#", " ", "E"]]
    with pytest.raises(ParseError, match="line 2, column 3: unknown symbol"):
        solve(grid)
    assert solve(grid, legend=Legend(open=[" ", cell])).maze.open_count == 6


def test_a_symbol_as_wall_gets_advice_to_use_a_legend():
    with pytest.raises(MazeValueError, match=r"legend=Legend\(wall='W'\)"):
        solve(["S.W", "W.E"], wall="W")
    with pytest.raises(MazeTypeError, match=r"write \[2\]"):
        Legend(start=2)
    assert solve([[2, 0, 3]], legend=Legend(start=[2], goal=[3])).steps == 2


@pytest.mark.parametrize("name", ["m.txt", pathlib.Path("maze.txt")])
def test_a_file_name_gets_advice_to_call_load(name):
    with pytest.raises(ratmaze.RatMazeError, match=r"call load\(\)"):
        solve(name)


def test_a_legend_for_numbers_and_words():
    assert solve([[0, 7], [0, 9]], legend=Legend(wall="7", open="0", goal="9")).steps == 2
    words = Legend(wall=["rock"], open=["sand"])
    assert solve([["sand", "rock"], ["sand", "sand"]], legend=words).path.letters == "DR"
    with pytest.raises(MazeTypeError, match="rows of symbols, not 5"):
        solve(5, legend=words)


@pytest.mark.parametrize("grid", [[[0, 2]], np.array([[0, None]]), [range(10**12)] * 2, [0, 1]])
def test_a_bad_grid_of_numbers_keeps_its_own_error(grid):
    with pytest.raises(ratmaze.RatMazeError, match=r"0 or 1|past the limit|row of numbers"):
        solve(grid)


def test_str_says_that_there_is_no_route():
    assert str(solve([[0, 1, 0]])) == "S#G\nThere is no route."


@pytest.mark.parametrize(
    "change",
    [
        lambda maze: Maze.blank(*maze.shape),
        lambda maze: maze.replace(diagonals="always"),
        lambda maze: maze.replace(goal=maze.start),
    ],
)
def test_the_solution_of_another_maze_is_refused(change):
    class Cheat:
        def solve(self, maze):
            return solve(change(maze))

    with pytest.raises(MazeValueError, match="Cheat gave the solution of another maze"):
        solve([[0, 1], [1, 0]], solver=Cheat())


@pytest.mark.parametrize("call", [solve, shortest_path])
def test_arguments_without_names(call):
    with pytest.raises(MazeTypeError, match=r"as in start=\(0, 0\), goal=\(2, 2\)"):
        call(LINES, (0, 0), (2, 2))
    with pytest.raises(MazeTypeError, match=r"solver=DepthFirstSolver\(\)"):
        call(LINES, DepthFirstSolver())


@pytest.mark.parametrize("subject", [solve, ratmaze])
def test_the_first_screen_of_help_has_the_conventions(subject):
    screen = " ".join(" ".join(pydoc.render_doc(subject).splitlines()[:22]).split())
    assert all(words in screen for words in ("0 ", "open", "wall=0", "top left", ">>>"))


@pytest.mark.parametrize("kind", ["bool", "uint8", "int64", "float16", "float64"])
def test_rows_of_numpy_scalars(kind):
    array = np.array([[1, 0], [1, 1]], kind)
    rows = [list(row) for row in array]
    assert Maze.from_costs(rows) == Maze.from_costs(array) == Maze.from_costs([[1, 0], [1, 1]])
    assert solve(rows, wall=0).steps == 2
    with pytest.raises(MazeValueError, match=r"cost of open cell \(0, 1\)"):
        Maze.from_costs([[array[0, 0], 10**400]])
