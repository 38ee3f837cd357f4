"""``ratmaze book``."""

import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from ratmaze import stats
from ratmaze.render import book

pytestmark = pytest.mark.usefixtures("mask_files")


@pytest.fixture
def puzzles(run, monkeypatch):
    """A function that runs the command, and returns its mazes without drawing them."""
    books = []

    def fake_pdf(mazes, *_args, **_options):
        books.append(list(mazes))
        return b""

    monkeypatch.setattr(book, "pdf", fake_pdf)

    def puzzles(line):
        assert run(f"book {line} -o book.pdf") == (0, "", "")
        return books[-1]

    return puzzles


def size_in_rooms(maze):
    return maze.rows // 2, maze.cols // 2


def test_a_book_of_thirty(run):
    line = "book 30 --from 7x5 --to 50x34 --paper a4 --seed 1 -o book.pdf"
    assert run(line) == (0, "", "")
    assert len(PdfReader("book.pdf").pages) == 38
    assert Path("book.pdf").stat().st_size < 1_000_000


def test_a_terminal_is_told_the_pages_and_the_seed(run, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    report = run("book 2 --to 8x8 --no-answers -o one.pdf").err
    assert "Saved 2 pages to one.pdf. Repeat this book with --seed " in report
    run(f"book 2 --to 8x8 --no-answers -o two.pdf --seed {report.split()[-1]}")
    assert Path("one.pdf").read_bytes() == Path("two.pdf").read_bytes()


@pytest.mark.parametrize("seed", range(3))
def test_the_puzzles_get_harder(puzzles, seed):
    mazes = puzzles(f"12 --from 4x4 --to 20x15 --seed {seed}")
    scores = [stats(maze).difficulty for maze in mazes]
    sizes = list(map(size_in_rooms, mazes))
    assert scores == sorted(set(scores))
    assert sizes[0] == (4, 4)
    assert sizes[-1] == (20, 15)
    assert sizes == sorted(sizes)


def test_puzzles_of_one_size_differ_and_get_harder(puzzles):
    mazes = puzzles("40 --from 3x3 --to 3x3 --seed 1")
    scores = [stats(maze).difficulty for maze in mazes]
    assert len(set(mazes)) == 40
    assert scores == sorted(scores)
    assert len(puzzles("3 --from 1x1 --to 1x1")) == 3


@pytest.mark.parametrize(
    ("line", "sizes"),
    [
        ("2", [(7, 5), (50, 34)]),
        ("2 --from 60x10", [(60, 10), (60, 34)]),
        ("2 --to 4x9", [(4, 5), (4, 9)]),
        ("1 --to 9x9", [(9, 9)]),
        ("2 --mask oval.png --braid 0.2 --algorithm prim", [(8, 16), (22, 44)]),
        ("2 --mask oval.png --from 12x12 --to 50x34", [(6, 12), (17, 34)]),
        ("3 --mask oval.png --mask tall.png --from 8 --to 16", [(4, 8), (12, 6), (8, 16)]),
    ],
)
def test_a_default_size_adapts_to_a_given_one(puzzles, line, sizes):
    assert list(map(size_in_rooms, puzzles(f"{line} --seed 1"))) == sizes


def test_a_book_with_all_the_page_options(run):
    options = "--paper 6x9in --margin 10 --gutter 6 --per-page 2 --captions 'Nr {n}' 'Zu {n}'"
    assert run(f"book 3 --tiling round --to 6 {options} -o book.pdf") == (0, "", "")
    pages = PdfReader("book.pdf").pages
    assert (pages[0].mediabox.width, pages[0].mediabox.height) == (432, 648)
    assert [" ".join(page.extract_text().split()) for page in pages] == [
        "Nr 1 Nr 2 1",
        "Nr 3 2",
        "Zu 1 Zu 2 Zu 3 3",
    ]


def test_a_book_of_tiled_mazes(puzzles):
    mazes = puzzles("4 --tiling hexagons --from 3 --to 12 --seed 1")
    assert [(maze.tiling, maze.size) for maze in mazes] == [
        ("hexagons", size) for size in (3, 6, 9, 12)
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("book 3 --tiling round --mask oval.png -o book.pdf", "--mask does not apply"),
        ("book 3 --tiling round --to 999 -o book.pdf", "from 1 to 200"),
        ("book 1 --mask oval.png --mask oval.png -o book.pdf", "more masks than puzzles"),
        ("book 3 --per-page 3 -o book.pdf", "--per-page takes 1, 2, 4 or 6"),
        ("book 3 --paper b5 -o book.pdf", "--paper takes a3, a4"),
        ("book 3", "-o"),
        ("book 3 -o book.png", "must end in .pdf"),
        ("book 0 -o book.pdf", "from 1 to 10000"),
        ("book 3 --from 9x9 --to 5x5 -o book.pdf", "swap them"),
        ("book 1 --from 5x5 --to 9x9 -o book.pdf", "one size"),
        ("book 3 --from 0x5 -o book.pdf", "each side of --from must be at least 1"),
        ("book 3 --to 9000x9000 -o book.pdf", "past the limit"),
        ("book 3 --title Лабиринт -o book.pdf", "such as --font "),
        ("book 2 -o absent/book.pdf", "No such file"),
    ],
)
def test_refusals(run, line, message):
    result = run(line)
    assert result.status == 2
    assert result.out == ""
    assert result.err.count("\n") == 1
    assert message in result.err
    assert not Path("book.pdf").exists()
