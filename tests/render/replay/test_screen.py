import re

from hypothesis import given
from hypothesis import strategies as st

from ratmaze import AStarSolver, BreadthFirstSolver, DepthFirstSolver, Maze, generate
from ratmaze.render.characters import STYLES
from ratmaze.render.replay.recording import record
from ratmaze.render.replay.screen import Screen
from ratmaze.render.replay.timeline import evenly_spaced
from support.strategies import any_mazes

SOLVERS = DepthFirstSolver(), BreadthFirstSolver(), AStarSolver()


def test_a_queue_beside_a_maze_with_a_portal():
    maze = Maze([[0, 0, 1, 0], [0, 1, 1, 0]], portals={(0, 1): (0, 3)})
    timeline = record(maze, BreadthFirstSolver(), "Mine")
    assert Screen(timeline, STYLES["plain"], False, 60, 7).lines(next(timeline.moments([4]))) == [
        "@P#p  | (0, 1) |",
        "+##G  | (1, 0) |",
        "      |        |",
        "Mine | Queue: 2 | 1 cell taken",
        "push (1, 0), a cell that must wait for its turn.",
        *("", ""),
    ]


@given(
    any_mazes(side=30),
    st.sampled_from(SOLVERS),
    st.sampled_from(list(STYLES.values())),
    st.integers(12, 90),
    st.integers(7, 30),
)
def test_every_frame_fits_the_screen_and_has_the_same_height(maze, solver, style, columns, lines):
    timeline = record(maze, solver, "Mine")
    screen = Screen(timeline, style, False, columns, lines)
    frames = list(map(screen.lines, timeline.moments(evenly_spaced(1, timeline.end, 6))))
    [height] = set(map(len, frames))
    assert height <= lines
    assert max(len(line) for frame in frames for line in frame) <= columns
    assert all("@" in "".join(frame) for frame in frames[:-1])


def test_the_classic_maze_has_its_frame_where_that_fits():
    timeline = record(generate.scatter(solvable=True, seed=3), DepthFirstSolver(), "Mine")
    lines = Screen(timeline, STYLES["classic"], False, 79, 26).lines(timeline.last_moment())
    assert lines[0] == "*" * 62 + "  | (19, 59) |"
    assert lines[22].startswith("Mine | ")


def test_a_maze_that_is_too_large_shows_the_part_around_the_rat():
    maze = generate.perfect(12, 45, seed=1)
    timeline = record(maze, DepthFirstSolver(), "Mine")
    walls = maze.to_lists()
    screen = Screen(timeline, STYLES["plain"], False, 79, 24)
    for moment in timeline.moments(evenly_spaced(1, timeline.end, 20)):
        # The last four lines are the status and the caption.
        *rows, part, _, _, _, _ = screen.lines(moment)
        top, bottom, left, right = map(int, re.findall(r"\d+", part))
        assert [[value == "#" for value in row] for row in rows] == [
            row[left : right + 1] for row in walls[top : bottom + 1]
        ]
        assert "@" in "".join(rows)
    assert (bottom, right) == (24, 90)
