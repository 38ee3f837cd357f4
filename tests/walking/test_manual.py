"""The manual's micromouse, on real contest mazes."""

import doctest

import pytest

import ratmaze
from ratmaze import explore, load, shortest_path
from support.data import SHARED, TESTS, needs_shared


@pytest.fixture(scope="module")
def micromouse():
    page = (TESTS.parent / "docs" / "walking.rst").read_text("utf-8")
    examples = doctest.DocTestParser().get_examples(page)
    [source] = [x.source for x in examples if x.source.startswith("class Micromouse")]
    names = {"Maze": ratmaze.Maze, "shortest_path": shortest_path}
    exec(source, names)
    return names["Micromouse"]


@needs_shared
@pytest.mark.parametrize("file", sorted(SHARED.glob("micromouse/*")), ids=lambda file: file.stem)
def test_the_fast_run_is_a_shortest_path(micromouse, file):
    maze = load(file)
    mouse = micromouse()
    search = explore(maze, mouse.search)
    assert search.positions[-1] == maze.start
    fast_run = explore(maze, mouse.fast_run)
    shortest = shortest_path(maze)
    assert (bool(fast_run), fast_run.steps) == (bool(shortest), shortest.steps or 0)
    assert set(fast_run.positions) <= set(search.positions)
