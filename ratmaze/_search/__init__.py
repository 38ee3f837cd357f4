"""The searches behind the solvers and the questions. They know cells, never a ``Maze``."""
