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
    ShortestPathSolver,
    generate,
    render,
    save,
)
from ratmaze.render.replay import lettering

THEME = render.Theme(cell_size=20)
TINY = Maze([[0, 0]])


def frames(maze, font=None, **options):
    gif = render.animation(maze, theme=THEME, **options).gif(font=font)
    with Image.open(io.BytesIO(gif)) as film:
        return [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(film)]


def where(frame, role):
    return np.abs(frame - ImageColor.getrgb(getattr(THEME, role))).max(axis=2) <= 8


def middle(frame, role):
    return np.argwhere(where(frame, role)).mean(axis=0)


def test_a_frame_for_each_event_with_the_rat_on_top_of_the_stack():
    maze, stack = generate.perfect(3, 4, seed=1, algorithm="prim"), []
    film = frames(maze)
    assert film[0][0, 0].tolist() == [255, 255, 255]
    origin = middle(film[0], "rat") - 20 * np.array(maze.start)
    for frame, (action, position, _) in zip(film, DepthFirstSolver().trace(maze), strict=True):
        stack = [*stack, position] if action == "push" else stack[:-1]
        assert middle(frame, "rat") == pytest.approx(origin + 20 * np.array(stack[-1]), abs=2)
        pixel = tuple((origin + 20 * np.array(position)).astype(int))
        assert where(frame, "explored")[pixel] == (action == "pop")


def test_a_search_that_is_over_waits_for_the_others():
    maze = Maze.blank(2, 3)
    solvers = [ShortestPathSolver(), BreadthFirstSolver(), AStarSolver()]
    film = frames(maze, solver=solvers)
    assert len(film) == len(solvers[1].trace(maze))
    quick, slow, _ = np.array_split(np.array(film), 3, axis=2)
    assert (quick == quick[0]).all()
    assert not (slow == slow[0]).all()


@pytest.mark.parametrize("rules", [{"wrap": "horizontal"}, {"portals": {(0, 1): (0, 4)}}])
def test_the_line_breaks_at_a_jump(rules):
    maze = Maze([[0, 0, 1, 0, 0]], goal=(0, 3), **rules)
    first, *_, last = frames(maze)
    _, col = middle(first, "rat").astype(int)
    assert where(last, "path")[:, col + 72].any()
    assert not where(last, "path")[:, col + 32 : col + 48].any()
    assert where(first, "portal").any() == ("portals" in rules)


@pytest.mark.parametrize("capacity", [2, 12])
def test_an_overflow_gets_a_frame_of_its_own(capacity):
    *earlier, last = frames(Maze.blank(1, 14), solver=DepthFirstSolver(stack=ArrayStack(capacity)))
    assert len(earlier) == capacity
    assert where(last, "rat").sum() > 5 * where(earlier[-1], "rat").sum()


def test_a_long_gif_is_thinned(tmp_path):
    save(Maze.blank(1, 500), tmp_path / "long.gif", theme=render.Theme(cell_size=1))
    with Image.open(tmp_path / "long.gif") as gif:
        assert gif.n_frames == 150


def test_a_long_title_takes_a_few_lines_and_no_more_width():
    short, long = (frames(TINY, title=title)[0].shape for title in ("A", "x" * 99 + " word" * 999))
    assert long[:2] == (short[0] + 40, short[1])


@pytest.mark.parametrize(("one", "other"), [("Лаб", "Рин"), ("迷宫", "老鼠"), ("Я é迷", "Ж é宫")])
def test_titles_in_other_scripts_are_not_boxes(one, other):
    if lettering.Lettering(14, None).missing(one + other):
        pytest.skip("the system has no font for this script")
    assert (frames(TINY, title=one)[0] != frames(TINY, title=other)[0]).any()


def test_without_a_font_the_title_is_refused_and_the_advice_works(monkeypatch):
    font = lettering._system_font("DejaVuSans.ttf", 14)
    monkeypatch.setattr(lettering, "SYSTEM_FONTS", ())
    with pytest.raises(MazeValueError, match=r"a font is needed for 'Ла'.*gif\(font="):
        frames(TINY, title="A Лаа")
    if not font:
        pytest.skip("the system has no DejaVu Sans")
    assert (frames(TINY, font.path, title="Л")[0] != frames(TINY, font.path, title="Ж")[0]).any()


def test_bad_fonts(tmp_path):
    with pytest.raises(MazeValueError, match="cannot read the font"):
        frames(TINY, font=tmp_path / "none.ttf")
    with pytest.raises(MazeTypeError, match="font must be the path"):
        frames(TINY, font=14)


def test_a_word_is_rendered_once_however_many_frames_show_it(monkeypatch):
    rendered, stamp = [], lettering._stamp
    monkeypatch.setattr(lettering, "_stamp", lambda *word: rendered.append(word) or stamp(*word))
    assert len(frames(Maze.blank(3, 9))) == 11
    assert [text for _, text in rendered].count("Stack: ") == 1
