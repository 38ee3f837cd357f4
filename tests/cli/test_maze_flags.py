"""The flags that say how to read a maze from a picture or a text."""

import json
import re
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from ratmaze import generate, read_picture, shortest_path
from support.pictures import Drawing, as_file, thick, triangles

MAZE = generate.perfect(4, 6, seed=1)
DRAWING = Drawing(triangles, 5)


@pytest.fixture(autouse=True)
def input_files(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    DRAWING.picture.save("in.png")
    Path("in.txt").write_text("S.\n.G")


@pytest.mark.parametrize("name", ["out.png", "out.TIF"])
def test_an_overlay_draws_a_shortest_path_on_the_picture(run, name):
    picture = read_picture("in.png")
    solution = shortest_path(picture.maze)
    result = run(f"solve in.png --overlay {name}")
    assert result.status == 0
    assert result.out.split(" from ")[0] == f"Found a shortest path: {solution.steps} steps"
    with Image.open(name) as drawn:
        assert drawn.tobytes() == picture.draw(solution).tobytes()


def test_an_overlay_and_a_replay_at_once(run):
    thick(MAZE, 6).save("blocks.png")
    assert run("solve blocks.png --overlay out.png -o both.gif").status == 0
    assert run("solve blocks.png --shortest -o alone.gif").status == 0
    assert Path("both.gif").read_bytes() == Path("alone.gif").read_bytes()
    assert Path("out.png").exists()


def test_ends_by_pixel(run):
    start, goal = (",".join(map(str, end)) for end in DRAWING.ends)
    out = run(f"solve in.png --overlay o.jpg --start-pixel {goal} --goal-pixel {start} --json").out
    assert f'"path": [{list(DRAWING.ends[1])}' in out


def test_light_walls_from_a_pipe(run):
    data = as_file(ImageOps.invert(thick(MAZE, 6)), "BMP").getvalue()
    assert "--wall 0" in run("solve -", data).err
    expected = run("solve - --json", str(MAZE).encode())
    assert run("solve - --wall 0 --threshold 100 --json", data) == expected
    assert run("solve - --wall 0 --overlay out.png", data).status == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("in.png", "--overlay"),
        ("in.png --overlay ./in.png", "would replace"),
        ("in.png --overlay out.svg", "must end in one of .png"),
        ("in.png --overlay out.png -o out.png", "the same file"),
        ("in.png --overlay out.png --explored", "--explored does not apply"),
        ("in.png --overlay out.png --style blocks", "--style does not apply"),
        ("in.png --overlay out.png --json --color", "--color does not apply"),
        ("in.png --overlay out.png -o out.svg --paper a4", "--paper does not apply"),
        ("in.png --overlay out.png --order UL", "--order applies only"),
        ("in.png --start-pixel 1,1", "--start-pixel needs --overlay"),
        ("in.png --overlay out.png --goal-pixel 900,1", "--goal-pixel 900,1 is outside"),
        ("in.png --wall X", "1 for dark walls"),
        ("in.png --open X", "--open is for text"),
        ("in.png --encoding ascii", "--encoding is for text"),
        ("in.txt --threshold 3", "--threshold is for pictures"),
        ("in.png --cost 12", "--cost is for text"),
        ("in.txt --cost mud", "neither symbols with a cost"),
        ("in.txt --cost .=2 --cost .=3", "two costs"),
        ("in.txt --overlay out.png", "not a picture"),
    ],
)
def test_refusals_write_nothing(run, line, message):
    before = {file: file.read_bytes() for file in Path().iterdir()}
    result = run(f"solve {line}")
    assert result.status == 2
    assert message in result.err
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("flags", "text", "cost"),
    [
        ("--cost ~=3 --cost ,=2.5", "S~,G", 6.5),
        ("--cost ~,=3", "#####\nS~,~G", 10),
        ("--cost ==2", "S=G", 3),
        ("--cost 123456789", "19\n23", 5),
        ("--cost 1,20,2.5", "1 20\n2.5 1", 3.5),
        ("--open .,", "####\nS,.G", 3),
        ("--open ' ,~'", "#####\nS, ~G", 4),
        ("--open .,", "S#,\n,,,\n,#G", 4),
        ("--open ,.", "S,.G", 3),
        ("--open .,-", "S,.,-,G", 3),
        ("--wall '#,'", "S,#\n,G", 2),
    ],
)
def test_costs_and_commas(run, flags, text, cost):
    assert json.loads(run(f"solve - --shortest --json {flags}", text.encode()).out)["cost"] == cost


@pytest.mark.parametrize(
    ("flags", "text"),
    [("--cost ,=2 --cost 10,=3", "R;,;10;G"), ("--open ,-", "R,-G"), ("--open ,air,", "R , air G")],
)
def test_following_the_advice_of_an_error_reads_the_text(run, flags, text):
    advice = run(f"solve - {flags}", text.encode()).err.partition("its role in ")[2]
    # The advice has placeholders. Make R the start, and drop the flags that are not needed.
    flags = re.sub(r"--\w+ SYMBOLS", "", advice.replace("mark SYMBOLS", "mark R"))
    assert json.loads(run(f"solve - --json {flags}", text.encode()).out)["steps"] == 3


@pytest.mark.parametrize("flags", ["", "--shortest", "--watch", "--stats", "-o replay.html"])
def test_a_grid_of_numbers_is_solved_between_its_doors(run, flags):
    carved = b"1,0,1,1,1\n1,0,0,0,1\n1,0,1,0,1\n1,0,1,0,1\n1,1,1,0,1"
    result = run(f"solve - {flags}", carved)
    assert result.status == 0
    assert "6 steps from (0, 1) to (4, 3)" in result.out


def test_two_emoji_that_share_an_invisible_selector_have_their_own_costs(run, tmp_path):
    snow, cloud = "❄\ufe0f", "☁\ufe0f"
    (tmp_path / "emoji.txt").write_text(f"S{snow}{cloud}G", "utf-8")
    printed = run(f"solve emoji.txt --json --cost {snow}=3 --cost {cloud}=5").out
    assert '"cost": 9' in printed
