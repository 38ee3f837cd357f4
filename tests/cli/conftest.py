import io
import shlex
import sys
import time

import pytest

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
