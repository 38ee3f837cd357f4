import html
import io
import pickle
import re
import sys

import numpy as np
import pytest
from PIL import Image

from ratmaze import (
    ArrayStack,
    BreadthFirstSolver,
    DepthFirstSolver,
    ListStack,
    Maze,
    MazeTypeError,
    MazeValueError,
    Walk,
    explore,
    generate,
    plan_crowd,
    render,
    save,
    solve,
)

MAZE = generate.scatter(6, 8, seed=11, solvable=True)
TWO_SOLVERS = [DepthFirstSolver(), BreadthFirstSolver()]


@pytest.mark.parametrize("solver", TWO_SOLVERS)
def test_size_grows_by_a_byte_an_event(solver):
    def length_and_events(goal):
        replay = render.animation(Maze.blank(60, 60, goal=goal), solver=solver)
        return len(replay.html()), len(replay.trace)

    last_cell_searched = (1, 0) if isinstance(solver, DepthFirstSolver) else (59, 59)
    short_length, few_events = length_and_events(goal=(0, 1))
    long_length, many_events = length_and_events(goal=last_cell_searched)
    assert many_events > 3000
    assert long_length - short_length < many_events - few_events + 200  # the path is encoded too


def test_a_notebook_does_not_embed_a_huge_replay():
    assert "ratmaze-player" in render.animation(MAZE)._repr_html_()
    huge = render.animation(Maze.blank(1000, 1000))
    assert "save it as" in huge._repr_html_()
    assert repr(huge) == "<Animation: 1,999 events on 1000 x 1000>"


def test_the_maze_and_the_trace_are_those_of_the_first_solver():
    replay = render.animation(MAZE, solver=TWO_SOLVERS[::-1])
    assert replay.maze == MAZE
    assert replay.trace == BreadthFirstSolver().trace(MAZE)


def names_and_counts(replay):
    """The name and the counts of each search, in the picture that needs no script."""
    still = html.unescape(re.search("<pre>(.*)</pre>", replay._repr_html_(), re.DOTALL)[1])
    return [text for facts in re.findall(r"(.*) \| .*: .* \| (.*)", still) for text in facts]


def test_the_still_picture_names_each_search_and_gives_its_counts():
    maze = Maze.blank(2, 3, goal=(1, 0), costs=[[1, 1, 1], [2.5, 1, 1]])
    assert names_and_counts(render.animation(maze, solver=TWO_SOLVERS)) == [
        *("Depth first", "6 cells taken, 5 steps, cost 6.5"),
        *("Breadth first", "3 cells taken, 1 step, cost 2.5"),
    ]
    twins = DepthFirstSolver(), DepthFirstSolver(stack=ArrayStack(1))
    assert names_and_counts(render.animation(maze, solver=twins))[::2] == [
        "1. Depth first",
        "2. Depth first",
    ]
    failing = render.animation(maze, solver={"<b>": twins[1]})
    assert names_and_counts(failing) == ["<b>", "1 cell taken"]
    assert "<b>" not in failing._repr_html_()
    assert "\npush (0, 1) fails" in failing._repr_html_()


def test_a_notebook_gets_a_png_if_pillow_is_there(monkeypatch):
    replay = render.animation(MAZE, solver=TWO_SOLVERS, title="\U0010fffd has no glyph")
    assert Image.open(io.BytesIO(replay._repr_png_())).format == "PNG"
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    assert replay._repr_png_() is None


@pytest.mark.parametrize(
    ("solver", "error", "message"),
    [
        (BreadthFirstSolver, MazeTypeError, "call the class"),
        ([DepthFirstSolver(), "bfs"], MazeTypeError, "not the name 'bfs'"),
        ({1: DepthFirstSolver()}, MazeTypeError, "heading must be a str"),
        ([], MazeValueError, "solver is empty"),
    ],
)
def test_bad_solvers(solver, error, message):
    with pytest.raises(error, match=message):
        render.animation(MAZE, solver=solver)


def test_a_replay_is_not_saved_from_a_solution(tmp_path):
    with pytest.raises(MazeTypeError, match="from a Maze"):
        save(solve(MAZE), tmp_path / "a.html")


def test_a_theme_takes_numpy_numbers():
    theme = render.Theme(path_width=np.float32(0.25), cell_size=np.int8(100))
    plain = render.Theme(path_width=0.25, cell_size=100)
    assert render.animation(MAZE, theme=theme).html() == render.animation(MAZE, theme=plain).html()


def test_a_stack_whose_peek_is_a_property_is_refused_before_the_replay():
    stack = type("Mine", (ListStack,), {"peek": property(lambda self: [][-1])})()
    with pytest.raises(MazeTypeError, match=r"no method peek\(\)"):
        render.animation(Maze.blank(2, 2), solver=DepthFirstSolver(stack=stack))


WALK = Walk(Maze.blank(2, 2), [(0, 0), (0, 1), (1, 1)])
CARVING = generate.carving(2, 2, seed=1)
CROWD = plan_crowd(Maze.blank(2, 2), [((0, 0), (1, 1))])


@pytest.mark.parametrize("subject", [WALK, CARVING, CROWD, [WALK, CROWD], {"Mine": WALK}])
def test_what_was_recorded_is_saved_as_a_page_and_a_gif(tmp_path, subject):
    replay = render.animation(subject)
    save(subject, tmp_path / "a.html")
    save(subject, tmp_path / "a.gif")
    assert (tmp_path / "a.html").read_text("utf-8") == replay.html()
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == replay._end + 1
    assert not hasattr(replay, "trace")
    assert pickle.loads(pickle.dumps(replay)).html() == replay.html()


@pytest.mark.parametrize(
    ("subject", "options", "error", "message"),
    [
        (MAZE, {"fog": True}, MazeValueError, "fog= is for a walk, since a solver sees"),
        (CARVING, {"fog": True}, MazeValueError, "fog= is for a walk, not a Carving"),
        ([WALK, CROWD], {"fog": True}, MazeValueError, "not a Crowd"),
        (WALK, {"fog": "no"}, MazeValueError, "fog must be"),
        (WALK, {"solver": TWO_SOLVERS[0]}, MazeValueError, "solver= applies only to .* a Maze"),
        (WALK, {"walls": "thin"}, MazeValueError, "needs a carved maze"),
        ([WALK, CARVING], {}, MazeValueError, "one shape, not 2 x 2 and 5 x 5"),
        ([], {}, MazeValueError, "nothing to replay"),
        ([[0, 0]], {}, MazeTypeError, r"made from a Maze, .* not \[0, 0\]"),
        (solve(MAZE), {}, MazeTypeError, r"pass its \.maze"),
        (
            plan_crowd(Maze.blank(1, 2), [((0, 0), (0, 1)), ((0, 1), (0, 0))]),
            {},
            MazeValueError,
            "nothing to replay in <Crowd: no plan",
        ),
    ],
)
def test_what_cannot_be_replayed(subject, options, error, message):
    with pytest.raises(error, match=message):
        render.animation(subject, **options)


def test_headings_come_from_what_is_replayed():
    maze = CARVING.maze
    walks = [explore(maze, "tremaux"), Walk(maze, [maze.start]), CARVING]
    replay = render.animation(walks)
    assert [timeline.name for timeline in replay._timelines] == ["tremaux", "Walk", "backtracker"]
    assert repr(replay) == f"<Animation: {walks[0].steps}, 0 and {CARVING.steps} events on 5 x 5>"
    assert [timeline.name for timeline in render.animation([WALK, WALK])._timelines] == [
        "1. Walk",
        "2. Walk",
    ]
