import io

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence

from ratmaze import (
    ArrayStack,
    AStarSolver,
    BreadthFirstSolver,
    DepthFirstSolver,
    Maze,
    MazeTypeError,
    MazeValueError,
    RatMazeError,
    ShortestPathSolver,
    generate,
    render,
    save,
)
from ratmaze.render import fonts
from ratmaze.render.replay import gif, slides

THEME = render.Theme(cell_size=20)
TINY = Maze([[0, 0]])


def frames(maze, font=None, **options):
    data = render.animation(maze, theme=THEME, **options).gif(font=font)
    with Image.open(io.BytesIO(data)) as gif_frames:
        return [
            np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif_frames)
        ]


def pixels_of(frame, role):
    """A mask of the pixels that have the theme's colour for `role`."""
    return np.abs(frame - ImageColor.getrgb(getattr(THEME, role))).max(axis=2) <= 8


def centroid(frame, role):
    """The mean (row, col) of the pixels that have the theme's colour for `role`."""
    return np.argwhere(pixels_of(frame, role)).mean(axis=0)


def test_a_frame_for_each_event_with_the_rat_on_top_of_the_stack():
    maze = generate.perfect(3, 4, seed=1, algorithm="prim")
    stack = []
    gif_frames = frames(maze)
    assert gif_frames[0][0, 0].tolist() == [255, 255, 255]
    origin = centroid(gif_frames[0], "rat") - 20 * np.array(maze.start)
    for frame, (action, position, _) in zip(
        gif_frames, DepthFirstSolver().trace(maze), strict=True
    ):
        stack = [*stack, position] if action == "push" else stack[:-1]
        assert centroid(frame, "rat") == pytest.approx(origin + 20 * np.array(stack[-1]), abs=2)
        pixel = tuple((origin + 20 * np.array(position)).astype(int))
        assert pixels_of(frame, "explored")[pixel] == (action == "pop")


def test_a_search_that_is_over_waits_for_the_others():
    maze = Maze.blank(2, 3)
    solvers = [ShortestPathSolver(), BreadthFirstSolver(), AStarSolver()]
    gif_frames = frames(maze, solver=solvers)
    assert len(gif_frames) == len(solvers[1].trace(maze))
    quick, slow, _ = np.array_split(np.array(gif_frames), 3, axis=2)
    assert (quick == quick[0]).all()
    assert not (slow == slow[0]).all()


@pytest.mark.parametrize("rules", [{"wrap": "horizontal"}, {"portals": {(0, 1): (0, 4)}}])
def test_the_line_breaks_at_a_jump(rules):
    maze = Maze([[0, 0, 1, 0, 0]], goal=(0, 3), **rules)
    first, *_, last = frames(maze)
    row, col = centroid(first, "rat").astype(int)
    assert pixels_of(last, "path")[:, col + 72].any()
    # Over the wall there is nothing, or the dashes of a portal's arrow.
    over_the_wall = pixels_of(last, "path")[row - 1 : row + 2, col + 32 : col + 48].any(axis=0)
    assert over_the_wall.any() == ("portals" in rules)
    assert not over_the_wall.all()
    assert pixels_of(first, "portal")[row - 9 :, col + 10 : col + 30].any() == ("portals" in rules)
    assert pixels_of(first, "portal")[row - 9 :, : col - 8].any() == ("wrap" in rules)


@pytest.mark.parametrize("capacity", [2, 12])
def test_an_overflow_gets_a_frame_of_its_own(capacity):
    *earlier, last = frames(Maze.blank(1, 14), solver=DepthFirstSolver(stack=ArrayStack(capacity)))
    assert len(earlier) == capacity
    assert pixels_of(last, "rat").sum() > 5 * pixels_of(earlier[-1], "rat").sum()


def test_a_long_gif_skips_events(tmp_path):
    save(Maze.blank(1, 500), tmp_path / "long.gif", theme=render.Theme(cell_size=1))
    with Image.open(tmp_path / "long.gif") as gif_frames:
        assert gif_frames.n_frames == 150


def test_a_long_title_takes_a_few_lines_and_no_more_width():
    short, long = (frames(TINY, title=title)[0].shape for title in ("A", "x" * 99 + " word" * 999))
    assert long[:2] == (short[0] + 40, short[1])


@pytest.mark.parametrize("words", ["Café", "Żółw", "Лаб"])
def test_text_that_is_not_ascii_uses_the_system_font(dejavu, words):
    for options in {"title": words}, {"solver": {words: DepthFirstSolver()}}:
        assert (frames(TINY, **options)[0] == frames(TINY, dejavu, **options)[0]).all()


def test_without_a_font_the_words_are_refused_and_the_advice_works(dejavu, tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "_SYSTEM_FONT", "absent.ttf")
    with pytest.raises(MazeValueError, match=r"the title has 'Л'.*font="):
        frames(TINY, title="A Лаа")
    replay = render.animation(TINY, solver={"Ж": DepthFirstSolver()})
    for name in "a.gif", "a.png":
        with pytest.raises(MazeValueError, match=r"heading has 'Ж'.*font="):
            save(replay, tmp_path / name)
        save(replay, tmp_path / name, font=dejavu)
    save(TINY, tmp_path / "b.gif", title="Л", font=dejavu)
    assert (frames(TINY, dejavu, title="Л")[0] != frames(TINY, dejavu, title="Ж")[0]).any()


def slide(replay, **options):
    return np.asarray(Image.open(io.BytesIO(replay.png(**options))), int)


def test_a_slide_is_the_frame_of_its_event(tmp_path):
    replay = render.animation(Maze.blank(2, 3), theme=THEME)
    for event, frame in enumerate(frames(replay.maze), 1):
        assert centroid(slide(replay, event=event), "rat") == pytest.approx(
            centroid(frame, "rat"), abs=1
        )
    assert not pixels_of(slide(replay, event=0), "rat").any()
    save(replay, tmp_path / "end.png")
    assert (tmp_path / "end.png").read_bytes() == replay.png(event=4)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.png", {"event": 3}, "event must be from 0 to 2, not 3"),
        ("a.png", {"event": 1.5}, "event must be an integer"),
        ("a.gif", {"event": 1}, "event= does not apply to .gif, only to .png"),
        ("a.png", {"theme": THEME}, "cannot be changed"),
        ("a.svg", {}, "for this Animation, the file's suffix must be one of '.html'"),
    ],
)
def test_bad_slides(tmp_path, name, options, message):
    with pytest.raises(RatMazeError, match=message):
        save(render.animation(TINY), tmp_path / name, **options)


def test_only_a_replay_has_events(tmp_path):
    with pytest.raises(MazeTypeError, match="event= is for a replay"):
        save(TINY, tmp_path / "a.png", event=1)


def test_the_text_grows_with_the_picture():
    def height_of_the_name(cell):
        picture = slide(render.animation(Maze.blank(6, 8), theme=render.Theme(cell_size=cell)))
        dark_rows = np.flatnonzero((picture < 128).any(axis=(1, 2)))
        return np.flatnonzero(np.diff(dark_rows) > 1)[0]

    assert height_of_the_name(120) > 1.8 * height_of_the_name(28)


def test_on_terrain_a_popped_cell_gets_a_dot_and_keeps_its_shade():
    maze = Maze.blank(1, 5, costs=[[1, 9, 1, 3, 1]], goal=(0, 0)).replace(start=(0, 4))
    replay = render.animation(maze, solver=BreadthFirstSolver(), theme=render.Theme(cell_size=40))
    first, last = slide(replay, event=1), slide(replay, event=9)
    row, col = np.argwhere(pixels_of(first, "rat")).max(axis=0) - 16  # the radius of the rat
    columns = slice(col - 120, col, 40)
    assert (last[row + 19, columns] == first[row + 19, columns]).all()
    assert len({tuple(shade) for shade in last[row + 19, columns]}) == 3
    assert pixels_of(last, "rat")[row, columns].all()
    assert not pixels_of(first, "rat")[row, columns].any()
    with Image.open(io.BytesIO(replay.gif())) as gif_frames:
        gif_frames.seek(8)
        in_the_gif = np.asarray(gif_frames.convert("RGB"))[row + 19, columns]
    assert in_the_gif == pytest.approx(last[row + 19, columns], abs=8)


@pytest.mark.parametrize(
    ("solver", "event", "entries", "labels", "rests_on_the_bottom"),
    [
        (
            DepthFirstSolver(),
            3,
            ["(0, 2)", "(0, 1)", "(0, 0)"],
            ["top: push and pop", "bottom"],
            True,
        ),
        (BreadthFirstSolver(), 4, ["(0, 1)", "(1, 0)"], ["front: pop", "back: push"], False),
    ],
)
def test_a_list_has_the_next_cell_at_the_top_and_its_ends_named(
    monkeypatch, solver, event, entries, labels, rests_on_the_bottom
):
    baselines = {}
    write = fonts.Font.write

    def spy(self, draw, left, baseline, text, color):
        baselines[text] = baseline
        write(self, draw, left, baseline, text, color)

    monkeypatch.setattr(fonts.Font, "write", spy)
    render.animation(Maze.blank(2, 4), solver=solver).png(event=event)
    heights = [baselines[text] for text in (labels[0], *entries, labels[1])]
    assert heights == sorted(heights)
    gap_above, gap_below = heights[1] - heights[0], heights[-1] - heights[-2]
    assert (gap_below < gap_above) == rests_on_the_bottom


@pytest.mark.parametrize(
    ("maze", "cell_size", "solvers", "kinds"),
    [
        (Maze.blank(30, 30), 1000, 1, ["gif", "png"]),
        (TINY, 100_000, 1, ["gif", "png"]),
        (Maze.blank(30, 30), 100, 12, ["gif", "png"]),
        (Maze.blank(30, 30), 200, 1, ["gif"]),
        (Maze.blank(1, 1200), 60, 1, ["gif"]),
    ],
)
def test_a_picture_past_the_limit_is_refused_before_it_is_made(
    monkeypatch, maze, cell_size, solvers, kinds
):
    theme = render.Theme(cell_size=cell_size)
    replay = render.animation(maze, solver=[DepthFirstSolver()] * solvers, theme=theme)
    monkeypatch.setattr(slides.Slides, "at", lambda *_: pytest.fail("it began to draw"))
    for kind in kinds:
        with pytest.raises(MazeValueError, match=r"past the limit.*smaller Theme\.cell_size"):
            getattr(replay, kind)()


def test_a_gif_with_large_frames_has_fewer_frames(monkeypatch):
    height, width, _ = frames(Maze.blank(1, 20))[0].shape
    monkeypatch.setattr(gif, "_MAX_PIXELS_IN_ALL_FRAMES", 5 * width * height)
    assert len(frames(Maze.blank(1, 20))) == 5


def test_bad_fonts(tmp_path):
    with pytest.raises(MazeValueError, match="cannot read the font"):
        frames(TINY, font=tmp_path / "none.ttf")
    with pytest.raises(MazeTypeError, match="font must be the path"):
        frames(TINY, font=14)


def test_a_word_is_rendered_once_however_many_frames_show_it(monkeypatch):
    rendered = []
    render_text = fonts._render

    def spy(font, text):
        rendered.append(text)
        return render_text(font, text)

    monkeypatch.setattr(fonts, "_render", spy)
    assert len(frames(Maze.blank(3, 9))) == 11
    assert rendered.count("Stack: ") == 1


def test_where_cells_are_too_small_for_dots_the_popped_ones_are_striped():
    maze = Maze.from_costs([[1, 9] * 15] * 30)
    replay = render.animation(maze, solver=BreadthFirstSolver(), theme=render.Theme(cell_size=3))
    added = pixels_of(slide(replay), "rat").sum() - pixels_of(slide(replay, event=1), "rat").sum()
    assert added == pytest.approx(30 * 30 * 3**2 / 3, rel=0.1)


@pytest.mark.parametrize("width", range(9, 20))
def test_a_line_is_not_broken_inside_a_position(width):
    text = "move down to (12, 11), the goal (3, 4)."
    lines = fonts.wrapped(text, width, len)
    assert " ".join(lines) == text
    assert all(line.count("(") == line.count(")") for line in lines)
