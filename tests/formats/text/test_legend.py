import json
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Legend, Maze, MazeTypeError, MazeValueError, ParseError, parse, solve

TERRAIN = Legend(costs={"~": 3, ",": 2})
DIGITS = Legend(costs={digit: digit for digit in range(1, 10)})
ROWS = ["S~,#", ".#~G"]
WITH_COSTS = Maze.from_costs([[1, 3, 2, 0], [1, 0, 3, 1]])


def advice(text, **options):
    """The arguments of each legend that the error advises."""
    with pytest.raises(ParseError) as caught:
        parse(text, **options)
    forms = str(caught.value).split("legend=Legend")[1:]
    return [eval(f"dict{form[: form.index(')') + 1]}") for form in forms]


@pytest.mark.parametrize(
    ("text", "options", "added", "picture"),
    [
        ("#S~ #\n#  G#", {}, {"open": "~"}, "#S..#\n#..G#"),
        ("S.~\n#WG", {}, {"open": "~", "wall": "W"}, "S..\n##G"),
        ("#S~ #\n#  G#", {"legend": Legend(open="~")}, {"open": " "}, "#S..#\n#..G#"),
        ("R-#\nx.G", {}, {"open": "-.", "wall": "#x", "start": "R"}, "S.#\n#.G"),
        ("R ~ #\n# ~ G", {}, {"open": "~", "start": "R"}, "S.#\n#.G"),
        ("#####\n#S,.#\n#,,G#\n#####", {}, {"open": ".,"}, "#####\n#S..#\n#..G#\n#####"),
        ("1,1\n2,0\n0,1", {"wall": 0}, {"start": "2"}, "..\nS#\n#G"),
        (",0,1,2\n0,R,,1\n1,1,,G", {}, {"start": "R"}, "S.#\n#.G"),
        ("+-+-+-+\n|S ~ G|\n+-+-+-+", {}, {"open": "~"}, "#######\n#S...G#\n#######"),
        ("R~,\n#.G", {"legend": TERRAIN}, {"start": "R"}, "S..\n#.G"),
        ("S**\n..G", {}, {}, "S..\n..G"),
        ("S G\n1 1", {}, {}, "SG\n##"),
    ],
)
def test_the_legend_that_is_advised_reads_the_text(text, options, added, picture):
    roles = {role: x for role, x in advice(text, **options)[-1].items() if x is not ...}
    roles |= {role: roles.get(role, "") + symbols for role, symbols in added.items()}
    assert str(parse(text, **options | {"legend": Legend(**roles)})) == picture


def test_a_footer_and_a_symbol_in_doubt_are_reported_together():
    grid = "#A###\n#000#\n###Z#"
    with pytest.raises(ParseError, match=r"remove line 4.*line 3, column 4: .*'Z'.*wall='#'"):
        parse(f"{grid}\nFind the way out")
    with pytest.raises(ParseError, match=r"remove line 4;[^.]*$"):
        parse(f"{grid}\nFind the way out", legend=Legend(goal="Z"))


@pytest.mark.parametrize("text", ["#####\n#0.1#\n#2.3#\n#####", "B,B,B\nB,S,B", "BBW\nWWB"])
def test_no_role_is_advised_for_a_symbol_in_doubt(text):
    assert advice(text) == [dict.fromkeys(["wall", "open", "start", "goal"], ...)]


@pytest.mark.parametrize(
    "text",
    [
        *("\n".join(map(separator.join, ROWS)) for separator in ["", " ", "   ", ";", "\t"]),
        *("\n".join(map(x.join, ROWS)).replace(".", " ") for x in ["", ";", "\t"]),
        str(ROWS),
        json.dumps({"map": list(map(list, ROWS))}),
        ";0;1;2;3\n0;S;~;,;#\n1;.;#;~;G",
        "Swamp\n2 4\n" + "\n".join(ROWS),
    ],
)
def test_terrain_in_every_form(text):
    assert parse(text, legend=TERRAIN) == WITH_COSTS


@given(
    st.integers(3, 5).flatmap(
        lambda cols: st.lists(
            st.lists(st.integers(0, 9), min_size=cols, max_size=cols), min_size=1, max_size=5
        )
    ),
    st.sampled_from(["", " ", "  ", ",", "\t"]),
)
def test_a_grid_of_digits(rows, separator):
    text = "\n".join(separator.join(map(str, row)) for row in rows)
    assert parse(text, legend=DIGITS) == parse(str(rows), legend=DIGITS) == Maze.from_costs(rows)


def test_costs_of_any_size():
    rows = [[1, 2.5, 300], [12, 0, 1]]
    legend = Legend(costs={cost: cost for cost in (1, 2.5, 12, 300)})
    for text in str(np.array(rows)), "  1 2.5 300\n 12   0   1", "1,2.50,3e2\n12,0,1":
        assert parse(text, legend=legend) == Maze.from_costs(rows)


def test_costs_in_art_and_on_a_moving_ai_map():
    assert parse("+-+-+\n|S ~|\n+-+-+", legend=TERRAIN).costs[1] == (0, 1, 1, 3, 0)
    swamp = parse(
        "type octile\nheight 1\nwidth 4\nmap\n.SWT", legend=Legend(costs={"S": 2, "W": 5})
    )
    assert swamp.costs == ((1, 2, 5, 0),)


def test_a_letter_with_a_cost_is_an_end_only_if_it_is_named_as_one():
    assert parse("GF.", legend=Legend(costs={"F": 4})).goals == ((0, 0),)
    maze = parse("SF.", legend=Legend(goal="F", costs={"F": 4}))
    assert (maze.goals, maze.costs) == (((0, 1),), ((1, 4, 1),))


@pytest.mark.parametrize(
    ("text", "legend", "message"),
    [
        ("123\n45\n789", DIGITS, "2 cells, but others have 3"),
        ("2 2\n1 1\n1 1", DIGITS, "could be the size or a row"),
        ("123\n321", Legend(costs={2: 2, 3: 3}), "'1' could be the wall, or a cost"),
        ("S   ~\n# #  \n    G", TERRAIN, "every other column"),
    ],
)
def test_an_ambiguous_text_with_costs(text, legend, message):
    with pytest.raises(ParseError, match=message):
        parse(text, legend=legend)


def test_bad_costs():
    for cost in 0, -1, float("nan"), float("inf"), 10**400, "3", None:
        with pytest.raises(MazeValueError, match="cost of '~'"):
            Legend(costs={"~": cost})
    with pytest.raises(MazeTypeError, match="map tokens to numbers"):
        Legend(costs="123")
    with pytest.raises(MazeValueError, match="as wall, and with a cost"):
        Legend(wall="~", costs={"~": 2})
    with pytest.raises(MazeValueError, match="remove costs="):
        parse("S~G", legend=TERRAIN, costs=[[1, 1, 1]])


def test_a_legend_is_a_value():
    assert {pickle.loads(pickle.dumps(TERRAIN)), TERRAIN, Legend()} == {TERRAIN, Legend(costs={})}


@pytest.mark.parametrize("in_text", ["", "\ufe0f"])
@pytest.mark.parametrize("in_legend", ["", "\ufe0f"])
def test_an_invisible_emoji_selector_makes_no_difference(in_text, in_legend):
    wall, floor, snow = (symbol + in_text for symbol in "⬛⬜❄")
    rows = [["S", wall, floor], [floor, snow, "G"]]
    legend = Legend(wall="⬛" + in_legend, open=["⬜" + in_legend], costs={"❄" + in_legend: 3})
    expected = Maze.from_costs([[1, 0, 1], [1, 3, 1]])
    lines = list(map("".join, rows))
    for grid in "\n".join(lines), json.dumps(lines), json.dumps(rows), rows:
        assert solve(grid, legend=legend).maze == expected
