import pytest

from ratmaze import Legend, MazeValueError, ParseError, parse, solve

ROOM = "#####\n#{}  #\n#  {}#\n#####"


def error_of(text, **options):
    with pytest.raises(ParseError) as caught:
        parse(text, **options)
    return str(caught.value)


@pytest.mark.parametrize("letter", "AaBb")
def test_a_lone_a_or_b_is_not_an_end(letter):
    text = ROOM.format(" ", letter)
    assert f"'{letter}' may not be an end" in error_of(text)
    assert f"'{letter}' may not be an end" in error_of(text, start=(1, 1))
    assert parse(text, legend=Legend(start=letter)).start == (2, 3)


def test_a_or_b_is_an_end_beside_a_mark_for_the_other_end():
    expected = parse(ROOM.format("S", "G"))
    assert parse(ROOM.format("A", "B")) == expected
    assert parse(ROOM.format("A", "Z"), legend=Legend(goal="Z")) == expected


def test_a_default_start_is_never_a_goal():
    text = "#G###\n#   #\n###G#"
    assert parse(text).start is None
    with pytest.raises(MazeValueError, match="no start"):
        solve(text)
    assert solve(text, start=(0, 1)).steps == 0


def test_every_symbol_is_listed_with_its_count():
    assert "'#' (14), ' ' (4), 'R' (1), 'S' (1);" in error_of(ROOM.format("S", "R"))
    many = "".join(map(chr, range(0x4E00, 0x4E00 + 70)))
    assert "counts are '#' (3), '一' (1), " in error_of(f"###{many}")
    assert "(1) and 7 more;" in error_of(f"###{many}")


@pytest.mark.parametrize(
    ("text", "filled_in"),
    [
        ("1 -1 0\n0 0 -1\n-1 0 2", "wall=..., open=..., start=..., goal=..."),
        ("1 1 R\n0 0 G", "wall='1', open='0', start=..., goal='G'"),
        ("@..G\nW..W", "wall=..., open='.', start=..., goal='G'"),
        ("##e#\n#..z", "wall='#', open='.', start=..., goal=..."),
        ("##E#\nS..z", "wall='#', open='.', start='S', goal='E'"),
        ("##GG\nS..z", "wall='#', open='.', start='S', goal=..."),
        ("S--|\n|--G", "wall=..., open=..., start='S', goal='G'"),
    ],
)
def test_only_sure_roles_are_filled_in(text, filled_in):
    assert error_of(text).endswith(f"legend=Legend({filled_in})")


def test_the_error_also_asks_for_ends_that_the_legend_cannot_give():
    assert "start=(row, col) or goal=(row, col)" in error_of("WW.\n.WW")
    assert "pick one of its cells with start=" in error_of("S.S\nW.G")
    assert "(row, col)" not in error_of("R..\n##C")


@pytest.mark.parametrize(
    ("grid", "legend", "advice"),
    [
        ([[0, 255], [0, 0]], Legend(wall="255"), "pass legend=Legend(wall=['255'])"),
        ([[0, -1], [0, 0]], Legend(wall="-1", open="0"), "Legend(wall=['-1'], open='0')"),
        ([[0, 25], [0, 36]], Legend(wall="25,36"), "pass legend=Legend(wall=['25', '36'])"),
        ([[0, 255], [0, 7]], Legend(wall="255"), "'7' to its role in legend=Legend(wall=['255'], "),
    ],
)
def test_a_long_token_in_a_string_is_advised_as_a_list(grid, legend, advice):
    assert advice in error_of(str(grid), legend=legend)


def test_a_conflict_between_digits_is_explained():
    with pytest.raises(MazeValueError, match=r"Legend\(start=\['200'\], goal=\['201'\]\)"):
        Legend(start="200", goal="201")


def test_swapping_0_and_1_is_advised_with_the_ends_that_it_needs():
    text = "0 1 0\n0 1 1"
    with pytest.raises(MazeValueError, match=r"wall=0 and pass start=\(row, col\)\n"):
        solve(text)
    assert solve(text, wall=0, start=(0, 1)).steps == 2
    with pytest.raises(MazeValueError, match=r"pass start=\(row, col\) and goal=\(row, col\)"):
        solve("#..\n..#")


@pytest.mark.parametrize(
    ("text", "advice", "replacements"),
    [
        ("S#  #\n\t#\n##  G", "if a tab stands for several spaces", {"\t": "    "}),
        (r"S#..#\n....#\n##..G", r"if \n stands for a line break", {r"\n": "\n"}),
        ("S|1|0|0|1\n0|0|0|0|1\n1|1|0|0|G", "replace it with a comma;", {"|": ","}),
        (
            "| S | # | . | . | # |\n|---|---|\n| . | . | . | . | # |\n| # | # | . | . | G |",
            "replace it with a comma, and remove the line of dashes",
            {"|---|---|\n": "", "|": ","},
        ),
    ],
)
def test_advice_on_symbols_that_are_only_layout_works(text, advice, replacements):
    assert advice in error_of(text)
    for old, new in replacements.items():
        text = text.replace(old, new)
    assert str(parse(text)) == "S#..#\n....#\n##..G"


def test_bars_at_the_sides_of_a_drawing_are_not_called_separators():
    assert "comma" not in error_of("|S..|\n|..G|")
