import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import Legend, Maze, ParseError, parse
from ratmaze.testing import grids

WIDE = [[0, 1, 0, 0, 0], [0, 0, 0, 1, 0]]
TALL = [list(column) for column in zip(*WIDE, strict=True)]


def labelled(grid, separator=",", *, header=True, index=True):
    """What ``DataFrame.to_csv`` writes."""
    rows = [[number, *row] for number, row in enumerate(grid)]
    if header:
        rows.insert(0, ["", *range(len(grid[0]))])
    if not index:
        rows = [row[1:] for row in rows]
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


@given(
    grids(max_rows=12, max_cols=12),
    st.sampled_from([",", ";", "\t", "  "]),
    st.sampled_from(["", "Maze\n\n"]),
)
def test_a_header_and_an_index(grid, separator, title):
    assert parse(title + labelled(grid, separator)) == Maze(grid)


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        ('"","V1","V2"\n"1",0,1\n"2",0,0', "S#\n.G"),
        ("row,0,1,2\n0,0.0,1.0,1\n1,0.0,0.0,0", "S##\n..G"),
        (",0,1,\n0,0,1,\n1,0,0,", "S#\n.G"),
        (",0,1,2\n0,,,\n1,S,1,\n2,1,G,", "...\nS#.\n#G."),
        (",1\n1,S", ".#\n#S"),
        ("11 11\n1 S G", "##.##\n#.S.G"),
    ],
)
def test_what_is_a_label(text, picture):
    assert str(parse(text)) == picture


def test_a_long_header_or_index_is_dropped_without_the_other():
    assert parse(labelled(WIDE, index=False)) == Maze(WIDE)
    assert parse(labelled(TALL, header=False)) == Maze(TALL)


def test_numbers_that_could_be_cells_are_not_dropped():
    with pytest.raises(ParseError, match="header"):
        parse("0,1,2,3\n0,0,0,0\n0,0,0,0")
    with pytest.raises(ParseError, match="unknown symbols '2', '3'"):
        parse(labelled(TALL[:4], header=False))
    for corner in "R", "2", "nan":
        with pytest.raises(ParseError, match="unknown symbol"):
            parse(f"{corner},0,1\n0,0,0\n1,0,0")
    legend = Legend(start="2", goal="3", wall="14")
    assert str(parse("0,1,2,3,4\n0,0,0,0,0", legend=legend)) == ".#SG#\n....."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",0,1\n0,0,1,0\n1,0,0,0", "line 1.*names 2 columns, but the row below has 3"),
        (",0,1\n0,0,1\n1,0,0,0", "line 3.*3 cells"),
        (",0,1,2\n0,0,1,0\n0,0,0,0", "does not number every row"),
        (",0,1,2\n0,0,1,0\n,,,\n1,0,0,0", "line 3.*empty line"),
        (",0,1\n0,0,1\n1,0", "could each be the floor"),
        (",0,1\n0,0,1\n1,0,7", "line 3, column 5: unknown symbol '7'"),
    ],
)
def test_errors(text, message):
    with pytest.raises(ParseError, match=message):
        parse(text)
