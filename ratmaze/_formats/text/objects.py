"""JSON objects other than our own, which are read only as wrappers around a list of rows."""

import re

from ratmaze._core.checks import show
from ratmaze._formats.text.text_rows import error_at

_OUR_FORMAT = re.compile(r'"format"\s*+:\s*+"ratmaze"')
_KEY = re.compile(r'([{,])\s*+"([^"\n]*+)"\s*+:')
_CLOSERS = re.compile(r"(?<=\])(?:[\s,]*+\})++")
_MOST_LISTED = 6
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_ONE_KIND = bytes.maketrans(b"{}", b"[]")
_DEEPEST_OF_OURS = 5
_MOST_UNCLOSED = 100


def is_ours(text: str) -> bool:
    return bool(_OUR_FORMAT.search(text))


def refuse_deep_nesting(text: str) -> None:
    """Python's JSON reader recurses, and in a browser it crashes before it can raise an error."""
    brackets = text.encode("ascii", "ignore").translate(_ONE_KIND, _NOT_BRACKETS)
    for _ in range(_DEEPEST_OF_OURS):
        brackets = brackets.replace(b"[]", b"")
    if brackets.count(b"[") > _MOST_UNCLOSED:
        raise error_at(text, 0, "this JSON is nested too deep, or leaves many brackets open")


def unwrapped(text: str) -> str:
    """The text with blanks for the braces and the key of each object, so that places still hold."""
    opened = depth = before = 0
    keys: dict[int, dict[str, int]] = {}  # by their depth, each with its place
    for key in _KEY.finditer(text):
        depth += text.count("{", before, key.start(2)) - text.count("}", before, key.start(2))
        opened, before = opened + 1, key.end()
        if key[1] == "," or depth not in keys:
            keys.setdefault(depth, {}).setdefault(key[2], key.start(2) - 1)
    if own := next((keys[depth] for depth in sorted(keys) if len(keys[depth]) > 1), None):
        raise error_at(
            text,
            list(own.values())[1],
            f"this JSON object has several keys ({', '.join(map(show, list(own)[:_MOST_LISTED]))}) "
            'and lacks "format": "ratmaze", so what they mean is unknown; keep only the one that '
            "holds the grid, and pass the rest as options",
        )
    if opened != sum(found[0].count("}") for found in _CLOSERS.finditer(text)):
        problem = "this JSON object must hold a list of rows under its key, and then be closed"
        raise error_at(text, text.index("{"), problem)
    return _CLOSERS.sub(_blanked, _KEY.sub(_blanked, text))


def _blanked(found: re.Match[str]) -> str:
    return re.sub(".", " ", found[0])
