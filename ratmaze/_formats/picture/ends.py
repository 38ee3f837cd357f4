"""Choose the start and the goal of a picture's maze.

The order of preference is: ends that the caller gives, marks, doors, and the default corners. If
the picture has a mark that cannot be used, the reader asks for the ends instead of ignoring it.
"""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from PIL import ImageChops, ImageStat

from ratmaze._core.grid import OPEN
from ratmaze._formats.picture.advice import MissingEnds, Undecided, threshold_choices
from ratmaze._formats.picture.colors import Layers, Mark
from ratmaze._formats.picture.cropping import has_thin_frame, walls_box
from ratmaze._formats.picture.enclosure import may_be_obstacle
from ratmaze._formats.picture.landmarks import (
    Landmarks,
    cells_of_rare_color,
    door_landmarks,
    find_landmarks,
)
from ratmaze._formats.picture.picture_grid import Landmark, PictureGrid, has_wide_passages
from ratmaze._formats.picture.pixels import (
    Box,
    Pixel,
    components,
    extrema,
    grown,
    mask_from_components,
)
from ratmaze._formats.picture.request import Request
from ratmaze._guards.checks import counted
from ratmaze._maze_builders import maze_from_drawing, with_overrides
from ratmaze.errors import MazeValueError, option
from ratmaze.maze import Maze

_MAX_LISTED = 6  # places of one kind in a message
_ROUTE_GAP = 2  # pixels; a grid line may cut a drawn route with a gap of twice this


class Ends(NamedTuple):
    """The cells of the ends, as far as they are known."""

    start: Pixel | None
    goals: Sequence[Pixel]

    @property
    def missing(self) -> list[str]:
        return [name for name, end in [("start", self.start), ("goal", self.goals)] if not end]


def maze_with_ends(grid: PictureGrid, layers: Layers, request: Request) -> Maze:
    """The maze of a grid, with the ends that were given or that the picture shows."""
    landmarks = find_landmarks(grid, layers)
    given = _given_ends(grid, request)
    try:
        ends = _with_ends_shown(given, grid, layers, landmarks, request) if given.missing else given
        maze = maze_from_drawing(grid.rows, request.maze_options(ends.start, list(ends.goals)))
        ends = Ends(maze.start, maze.goals)
        if request.any_shape and ends.missing:
            raise _missing_ends(grid, ends, landmarks, request)
    except MissingEnds as error:
        # If a colour may be wall or floor, report that in the same error. Otherwise the user would
        # pass the ends, and only then get a second error about the colour.
        if doubt := _color_in_doubt(layers, grid, given, landmarks, request):
            only_ends = " and ".join(map(option, error.names))
            doubt.other_advice = f"if it is a route between the ends, pass {only_ends}"
            raise doubt from None
        raise
    if doubt := _color_in_doubt(layers, grid, ends, landmarks, request):
        raise doubt
    return maze


def _with_ends_shown(
    given: Ends, grid: PictureGrid, layers: Layers, landmarks: Landmarks, request: Request
) -> Ends:
    """Add the ends that the picture shows, except the defaults that `maze_from_drawing` adds."""
    _check_marks_hide_nothing(layers, grid, request)
    if unused := _unused_marks(grid, layers, landmarks, request):
        raise _missing_ends(grid, given, landmarks, request, unused)
    if not _uses_default_ends(grid, landmarks, request):
        return _chosen_ends(grid, given, landmarks, request)
    if not landmarks.doors and not request.cell_size and has_thin_frame(layers.grey):
        raise MissingEnds(
            "the picture's outer wall is thinner than its other walls, so it may be the frame of a "
            "plot, which hides the doors",
            _options_for_missing(given, request),
        )
    return given


def saved_maze_with_ends(maze: Maze, grid: PictureGrid, request: Request) -> Maze:
    """The maze that a file records, under the options that were given."""
    given = _given_ends(grid, request)
    ends = Ends(given.start or maze.start, given.goals or maze.goals)
    if ends.start and list(ends.goals) == [ends.start] and maze.start and maze.goals:
        # One end was given at the place of the other, so the path runs the other way.
        ends = Ends(given.start or maze.goals[0], given.goals or [maze.start])
    if request.any_shape and ends.missing:
        ends = _chosen_ends(grid, ends, door_landmarks(grid), request)
    options = request.maze_options(ends.start, list(ends.goals))
    if ends.start is None:
        del options["start"]
    return with_overrides(maze, options)


def door_for(grid: PictureGrid, pixel: Pixel) -> Pixel | None:
    """The nearest door, if the pixel is outside the maze."""
    if not grid.doors or not grid.is_outside(pixel):
        return None
    return min(grid.doors, key=lambda door: door.box.gap(Box.at(pixel))).cell


def _given_ends(grid: PictureGrid, request: Request) -> Ends:
    start: Pixel | None = request.start
    goals: list[Pixel] = list(request.goals)
    if request.start_pixel:
        start = _cell_for("start_pixel", request.start_pixel, grid, request)
    if request.goal_pixel:
        goals = [_cell_for("goal_pixel", request.goal_pixel, grid, request)]
    if len(set(request.pixels)) == 2 and [start] == goals:
        both = f"{option('start_pixel')} and {option('goal_pixel')}"
        advice = "move one of them"
        if any(map(grid.is_outside, request.pixels)):
            advice = f"it is the nearest door to both, so {advice} to the floor inside the maze"
        raise MazeValueError(f"{both} both stand for cell {start}; {advice}")
    return Ends(start, goals)


def _cell_for(name: str, pixel: Pixel, grid: PictureGrid, request: Request) -> Pixel:
    row, col = door_for(grid, pixel) or grid.cell_at(pixel)
    if grid.rows[row][col] == OPEN:
        return row, col
    where = "outside the maze, which has no door" if grid.is_outside(pixel) else "on a wall"
    advice = "pick a pixel of the floor"
    if "wall" not in request.options and (grid.doors is None or grid.passage_pixels):
        advice += f" or, if the dark lines are the paths, pass {option('wall', 0)}"
    raise MazeValueError(f"{option(name, tuple(pixel))} is {where}; {advice}")


def _check_marks_hide_nothing(layers: Layers, grid: PictureGrid, request: Request) -> None:
    """A mark counts as floor only if it is too small to cover a wall beside its own cell."""
    if not layers.marks or grid.passage_pixels or has_wide_passages(grid):
        return
    line = grid.axes.across.line
    max_width = grid.pitch if line else 2 * grid.pitch
    # A mark as wide as the maze also hides the walls that would show the size of the cells.
    max_width = min(max_width, max(grid.box.size) - line)
    for mark in layers.marks:
        if grid.box.gap(mark.box) < 0 and min(mark.box.size) > max_width:
            raise MissingEnds(
                f"the coloured mark at pixel {mark.box.center} covers several cells, and may hide "
                "walls",
                [request.option_for("start"), request.option_for("goal")],
                lead_in="if all that it covers is floor, pass",
            )


def _unused_marks(
    grid: PictureGrid, layers: Layers, landmarks: Landmarks, request: Request
) -> list[Pixel]:
    """The pixels of the marks that may be meant as ends, but would be ignored."""
    behind_walls = landmarks.marks_behind_walls()
    if len(landmarks.marks) + request.ends_given >= 2:
        # If two doors have no mark, they may be the ends, and all the marks may be decoration.
        marked_doors = [landmarks.door_at(mark.box) for mark in landmarks.marks]
        unmarked_doors = [door for door in landmarks.doors if door not in marked_doors]
        possible_ends = landmarks.unused_marks if len(unmarked_doors) >= 2 else behind_walls
        return [mark.box.center for mark in possible_ends]
    unused = landmarks.unused_marks
    # Colour outside a maze that has doors is decoration, unless it looks like a start and a goal.
    is_start_and_goal = sorted(mark.is_green for mark in layers.marks) == [False, True]
    if landmarks.doors and not is_start_and_goal:
        unused = [x for x in unused if x in behind_walls or not _is_outside_maze(x, grid, layers)]
    if unused or landmarks.marks or layers.routes or grid.passage_pixels:
        return [mark.box.center for mark in unused]
    # The threshold makes a grey cell wall or floor. It may be a mark only if nothing else could
    # show the ends.
    include_greys = not landmarks.doors and not request.cell_size
    rare_cells = map(grid.landmark_at, cells_of_rare_color(grid, layers.source, include_greys))
    doors = [door.box.grown(math.ceil(grid.pitch)) for door in landmarks.doors]
    return [
        cell.box.center for cell in rare_cells if not any(door.contains(cell.box) for door in doors)
    ]


def _is_outside_maze(mark: Mark, grid: PictureGrid, layers: Layers) -> bool:
    """Whether a mark is outside the maze, and not among obstacles that only look like a maze."""
    if not grid.is_outside(mark.box.center):
        return False
    is_among_walls = walls_box(layers.grey).contains(mark.box)
    return not (grid.passage_pixels and is_among_walls and may_be_obstacle(grid, []))


def _uses_default_ends(grid: PictureGrid, landmarks: Landmarks, request: Request) -> bool:
    """Whether the ends are the same as in a text maze: its two doors, or the default corners."""
    if landmarks.marks or grid.outside:
        return False
    if request.cell_size and not request.any_shape:
        return True
    if not landmarks.doors:
        # The corner pixel of a drawing may be anywhere, even between the maze and a frame line.
        return bool(request.cell_size) or not has_wide_passages(grid)
    return len(landmarks.doors) == 2


def _chosen_ends(grid: PictureGrid, given: Ends, landmarks: Landmarks, request: Request) -> Ends:
    """Both ends, of which at most one was given."""
    candidates = _candidates(landmarks)
    start = goal = None
    if given.start:
        goal = _other_end(grid.landmark_at(given.start), candidates, landmarks, is_start=True)
    elif given.goals:
        start = _other_end(grid.landmark_at(given.goals[0]), candidates, landmarks, is_start=False)
    elif len(candidates) == 2:
        start, goal = candidates
    elif len(candidates) == 1 and landmarks.marks and not candidates[0].is_green:
        goal = candidates[0]
    elif len(candidates) == 1:
        start = candidates[0]
    ends = given
    if start and not start.covers_several_cells:
        ends = ends._replace(start=start.cell)
    if goal and not goal.covers_several_cells:
        ends = ends._replace(goals=[goal.cell])
    if ends.missing:
        raise _missing_ends(grid, ends, landmarks, request)
    return ends


def _other_end(
    given: Landmark, candidates: list[Landmark], landmarks: Landmarks, is_start: bool
) -> Landmark | None:
    """The candidate that is left when one end is given, if exactly one is."""
    is_at_candidate = any(landmarks.are_adjacent(given.box, x.box) for x in candidates)
    if len(candidates) == 1:
        return None if is_at_candidate else candidates[0]
    if len(candidates) != 2:
        return None
    if is_at_candidate:
        return sorted(candidates, key=lambda candidate: candidate.box.gap(given.box))[1]
    if landmarks.marks:
        start, goal = candidates
        return goal if is_start else start
    return None


def _candidates(landmarks: Landmarks) -> list[Landmark]:
    """The places that the picture offers as ends. Of two, the first is the start."""
    marks, doors = list(landmarks.marks), list(landmarks.doors)
    marked_doors = [landmarks.door_at(mark.box) for mark in marks]
    unmarked_doors = [door for door in doors if door not in marked_doors]
    marks_are_at_doors = all(marked_doors)
    if not marks:
        return sorted(doors, key=_green_then_reading_order)
    if len(marks) > 2:
        return doors if marks_are_at_doors and not unmarked_doors else marks
    if len(marks) == 1 and not marks_are_at_doors:
        # With one door, the path goes in from it to the mark, unless the mark is green. With more,
        # the mark may be either end or neither, so there are too many candidates.
        return [*marks, *doors] if marks[0].is_green else [*doors, *marks]
    if len(marks) == 1 and len(unmarked_doors) == 1:
        marks = [*unmarked_doors, *marks]
    return sorted(marks, key=_green_then_reading_order)


def _green_then_reading_order(landmark: Landmark) -> tuple[bool, Pixel]:
    return not landmark.is_green, landmark.cell


def _missing_ends(
    grid: PictureGrid,
    known: Ends,
    landmarks: Landmarks,
    request: Request,
    unused_marks: Sequence[Pixel] = (),
) -> MissingEnds:
    """The error that asks for the missing ends, and lists what the picture offers."""
    found = []
    for kind, places in ("coloured mark", landmarks.marks), ("door", landmarks.doors):
        cells = [place.cell for place in places]
        if cells:
            shown = list(map(grid.pixel_of, cells)) if request.any_shape else cells
            found.append(f"{counted(len(cells), kind)}, at {_listed(shown)}")
    if unused_marks:
        count = counted(len(unused_marks), "mark")
        found.append(f"{count} that it cannot take for an end, at pixel {_listed(unused_marks)}")
    offered = " and ".join(found) or "no doors and no coloured marks"
    if any(mark.covers_several_cells for mark in landmarks.marks):
        offered += ", and a mark covers several cells"
    problem = f"the picture does not settle its {' and '.join(known.missing)}: it has {offered}"
    return MissingEnds(problem, _options_for_missing(known, request))


def _options_for_missing(known: Ends, request: Request) -> list[str]:
    return list(map(request.option_for, known.missing))


def _listed(places: Sequence[Pixel]) -> str:
    text = ", ".join(str(tuple(place)) for place in places[:_MAX_LISTED])
    return f"{text}, ..." if len(places) > _MAX_LISTED else text


def _color_in_doubt(
    layers: Layers, grid: PictureGrid, ends: Ends, landmarks: Landmarks, request: Request
) -> Undecided | None:
    """The error for a long stretch of colour that does not join two ends, and so may be a wall."""
    if not layers.routes:
        return None
    end_cells = filter(None, [ends.start, *ends.goals])
    places = [*landmarks.marks, *landmarks.doors, *map(grid.landmark_at, end_cells)]
    for route in components(grown(layers.routes, _ROUTE_GAP)):
        if all(grid.is_outside((row, first)) for row, first, _ in route.runs):
            continue
        touched = [
            place.box
            for place in places
            if Box.at(route.nearest(place.box.center)).gap(place.box) < 2 * landmarks.reach
        ]
        if any(first.gap(second) > 0 for first, second in combinations(touched, 2)):
            continue
        mask = mask_from_components([route], layers.routes.size)
        grey = layers.source.convert("L")
        tone = ImageStat.Stat(grey, ImageChops.darker(mask, layers.routes)).median[0]
        darkest, lightest = extrema(grey)
        lighter_threshold, darker_threshold = (tone + lightest + 1) // 2, (tone + darkest + 1) // 2
        if_wall, if_floor = (
            (darker_threshold, lighter_threshold)
            if request.light_walls
            else (lighter_threshold, darker_threshold)
        )
        return Undecided(
            f"the colour near pixel {route.nearest(route.box.center)} is not a route from one end "
            "to the other, so it may be wall or floor",
            threshold_choices(if_wall, if_floor, "it is"),
        )
    return None
