"""What the reader does when greys, marks or a frame could be taken in two ways."""

import io
from itertools import product

import pytest
from PIL import Image, ImageDraw, ImageOps

from ratmaze import (
    Maze,
    MazeValueError,
    ParseError,
    generate,
    load,
    parse,
    read_picture,
    shortest_path,
)
from support.pictures import (
    BLUE,
    GREEN,
    RED,
    Drawing,
    as_file,
    dotted,
    filled,
    hexagons,
    instructions,
    scaled,
    thick,
    thin,
)

MAZE = generate.perfect(7, 9, seed=5)
CLOSED = MAZE.replace(start=(1, 1), goal=(13, 17)).with_walls([MAZE.start, *MAZE.goals])
DRAWING = Drawing(hexagons, seed=7, scale=24, margin=25)
GREY = (170, 170, 170)


def refusal(picture, read=load, **options):
    with pytest.raises(ParseError) as caught:
        read(as_file(picture), **options)
    assert type(caught.value) is ParseError
    return caught.value


def steps(picture, **options):
    return shortest_path(read_picture(as_file(picture), **options).maze).steps


def test_a_grey_that_is_off_the_route_does_not_matter():
    picture = dotted(DRAWING.picture, 5, {DRAWING.side_gaps[0]: GREY})
    assert steps(picture) == pytest.approx(steps(DRAWING.picture), abs=4)


def test_a_grey_that_shuts_the_route_is_asked_about():
    picture = dotted(DRAWING.picture, 10, {DRAWING.path_gaps[len(DRAWING.path_gaps) // 2]: GREY})
    picture = Image.composite(picture, DRAWING.picture, DRAWING.picture)
    if_wall, if_floor = instructions(refusal(picture, read_picture))
    assert steps(picture, **if_wall.options) is None
    assert steps(picture, **if_floor.options) == pytest.approx(steps(DRAWING.picture), rel=0.05)


@pytest.mark.parametrize("col", [40, 56], ids=["far from the wall", "along the wall"])
def test_a_grey_that_hides_a_short_cut_is_asked_about(col):
    picture = Image.new("L", (120, 90), 255)
    ImageDraw.Draw(picture).ellipse((2, 2, 117, 87), outline=0, width=2)
    picture.paste(0, (57, 3, 63, 70))
    picture.paste(170, (57, 20, 63, 34))
    ends = {"start_pixel": (27, col), "goal_pixel": (27, 119 - col)}
    if_wall, if_floor = instructions(refusal(picture, read_picture, **ends))
    assert steps(picture, **ends, **if_floor.options) == 119 - 2 * col
    assert steps(picture, **ends, **if_wall.options) == 119 - 2 * col + 2 * 43


def test_two_grey_spots_may_be_the_ends():
    picture = dotted(
        DRAWING.picture, 5, dict.fromkeys([DRAWING.side_gaps[0], DRAWING.side_gaps[-1]], GREY)
    )
    assert "third tone" in str(refusal(picture, read_picture))


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_narrow_blurred_passages_are_read(format):
    maze = generate.perfect(20, 20, seed=1)
    picture = scaled(thin(maze, 16, 5), 0.31)
    picture.paste(picture.crop((0, 0, 50, 100)).resize((51, 100), Image.BICUBIC))  # no even grid
    found = read_picture(as_file(picture, format)).maze
    cells = shortest_path(found).steps / (8 * 0.31)
    assert 0.7 < cells / shortest_path(maze).steps < 1.05


def test_one_message_asks_for_the_walls_the_threshold_and_the_ends():
    maze = MAZE.without_walls([(0, 5)])
    picture = thick(maze, 8).point(lambda tone: 1 - tone // 255)
    [advice] = [each for each in instructions(refusal(picture)) if each.options.get("wall") == 0]
    assert (advice.options, advice.ends) == ({"threshold": 1, "wall": 0}, ["start", "goal"])
    assert load(as_file(picture), **advice.options, start=MAZE.start, goal=MAZE.goals) == maze


def test_one_message_asks_for_a_colour_and_the_ends():
    maze = MAZE.without_walls([(0, 5)])
    water = dict.fromkeys(shortest_path(MAZE).path[9:30], BLUE)
    picture = filled(thick(maze, 8), 8, water)
    if_wall, if_floor, if_route = instructions(refusal(picture))
    ends = {"start": MAZE.start, "goal": MAZE.goals}
    assert if_wall.ends == if_floor.ends == if_route.ends == list(ends)
    assert load(as_file(picture), **if_wall.options, **ends) == maze.with_walls(water)
    assert load(as_file(picture), **if_floor.options, **ends) == maze


@pytest.mark.parametrize("options", [{}, {"threshold": 250}, {"threshold": 250, "cell_size": 1}])
def test_a_ros_map_in_raw_mode_keeps_its_unknown_ground_shut(options):
    picture = Image.new("L", (40, 30), 0)
    picture.paste(100, (20, 0, 21, 20))
    picture.paste(255, (15, 20, 25, 27))
    error = refusal(picture, start=(0, 0), goal=(0, 39), **options)
    assert "ROS map in raw mode" in str(error)
    advised = {"cell_size": 1, **instructions(error)[0].options}
    assert shortest_path(load(as_file(picture, "PPM"), goal=(0, 39), **advised)).steps == 39 + 54


@pytest.mark.parametrize("size", [1, 10])
@pytest.mark.parametrize("maze", [MAZE, CLOSED], ids=["doors", "no doors"])
@pytest.mark.parametrize("color", [(255, 215, 215), (0, 40, 0)], ids=["pale", "dark"])
def test_a_weak_mark_is_not_ignored(color, maze, size):
    picture = filled(thick(maze, size), size, {(7, 9): color})
    assert "1 mark that it cannot take for an end" in str(refusal(picture))


def test_a_threshold_does_not_turn_grey_marks_into_default_corners():
    picture = filled(thick(CLOSED, 6), 6, {(3, 5): GREY, (11, 13): (120, 120, 120)})
    assert "2 marks that it cannot take" in str(refusal(picture, threshold=100))


def test_a_mark_of_one_pixel_counts_beside_a_larger_one():
    picture = dotted(thick(MAZE, 10), 3, {(35, 55): RED})
    picture.putpixel((135, 115), RED)
    assert load(as_file(picture)) == MAZE.replace(start=(3, 5), goal=(11, 13))


@pytest.mark.parametrize(
    ("maze", "marks"),
    [(CLOSED, {(9, 90): RED}), (MAZE, {(9, 150): GREEN, (190, 9): RED})],
    ids=["instead of corners", "instead of doors"],
)
def test_marks_far_outside_may_be_meant(maze, marks):
    picture = dotted(ImageOps.expand(thin(maze), 40, 255), 4, marks)
    assert "cannot take for an end" in str(refusal(picture))


def test_two_of_three_marks_are_not_preferred_to_two_doors():
    picture = ImageOps.expand(thin(MAZE), 40, 255)
    picture = dotted(picture, 3, {(65, 81): RED, (129, 145): RED, (9, 150): BLUE})
    assert "1 mark that it cannot take for an end" in str(refusal(picture))


def test_a_mark_does_not_stand_for_a_door_behind_a_wall():
    rows = ["S.......", "#######.", "......#.", ".####.#.", ".#G...#.", ".######.", "........"]
    maze = parse("\n".join(rows))
    picture = filled(thick(maze, 6), 6, {maze.start: GREEN, maze.goals[0]: RED})
    assert load(as_file(picture)) == maze


def unsolvable_drawing(count):
    drawing = Drawing(hexagons, count, seed=7, scale=20, margin=25)
    return drawing, dotted(
        drawing.picture, 9, {drawing.path_gaps[len(drawing.path_gaps) // 2]: "black"}
    )


@pytest.mark.parametrize("count", [6, 12])
def test_no_route_goes_round_a_maze_that_is_cut_in_two(count):
    drawing, picture = unsolvable_drawing(count)
    (top, left), (bottom, right) = drawing.path_gaps[0], drawing.path_gaps[-1]
    ends = {"start_pixel": (top - 12, left), "goal_pixel": (bottom + 12, right)}
    try:
        found = steps(picture, **ends)
    except MazeValueError as error:
        found = None if "nearest door to both" in str(error) else error
    assert found is None


def test_a_path_goes_round_a_cup():
    picture = Image.new("L", (200, 200), 255)
    ImageDraw.Draw(picture).arc((60, 60, 140, 140), 200, 160, 0, 3)
    assert steps(picture, start_pixel=(100, 30), goal_pixel=(100, 170)) > 140 + 80


def plotted(maze, as_image=False, ticks=False, margins=0.05):
    figure = pytest.importorskip("matplotlib.figure").Figure()
    axes = figure.subplots()
    if as_image:
        axes.imshow(maze.to_lists(), cmap="binary")
    else:
        across, down = [], []
        for row, cells in enumerate(maze.to_lists()):
            for col, is_wall in enumerate(cells):
                if is_wall and (row + col) % 2:
                    across += [col // 2, (col + 1) // 2, None]
                    down += [-(row // 2), -((row + 1) // 2), None]
        axes.plot(across, down, "k")
        axes.set_aspect("equal")
        axes.margins(margins)
    if not ticks:
        axes.set(xticks=[], yticks=[])
    figure.savefig(stream := io.BytesIO())
    return Image.open(stream)


@pytest.mark.parametrize("style", [{}, {"ticks": True}, {"ticks": True, "as_image": True}])
def test_the_frame_of_a_plot_is_not_the_outer_wall(style):
    maze = generate.perfect(20, 4, seed=14)
    assert load(as_file(plotted(maze, **style))) == maze


def test_a_frame_that_hides_the_doors_gives_no_default_corners():
    picture = plotted(generate.perfect(6, 6, seed=1, ends="opposite"), margins=0)
    assert "may be the frame of a plot" in str(refusal(picture))


def without_outer_walls(maze, sides):
    is_on = {
        "top": lambda row, col: row == 0,
        "left": lambda row, col: col == 0,
        "bottom": lambda row, col: row == maze.rows - 1,
        "right": lambda row, col: col == maze.cols - 1,
    }
    cells = product(range(maze.rows), range(maze.cols))
    return maze.without_walls([cell for cell in cells if any(is_on[x](*cell) for x in sides)])


def in_a_frame(picture, gap):
    framed = ImageOps.expand(ImageOps.expand(picture, gap, "white"), 2, "black")
    return ImageOps.expand(framed, 10, "white")


def marked_at_corners(maze):
    return dotted(thin(maze), 3, {(9, 9): GREEN, (121, 121): RED})


@pytest.mark.parametrize("gap", [7, 14], ids=["frame off the grid", "frame on the grid"])
def test_a_short_cut_along_a_frame_is_refused(gap):
    maze = without_outer_walls(generate.perfect(8, 8, seed=1), ["top", "left", "bottom", "right"])
    unframed = marked_at_corners(maze)
    picture = in_a_frame(unframed, gap)
    refusal(picture)
    error = refusal(picture, read_picture)
    assert "crop it off" in str(error)
    [if_wall] = instructions(error)
    assert steps(picture, **if_wall.options) < 0.8 * steps(unframed)


@pytest.mark.parametrize("gap", [7, 14], ids=["frame off the grid", "frame on the grid"])
def test_a_missing_outer_wall_is_not_reported_as_no_route(gap):
    maze = generate.perfect(8, 8, seed=1)
    picture = in_a_frame(marked_at_corners(without_outer_walls(maze, ["top", "right"])), gap)
    assert "draw the whole outer wall" in str(refusal(picture, read_picture))
    assert steps(in_a_frame(marked_at_corners(maze), gap)) == 52


def test_a_path_goes_round_an_obstacle_in_a_room():
    picture = Image.new("L", (100, 100), 255)
    ImageDraw.Draw(picture).line([(48, 20), (52, 80)], 0, 3)
    assert steps(in_a_frame(picture, 0), start_pixel=(62, 30), goal_pixel=(62, 90)) > 60 + 60


def test_the_openings_of_one_part_of_a_maze_are_not_its_ends():
    maze = without_outer_walls(generate.perfect(8, 8, seed=1), ["bottom", "right"])
    [advice] = instructions(refusal(plotted(maze), read_picture))
    assert advice.ends == ["start_pixel", "goal_pixel"]


def test_the_corner_of_a_drawing_is_no_default_end():
    picture = Image.new("L", (60, 50), 255)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 0, 59, 49), outline=0)
    draw.line([(2, 0), (2, 40), (33, 40)], 0)
    assert instructions(refusal(picture))[0].ends == ["start", "goal"]


@pytest.mark.parametrize(("rooms", "size", "factor"), [((1, 24), 9, 0.69), ((16, 1), 5, 0.96)])
def test_a_corridor_loses_no_room_when_pixels_are_dropped(rooms, size, factor):
    corridor = Maze(generate.perfect(*rooms, seed=0, ends="opposite").to_lists())
    refusal(scaled(thick(corridor, size), factor, Image.NEAREST))
