"""Read mazes from text.

`parsing` is the entry point, and `grid_text` runs the steps for a grid. Each step takes a `Sheet`
and returns a simpler one, until there is one character for each cell and `sheet_to_maze` can build
the maze.

The *ends* of a maze are its start and its goals. A symbol's *role* is wall, open, start or goal.
"""
