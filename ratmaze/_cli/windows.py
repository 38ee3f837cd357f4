"""What the command does differently on Windows. The tests imitate that system with mocks."""

import errno
import io
import os
import re
import sys

IS_WINDOWS = sys.platform == "win32"

# These two names are from the Windows API.
_STD_OUTPUT_HANDLE = -11
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x4


def prepare_stdout() -> None:
    """Make standard output able to take colour and any character."""
    if sys.stdout.isatty():
        enable_escape_codes()
    elif isinstance(sys.stdout, io.TextIOWrapper) and not os.environ.get("PYTHONIOENCODING"):
        # For a file or a pipe, Python uses a code page such as cp1252, which has no block
        # characters. UTF-8 has them, and it is the encoding in which we read a maze.
        sys.stdout.reconfigure(encoding="utf-8")


def enable_escape_codes() -> bool:
    """Ask the console to obey escape codes, and tell whether it does.

    By default, the console of cmd.exe prints them as text (cpython#74261).
    """
    import ctypes  # slow to import, and only needed here

    kernel32 = ctypes.WinDLL("kernel32")  # type: ignore[attr-defined, unused-ignore]
    kernel32.GetStdHandle.restype = ctypes.c_void_p  # the default type would cut it to 32 bits
    console = ctypes.c_void_p(kernel32.GetStdHandle(_STD_OUTPUT_HANDLE))
    mode = ctypes.c_ulong()
    if not kernel32.GetConsoleMode(console, ctypes.pointer(mode)):
        return False
    return bool(kernel32.SetConsoleMode(console, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING))


def is_closed_pipe(error: OSError) -> bool:
    """Writing to a closed pipe raises EINVAL and not BrokenPipeError (cpython#79935).

    So does opening a file whose name is not allowed, but that error has the file's name.
    """
    return error.errno == errno.EINVAL and error.filename is None


def quote(argument: str) -> str:
    """An argument as it is typed in cmd.exe, where single quotes are ordinary characters."""
    if re.fullmatch(r"[\w./:+-]+", argument):
        return argument
    # Backslashes are special only in front of a double quote, including the closing one.
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", argument).replace('"', '""')
    return f'"{escaped}"'
