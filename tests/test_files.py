import io
import json
import os
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratmaze import (
    BreadthFirstSolver,
    Maze,
    MazeTypeError,
    MazeValueError,
    MissingExtraError,
    ParseError,
    RatMazeError,
    generate,
    load,
    plan_crowd,
    render,
    save,
    shortest_path,
    solve,
)
from ratmaze.testing import grids
from support.data import SHARED, needs_shared
from support.strategies import any_mazes

ANSWERS = json.loads((SHARED / "answers.json").read_text()) if SHARED.is_dir() else {}
MAZE = generate.perfect(2, 3, seed=1)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("files")


@needs_shared
@pytest.mark.parametrize("name", ANSWERS)
def test_real_files(name):
    answer = ANSWERS[name]
    try:
        maze = load(SHARED / name, **answer["options"])
    except ParseError:
        assert not answer["must_read"]
        return
    assert shortest_path(maze).steps == answer["steps"]
    if not name.startswith("images") and "encoding" not in answer["options"]:
        as_windows = (SHARED / name).read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig")
        assert load(io.BytesIO(as_windows), **answer["options"]) == maze


@given(any_mazes(extras=()) | grids().map(Maze), st.sampled_from([".txt", ".csv", ".json"]))
def test_a_saved_maze_loads_equal_or_is_refused(folder, maze, suffix):
    file = folder / f"maze{suffix}"
    plain = maze.diagonals == "never" and not maze.costs
    try:
        save(maze, file)
    except MazeValueError as error:
        advice = str(error)
        assert advice.endswith("save it as .json")
        assert suffix != ".json"
        assert not plain or not maze.goals or maze.start in (None, *maze.goals)
    else:
        assert load(file) == maze


@given(
    any_mazes(side=4, extras=()),
    st.sampled_from(["plain", "classic", "matrix", "blocks", None]),
    st.booleans(),
)
def test_a_saved_solution_loads_as_its_maze_or_not_at_all(folder, maze, style, explored):
    file, options = (folder / "a.txt", {"style": style}) if style else (folder / "a.csv", {})
    save(BreadthFirstSolver().solve(maze), file, explored=explored, **options)
    try:
        read = load(file)
    except ParseError:
        return
    assert read == maze


def test_what_is_written(tmp_path):
    def written(subject, name):
        save(subject, tmp_path / name)
        return (tmp_path / name).read_bytes().decode()

    maze = Maze([[0, 1], [0, 0]])
    assert written(maze, "a.TXT") == "S#\n.G\n"
    assert written(maze, "a.csv") == "0,1\n0,0\n"
    assert written(maze.replace(goal=(1, 0)), "a.csv") == "S,1\nG,0\n"
    assert written(solve(maze), "a.txt") == "S#\n*G\n"
    assert written(solve(maze), "a.csv") == "2,1\n2,2\n"
    assert json.loads(written(solve(maze), "a.json"))["solution"]["path"] == [
        [0, 0],
        [1, 0],
        [1, 1],
    ]
    assert load(tmp_path / "a.json") == maze


def test_a_failed_save_leaves_the_file_unchanged(tmp_path, monkeypatch):
    file = tmp_path / "maze.txt"
    file.write_text("precious")
    with pytest.raises(MazeValueError, match="diagonals"):
        save(MAZE.replace(diagonals="always"), file)

    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*maze\.txt"):
        save(MAZE, file)
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_text() == "precious"


@pytest.mark.skipif(os.name != "posix", reason="needs links and file modes")
def test_saving_keeps_links_and_permissions(tmp_path):
    file, link = tmp_path / "maze.txt", tmp_path / "link.txt"
    file.touch(0o600)
    link.symlink_to(file)
    save(MAZE, link)
    assert (link.is_symlink(), file.stat().st_mode & 0o777, load(file)) == (True, 0o600, MAZE)


def test_bad_saves(tmp_path):
    with pytest.raises(MazeValueError, match=r"'\.json'.*not '\.doc'"):
        save(MAZE, tmp_path / "maze.doc")
    with pytest.raises(MazeTypeError, match=r"style= does not apply to \.json"):
        save(MAZE, tmp_path / "maze.json", style="plain")
    with pytest.raises(MazeTypeError, match=r"\.json is saved from a Maze or Solution"):
        save([[0]], tmp_path / "maze.json")
    with pytest.raises(MazeTypeError, match="must be a path"):
        save("maze.txt", MAZE)
    with pytest.raises(FileNotFoundError, match="nowhere"):
        save(MAZE, tmp_path / "nowhere" / "maze.txt")


def test_encodings():
    data = str(MAZE).encode("utf-16")
    assert load(io.BytesIO(data), encoding="utf-16") == load(io.StringIO(str(MAZE))) == MAZE
    for stream in (
        io.BytesIO(data),
        io.BytesIO(data[2:]),
        io.TextIOWrapper(io.BytesIO(data), "utf-8"),
    ):
        with pytest.raises(ParseError, match="encoding="):
            load(stream)
    with pytest.raises(ParseError, match="line 2, column 2"):
        load(io.BytesIO(b"S.\n.\xdb"))
    with pytest.raises(MazeValueError, match="not a text encoding"):
        load(io.BytesIO(data), encoding="klingon")


def test_bad_loads(tmp_path, monkeypatch):
    with pytest.raises(MazeValueError, match="parse"):
        load("S.\n.G")
    with pytest.raises(MazeValueError, match="already open in text mode"):
        load(io.StringIO("SG"), encoding="ascii")
    with pytest.raises(MazeValueError, match="for pictures"):
        load(io.StringIO("SG"), cell_size=1)
    (tmp_path / "text.png").write_text("SG")
    with pytest.raises(ParseError, match="not a picture"):
        load(tmp_path / "text.png")
    save(MAZE, tmp_path / "maze.svg")
    with pytest.raises(ParseError, match="saved but not loaded"):
        load(tmp_path / "maze.svg")
    monkeypatch.setattr("ratmaze._formats.file_io.MAX_BYTES", 1)
    for file in tmp_path / "text.png", io.StringIO("SG"):
        with pytest.raises(ParseError, match="limit"):
            load(file)


def test_pictures_without_pillow(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    with pytest.raises(MissingExtraError, match="pip install"):
        load(io.BytesIO(b"\x89PNG"))


@given(st.binary())
def test_any_bytes_give_a_maze_or_our_error(data):
    try:
        maze = load(io.BytesIO(data))
    except RatMazeError:
        return
    assert maze.rows <= len(data)


@pytest.mark.parametrize(
    ("make", "name", "options", "message"),
    [
        (lambda: MAZE, "a.png", {"title": "x"}, r"only to \.svg, \.pdf, \.html, \.gif$"),
        (lambda: MAZE, "a.gif", {"fps": 2}, r"no option fps=; \.gif takes solver="),
        (lambda: render.animation(MAZE), "a.html", {"title": "x"}, r"title= to render\.animation"),
    ],
)
def test_an_option_in_the_wrong_place(tmp_path, make, name, options, message):
    with pytest.raises(TypeError, match=message):
        save(make(), tmp_path / name, **options)


@pytest.mark.parametrize("suffix", [".json", ".txt", ".csv"])
@pytest.mark.parametrize(
    "subject", [generate.carving(2, 2, seed=1), plan_crowd(MAZE, [((1, 1), (3, 5))])]
)
def test_a_crowd_or_a_carving_as_text_is_sent_to_a_replay(tmp_path, subject, suffix):
    with pytest.raises(MazeTypeError, match=r"render\.animation\(\).*its \.maze"):
        save(subject, tmp_path / f"a{suffix}")
