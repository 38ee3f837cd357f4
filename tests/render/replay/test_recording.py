import pickle
import sys
from collections import deque

import pytest
from hypothesis import given

from ratmaze import (
    ArrayStack,
    AStarSolver,
    BreadthFirstSolver,
    DepthFirstSolver,
    ListStack,
    Maze,
    MazeTypeError,
    MazeValueError,
    ShortestPathSolver,
    Solution,
    generate,
    solve,
)
from ratmaze.render.replay import user_solvers
from ratmaze.render.replay.recording import record
from support.strategies import any_mazes

BUILT_IN = DepthFirstSolver(), BreadthFirstSolver(), AStarSolver()
FORK = Maze([[0, 0], [0, 1]], goal=(1, 0))


class FixedTrace:
    """A solver of the user's own, whose trace is any given list of events."""

    def __init__(self, events, solver=BUILT_IN[0]):
        self.solve = solver.solve
        self.trace = lambda maze: events


def moments(timeline):
    return timeline.moments(range(1, timeline.end + 1))


@given(any_mazes())
def test_each_moment_follows_the_trace(maze):
    for solver in BUILT_IN:
        timeline = record(maze, solver, "")
        solution = solver.solve(maze)
        trace = list(solver.trace(maze))
        waiting = set()
        taken = set()
        for time, moment in enumerate(moments(timeline)):
            action, position, depth = trace[time]
            name = str(tuple(position))
            waiting ^= {name}  # a push adds the cell, and a pop removes it
            if action == ("push" if solver is BUILT_IN[0] else "pop"):
                taken.add(name)
            listing = [
                entry[: entry.index(")") + 1] for entry in timeline.list_entries(moment, 100)
            ]
            assert set(listing) == waiting
            assert timeline.list_heading(moment).endswith(f": {depth}")
            assert moment.caption.startswith(f"{action} {name}")
            assert moment.counts.startswith(f"{len(taken)} cell")
            if time + 1 < len(trace) and trace[time + 1].action == "pop":
                assert listing[0] == str(tuple(trace[time + 1].position))
        assert list(map(timeline.position_text, moment.path)) == [
            str(tuple(position)) for position in solution.path
        ]
        assert (f"{solution.steps} step" if solution else "no route") in moment.counts


@pytest.mark.parametrize(
    ("solver", "name"), [(BUILT_IN[0], "Stack"), (BUILT_IN[1], "Queue"), (BUILT_IN[2], "Frontier")]
)
def test_a_users_frontier_is_recognised_from_its_pops(solver, name):
    maze = generate.scatter(8, 8, seed=2, solvable=True)
    timeline = record(maze, FixedTrace(iter(solver.trace(maze)), solver), "")
    assert timeline.frontier.name == name
    assert timeline.frontier.is_path == (name == "Stack")
    assert timeline.last_counts == record(maze, solver, "").last_counts
    for moment, event in zip(moments(timeline), timeline.events[1:], strict=False):
        assert event > 0 or timeline.list_entries(moment, 99)[0] == timeline.position_text(-event)


def captions(maze, solver):
    return [moment.caption for moment in moments(record(maze, solver, ""))]


def test_a_waiting_cell_has_its_cost_and_its_estimate():
    maze = Maze([[0, 0], [0, 0]], costs=[[1, 1], [5, 9]], diagonals="always", diagonal_cost=2)
    timeline = record(maze, AStarSolver(), "")
    before, after = (timeline.list_entries(moment, 9) for moment in timeline.moments([5, 6]))
    assert before == ["(0, 1) 1+1=2", "(1, 0) 5+1=6", "(1, 1) 18+0=18"]
    assert after == ["(1, 0) 5+1=6", "(1, 1) 10+0=10"]
    assert captions(maze, AStarSolver())[5] == (
        "pop (0, 1), the cell with the least cost plus estimate: 1+1=2. The cost of (1, 1) falls."
    )
    dijkstra = captions(maze, AStarSolver(estimate=lambda position: 0))
    assert dijkstra[6] == "pop (1, 0), the cell with the least cost: 5."


@pytest.mark.parametrize("solver", BUILT_IN)
@pytest.mark.parametrize(
    ("rules", "remark"),
    [
        ({"wrap": "horizontal"}, "The edges wrap, so it is a neighbor of (0, 0)."),
        ({"portals": {(0, 0): (0, 3)}}, "The portal at (0, 0) leads to it."),
    ],
)
def test_a_push_through_a_portal_or_a_wrap_is_explained(solver, rules, remark):
    all_captions = captions(Maze([[0, 1, 0, 0]], goal=(0, 2), **rules), solver)
    assert [caption[:11] for caption in all_captions if remark in caption] == ["push (0, 3)"]


class Recursive:
    def trace(self, maze, col=0):
        yield "push", (0, col), col + 1
        yield from self.trace(maze, col + 1)

    def solve(self, maze):
        return self.solve(maze)


def test_a_recursion_that_goes_too_deep_is_replayed_up_to_there():
    timeline = record(Maze.blank(1, 5000), Recursive(), "")
    last = timeline.last_moment()
    assert 500 < len(last.path) == len(timeline.events) < sys.getrecursionlimit()
    assert last.caption.startswith("RecursionError: the stack of calls is full.")
    assert last.failed_cell == last.sprites[0].cell


def test_a_recursion_with_no_trace_is_told_how_to_get_one():
    solver = type("Mine", (Recursive,), {"trace": None})()
    assert "a trace that yields" in record(FORK, solver, "").last_moment().caption


class ByPosition:
    def solve(self, maze):
        return self.walk(maze, maze.start, maze.start)

    def walk(self, maze, start, here):
        return self.walk(maze, start, (0, here[1] + 1))


class ByRowAndColumn:
    def solve(self, maze, row=0, col=0):
        return self.solve(maze, row, col + 1)


class InAList(ByPosition):
    """Its trace is a list and not a generator, so it fails before it gives any event."""

    def trace(self, maze):
        return [self.solve(maze)]


@pytest.mark.parametrize("solver", [ByPosition(), ByRowAndColumn(), InAList()])
def test_a_recursion_that_yields_nothing_is_replayed_from_its_unfinished_calls(solver):
    timeline = record(Maze.blank(1, 5000), solver, "")
    last = timeline.last_moment()
    assert 500 < len(last.path) < sys.getrecursionlimit()
    assert list(map(timeline.position_text, last.path)) == [
        f"(0, {number})" for number in range(len(last.path))
    ]
    assert "the calls that had not returned" in last.caption


def test_arguments_that_are_not_a_path_through_the_maze_are_not_replayed():
    assert not record(Maze.blank(1, 5000, directions="L"), ByRowAndColumn(), "").events


def test_a_stack_of_cells_to_try_is_not_drawn_as_a_path():
    start, right, below = (0, 0), (0, 1), (1, 0)
    actions = [
        *(("push", start), ("pop", start)),
        *(("push", below), ("push", right), ("push", right)),
        *(("pop", right), ("pop", right), ("pop", below)),
    ]
    events = [(action, position, 0) for action, position in actions]
    timeline = record(FORK, FixedTrace(events), "")
    moment = next(timeline.moments([5]))
    assert timeline.list_heading(moment) == "Stack: 3"
    assert moment.counts == "1 cell taken"
    assert moment.path == ()
    assert timeline.list_entries(moment, 2) == ["(0, 1)", "2 more"]


def test_a_solver_with_no_trace_is_replayed_in_the_order_of_explored():
    class Mine:
        def solve(self, maze):
            solution = Solution(maze, "D", explored=[(1, 0), (0, 1), (1, 0)])
            return pickle.loads(pickle.dumps(solution))

    timeline = record(FORK, Mine(), "")
    first, last = [
        (moment.caption, moment.counts, timeline.list_heading(moment))
        for moment in moments(timeline)
    ]
    assert first == ("try (1, 0), the next cell that the solver explored.", "1 cell taken", "")
    assert last[1] == "3 cells taken, 1 step, cost 1"


def test_solvers_with_little_or_no_record():
    class Wrapper:
        solve = staticmethod(solve)

    assert "keeps no record" in record(FORK, ShortestPathSolver(), "").last_moment().caption
    assert record(FORK, ShortestPathSolver(), "").last_counts == "1 step, cost 1"
    assert record(FORK, Wrapper(), "").last_caption.startswith("try (0, 1)")
    assert "no cell that is off its path" in record(Maze([[0, 0]]), Wrapper(), "").last_caption


@pytest.mark.parametrize(
    ("capacity", "cause"),
    [(0, "the stack is full"), (1, "the stack is full"), (3, "all 3 slots are full")],
)
def test_an_overflow_ends_the_replay_at_that_push(capacity, cause):
    timeline = record(Maze.blank(1, 5), DepthFirstSolver(stack=ArrayStack(capacity)), "")
    *earlier, last = [
        (timeline.list_heading(moment), moment.caption) for moment in moments(timeline)
    ]
    assert len(earlier) == capacity
    assert last == (
        f"Stack: {capacity} of {capacity}",
        f"push (0, {capacity}) fails: {cause}.",
    )


@pytest.mark.parametrize(
    ("method", "fault", "events", "message"),
    [
        ("pop", lambda self: None, 2, "pop (0, 1) fails: Mine broke the Stack protocol at event 3"),
        ("pop", lambda self: 1 / 0, 2, "pop (0, 1) fails: Mine raised ZeroDivisionError: div"),
        ("push", lambda self, item: None, 0, "push (0, 0) fails: Mine broke"),
        ("clear", lambda self: {}["top"], 0, "clear fails: Mine raised KeyError: 'top'."),
    ],
)
def test_a_faulty_stack_ends_the_replay_and_says_how(method, fault, events, message):
    stack = type("Mine", (ListStack,), {method: fault})()
    timeline = record(FORK, DepthFirstSolver(stack=stack), "")
    assert len(timeline.events) == events
    assert timeline.end == events + 1
    assert timeline.last_moment().caption.startswith(message)


@pytest.mark.parametrize(
    ("events", "error", "message"),
    [
        (None, MazeTypeError, "the trace of Mine must be Events"),
        ([(0, 0)], MazeTypeError, "event 1 of the trace of Mine must be an Event"),
        ([("add", (0, 0), 1)], MazeValueError, "action of event 1"),
        ([("push", (1, 1), 1)], MazeValueError, r"in event 1 .* \(1, 1\) is on a wall"),
        ([("push", (0, 0), 1), ("pop", (0, 1), 0)], MazeValueError, r"event 2 .* pops \(0, 1\)"),
    ],
)
def test_an_invalid_trace_is_refused(events, error, message):
    with pytest.raises(error, match=message):
        record(FORK, FixedTrace(events), "Mine")


def test_a_solution_of_another_maze_is_refused():
    solver = FixedTrace([])
    solver.solve = lambda maze: solve([[0, 0]])
    with pytest.raises(MazeValueError, match="another maze"):
        record(FORK, solver, "Mine")


class NoVisitedSet:
    """A search that never marks a cell as visited, so its trace never ends."""

    def __init__(self, pop_method):
        self.pop_method = pop_method

    def trace(self, maze):
        waiting = deque([maze.start])
        yield "push", maze.start, 1
        while True:
            here = getattr(waiting, self.pop_method)()
            yield "pop", here, len(waiting)
            for there in maze.neighbors(here):
                waiting.append(there)
                yield "push", there, len(waiting)

    def solve(self, maze):
        pytest.fail("this would never return")


@pytest.mark.parametrize(("pop_method", "frontier"), [("pop", "Stack"), ("popleft", "Queue")])
def test_a_trace_with_no_end_is_stopped_and_its_start_is_shown(monkeypatch, pop_method, frontier):
    monkeypatch.setattr(user_solvers, "_EVENTS_ALWAYS_ALLOWED", 5000)
    timeline = record(Maze.blank(50, 50), NoVisitedSet(pop_method), "")
    last = timeline.last_moment()
    assert timeline.events.count(last.failed_cell) == 8
    assert 8 < len(timeline.events) < 200
    assert timeline.list_heading(last).startswith(frontier)
    assert (
        f"after 5,000 events, and had pushed {timeline.position_text(last.failed_cell)} "
        in last.caption
    )
    assert "no route" not in last.counts


def test_a_long_search_that_reaches_new_cells_is_not_stopped(monkeypatch):
    monkeypatch.setattr(user_solvers, "_EVENTS_ALWAYS_ALLOWED", 10)
    maze = Maze.blank(20, 20)
    events = [event for event in BUILT_IN[1].trace(maze) for _ in range(9)]
    timeline = record(maze, FixedTrace(events), "")
    assert len(timeline.events) == len(events)
    assert timeline.failure == ""


@pytest.mark.parametrize(("capacity", "heading"), [(-1, "5"), (4, "5"), (5, "5 of 5")])
def test_a_capacity_that_the_stack_goes_past_is_not_drawn(capacity, heading):
    stack = type("Mine", (ListStack,), {"capacity": capacity})()
    timeline = record(Maze.blank(1, 5), DepthFirstSolver(stack=stack), "")
    assert timeline.list_heading(timeline.last_moment()) == f"Stack: {heading}"


@pytest.mark.parametrize(
    ("solver", "name"), list(zip(BUILT_IN, ["stack", "queue", "priority queue"], strict=True))
)
def test_with_no_route_the_frontier_is_said_to_be_empty(solver, name):
    caption = record(Maze([[0, 1, 0]]), solver, "").last_caption
    assert caption == f"pop (0, 0). The {name} is empty, so there is no route."


def test_a_trace_that_gives_up_early_is_not_said_to_be_empty():
    timeline = record(Maze([[0, 1, 0]]), FixedTrace([("push", (0, 0), 1)]), "")
    assert timeline.last_caption == "push (0, 0). The search ends with no route."


@pytest.mark.parametrize("solver", [*BUILT_IN, ShortestPathSolver()])
@pytest.mark.parametrize(
    ("jumps", "message"),
    [
        (1, "takes the portal from (0, 0) to (0, 2)."),
        (2, "takes the portal from (0, 0) to (0, 2), then from (0, 2) to (0, 4)."),
        (3, "takes 3 portals."),
    ],
)
def test_the_last_caption_names_the_portals_of_the_path(solver, jumps, message):
    portals = {(0, 2 * jump): (0, 2 * jump + 2) for jump in range(jumps)}
    maze = Maze([[0, 1] * jumps + [0, 0]], portals=portals)
    assert record(maze, solver, "").last_caption.endswith(message)
