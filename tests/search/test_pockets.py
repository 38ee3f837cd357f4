import pytest

from ratmaze import Maze
from ratmaze._search.pockets import sealed_pocket
from ratmaze.maze import moves_of, problem_of
from support.strategies import RULES

SIDE = 80


def pocket_of(maze):
    return {moves_of(maze).grid.position(cell) for cell in sealed_pocket(problem_of(maze))}


def fenced(cells, **options):
    """An open maze in which these cells are walled in, even over its edges."""
    around = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    fence = {((row + a) % SIDE, (col + b) % SIDE) for row, col in cells for a, b in around}
    return Maze.blank(SIDE, SIDE, start=(40, 40), goal=min(cells), **options).with_walls(
        fence - cells
    )


@pytest.mark.parametrize("rule", RULES)
def test_a_pocket_may_lie_across_an_edge_that_wraps(rule):
    corners = {(row % SIDE, col % SIDE) for row in range(-2, 2) for col in range(-2, 2)}
    assert pocket_of(fenced(corners, diagonals=rule, wrap="both")) == corners


@pytest.mark.parametrize("rule", RULES)
def test_a_pocket_takes_in_what_leads_to_it_by_a_portal(rule):
    cells = {(5, 5), (5, 6), (70, 70), (70, 71)}
    assert pocket_of(fenced(cells, diagonals=rule, portals={(70, 71): (5, 6)})) == cells
    assert not pocket_of(fenced(cells, diagonals=rule, portals={(20, 20): (5, 6)}))


@pytest.mark.parametrize("rule", RULES)
def test_a_gap_at_a_corner_opens_a_pocket_only_to_a_diagonal_that_needs_no_side(rule):
    maze = fenced({(5, 5)}, diagonals=rule).without_walls((4, 4))
    assert pocket_of(maze) == (set() if rule == "always" else {(5, 5)})
