"""Fast searches, each for one kind of maze.

Each is a :class:`~ratmaze._search.method.Method`, but for `bit_layers`, which measures distances.
What a kernel caches on the grid may change its speed, but never its answer or the work it charges.
"""
