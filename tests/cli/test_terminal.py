"""Colour, the progress message, and errors on a terminal."""

import io
import os
import subprocess
import sys
import threading

import pytest

from ratmaze._cli import terminal


@pytest.mark.parametrize(
    ("environment", "is_terminal", "colored"),
    [
        ({}, True, True),
        ({"TERM": "dumb"}, True, False),
        ({"FORCE_COLOR": "1"}, False, True),
        ({"FORCE_COLOR": "0"}, False, True),
        ({"FORCE_COLOR": ""}, False, False),
        ({"FORCE_COLOR": "1", "TERM": "dumb"}, True, True),
        ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, True, False),
    ],
)
def test_colour_follows_the_environment(run, monkeypatch, environment, is_terminal, colored):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    assert ("\x1b" in run("solve -").out) == colored


@pytest.mark.parametrize("is_terminal", [True, False])
def test_long_work_shows_progress_only_on_a_terminal(monkeypatch, is_terminal):
    class Screen(io.StringIO):
        def isatty(self):
            return is_terminal

        def flush(self):
            shown.set()

    shown = threading.Event()
    screen = Screen()
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(terminal, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(terminal, "_SECONDS_PER_UPDATE", 0.001)
    with terminal.progress("Carving"):
        shown.wait(30 if is_terminal else 0.02)
    text = screen.getvalue()
    if is_terminal:
        assert text.startswith("\rCarving... ")
        assert text.endswith(" \r")  # the message is erased
    else:
        assert not text


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")
@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_an_error_that_cannot_be_printed_is_still_bad_input(redirection):
    line = f"'{sys.executable}' -m ratmaze solve no-such-file.txt {redirection}"
    finished = subprocess.run(line, shell=True, stdout=subprocess.PIPE)
    assert finished.returncode == 2
    assert finished.stdout == b""


@pytest.mark.skipif(os.name != "posix", reason="needs control characters in a file's name")
@pytest.mark.parametrize(
    "line", ["solve {}.txt", "solve {}.missing", "solve {0}.txt -o {0}.txt", "generate 3 4 {}"]
)
def test_an_error_escapes_the_control_characters_in_a_name(run, tmp_path, line):
    name = "é\x1b[2J\x9b\r"
    (tmp_path / f"{name}.txt").write_text("not a maze")
    result = run(line.format(f"'{name}'"))
    assert result.status == 2
    assert r"é\x1b[2J\x9b\r" in result.err
    assert result.err.removesuffix("\n").isprintable()
