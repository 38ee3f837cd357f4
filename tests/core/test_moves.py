"""The rules of movement, by example. Each solver's tests cover all their combinations."""

import pickle

import pytest
from hypothesis import given

from ratmaze import (
    Direction,
    Maze,
    MazeTypeError,
    MazeValueError,
    Solution,
    all_paths,
    count_shortest_paths,
    distances,
    regions,
    shortest_path,
    solve,
)
from ratmaze._search.bounds import heuristic_for
from ratmaze.maze import problem_of
from support import judge
from support.strategies import any_mazes


def test_right_and_down():
    maze = Maze.blank(6, 6, directions="RD")
    assert len(list(all_paths(maze))) == count_shortest_paths(maze) == 252
    assert not solve(maze, start=(1, 1), goal=(0, 0))
    assert distances(maze, to=(1, 1)).to_lists()[0] == [2, 1, None, None, None, None]
    assert len(regions(maze)) == 1


def test_wrapping():
    maze = Maze.blank(5, 5, wrap="both")
    assert shortest_path(maze).steps == 2
    assert shortest_path(maze, diagonals="both-open").path.directions == (Direction.UP_LEFT,)
    assert shortest_path(maze, wrap="horizontal", goal=(0, 4)).path.letters == "L"
    assert Solution(maze, "UL").path == [(0, 0), (4, 0), (4, 4)]
    assert Solution(maze, [Direction.UP, Direction.LEFT]) == Solution(maze, "UL")
    assert Solution(maze, "UL").path[::-1].letters == "RD"


def test_narrow_mazes_have_no_duplicate_move_and_no_self_loop():
    assert Maze.blank(1, 2, wrap="both", diagonals="always").neighbors((0, 0)) == [(0, 1)]
    assert count_shortest_paths(Maze.blank(1, 2, wrap="both", portals={(0, 0): (0, 1)})) == 1
    assert Maze.blank(1, 1, wrap="both", portals={(0, 0): (0, 0)}).neighbors((0, 0)) == []


def test_portals():
    maze = Maze.blank(1, 9, portals={(0, 1): (0, 7)}, costs=[[1] * 7 + [3, 1]])
    path = shortest_path(maze).path
    assert (path.directions, shortest_path(maze).cost) == (
        (Direction.RIGHT, None, Direction.RIGHT),
        5,
    )
    assert pickle.loads(pickle.dumps(path))[1:].directions == (None, Direction.RIGHT)
    assert path[::-1] == ((0, 8), (0, 7), (0, 1), (0, 0))
    with pytest.raises(MazeValueError, match=r"from \(0, 1\) takes a portal"):
        _ = path.letters
    assert shortest_path(maze, start=(0, 8), goal=(0, 0)).steps == 8
    assert maze.with_walls((0, 7)).portals == maze.with_walls((0, 1)).portals == {}


def test_a_portal_replaces_a_more_expensive_diagonal():
    solution = shortest_path(Maze.blank(2, 2, diagonals="always", portals={(0, 0): (1, 1)}))
    assert (solution.cost, solution.path.directions) == (1, (None,))


def test_the_rules_are_shown_and_cleared():
    rules = {"directions": "DR", "diagonal_cost": 1, "wrap": "both", "portals": {(0, 0): (1, 1)}}
    maze = Maze.blank(2, 2, **rules)
    assert repr(maze).endswith("only RIGHT DOWN, diagonal cost 1, wrap both, 1 portal>")
    assert maze.replace(**dict.fromkeys(rules)) == Maze.blank(2, 2) != maze
    assert maze == Maze.blank(2, 2, **{name: getattr(maze, name) for name in rules})


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"directions": ""}, MazeValueError, "directions is empty"),
        ({"directions": "NE"}, MazeValueError, "directions is 'NE'"),
        ({"directions": 3}, MazeTypeError, "directions must be"),
        ({"directions": [Direction.UP_LEFT]}, MazeValueError, "UP_LEFT.*diagonals='always'"),
        ({"diagonal_cost": 0.5}, MazeValueError, "diagonal_cost must be from 1 to 2"),
        ({"wrap": True}, MazeValueError, "wrap must be one of 'never', 'horizontal'"),
        ({"portals": [((0, 0), (1, 1))]}, MazeTypeError, "portals must map"),
        ({"portals": {(0, 1): (1, 1)}}, MazeValueError, r"portal entrance \(0, 1\) is on a wall"),
        ({"portals": {(0, 0): (2, 1)}}, MazeValueError, r"portal exit \(2, 1\) is outside"),
    ],
)
def test_bad_rule(options, error, message):
    with pytest.raises(error, match=message):
        Maze([[0, 1], [0, 0]], **options)


@pytest.mark.parametrize("letters", ["RD", "U", "DL"])
def test_letters_that_make_no_legal_move(letters):
    maze = Maze([[0, 1], [0, 0]], wrap="horizontal", directions="RDU")
    with pytest.raises(
        MazeValueError, match=r"move \d of the path, (RIGHT|UP|LEFT), is not a legal move"
    ):
        Solution(maze, letters)


@given(any_mazes())
def test_the_directions_of_a_path_match_its_positions(maze):
    path, rules = solve(maze).path, judge.Rules(maze)
    for here, there, direction in zip(path, path[1:], path.directions, strict=False):
        assert there == (rules.moved(here, *direction.value) if direction else maze.portals[here])


@given(any_mazes(side=9))
def test_the_heuristic_is_consistent(maze):
    grid, moves, _, goals = problem_of(maze)
    heuristic = heuristic_for(moves, goals)
    assert set(map(heuristic, goals)) == {0}
    for here, there, cost in judge.graph(maze).edges(data="weight"):
        assert heuristic(grid.cell(*here)) <= cost + heuristic(grid.cell(*there)) + 1e-9
