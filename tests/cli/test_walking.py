"""The strategies in `--solver`, and the replays of `ratmaze generate`."""

import json
from pathlib import Path

import pytest
from PIL import Image

from ratmaze import explore, generate, parse, render
from ratmaze.walking.exploring import STRATEGIES

# No wall touches the border, so a wall follower that starts there never finds the goal.
ISLAND = "S....\n.###.\n.#G..\n.###.\n....."
HIDE_CURSOR = "\x1b[?25l"  # each frame begins with this


@pytest.mark.parametrize("name", STRATEGIES)
def test_the_command_prints_the_walk(run, name):
    maze = generate.perfect(4, 5, seed=1)
    assert run(f"solve - --solver {name}", str(maze)) == (0, f"{explore(maze, name)}\n", "")
    result = run(f"--solver {name} --seed 1")
    assert result.status == 0
    assert "The rat reached the goal (19, 59) in" in result.out


def test_a_wall_follower_that_fails_does_not_say_no_route_and_its_advice_works(run):
    result = run("solve - --solver left-hand", ISLAND)
    assert result.status == 1
    assert result.out.endswith(
        "The rat took 16 steps and stopped at (0, 0), without reaching a goal.\n"
        "A wall follower can miss a route; try --solver tremaux.\n"
    )
    assert run("solve - --solver tremaux", ISLAND).status == 0
    result = run("solve - --solver tremaux", "S.#G")
    assert result.status == 1
    assert result.out.endswith("without reaching a goal.\n")


def test_json_has_the_path_and_the_walk(run):
    assert json.loads(run("solve - --solver left-hand --json", "S.\nG#").out) == {
        "found": True,
        "steps": 1,
        "cost": 1,
        "path": [[0, 0], [1, 0]],
        "walk": {"steps": 3, "positions": [[0, 0], [0, 1], [0, 0], [1, 0]]},
    }
    failed = json.loads(run("solve - --solver left-hand --json", ISLAND).out)
    assert failed["found"] is False
    assert failed["path"] == []
    assert failed["walk"]["steps"] == 16


def test_a_walk_is_saved_as_a_picture_or_a_replay(run):
    walk = explore(parse(ISLAND), "flood-fill")
    for options, file, expected in [
        ("", "walk.svg", render.svg(walk)),
        ("", "walk.html", render.animation(walk).html()),
        ("--fog", "fog.html", render.animation(walk, fog=True).html()),
    ]:
        assert run(f"solve - --solver flood-fill {options} -o {file}", ISLAND).status == 0
        assert Path(file).read_text("utf-8").strip() == expected.strip()


def test_a_walks_path_is_drawn_on_a_picture(run):
    run("generate 4x4 --seed 1 -o maze.png")
    run("solve maze.png --overlay shortest.png")
    assert run("solve maze.png --solver right-hand --overlay walk.png").status == 0
    assert Path("walk.png").read_bytes() == Path("shortest.png").read_bytes()


def test_watching_a_walk_with_and_without_fog(run, fake_terminal):
    clear, foggy = (
        run(f"solve - --solver tremaux --watch {flag}", ISLAND).out for flag in ("", "--fog")
    )
    assert clear.split(HIDE_CURSOR)[1].count("#") == 7
    assert foggy.split(HIDE_CURSOR)[1].count("#") <= 1
    assert "The rat starts at (0, 0)." in foggy.split(HIDE_CURSOR)[1]
    assert foggy.endswith("The rat reached the goal (2, 2) in 28 steps.\n")


@pytest.mark.parametrize("options", ["", "prim --ends opposite --braid 0.5 --hardest-of 3"])
def test_a_watched_carving_ends_on_the_maze_of_the_seed(run, fake_terminal, options):
    line = f"generate {options} --size 3x4 --seed 2"
    frames = run(f"{line} --watch").out.split(HIDE_CURSOR)[1:]
    assert len(frames) > 10
    for row in run(line).out.splitlines():
        assert row in frames[-1]


def test_without_a_terminal_a_watched_carving_prints_the_maze(run):
    assert run("--watch generate 3x4 --seed 2") == run("generate 3x4 --seed 2")


def test_a_carving_is_saved_as_a_replay(run):
    assert run("generate wilson 3x4 --seed 2 --braid 1 -o carving.html") == (0, "", "")
    carving = generate.braid(generate.carving(3, 4, algorithm="wilson", seed=2), seed=2)
    assert (
        Path("carving.html").read_text("utf-8").strip() == render.animation(carving).html().strip()
    )
    run("generate 2x2 --walls thin -o carving.gif")
    with Image.open("carving.gif") as gif:
        assert gif.n_frames > 4


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve - --fog --watch", "--fog needs a rat that walks"),
        ("solve - --solver tremaux --fog -o walk.svg", "--fog needs --watch, or -o"),
        ("solve - --solver tremaux --explored", "--explored does not apply to a walk"),
        ("solve - --solver tremaux --order UL", "--order applies only"),
        ("solve - --solver left-hand --diagonals always", "cannot walk a maze with diagonals"),
        ("--fog generate", "--fog does not apply to generate"),
        ("generate --speed 3", "--speed needs --watch"),
        ("generate caves --watch", "does not apply to caves"),
        ("generate round -o round.gif", "does not apply to a tiling"),
        ("--watch book 2 -o book.pdf", "--watch does not apply to book"),
    ],
)
def test_refusals(run, line, message):
    result = run(line)
    assert result.status == 2
    assert result.out == ""
    assert message in result.err
