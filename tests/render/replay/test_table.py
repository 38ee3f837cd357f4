import csv
import pickle
import re
from decimal import Decimal

import pytest
from hypothesis import given

from ratmaze import (
    ArrayStack,
    AStarSolver,
    BreadthFirstSolver,
    DepthFirstSolver,
    ListStack,
    Maze,
    MazeValueError,
    render,
    save,
)
from ratmaze.render.replay.table import as_csv
from support.strategies import any_mazes

FORK = Maze([[0, 0], [0, 1]], goal=(1, 0))


def test_a_priority_queue_is_listed_with_its_sums():
    trace = pickle.loads(pickle.dumps(AStarSolver().trace(FORK)))
    assert str(trace).split("\n") == [
        "Event  Action  Cell    Priority queue, by cost + estimate",
        "    1  push    (0, 0)  (0, 0) 0+1=1",
        "    2  pop     (0, 0)",
        "    3  push    (0, 1)  (0, 1) 1+2=3",
        "    4  push    (1, 0)  (1, 0) 1+0=1; (0, 1) 1+2=3",
        "    5  pop     (1, 0)  (0, 1) 1+2=3",
    ]


@given(any_mazes(side=5))
def test_each_row_lists_the_frontier_after_its_event(maze):
    # A stack inserts at the front of the list, and a queue at its end.
    for solver, insert_at in (DepthFirstSolver(), 0), (BreadthFirstSolver(), 99):
        trace = solver.trace(maze)
        frontier = []
        _, *rows = csv.reader(as_csv(trace).decode().splitlines())
        for number, (row, (action, position, _)) in enumerate(zip(rows, trace, strict=True), 1):
            cell = str(tuple(position))
            if action == "push":
                frontier.insert(insert_at, cell)
            else:
                frontier.pop(0)
            assert row == [str(number), action, cell, "; ".join(frontier)]


def test_a_long_table_is_cut_in_the_middle_but_saved_whole(tmp_path):
    trace = DepthFirstSolver().trace(Maze.blank(1, 100))
    lines = str(trace).split("\n")
    assert len(lines) == 42
    assert lines[21] == "  ...  60 more events"
    assert lines[-1].startswith("  100  push    (0, 99)  (0, 99); (0, 98); ")
    assert lines[-1].endswith(" more")
    assert max(map(len, lines)) <= 100
    save(trace, tmp_path / "a.csv")
    rows = list(csv.reader((tmp_path / "a.csv").read_text().splitlines()))
    assert len(rows) == 101
    assert rows[-1][3].count("(") == 100


def test_a_table_past_the_limit_is_refused(tmp_path):
    with pytest.raises(MazeValueError, match="would list 12,507,500 cells"):
        save(DepthFirstSolver().trace(Maze.blank(1, 5000)), tmp_path / "a.csv")


def test_the_table_of_a_search_that_failed_says_so():
    replay = render.animation(FORK, solver=DepthFirstSolver(stack=ArrayStack(0)))
    assert str(replay.trace).split("\n")[1:] == ["push (0, 0) fails: the stack is full."]


def test_a_stacks_error_cannot_send_escape_codes_to_a_terminal():
    def push(self, item):
        raise ValueError("\x1b[2J\x9b0m\x07 café")

    stack = type("Mine\x1b", (ListStack,), {"push": push})()
    text = str(render.animation(FORK, solver=DepthFirstSolver(stack=stack)).trace)
    assert text.endswith(r"Mine\x1b raised ValueError: \x1b[2J\x9b0m\x07 café.")


@pytest.mark.parametrize("unit", [1, 0.003, 1234.5])
def test_the_sums_of_a_star_add_up_and_are_in_order(unit):
    costs = [[unit * (1 + row * col % 3) for col in range(9)] for row in range(8)]
    trace = AStarSolver().trace(Maze.from_costs(costs, diagonals="always"))
    _, *rows = csv.reader(as_csv(trace).decode().splitlines())
    assert len(rows) > 50
    for *_, listing in rows:
        sums = [list(map(Decimal, terms)) for terms in re.findall(r"(\S+)\+(\S+)=([^;]+)", listing)]
        assert len(sums) == listing.count("(")
        assert all(cost + estimate == total for cost, estimate, total in sums)
        totals = [total for _, _, total in sums]
        assert totals == sorted(totals)


def test_an_infinite_estimate_is_listed():
    trace = AStarSolver(estimate=lambda position: float("inf")).trace(FORK)
    assert "(0, 0) 0+inf=inf" in str(trace)
