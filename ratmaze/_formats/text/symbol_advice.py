"""Write the error for symbols whose roles are in doubt.

The error lists every symbol with its count, and shows a legend to complete. A wrong role in that
legend would lead the user to a wrong maze, so only the roles that are sure are filled in.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ratmaze._formats.text.legend import (
    DRAWN_WALL,
    ROLES,
    Legend,
    Role,
    Roles,
    given_roles,
    legend_option,
    symbols_of,
    tokens_for,
    with_tokens,
)
from ratmaze._formats.text.sheet import Sheet
from ratmaze._formats.text.tokens import NUMBER
from ratmaze._guards.checks import show
from ratmaze.errors import ParseError, option

_MAX_NAMED = 8  # symbols in one clause
_MAX_COUNTED = 64  # symbols in the list of counts
_ENDS: tuple[Role, ...] = ("start", "goal")
# Cells with a bar between each two, as in "S|0|1" or "| S | . | # |".
_ROW_WITH_BARS = re.compile(r"\|?+ *+[^|]?+ *+(?:\| *+[^|]?+ *+)++")
# The second line of a Markdown table.
_MARKDOWN_RULE = re.compile(r"\| ?:?-{2,}+:? ?\|")


class Doubt(NamedTuple):
    """One reason why some symbols have no sure role."""

    #: The reason, with ``{}`` where the symbols go.
    problem: str
    symbols: list[str]


def corrected_legend(cells: Sheet, legend: Legend) -> Legend:
    """The legend, with ``wall="255"`` changed to ``wall=["255"]`` if the sheet has that token."""
    long_tokens = set(cells.tokens.values()) - given_roles(legend).keys()
    corrections: dict[Role, list[str]] = {}
    for role in ROLES:
        characters = tokens_for(legend, role)
        written = "".join(characters)
        tokens = re.findall(r"[^ ,]+", written)
        if len(written) == len(characters) and long_tokens.intersection(tokens):
            corrections[role] = tokens
    return with_tokens(legend, corrections)


def symbols_error(
    cells: Sheet, roles: Roles, legend: Legend, doubts: list[Doubt], remaining: list[Doubt]
) -> ParseError:
    """The error for `doubts`.

    :param roles: The likely roles of the symbols, under `legend`.
    :param legend: The user's legend, after `corrected_legend`.
    :param remaining: The doubts that are left after that correction.
    """
    counts = _count_symbols(cells)
    clauses = [doubt.problem.format(_listed(cells, doubt.symbols)) for doubt in doubts]
    clauses += _advice_on_layout(cells, doubts)
    clauses.append(f"the symbols and their counts are {_listed_counts(cells, counts)}")
    if remaining != doubts:
        clauses.append("each character that you name is a separate symbol")
    if remaining:
        clauses += _advice(cells, roles, legend, remaining, counts)
    else:
        clauses.append(f"pass {legend_option(legend)}")
    # A rare symbol is the most likely to be a typing mistake, so the error points at one.
    suspects = doubts[0].symbols[:_MAX_NAMED]
    rarest = min(suspects, key=lambda symbol: (counts[symbol], cells.body.find(symbol)))
    return cells.error_at_symbol(rarest, "; ".join(clauses))


def _advice_on_layout(cells: Sheet, doubts: list[Doubt]) -> list[str]:
    """Advice for symbols that may not be cells at all. Giving them a role would change the maze."""
    doubtful = {symbol for doubt in doubts for symbol in doubt.symbols}
    advice = []
    if "\t" in doubtful:
        advice.append("if a tab stands for several spaces, replace it with them")
    if cells.height == 1 and r"\n" in cells.source:
        advice.append(r"if \n stands for a line break, replace it with one")
    if "|" in doubtful and all(map(_ROW_WITH_BARS.fullmatch, (cells.first, cells.last))):
        replacement = "if '|' only separates the cells, replace it with a comma"
        if _MARKDOWN_RULE.search(cells.source):
            replacement += ", and remove the line of dashes"
        advice.append(replacement)
    return advice


def _advice(
    cells: Sheet, roles: Roles, legend: Legend, doubts: list[Doubt], counts: Counter[str]
) -> list[str]:
    """Everything that the next call needs, ending with the legend to complete."""
    given = given_roles(legend)
    doubtful = {symbol for doubt in doubts for symbol in doubt.symbols}
    unnamed = [symbol for symbol in counts if cells.token(symbol) not in given]
    sure = {
        symbol: roles[symbol]
        for symbol in unnamed
        if symbol not in doubtful and _is_sure(cells, symbol, roles[symbol], doubtful, counts)
    }
    without_role = [symbol for symbol in unnamed if symbol not in sure]

    advice = []
    starts = symbols_of(roles, "start")
    if len(starts) == 1 and counts[starts[0]] > 1:
        name = show(cells.token(starts[0]))
        advice.append(f"if {name} is the start, pick one of its cells with {option('start')}")
    else:
        marked = {role for symbol, role in roles.items() if symbol not in without_role}
        unmarked = [end for end in _ENDS if end not in marked]
        possible_marks = [symbol for symbol in without_role if counts[symbol] == 1]
        if len(possible_marks) < len(unmarked):
            options = " or ".join(map(option, unmarked))
            advice.append(f"for an end that no symbol marks, you can pass {options}")
    template = legend_option(legend, **{role: symbols_of(sure, role) for role in ROLES})
    each = "each of " if len(without_role) > 1 else ""
    advice.append(f"add {each}{_listed(cells, without_role)} to its role in {template}")
    return advice


def _is_sure(
    cells: Sheet, symbol: str, role: Role, doubtful: set[str], counts: Counter[str]
) -> bool:
    """Whether a symbol's usual role can be trusted, although other symbols are in doubt."""
    if symbol.isdigit() and any(NUMBER.fullmatch(cells.token(other)) for other in doubtful):
        return False  # each program gives numbers its own meanings, so 1 may be the start
    if symbol in "-_" and "|" in counts:
        return False  # it may be a horizontal wall
    if role not in _ENDS:
        # A single "@" or "o" among more frequent symbols is more likely an end.
        return counts[symbol] > 1 or all(counts[other] == 1 for other in doubtful)
    if counts[symbol] > 1:
        return False  # it may be sand or grass
    if symbol in "Ee":
        return "S" in counts or "s" in counts  # without a start, it may be the entrance
    return True


def _count_symbols(cells: Sheet) -> Counter[str]:
    """The number of cells of each symbol, the most frequent first."""
    symbols = sorted(cells.symbols - {DRAWN_WALL})
    if len(symbols) <= _MAX_COUNTED:
        counts = Counter({symbol: cells.body.count(symbol) for symbol in symbols})
    else:
        counts = Counter(cells.body)  # one slow pass is then faster than a pass for each symbol
        del counts["\n"], counts[DRAWN_WALL]
    return Counter(dict(counts.most_common()))


def _listed(cells: Sheet, symbols: Sequence[str]) -> str:
    return _shortened([show(cells.token(symbol)) for symbol in symbols], _MAX_NAMED)


def _listed_counts(cells: Sheet, counts: Counter[str]) -> str:
    items = [f"{show(cells.token(symbol))} ({count})" for symbol, count in counts.items()]
    return _shortened(items, _MAX_COUNTED)


def _shortened(items: list[str], limit: int) -> str:
    shown = ", ".join(items[:limit])
    return f"{shown} and {len(items) - limit} more" if len(items) > limit else shown
