"""Remove the JSON objects that other programs put around a grid, as in ``{"maze": [[0, 1]]}``."""

import re

from ratmaze._formats.text.sheet import error_at
from ratmaze._guards.checks import show

#: The beginning of a JSON object, up to the colon after its first key.
JSON_OBJECT = re.compile(r'\s*+\{\s*+"[^"\n]*"\s*+:')

_KEY = re.compile(r'(?P<before>[{,])\s*+(?P<quoted>"(?P<name>[^"\n]*+)")\s*+:')
_CLOSING_BRACES = re.compile(r"(?<=\])(?:[\s,]*+\})++")
_MAX_KEYS_LISTED = 6


def without_wrapping_objects(text: str) -> str:
    """The text with spaces in place of each object's braces and key, so that no offset moves."""
    if not JSON_OBJECT.match(text):
        return text
    _refuse_several_keys(text)
    opened = sum(1 for _ in _KEY.finditer(text))
    closed = sum(braces[0].count("}") for braces in _CLOSING_BRACES.finditer(text))
    if opened != closed:
        problem = "this JSON object must hold a list of rows under its key, and then be closed"
        raise error_at(text, text.index("{"), problem)
    return _CLOSING_BRACES.sub(_as_spaces, _KEY.sub(_as_spaces, text))


def _refuse_several_keys(text: str) -> None:
    """Raise an error if an object has more than one key.

    A second key cannot be ignored: it might give the ends, or say what the numbers mean.
    """
    # For each depth of nesting, maps the name of each key to its offset.
    offsets_by_depth: dict[int, dict[str, int]] = {}
    depth = 0
    scanned = 0
    for key in _KEY.finditer(text):
        offset = key.start("quoted")
        depth += text.count("{", scanned, offset) - text.count("}", scanned, offset)
        scanned = key.end()
        # Each row may be an object of its own, with its own key. So a key that follows "{" counts
        # only in the first object at its depth.
        if key["before"] == "," or depth not in offsets_by_depth:
            offsets_by_depth.setdefault(depth, {}).setdefault(key["name"], offset)
    for _, offsets in sorted(offsets_by_depth.items()):
        names = list(offsets)
        if len(names) > 1:
            listed = ", ".join(map(show, names[:_MAX_KEYS_LISTED]))
            raise error_at(
                text,
                offsets[names[1]],
                f'this JSON object has several keys ({listed}) and lacks "format": "ratmaze", so '
                "what they mean is unknown; keep only the one that holds the grid, and pass the "
                "rest as options",
            )


def _as_spaces(found: re.Match[str]) -> str:
    return re.sub(".", " ", found[0])  # keeps the newlines
