"""Word the options that an error names as the command's flags."""

import shlex
from collections.abc import Collection, Mapping
from typing import Any

from ratmaze._cli.maze_flags import LEGEND_FLAGS
from ratmaze._core.advice import Option, worded
from ratmaze.errors import RatMazeError

_POSITIONS = ("start", "goal", "start_pixel", "goal_pixel")


def in_flags(error: RatMazeError) -> str:
    return worded(error.message, _as_flag)


def _as_flag(option: Option) -> str:
    name, value = option
    if name == "legend":
        roles = value if isinstance(value, Mapping) else {"wall": ..., "open": ...}
        return " ".join(_legend_flag(role, symbols) for role, symbols in roles.items())
    flag = f"--{name.replace('_', '-')}"
    if name in _POSITIONS:
        return f"{flag} {','.join(map(str, value)) if isinstance(value, tuple) else 'R,C'}"
    return flag if value is ... or value is True else _with_value(flag, str(value))


def _legend_flag(role: str, symbols: Any) -> str:
    if symbols is ...:
        return f"{LEGEND_FLAGS[role]} SYMBOLS"
    if role == "costs":
        return " ".join(_with_value("--cost", f"{_spelled([x])}={symbols[x]}") for x in symbols)
    return _with_value(LEGEND_FLAGS[role], _spelled(symbols))


def _spelled(tokens: Collection[str]) -> str:
    end = "," * any(len(token) > 1 for token in tokens)
    return "," * ("," in tokens) + "".join(token + end for token in tokens if token != ",")


def _with_value(flag: str, value: str) -> str:
    # After a space, a value that begins with a dash would be taken for another flag.
    return flag + ("=" if value.startswith("-") else " ") + shlex.quote(value)
