import os
import shutil
import signal
import subprocess
import sys
import textwrap
import threading
from array import array
from concurrent.futures import ThreadPoolExecutor
from math import inf
from pathlib import Path

import pytest
from hypothesis import given

import ratmaze
from ratmaze import DepthFirstSolver, ListStack, Maze, accelerate, generate, shortest_path, solve
from ratmaze._search import best_first, cost_search, mode
from ratmaze._search.search_pool import SearchPool
from ratmaze.maze import problem_of
from ratmaze.testing import check_solver, mazes
from support.strategies import orders

needs_compiled = pytest.mark.skipif(not mode.compiled, reason="RATMAZE_COMPILED is not set")


def python(code, **environment):
    command = [sys.executable, "-P", "-c", textwrap.dedent(code)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | environment
    )


def compiled_functions():
    from ratmaze._compiled.search import ENTRY_METHODS, CompiledSearch

    [rat] = mode.compiled.run_rat.args
    methods = [getattr(CompiledSearch, name) for name in ENTRY_METHODS]
    return [rat, mode.compiled.new_search, *methods]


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
        assert not mode.compiled
        assert shortest_path(maze).cost == pytest.approx(compiled.cost)
    finally:
        accelerate()
    assert shortest_path(maze) == compiled


@needs_compiled
@pytest.mark.parametrize("begins_compiled", [True, False])
def test_a_search_keeps_the_mode_that_it_began_in(begins_compiled, monkeypatch):
    """The mode is switched at each pause of a search, as another thread might do."""
    maze = Maze.blank(30, 30, goal=(14, 14), wrap="both", costs=[[1, 2.5] * 15] * 30)
    plain_advance = cost_search.RunningSearch.advance
    modes = set()

    def advance(running, pops=10**6):
        accelerate(not begins_compiled)
        modes.add(type(running._search) is not best_first.BestFirstSearch)
        return plain_advance(running, pops)

    expected = shortest_path(maze).cost
    monkeypatch.setattr(cost_search.RunningSearch, "advance", advance)
    try:
        accelerate(begins_compiled)
        assert shortest_path(maze).cost == expected
        accelerate(begins_compiled)
        assert ratmaze.distances(maze)[14, 14] == expected
    finally:
        accelerate()
    assert modes == {begins_compiled}


def sees_a_search_under_way():
    """Whether this thread finds one cell reached and a later one not, within one compiled call."""
    moves = problem_of(Maze.blank(1000, 1000)).moves
    prepared = cost_search._graph_for_a_star(moves, mode.compiled)
    graph = prepared.latest.graph
    pool = SearchPool(len(moves.grid.cells), mode.compiled)
    cost_so_far, parent_move = pool.new_tables(fills_grid=True)
    search = mode.compiled.new_search(cost_so_far, parent_move)
    first, last = moves.grid.cell(0, 0), moves.grid.cell(999, 999)
    max_moves = prepared.latest.plain.max_moves
    search.begin(max_moves, array("i", [first]), array("d", [0]), array("i"), inf, False)
    thread = threading.Thread(target=search.advance, args=(graph, array("d"), array("d"), 10**9))
    thread.start()
    while thread.is_alive() and not parent_move[first + 1]:
        pass
    was_under_way = not parent_move[last]
    thread.join()
    assert parent_move[last]
    return was_under_way


@needs_compiled
def test_another_thread_runs_during_a_compiled_search():
    assert any(sees_a_search_under_way() for _ in range(50))  # a busy machine may miss a few
    assert all(function.targetoptions["nogil"] for function in compiled_functions())


@needs_compiled
@given(mazes(rules=True), orders)
def test_the_rat_takes_the_same_route(maze, order):
    interpreted = DepthFirstSolver(order=order, stack=ListStack())
    assert solve(maze, solver=DepthFirstSolver(order=order)) == solve(maze, solver=interpreted)


@needs_compiled
def test_no_search_waits_for_the_compiler():
    loops = compiled_functions()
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


@pytest.fixture
def package_copy(tmp_path):
    """A folder that holds a copy of the package, with no cache."""
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(ratmaze.__file__).parent, tmp_path / "site" / "ratmaze", ignore=ignore)
    return tmp_path / "site"


def run_one_compiled_function(folder, after_import="", **environment):
    """Compile the smallest function that calls one in another file. It is quicker than all."""
    code = f"""
        from ratmaze._compiled import compiler, search
        {after_import}
        def build(compiler):
            function = compiler.compile(search.neighbor_mask)
            return function(bytes([1] * 4 + [0] + [1] * 4), b"", False, 4, 3), function.stats
        mask, stats = compiler.build_with_cache(build)
        print(mask, "loaded" if stats.cache_hits else "compiled")
    """
    environment = {"PYTHONPATH": str(folder), "NUMBA_CACHE_DIR": ""} | environment
    return python(code, **environment).communicate()[0].strip()


@needs_compiled
def test_a_change_in_any_file_makes_the_cache_outdated(package_copy):
    assert run_one_compiled_function(package_copy) == "255 compiled"
    assert run_one_compiled_function(package_copy) == "255 loaded"
    [callee] = (x for x in package_copy.glob("ratmaze/_core/*.py") if "+ 128 * " in x.read_text())
    edited = package_copy / "edited.txt"
    edited.write_text(callee.read_text().replace("+ 128 * ", "+ 1128 * "))
    # The file changes under a running process, which must not save its old code as the new.
    upgrade = f"import os; os.replace({str(edited)!r}, {str(callee)!r})"
    assert run_one_compiled_function(package_copy, after_import=upgrade) == "255 compiled"
    assert run_one_compiled_function(package_copy) == "1255 compiled"
    assert len(list(package_copy.rglob("*.nbi"))) == 1
    assert all("_source_" in function.__qualname__ for function in compiled_functions())


@needs_compiled
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_is_deleted(package_copy, pattern):
    run_one_compiled_function(package_copy)
    [file] = package_copy.rglob(pattern)
    file.write_bytes(b"")
    assert run_one_compiled_function(package_copy) == "255 compiled"
    assert not file.exists()


@needs_compiled
def test_a_zip_import_with_nowhere_to_keep_a_cache(package_copy):
    archive = shutil.make_archive(str(package_copy), "zip", package_copy)
    # No folder can be made inside a file, even by the superuser.
    no_home = {"HOME": archive, "XDG_CACHE_HOME": archive}
    assert run_one_compiled_function(archive, **no_home) == "255 compiled"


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
            pop_count = getattr(frame.get("self"), "pop_count", 0)
            print("self" in frame and pop_count < maze.open_count / 2)
    """
    assert python(code).communicate()[0] == "True\n"
