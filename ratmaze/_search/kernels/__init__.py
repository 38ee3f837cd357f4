"""Fast searches, each for one kind of maze.

Most of them find a path, and end with a :class:`~ratmaze._search.method.Method` named `KERNEL`.
`bit_layers`, `octile_flood` and a part of `buckets` fill distance maps for `fields` instead.

A kernel may cache results on the grid. That changes its speed, but never its answer or the work
that it reports.

The inner loops are written for the interpreter's speed. They repeat a few lines for each direction,
and they compare numbers in place of calling ``min`` and ``max``.
"""
