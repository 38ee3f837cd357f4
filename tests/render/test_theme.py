import pytest

from ratmaze import RatMazeError, render


@pytest.mark.parametrize(
    "options",
    [
        {"wall": '"/><script>'},
        {"path": "bleu"},
        {"floor": (1, 2, 3)},
        {"heat": ["red", "blue"]},
        {"heat": ["#fff"]},
        {"cell_size": 0},
        {"path_width": "1"},
    ],
)
def test_bad_theme(options):
    with pytest.raises(RatMazeError, match=next(iter(options))):
        render.Theme(**options)
