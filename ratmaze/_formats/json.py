"""ratmaze's own JSON, which holds all of a maze."""

import json
import re
from typing import Any

from ratmaze._core.checks import show
from ratmaze._formats.text.sheet import error_at
from ratmaze.errors import ParseError, RatMazeError
from ratmaze.maze import Maze
from ratmaze.solution import Solution

VERSION = 1
_KEYS = ("format", "version", "grid", "start", "goals", "diagonals", "costs", "solution")
_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGITS = b"\2" * ord("0") + b"\0\1".ljust(256 - ord("0"), b"\2")


def outcome(solution: Solution) -> dict[str, Any]:
    return {
        "found": bool(solution),
        "steps": solution.steps,
        "cost": solution.cost,
        "path": list(solution.path),
    }


def write_document(subject: Maze | Solution) -> str:
    maze = subject.maze if isinstance(subject, Solution) else subject
    grid = maze._grid

    def a_row_a_line(rows: Any) -> str:
        return "[\n    " + ",\n    ".join(map(json.dumps, rows)) + "\n  ]"

    values = {
        "format": '"ratmaze"',
        "version": str(VERSION),
        "start": json.dumps(maze.start),
        "goals": json.dumps(maze.goals),
        "diagonals": json.dumps(maze.diagonals),
        "grid": a_row_a_line(grid.unframe(grid.cells.translate(_TO_DIGITS).decode())),
        "costs": a_row_a_line(maze.costs) if grid.costs else "null",
    }
    if isinstance(subject, Solution):
        values["solution"] = json.dumps(outcome(subject))
    return "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in values.items()) + "\n}"


def is_document(text: str) -> bool:
    return bool(re.match(r'\s*+\{\s*+"[^"\n]*"\s*+:', text))


def read_document(text: str) -> Maze:
    def fault(key: str, message: str) -> ParseError:
        return error_at(text, max(text.find(f'"{key}"'), 0), message)

    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise ParseError(
            f"this is not valid JSON: {error.msg}", error.lineno, error.colno
        ) from None
    except (RecursionError, ValueError):
        raise fault("", "this JSON is nested too deep, or has an endless number") from None
    if document.get("format") != "ratmaze":
        raise fault("format", 'this JSON object lacks "format": "ratmaze"; keep just its rows')
    if document.get("version") != VERSION:
        raise fault(
            "version",
            f"the format version is {show(document.get('version'))}, but this ratmaze reads only "
            f"{VERSION}; upgrade it",
        )
    for key in document.keys() - _KEYS:
        raise fault(key, f"unknown key {show(key)}; the keys are {', '.join(_KEYS)}")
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
        for key in ("start", "goals", "diagonals", "costs"):
            maze = maze.replace(**{"goal" if key == "goals" else key: document.get(key)})
    except RatMazeError as error:
        raise fault(key, str(error)) from None
    return maze
