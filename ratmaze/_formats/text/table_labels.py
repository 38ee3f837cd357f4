"""Tables whose rows and columns are numbered or named, as pandas and R write them."""

from collections.abc import Iterable
from itertools import islice

import attrs

from ratmaze._formats.text.legend import Legend, given_roles, role_of
from ratmaze._formats.text.splitting import SEPARATORS
from ratmaze._formats.text.text_rows import Sheet, Tokens, line_at

# Grids use 2 and 3 for their ends and paths, so a count that stands alone must go past them.
_LEAST_LAST_LABEL = 4
_MOST_LABELS_CHECKED = 100


def last_of_count(labels: Iterable[str]) -> int | None:
    """The last of the labels, if they count up from 0 or from 1."""
    last = None
    for label in labels:
        if label not in (("0", "1") if last is None else (str(last + 1),)):
            return None
        last = int(label)
    return last


def read_labelled(lines: Sheet, legend: Legend) -> Sheet | None:
    """The cells inside a header, an index or both; None for a table that has neither."""
    tokens = Tokens(given_roles(legend))
    separator = next((x for x in SEPARATORS if x in lines.first and x not in tokens.literal), None)
    if lines.height < 2 or (not separator and " " in tokens.literal):
        return None
    has_header, has_index = _find_labels(lines, separator, legend)
    if not (has_header or has_index):
        return None
    width = len(_header(lines, separator)) - has_index

    def cells(row: str) -> str:
        # Only the empty fields that the header spans are cells.
        spelled = tokens.spell(row.split(separator)[has_index:])
        return spelled.rstrip().ljust(width if has_header else 0) if separator else spelled

    table = (lines.below_first() if has_header else lines).mapped(cells)
    if has_header and len(table.first) != width:
        problem = f"this header names {width} columns, but the row below has {len(table.first)}"
        raise lines.error(0, f"{problem}; correct one of them")
    return attrs.evolve(table, names=tokens.names, separator=separator or " ")


def _header(lines: Sheet, separator: str | None, most: int = -1) -> list[str]:
    """The fields of the first line, with an empty one for a blank corner; at most `most`."""
    top = lines.first.rstrip(f" {separator or ''}")
    fields = [field.strip(' "') for field in top.split(separator, most)]
    # Where blanks set the cells apart, an empty corner shows only as a deeper indent.
    if not separator and top.startswith(" "):
        below = line_at(lines.body, len(lines.first) + 1)
        if len(top) - len(top.lstrip()) > len(below) - len(below.lstrip()):
            fields.insert(0, "")
    return fields[:most] if most > 0 else fields


def _find_labels(lines: Sheet, separator: str | None, legend: Legend) -> tuple[bool, bool]:
    """Whether there is a header, and whether there is an index."""

    def index(skipped: int) -> int | None:
        rows = islice(lines.rows(), skipped, None)
        return last_of_count((row.split(separator, 1) or [""])[0].strip(' "') for row in rows)

    def is_name(label: str) -> bool:
        return not role_of(label, legend) and any(
            x.isalpha() and not role_of(x, legend) for x in set(label)
        )

    def stands_alone(last: int | None) -> bool:
        return last is not None and last >= _LEAST_LAST_LABEL and not role_of(str(last), legend)

    corner, *names = header = _header(lines, separator, _MOST_LABELS_CHECKED)
    named = len(set(names)) == len(names) > 0 and all(map(is_name, names))
    last_col = last_of_count(names)
    if (not corner or is_name(corner)) and (named or last_col is not None):
        last_row = index(1)
        # Zeros and ones could be cells, unless a blank corner stands above a floor of zeros.
        counts_past_1 = max(last_row or 0, last_col or 0) > 1
        starts_at_0 = last_row == lines.height - 2
        if last_row is not None and (counts_past_1 or (starts_at_0 and not corner)):
            return True, True
        if not corner and (last_col or 0) > 1 and not role_of("2", legend):
            raise lines.error(
                0,
                "this line numbers the columns, but the first column does not number every row "
                "below it in turn; correct it, or write the table with no header and no index",
            )
    return stands_alone(last_of_count(header)), stands_alone(index(0))
