"""The command on an imitation of Windows, made from Microsoft's and Python's descriptions."""

import ctypes
import errno
import io
import sys
from types import SimpleNamespace

import pytest

from ratmaze._cli import windows

USUAL_MODE, VIRTUAL_TERMINAL = 0x3, 0x4
HANDLE = 0x1_0000_0007


@pytest.fixture(autouse=True)
def on_windows(monkeypatch):
    monkeypatch.setattr(windows, "IS_WINDOWS", True)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)


@pytest.fixture
def console(run, monkeypatch):
    """Make standard output a console, which starts with escape codes switched off."""
    console = SimpleNamespace(mode=USUAL_MODE, is_real=True, knows_escape_codes=True)

    def get_mode(handle, mode):
        mode.contents.value = console.mode
        return console.is_real and handle.value == HANDLE

    def set_mode(handle, mode):
        if console.knows_escape_codes:
            console.mode = mode
        return console.knows_escape_codes

    kernel32 = SimpleNamespace(
        GetStdHandle=lambda which: {-11: HANDLE}[which],
        GetConsoleMode=get_mode,
        SetConsoleMode=set_mode,
    )
    monkeypatch.setattr(ctypes, "WinDLL", {"kernel32": kernel32}.get, raising=False)
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda self: True)
    return console


@pytest.mark.parametrize("flags", ["", "--color always"])
def test_the_console_is_told_to_obey_escape_codes(run, console, flags):
    assert "\x1b[92m" in run(f"solve - {flags}").out
    assert console.mode == USUAL_MODE | VIRTUAL_TERMINAL


@pytest.mark.parametrize("missing_feature", ["knows_escape_codes", "is_real"])
def test_a_console_that_cannot_obey_escape_codes_gets_none(run, console, missing_feature):
    setattr(console, missing_feature, False)
    result = run("solve - --watch")
    assert result.status == 0
    assert result.out.startswith("S****\n")
    assert "\x1b" not in result.out


@pytest.mark.parametrize(("is_windows", "status"), [(True, 141), (False, 2)])
def test_a_closed_pipe_raises_einval(run, monkeypatch, is_windows, status):
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(windows, "IS_WINDOWS", is_windows)
    monkeypatch.setattr(sys, "stdout", ClosedPipe())
    result = run("generate")
    assert result.status == status
    assert (result.err == "") == is_windows


def test_a_file_name_that_is_not_allowed_is_not_taken_for_a_closed_pipe():
    assert not windows.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.txt"))


def run_redirected(run, monkeypatch, line):
    """Run with the output going to a cp1252 file. Returns the exit status and the bytes."""
    file = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(file, encoding="cp1252"))
    return run(line).status, file.getvalue()


def test_blocks_can_be_redirected_to_a_file(run, monkeypatch):
    status, written = run_redirected(run, monkeypatch, "solve - --style blocks")
    assert status == 0
    assert written.decode().splitlines()[1] == "  ██████••"


def test_an_encoding_that_the_user_chose_is_kept(run, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert run_redirected(run, monkeypatch, "solve - --style blocks") == (2, b"")


def test_advice_uses_double_quotes(run):
    maze = "# # # #\n#     #\n# # # #"
    assert '--open " "' in run("solve -", maze).err


@pytest.mark.parametrize(
    ("argument", "typed"),
    [
        ("thin", "thin"),
        ("", '""'),
        ("|&", '"|&"'),
        ("'", '"\'"'),
        ('"', '""""'),
        ("\\/", '"\\/"'),
        ("/\\", '"/\\\\"'),
        ('\\"', '"\\\\"""'),
    ],
)
def test_quoting(argument, typed):
    assert windows.quote(argument) == typed
