from collections import deque

import networkx as nx
from hypothesis import given

from ratmaze import BreadthFirstSolver, Maze
from support import judge
from support.strategies import any_mazes


@given(any_mazes())
def test_finds_the_fewest_steps(maze):
    solution = BreadthFirstSolver().solve(maze)
    judge.check_solution(maze, solution)
    assert solution.steps == judge.least_cost(maze, weight=None)
    graph = judge.graph(maze)
    no_farther = nx.single_source_shortest_path_length(graph, maze.start, solution.steps)
    assert solution.explored == no_farther.keys() - set(solution.path)


@given(any_mazes())
def test_the_trace_is_the_textbook_queue(maze):
    rules = judge.Rules(maze)
    queue = deque([maze.start])
    seen = {maze.start}
    events = [("push", maze.start, 1)]
    while queue:
        here = queue.popleft()
        events.append(("pop", here, len(queue)))
        if here in maze.goals:
            assert BreadthFirstSolver().solve(maze).path[-1] == here
            break
        for there in rules.neighbors(here):
            if there not in seen:
                seen.add(there)
                queue.append(there)
                events.append(("push", there, len(queue)))
    assert BreadthFirstSolver().trace(maze) == events


def test_a_cell_as_far_away_as_the_goal_pushes_its_neighbors():
    trace = BreadthFirstSolver().trace(Maze([[0, 0, 0], [0, 1, 1]], goal=(1, 0)))
    assert trace[-3:] == [("pop", (0, 1), 1), ("push", (0, 2), 2), ("pop", (1, 0), 1)]


def test_of_equally_near_goals_the_first_in_the_queue_wins():
    maze = Maze.blank(1, 3, start=(0, 1), goal=[(0, 0), (0, 2)])
    assert BreadthFirstSolver().solve(maze).path.letters == "R"
