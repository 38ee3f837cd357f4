import pytest

from ratmaze.render.paper import Box


@pytest.mark.parametrize(
    ("count", "portrait", "landscape"),
    [(1, (1, 1), (1, 1)), (2, (2, 1), (1, 2)), (4, (2, 2), (2, 2)), (6, (3, 2), (2, 3))],
)
def test_more_figures_go_along_the_longer_side_of_the_page(count, portrait, landscape):
    pages = (Box(10, 20, 60, 120), portrait), (Box(10, 20, 120, 60), landscape)
    for page, (rows, cols) in pages:
        width, height = page.width / cols, page.height / rows
        assert page.parts(count) == [
            Box(10 + col * width, 20 + row * height, width, height)
            for row in range(rows)
            for col in range(cols)
        ]
