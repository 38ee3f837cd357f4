"""Test a stack or a solver of your own. It needs Hypothesis, which the ``testing`` extra brings."""

from ratmaze._guards.extras import require

require("hypothesis", "ratmaze.testing needs Hypothesis", "hypothesis", "testing")

from ratmaze.testing.grading import check_solver, check_stack  # noqa: E402
from ratmaze.testing.strategies import grids, mazes  # noqa: E402

__all__ = ["check_solver", "check_stack", "grids", "mazes"]
