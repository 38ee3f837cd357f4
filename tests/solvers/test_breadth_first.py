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
