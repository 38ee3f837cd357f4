import pytest

from ratmaze import Legend, ParseError, parse


@pytest.mark.parametrize(
    "text",
    [
        '<?xml version="1.0"?>\n<maze>\n  <cell x="0" y="1"/>\n</maze>',
        "<maze>\n<row>#.#</row>\n<row>#.#</row>\n</maze>",
        '<maze width="3"><wall x="1"/></maze>',
        "image: map.pgm\nresolution: 0.05\norigin: [0.0, 0.0, 0.0]\nnegate: 0",
        "---\nwalls:\n  - [0, 1]\n  - [1, 2]\n  - [2, 2]\n  - [3, 1]",
        "rooms:\n  - id: 1\n    north: true\n  - id: 2\n    north: false",
        "This program solves mazes.\nRun it with the name of a file.\n\nGood luck!",
        "import sys\n\ndef main():\n    print(sys.argv)\n    return 0",
        "0 1\n0 4\n1 5\n2 3\n2 6\n3 7",
        "from,to\n0,1\n0,4\n1,5\n2,3\n2,6",
        "2 2\n32 15 0 42 3 0\n42 3 0 32 15 0",
        "2 4\n0 0\n1 3\n__77\n_*_7",
    ],
)
def test_another_format_gets_no_advice_on_symbols(text):
    with pytest.raises(ParseError, match="does not look like a grid") as caught:
        parse(text)
    assert "legend" not in str(caught.value).lower()


@pytest.mark.parametrize(
    "text",
    [
        "Sabqponm\nabcryxxl\naccszExk\nacctuvwj",
        "grass water rock\nsand grass lava\nrock rock water",
        "1163\n1381\n2136\n3694\n7463\n1319",
        "120\n450\n789",
        "Maze:\n- - W\nW - -",
        "<..>\n.##.",
    ],
)
def test_a_grid_of_unusual_symbols_gets_advice_on_them(text):
    with pytest.raises(ParseError, match="to its role in"):
        parse(text)


def test_with_a_legend_numbers_are_taken_for_a_grid():
    with pytest.raises(ParseError, match="to its role in"):
        parse("0 1\n0 4\n1 5\n2 3\n2 6\n3 7", legend=Legend(start="2"))
