"""The player, in Chromium."""

import html
import io
import os
import re
import shutil
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image, ImageColor

from ratmaze import (
    ArrayStack,
    AStarSolver,
    BreadthFirstSolver,
    DepthFirstSolver,
    Maze,
    ShortestPathSolver,
    Solution,
    Walk,
    explore,
    generate,
    plan_crowd,
    render,
)
from ratmaze.render.raster import paint
from ratmaze.render.replay.board import Board

CLASSIC = generate.scatter(solvable=True, seed=3)
DEAD_ENDS = generate.perfect(4, 5, seed=1, algorithm="prim")
BUILT_IN = [DepthFirstSolver(), BreadthFirstSolver(), AStarSolver()]
PHONE, LAPTOP = {"width": 390, "height": 664}, {"width": 1366, "height": 650}
PROJECTOR = {"width": 1280, "height": 720}

# Moves the slider to each time, and reads the texts of every panel.
READ_AT = """(host, times) => times.map((time) => {
  const slider = host.shadowRoot.querySelector(".rm-slider");
  slider.value = time;
  slider.dispatchEvent(new Event("input"));
  return [...host.shadowRoot.querySelectorAll(".rm-panel")].map((panel) =>
    ["li", ".rm-frontier:not([hidden]) .rm-list-heading", ".rm-counts", ".rm-caption-text"]
      .map((part) => [...panel.querySelectorAll(part)].map((x) => x.textContent).join(" ")));
})"""
# What a documentation site does to each text that holds a word which was searched for.
HIGHLIGHT = """() => {
  const [walker, texts] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    const at = text.data.search(/maze|stack/i);
    if (at < 0) continue;
    const word = text.splitText(at);
    word.splitText(4);
    const span = document.createElement("span");
    word.replaceWith(span);
    span.append(word);
  }
}"""


@pytest.fixture(scope="module")
def page():
    """One tab for all the tests, since opening a tab takes longer than loading a page in it."""
    chromium = shutil.which("chromium")
    if os.environ.get("RATMAZE_NEEDS_BROWSER"):
        assert chromium
    elif not chromium:
        pytest.skip("there is no chromium")
    flags = ["--disable-background-networking"]
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page()
        page.set_default_timeout(10_000)
        yield page


@pytest.fixture
def visit(page, tmp_path):
    """A function that loads markup. The test fails on a script error or a network request."""
    problems = []

    def on_error(error):
        problems.append(error)

    def on_request(request):
        if not request.url.startswith("file:"):
            problems.append(request)

    def visit(markup, size=LAPTOP, name="page.html"):
        (tmp_path / name).write_text(markup, "utf-8-sig")
        if page.viewport_size != size:
            page.set_viewport_size(size)
        page.goto((tmp_path / name).as_uri())
        return page.locator(".ratmaze-player")

    page.on("pageerror", on_error)
    page.on("request", on_request)
    yield visit
    page.remove_listener("pageerror", on_error)
    page.remove_listener("request", on_request)
    page.mouse.move(0, 0)  # otherwise it could hover over something in the next test
    assert problems == []


def list_entries(player):
    return player.locator(".rm-list li").all_text_contents()


def box(player, part):
    return player.locator(f".rm-{part}").first.bounding_box()


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def centre_of_cell(player, row, col):
    """Where a cell is, according to the numbers in the margin."""
    across = player.locator(".numbers").get_by_text(str(col), exact=True).last.bounding_box()
    down = player.locator(".numbers").get_by_text(str(row), exact=True).first.bounding_box()
    return centre(across)[0], centre(down)[1]


def screenshot(player, part):
    return Image.open(io.BytesIO(player.locator(f".rm-{part}").first.screenshot())).convert("RGB")


def written_on_canvas(player, time):
    """The texts that are drawn when the player goes to a time, and is then resized."""
    player.evaluate(READ_AT, [time])
    player.evaluate("""() => {
      window.written = [];
      CanvasRenderingContext2D.prototype.fillText = (text) => written.push(String(text));
    }""")
    size = player.page.viewport_size
    player.page.set_viewport_size(size | {"height": size["height"] + 1})
    return player.page.wait_for_function("written.length && written").json_value()


class RepeatsEachEvent:
    """A priority queue of the user's own, which holds each cell twice."""

    solve = BUILT_IN[2].solve

    def trace(self, maze):
        return [event for event in BUILT_IN[2].trace(maze) for _ in range(2)]


class HasNoTrace:
    """A solver that gives only its explored cells, in an order that jumps around."""

    def solve(self, maze):
        solution = BreadthFirstSolver().solve(maze)
        return Solution(maze, solution.path, explored=sorted(solution.explored, reverse=True))


@pytest.mark.parametrize(
    "maze",
    [
        DEAD_ENDS,
        Maze([[0, 0, 1, 0]]),
        Maze([[0]]),
        generate.scatter(5, 6, seed=4).replace(
            diagonals="always", wrap="both", costs=[[1, 5, 2, 9, 1, 3]] * 5, goal=(2, 3)
        ),
        Maze([[0, 0, 1, 0], [0, 0, 1, 0]], portals={(1, 0): (0, 3)}, directions="LDR"),
    ],
    ids=["dead ends", "no route", "one cell", "wrap", "portal"],
)
def test_the_player_shows_every_moment_of_the_timeline(visit, maze):
    solvers = [
        *BUILT_IN,
        AStarSolver(estimate=lambda position: 0),
        HasNoTrace(),
        RepeatsEachEvent(),
        ShortestPathSolver(),
        DepthFirstSolver(stack=ArrayStack(3)),
    ]
    assert_shows_every_moment(visit, render.animation(maze, solver=solvers))


def assert_shows_every_moment(visit, replay):
    """Compare the texts of the player with those of Python's timelines, at every time."""
    times = range(1, max(timeline.end for timeline in replay._timelines) + 1)
    player = visit(replay.html())
    player.evaluate("host => host.style.display = 'none'")  # so that no time is spent on layout
    shown = player.evaluate(READ_AT, list(times)[::-1])[::-1]
    for index, timeline in enumerate(replay._timelines):
        assert [panels[index] for panels in shown] == [
            [
                " ".join(timeline.list_entries(moment, 1000)),
                timeline.list_heading(moment),
                moment.counts,
                moment.caption,
            ]
            for moment in timeline.moments(times)
        ]


WALK = explore(DEAD_ENDS, "left-hand")
JUMPS = Maze([[0, 0, 1, 0]] * 2, portals={(0, 1): (0, 3)}, wrap="horizontal", diagonals="always")
TRIPS = [((0, 0), (2, 3)), ((2, 3), (0, 0)), ((1, 1), (1, 1))]


@pytest.mark.parametrize(
    ("subjects", "fog"),
    [
        ([WALK, Walk(DEAD_ENDS, [(1, 1)])], True),
        ([Walk(JUMPS, [(0, 0), (1, 1), (0, 1), (0, 1), (0, 3), (0, 0), (1, 3)])], False),
        (
            [generate.carving(3, 3, seed=1, algorithm=name) for name in ("backtracker", "wilson")],
            False,
        ),
        ([plan_crowd(Maze.blank(3, 4), TRIPS)], False),
    ],
    ids=["walks", "jumps", "carvings", "crowd"],
)
def test_the_player_shows_every_moment_of_walks_carvings_and_crowds(visit, subjects, fog):
    assert_shows_every_moment(visit, render.animation(subjects, fog=fog))


@pytest.mark.parametrize(
    ("subject", "fog", "walls"),
    [(WALK, True, "thick"), (generate.carving(4, 5, seed=1), False, "thin")],
    ids=["fog", "carving"],
)
def test_the_player_draws_the_cells_as_a_slide_does(visit, subject, fog, walls):
    replay = render.animation(subject, fog=fog, walls=walls)
    [timeline], [layout] = replay._timelines, replay._layouts()
    player = visit(replay.html())
    for time in timeline.end, timeline.end // 2:
        player.evaluate(READ_AT, [time])
        ours = paint(Board(layout, timeline).scene(next(timeline.moments([time]))))
        theirs = screenshot(player, "maze").resize(ours.size, Image.Resampling.BOX)
        # Edges, letters and the rat differ a little, so compare the means of small blocks.
        one, other = (
            np.asarray(picture.reduce(layout.cell // 2), int) for picture in (ours, theirs)
        )
        assert (np.abs(one - other).max(axis=2) > 30).mean() < 0.02


def test_the_rat_faces_where_it_goes_and_each_cell_has_its_count(visit):
    walk = Walk(Maze.blank(2, 3), [(0, 0), (0, 1), (0, 0), (1, 0)])
    player = visit(render.animation(walk).html())
    for time, degrees in (1, 0), (2, 180), (3, 90):
        player.evaluate(READ_AT, [time])
        assert player.locator(".rm-rat svg").evaluate("x => x.style.rotate") == f"{degrees}deg"
    assert written_on_canvas(player, 3) == ["2", "1", "1"]


def test_each_unit_of_a_crowd_is_on_its_cell_with_its_number(visit):
    crowd = plan_crowd(Maze.blank(3, 4), TRIPS)
    player = visit(render.animation(crowd).html())
    player.evaluate(READ_AT, [2])
    units = player.locator(".rm-unit")
    assert units.all_text_contents() == ["0", "1", "2"]
    for unit, position in zip(units.all(), crowd.positions_at(2), strict=True):
        assert centre(unit.bounding_box()) == pytest.approx(
            centre_of_cell(player, *position), abs=4
        )


@pytest.mark.parametrize("rules", [{"wrap": "horizontal"}, {"portals": {(0, 1): (0, 4)}}])
def test_the_line_breaks_at_a_jump(visit, rules):
    maze = Maze([[0, 0, 1, 0, 0]], goal=(0, 3), **rules)
    player = visit(render.animation(maze, solver=BUILT_IN[:2]).html())
    player.press("End")
    assert player.locator("g.portal").count() > 0 or "wrap" in rules
    assert bool(player.locator(".rm-arrows").last.get_attribute("d")) == ("portals" in rules)
    for picture in player.locator(".rm-maze").all():
        image = Image.open(io.BytesIO(picture.screenshot())).convert("RGB")
        blue = ImageColor.getrgb(render.Theme().path)
        middle, below = image.width // 2, image.height // 2 + 12
        cell = image.width / 6.5  # the margins take about a cell and a half
        assert image.getpixel((middle, below)) != blue
        assert image.getpixel((middle + 1.6 * cell, below)) == blue


def test_the_controls_of_two_players_are_independent(visit):
    replay = render.animation(DEAD_ENDS, title="<img src=x onerror=alert(1)>'\"</script>")
    one, other = visit(replay._repr_html_() * 2).all()
    assert one.locator(".rm-title").text_content() == "<img src=x onerror=alert(1)>'\"</script>"
    for name in "Step forward", "Step forward", "Step back":
        one.get_by_role("button", name=name).click()
    assert list_entries(one) == ["(0, 1)"]
    assert list_entries(other) == []

    other.get_by_label("Speed").select_option("1000")
    other.get_by_role("button", name="Play").click()
    other.get_by_role("status").get_by_text("the goal").wait_for()
    assert len(list_entries(one)) == 1
    assert len(list_entries(other)) == replay.trace[-1].depth

    one.get_by_label("Speed").select_option("1")
    one.press(" ")
    one.get_by_role("button", name="Pause").click()
    assert one.get_by_role("button", name="Play").is_visible()
    one.press("End")
    assert list_entries(one) == list_entries(other)
    one.press("Home")
    assert list_entries(one) == []


def test_pointing_at_an_entry_marks_the_cell_with_its_numbers(visit):
    player = visit(render.animation(DEAD_ENDS).html())
    player.press("End")
    assert not player.locator(".rm-ring").is_visible()
    entry = player.locator("li").nth(4)
    entry.hover()
    row, col = map(int, re.findall(r"\d+", entry.text_content()))
    assert centre(box(player, "ring")) == pytest.approx(centre_of_cell(player, row, col), abs=2)


def test_a_fixed_stack_has_its_slots_and_shows_the_push_that_it_refused(visit):
    solver = DepthFirstSolver(stack=ArrayStack(4))
    player = visit(render.animation(DEAD_ENDS, solver=solver).html())
    assert not player.locator(".rm-refused").is_visible()
    empty = box(player, "list")["height"]
    player.press("End")
    assert empty == pytest.approx(4 * player.locator("li").first.bounding_box()["height"], abs=20)
    assert player.locator(".rm-refused").is_visible()


def test_on_a_phone_the_maze_fills_the_width_and_the_controls_fit_a_finger(visit):
    player = visit(render.animation(CLASSIC).html(), PHONE)
    player.press("End")
    assert box(player, "maze")["width"] > 350
    assert box(player, "rat")["width"] >= 12
    for control in "back", "play", "forward", "speed", "slider":
        assert min(box(player, control)["width"], box(player, control)["height"]) >= 44
    assert player.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_phone_enlarges_a_wide_maze_and_follows_the_rat(visit):
    player = visit(render.animation(CLASSIC).html(), PHONE)
    frame = box(player, "frame")
    assert frame["width"] * frame["height"] > 0.45 * PHONE["width"] * PHONE["height"]
    for key in "End", "Home", "ArrowRight":
        player.press(key)
        if key != "Home":
            assert 0 < centre(box(player, "rat"))[0] - frame["x"] < frame["width"]
    player.get_by_role("button", name="Fit").click()
    assert box(player, "maze")["width"] == pytest.approx(frame["width"], abs=1)
    assert not player.locator(".numbers").is_visible()


@pytest.mark.parametrize("shape", [(20, 30), (16, 16)])
def test_a_phone_shows_the_costs_and_much_of_a_priority_queue(visit, shape):
    rows, cols = shape
    costs = [[1 + (row * 7 + col * col) % 9 for col in range(cols)] for row in range(rows)]
    replay = render.animation(Maze.from_costs(costs, diagonals="always"), solver=BUILT_IN[2])
    player = visit(replay.html(), PHONE)
    assert written_on_canvas(player, replay._end // 2) == [
        str(value) for row in costs for value in row
    ]
    entries_in_view = """list => [...list.children].filter((entry) =>
      entry.getBoundingClientRect().bottom <= list.getBoundingClientRect().bottom).length"""
    assert player.locator(".rm-list").evaluate(entries_in_view) >= 8
    assert player.evaluate("document.documentElement.scrollHeight") <= PHONE["height"] + 1


def test_a_list_shows_its_focus_and_uses_home_and_end_to_scroll(visit):
    player = visit(render.animation(CLASSIC).html())
    player.press("End")
    stack, time = player.locator(".rm-list"), player.get_by_label("Event").input_value()
    player.get_by_label("Event").press("Tab")
    assert stack.evaluate("x => getComputedStyle(x).outline") == "rgb(11, 111, 194) solid 3px"
    stack.press("End")
    player.page.wait_for_function("list => list.scrollTop", arg=stack.element_handle())
    stack.press("Home")
    assert player.get_by_label("Event").input_value() == time


def test_holding_space_plays_once(visit):
    player = visit(render.animation(CLASSIC).html())
    player.get_by_label("Speed").select_option("1")
    for _ in range(4):  # all but the first are repeats
        player.page.keyboard.down(" ")
        assert player.locator(".rm-play").text_content() == "Pause"
    player.page.keyboard.up(" ")


@pytest.mark.parametrize("size", [PROJECTOR, {"width": 1920, "height": 1080}])
def test_a_stack_and_a_queue_name_their_ends(visit, size):
    player = visit(render.animation(DEAD_ENDS, solver=BUILT_IN[:2]).html(), size)
    ends = player.locator(".rm-first-end:visible, .rm-last-end:visible").all_text_contents()
    assert ends == ["top: push and pop", "bottom", "front: pop", "back: push"]


def test_a_pages_highlighter_does_not_change_the_player(visit):
    player = visit(render.animation(DEAD_ENDS)._repr_html_())
    player.press("End")
    before = player.screenshot()
    player.evaluate(HIGHLIGHT)
    assert player.screenshot() == before


@pytest.mark.parametrize("solver", [BUILT_IN[0], BUILT_IN])
def test_a_short_window_shows_play_and_all_of_the_maze(visit, solver):
    maze = generate.perfect(20, 20, seed=1)
    player = visit(render.animation(maze, solver=solver, title="Tall").html())
    assert box(player, "play")["y"] + box(player, "play")["height"] <= LAPTOP["height"]
    assert player.evaluate("document.documentElement.scrollHeight") <= LAPTOP["height"]


def test_the_keys_work_without_a_click_only_on_a_saved_page(visit):
    replay = render.animation(DEAD_ENDS)
    for markup, entries in (replay.html(), ["(0, 1)"]), (replay._repr_html_(), []):
        player = visit(markup)
        assert ("click" in player.get_by_role("status").text_content()) == (not entries)
        player.page.keyboard.press("ArrowRight")
        assert list_entries(player) == entries


def test_on_a_projector_it_fills_the_window_and_lists_the_whole_stack(visit):
    player = visit(render.animation(Maze.blank(6, 17)).html(), PROJECTOR)
    player.press("End")
    assert box(player, "maze")["width"] > 1000
    assert player.locator(".numbers text").first.bounding_box()["height"] > 20
    assert len(list_entries(player)) == 22
    assert player.locator(".rm-list").evaluate("list => list.scrollHeight == list.clientHeight")


@pytest.mark.parametrize("maze", [DEAD_ENDS, CLASSIC], ids=["square", "wide"])
def test_a_phone_shows_three_searches_clear_of_the_controls(visit, maze):
    player = visit(render.animation(maze, solver=BUILT_IN).html(), PHONE)
    player.press("End")
    controls = box(player, "controls")
    assert box(player, "panel")["y"] >= controls["y"] + controls["height"]
    assert player.evaluate("document.documentElement.scrollHeight") <= PHONE["height"]


def test_the_keys_still_work_after_the_mouse(visit):
    player = visit(render.animation(DEAD_ENDS)._repr_html_())
    speed, keys = player.get_by_label("Speed"), player.page.keyboard
    speed.focus()
    speed.select_option("1")
    keys.press("ArrowRight")
    assert speed.input_value() == "1"
    assert len(list_entries(player)) == 1
    player.get_by_role("button", name="Step forward").press(" ")
    assert len(list_entries(player)) == 2
    player.get_by_role("button", name="Step back").click()
    keys.press(" ")
    assert player.get_by_role("button", name="Pause").is_visible()


def test_a_list_under_the_maze_scrolls_by_keys(visit):
    player = visit(render.animation(Maze.blank(40, 40, goal=(1, 0))).html(), PHONE)
    player.press("End")
    assert box(player, "list")["y"] > box(player, "maze")["y"] + box(player, "maze")["height"]
    player.locator(".rm-list").press("ArrowDown")
    player.page.wait_for_function(
        "list => list.scrollTop", arg=player.locator("ol").element_handle()
    )


def test_terrain_edges_and_portals_have_markers_and_a_key(visit):
    maze = Maze([[0, 0, 0]], costs=[[1, 7, 2]], wrap="horizontal", portals={(0, 1): (0, 0)})
    player = visit(render.animation(maze, solver=BUILT_IN[2]).html())
    assert written_on_canvas(player, 1) == ["1", "7", "2"]
    assert player.locator(".wrap").is_visible()
    assert player.locator(".rm-key span").all_text_contents() == [
        *("Popped", "Waiting", "Path", "3+4=7 is cost so far + estimate to a goal."),
        "Entering a cell costs 1 to 7; darker costs more.",
        "Dashed edges wrap around.",
        "Portals lead from (0, 1) to (0, 0).",
    ]


def test_the_top_of_the_stack_comes_back_into_view(visit):
    player = visit(render.animation(CLASSIC).html())
    player.press("End")
    assert player.locator(".rm-list").evaluate("list => (list.scrollTop = 500, list.scrollTop)")
    player.press("ArrowLeft")
    assert player.locator("li").first.bounding_box()["y"] >= box(player, "list")["y"]


def test_the_slider_agrees_with_the_replay_after_going_back(visit):
    player = visit(render.animation(Maze.blank(1, 9)).html())
    player.get_by_label("Event").fill("5")
    visit("<p>Elsewhere</p>", name="other.html")
    player.page.go_back()
    assert player.get_by_label("Event").input_value() == str(len(list_entries(player)))


def test_a_long_title_stays_in_the_card(visit):
    player = visit(render.animation(DEAD_ENDS, title="x" * 300).html(), PHONE)
    assert player.locator(".rm-title").evaluate("title => title.scrollWidth") < PHONE["width"]


class Sanitiser(HTMLParser):
    """Does what nbconvert does: keeps a few tags and their classes, and shows others as text."""

    kept = ""

    def handle_starttag(self, tag, attributes):
        is_safe = tag in ("div", "pre")
        safe = f'<{tag} class="{dict(attributes).get("class")}">'
        self.kept += safe if is_safe else html.escape(self.get_starttag_text())

    def handle_endtag(self, tag):
        self.kept += f"</{tag}>" if tag in ("div", "pre") else html.escape(f"</{tag}>")

    def handle_data(self, data):
        self.kept += html.escape(data)


def test_a_sanitised_replay_shows_its_last_moment_as_text_and_hides_the_script(visit):
    sanitiser = Sanitiser()
    sanitiser.feed(render.animation(Maze([[0, 0], [1, 0]]), title="Look")._repr_html_())
    jupyter = "<style>.lm-Widget.lm-mod-hidden { display: none }</style>"
    text = visit(jupyter + sanitiser.kept).page.inner_text("body")
    assert re.match(r"Look\s+S ••.*\n██@ ", text)
    assert "2 steps, cost 2" in text
    assert text.strip().endswith("trust the notebook.")


def test_the_gauge_turns_red_when_the_stack_overflows(visit):
    solver = DepthFirstSolver(stack=ArrayStack(3))
    player = visit(render.animation(Maze.blank(1, 9), solver=solver).html())
    for time in 3, 4, 3:
        player.evaluate(READ_AT, [time])
        gauge = Image.open(io.BytesIO(player.locator(".rm-gauge").screenshot())).convert("RGB")
        red, green, _ = gauge.getpixel((gauge.width // 2, gauge.height // 2))
        assert (red > green) == (time == 4)
