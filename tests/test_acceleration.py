import os
import signal
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given

import ratmaze
from ratmaze import DepthFirstSolver, ListStack, Maze, accelerate, generate, shortest_path, solve
from ratmaze._search import COMPILED
from ratmaze.testing import check_solver, mazes
from support.strategies import orders

needs_compiled = pytest.mark.skipif(not COMPILED, reason="RATMAZE_COMPILED is not set")


def python(code, **environment):
    command = [sys.executable, "-c", textwrap.dedent(code)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | environment
    )


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(ratmaze.MissingExtraError, match='"fast" extra: run `pip install numba`'):
        accelerate()
    with pytest.raises(ratmaze.MazeValueError, match="must be 0 or 1"):
        accelerate("off")


@needs_compiled
def test_switching_back_and_forth_on_one_maze():
    maze = generate.caves(40, 40, seed=1).replace(diagonals="always")
    compiled = shortest_path(maze)
    accelerate(False)
    try:
        assert not COMPILED
        assert shortest_path(maze).cost == pytest.approx(compiled.cost)
    finally:
        accelerate()
    assert shortest_path(maze) == compiled


@needs_compiled
@given(mazes(rules=True), orders)
def test_the_rat_takes_the_same_route(maze, order):
    interpreted = DepthFirstSolver(order=order, stack=ListStack())
    assert solve(maze, solver=DepthFirstSolver(order=order)) == solve(maze, solver=interpreted)


@needs_compiled
def test_no_search_waits_for_the_compiler():
    loops = [loop for loop in COMPILED.values() if hasattr(loop, "signatures")]
    before = [list(loop.signatures) for loop in loops]
    check_solver(ratmaze.ShortestPathSolver(), shortest=True, rules=True)
    for costs in [[1, 2**70], [0.5, 3]], [[1, 2**70], [2, 3]], [[1, 300], [2, 3]]:
        maze = Maze.blank(2, 2, costs=costs, diagonals="always")
        ratmaze.distances(maze, to={(0, 0): 1.5}, max_cost=9)
        ratmaze.count_shortest_paths(maze)
    assert [loop.signatures for loop in loops] == before


@needs_compiled
def test_threads_share_a_maze():
    maze = generate.caves(200, 200, seed=1).replace(wrap="both", diagonals="one-open")
    starts = list(maze.open_cells())[::400]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda start: shortest_path(maze, start=start), starts))
    assert together == [shortest_path(maze, start=start) for start in starts]


@needs_compiled
def test_a_process_pool():
    code = """
        import multiprocessing, ratmaze
        maze = ratmaze.Maze.blank(200, 200, diagonals="always")
        with multiprocessing.get_context("spawn").Pool(1, ratmaze.accelerate) as pool:
            print(pool.apply(ratmaze.distances, [maze])[0, 199])
    """
    assert python(code).communicate()[0] == "199.0\n"


@needs_compiled
def test_with_nowhere_to_keep_a_cache():
    code = "import ratmaze; ratmaze.accelerate(); print(ratmaze.shortest_path('S.G').steps)"
    nowhere = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator", "NUMBA_CACHE_DIR": ""}
    assert python(code, **nowhere).communicate()[0] == "2\n"


@needs_compiled
@pytest.mark.skipif(os.name != "posix", reason="it sends a POSIX signal")
@pytest.mark.parametrize("call", ["distances", "solve"])
def test_ctrl_c_ends_a_search_before_it_is_done(call):
    code = f"""
        import os, signal, threading, ratmaze
        signal.signal(signal.SIGINT, signal.default_int_handler)
        ratmaze.accelerate()
        maze = ratmaze.Maze.blank(8000, 8000, goal=(7999, 0)).with_walls([(7998, 0), (7999, 1)])
        threading.Timer(0.1, os.kill, [os.getpid(), {signal.SIGINT.value}]).start()
        try:
            ratmaze.{call}(maze)
        except KeyboardInterrupt as stop:
            while stop.__traceback__.tb_next:
                stop.__traceback__ = stop.__traceback__.tb_next
            frame = stop.__traceback__.tb_frame.f_locals
            print("self" in frame and (getattr(frame["self"], "taken", 0) < maze.open_count / 2))
    """
    assert python(code).communicate()[0] == "True\n"
