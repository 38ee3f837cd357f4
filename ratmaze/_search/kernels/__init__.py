"""Fast searches, each for one kind of maze.

A kernel takes a grid, the start and a goal. It returns a least-cost path, an empty list if there
is no route, or None if it finds that the maze does not suit it. What a kernel caches on the grid
may change its speed, but never its answer.
"""
