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
    render,
    shortest_path,
    solve,
)
from support.pictures import BLUE, GREEN, RED, as_file, dotted, filled, ruled, thick, thin

MAZE = generate.perfect(7, 9, seed=5)
MARKED = MAZE.replace(start=(11, 13), goal=(3, 5))
SCATTER = generate.scatter(8, 11, solvable=True, seed=2)


def pixel(cell):
    return cell[0] * 10 + 1, cell[1] * 10 + 1


def lines(wall="black", floor="white", marks=None):
    picture = ImageOps.colorize(thin(MAZE, 20, 3), wall, floor)
    return dotted(picture, 5, {pixel(cell): color for cell, color in (marks or {}).items()})


def routed(picture, maze):
    points = [pixel(cell)[::-1] for cell in shortest_path(maze).path]
    ImageDraw.Draw(picture).line(points, "magenta", 3)
    return picture


def blocks(size, maze=SCATTER):
    return filled(thick(maze, size), size, {maze.start: GREEN, maze.goals[0]: RED})


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
@pytest.mark.parametrize(
    ("wall", "floor"),
    [
        ("black", "white"),
        ("blue", "white"),
        ("#999", "white"),
        ("black", "yellow"),
        ("navy", "#fff3c0"),
        ("white", "black"),
    ],
)
def test_green_starts(wall, floor, format):
    picture = lines(wall, floor, {(11, 13): GREEN, (3, 5): RED})
    assert load(as_file(picture, format), wall=int(floor != "black")) == MARKED


def test_without_green_the_first_mark_starts():
    picture = lines(marks={(11, 13): BLUE, (3, 5): RED})
    assert load(as_file(picture)) == MAZE.replace(start=(3, 5), goal=(11, 13))


@pytest.mark.parametrize(
    ("given", "start", "goal"),
    [
        ({"start": (1, 1)}, (1, 1), (3, 5)),
        ({"goal": (13, 1)}, (11, 13), (13, 1)),
        ({"start": (3, 5)}, (3, 5), (11, 13)),
    ],
)
def test_a_given_end_leaves_the_other_to_the_marks(given, start, goal):
    picture = lines(marks={(11, 13): GREEN, (3, 5): RED})
    assert load(as_file(picture), **given) == MAZE.replace(start=start, goal=goal)


def test_one_mark_and_one_door():
    maze = MARKED.with_walls(MAZE.goals)
    for color, ends in (RED, (MAZE.start, (3, 5))), (GREEN, ((3, 5), MAZE.start)):
        picture = filled(thick(maze, 8), 8, {(3, 5): color})
        assert load(as_file(picture)) == maze.replace(start=ends[0], goal=ends[1])


def test_marks_outside_stand_for_doors_or_for_nothing():
    picture = ImageOps.expand(lines(), 60, "white")
    at_door = dotted(picture, 5, {(210, 231): GREEN})
    assert load(as_file(at_door)) == MAZE.replace(start=MAZE.goals[0], goal=MAZE.start)
    assert load(as_file(dotted(picture, 5, {(10, 10): RED, (10, 40): BLUE}))) == MAZE


def test_three_marks_are_listed():
    picture = lines(marks={(11, 13): GREEN, (3, 5): RED, (7, 7): RED})
    with pytest.raises(ParseError, match=r"3 coloured marks.*\(7, 7\).*start=.*goal="):
        load(as_file(picture))
    assert load(as_file(picture), start=(11, 13), goal=(3, 5)) == MARKED


def test_a_mark_on_several_cells_names_none_of_them():
    maze = MAZE.without_walls([(row, col) for row in range(5, 8) for col in range(5, 8)])
    picture = filled(thick(maze), 1, {(1, 1): GREEN})
    picture.paste(RED, (5, 5, 8, 8))
    with pytest.raises(ParseError, match=r"covers several cells.*start=.*goal="):
        load(as_file(picture))
    with pytest.raises(ParseError, match=r"may hide walls.*start_pixel=.*goal_pixel="):
        read_picture(as_file(picture))
    given = read_picture(as_file(picture), start_pixel=(1, 1), goal_pixel=(6, 6))
    assert given.maze == maze.replace(start=(1, 1), goal=(6, 6))


@pytest.mark.parametrize("wall", ["black", "blue"])
def test_a_drawn_route_is_floor(wall):
    assert load(as_file(routed(lines(wall), MAZE))) == MAZE


@pytest.mark.parametrize("walls", ["thick", "thin"])
def test_our_own_pictures_keep_their_ends(walls):
    for subject in MARKED, shortest_path(MARKED):
        assert load(as_file(render.image(subject, walls=walls))) == MARKED


def test_a_short_route_is_no_third_mark():
    maze = Maze.blank(12, 12, start=(2, 2), goal=(2, 5)).with_walls([(0, 0), (11, 10), (5, 7)])
    picture = filled(blocks(10, maze), 10, {(2, 3): BLUE, (2, 4): BLUE})
    assert load(as_file(picture)) == maze


def test_colour_that_joins_no_ends_may_be_wall():
    water = {(3, col): BLUE for col in range(2, 9)}
    maze = SCATTER.with_walls(water)
    picture = filled(blocks(10, maze), 10, water)
    with pytest.raises(ParseError, match=r"not a route.*threshold="):
        load(as_file(picture))
    assert load(as_file(picture), threshold=128) == maze


def test_coloured_walls_beside_a_black_caption():
    picture = ImageOps.expand(lines("blue"), 30, "white")
    ImageDraw.Draw(picture).text((40, 5), "Hi", "black")
    assert load(as_file(picture)) == MAZE


@pytest.mark.parametrize("colors", [["orange"], ["red", "orange", "green", "blue"]])
def test_light_and_rainbow_walls(colors):
    walls = ImageOps.invert(thick(MAZE, 10))
    rainbow, picture = Image.new("RGB", walls.size), Image.new("RGB", walls.size, "white")
    for index, color in enumerate(colors):
        rainbow.paste(color, (index * 48, 0, *walls.size))
    picture.paste(rainbow, mask=walls)
    assert load(as_file(picture)) == MAZE


@pytest.mark.parametrize("margin", [0, 3, 40])
@pytest.mark.parametrize("size", [1, 12])
def test_marked_blocks_need_no_frame(size, margin):
    assert load(as_file(ImageOps.expand(blocks(size), margin, "white"))) == SCATTER


@pytest.mark.parametrize("color", ["black", "grey", "#ccc"])
@pytest.mark.parametrize("options", [{}, {"cell_size": 20}])
def test_blocks_with_grid_lines(color, options):
    assert load(as_file(ruled(blocks(20), 20, color, 2)), **options) == SCATTER


def test_thin_walls_with_half_a_frame():
    picture = lines(marks={(11, 13): GREEN, (3, 5): RED})
    picture = picture.crop((0, 0, picture.width - 3, picture.height - 3))
    assert load(as_file(picture)) == MARKED.with_walls(MAZE.goals)


def test_paint_over_a_post_hides_walls():
    picture = lines(marks={(3, 5): RED})
    picture.paste(GREEN, (103, 83, 140, 120))
    with pytest.raises(ParseError, match="hides some of its walls"):
        load(as_file(picture), wall=1)


def test_a_dot_that_is_wider_than_its_room_opens_no_wall():
    picture = dotted(thin(MAZE, 12, 2), 6, {(67, 79): GREEN, (19, 31): RED})
    with pytest.raises(ParseError, match=r"may hide walls.*start=.*goal="):
        load(as_file(picture))


def test_a_line_round_a_mark_is_no_wall():
    picture = dotted(lines(), 6, {pixel((11, 13)): "black", pixel((3, 5)): "black"})
    picture = dotted(picture, 5, {pixel((11, 13)): GREEN, pixel((3, 5)): RED})
    assert load(as_file(picture)) == MARKED


def test_two_marks_outside_a_closed_box_rule_out_its_default_ends():
    closed = MARKED.with_walls([MAZE.start, *MAZE.goals])
    picture = dotted(ImageOps.expand(thin(closed), 40, 255), 4, {(9, 9): GREEN, (9, 90): RED})
    with pytest.raises(ParseError, match="does not settle"):
        load(as_file(picture))


@pytest.mark.parametrize("walls", ["thick", "thin"])
@pytest.mark.parametrize("size", [None, 1, 2, 3, 4, 5, 10])
@pytest.mark.parametrize("rooms", [(1, 1), (1, 2), (2, 1), (2, 2), (1, 5), (1, 12), (4, 2)])
def test_our_smallest_pictures_read_back(rooms, size, walls):
    maze = generate.perfect(*rooms, seed=1)
    picture = render.image(maze, walls=walls, theme=render.Theme(cell_size=size))
    assert load(as_file(picture)) == maze


@pytest.mark.parametrize("walls", ["thick", "thin"])
@pytest.mark.parametrize("size", [1, 2, 3, 4])
@pytest.mark.parametrize("rooms", [(1, 2), (2, 2), (4, 1), (12, 1), (2, 7), (7, 12)])
def test_a_marker_over_the_walls_gives_no_other_maze(rooms, size, walls):
    theme = render.Theme(cell_size=size)
    for ends, seed in product(["farthest", "corners"], range(4)):
        maze = generate.perfect(*rooms, ends=ends, seed=seed)
        picture = render.image(shortest_path(maze), walls=walls, theme=theme)
        assert read_or_refused(picture) in (maze, None)


def read_or_refused(picture, **options):
    try:
        return load(as_file(picture), **options)
    except ParseError:
        return None


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("S#..#\n.#..#\n.....\n....G", {}),
        ("S#...\n#....\n..##.\n.###.\n....G", {}),
        ("S..\n...\n#.G", {"cell_size": 4}),
    ],
)
def test_a_few_blocks_are_not_read_as_another_grid(text, options):
    maze = parse(text)
    picture = render.image(maze, theme=render.Theme(cell_size=3))
    assert read_or_refused(picture, **options) in (maze, None)


@pytest.mark.parametrize("search", [shortest_path, solve])
def test_a_route_on_an_empty_floor_is_no_wall(search):
    maze = Maze.blank(7, 5)
    route = dict.fromkeys(search(maze).path[1:-1], BLUE)
    picture = filled(blocks(10, maze), 10, route)
    assert load(as_file(picture), cell_size=10) == maze
    with pytest.raises(ParseError, match="no walls"):
        load(as_file(picture))


def test_coloured_walls_that_touch_both_marks_are_no_route():
    closed = MARKED.with_walls([MAZE.start, *MAZE.goals])
    picture = ImageOps.colorize(thick(closed, 10), BLUE, "white")
    assert load(as_file(filled(picture, 10, {(11, 13): GREEN, (3, 5): RED}))) == closed


def test_a_mark_at_the_edge_adds_no_cells():
    file = as_file(render.image(maze := parse("S###.\n..#.G"), theme=render.Theme(cell_size=3)))
    assert read_picture(file, cell_size=3).maze == maze


def test_blocks_between_two_marks_are_no_frame():
    maze = parse("S...\n.#.#\n.#.#\n.#.#\n...G")
    picture = ImageOps.expand(blocks(10, maze), 7, "white")
    assert read_or_refused(picture) in (maze, None)


def test_two_colours_in_one_room_are_one_mark():
    picture = lines(marks={(11, 13): GREEN, (3, 5): RED})
    assert load(as_file(dotted(picture, 2, {pixel((3, 5)): BLUE}))) == MARKED


def test_two_pixels_of_colour_stay_two_cells():
    maze = parse("S.#..\n..#..\n..#..\n.....\n....G")
    assert load(as_file(blocks(1, maze))) == maze


def test_marks_on_dark_lines_are_told_that_the_lines_may_be_the_paths():
    picture = Image.new("RGB", (40, 40), "white")
    ImageDraw.Draw(picture).line([(5, 5), (30, 5), (30, 20), (12, 20), (12, 33)], "black")
    with pytest.raises(MazeValueError, match=r"is on a wall.*wall=0"):
        read_picture(as_file(picture), start_pixel=(5, 5), goal_pixel=(33, 12))
    picture = filled(picture, 1, {(5, 5): GREEN, (33, 12): RED})
    for read in load, read_picture:
        with pytest.raises(ParseError, match=r"sit on its dark lines.*wall=0"):
            read(as_file(picture))
    assert shortest_path(load(as_file(picture), wall=0)).steps == 71


@pytest.mark.parametrize("tone", [0, 150, 190])
def test_a_lone_wall_of_any_grey_is_gone_round(tone):
    draw = ImageDraw.Draw(picture := Image.new("RGB", (203, 151), "white"))
    draw.rectangle((100, 20, 103, 130), (tone, tone, tone))
    draw.ellipse((20, 70, 30, 80), GREEN)
    draw.ellipse((170, 70, 180, 80), RED)
    assert shortest_path(read_picture(as_file(picture)).maze).steps == 150 + 2 * 56


def test_two_marks_and_no_walls_are_asked_for_the_size():
    picture = blocks(10, maze := Maze.blank(4, 6))
    with pytest.raises(ParseError, match=r"except for its marks.*cell_size="):
        load(as_file(picture))
    assert load(as_file(picture), cell_size=10) == maze
