"""Write and read ratmaze's own JSON format, which holds everything about a maze."""

import json
import re
from collections.abc import Iterable
from typing import Any

from ratmaze._formats.text.sheet import error_at
from ratmaze._formats.text.wrapping_objects import JSON_OBJECT
from ratmaze._guards.checks import show
from ratmaze.errors import MazeValueError, ParseError, RatMazeError
from ratmaze.geometry import Direction
from ratmaze.maze import Maze, moves_of
from ratmaze.solution import Solution

_VERSION_1_KEYS = ("format", "version", "grid", "start", "goals", "diagonals", "costs", "solution")
_VERSION_2_RULES = ("directions", "diagonal_cost", "wrap", "portals")
_KEYS_BY_VERSION = {1: _VERSION_1_KEYS, 2: _VERSION_1_KEYS + _VERSION_2_RULES}
_FORMAT_KEY = re.compile(r'"format"\s*+:\s*+"ratmaze"')

_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_INVALID = 2
_FROM_DIGITS = bytes({ord("0"): 0, ord("1"): 1}.get(byte, _INVALID) for byte in range(256))

_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_BRACES_TO_BRACKETS = bytes.maketrans(b"{}", b"[]")
# A valid document nests this deep. The decoder is safe for many more levels than that.
_MAX_VALID_DEPTH = 5
_MAX_EXTRA_DEPTH = 100


def solution_as_dict(solution: Solution) -> dict[str, object]:
    """The value of the "solution" key."""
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
    all_rules = {
        "directions": [direction.name for direction in maze.directions or ()],
        "diagonal_cost": maze.diagonal_cost,
        "wrap": maze.wrap,
        "portals": list(maze.portals.items()),
    }
    # A maze that uses none of these rules is saved as version 1, which every release can read.
    rules = {name: rule for name, rule in all_rules.items() if name in moves.active_options}
    values = {
        "format": '"ratmaze"',
        "version": "2" if rules else "1",
        "start": json.dumps(maze.start),
        "goals": json.dumps(maze.goals),
        "diagonals": json.dumps(maze.diagonals),
        **{name: json.dumps(rule) for name, rule in rules.items()},
        "grid": _one_row_per_line(grid.unframe(grid.cells.translate(_TO_DIGITS).decode())),
        "costs": _one_row_per_line(maze.costs or ()) if moves.costs else "null",
    }
    if isinstance(subject, Solution):
        values["solution"] = json.dumps(solution_as_dict(subject))
    return "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in values.items()) + "\n}"


def _one_row_per_line(rows: Iterable[object]) -> str:
    return "[\n    " + ",\n    ".join(map(json.dumps, rows)) + "\n  ]"


def is_ratmaze_json(text: str) -> bool:
    return bool(JSON_OBJECT.match(text) and _FORMAT_KEY.search(text))


def read_document(text: str) -> Maze:
    document = _decode(text)
    _check_keys(text, document)
    rows = _read_grid(text, document.get("grid"))
    # The keys are applied one at a time, so that an error can point at the one that caused it.
    key = "grid"
    try:
        maze = Maze(rows).replace(start=None, goal=None)
        for key in ("start", "goals", "diagonals", "costs", *_VERSION_2_RULES):
            keyword = "goal" if key == "goals" else key
            maze = maze.replace(**{keyword: _as_option(key, document.get(key))})
    except RatMazeError as error:
        raise _error_at_key(text, key, str(error)) from None
    return maze


def _error_at_key(text: str, key: str, message: str) -> ParseError:
    return error_at(text, max(text.find(f'"{key}"'), 0), message)


def _decode(text: str) -> dict[str, Any]:
    _refuse_deep_nesting(text)
    try:
        document: dict[str, Any] = json.loads(text)
    except json.JSONDecodeError as error:
        raise error_at(text, error.pos, f"this is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        problem = "this JSON is nested too deep, or has a number with too many digits"
        raise error_at(text, 0, problem) from None
    return document


def _refuse_deep_nesting(text: str) -> None:
    """Python's JSON decoder recurses, and in a browser it crashes before it can raise an error."""
    brackets = text.encode("ascii", "ignore").translate(_BRACES_TO_BRACKETS, _NOT_BRACKETS)
    for _ in range(_MAX_VALID_DEPTH):
        brackets = brackets.replace(b"[]", b"")  # removes the innermost level
    if brackets.count(b"[") > _MAX_EXTRA_DEPTH:
        raise error_at(text, 0, "this JSON is nested too deep, or leaves many brackets open")


def _check_keys(text: str, document: dict[str, Any]) -> None:
    if document.get("format") != "ratmaze":
        problem = 'this JSON object lacks "format": "ratmaze"; keep only the rows of its grid'
        raise _error_at_key(text, "format", problem)
    version = document.get("version")
    if version not in list(_KEYS_BY_VERSION):  # a list, since the version may be unhashable
        problem = f"the format version is {show(version)}, but this ratmaze reads 1 and 2"
        advice = "upgrade it" if isinstance(version, int) else "write it as an integer"
        raise _error_at_key(text, "version", f"{problem}; {advice}")
    known = _KEYS_BY_VERSION[version]
    for key in document:
        if key not in known:
            advice = f"the keys of version {version} are {', '.join(known)}"
            raise _error_at_key(text, key, f"unknown key {show(key)}; {advice}")


def _read_grid(text: str, lines: object) -> list[bytes]:
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise _error_at_key(text, "grid", '"grid" must be a list of strings of 0 and 1')
    rows = [line.encode("ascii", "replace").translate(_FROM_DIGITS) for line in lines]
    for number, row in enumerate(rows):
        if (col := row.find(_INVALID)) >= 0:
            problem = f"cell ({number}, {col}) is {lines[number][col]!r}, not 0 or 1"
            raise _error_at_key(text, "grid", problem)
    return rows


def _as_option(key: str, value: Any) -> Any:
    """A key's value in the form that `Maze` takes."""
    if value is None or key not in ("directions", "portals"):
        return value
    try:
        if key == "directions":
            return [Direction[name] for name in value]
        portals = {tuple(entrance): exit_ for entrance, exit_ in value}
        if len(portals) == len(value):
            return portals
    except (KeyError, TypeError, ValueError):
        pass
    example = '["RIGHT", "DOWN"]'
    if key == "portals":
        example = "[[[0, 0], [2, 3]]], with each entrance only once"
    raise MazeValueError(f'"{key}" is {show(value)}; write it as in {example}')
