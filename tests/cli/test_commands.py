import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ratmaze
from ratmaze import Stats, generate, render, solve
from ratmaze._cli import main, solving

LOOP = "S....\n.###.\nG...."


def test_no_arguments_is_the_classic_program(run):
    status, out, err = run("")
    seed = int(re.search(r"Found a path.*--seed (\d+)\n$", out)[1])
    drawing = render.text(solve(generate.scatter(solvable=True, seed=seed)), style="classic")
    assert (status, out.splitlines()[1:-1], err) == (0, drawing.splitlines(), "")
    assert run(f"--seed {seed}")[1] == out


def test_colour_is_for_terminals(run, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b" not in run("solve -")[1]
    assert "\x1b" in run("solve --color -")[1]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[92m" in run("")[1]
    assert "\x1b" not in run("solve - --color never")[1]
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("")[1] + run("solve -")[1]


@pytest.mark.parametrize(
    ("options", "drawing"),
    [
        ("", "S****\n.###*\nG****\nFound a path: 10 steps from (0, 0) to (2, 0).\n"),
        ("--shortest", "S....\n*###.\nG....\n"),
        ("--shortest --explored", "Soo..\n*###.\nG....\n"),
        ("--start 0,4 --goal 0,0 --goal 2,3 --shortest", "G...S\n.###*\n...G*\n"),
        ("--start 0,1 --diagonals always --shortest", ".S...\n*###.\nG....\n"),
        ("--style matrix", "* * * * *\n0 1 1 1 *\n"),
        ("--start-mark G --goal-mark S,", "G****\n.###*\nS****\n"),
    ],
)
def test_solve(run, options, drawing):
    status, out, err = run(f"solve - {options}")
    assert (status, out[: len(drawing)], err) == (0, drawing, "")


def test_json(run):
    assert json.loads(run("solve - --json --shortest")[1]) == {
        "found": True,
        "steps": 2,
        "cost": 2,
        "path": [[0, 0], [1, 0], [2, 0]],
    }
    status, out, _ = run("solve - --json --explored", "S#G")
    assert (status, json.loads(out)["steps"], json.loads(out)["explored"]) == (1, None, [[0, 0]])


def test_no_route(run):
    assert run("solve -", "S#G") == (1, "S#G\nNo route from (0, 0) to (0, 2).\n", "")


@pytest.mark.parametrize(
    ("name", "opening"),
    [("a.svg", b"<svg"), ("a.png", b"\x89PNG"), ("a.html", b"<!DOCTYPE"), ("a.gif", b"GIF")],
)
def test_pictures(run, tmp_path, name, opening):
    assert run(f"solve - --explored -o {name}")[0] == 0
    assert (tmp_path / name).read_bytes().startswith(opening)


def test_output(run, tmp_path):
    assert run("solve - -o a.txt --color")[1].startswith("Found a path")
    assert (tmp_path / "a.txt").read_text() == render.text(solve(LOOP), color=True) + "\n"


@pytest.mark.parametrize(
    ("line", "stdin", "message"),
    [
        ("solve missing.txt", "", "missing.txt: No such file"),
        ("solve -", "R#\n.C", "<stdin>: line 1.*--wall '#' .* --goal-mark SYMBOLS$"),
        ("solve -", "S**\n..G", "--wall '[*]' or --open '[*].'$"),
        ("solve -", "10", "--start R,C or, if 1 means open in your grid, read it with --wall 0"),
        ("solve -", "S\0", "--encoding utf-16"),
        ("solve - --cell-size 3", LOOP, "--cell-size is for pictures"),
        ("solve - --start 9", LOOP, "--start: '9' is not a row and a column"),
        ("solve - --start 1,1", LOOP, "on a wall"),
        ("solve - --json --style plain", LOOP, "--style does not apply"),
        ("solve - --walls thin", LOOP, "--walls needs -o"),
        ("solve - -o a.json --style plain", LOOP, "--style does not apply to .json"),
        ("--seed 1 solve -", LOOP, "--seed does not apply"),
        ("generate caves --density 0.1", "", "--density does not apply to caves"),
        ("generate prim big", "", "not a size"),
        ("generate prim 3 --size 3", "", "--size is given twice"),
        ("generate prim 99999", "", "limit"),
        ("generate cave", "", "not one of perfect"),
        ("solve - -o ''", LOOP, "suffix"),
        ("frobnicate", "", "invalid choice"),
    ],
)
def test_bad_input_is_one_line_and_status_2(run, line, stdin, message):
    status, out, err = run(line, stdin)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert re.match(f"ratmaze: .*{message}", err)


@pytest.mark.parametrize(
    ("trouble", "status", "message"),
    [
        (KeyboardInterrupt(), 130, "interrupted"),
        (MemoryError(), 2, "out of memory"),
        (OSError(5, "Input/output error"), 2, "Input/output error"),
        (UnicodeEncodeError("ascii", "█", 0, 1, ""), 2, "--style plain"),
    ],
)
def test_a_system_error_is_one_line(run, monkeypatch, trouble, status, message):
    def fail(*_, **__):
        raise trouble

    monkeypatch.setattr(ratmaze, "load", fail)
    result = run("solve -")
    assert (result[0], result[2].count("\n")) == (status, 1)
    assert message in result[2]


@pytest.mark.parametrize("stream", ["stdin", "stdout"])
def test_a_closed_stream(run, monkeypatch, stream):
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        assert main(["solve", "-"]) == 2


def process(arguments, tmp_path, **options):
    command = [sys.executable, "-m", "ratmaze", *arguments.split()]
    return subprocess.run(command, cwd=tmp_path, text=True, stderr=subprocess.PIPE, **options)


def test_as_a_process(tmp_path):
    maze = process("generate", tmp_path, stdout=subprocess.PIPE).stdout
    solved = process("solve -", tmp_path, input=maze, stdout=subprocess.PIPE)
    assert (solved.returncode, solved.stdout.count("Found a path")) == (0, 1)
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    refused = process("solve - --style blocks", tmp_path, input=maze, env=ascii_only)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
def test_a_closed_pipe(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    closed = process("generate", tmp_path, stdout=writer)
    os.close(writer)
    assert (closed.returncode, closed.stderr) == (141, "")


@pytest.mark.parametrize("output", ["m.csv", "./m.csv", "link.csv"])
def test_the_answer_never_replaces_the_maze(run, tmp_path, output):
    (tmp_path / "m.csv").write_text("0,0\n1,0\n")
    os.link("m.csv", "link.csv")
    status, _, err = run(f"solve m.csv -o {output}")
    assert (status, (tmp_path / "m.csv").read_text()) == (2, "0,0\n1,0\n")
    assert "would replace the maze" in err


def test_stats(run):
    assert run("solve - --stats")[1].endswith("has 0 dead ends and a difficulty of 2.\n")
    assert json.loads(run("solve - --stats --json")[1])["stats"]["steps"] == 2
    assert json.loads(run("solve - --stats --json", "S.#G")[1])["stats"]["dead_ends"] == 1


def test_the_wording_of_stats():
    assert solving.describe_stats(Stats(12, 1, 3, 4, 30)) == (
        "A shortest path has 12 steps, 1 turn and 3 forks. "
        "The maze has 4 dead ends and a difficulty of 30."
    )
    no_route = Stats(None, None, None, 1, None)
    assert solving.describe_stats(no_route) == "The maze has 1 dead end."


@pytest.mark.parametrize("line", ["generate 3x3", "book 1"])
def test_paper_may_be_in_capitals(run, line):
    for name, paper in ("one", "letter"), ("other", "LETTER"):
        assert run(f"{line} --seed 1 --paper {paper} -o {name}.pdf")[0] == 0
    assert Path("one.pdf").read_bytes() == Path("other.pdf").read_bytes()
