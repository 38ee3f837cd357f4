import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratmaze import Legend, MazeValueError, ParseError, parse, shortest_path
from support.strategies import any_mazes


@settings(max_examples=300)
@given(
    any_mazes(side=4, rules=["never"], cost_lists=[None], extras=()),
    st.sampled_from("#1"),
    st.booleans(),
)
def test_blanks_for_both_floor_and_separator_are_refused(maze, wall, is_trimmed):
    rows = [" ".join(row).replace(".", " ").replace("#", wall) for row in str(maze).split()]
    text = "\n".join(row.rstrip() if is_trimmed else row for row in rows)
    if any(row[0] != " " for row in rows) and any(row[1:].strip() for row in rows):
        for form in text, str(rows):
            with pytest.raises(ParseError):
                parse(form)


def test_both_advised_legends_resolve_evenly_spaced_symbols():
    text = "S    \n# # #\n    G"
    with pytest.raises(ParseError, match=r"open=' '\).*floor as '.'.*open='.'\)"):
        parse(text)
    assert shortest_path(text, legend=Legend(open=" ")).steps == 6
    assert not shortest_path("S . .\n# # #\n. . G", legend=Legend(open="."))


@pytest.mark.parametrize(
    "text", ["S      \n#  #  #\n      G", "S\n# # # #\n       G", "11\n" + "1   1\n" * 11]
)
def test_other_spacings_are_ambiguous_too(text):
    with pytest.raises(ParseError, match="every other column"):
        parse(text)


@pytest.mark.parametrize(
    "text", ["####\n#  ####\n#     #\n#  ####\n####", "1,1,1\n1,,1,1,1\n1,,,,1\n1,,1,1,1\n1,1,1"]
)
def test_no_default_end_lies_on_padding(text):
    with pytest.raises(MazeValueError, match="no start"):
        shortest_path(text)
    assert parse(text).goals == ()
    assert shortest_path(text, start=(1, 1), goal=(2, 3)).steps == 3


def test_a_corner_that_is_written_is_a_default_end():
    assert str(parse("  #\n## \n#  ")) == "S.#\n##.\n#.G"
    assert parse("  ###\n#   #\n#\n#####").start is None


def test_no_route_runs_around_the_outside():
    text = "#######\n#     #\n# ### #\n# # #G#\n# #\n# S\n###"
    assert shortest_path(text).steps == 11
    written_out = "\n".join(row.ljust(7) for row in text.split("\n"))
    assert shortest_path(written_out).steps == 5


def test_padding_is_floor_on_open_ground():
    assert str(parse("S##\n #\n  G")) == "S##\n.#.\n..G"
    assert shortest_path("#S###\n##\n#G#").steps is None


@pytest.mark.parametrize("floor", " .")
@pytest.mark.parametrize(("top", "bottom"), [("#", ""), ("", "##"), ("#", "#")])
def test_wall_that_runs_past_a_corner_is_dropped(floor, top, bottom):
    text = "#####{}\n#...#\n#.#.#\n#...#\n#####{}".replace(".", floor)
    assert parse(text.format(top, bottom)) == parse(text.format("", ""))


@pytest.mark.parametrize("text", ["#####\n#S.G\n#####", "###\n#S#\n#.#\n#G####", "S..#\n.#.\n..G"])
def test_a_longer_row_that_may_be_right_is_not_cut(text):
    with pytest.raises(ParseError, match="same length"):
        parse(text)
