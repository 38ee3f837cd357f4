"""``ratmaze generate``."""

import sys
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from ratmaze import generate, load, parse, render, solve, stats

pytestmark = pytest.mark.usefixtures("mask_files")


def test_dungeon_and_hunt_and_kill(run):
    assert parse(run("generate dungeon 20x40 --seed 1").out) == generate.dungeon(20, 40, seed=1)
    maze = parse(run("generate hunt-and-kill 4x5 --ends opposite --seed 1").out)
    assert maze == generate.perfect(4, 5, algorithm="hunt-and-kill", ends="opposite", seed=1)


def test_a_mask_keeps_its_proportions_unless_a_size_is_given(run):
    with Image.open("oval.png") as oval:
        for size, shape in ("", (15, 30)), ("9x9", (9, 9)):
            maze = parse(run(f"generate {size} --mask oval.png --seed 1").out)
            assert maze == generate.perfect(*shape, mask=oval, seed=1)


@pytest.mark.parametrize("kind", ["8x8", "8x8 --braid 0.5", "scatter 9x9 --no-solvable"])
def test_more_tries_give_a_harder_maze(run, kind):
    texts = [run(f"generate {kind} --seed 1 --hardest-of {tries}").out for tries in (1, 5, 60)]
    scores = [stats(parse(text)).difficulty or 0 for text in texts]
    assert texts[0] == run(f"generate {kind} --seed 1").out
    assert scores == sorted(scores)
    assert scores[0] < scores[2]
    assert texts[2] != run(f"generate {kind} --seed 2 --hardest-of 60").out


def test_one_maze_as_a_pdf(run):
    assert run("generate 5x5 -o one.pdf --paper letter --answers --title Hello") == (0, "", "")
    first, second = PdfReader("one.pdf").pages
    assert first.mediabox.width == 612
    assert second.extract_text().split() == ["Hello", "Answer", "2"]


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
        ("generate --scale 9 -o maze.pdf", "--scale needs"),
    ],
)
def test_refusals(run, line, message):
    result = run(line)
    assert result.status == 2
    assert result.out == ""
    assert result.err.count("\n") == 1
    assert message in result.err


def test_the_margin_of_a_mask_is_cropped_unless_each_pixel_is_a_room(run):
    with Image.open("oval.png") as oval:
        canvas = Image.new("RGBA", (150, 130))
        canvas.paste(oval, (20, 50))
    canvas.save("wide.png")
    for line in "generate", "generate 9x9":
        assert run(f"{line} --seed 1 --mask wide.png") == run(f"{line} --seed 1 --mask oval.png")
    maze = parse(run("generate 130x150 --seed 1 --mask wide.png").out)
    assert maze == generate.perfect(130, 150, mask=canvas, seed=1)


def test_a_tiling_is_a_kind_or_an_option(run):
    expected = render.svg(generate.tiled("round", 5, algorithm="wilson", seed=1), answers=True)
    for arguments in "round 5 --algorithm wilson", "wilson 5 --tiling round":
        assert run(f"generate {arguments} --seed 1 --answers -o a.svg") == (0, "", "")
        assert Path("a.svg").read_text().strip() == expected


@pytest.mark.parametrize(
    ("options", "maze"),
    [
        ("", generate.perfect(10, 30, seed=4)),
        ("2x3", generate.perfect(2, 3, seed=4)),
        ("prim 3x5", generate.perfect(3, 5, algorithm="prim", seed=4)),
        (
            "perfect --size 4 --algorithm eller --ends farthest",
            generate.perfect(4, 4, algorithm="eller", ends="farthest", seed=4),
        ),
        ("--braid 1", generate.braid(generate.perfect(10, 30, seed=4), seed=4)),
        ("scatter 5x9 --density 0.6", generate.scatter(5, 9, density=0.6, solvable=True, seed=4)),
        ("scatter --no-solvable", generate.scatter(seed=4)),
        ("caves 9x20", generate.caves(9, 20, seed=4)),
    ],
)
def test_the_options_give_the_same_maze_as_the_library(run, options, maze):
    assert run(f"generate {options} --seed 4") == (0, f"{maze}\n", "")
    assert run(f"--seed 4 generate {options} -o maze.csv") == (0, "", "")
    assert load("maze.csv") == maze


def test_generate_tells_a_terminal_its_seed(run, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    result = run("generate")
    assert run(f"generate --seed {result.err.split()[-1]}") == (0, result.out, "")


@pytest.mark.parametrize("walls", ["thick", "thin"])
def test_a_generated_picture_can_be_solved(run, walls):
    assert run(f"generate 6x9 --seed 2 --walls {walls} -o maze.png").status == 0
    assert run("solve maze.png").out.startswith(str(solve(generate.perfect(6, 9, seed=2))))
