import io
import sys
from pathlib import Path

import pytest
import reportlab
from PIL import ImageChops, ImageOps, features
from pypdf import PdfReader

from ratmaze import (
    Maze,
    MissingExtraError,
    RatMazeError,
    distances,
    generate,
    parse,
    render,
    save,
    solve,
)
from support.masks import ring
from support.renderers import printed

MAZE = generate.perfect(6, 5, seed=1)
RING = generate.perfect(11, 11, mask=ring(11), ends="opposite", seed=1)


@pytest.fixture
def pdf(tmp_path):
    def pdf(subject, **options):
        save(subject, tmp_path / "book.pdf", **options)
        return (tmp_path / "book.pdf").read_bytes()

    return pdf


def page_texts(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


def content_box(picture):
    """The bounding box of everything that is not white."""
    return ImageOps.invert(picture.convert("L")).getbbox()


def test_a_book_has_numbered_puzzles_and_then_four_answers_a_page(pdf):
    pages = page_texts(pdf(iter([MAZE] * 4 + [parse("S#G")]), answers=True, title="Fun"))
    assert pages == [
        *(f"Fun Maze {number} {number}" for number in range(1, 6)),
        "Fun Answer 1 Answer 2 Answer 3 Answer 4 6",
        "Fun Answer 5: no route 7",
    ]
    assert page_texts(pdf([MAZE, solve(MAZE), distances(MAZE)]))[2].startswith("Maze 3 ")


def test_one_maze_has_no_number(pdf):
    assert page_texts(pdf(MAZE)) == [""]
    assert page_texts(pdf(MAZE, answers=True, title="")) == ["1", "Answer 2"]


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("A4", [595, 842]),
        ("Letter", [612, 792]),
        ("a5", [420, 595]),
        ("a3", [842, 1191]),
        ("6x9in", [432, 648]),
        ("29.7 X 21 cm", [842, 595]),
        ("8.5x8.5in", [612, 612]),
    ],
)
def test_a_pdf_has_the_chosen_paper_and_no_bitmap_and_is_reproducible(pdf, paper, size):
    data = pdf(MAZE, paper=paper)
    [page] = PdfReader(io.BytesIO(data)).pages
    assert [round(page.mediabox.width), round(page.mediabox.height)] == size
    assert not page.images
    assert data == pdf(MAZE, paper=paper)


@pytest.mark.parametrize("title", ["Zoë's größte (Labyrinthe) \\ <&> €5", "Cafe\u0301"])
def test_a_title_is_drawn_as_typed(pdf, title):
    data = pdf(MAZE, title=title)
    composed = title.replace("e\u0301", "é")
    assert page_texts(data) == [composed]
    assert PdfReader(io.BytesIO(data)).metadata.title == composed


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_everything_is_within_the_margins(pdf, paper):
    shapes = (1, 1), (1, 30), (30, 1), (50, 34)
    mazes = [generate.perfect(*shape, ends="opposite", seed=1) for shape in shapes]
    data = pdf(mazes, paper=paper, answers=True, title="A long title " * 7)
    for page in range(1, 6):
        picture = printed(data, page)
        left, top, right, bottom = content_box(picture)
        # A margin of 15 mm is 42.5 points, and the page is drawn at 2 pixels a point.
        assert min(left, top, picture.width - right, picture.height - bottom) >= 2 * 41


@pytest.mark.parametrize(
    ("subject", "options"),
    [
        (RING, {"walls": "thick"}),
        (RING, {"walls": "thin", "route": [(3, 9), (3, 11), (3, 12)], "highlight": [(11, 3)]}),
        (solve(generate.scatter(9, 9, solvable=True, seed=1)), {"explored": True}),
        (Maze.blank(2, 3, costs=[[1, 4, 9]] * 2, portals={(0, 1): (1, 1)}), {}),
    ],
)
def test_each_cell_has_the_colour_that_it_has_in_a_png(pdf, subject, options):
    theme = render.Theme(
        cell_size=24, wall="#123", floor="lightgray", path="red", start="lime", goal="blue"
    )
    maze = getattr(subject, "maze", subject)
    page = printed(pdf(subject, theme=theme, **options))
    # A cell is 36 pixels on the page, and 24 in the PNG.
    left, top = page.width / 2 - 18 * maze.cols, page.height / 2 - 18 - 18 * maze.rows
    # Each sample is a little off the centre of its cell, where the fills of two rooms may meet.
    png = render.image(subject, theme=theme, **options)
    doors = {maze.start, *maze.goals} if maze.rows == RING.rows else set()
    for row in range(maze.rows):
        for col in range(maze.cols):
            if all(abs(row - door.row) + abs(col - door.col) > 2 for door in doors):
                ours = page.getpixel((int(left + 36 * col + 20), int(top + 36 * row + 20)))
                assert ours == pytest.approx(png.getpixel((21 + 24 * col, 21 + 24 * row)), abs=3)


def test_a_puzzle_does_not_reveal_its_answer(pdf):
    data = pdf(solve(MAZE), answers=True, explored=True)
    # Only the path is red. Measure it on each page as the most by which red exceeds green.
    reds = [
        ImageChops.subtract(*printed(data, page).split()[:2]).getextrema()[1] for page in (1, 2)
    ]
    assert reds[0] < 20
    assert reds[1] > 100


@pytest.mark.parametrize(
    ("subject", "options", "message"),
    [
        (MAZE, {"title": "迷路"}, r"'迷' \(U\+8FF7\).* as font=$"),
        (MAZE, {"title": "one\ntwo"}, "on one line"),
        (MAZE, {"title": "soft\xadhyphen"}, r"U\+00AD.*remove it"),
        (MAZE, {"title": "long " * 50}, "use about 1"),
        (MAZE, {"title": 5}, "title must be a str"),
        (MAZE, {"title": "Łódź"}, r"such as font='\w+.ttf'"),
        (MAZE, {"paper": "6x9"}, "with their unit"),
        (MAZE, {"paper": "600x900in"}, "up to 5080 mm"),
        (MAZE, {"paper": "6x9mm"}, "larger paper="),
        (MAZE, {"paper": "0x0in", "margin": 0}, "no room"),
        (MAZE, {"margin": 60, "gutter": 90}, "smaller margin="),
        (MAZE, {"margin": -1}, "margin must be from 0"),
        (MAZE, {"gutter": "5mm"}, "gutter must be a number"),
        (MAZE, {"per_page": 2}, "is for a list"),
        ([MAZE], {"per_page": 3}, "1, 2, 4 or 6"),
        ([MAZE], {"per_page": 6, "paper": "6x8cm"}, "per_page="),
        ([MAZE], {"captions": "ab"}, "two texts"),
        ([MAZE], {"captions": ("{n:02}", "")}, "is written {n}"),
        ([MAZE], {"captions": ("{number}", "")}, "is written {n}"),
        ([MAZE], {"captions": ("", "Лаб"), "answers": True}, "a caption has '.'.*font="),
        ([MAZE], {"captions": ("long " * 50, "")}, "a caption has 250 characters"),
        (MAZE, {"font": "absent.ttf"}, "no such file.*name one like"),
        (MAZE, {"font": __file__}, "cannot read the font"),
        (MAZE, {"font": 12}, "font must be the path"),
        (MAZE, {"answers": "no"}, "answers must be"),
        (MAZE, {"theme": "dark"}, "theme must be"),
        (MAZE, {"walls": "none"}, "walls must be"),
        (MAZE, {"style": "plain"}, "does not apply to .pdf"),
        (MAZE, {"explored": True}, "needs a Solution"),
        (MAZE, {"explored": True, "answers": True}, "explored"),
        (distances(MAZE), {"answers": True}, "not a distance map"),
        ([MAZE, MAZE.replace(goal=None)], {"answers": True}, "item 1 .* no goal"),
        ([MAZE], {"route": []}, "not for a list"),
        ([], {}, "empty"),
        ([[0, 0]], {}, r"item 0 of the list is \[0, 0\]"),
        ("S.G", {}, "holds a maze"),
    ],
)
def test_an_error_leaves_the_old_file_unchanged(pdf, tmp_path, subject, options, message):
    old = pdf(MAZE)
    with pytest.raises(RatMazeError, match=message):
        pdf(subject, **options)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [old]


def test_without_reportlab_the_error_names_the_extra(pdf, monkeypatch):
    monkeypatch.setitem(sys.modules, "reportlab.pdfgen.canvas", None)
    with pytest.raises(MissingExtraError, match=r'"pdf" extra.*pip install reportlab'):
        pdf(MAZE)


def test_a_maze_that_is_wider_than_the_page_is_in_its_middle(pdf):
    page = printed(pdf(generate.perfect(3, 9, seed=1)))
    _, top, _, bottom = content_box(page)
    assert top == pytest.approx(page.height - bottom, abs=40)


@pytest.mark.parametrize(("per_page", "pages"), [(1, 7 + 2), (2, 4 + 2), (4, 2 + 2), (6, 2 + 2)])
def test_several_puzzles_a_page_with_custom_captions(pdf, per_page, pages):
    found = page_texts(pdf([MAZE] * 7, per_page=per_page, answers=True, captions=["P{n}", "{n}A"]))
    assert len(found) == pages
    assert found[0].split() == [*(f"P{n + 1}" for n in range(per_page)), "1"]
    assert found[-2].split()[:-1] == [f"{n + 1}A" for n in range(max(per_page, 4))]


@pytest.mark.parametrize("numbers", [False, True])
@pytest.mark.parametrize(("paper", "per_page"), [("6x9in", 1), ("9x4in", 2), ("a5", 6)])
def test_the_gutter_changes_sides(pdf, paper, per_page, numbers):
    mazes = [generate.perfect(*shape, seed=1) for shape in [(1, 1), (2, 60), (60, 2)] * 4]
    options = {"paper": paper, "per_page": per_page, "theme": render.Theme(numbers=numbers)}
    data = pdf(mazes[: 2 * per_page], margin=5, gutter=20, title="Wide title " * 6, **options)
    for page, margins in (1, [25, 5, 5, 5]), (2, [5, 5, 25, 5]):
        picture = printed(data, page)
        left, top, right, bottom = content_box(picture)
        blank = left, top, picture.width - right, picture.height - bottom
        for pixels, margin in zip(blank, margins, strict=True):
            assert margin - 0.3 < pixels / 144 * 25.4 < margin + 8


def test_a_font_is_embedded_and_draws_its_scripts(pdf, dejavu):
    data = pdf([MAZE], title="Żółć", captions=("Лабиринт {n}", ""), font=dejavu)
    assert page_texts(data) == ["Żółć Лабиринт 1"]
    [font] = PdfReader(io.BytesIO(data)).pages[0]["/Resources"]["/Font"].values()
    assert "DejaVuSans" in font["/BaseFont"]
    assert "/FontFile2" in font["/FontDescriptor"]


@pytest.mark.skipif(not features.check("raqm"), reason="needs FriBiDi")
def test_hebrew_is_right_to_left(pdf, dejavu):
    """Only the first letter, lamed, is tall. So the top of the title must be at its right end."""
    page = printed(pdf(MAZE, title="למממממ", font=dejavu)).point(lambda x: 255 * (x > 99))
    left, top, right, _ = content_box(page.crop((0, 0, page.width, 140)))
    assert left + right == pytest.approx(page.width, abs=6)
    assert content_box(page.crop((0, top, page.width, top + 3)))[0] > left + 0.7 * (right - left)


def test_a_script_that_cannot_be_shaped_is_refused(pdf, dejavu, monkeypatch):
    monkeypatch.setattr(features, "check", lambda feature: False)
    with pytest.raises(RatMazeError, match="FriBiDi"):
        pdf(MAZE, title="מבוך", font=dejavu)


def test_each_book_has_an_identifier_of_its_own(pdf):
    books = (pdf(maze, title="Mazes") for maze in (MAZE, RING, MAZE))
    one, other, again = (PdfReader(io.BytesIO(book), strict=True).trailer["/ID"] for book in books)
    assert one == again != other


def test_numbers_are_text(pdf):
    assert page_texts(pdf(Maze.blank(2, 3), theme=render.Theme(numbers=True))) == ["0 1 0 1 2"]


def test_a_font_that_is_not_truetype_is_refused(pdf):
    file = next(Path(reportlab.__file__).parent.glob("fonts/*.pfb"), None)
    if not file:
        pytest.skip("this ReportLab includes no Type 1 font")
    with pytest.raises(RatMazeError, match=r"cannot hold this font.*font="):
        pdf(MAZE, font=file)


def test_light_numbers_have_the_dark_floor_behind_them(pdf):
    def dark_width(numbers):
        theme = render.Theme(numbers=numbers, wall="white", floor="black", cell_size=40)
        left, _, right, _ = content_box(printed(pdf(Maze.blank(2, 3), theme=theme)))
        return right - left

    assert dark_width(True) > dark_width(False) + 40
