import pytest
from pypdf import PdfReader

from ratmaze import (
    ArrayStack,
    AStarSolver,
    BreadthFirstSolver,
    DepthFirstSolver,
    Maze,
    RatMazeError,
    render,
    save,
)

FORK = Maze([[0, 0, 0], [0, 1, 1], [0, 0, 0]])


@pytest.fixture
def pages(tmp_path):
    def pages(trace, **options):
        save(trace, tmp_path / "sheet.pdf", **options)
        return [
            " ".join(page.extract_text().split())
            for page in PdfReader(tmp_path / "sheet.pdf").pages
        ]

    return pages


def test_the_sheet_fills_in_the_first_rows_and_the_answer_key_fills_in_all(pages):
    trace = DepthFirstSolver(order="UR").trace(FORK)
    sheet, key = pages(trace, answers=True, title="Week 3")
    assert sheet.startswith("Week 3 0 1 2 0 1 2 ")
    assert "in this order: up, right, down, left." in sheet
    assert "3 push (0, 2) (0, 2); (0, 1); (0, 0) 4 5 6 7 8 9" in sheet
    assert "Answer key: 7 cells taken, 4 steps, cost 4." in key
    assert "4 pop (0, 2) (0, 1); (0, 0) 5 pop" in key
    assert len(pages(trace)) == 1


def test_only_the_answer_key_shows_the_path(tmp_path):
    theme = render.Theme(path="#ff0000", explored="#00ff00")
    save(DepthFirstSolver().trace(FORK), tmp_path / "a.pdf", answers=True, theme=theme)
    sheet, key = (page.get_contents().get_data() for page in PdfReader(tmp_path / "a.pdf").pages)
    for color in b"1 0 0 RG", b"0 1 0 rg":
        assert color not in sheet
        assert color in key


def test_the_sheet_states_every_rule_that_the_search_followed(pages):
    maze = FORK.replace(diagonals="one-open", portals={(0, 2): (2, 0)}, costs=[[1, 2, 3]] * 3)
    [sheet] = pages(AStarSolver().trace(maze))
    for text in (
        "down-right",
        "then a portal",
        "1 of the 2",
        "1.41 times",
        "estimate, which",
        "1 to 3",
    ):
        assert text in sheet
    assert "estimate" not in pages(AStarSolver(estimate=lambda position: 0).trace(maze))[0]


def test_a_long_table_repeats_its_headings_on_each_page(pages):
    trace = BreadthFirstSolver().trace(Maze.blank(5, 5))
    sheets = pages(trace, answers=True, paper="a5")
    assert len(sheets) > 4
    assert all("Event Action Cell Queue, front first" in sheet for sheet in sheets)
    for number, (action, position, _) in enumerate(trace, 1):
        assert f" {number} {action} {tuple(position)}" in " ".join(sheets[len(sheets) // 2 :])


def test_the_sheet_of_a_stack_that_overflows(pages):
    replay = render.animation(FORK, solver=DepthFirstSolver(stack=ArrayStack(3)))
    sheet, key = pages(replay.trace, answers=True)
    assert "The stack has 3 slots." in sheet
    assert "fails: all 3 slots are full" in key


@pytest.mark.parametrize(
    ("maze", "options", "text"),
    [
        (Maze.blank(1, 300), {}, "trace a smaller maze"),
        (Maze.blank(12, 12, goal=(11, 0)), {"paper": "100x150mm"}, "use a larger paper"),
        (FORK, {"paper": "70x300mm"}, "use a larger paper"),
        (Maze.blank(99, 99, goal=(0, 1)), {}, "trace a smaller maze"),
        (FORK, {"per_page": 2}, "there is no option per_page="),
        (FORK, {"theme": "dark"}, "theme must be a Theme"),
    ],
)
def test_what_cannot_be_a_worksheet(pages, maze, options, text):
    with pytest.raises(RatMazeError, match=text):
        pages(DepthFirstSolver().trace(maze), **options)


@pytest.mark.parametrize("diagonals", ["always", "one-open", "both-open"])
def test_the_rule_for_diagonals_is_the_one_that_the_maze_follows(pages, diagonals):
    # These grids have 0, 1 and 2 open cells beside the diagonal.
    grids = [[0, 1], [1, 0]], [[0, 0], [1, 0]], [[0, 0], [0, 0]]
    allowed = [(1, 1) in Maze(grid, diagonals=diagonals).neighbors((0, 0)) for grid in grids]
    needed = ["neither", "1", "2"][allowed.index(True)]
    [sheet] = pages(DepthFirstSolver().trace(Maze.blank(2, 2, diagonals=diagonals)))
    assert f"A diagonal needs {needed} of the 2 cells beside it open." in sheet
