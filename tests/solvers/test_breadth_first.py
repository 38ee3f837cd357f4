from collections import deque

import networkx as nx
from hypothesis import given

from ratmaze import BreadthFirstSolver
from support import judge
from support.strategies import any_mazes


@given(any_mazes())
def test_finds_the_fewest_steps(maze):
    solution = BreadthFirstSolver().solve(maze)
    judge.check_solution(maze, solution)
    assert solution.steps == judge.least(maze, weight=None)
    near = nx.single_source_shortest_path_length(judge.graph(maze), maze.start, solution.steps)
    assert solution.explored == near.keys() - set(solution.path)


@given(any_mazes())
def test_the_trace_is_the_textbook_queue(maze):
    solution, rules = BreadthFirstSolver().solve(maze), judge.Rules(maze)
    queue, steps, events = deque([maze.start]), {maze.start: 0}, [("push", maze.start, 1)]
    while queue:
        events.append(("pop", here := queue.popleft(), len(queue)))
        if solution and here == solution.path[-1]:
            break
        for there in rules.neighbors(here):
            if there not in steps and steps[here] != solution.steps:
                steps[there] = steps[here] + 1
                queue.append(there)
                events.append(("push", there, len(queue)))
    assert BreadthFirstSolver().trace(maze) == events
    assert steps.keys() == solution.explored | set(solution.path)
