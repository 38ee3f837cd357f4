"""The `Legend` class, and the role that a symbol has with or without one."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, Literal, TypeAlias, cast

import attrs

from ratmaze._core.costs import MAX_COST
from ratmaze._formats.text.tokens import EMOJI_SELECTOR, NUMBER
from ratmaze._guards.checks import show
from ratmaze.errors import MazeTypeError, MazeValueError, option

Role: TypeAlias = Literal["wall", "open", "start", "goal"]
#: The role of each symbol.
Roles: TypeAlias = dict[str, Role]

ROLES: tuple[Role, ...] = ("wall", "open", "start", "goal")
#: The symbol for a wall that a reader derived from thin-wall art. No text can contain it, so it
#: never collides with a user's symbol.
DRAWN_WALL = "\0"

_USUAL_SYMBOLS: dict[Role, str] = {
    "wall": "#█%@*X1",
    "open": " .-_O0",
    "start": "SA",
    "goal": "GEFB",
}
_USUAL_ROLES = {symbol: role for role in ROLES for symbol in _USUAL_SYMBOLS[role]}


def _as_tokens(symbols: str | Iterable[str | int] | None) -> tuple[str, ...] | None:
    if symbols is None:
        return None
    if not isinstance(symbols, Iterable):
        problem = f"a legend takes a string or a list of tokens, not {show(symbols)}"
        raise MazeTypeError(f"{problem}; write [{show(symbols)}]")
    return tuple(_as_token(symbol) for symbol in symbols if symbol != EMOJI_SELECTOR)


def _as_token(symbol: object) -> str:
    # An empty field of a table is read as a space.
    return str(symbol).replace(EMOJI_SELECTOR, "") or " "


def _as_costs(costs: Mapping[Any, float] | None) -> Mapping[str, float] | None:
    if costs is None:
        return None
    if not isinstance(costs, Mapping):
        raise MazeTypeError(f"a legend's costs must map tokens to numbers, not {show(costs)}")
    for token, cost in costs.items():
        if not (isinstance(cost, Real) and 0 < cast(float, cost) <= MAX_COST):
            problem = f"the legend's cost of {token!r} is {show(cost)}"
            raise MazeValueError(f"{problem}; give a finite number above 0, or make it a wall")
    by_token = {_as_token(key): cost for key, cost in costs.items() if key != EMOJI_SELECTOR}
    return by_token or None


@attrs.frozen(kw_only=True)
class Legend:
    """The symbols of a maze's text.

    Each role takes a string, in which every character is one symbol, or a list of tokens, such as
    ``["255"]``. Symbols are matched exactly. A role that is left out keeps its usual symbols.

    >>> print(parse("R~~\\nWWC", legend=Legend(wall="W", open="~", start="R", goal="C")))
    S..
    ##G
    >>> parse("S~,\\n#.G", legend=Legend(costs={"~": 3, ",": 2})).costs
    ((1, 3, 2), (0, 1, 1))
    """

    wall: tuple[str, ...] | None = attrs.field(default=None, converter=_as_tokens)
    open: tuple[str, ...] | None = attrs.field(default=None, converter=_as_tokens)
    start: tuple[str, ...] | None = attrs.field(default=None, converter=_as_tokens)
    goal: tuple[str, ...] | None = attrs.field(default=None, converter=_as_tokens)
    #: More open symbols, each with the cost of entering it. All other open cells cost 1. To give
    #: the start or a goal a cost, name its symbol both here and in its role. If ``1`` has a cost,
    #: the default wall is ``0``.
    costs: Mapping[str, float] | None = attrs.field(default=None, converter=_as_costs, hash=False)

    def __attrs_post_init__(self) -> None:
        roles = given_roles(self)
        for role in ROLES:
            for token in tokens_for(self, role):
                if roles[token] != role:
                    problem = f"the legend has {token!r} as {role} and {roles[token]}"
                    raise MazeValueError(problem + _advice_on_numbers(self))
                if role == "wall" and token in (self.costs or ()):
                    problem = f"the legend has {token!r} as wall, and with a cost"
                    raise MazeValueError(problem + _advice_on_numbers(self))


def _advice_on_numbers(legend: Legend) -> str:
    """Explain a conflict such as ``start="200", goal="201"``, where each digit became a symbol."""
    numbers = {}
    for role in ROLES:
        tokens = tokens_for(legend, role)
        joined = "".join(tokens)
        if len(joined) == len(tokens) > 1 and NUMBER.fullmatch(joined):
            numbers[role] = [joined]
    if not numbers:
        return ""
    return f"; each character is a symbol, so for longer numbers write {option('legend', numbers)}"


def tokens_for(legend: Legend, role: Role) -> tuple[str, ...]:
    """The tokens that the legend names for a role."""
    return getattr(legend, role) or ()


def with_tokens(legend: Legend, tokens: Mapping[Role, Iterable[str]]) -> Legend:
    """A copy of the legend, with other tokens for some roles."""
    return Legend(
        wall=tokens.get("wall", legend.wall),
        open=tokens.get("open", legend.open),
        start=tokens.get("start", legend.start),
        goal=tokens.get("goal", legend.goal),
        costs=legend.costs,
    )


def given_roles(legend: Legend) -> Roles:
    """The role of each token that the legend names. A token that has only a cost is open."""
    roles: Roles = dict.fromkeys(legend.costs or (), "open")
    for role in ROLES:
        for token in tokens_for(legend, role):
            roles[token] = role
    return roles


def role_of(token: str, legend: Legend) -> Role | None:
    """The role of a token, or None if it has none.

    A token that the legend does not name has its usual role, unless the legend gives that role
    other symbols.
    """
    given = given_roles(legend)
    if token in given:
        return given[token]
    role = _USUAL_ROLES.get(token.upper() if token.isascii() else token)
    if token == "1" and given.get("0") == "wall":
        role = "open"
    elif token == "0" and given.get("1") == "open":
        role = "wall"
    return role if role and getattr(legend, role) is None else None


def symbols_of(roles: Roles, role: Role) -> list[str]:
    return [symbol for symbol in roles if roles[symbol] == role]


def legend_option(legend: Legend, **added: Iterable[str]) -> str:
    """The legend with more symbols, written as the user would pass it, for an error message.

    A role that is added with no symbols is shown as a blank for the user to fill in.
    """
    fields: dict[str, object] = {}
    for role in ROLES:
        tokens = list(dict.fromkeys([*tokens_for(legend, role), *added.get(role, ())]))
        if DRAWN_WALL in tokens:
            continue
        if tokens:
            are_characters = all(len(token) == 1 for token in tokens)
            fields[role] = "".join(tokens) if are_characters else tokens
        elif role in added:
            fields[role] = ...
    if legend.costs:
        fields["costs"] = legend.costs
    return option("legend", fields)
