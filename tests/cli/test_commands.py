"""``ratmaze`` with no command, ``ratmaze solve``, and how all commands report errors."""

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


def test_with_no_arguments_it_solves_a_random_maze_and_prints_its_seed(run):
    result = run("")
    seed = int(re.search(r"Found a path.*--seed (\d+)\n$", result.out)[1])
    drawing = render.text(solve(generate.scatter(solvable=True, seed=seed)), style="classic")
    assert result.status == 0
    assert result.out.splitlines()[1:-1] == drawing.splitlines()
    assert result.err == ""
    assert run(f"--seed {seed}").out == result.out


def test_colour_is_for_terminals(run, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b" not in run("solve -").out
    assert "\x1b" in run("solve --color -").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[92m" in run("").out
    assert "\x1b" not in run("solve - --color never").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("").out + run("solve -").out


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
    result = run(f"solve - {options}")
    assert result.status == 0
    assert result.out[: len(drawing)] == drawing
    assert result.err == ""


def test_json(run):
    assert json.loads(run("solve - --json --shortest").out) == {
        "found": True,
        "steps": 2,
        "cost": 2,
        "path": [[0, 0], [1, 0], [2, 0]],
    }
    result = run("solve - --json --explored", "S#G")
    assert result.status == 1
    assert json.loads(result.out)["steps"] is None
    assert json.loads(result.out)["explored"] == [[0, 0]]


def test_no_route(run):
    assert run("solve -", "S#G") == (1, "S#G\nNo route from (0, 0) to (0, 2).\n", "")


@pytest.mark.parametrize(
    ("name", "signature"),
    [("a.svg", b"<svg"), ("a.png", b"\x89PNG"), ("a.html", b"<!DOCTYPE"), ("a.gif", b"GIF")],
)
def test_the_suffix_chooses_the_format_of_a_picture(run, tmp_path, name, signature):
    assert run(f"solve - --explored -o {name}").status == 0
    assert (tmp_path / name).read_bytes().startswith(signature)


def test_a_drawing_is_saved_as_coloured_text(run, tmp_path):
    assert run("solve - -o a.txt --color").out.startswith("Found a path")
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
    result = run(line, stdin)
    assert result.status == 2
    assert result.out == ""
    assert result.err.count("\n") == 1
    assert re.match(f"ratmaze: .*{message}", result.err)


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (KeyboardInterrupt(), 130, "interrupted"),
        (MemoryError(), 2, "out of memory"),
        (OSError(5, "Input/output error"), 2, "Input/output error"),
        (UnicodeEncodeError("ascii", "█", 0, 1, ""), 2, "--style plain"),
    ],
)
def test_a_system_error_is_one_line(run, monkeypatch, error, status, message):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(ratmaze, "load", fail)
    result = run("solve -")
    assert result.status == status
    assert result.err.count("\n") == 1
    assert message in result.err


@pytest.mark.parametrize("stream", ["stdin", "stdout"])
def test_a_closed_stream_is_bad_input(run, monkeypatch, stream):
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        assert main(["solve", "-"]) == 2


def run_process(arguments, tmp_path, **options):
    command = [sys.executable, "-m", "ratmaze", *arguments.split()]
    return subprocess.run(command, cwd=tmp_path, text=True, stderr=subprocess.PIPE, **options)


def test_the_command_runs_as_a_separate_process(tmp_path):
    maze = run_process("generate", tmp_path, stdout=subprocess.PIPE).stdout
    solved = run_process("solve -", tmp_path, input=maze, stdout=subprocess.PIPE)
    assert solved.returncode == 0
    assert solved.stdout.count("Found a path") == 1
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    refused = run_process("solve - --style blocks", tmp_path, input=maze, env=ascii_only)
    assert refused.returncode == 2
    assert refused.stderr.count("\n") == 1


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
def test_a_closed_pipe_ends_the_command_quietly(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    closed = run_process("generate", tmp_path, stdout=writer)
    os.close(writer)
    assert closed.returncode == 141
    assert closed.stderr == ""


@pytest.mark.parametrize("output", ["m.csv", "./m.csv", "link.csv"])
def test_the_answer_never_replaces_the_maze(run, tmp_path, output):
    (tmp_path / "m.csv").write_text("0,0\n1,0\n")
    os.link("m.csv", "link.csv")
    result = run(f"solve m.csv -o {output}")
    assert result.status == 2
    assert (tmp_path / "m.csv").read_text() == "0,0\n1,0\n"
    assert "would replace the maze" in result.err


def test_stats_are_printed_as_text_or_json(run):
    assert run("solve - --stats").out.endswith("has 0 dead ends and a difficulty of 2.\n")
    assert json.loads(run("solve - --stats --json").out)["stats"]["steps"] == 2
    assert json.loads(run("solve - --stats --json", "S.#G").out)["stats"]["dead_ends"] == 1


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
        assert run(f"{line} --seed 1 --paper {paper} -o {name}.pdf").status == 0
    assert Path("one.pdf").read_bytes() == Path("other.pdf").read_bytes()
