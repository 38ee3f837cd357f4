"""The searches behind the solvers and the queries. They know cells, never a ``Maze``."""
