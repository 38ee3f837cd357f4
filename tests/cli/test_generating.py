"""``ratmaze generate`` with shapes and difficulty, and ``ratmaze book``."""

import shlex
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader

from ratmaze import Stats, generate, parse, render, stats
from ratmaze._cli import main, solving
from ratmaze.render import book


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    picture = Image.new("RGBA", (120, 60))
    ImageDraw.Draw(picture).ellipse((0, 0, 119, 59), "red")
    picture.save("oval.png")
    picture.rotate(90, expand=True).save("tall.png")
    Image.new("L", (9, 9), "white").save("blank.png")
    Path("broken.png").write_bytes(Path("oval.png").read_bytes()[:60])
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


@pytest.fixture
def puzzles(run, monkeypatch):
    """The mazes that a command puts in its book."""
    drawn = []
    monkeypatch.setattr(book, "pdf", lambda mazes, *_, **__: drawn.append(list(mazes)) or b"")

    def puzzles(line):
        assert run(f"book {line} -o book.pdf") == (0, "", "")
        return drawn[-1]

    return puzzles


def rooms(maze):
    return maze.rows // 2, maze.cols // 2


def test_dungeon_and_hunt_and_kill(run):
    assert parse(run("generate dungeon 20x40 --seed 1")[1]) == generate.dungeon(20, 40, seed=1)
    made = parse(run("generate hunt-and-kill 4x5 --ends opposite --seed 1")[1])
    assert made == generate.perfect(4, 5, algorithm="hunt-and-kill", ends="opposite", seed=1)


def test_a_mask_keeps_its_proportions_unless_a_size_is_given(run):
    with Image.open("oval.png") as oval:
        for size, shape in ("", (15, 30)), ("9x9", (9, 9)):
            made = parse(run(f"generate {size} --mask oval.png --seed 1")[1])
            assert made == generate.perfect(*shape, mask=oval, seed=1)


@pytest.mark.parametrize("kind", ["8x8", "8x8 --braid 0.5", "scatter 9x9 --no-solvable"])
def test_more_tries_give_a_harder_maze(run, kind):
    made = [run(f"generate {kind} --seed 1 --hardest-of {tries}")[1] for tries in (1, 5, 60)]
    scores = [stats(parse(text)).difficulty or 0 for text in made]
    assert made[0] == run(f"generate {kind} --seed 1")[1]
    assert scores == sorted(scores)
    assert scores[0] < scores[2]
    assert made[2] != run(f"generate {kind} --seed 2 --hardest-of 60")[1]


def test_one_maze_as_a_pdf(run):
    assert run("generate 5x5 -o one.pdf --paper letter --answers --title Hello") == (0, "", "")
    first, second = PdfReader("one.pdf").pages
    assert (first.mediabox.width, second.extract_text().split()) == (612, ["Hello", "Answer", "2"])


def test_a_book_of_thirty(run):
    line = "book 30 --from 7x5 --to 50x34 --paper a4 --seed 1 -o book.pdf"
    assert run(line) == (0, "", "")
    assert len(PdfReader("book.pdf").pages) == 38
    assert Path("book.pdf").stat().st_size < 1_000_000


def test_a_terminal_is_told_the_pages_and_the_seed(run, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    report = run("book 2 --to 8x8 --no-answers -o one.pdf")[2]
    assert "Saved 2 pages to one.pdf. Repeat this book with --seed " in report
    run(f"book 2 --to 8x8 --no-answers -o two.pdf --seed {report.split()[-1]}")
    assert Path("one.pdf").read_bytes() == Path("two.pdf").read_bytes()


@pytest.mark.parametrize("seed", range(3))
def test_the_puzzles_get_harder(puzzles, seed):
    mazes = puzzles(f"12 --from 4x4 --to 20x15 --seed {seed}")
    scores, sizes = [stats(maze).difficulty for maze in mazes], list(map(rooms, mazes))
    assert scores == sorted(set(scores))
    assert (sizes[0], sizes[-1], sizes) == ((4, 4), (20, 15), sorted(sizes))


def test_puzzles_of_one_size_differ_and_get_harder(puzzles):
    mazes = puzzles("40 --from 3x3 --to 3x3 --seed 1")
    scores = [stats(maze).difficulty for maze in mazes]
    assert (len(set(mazes)), scores) == (40, sorted(scores))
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
    assert list(map(rooms, puzzles(f"{line} --seed 1"))) == sizes


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("generate dungeon 5x5", "too small for a dungeon"),
        ("generate dungeon --mask oval.png", "--mask does not apply to dungeon"),
        ("generate eller --mask oval.png", "--algorithm eller needs a whole rectangle"),
        ("generate --mask blank.png", "no dark part"),
        ("generate --mask broken.png", "broken.png: the picture is damaged"),
        ("generate --mask absent.png", "absent.png: No such file"),
        ("generate --mask oval.png -o oval.png", "would replace the mask"),
        ("generate 1x1 --ends random", "--ends random needs two rooms"),
        ("generate --hardest-of 0", "--hardest-of must be at least 1"),
        ("generate --paper a4", "--paper needs -o"),
        ("generate --answers -o maze.txt", "--answers does not apply to .txt"),
        ("generate --mask oval.png --mask oval.png", "one maze has one --mask"),
        ("generate round", "pass -o"),
        ("generate round 3x4 -o a.svg", "one number"),
        ("generate round --tiling hexagons -o a.svg", "--tiling does not apply to round"),
        ("generate caves --tiling round -o a.svg", "--tiling does not apply to caves"),
        ("generate round --ends random -o a.svg", "--ends does not apply to a tiling"),
        ("generate round --braid 0.5 -o a.svg", "--braid does not apply to a tiling"),
        ("generate round -o a.txt", "pass a Maze"),
        ("generate --gutter 5 -o a.png", "--gutter does not apply to .png"),
        ("book 3 --tiling round --mask oval.png -o book.pdf", "--mask does not apply"),
        ("book 3 --tiling round --to 999 -o book.pdf", "from 1 to 200"),
        ("book 1 --mask oval.png --mask oval.png -o book.pdf", "more masks than puzzles"),
        ("book 3 --per-page 3 -o book.pdf", "--per-page takes 1, 2, 4 or 6"),
        ("book 3 --paper b5 -o book.pdf", "--paper takes a3, a4"),
        ("generate --scale 9 -o maze.pdf", "--scale needs"),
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
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert not Path("book.pdf").exists()


def test_the_wording_of_stats():
    assert solving.describe_stats(Stats(12, 1, 3, 4, 30)) == (
        "A shortest path has 12 steps, 1 turn and 3 forks. "
        "The maze has 4 dead ends and a difficulty of 30."
    )
    no_route = Stats(None, None, None, 1, None)
    assert solving.describe_stats(no_route) == "The maze has 1 dead end."


def test_the_margin_of_a_mask_is_cropped_unless_each_pixel_is_a_room(run):
    with Image.open("oval.png") as oval:
        (canvas := Image.new("RGBA", (150, 130))).paste(oval, (20, 50))
    canvas.save("wide.png")
    for line in "generate", "generate 9x9":
        assert run(f"{line} --seed 1 --mask wide.png") == run(f"{line} --seed 1 --mask oval.png")
    made = parse(run("generate 130x150 --seed 1 --mask wide.png")[1])
    assert made == generate.perfect(130, 150, mask=canvas, seed=1)


@pytest.mark.parametrize("line", ["generate 3x3", "book 1"])
def test_paper_may_be_in_capitals(run, line):
    for name, paper in ("one", "letter"), ("other", "LETTER"):
        assert run(f"{line} --seed 1 --paper {paper} -o {name}.pdf")[0] == 0
    assert Path("one.pdf").read_bytes() == Path("other.pdf").read_bytes()


def test_tilings(run, puzzles):
    expected = render.svg(generate.tiled("round", 5, algorithm="wilson", seed=1), answers=True)
    for words in "round 5 --algorithm wilson", "wilson 5 --tiling round":
        assert run(f"generate {words} --seed 1 --answers -o a.svg") == (0, "", "")
        assert Path("a.svg").read_text().strip() == expected
    mazes = puzzles("4 --tiling hexagons --from 3 --to 12 --seed 1")
    assert [(x.tiling, x.size) for x in mazes] == [("hexagons", size) for size in (3, 6, 9, 12)]


def test_a_book_with_all_the_page_options(run):
    pages = "--paper 6x9in --margin 10 --gutter 6 --per-page 2 --captions 'Nr {n}' 'Zu {n}'"
    assert run(f"book 3 --tiling round --to 6 {pages} -o book.pdf") == (0, "", "")
    pages = PdfReader("book.pdf").pages
    assert (pages[0].mediabox.width, pages[0].mediabox.height) == (432, 648)
    assert [" ".join(x.extract_text().split()) for x in pages] == [
        "Nr 1 Nr 2 1",
        "Nr 3 2",
        "Zu 1 Zu 2 Zu 3 3",
    ]
