"""Test a stack or a solver of your own.

`check_stack` and `check_solver` need no other package. They do not use Hypothesis, because it
writes caches to disk, and because its examples depend on which modules are loaded. Their results
could then differ from run to run.

`grids` and `mazes` are Hypothesis strategies, and need the ``testing`` extra.
"""

from ratmaze.testing.solver_check import check_solver
from ratmaze.testing.stack_check import check_stack
from ratmaze.testing.strategies import grids, mazes

__all__ = ["check_solver", "check_stack", "grids", "mazes"]
