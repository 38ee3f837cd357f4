import pytest

from ratmaze import Legend, ParseError, parse

TABLE = "1 0 1 1\n1 0 0 1\n1 1 0 1"
DRAWING = "# ###\n#   #\n### #"


@pytest.mark.parametrize("grid", [TABLE, TABLE.replace(" ", ","), TABLE.replace(" ", ""), DRAWING])
@pytest.mark.parametrize("header", ["0 1\n2 2", "(0, 1)\n(12, 2)", "0,1,,,\n2,2,,,"])
def test_lines_of_numbers_are_reported_before_any_symbol(grid, header):
    with pytest.raises(ParseError) as caught:
        parse(f"3 {parse(grid).cols}\n{header}\n{grid}")
    assert "line 2, column 1: this line of numbers" in str(caught.value)
    assert "remove lines 2 to 3" in str(caught.value)
    assert "legend" not in str(caught.value)


@pytest.mark.parametrize(
    ("grid", "legend"), [(TABLE, Legend(open=" 02")), (DRAWING, Legend(wall="#012"))]
)
def test_a_legend_does_not_turn_them_into_padded_rows(grid, legend):
    with pytest.raises(ParseError, match="this line of numbers"):
        parse(f"0 1\n2 2\n{grid}", legend=legend)


@pytest.mark.parametrize("grid", [TABLE, DRAWING])
def test_lines_of_numbers_below_the_grid(grid):
    for legend in None, Legend(wall="#1", open=" 02"):
        with pytest.raises(ParseError, match=r"footer, remove lines 4 to 5[^.]*$"):
            parse(f"{grid}\n0 1\n2 2", legend=legend)
    with pytest.raises(ParseError, match=r"remove line 5.*also has an error.*remove line 1"):
        parse(f"0 1\n{grid}\n2 2")


def test_a_short_row_of_known_digits_is_a_row():
    assert parse("11\n1 S 1\n1  G1").rows == 3
    assert parse("1\nS  G\n   G").rows == 3
    assert parse(" 7\n#  #\n#  G", legend=Legend(start="7")).start == (0, 1)


def test_one_error_names_the_numbers_and_the_symbols():
    with pytest.raises(ParseError, match=r"remove line 2.*also has an error.*unknown symbol 'W'"):
        parse("3 4\n0 1\nW.WW\nW..W\nWW.W")
    with pytest.raises(
        ParseError, match=r"size 5 x 4, but .* 3 x 4.*also has an error.*symbol 'W'"
    ):
        parse("5 4\nW.WW\nW..W\nWW.W")


def test_a_size_that_counts_rooms_shows_that_the_corners_are_missing():
    with pytest.raises(ParseError, match=r"draw \+ at each corner[^.]*$"):
        parse("1 2\n - - \n|S G|\n - - ")


@pytest.mark.parametrize("quotes", ['"""', "'''"])
def test_the_closing_quotes_of_a_python_string_are_a_footer(quotes):
    with pytest.raises(ParseError, match=r"footer, remove line 5;[^.]*$"):
        parse(f"maze = {quotes}\n{DRAWING}\n{quotes}")
    assert parse(f"maze = {quotes}\n{DRAWING}") == parse(DRAWING)


def test_both_fences_of_markdown_are_named():
    with pytest.raises(ParseError, match=r"remove line 1 and line 5;[^.]*$"):
        parse(f"```\n{TABLE}\n```")
