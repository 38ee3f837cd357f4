import networkx as nx
from hypothesis import given, settings

from ratmaze import Maze, chokepoints, regions
from support import judge
from support.strategies import any_mazes


@given(any_mazes(side=12))
def test_regions(maze):
    expected = nx.weakly_connected_components(judge.graph(maze))
    found = regions(maze.replace(start=None, goal=None))
    assert found == sorted(expected, key=lambda region: (-len(region), min(region)))


def test_solid_wall_has_no_region():
    assert regions(Maze([[1, 1]])) == []


@settings(max_examples=300)
@given(any_mazes(cost_lists=[None]))
def test_chokepoints(maze):
    graph, goals = judge.graph(maze), set(maze.goals)

    def has_route(without):
        rest = nx.restricted_view(graph, without, [])
        return bool(goals & {maze.start, *nx.descendants(rest, maze.start)})

    between = set(graph) - goals - {maze.start} if has_route([]) else set()
    assert chokepoints(maze) == {cell for cell in between if not has_route([cell])}
