"""Describe a perfect maze by its rooms. This shares no code with the readers that it tests."""

from hypothesis import strategies as st

from ratmaze import generate

STEPS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


def rooms_of(grid):
    """For each room of a carved grid, the letters of its open sides."""
    return [
        [
            "".join(side for side, (dr, dc) in STEPS.items() if not grid[row + dr][col + dc])
            for col in range(1, len(grid[0]), 2)
        ]
        for row in range(1, len(grid), 2)
    ]


def closed(maze):
    """The rows of a maze, with its doors shut."""
    grid = maze.to_lists()
    return [[1] * maze.cols, *([1, *row[1:-1], 1] for row in grid[1:-1]), [1] * maze.cols]


def carved(min_side=1, max_side=6):
    """A Hypothesis strategy for perfect mazes. The sides are counted in rooms."""
    sides = st.integers(min_side, max_side)
    return st.builds(generate.perfect, sides, sides, seed=st.integers(0, 999))
