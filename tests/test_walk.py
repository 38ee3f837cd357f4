import pickle
from itertools import pairwise

import attrs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Direction, Maze, MazeTypeError, MazeValueError, Walk, parse, solve
from ratmaze.maze import grid_of
from ratmaze.walk import moments, visit_counts
from support.judge import Rules, check_path
from support.strategies import any_mazes

FORK = parse("S..\n#G#")
DETOUR = [(0, 0), (0, 1), (0, 1), (0, 2), (0, 1), (1, 1)]


@st.composite
def random_walks(draw):
    """A maze, and positions that the judge finds legal, with waits among them."""
    maze = draw(any_mazes(side=5))
    rng = draw(st.randoms(use_true_random=True))
    rules = Rules(maze)
    positions = [rng.choice(sorted(rules.open))]
    for _ in range(draw(st.integers(0, 30))):
        positions.append(rng.choice([positions[-1], *rules.neighbors(positions[-1])]))
    return maze, positions


@given(random_walks())
def test_a_legal_walk_is_kept_and_its_solution_is_a_path_within_it(case):
    maze, positions = case
    walk = Walk(maze, iter(positions))
    assert (walk.positions, walk.steps) == (positions, len(positions) - 1)
    assert bool(walk) == (positions[-1] in maze.goals)
    assert "no route" not in str(walk).lower()
    if set(positions).isdisjoint(maze.goals):
        assert walk.solution is None
    else:
        assert walk.solution.maze == maze.replace(start=positions[0])
        check_path(walk.solution.maze, walk.solution.path)
        assert set(pairwise(walk.solution.path)) <= set(pairwise(positions))


@given(random_walks())
def test_each_direction_leads_to_the_next_position(case):
    maze, positions = case
    directions = Walk(maze, positions).positions.directions
    for (here, there), direction in zip(pairwise(positions), directions, strict=True):
        if direction is None:
            assert there in (here, maze.portals.get(here))
        else:
            assert Rules(maze).moved(here, *direction.value) == there


@given(random_walks(), st.data())
def test_a_step_is_accepted_only_if_it_is_a_legal_move_or_a_wait(case, data):
    maze, positions = case
    rules = Rules(maze)
    here = positions[-1]
    there = data.draw(st.tuples(st.integers(-1, maze.rows), st.integers(-1, maze.cols)))
    if there == here or rules.legal(here, there):
        assert Walk(maze, [*positions, there]).positions[-1] == there
    else:
        with pytest.raises(MazeValueError, match=f"step {len(positions)} of the walk"):
            Walk(maze, [*positions, there])


def test_a_walk_is_immutable_hashable_and_equal_by_value():
    walk = Walk(FORK, DETOUR)
    assert walk == Walk(FORK, np.array(DETOUR)) == pickle.loads(pickle.dumps(walk))
    assert len({walk, Walk(FORK, DETOUR), Walk(FORK, DETOUR[:-1])}) == 2
    assert np.asarray(walk.positions).tolist() == list(map(list, DETOUR))
    assert repr(walk) == "<Walk: 5 steps from (0, 0) to (1, 1), a goal>"
    assert repr(walk.positions[:2]) == "CellPath([(0, 0), (0, 1)])"
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        walk.positions = ()


def test_the_last_line_says_how_it_ended():
    def last_line(positions):
        return str(Walk(FORK, positions)).splitlines()[-1]

    assert last_line(DETOUR) == "The rat reached the goal (1, 1) in 5 steps."
    assert last_line(DETOUR[:2]) == (
        "The rat took 1 step and stopped at (0, 1), without reaching a goal."
    )
    assert last_line([*DETOUR, (0, 1)]).endswith("at (0, 1), after leaving the goal.")


def test_a_wait_has_no_letter():
    positions = Walk(FORK, DETOUR).positions
    assert positions[2:].letters == "RLD"
    assert positions[1:4].directions == (None, Direction.RIGHT)
    with pytest.raises(MazeValueError, match="step 2 of the walk is a wait"):
        _ = positions.letters


def test_bad_arguments():
    with pytest.raises(MazeValueError, match="no positions"):
        Walk(FORK, [])
    with pytest.raises(MazeValueError, match=r"first position \(1, 0\) is on a wall"):
        Walk(FORK, [(1, 0)])
    with pytest.raises(MazeTypeError, match=r"pass its \.path"):
        Walk(FORK, solve(FORK))
    with pytest.raises(MazeTypeError, match=r"pass its \.positions"):
        Walk(FORK, Walk(FORK, DETOUR))
    with pytest.raises(MazeTypeError, match="a set, which has no order"):
        Walk(FORK, {(0, 0), (0, 1)})
    with pytest.raises(AttributeError, match=r"use walk\.positions"):
        _ = Walk(FORK, DETOUR).path
    with pytest.raises(MazeTypeError, match="maze must be a Maze"):
        Walk([[0]], [(0, 0)])


def test_moments_have_the_heading_the_visits_and_what_is_seen():
    walk = Walk(FORK, DETOUR)
    position = grid_of(FORK).position
    found = [
        (moment.heading.name[0], moment.visits, list(map(position, moment.newly_seen)))
        for moment in moments(walk)
    ]
    assert found == [
        ("R", 1, [(0, 0), (0, 1), (1, 0)]),
        ("R", 1, [(0, 2), (1, 1)]),
        ("R", 1, []),
        ("R", 1, [(1, 2)]),
        ("L", 2, []),
        ("D", 1, []),
    ]
    counts = {position(cell): count for cell, count in visit_counts(walk).items()}
    assert counts == {(0, 0): 1, (0, 1): 2, (0, 2): 1, (1, 1): 1}


def test_the_rat_sees_diagonals_and_across_a_wrapping_edge():
    maze = Maze.blank(4, 4, diagonals="always", wrap="horizontal")
    (moment,) = moments(Walk(maze, [(0, 0)]))
    seen = set(map(grid_of(maze).position, moment.newly_seen))
    assert seen == {(row, col) for row in (0, 1) for col in (3, 0, 1)}
