import io
import json
import tracemalloc

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ratmaze import (
    BreadthFirstSolver,
    Legend,
    Maze,
    MazeTypeError,
    MazeValueError,
    ParseError,
    RatMazeError,
    parse,
    solve,
)
from ratmaze.testing import grids
from support.strategies import any_mazes, maze_like_text

GRID = [[0, 1, 0, 0], [0, 0, 0, 1], [1, 1, 0, 0]]
PLAIN = "S#..\n...#\n##.G"
FRAMED = "#####\n#S#G#\n#   #\n#####"


def table(separator, symbols="01", end=""):
    return "\n".join(separator.join(symbols[cell] for cell in row) + end for row in GRID)


def savetxt(**options):
    np.savetxt(stream := io.StringIO(), GRID, **options)
    return stream.getvalue()


GRID_TEXTS = [
    PLAIN,
    PLAIN.lower(),
    *(PLAIN.replace("#", wall) for wall in "█%@xX1"),
    *(PLAIN.replace(".", floor) for floor in " -_oO0"),
    *(PLAIN.replace("G", goal) for goal in "EF"),
    PLAIN.replace("S", "A").replace("G", "B"),
    *(table(separator) for separator in ["", " ", "   ", "\t", ",", ", ", ";", " \t"]),
    *(table(separator, ".#") for separator in [" ", "\t", ",", "; "]),
    table(",", end=","),
    table(";", ['"0"', '"1"']),
    table(",", ["0.0", "1.0"]),
    table("\t", ["FALSE", "TRUE"]),
    "S,X,,\n,,,X\nX,X,,G",
    "S\tX\t\t\n\t\t\tX\nX\tX\t\tG",
    "S 1 0 0\n0 0  0 1\n 1 1 0 G",
    ",,,,\n,0,1,0,0\n,0,0,0,1\n,1,1,0,0\n,,,,",
    savetxt(),
    savetxt(fmt="%d", delimiter=","),
]
LIST_TEXTS = [
    str(GRID),
    json.dumps(GRID, indent=2),
    str(tuple(map(tuple, GRID))),
    "\n".join(map(str, GRID)),
    "maze = [\n  [0, 1, 0, 0],  # top\n  [0, 0, 0, 1],\n  [1, 1, 0, 0],\n]",
    "int maze[3][4] = {\n {0,1,0,0}, // top\n {0,0,0,1}, /* x */\n {1,1,0,0}\n};",
    "int[][] maze = new int[][] {{0,1,0,0}, {0,0,0,1}, {1,1,0,0}};",
    *(show(np.array(GRID, kind)) for show in (str, repr) for kind in (int, float, bool, "uint8")),
    str(list(map(list, PLAIN.split()))),
    str(np.array(list(map(list, PLAIN.split())))),
    json.dumps(list(map(list, PLAIN.replace("#", "█").replace(".", " ").split("\n")))),
    str(PLAIN.split()),
    '{"S#..", "...#", "##.G"}',
    '"S#.."\n"...#"\n"##.G"',
]
VARIATIONS = [
    lambda text: text,
    lambda text: text.replace("\n", "\r\n") + "\r\n",
    lambda text: text.replace("\n", "\r"),
    lambda text: text.replace("\n", "\r\r\n"),
    lambda text: "\ufeff" + text,
    lambda text: f"\n \n{text}\n\n\t\n",
    lambda text: text.replace("\n", "  \n", 1),
    lambda text: f"My maze\n\n{text}",
    lambda text: f"3 4\n{text}",
    lambda text: f"3\n4\n{text}",
    lambda text: f"(3,4)\n{text}",
    lambda text: f"width: 4\nheight: 3\n\n{text}",
    lambda text: f"Level two\n4,3\n{text}",
    lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
]


@pytest.mark.parametrize("text", GRID_TEXTS + LIST_TEXTS)
def test_every_kind_in_every_variation(text):
    for variation in VARIATIONS:
        assert parse(variation(text)) == Maze(GRID), variation(text)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("rows", [GRID, PLAIN.split(), [{"row": row} for row in GRID]])
def test_an_object_whose_only_key_holds_the_grid(rows, indent):
    assert parse(json.dumps({"maze": rows}, indent=indent)) == Maze(GRID)
    assert parse(json.dumps({"level": {"maze": rows}}), goal=(1, 0)).goals == ((1, 0),)


@pytest.mark.parametrize("text", [FRAMED, PLAIN, table(" "), table(",")])
@pytest.mark.parametrize("indent", ["    ", "\t"])
def test_an_indent_is_dropped(text, indent):
    assert parse(f"\n{indent}" + text.replace("\n", f"\n{indent}") + f"\n{indent}") == parse(text)


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        ("# ###\n#\n#####", "#S###\n#...G\n#####"),
        ("#  ##\n#   #\n##  #", "#S.##\n#...#\n##G.#"),
        ("# ###\n#   #\n###S#", "#G###\n#...#\n###S#"),
        ("#G###\n#   #\n### #", "#G###\n#...#\n###S#"),
        ("# ###\n#  S#\n### #", "#G###\n#..S#\n###.#"),
        ("# ###\n#G  #\n### #", "#.###\n#G..#\n###S#"),
        ("# # #\n#  ##\n### #", "#.#.#\n#..##\n###.#"),
        ("10111\n10001\n11101", "#.###\n#...#\n###.#"),
        ("1 111\n1   1\n111 1", "#S###\n#...#\n###G#"),
        ("####\n#  #\n#  #\n####", "####\n#S.#\n#.G#\n####"),
        ("%%%%%\n%. P%\n%%%%%", "%%%%%\n%G.S%\n%%%%%".replace("%", "#")),
        ("G.S.G", "G.S.G"),
        ("E.s#E", "G.S#G"),
        ("S\t1\t\n\t1\tG", "S#.\n.#G"),
        ("1 1\n1 1", "##\n##"),
        ("G \nS ", "G.\nS."),
        ("S \nG \n", "S.\nG."),
        (" S\n G\n  ", ".S\n.G\n.."),
        ("Maze,,\n0,0,1\n1,0,0", "S.#\n#.G"),
        ("Easy maze\n0 1\n0 0", "S#\n.G"),
        ("*****\n*S..*\n***.*\n*G..*\n*****", "#####\n#S..#\n###.#\n#G..#\n#####"),
        ("S.*\n*.G", "S.#\n#.G"),
        ("S..*\n...G", "S..#\n...G"),
        ("S*..\n...G", "S#..\n...G"),
        ("S  \n   \n #G", "S..\n...\n.#G"),
        ("S,#,\n,#,\n,,G", "S#.\n.#.\n..G"),
        ("S,#,G\n,,\n#,#,#", "S#G\n...\n###"),
        ("['S#   ', '  G  ', '     ']", "S#...\n..G..\n....."),
        ("Maze\nS...\n...G", "S...\n...G"),
        ("2\nS.\n.G", "S.\n.G"),
        ("10\n00", "#.\n.G"),
        ("1\n0", "#\nG"),
        ("11 1\n GS ", "##.#\n.GS."),
        ("0.000e+00\n1.000e+00", "S\n#"),
        ("10\n" + "00\n" * 10, "#.\n" + "..\n" * 9 + ".G"),
        *(
            (size + "0000000000\n" * 10, str(Maze.blank(10, 10)))
            for size in ["10 10\n", "10\n10\n"]
        ),
        ("2\n10\n00", "#.\n.G"),
    ],
)
def test_the_maze_that_each_text_gives(text, picture):
    assert str(parse(text)) == picture


def test_options_override_the_text():
    assert parse(PLAIN, start=(0, 2), goal=(1, 0), diagonals="always", costs=[[2] * 4] * 3) == Maze(
        GRID, start=(0, 2), goal=(1, 0), diagonals="always", costs=[[2] * 4] * 3
    )
    assert parse("SS.G", start=(0, 1)).start == (0, 1)
    assert parse(table(" ", "10"), wall=0) == Maze(GRID)
    assert parse("# ###\n#   #\n### #", start=(2, 3)).goals == ((0, 1),)


def test_numpys_header_is_a_title():
    assert parse(savetxt(header="my maze")) == Maze(GRID)


def test_solve_takes_text_and_lines():
    assert solve(PLAIN) == solve(PLAIN.splitlines(keepends=True)) == solve(GRID)


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("RW~~\n~~~W\nWW~C", Legend(wall="W", open="~", start="R", goal="C")),
        ("SW..\n...W\nW#.G", Legend(wall="W#")),
        ("200,1,0,0\n0,0,0,1\n1,1,0,201", Legend(start=[200], goal=["201"])),
        ("200 1 0 0\n0 0 0 1\n1 1 0 201", Legend(start=[200], goal=["201"])),
        ("R  W  ~  ~\n~  ~   ~ W\nW  W  ~  C", Legend(wall="W", open="~", start="R", goal="C")),
        ("S;..\n...;\n;;.G", Legend(wall=";")),
        ("[]##[][]\n[][][]##\n####[][]", Legend(wall=["##"], open=["[]"])),
        (table(" ", ["air", "rock"]), Legend(wall=["rock"], open=["air"])),
        (table("", "10"), Legend(open="1")),
        (table("", "⬜🧱"), Legend(wall="🧱", open="⬜")),
        ("S#**\n..*#\n##*G", Legend(open=".*")),
    ],
)
def test_legend(text, legend):
    assert parse(text, legend=legend) == Maze(GRID)


@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ("", 1, 1, "no maze"),
        ("S..\n.?.\n..G", 2, 2, "unknown symbol '\\?'"),
        ("R.#\n#.C", 1, 1, "unknown symbols 'C', 'R'"),
        ("0,0\n0,25", 2, 3, "unknown symbol '25'"),
        ("0 0\n0 0.5", 2, 3, "'0.5'"),
        ("S##\n.xG", 2, 2, "'#', 'x' could each be the wall"),
        ("S..\n- G", 2, 1, "could each be the floor"),
        ("0,,1\n0,0,0", 1, 1, "could each be the floor"),
        ("S.B", 1, 1, "not a usual pair"),
        ("SGE", 1, 2, "could each be the goal"),
        ("S.S\n..G", 1, 3, "2 starts"),
        ("%%%%%\n%..P%\n%%%%%", 2, 4, "unknown symbol 'P'"),
        ("S..\n..\n..G", 2, 1, "2 cells, but others have 3"),
        ("0 0\n0 0 0\n0 0", 2, 1, "3 cells, but others have 2"),
        ("SG\n\nGS", 2, 1, "second maze"),
        ("{\\rtf1\\ansi S.\\\n.G}", 1, 1, "save it as plain text"),
        ("S.\n\n.G", 2, 1, "empty line"),
        ("S.\n.G\nThe end", 3, 1, "if it is a footer"),
        ("S.\n.G\n\nGood luck!\n", 3, 1, "if it is a footer, remove lines 3 to 4"),
        ("S.\n.G\nMade by me\nin 2020\n\nHave fun", 3, 1, "footer, remove lines 3 to 6"),
        ("Maze\nby me\nin 2020\n\nS.#\n#.G", 2, 1, "header, remove lines 2 to 4"),
        ("1\n2\n1\n0", 2, 1, "'2'"),
        ("2\n3\nS.\n.G", 1, 1, "size 2 x 3, but the grid below is 2 x 2"),
        ('{"at": {"x": 0, "y": 0},\n"map": [[0]]}', 2, 1, r"several keys \('at', 'map'\)"),
        ('{"level": {"map": [[0]], "at": {"x": 0}}}', 1, 26, r"keys \('map', 'at'\)"),
        ("3 3\n0 2\n###\nS.G\n###", 2, 1, "if it is a header"),
        ("3x6* o12\n*1******\n*      *\n******2*", 1, 1, "header, remove line 1;"),
        ("a,b,c\n0,0,0\n0,1,0", 1, 1, "if it is a header"),
        ("0,1,2\n0,0,0\n0,1,0", 1, 1, "if it is a header"),
        ("0 0 0\n0 0 0\n0 1 0\n1 1", 4, 1, "footer, remove line 4.*otherwise correct it"),
        ("S..\n...\n.G", 3, 1, "header or footer"),
        ("2,1,1\n0,0,0\n0,0,3", 1, 1, "unknown symbols '2', '3'"),
        ('{"maze": [[0]],\n "start": [0, 0]}', 2, 2, r"several keys \('maze', 'start'\)"),
        ('{"maze": "S.G"}', 1, 1, "must hold a list of rows"),
        ('{"maze": [[0]]', 1, 1, "be closed"),
        ('{"maze":\n[[0, 7]]}', 2, 6, "unknown symbol '7'"),
        ("  S##\n    #\n  # G", 1, 1, "indent or open cells"),
        ("#####\n    #S G#\n    #####", 1, 1, "indent them all"),
        ("# # # #\n# S G #\n# # # #", 1, 1, "every other column"),
        ("3 3\nS.\n.G", 1, 1, "size 3 x 3, but the grid below is 2 x 2"),
        ("10 10\n" + "0 0\n" * 9 + "0 7", 11, 3, "unknown symbol '7'"),
        ("Maze #2\nS#\n.G", 1, 6, "title or a row"),
        ("SOZO\nOOOO\nSOOO", 1, 3, "unknown symbol 'Z'"),
        ("0,nan,0\n0,1,0", 1, 3, "unknown symbol 'nan'"),
        ("....qq....\n.#......", 1, 5, "unknown symbol 'q'"),
        ("S..TT\n.#...\n....G", 1, 1, "as wide as the grid"),
        ("Sabc\n....\n...E", 1, 1, "as wide as the grid"),
        ("S#G\n # \n   ", 3, 1, "could be a row of open cells"),
        (",,\nS,#,G\n,#,", 1, 1, "could be a row of open cells"),
        ("S,#,,\n,,G,", 1, 1, "empty fields on the right"),
        ("#\n#####\n#S  #\n#  G#\n#####", 1, 1, "outside the maze's wall"),
        ("#####\n#S  #\n#  G#\n#####\n###", 5, 1, "outside the maze's wall"),
        ("1 1 1 1 1\n1 S   G 1\n1 1 1 1 1", 1, 1, "every other column"),
        ("G**\n***\n***\nS**", 1, 2, "path drawn"),
        ("* * *\n0 0 0", 1, 1, "path drawn"),
        ("maze.txt", 1, 1, r"call load\(\)"),
        ("┌─┬─┐\n│   │\n└─┴─┘", 1, 1, "unknown symbols '─', '│'"),
        ("!$&()/<>?~", 1, 1, "'>' and 2 more"),
        ("#e.S...E#", 1, 2, "'E', 'e' could each be the goal"),
        ("SxX\n..G", 1, 2, "could each be the wall"),
        ("S,,,\n1,1,1,\n1,1,1,\n1,1,1,\nG,,,\n", 1, 1, "empty fields on the right"),
        ("S,1,1,1,G\n,1,1,1,\n,,,,\n", 3, 1, "row of open cells"),
        (",,,,\n,1,1,1,\nS,1,1,1,G\n", 1, 1, "row of open cells"),
        (",,,S\n,1,1,1\n,1,1,1\n,1,1,1\n,,,G\n", 1, 1, "blanks on the left"),
        ("S   \n### \n### \n### \nG   ", 1, 1, "blanks on the right"),
        ("nan,nan,0\n0,1,0\n0,1,0", 1, 1, "title or a row"),
        ("nan,nan,nan\n0,1,0\n0,1,0", 1, 1, "title or a row"),
        ("nan nan nan\n0 1 0\n0 1 0", 1, 1, "title or a row"),
        ("nan\tnone\t0\n0\t1\t0", 1, 1, "title or a row"),
        (",,exit,\n,1,1,\nS,1,1,G\n", 1, 1, "title or a row"),
        ("exit,,,\n,1,1,\nS,1,1,G\n", 1, 1, "title or a row"),
        ("exit\n.##.\nS##G", 1, 1, "title or a row"),
        (" exit \n #### \nS####G", 1, 1, "title or a row"),
        ("S  \n \n #G", 2, 1, "empty line"),
        ("S**\n..G", 1, 2, "path drawn between the ends"),
        ("S\0.\0", 1, 2, "encoding="),
        ("[]", 1, 1, "empty"),
        ("[[]]", 1, 2, "no cells"),
        ("[0, 1]", 1, 2, "where a row should be"),
        ("[[[0]]]", 1, 2, "where a row should be"),
        ("[[0, 1],\n [0]]", 2, 2, "1 cell,"),
        ("[[0, 1],\n [0, 0]", 1, 1, "never closed"),
        ("[[0, 1]] + 1", 1, 10, "after the list"),
        ("[[0,, 1]]", 1, 5, "two commas"),
        ("[[0], '0']", 1, 7, "mixes"),
        (str(np.zeros((50, 50), int)), 1, 9, "savetxt"),
        (str(np.zeros((600, 2), int)), 4, 2, "savetxt"),
        (str(np.zeros((1, 2000), int)), 1, 9, "savetxt"),
        ("[[__import__('os')]]", 1, 2, "where a row should be"),
    ],
)
def test_errors_name_the_place_and_the_cause(text, line, column, message):
    with pytest.raises(ParseError, match=f"^line {line}, column {column}: .*{message}") as caught:
        parse(text)
    assert (caught.value.line, caught.value.column) == (line, column)


def test_bad_arguments():
    with pytest.raises(MazeValueError, match="wall=0 is for grids of 0 and 1"):
        parse(PLAIN, wall=0)
    with pytest.raises(MazeValueError, match="only one"):
        parse("01", wall=0, legend=Legend(wall="1"))
    with pytest.raises(MazeValueError, match="'#' as wall and open"):
        Legend(wall="#", open=".#")
    with pytest.raises(MazeTypeError, match="list of tokens"):
        Legend(wall=1)
    with pytest.raises(MazeTypeError, match="load"):
        parse(b"S.G")


@given(grids(), st.sampled_from(["", " ", ",", "\t"]))
def test_any_grid_of_numbers(grid, separator):
    assert parse("\n".join(separator.join(map(str, row)) for row in grid)) == Maze(grid)


def as_text(maze, separator, wall, floor):
    rows = str(maze).translate({ord("#"): wall}).split("\n")
    lines = (separator.join(cell.replace(".", floor) for cell in row) for row in rows)
    return "".join(f"{line}\n" for line in lines)


def has_separate_ends(maze):
    return maze.start not in maze.goals


small_mazes = any_mazes(side=5, rules=["never"], cost_lists=[None], max_goals=2, extras=()).filter(
    has_separate_ends
)


@settings(max_examples=500)
@given(small_mazes, st.sampled_from([",", ";", "\t", ", "]), st.sampled_from("1#X"), st.booleans())
def test_a_table_with_a_blank_floor_reads_back_or_is_refused(maze, separator, wall, as_space):
    # In a single column, an empty field is an empty line, and those around a grid are dropped.
    text = as_text(maze, separator, wall, " " if as_space or maze.cols == 1 else "")
    try:
        assert parse(text) == maze
    except ParseError:
        assert has_a_blank_edge(maze)


def has_a_blank_edge(maze):
    drawn = np.array(list(map(list, str(maze).split())))
    return any(set(edge) == {"."} for edge in (drawn[0], drawn[-1], drawn[:, 0], drawn[:, -1]))


@settings(max_examples=500)
@given(small_mazes, st.sampled_from("#█X"))
def test_a_drawing_with_a_blank_floor_reads_back_or_is_refused(maze, wall):
    try:
        read = parse(as_text(maze, "", wall, " "))
    except ParseError:
        return
    if read != maze:  # only a margin around a frame may go
        assert str(read) == without_margins(maze)
        rows = np.asarray(read)
        assert all(side.mean() > 0.5 for side in (rows[0], rows[-1], rows[:, 0], rows[:, -1]))


def without_margins(maze):
    drawn = np.array(list(map(list, str(maze).split())))
    rows, cols = np.nonzero(drawn != ".")
    return "\n".join(map("".join, drawn[min(rows) : max(rows) + 1, min(cols) : max(cols) + 1]))


@given(small_mazes, st.sampled_from(["", " ", ",", ";", "\t"]), st.sampled_from(["10", "#."]))
def test_a_written_floor_always_reads_back(maze, separator, symbols):
    assume("." in str(maze))
    assert parse(as_text(maze, separator, *symbols)) == maze


@pytest.mark.parametrize("text", ["1 G S \n", "S 1 \nG   \n", "1  \n   \n   \nS G\n"])
def test_a_drawing_with_blank_columns_is_not_taken_for_a_table(text):
    with pytest.raises(ParseError):
        parse(text)
    assert parse(text.replace(" ", ".")).cols == text.index("\n")


def test_blanks_around_a_frame_are_layout():
    for text in FRAMED.replace("\n", " \n") + " ", f"     \n{FRAMED}\n     ":
        assert parse(text) == parse(FRAMED)


@pytest.mark.parametrize(
    ("text", "legend"),
    [("B,B,B\n0,0,B\nB,0,0", Legend(wall="B")), ("###\nEE#\n#EE", Legend(open="E"))],
)
def test_a_repeated_letter_with_no_start_is_not_taken_for_goals(text, legend):
    with pytest.raises(ParseError, match="could be several goals, or wall or floor"):
        parse(text)
    assert parse(text, legend=legend).to_lists() == [[1, 1, 1], [0, 0, 1], [1, 0, 0]]


def test_a_repeated_letter_marks_goals_if_there_is_a_start_or_a_legend():
    assert parse("A.B\n..B") == parse("..B\n..B", legend=Legend(goal="B"), start=(0, 0))


def test_a_partial_legend_does_not_turn_walls_into_goals():
    with pytest.raises(ParseError, match="'B' could be several goals, or wall"):
        parse("W,B,B\nW,W,W", legend=Legend(open="W"))


@pytest.mark.parametrize(
    ("text", "options", "advised"),
    [
        ("1 0\n0 0", {}, True),
        ("0 1\n1 1", {"wall": 0}, False),
        ("7 0\n0 0", {"legend": Legend(wall="7")}, False),
        ("#.\n..", {}, False),
    ],
)
def test_swapping_0_and_1_is_advised_only_where_it_could_help(text, options, advised):
    with pytest.raises(MazeValueError, match="no start") as caught:
        solve(parse(text, **options))
    assert ("wall=0" in str(caught.value)) == advised


@pytest.mark.parametrize("text", ["# ###\n#   #\n### #", "10111\n10001\n11101"])
def test_ends_may_be_iterators(text):
    assert parse(text, start=map(int, "23")) == parse(text, start=(2, 3))
    assert parse(text, goal=map(int, "01")) == parse(text, goal=(0, 1))
    assert parse(text, goal=iter([(0, 1)])) == parse(text, goal=(0, 1))


def test_a_table_with_two_doors_has_no_ends_until_it_is_solved():
    text = "1,0,1,1,1\n1,0,0,0,1\n1,1,1,0,1\n1,0,0,0,1\n1,1,1,0,1"
    assert (parse(text).start, parse(text).goals, solve(text).steps) == (None, (), 6)


def test_a_rare_symbol_in_a_large_text():
    with pytest.raises(ParseError, match="line 100, column 100"):
        parse(("." * 100 + "\n") * 99 + "." * 99 + "?")


@settings(max_examples=300)
@given(any_mazes(cost_lists=[None], side=6, extras=()))
def test_a_drawn_path_is_never_read_as_wall(maze):
    try:
        read = parse(str(BreadthFirstSolver().solve(maze)))
    except ParseError:
        return
    assert read.to_lists() == maze.to_lists()


@settings(max_examples=500)
@given(st.text() | maze_like_text(GRID_TEXTS + LIST_TEXTS))
def test_any_text_gives_a_maze_or_our_error(text):
    try:
        maze = parse(text)
    except RatMazeError as error:
        message = str(error)
        assert "\n" not in message
    else:
        assert 0 < maze.rows * maze.cols <= len(text) ** 2


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: "40000 25000\nS.\n.G", "size 40000 x 25000"),
        (lambda: "type octile\nheight 40000\nwidth 25000\nmap\n..", "header says"),
        (lambda: "# #\n" * 20_000 + "#" * 10**6, "limit"),
        (lambda: "# #\n" * 1000 + "#" * 90_000, "far more"),
        (lambda: "\n" * 10**6, "no maze"),
        (lambda: "S" + "\n" * 10**6 + "G", "line 2.*empty line"),
        (lambda: "S." + " \n" * 10**6 + ".G", "line 2.*empty line"),
        (lambda: "0,1\n" * 500_000 + "0,7", "line 500001, column 3"),
        (lambda: "[" * 100_000, "where a row should be"),
        (lambda: '{"format": "ratmaze", "grid": ' + "[" * 100_000, "too deep"),
        (lambda: '{"format": "ratmaze", "grid": ' + '[[], {"a": ' * 100_000, "too deep"),
        (lambda: '{"grid": ' + "[" * 100_000, "list of rows"),
    ],
)
def test_oversized_text_is_refused_with_little_memory(make, message):
    text = make()
    tracemalloc.start()
    try:
        with pytest.raises(ParseError, match=message):
            parse(text)
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()
