"""Which symbol means what: the usual ones, and a user's own."""

import re
from collections.abc import Iterable
from typing import Literal, TypeAlias

import attrs

from ratmaze._core.advice import Message, Option
from ratmaze._core.checks import show
from ratmaze._formats.text.text_rows import Sheet
from ratmaze.errors import MazeTypeError, MazeValueError, ParseError

Role: TypeAlias = Literal["wall", "open", "start", "goal"]

USUAL: dict[Role, str] = {"wall": "#█%@*X1", "open": " .-_O0", "start": "SA", "goal": "GEFB"}
_USUAL_ROLES = {symbol: role for role, symbols in USUAL.items() for symbol in symbols}
_NOUNS: dict[Role, str] = {"wall": "wall", "open": "floor", "start": "start", "goal": "goal"}
_MOST_LISTED = 8
_FORM = Option("legend", dict.fromkeys(USUAL, ...))


def _tokens(symbols: str | Iterable[str | int] | None) -> tuple[str, ...] | None:
    if symbols is None:
        return None
    if not isinstance(symbols, Iterable):
        raise MazeTypeError(f"a legend takes a string or a list of tokens, not {show(symbols)}")
    return tuple(str(token) or " " for token in symbols)


@attrs.frozen(kw_only=True)
class Legend:
    """The symbols of a maze's text.

    Each role takes a string, of which every character counts, or a list of tokens. They are
    matched exactly. A role that is left out keeps its usual symbols.

    >>> print(parse("R~~\\nWWC", legend=Legend(wall="W", open="~", start="R", goal="C")))
    S..
    ##G
    """

    wall: tuple[str, ...] | None = attrs.field(default=None, converter=_tokens)
    open: tuple[str, ...] | None = attrs.field(default=None, converter=_tokens)
    start: tuple[str, ...] | None = attrs.field(default=None, converter=_tokens)
    goal: tuple[str, ...] | None = attrs.field(default=None, converter=_tokens)

    def __attrs_post_init__(self) -> None:
        roles = given_roles(self)
        for role in USUAL:
            for token in getattr(self, role) or ():
                if roles[token] != role:
                    raise MazeValueError(f"the legend has {token!r} as {role} and {roles[token]}")


def given_roles(legend: Legend) -> dict[str, Role]:
    return {token: role for role in USUAL for token in getattr(legend, role) or ()}


def role_of(token: str, legend: Legend) -> Role | None:
    """A token's role by the legend or, for the roles that it leaves out, by custom."""
    for given in USUAL:
        if token in (getattr(legend, given) or ()):
            return given
    role = _USUAL_ROLES.get(token.upper() if token.isascii() else token)
    if token == "1" and "0" in (legend.wall or ()):
        role = "open"
    elif token == "0" and "1" in (legend.open or ()):
        role = "wall"
    return role if role and getattr(legend, role) is None else None


def blank_is_floor(cells: Sheet, legend: Legend) -> bool:
    """Whether the legend says so, or leaves the floor out and the sheet has no other."""
    if legend.open is not None or role_of(" ", legend) != "open":
        return " " in (legend.open or ())
    symbols = cells.symbols
    others = symbols - {" ", "."} if _is_pacman(cells, symbols, legend) else symbols - {" "}
    return all(role_of(cells.name(symbol), legend) != "open" for symbol in others)


def assign_roles(cells: Sheet, legend: Legend) -> dict[str, Role]:
    """The role of each symbol of the sheet, or an error that lists the symbols in doubt."""
    symbols = sorted(cells.symbols)
    found = {symbol: role_of(cells.name(symbol), legend) for symbol in symbols}
    if _is_pacman(cells, symbols, legend):
        found |= {"P": "start", "p": "start", ".": "goal"}
    roles = {symbol: role for symbol in symbols if (role := found[symbol])}
    if unknown := [symbol for symbol in symbols if symbol not in roles]:
        raise _in_doubt(cells, unknown, f"unknown symbol{'s' * (len(unknown) > 1)} {{}}")
    _check_usual_roles(cells, roles, legend)
    return roles


def _check_usual_roles(cells: Sheet, roles: dict[str, Role], legend: Legend) -> None:
    """Refuse symbols whose usual roles, taken together, are not those of a usual maze."""
    usual = [symbol for symbol in roles if getattr(legend, roles[symbol]) is None]
    for role, noun in _NOUNS.items():
        if len(rivals := [symbol for symbol in usual if roles[symbol] == role]) > 1:
            raise _in_doubt(cells, rivals, f"{{}} could each be the {noun}")
    ends = [symbol for symbol in usual if roles[symbol] in ("start", "goal")]
    if len({symbol in "AaBb" for symbol in ends}) > 1:
        problem = "{} are not a usual pair of ends (S with G, E or F; or A with B)"
        raise _in_doubt(cells, ends, problem)
    # A text that needs a legend, or has no start, may well use B, E or F for block, empty or floor.
    present = set(roles.values())
    if (legend != Legend() or "start" not in present) and not {"wall", "open"} <= present:
        for symbol in set(ends).intersection("BbEeFf"):
            if cells.body.count(symbol) > 1:
                raise _in_doubt(cells, [symbol], "{} could be several goals, or wall or floor")


def _in_doubt(cells: Sheet, symbols: list[str], problem: str) -> ParseError:
    body = cells.body
    if re.fullmatch(r".{1,300}\w\.[a-z]{3,4}", body):
        return cells.error(0, f"{body!r} looks like a file's name; to read it, call load()")
    listed = symbols[:_MOST_LISTED]
    names = ", ".join(show(cells.name(symbol)) for symbol in listed)
    if more := len(symbols) - len(listed):
        names += f" and {more} more"
    rarest = min(listed, key=lambda symbol: (body.count(symbol), body.find(symbol)))
    advice = "; give each symbol its role, in the form "
    return cells.error_on(rarest, Message(problem.format(names), advice, _FORM))


def _is_pacman(cells: Sheet, symbols: Iterable[str], legend: Legend) -> bool:
    if legend != Legend() or {symbol.upper() for symbol in symbols} - {" "} != set("%P."):
        return False
    return cells.body.count(".") == 1
