"""JSON objects: ratmaze's own, which holds all of a maze, and others that wrap a list of rows."""

import json
import re
from typing import Any

from ratmaze._formats.text.sheet import error_at
from ratmaze._guards.checks import show
from ratmaze.errors import MazeValueError, ParseError, RatMazeError
from ratmaze.geometry import Direction
from ratmaze.maze import Maze, moves_of
from ratmaze.solution import Solution

_NEW_RULES = ("directions", "diagonal_cost", "wrap", "portals")
_FIRST_KEYS = ("format", "version", "grid", "start", "goals", "diagonals", "costs", "solution")
_KEYS = {1: _FIRST_KEYS, 2: _FIRST_KEYS + _NEW_RULES}
_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGITS = b"\2" * ord("0") + b"\0\1".ljust(256 - ord("0"), b"\2")
_OBJECT = re.compile(r'\s*+\{\s*+"[^"\n]*"\s*+:')
_OUR_FORMAT = re.compile(r'"format"\s*+:\s*+"ratmaze"')
_KEY = re.compile(r'([{,])\s*+"([^"\n]*+)"\s*+:')
_CLOSERS = re.compile(r"(?<=\])(?:[\s,]*+\})++")
_MOST_LISTED = 6
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_ONE_KIND = bytes.maketrans(b"{}", b"[]")
_DEEPEST_OF_OURS = 5
_MOST_UNCLOSED = 100


def outcome(solution: Solution) -> dict[str, Any]:
    return {
        "found": bool(solution),
        "steps": solution.steps,
        "cost": solution.cost,
        "path": list(solution.path),
    }


def write_document(subject: Maze | Solution) -> str:
    maze = subject.maze if isinstance(subject, Solution) else subject
    moves = moves_of(maze)
    grid = moves.grid
    rules = {
        "directions": [direction.name for direction in maze.directions or ()],
        "diagonal_cost": maze.diagonal_cost,
        "wrap": maze.wrap,
        "portals": list(maze.portals.items()),
    }
    # A maze that needs no more is saved as version 1, which every release can read.
    rules = {name: rule for name, rule in rules.items() if name in moves.in_force}

    def a_row_a_line(rows: Any) -> str:
        return "[\n    " + ",\n    ".join(map(json.dumps, rows)) + "\n  ]"

    values = {
        "format": '"ratmaze"',
        "version": "2" if rules else "1",
        "start": json.dumps(maze.start),
        "goals": json.dumps(maze.goals),
        "diagonals": json.dumps(maze.diagonals),
        **{name: json.dumps(rule) for name, rule in rules.items()},
        "grid": a_row_a_line(grid.unframe(grid.cells.translate(_TO_DIGITS).decode())),
        "costs": a_row_a_line(maze.costs) if moves.costs else "null",
    }
    if isinstance(subject, Solution):
        values["solution"] = json.dumps(outcome(subject))
    return "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in values.items()) + "\n}"


def is_ours(text: str) -> bool:
    return bool(_OBJECT.match(text) and _OUR_FORMAT.search(text))


def _refuse_deep_nesting(text: str) -> None:
    """Python's JSON reader recurses, and in a browser it crashes before it can raise an error."""
    brackets = text.encode("ascii", "ignore").translate(_ONE_KIND, _NOT_BRACKETS)
    for _ in range(_DEEPEST_OF_OURS):
        brackets = brackets.replace(b"[]", b"")
    if brackets.count(b"[") > _MOST_UNCLOSED:
        raise error_at(text, 0, "this JSON is nested too deep, or leaves many brackets open")


def read_document(text: str) -> Maze:
    def fault(key: str, message: str) -> ParseError:
        return error_at(text, max(text.find(f'"{key}"'), 0), message)

    _refuse_deep_nesting(text)
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise error_at(text, error.pos, f"this is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise fault("", "this JSON is nested too deep, or has an endless number") from None
    if document.get("format") != "ratmaze":
        raise fault("format", 'this JSON object lacks "format": "ratmaze"; keep just its rows')
    if (version := document.get("version")) not in list(_KEYS):
        raise fault(
            "version",
            f"the format version is {show(version)}, but this ratmaze reads 1 and 2; upgrade it",
        )
    for key in document.keys() - _KEYS[version]:
        known = ", ".join(_KEYS[version])
        raise fault(key, f"unknown key {show(key)}; the keys of version {version} are {known}")
    lines = document.get("grid")
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise fault("grid", '"grid" must be a list of strings of 0 and 1')
    rows = [line.encode("ascii", "replace").translate(_FROM_DIGITS) for line in lines]
    for number, row in enumerate(rows):
        if (col := row.find(2)) >= 0:
            raise fault("grid", f"cell ({number}, {col}) is {lines[number][col]!r}, not 0 or 1")
    key = "grid"
    try:
        maze = Maze(rows).replace(start=None, goal=None)
        for key in ("start", "goals", "diagonals", "costs", *_NEW_RULES):
            option: Any = {"goal" if key == "goals" else key: _as_option(key, document.get(key))}
            maze = maze.replace(**option)
    except RatMazeError as error:
        raise fault(key, str(error)) from None
    return maze


def _as_option(key: str, value: Any) -> object:
    try:
        if key == "directions" and value is not None:
            return [Direction[name] for name in value]
        if key == "portals" and value is not None:
            portals = {tuple(entrance): exit_ for entrance, exit_ in value}
            if len(portals) < len(value):
                raise ValueError
            return portals
    except (KeyError, TypeError, ValueError):
        form = '["RIGHT", "DOWN"]' if key == "directions" else "[[[0, 0], [2, 3]]], one an entrance"
        raise MazeValueError(f'"{key}" is {show(value)}; write it as in {form}') from None
    return value


def unwrapped(text: str) -> str:
    """The text with blanks for the braces and the key of each object, so that places still hold."""
    if not _OBJECT.match(text):
        return text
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
