import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform == "emscripten", reason="Pyodide has no processes")
def test_the_checks_need_no_hypothesis_and_leave_no_file(tmp_path):
    code = "import sys; sys.modules['hypothesis'] = None; "
    code += "from ratmaze import *; from ratmaze.testing import *; check_stack(ListStack); "
    code += "check_solver(DepthFirstSolver()); print('passed'); mazes()"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == "passed\n"
    assert "MissingExtraError: grids() and mazes() need Hypothesis" in done.stderr
    assert list(tmp_path.iterdir()) == []
