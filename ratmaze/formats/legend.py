"""Which symbol means what: the usual ones, and a user's own."""

import re
from collections.abc import Iterable
from typing import Literal, TypeAlias

import attrs

from ratmaze._core.advice import Message, Option
from ratmaze._core.checks import show
from ratmaze.errors import MazeTypeError, MazeValueError
from ratmaze.formats.sheet import Sheet

Role: TypeAlias = Literal["wall", "open", "start", "goal"]

USUAL: dict[Role, str] = {"wall": "#█%@*X1", "open": " .-_O0", "start": "SA", "goal": "GEFB"}
_USUAL_ROLES = {symbol: role for role, symbols in USUAL.items() for symbol in symbols}
_NOUNS: dict[Role, str] = {"wall": "wall", "open": "floor", "start": "start", "goal": "goal"}
_MOST_LISTED, _MOST_GUESSED = 8, 5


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


def assign_roles(sheet: Sheet, legend: Legend) -> dict[str, Role]:
    """The role of each symbol of the sheet, or an error that shows the legend to pass."""
    symbols = sorted(sheet.symbols())
    guesses = {symbol: role_of(sheet.name(symbol), legend) for symbol in symbols}
    if legend == Legend() and _is_pacman(sheet, symbols):
        guesses |= {"P": "start", "p": "start", ".": "goal"}
    roles = {symbol: role for symbol in symbols if (role := guesses[symbol])}

    def complain(culprits: list[str], problem: str) -> Exception:
        culprits = culprits[:_MOST_LISTED]
        listed = ", ".join(show(sheet.name(symbol)) for symbol in culprits)
        cells = "".join(sheet.rows)
        rarest = min(culprits, key=lambda symbol: (cells.count(symbol), cells.find(symbol)))
        problem = problem.format(listed)
        if len(sheet.rows) == 1 and re.fullmatch(r".{1,300}\w\.[a-z]{3,4}", cells):
            return sheet.error(0, f"{cells!r} looks like a file's name; to read it, call load()")
        if len(culprits) > _MOST_GUESSED:
            return sheet.error_on(rarest, f"{problem}; say what each one is, with legend=")
        advice = _suggest(sheet, {x: roles[x] for x in roles if x not in culprits}, culprits)
        at_an_end = len(sheet.rows) > 2 and rarest not in "".join(sheet.rows[1:-1])
        first = "if that line is a header or a trailer, remove it; otherwise " * at_an_end
        return sheet.error_on(
            rarest, Message(f"{problem}; {first}say which is which, as in ", advice)
        )

    if unknown := [symbol for symbol in symbols if symbol not in roles]:
        raise complain(unknown, f"unknown symbol{'s' * (len(unknown) > 1)} {{}}")
    guessed = [symbol for symbol in roles if getattr(legend, roles[symbol]) is None]
    for kind, noun in _NOUNS.items():
        rivals = [symbol for symbol in guessed if roles[symbol] == kind]
        if len({symbol.upper() for symbol in rivals}) > 1:
            raise complain(rivals, f"{{}} could each be the {noun}")
    ends = [symbol for symbol in guessed if roles[symbol] in ("start", "goal")]
    if len({symbol in "AaBb" for symbol in ends}) > 1:
        raise complain(ends, "{} are not a usual pair of ends (S with G, E or F; or A with B)")
    return roles


def _is_pacman(sheet: Sheet, symbols: list[str]) -> bool:
    if {symbol.upper() for symbol in symbols} - {" "} != set("%P."):
        return False
    return sum(row.count(".") for row in sheet.rows) == 1


def _suggest(sheet: Sheet, roles: dict[str, Role], doubtful: list[str]) -> Option:
    """A legend that would read the sheet, for the user to correct."""
    cells = "".join(sheet.rows)
    groups: dict[Role, list[str]] = {role: [] for role in USUAL}
    for symbol, role in roles.items():
        groups[role].append(sheet.name(symbol))
    for symbol in sorted(doubtful, key=lambda symbol: (-cells.count(symbol), cells.find(symbol))):
        likely: tuple[Role, ...] = ("start", "goal") if cells.count(symbol) == 1 else ("wall",)
        vacant = (role for role in likely if not groups[role] and symbol not in " .")
        groups[next(vacant, "open")].append(sheet.name(symbol)[:20])
    legend = {role: "".join(x) if max(map(len, x)) == 1 else x for role, x in groups.items() if x}
    return Option("legend", legend)
