import io
import shlex
import sys
import time
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from PIL import Image, ImageDraw

from ratmaze._cli import main

LOOP = "S....\n.###.\nG...."


class Result(NamedTuple):
    """The exit status of a command, and what it wrote to standard output and standard error."""

    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """A function that runs a command line in an empty folder. By default, its input is LOOP."""
    monkeypatch.chdir(tmp_path)
    for name in "FORCE_COLOR", "NO_COLOR", "TERM":
        monkeypatch.delenv(name, raising=False)

    def run(line, stdin=LOOP):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main(shlex.split(line))
        captured = capsys.readouterr()
        return Result(status, captured.out, captured.err)

    return run


@pytest.fixture
def fake_terminal(run, monkeypatch):
    """Make standard output a terminal of 80 by 24 characters, with a fake clock.

    `time.sleep` returns at once, and appends its seconds to `sleeps`.
    """
    sleeps = []
    for name, value in {"TERM": "xterm", "COLUMNS": "80", "LINES": "24", "NO_COLOR": "1"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda stream: stream is sys.stdout)
    monkeypatch.setattr(time, "sleep", sleeps.append)
    monkeypatch.setattr(time, "monotonic", lambda: sum(sleeps))
    return SimpleNamespace(sleeps=sleeps)


@pytest.fixture
def mask_files(monkeypatch, tmp_path):
    """Put pictures for --mask in the working folder: two good ones, a blank and a damaged one."""
    monkeypatch.chdir(tmp_path)
    oval = Image.new("RGBA", (120, 60))
    ImageDraw.Draw(oval).ellipse((0, 0, 119, 59), "red")
    oval.save("oval.png")
    oval.rotate(90, expand=True).save("tall.png")
    Image.new("L", (9, 9), "white").save("blank.png")
    Path("broken.png").write_bytes(Path("oval.png").read_bytes()[:60])
