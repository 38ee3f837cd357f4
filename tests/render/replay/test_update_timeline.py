"""The replays of walks, crowds and carvings, as moments, as text and as slides."""

import io
from collections import Counter

import numpy as np
import pytest
from PIL import Image, ImageColor

from ratmaze import Maze, Walk, generate, plan_crowd, render, solve
from ratmaze._core.grid import WALL
from ratmaze.maze import grid_of
from ratmaze.render.characters import STYLES
from ratmaze.render.raster import paint
from ratmaze.render.replay.board import UNIT_COLORS, Board
from ratmaze.render.replay.screen import Screen
from ratmaze.render.replay.subjects import timeline_of
from ratmaze.render.replay.timeline import FOG

ALGORITHMS = [
    "backtracker",
    "hunt-and-kill",
    "kruskal",
    "prim",
    "growing-tree",
    "eller",
    "division",
    "sidewinder",
    "binary-tree",
    "wilson",
    "aldous-broder",
]


def every_moment(timeline):
    return timeline.moments(range(timeline.end + 1))


def as_text(timeline, time):
    """The rows of the maze in a terminal, and the line of counts."""
    lines = Screen(timeline, STYLES["plain"], False, 80, 24).lines(next(timeline.moments([time])))
    return lines[: timeline.maze.rows + 1]


def cells_marked(moment, maze, mark):
    grid = grid_of(maze)
    positions = ((row, col) for row in range(maze.rows) for col in range(maze.cols))
    return {position for position in positions if moment.marks[grid.cell(*position)] == mark}


def test_the_cells_beside_the_rat_are_revealed_and_visits_are_counted():
    maze = generate.scatter(7, 8, seed=5, solvable=True)
    path = list(solve(maze).path)
    walk = Walk(maze, [*path[:4], *path[2:0:-1], *path[2:]])
    hidden = {(row, col) for row in range(7) for col in range(8)}
    timeline = timeline_of(walk, fog=True)
    visits = Counter()
    for (row, col), moment in zip(walk.positions, every_moment(timeline), strict=True):
        hidden -= {(row, col), (row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)}
        visits[grid_of(maze).cell(row, col)] += 1
        assert cells_marked(moment, maze, FOG) == hidden
        assert moment.visits == visits
    assert max(visits.values()) > 1
    assert [grid_of(maze).position(cell) for cell in moment.path] == list(walk.solution.path)


@pytest.mark.parametrize("walls", ["thick", "thin"])
def test_a_slide_with_fog_does_not_depend_on_what_is_hidden(walls):
    maze = generate.perfect(4, 4, seed=1).replace(costs=[[1, 2, 3] * 3] * 9)
    far_wall = next((6, col) for col in (3, 5, 7) if not maze.is_open((6, col)))
    other = Maze(
        [
            [is_wall and (r, c) != far_wall for c, is_wall in enumerate(row)]
            for r, row in enumerate(maze.to_lists())
        ],
        start=maze.start,
        goal=maze.goals,
        costs=[[1, 2, 3] * 3] * 6 + [[3, 1, 2] * 3] * 3,
    )

    def slides(fog):
        walks = (Walk(each, [maze.start, (1, 1)]) for each in (maze, other))
        return {render.animation(walk, fog=fog, walls=walls).png() for walk in walks}

    assert len(slides(fog=True)) == 1
    assert len(slides(fog=False)) == 2


def test_a_walk_in_a_terminal():
    maze = Maze([[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]], portals={(2, 1): (2, 2)})
    walk = Walk(maze, [(0, 0), (0, 1), (0, 2), (0, 1), (0, 0), (1, 0)])
    assert as_text(timeline_of(walk, fog=True), 5) == [
        "S2o.",
        "v##?",
        ".??G",
        "Walk | 5 steps, 4 cells visited",
    ]
    assert as_text(timeline_of(walk), 3)[:3] == ["S<o.", ".##.", ".PpG"]


def test_each_kind_of_step_has_its_caption():
    maze = Maze([[0, 0, 1, 0]] * 2, portals={(0, 1): (0, 3)}, wrap="horizontal", diagonals="always")
    walk = Walk(maze, [(1, 0), (0, 1), (0, 1), (0, 3), (0, 0), (0, 1)])
    assert [moment.caption for moment in every_moment(timeline_of(walk))] == [
        "The rat starts at (1, 0).",
        "move up-right to (0, 1), a new cell.",
        "wait at (0, 1).",
        "take the portal from (0, 1) to (0, 3), a new cell.",
        "move right over the edge to (0, 0), a new cell.",
        "move right to (0, 1), for visit number 2. " + str(walk).split("\n")[-1],
    ]


def picture(subject, time, **options):
    """The maze of a slide, without the margin, at 40 pixels a cell."""
    replay = render.animation(subject, theme=render.Theme(cell_size=40), **options)
    [timeline], [layout] = replay._timelines, replay._layouts()
    scene = Board(layout, timeline).scene(next(timeline.moments([time])))
    return np.asarray(paint(scene))[scene.margin : -scene.margin, scene.margin : -scene.margin]


@pytest.mark.parametrize("move", [(0, 1), (1, 0), (0, -1), (-1, 0), (1, -1)])
def test_the_rat_on_a_slide_points_where_it_went(move):
    row, col = 1 + move[0], 1 + move[1]
    walk = Walk(Maze.blank(4, 4, diagonals="always", start=(3, 0)), [(1, 1), (row, col)])
    pixels = picture(walk, 1)
    offset = np.round(7 * np.array(move) / np.hypot(*move)).astype(int)
    centre = 40 * np.array([row, col]) + 20
    assert tuple(pixels[*(centre + offset)]) == (255, 255, 255)
    assert tuple(pixels[*(centre - offset)]) == ImageColor.getrgb(render.Theme().rat)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_carving_ends_as_its_maze_with_nothing_else_drawn(algorithm):
    carving = generate.carving(3, 4, seed=2, algorithm=algorithm)
    timeline = timeline_of(carving)
    assert timeline.last_moment().marks == grid_of(carving.maze).cells
    rows = [line[: carving.maze.cols] for line in as_text(timeline, timeline.end)[:-1]]
    assert rows == str(carving.maze).split("\n")
    assert "S" not in "".join(as_text(timeline, timeline.end - 1)[:-1])


def test_the_backtracker_shows_a_stack_whose_path_is_open():
    carving = generate.carving(4, 4, seed=1)
    timeline = timeline_of(carving)
    grid = grid_of(carving.maze)
    stack = []
    for moment in every_moment(timeline):
        action, _, rest = moment.caption.partition(" ")
        if action == "push":
            stack.append(rest[: rest.index(")") + 1])
        elif action == "pop":
            assert rest.startswith(stack.pop())
        assert timeline.list_entries(moment, 99) == stack[::-1]
        assert len(moment.path) == max(2 * len(stack) - 1, 0)
        assert all(moment.marks[cell] == grid.cells[cell] != WALL for cell in moment.path)
    assert timeline.list_heading(moment) == "Stack: 0"


def test_the_walls_outside_a_mask_are_never_drawn():
    carving = generate.carving(3, 3, seed=1, mask=[[1, 1, 1], [1, 1, 1], [1, 1, 0]])
    for time in 0, carving.steps:
        assert tuple(picture(carving, time)[-20, -20]) == (255, 255, 255)


CROWD = plan_crowd(Maze.blank(2, 4), [((0, 0), (0, 3)), ((1, 3), (1, 2))])


def test_a_crowd_in_a_terminal():
    timeline = timeline_of(CROWD)
    assert as_text(timeline, 0) == ["0..G", "..G1", "Crowd | 0 steps, 0 of 2 at their goals"]
    assert as_text(timeline, 2) == ["oo0G", "..1o", "Crowd | 2 steps, 1 of 2 at their goals"]
    assert [moment.caption for moment in timeline.moments([2, 3])] == [
        "Units that move: 1. Units that wait: 1.",
        "Every unit has arrived. The times of arrival add up to 4.",
    ]


def test_each_unit_on_a_slide_has_its_cell_and_its_colour():
    for tick in range(CROWD.steps + 1):
        pixels = picture(CROWD, tick)
        for (row, col), color in zip(CROWD.positions_at(tick), UNIT_COLORS, strict=False):
            assert tuple(pixels[40 * row + 20, 40 * col + 8]) == ImageColor.getrgb(color)


@pytest.mark.parametrize("subject", [plan_crowd(Maze.blank(2, 2), []), Walk(Maze([[0]]), [(0, 0)])])
def test_a_replay_with_no_steps_is_one_frame(subject):
    with Image.open(io.BytesIO(render.animation(subject).gif())) as gif:
        assert gif.n_frames == 1


def test_on_terrain_the_key_explains_the_count_of_visits():
    walk = Walk(Maze.from_costs([[1, 2]]), [(0, 0), (0, 1)])
    assert "Visited; the count is at bottom right" in render.animation(walk).html()
