import pickle

import pytest

from ratmaze import Maze, MazeValueError, Walk, plan_crowd

HALL = Maze.blank(1, 5)
TRIPS = [((0, 0), (0, 1)), ((0, 1), (0, 4))]


def test_a_crowd_is_a_sequence_of_walks():
    crowd = plan_crowd(HALL, TRIPS)
    first, second = crowd
    assert first == Walk(HALL.replace(goal=(0, 1)), [(0, 0), (0, 1)])
    assert (len(crowd), crowd[-1], list(crowd[1:]), crowd.maze) == (2, second, [second], HALL)
    assert repr(crowd) == "<Crowd: 2 units, 3 steps, cost 4>"


def test_a_unit_stays_on_its_goal():
    crowd = plan_crowd(HALL, TRIPS)
    columns = [[col for _, col in crowd.positions_at(tick)] for tick in (0, 1, 2, 3, 99)]
    assert columns == [[0, 1], [1, 2], [1, 3], [1, 4], [1, 4]]
    with pytest.raises(MazeValueError, match="tick must be at least 0"):
        crowd.positions_at(-1)


def test_a_crowd_is_hashable_and_equal_by_value():
    crowd = plan_crowd(HALL, TRIPS)
    assert {crowd} == {pickle.loads(pickle.dumps(crowd))} != {plan_crowd(HALL, TRIPS[:1])}


def test_a_crowd_with_no_plan_is_false_but_one_with_no_trips_is_true():
    stuck = plan_crowd(HALL, [((0, 0), (0, 4)), ((0, 4), (0, 0))])
    nobody = plan_crowd(HALL, [])
    assert (bool(stuck), len(stuck), stuck.steps, stuck.cost) == (False, 0, None, None)
    assert repr(stuck) == "<Crowd: no plan, because the units cannot get past each other>"
    assert (bool(nobody), len(nobody), nobody.steps, nobody.cost) == (True, 0, 0, 0)


def test_asking_for_a_walk_without_a_plan_gives_the_reason():
    crowd = plan_crowd(HALL.with_walls((0, 2)), TRIPS)
    with pytest.raises(IndexError, match="no walks, because trip 1 has no route"):
        crowd[0]
    assert list(crowd) == list(crowd[:]) == []
