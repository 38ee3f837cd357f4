"""Find the maze in a picture, and draw a path on it.

`reading` runs the steps. `lattices` only proposes grids, and `grid_check` checks each against the
pixels, so that a wrong proposal ends in a refusal and never in another maze.
"""
