"""The searches behind the solvers and the questions. They know cells, never a ``Maze``."""

from collections.abc import Callable
from typing import Any

#: From each search loop to its compiled form, after `accelerate`; otherwise empty.
COMPILED: dict[Callable[..., Any], Callable[..., Any]] = {}
