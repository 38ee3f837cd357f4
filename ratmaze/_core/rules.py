"""The rules of movement as a value, and the checks of the options that set them."""

import math
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from ratmaze._core import ends
from ratmaze._core.directions import DIAGONAL, DIRECTION_INDEXES, STRAIGHT
from ratmaze._core.grid import Grid
from ratmaze._guards import checks
from ratmaze.errors import MazeTypeError, MazeValueError, option
from ratmaze.geometry import CLOCKWISE, Direction, as_directions, as_position

Diagonals: TypeAlias = Literal["never", "both-open", "one-open", "always"]
Wrap: TypeAlias = Literal["never", "horizontal", "vertical", "both"]

DIAGONALS = ("never", "both-open", "one-open", "always")
WRAPS = ("never", "horizontal", "vertical", "both")
ROOT_2 = math.sqrt(2)


class Rules(NamedTuple):
    """Each field has the name of the option that sets it. The defaults give four straight moves."""

    diagonals: Diagonals = "never"
    #: The mask of the allowed directions; None for all that `diagonals` allows.
    directions: int | None = None
    diagonal_cost: float = ROOT_2
    wrap: Wrap = "never"
    #: The (entrance, exit) pairs of cells, sorted.
    portals: tuple[tuple[int, int], ...] = ()

    @property
    def direction_mask(self) -> int:
        """The mask of the directions in which a move may go."""
        return self.directions or (STRAIGHT if self.diagonals == "never" else STRAIGHT | DIAGONAL)

    @property
    def open_sides_needed(self) -> int:
        """How many of the two cells beside a diagonal must be open.

        Lines of sight use this too, so it has a value even without diagonal moves. That value is 2.
        """
        return _SIDES_NEEDED[self.diagonals]


FOUR_MOVES = Rules()
_SIDES_NEEDED = {"never": 2, "both-open": 2, "one-open": 1, "always": 0}


def directions_in(direction_mask: int) -> tuple[Direction, ...]:
    return tuple(CLOCKWISE[index] for index in DIRECTION_INDEXES if direction_mask >> index & 1)


def changed_rules(rules: Rules, grid: Grid, options: Mapping[str, Any]) -> Rules:
    """The rules, updated with those in `options`, which are checked. None restores a default."""
    if options.keys().isdisjoint(_CHECKS):
        return rules
    for name, check in _CHECKS.items():
        if name in options:
            given = options[name]
            default = Rules._field_defaults[name]
            value = default if given is None or given is default else check(given, grid)
            if value != getattr(rules, name):
                rules = rules._replace(**{name: value})
    if rules.diagonals == "never" and rules.direction_mask & DIAGONAL:
        diagonal = directions_in(rules.direction_mask & DIAGONAL)[0]
        raise MazeValueError(
            f"{option('directions')} names {diagonal.name}, a diagonal, with "
            f"{option('diagonals', 'never')}; leave it out, or pass a rule such as "
            f"{option('diagonals', 'always')}"
        )
    return rules


def _checked_directions(value: Any, _grid: Grid) -> int:
    named = set(as_directions("directions", value))
    if not named:
        raise MazeValueError(
            "directions is empty; name at least one, as in 'RD' for right and down"
        )
    return sum(1 << index for index in DIRECTION_INDEXES if CLOCKWISE[index] in named)


def _checked_diagonal_cost(value: Any, _grid: Grid) -> float:
    cost = checks.within("diagonal_cost", value, 1, 2)
    return int(cost) if cost in (1, 2) else cost


def _checked_portals(value: Any, grid: Grid) -> tuple[tuple[int, int], ...]:
    if not isinstance(value, Mapping):
        raise MazeTypeError(
            "portals must map each entrance to its exit, as in {(0, 0): (2, 3)}, "
            f"not {checks.show(value)}"
        )

    def cell(name: str, position: object) -> int:
        return ends.checked_open_cell(grid, name, as_position(name, position))

    pairs = {
        cell("portal entrance", entrance): cell("portal exit", exit_)
        for entrance, exit_ in value.items()
    }
    return tuple(sorted(pairs.items()))


# Maps each option to a function that checks its value, and returns the form that `Rules` holds.
_CHECKS: dict[str, Callable[[Any, Grid], Any]] = {
    "diagonals": lambda value, _: checks.choice("diagonals", value, DIAGONALS),
    "directions": _checked_directions,
    "diagonal_cost": _checked_diagonal_cost,
    "wrap": lambda value, _: checks.choice("wrap", value, WRAPS),
    "portals": _checked_portals,
}
