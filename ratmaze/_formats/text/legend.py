"""Which symbol means what: the usual ones, and a user's own."""

import re
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, Literal, TypeAlias, cast

import attrs

from ratmaze._core.costs import MAX_COST
from ratmaze._formats.text.sheet import Sheet
from ratmaze._guards.checks import show
from ratmaze.errors import MazeTypeError, MazeValueError, option

Role: TypeAlias = Literal["wall", "open", "start", "goal"]

USUAL: dict[Role, str] = {"wall": "#█%@*X1", "open": " .-_O0", "start": "SA", "goal": "GEFB"}
#: The symbol of a wall that a reader works out from lines. No text holds it, so no user names it.
DRAWN_WALL = "\0"
_USUAL_ROLES = {symbol: role for role, symbols in USUAL.items() for symbol in symbols}
_MOST_LISTED = 8


def _tokens(symbols: str | Iterable[str | int] | None) -> tuple[str, ...] | None:
    if symbols is None:
        return None
    if not isinstance(symbols, Iterable):
        problem = f"a legend takes a string or a list of tokens, not {show(symbols)}"
        raise MazeTypeError(f"{problem}; write [{show(symbols)}]")
    return tuple(str(token) or " " for token in symbols)


def _prices(costs: Mapping[Any, float] | None) -> Mapping[str, float] | None:
    if costs is None:
        return None
    if not isinstance(costs, Mapping):
        raise MazeTypeError(f"a legend's costs map tokens to numbers, and are not {show(costs)}")
    for token, cost in costs.items():
        if not (isinstance(cost, Real) and 0 < cast(float, cost) <= MAX_COST):
            problem = f"the legend's cost of {token!r} is {show(cost)}"
            raise MazeValueError(f"{problem}; give a finite number above 0, or make it a wall")
    return dict(zip(_tokens(costs) or (), costs.values(), strict=True)) or None


@attrs.frozen(kw_only=True)
class Legend:
    """The symbols of a maze's text.

    Each role takes a string, of which every character counts, or a list of tokens. They are
    matched exactly. A role that is left out keeps its usual symbols.

    >>> print(parse("R~~\\nWWC", legend=Legend(wall="W", open="~", start="R", goal="C")))
    S..
    ##G
    >>> parse("S~,\\n#.G", legend=Legend(costs={"~": 3, ",": 2})).costs
    ((1, 3, 2), (0, 1, 1))
    """

    wall: tuple[str, ...] | None = attrs.field(default=None, converter=_tokens)
    open: tuple[str, ...] | None = attrs.field(default=None, converter=_tokens)
    start: tuple[str, ...] | None = attrs.field(default=None, converter=_tokens)
    goal: tuple[str, ...] | None = attrs.field(default=None, converter=_tokens)
    #: Tokens that are open at a price, beside the floor; the other open cells cost 1. To price an
    #: end, name it in its role as well. Where ``1`` has a price, ``0`` is the usual wall.
    costs: Mapping[str, float] | None = attrs.field(default=None, converter=_prices, hash=False)

    def __attrs_post_init__(self) -> None:
        roles = given_roles(self)
        for role in USUAL:
            for token in getattr(self, role) or ():
                if roles[token] != role:
                    raise MazeValueError(f"the legend has {token!r} as {role} and {roles[token]}")
                if role == "wall" and token in (self.costs or ()):
                    raise MazeValueError(f"the legend has {token!r} as wall, and with a cost")


def given_roles(legend: Legend) -> dict[str, Role]:
    priced: dict[str, Role] = dict.fromkeys(legend.costs or (), "open")
    return priced | {token: role for role in USUAL for token in getattr(legend, role) or ()}


def role_of(token: str, legend: Legend) -> Role | None:
    """A token's role by the legend or, for the roles that it leaves out, by custom."""
    if token in (given := given_roles(legend)):
        return given[token]
    role = _USUAL_ROLES.get(token.upper() if token.isascii() else token)
    if token == "1" and given.get("0") == "wall":
        role = "open"
    elif token == "0" and given.get("1") == "open":
        role = "wall"
    return role if role and getattr(legend, role) is None else None


def symbols_of(roles: Mapping[str, Role], role: Role) -> list[str]:
    return [symbol for symbol in roles if roles[symbol] == role]


def advised(legend: Legend, **more: Iterable[str]) -> str:
    """A legend with more symbols. It is whole, since naming a role drops its usual symbols."""
    fields: dict[str, object] = {}
    for role in USUAL:
        tokens = [*(getattr(legend, role) or ()), *more.get(role, ())]
        if (tokens or role in more) and DRAWN_WALL not in tokens:
            is_characters = all(len(token) == 1 for token in tokens)
            fields[role] = ("".join(tokens) if is_characters else tokens) or ...
    return option("legend", fields | ({"costs": legend.costs} if legend.costs else {}))


def blank_is_floor(cells: Sheet, legend: Legend) -> bool:
    """Whether the legend says so, or leaves the floor out and the sheet has no other."""
    given, symbols = given_roles(legend), cells.symbols
    if " " in given or legend.open is not None:
        return given.get(" ") == "open"
    others = symbols - {" ", "."} if _is_pacman(cells, symbols, legend) else symbols - {" "}
    floors = {name for name in map(cells.name, others) if role_of(name, legend) == "open"}
    return not floors or (" " in symbols and floors <= given.keys())


def assign_roles(cells: Sheet, legend: Legend) -> dict[str, Role]:
    """The role of each symbol of the sheet, or an error that lists all the symbols in doubt."""
    body, symbols, given = cells.body, sorted(cells.symbols), given_roles(legend)
    found = {symbol: role_of(cells.name(symbol), legend) for symbol in symbols}
    if _is_pacman(cells, symbols, legend):
        found |= {"P": "start", "p": "start", ".": "goal"}
    roles = {symbol: role for symbol in symbols if (role := found[symbol])}
    usual = {symbol: role for symbol, role in roles.items() if cells.name(symbol) not in given}
    unknown = [symbol for symbol in symbols if symbol not in roles]
    doubts = {f"unknown symbol{'s' * (len(unknown) > 1)} {{}}": unknown}
    for role in USUAL:
        if len(rivals := symbols_of(usual, role)) > 1:
            doubts[f"{{}} could each be the {role.replace('open', 'floor')}"] = rivals
    ends = symbols_of(usual, "start") + symbols_of(usual, "goal")
    if len({symbol in "AaBb" for symbol in ends}) > 1:
        doubts["{} are not a usual pair of ends (S with G, E or F; or A with B)"] = ends
    # A text that needs a legend, or has no start, may well use B, E or F for block, empty or floor.
    present = set(roles.values())
    if (given or unknown or "start" not in present) and not {"wall", "open"} <= present:
        repeated = [symbol for symbol in ends if symbol in "BbEeFf" and body.count(symbol) > 1]
        doubts["{} could be several goals, or wall or floor"] = repeated
    if usual.get("1") == "wall" and "0" not in roles and any(map(str.isdigit, legend.costs or ())):
        doubts["{} could be the wall, or a cost like the other numbers"] = ["1"]
    if any(doubts.values()):
        raise _in_doubt(cells, {x: y for x, y in doubts.items() if y}, usual, legend)
    return roles


def _in_doubt(
    cells: Sheet, doubts: dict[str, list[str]], usual: dict[str, Role], legend: Legend
) -> Exception:
    body = cells.body
    if re.fullmatch(r".{0,300}\w\.[a-z]{3,4}", body):
        return cells.error(0, f"{body!r} looks like a file's name; to read it, call load()")

    def listed(symbols: list[str]) -> str:
        names = ", ".join(show(cells.name(symbol)) for symbol in symbols[:_MOST_LISTED])
        return f"{names} and {more} more" if (more := len(symbols[_MOST_LISTED:])) else names

    problems = "; ".join(problem.format(listed(symbols)) for problem, symbols in doubts.items())
    sure = {x: role for x, role in usual.items() if not any(x in y for y in doubts.values())}
    form = advised(legend, **{role: symbols_of(sure, role) for role in USUAL})
    first = next(iter(doubts.values()))[:_MOST_LISTED]
    rarest = min(first, key=lambda symbol: (body.count(symbol), body.find(symbol)))
    return cells.error_on(rarest, f"{problems}; add each symbol to its role in {form}")


def _is_pacman(cells: Sheet, symbols: Iterable[str], legend: Legend) -> bool:
    if legend != Legend() or {symbol.upper() for symbol in symbols} - {" "} != set("%P."):
        return False
    return cells.body.count(".") == 1
