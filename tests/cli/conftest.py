import io
import shlex
import sys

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
