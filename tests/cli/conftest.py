import io
import shlex
import sys
import time
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from ratmaze._cli import main

LOOP = "S....\n.###.\nG...."


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """A function from a command line to its exit status, its output and its errors."""
    monkeypatch.chdir(tmp_path)
    for name in "FORCE_COLOR", "NO_COLOR", "TERM":
        monkeypatch.delenv(name, raising=False)

    def run(line, stdin=LOOP):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return main(shlex.split(line)), *capsys.readouterr()

    return run


@pytest.fixture
def clock(run, monkeypatch):
    """Makes the output a terminal, and gives the seconds slept, which pass at once."""
    slept = []
    for name, value in {"TERM": "xterm", "COLUMNS": "80", "LINES": "24", "NO_COLOR": "1"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda stream: stream is sys.stdout)
    monkeypatch.setattr(time, "sleep", slept.append)
    monkeypatch.setattr(time, "monotonic", lambda: sum(slept))
    return slept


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
