"""Give each symbol of a sheet its role, or raise one error about all that are in doubt."""

import re

from ratmaze._formats.text.legend import ROLES, Legend, Roles, given_roles, role_of, symbols_of
from ratmaze._formats.text.sheet import Sheet
from ratmaze._formats.text.symbol_advice import Doubt, corrected_legend, symbols_error

_FILE_NAME = re.compile(r".{0,300}\w\.[a-z]{3,4}")
_PACMAN_ENDS: Roles = {"P": "start", "p": "start", ".": "goal"}


def blank_is_floor(cells: Sheet, legend: Legend) -> bool:
    """Whether spaces are open cells: the legend says so, or the sheet has no other floor."""
    given = given_roles(legend)
    if " " in given or legend.open is not None:
        return given.get(" ") == "open"
    others = cells.symbols - {" "}
    if _is_pacman(cells, legend):
        others -= {"."}
    floors = {token for token in map(cells.token, others) if role_of(token, legend) == "open"}
    # Symbols that only have a cost are terrain, and may appear together with a blank floor.
    return not floors or (" " in cells.symbols and floors <= given.keys())


def assign_roles(cells: Sheet, legend: Legend) -> Roles:
    """The role of each symbol of the sheet."""
    roles = _likely_roles(cells, legend)
    doubts = _find_doubts(cells, roles, legend)
    if not doubts:
        return roles
    if _FILE_NAME.fullmatch(cells.body):
        raise cells.error(0, f"{cells.body!r} looks like a file's name; to read it, call load()")
    # The advice is built on the legend that the user meant, so that following it works.
    intended = corrected_legend(cells, legend)
    if intended != legend:
        roles = _likely_roles(cells, intended)
    raise symbols_error(
        cells, roles, intended, doubts, remaining=_find_doubts(cells, roles, intended)
    )


def _likely_roles(cells: Sheet, legend: Legend) -> Roles:
    """The roles from the legend, or the usual ones. Unknown symbols are left out."""
    roles = {}
    for symbol in sorted(cells.symbols):
        if role := role_of(cells.token(symbol), legend):
            roles[symbol] = role
    if _is_pacman(cells, legend):
        roles |= {symbol: role for symbol, role in _PACMAN_ENDS.items() if symbol in cells.symbols}
    return roles


def _is_pacman(cells: Sheet, legend: Legend) -> bool:
    """Whether this is a Pacman layout: walls of ``%``, the player ``P`` and one dot to reach."""
    symbols = {symbol.upper() for symbol in cells.symbols} - {" "}
    return legend == Legend() and symbols == set("%P.") and cells.body.count(".") == 1


def _find_doubts(cells: Sheet, roles: Roles, legend: Legend) -> list[Doubt]:
    """The reasons not to trust the roles. A reason that adds no new symbol is left out."""
    given = given_roles(legend)
    assumed = {symbol: role for symbol, role in roles.items() if cells.token(symbol) not in given}
    unknown = sorted(cells.symbols - roles.keys())

    candidates = [Doubt("unknown symbols {}" if len(unknown) > 1 else "unknown symbol {}", unknown)]
    for role in ROLES:
        same_role = symbols_of(assumed, role)
        if len(same_role) > 1:
            noun = "floor" if role == "open" else role
            candidates.append(Doubt(f"{{}} could each be the {noun}", same_role))
    candidates += _doubts_about_ends(cells, roles, assumed, needs_legend=bool(given or unknown))
    numbers_have_costs = any(token.isdigit() for token in legend.costs or ())
    if numbers_have_costs and assumed.get("1") == "wall" and "0" not in roles:
        candidates.append(Doubt("{} could be the wall, or a cost like the other numbers", ["1"]))

    doubts = []
    named: set[str] = set()
    for doubt in candidates:
        if not named.issuperset(doubt.symbols):
            doubts.append(doubt)
            named.update(doubt.symbols)
    return doubts


def _doubts_about_ends(
    cells: Sheet, roles: Roles, assumed: Roles, *, needs_legend: bool
) -> list[Doubt]:
    ends = symbols_of(assumed, "start") + symbols_of(assumed, "goal")
    a_or_b = [symbol for symbol in ends if symbol in "AaBb"]
    present = set(roles.values())
    doubts = []
    if a_or_b and a_or_b != ends:
        problem = "{} are not a usual pair of ends (S with G, E or F; or A with B)"
        doubts.append(Doubt(problem, ends))
    # A text with unusual symbols, or with no start, may use B, E or F for block, empty or floor.
    if (needs_legend or "start" not in present) and not {"wall", "open"} <= present:
        repeated = [end for end in ends if end in "BbEeFf" and cells.body.count(end) > 1]
        doubts.append(Doubt("{} could be several goals, or wall or floor", repeated))
    # Alone, these letters have many meanings: B may be "begin", "bot" or "bonus".
    if not {"start", "goal"} <= present:
        doubts.append(Doubt("{} may not be an end, since A and B are ends only as a pair", a_or_b))
    return doubts
