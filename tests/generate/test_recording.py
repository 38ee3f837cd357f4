import pickle
import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import MazeValueError, generate, solve
from ratmaze.carving_record import Action, caption, history_of
from ratmaze.generate.end_placement import ENDS
from ratmaze.generate.perfect_mazes import ALGORITHMS
from ratmaze.maze import grid_of
from support.masks import ANY_SHAPE, ring
from support.strategies import seeds


def replay(record):
    """Apply each step, and yield it with the cells and the worklist that it leaves."""
    history = history_of(record)
    cells, worklist = bytearray(history.first_cells), []
    for step in history.steps:
        for before, changed in (1, step.opened), (0, step.walled):
            for cell in changed:
                assert cells[cell] == before
                cells[cell] = 1 - before
        for cell in step.popped:
            assert history.worklist == "frontier" or cell == worklist[-1]
            worklist.remove(cell)
        worklist += step.pushed
        assert len(set(worklist)) == len(worklist)
        yield step, cells, worklist


def check_replay(record):
    *earlier, (_, cells, worklist) = replay(record)
    assert cells == grid_of(record.maze).cells
    assert worklist == []
    assert record.steps == len(earlier) + 1
    assert all(caption(record, step).endswith(".") for step in history_of(record).steps)


@given(
    st.sampled_from(list(ALGORITHMS)),
    st.sampled_from(list(ENDS)),
    st.integers(1, 6),
    st.integers(2, 6),
    seeds,
)
def test_the_steps_make_the_maze_that_perfect_makes(algorithm, ends, rows, cols, seed):
    record = generate.carving(rows, cols, algorithm=algorithm, ends=ends, seed=seed)
    assert record.maze == generate.perfect(rows, cols, algorithm=algorithm, ends=ends, seed=seed)
    check_replay(record)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("size", [(1, 1), (4, 1), (5, 7)])
def test_every_algorithm_draws_the_same_random_numbers_when_recorded(algorithm, size):
    recorded, plain = random.Random(3), random.Random(3)
    record = generate.carving(*size, algorithm=algorithm, seed=recorded)
    assert record.maze == generate.perfect(*size, algorithm=algorithm, seed=plain)
    assert recorded.getstate() == plain.getstate()
    check_replay(record)


@pytest.mark.parametrize("algorithm", ANY_SHAPE)
def test_a_mask_with_a_hole_and_then_braiding(algorithm):
    options = {"algorithm": algorithm, "mask": ring(11), "ends": "opposite", "seed": 2}
    record = generate.carving(11, 11, **options)
    braided = generate.braid(record, share=0.7, seed=5)
    assert braided.maze == generate.braid(generate.perfect(11, 11, **options), share=0.7, seed=5)
    assert braided.steps > record.steps
    check_replay(record)
    check_replay(braided)


def test_the_stack_that_makes_the_maze_is_the_stack_that_solves_it():
    record = generate.carving(5, 6, seed=4)
    position = grid_of(record.maze).position
    actions = []
    for step, _, stack in replay(record):
        actions.append(step.action)
        if stack:
            rooms = list(map(position, stack))
            assert solve(record.maze, start=rooms[0], goal=rooms[-1]).path[::2] == tuple(rooms)
            assert step.cell == stack[-1]
    assert (actions.count(Action.CARVE), actions.count(Action.BACK_UP)) == (29, 30)


def test_prims_frontier_is_the_unreached_rooms_beside_the_maze():
    record = generate.carving(5, 6, algorithm="prim", seed=4)
    grid = grid_of(record.maze)
    rooms = {grid.cell(row, col) for row in range(1, 11, 2) for col in range(1, 13, 2)}
    offsets = 2, -2, 2 * grid.width, -2 * grid.width
    for _, cells, frontier in replay(record):
        reached = {room for room in rooms if not cells[room]}
        assert set(frontier) == {a + b for a in reached for b in offsets} & (rooms - reached)


def test_wilsons_walls_are_built_along_its_walk():
    record = generate.carving(7, 7, algorithm="wilson", seed=4)
    width, loops = grid_of(record.maze).width, 0
    for step, _, walk in replay(record):
        assert {abs(a - b) for a, b in pairwise(walk)} <= {2, 2 * width}
        if "loop is erased" in caption(record, step):
            loops += 1
        if step.action == Action.BUILD and walk:
            assert {abs(step.cell - post) for post in walk} & {1, width}
    assert loops


def test_a_carving_is_a_value():
    record = generate.carving(3, 3, seed=1)
    assert repr(record) == "<Carving: backtracker, 20 steps, 7 x 7 cells>"
    assert len({record, pickle.loads(pickle.dumps(record)), generate.carving(3, 3, seed=2)}) == 2


def test_it_refuses_what_perfect_refuses():
    with pytest.raises(MazeValueError, match="needs a whole rectangle"):
        generate.carving(1, 2, algorithm="eller", mask=[[1, 0]])
