import io
import os
import shutil

import numpy as np
import pytest
from PIL import Image, ImageColor

from ratmaze import (
    BreadthFirstSolver,
    DepthFirstSolver,
    Maze,
    MazeTypeError,
    generate,
    render,
    save,
    solve,
)

MAZE = generate.scatter(6, 8, seed=11, solvable=True)
DEAD_ENDS = generate.perfect(4, 5, seed=1, algorithm="prim")


def test_size_grows_by_a_byte_an_event():
    def size(order):
        replay = render.animation(
            Maze.blank(60, 60, goal=(1, 0)), solver=DepthFirstSolver(order=order)
        )
        return len(replay.html()), len(replay.trace)

    (short, few), (long, many) = size("D"), size("R")
    assert many > 3000
    assert long - short < many - few + 10


def test_a_notebook_is_spared_a_huge_replay():
    assert "<canvas" in render.animation(MAZE)._repr_html_()
    huge = render.animation(Maze.blank(1000, 1000))
    assert "save it as" in huge._repr_html_()
    assert repr(huge) == "<Animation: 1,999 events on 1000 x 1000>"


def test_a_gif_has_a_frame_for_each_event():
    replay = render.animation(DEAD_ENDS, theme=render.Theme(cell_size=15), title="Look")
    with Image.open(io.BytesIO(replay.gif())) as gif:
        assert gif.n_frames == len(replay.trace)
        for frame, (action, (row, col), _) in enumerate(replay.trace):
            gif.seek(frame)
            shown = gif.convert("RGB").getpixel((12 + 15 * col, 28 + 12 + 15 * row))
            role = render.Theme().rat if action == "push" else render.Theme().explored
            assert shown == pytest.approx(ImageColor.getrgb(role), abs=8)


def test_a_long_gif_is_thinned(tmp_path):
    save(Maze.blank(1, 500), tmp_path / "long.gif", theme=render.Theme(cell_size=1))
    with Image.open(tmp_path / "long.gif") as gif:
        assert gif.n_frames == 150


def test_bad_arguments(tmp_path):
    with pytest.raises(MazeTypeError, match="stack to show"):
        render.animation(MAZE, solver=BreadthFirstSolver())
    with pytest.raises(MazeTypeError, match="from a Maze"):
        save(solve(MAZE), tmp_path / "a.html")


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if os.environ.get("RATMAZE_NEEDS_BROWSER"):
        assert chromium
    elif not chromium:
        pytest.skip("there is no chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )


@pytest.fixture
def visit(browser, tmp_path):
    page, troubles = browser.new_page(), []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("request", lambda sent: sent.url.startswith("file:") or troubles.append(sent))

    def visit(html):
        (tmp_path / "page.html").write_text(html, "utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        return page.locator(".ratmaze-player")

    yield visit
    page.close()
    assert troubles == []


def shown(player):
    return player.locator(".rm-stack li").all_text_contents()[::-1]


def replayed(trace, steps):
    stack = []
    for action, position, _ in trace[:steps]:
        stack = [*stack, str(tuple(position))] if action == "push" else stack[:-1]
    return stack


@pytest.mark.parametrize(
    "maze",
    [DEAD_ENDS, MAZE.replace(diagonals="always"), Maze([[0, 0, 1, 0]])],
    ids=["dead ends", "diagonals", "no route"],
)
def test_the_player_shows_the_stack_after_any_number_of_steps(visit, maze):
    replay = render.animation(maze)
    player, trace = visit(replay.html()), replay.trace
    for steps, (action, position, _) in enumerate(trace, 1):
        player.press("ArrowRight")
        assert shown(player) == replayed(trace, steps)
        assert f"{action} {tuple(position)}" in player.get_by_role("status").text_content()
    assert ("the goal" if solve(maze) else "no route") in player.get_by_role(
        "status"
    ).text_content()
    for steps in 1, len(trace) - 1, len(trace) // 2, 0:
        player.get_by_label("Event").fill(str(steps))
        assert shown(player) == replayed(trace, steps)


def test_the_controls_of_two_players_are_apart(visit):
    replay = render.animation(DEAD_ENDS, title="<img src=x onerror=alert(1)>'\"")
    one, other = visit(replay._repr_html_() * 2).all()
    assert one.locator(".rm-title").text_content() == "<img src=x onerror=alert(1)>'\""
    for name in "Step forward", "Step forward", "Step back":
        one.get_by_role("button", name=name).click()
    assert (shown(one), shown(other)) == (replayed(replay.trace, 1), [])

    other.get_by_label("Speed").select_option("1000")
    other.get_by_role("button", name="Play").click()
    other.get_by_text("the goal").wait_for()
    assert (len(shown(one)), shown(other)) == (1, replayed(replay.trace, None))

    one.get_by_label("Speed").select_option("1")
    one.press(" ")
    one.get_by_role("button", name="Pause").click()
    assert one.get_by_role("button", name="Play").is_visible()
    one.press("End")
    assert shown(one) == shown(other)
    one.press("Home")
    assert shown(one) == []


def test_a_theme_takes_numpy_numbers():
    theme = render.Theme(path_width=np.float32(0.25), cell_size=np.int8(100))
    plain = render.Theme(path_width=0.25, cell_size=100)
    assert render.animation(MAZE, theme=theme).html() == render.animation(MAZE, theme=plain).html()
