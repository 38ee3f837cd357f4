import pytest

from ratmaze import DepthFirstSolver, Maze, MazeTypeError, Solution, solve


def test_options_override_the_maze():
    maze = Maze([[0, 1], [1, 0]], costs=[[1, 1], [1, 2]])
    assert not solve(maze)
    assert solve(maze, diagonals="always").cost == pytest.approx(2 * 2**0.5)
    assert solve(maze, diagonals="always", costs=None).cost == pytest.approx(2**0.5)
    assert solve(maze, goal=(0, 0), start=None).path == [(0, 0)]
    assert solve(maze, start=(1, 1), goal=None).path == [(1, 1)]


def test_any_object_with_solve_is_a_solver():
    class Defeatist:
        def solve(self, maze):
            return Solution(maze)

    assert not solve([[0]], solver=Defeatist())


class Sloppy:
    def solve(self, maze):
        return [maze.start]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"wall": 0}, "wall="),
        ({"goals": [(0, 0)]}, "no option goals=.*goal"),
        ({"solver": DepthFirstSolver}, r"such as DepthFirstSolver\(\)"),
        ({"solver": "dfs"}, "solver is .* no method solve"),
        ({"solver": Sloppy()}, "must be a Solution"),
    ],
)
def test_bad_option(options, message):
    with pytest.raises(MazeTypeError, match=message):
        solve(Maze([[0]]), **options)
