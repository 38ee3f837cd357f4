"""Tables as pandas and R write them: a header labels the columns, and an index the rows."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import attrs

from ratmaze._formats.text.legend import Legend, given_roles, role_of
from ratmaze._formats.text.sheet import Sheet, line_at
from ratmaze._formats.text.splitting import SEPARATORS, indent_of
from ratmaze._formats.text.tokens import TokenEncoder

# Many grids use 2 and 3 as symbols, so "0 1 2 3" may be cells. If a table has only a header or only
# an index, its labels must reach at least this number.
_MIN_LAST_LABEL = 4
_MAX_LABELS_CHECKED = 100


class _Labels(NamedTuple):
    has_header: bool
    has_index: bool


def read_labelled(lines: Sheet, legend: Legend) -> Sheet | None:
    """The cells of a table without its header and index; None if it has neither."""
    given = given_roles(legend)
    # None stands for any whitespace, as it does in str.split.
    separator = next((s for s in SEPARATORS if s in lines.first and s not in given), None)
    if lines.height < 2 or (separator is None and " " in given):
        return None
    labels = _find_labels(lines, separator, legend)
    if not (labels.has_header or labels.has_index):
        return None
    encoder = TokenEncoder(given)
    first_column = 1 if labels.has_index else 0
    width = len(_header(lines, separator)) - first_column

    def read_row(row: str) -> str:
        cells = encoder.encode(row.split(separator)[first_column:])
        if separator is None:
            return cells
        # Empty fields at the end of a row are cells only as far as the header goes.
        return cells.rstrip().ljust(width if labels.has_header else 0)

    table = (lines.below_first() if labels.has_header else lines).map_rows(read_row)
    if labels.has_header and len(table.first) != width:
        problem = f"this header names {width} columns, but the row below has {len(table.first)}"
        raise lines.error(0, f"{problem}; correct one of them")
    return attrs.evolve(table, tokens=encoder.tokens, separator=separator or " ")


def last_consecutive_number(labels: Iterable[str]) -> int | None:
    """The last label, if the labels count up from 0 or from 1; otherwise None."""
    last = None
    for label in labels:
        expected = ("0", "1") if last is None else (str(last + 1),)
        if label not in expected:
            return None
        last = int(label)
    return last


def _header(lines: Sheet, separator: str | None, max_fields: int | None = None) -> list[str]:
    """The fields of the first line, with an empty one for an empty top left corner."""
    top = lines.first.rstrip(f" {separator or ''}")
    fields = [field.strip(' "') for field in top.split(separator, max_fields or -1)]
    # Where spaces separate the cells, an empty corner shows only as a deeper indent.
    if separator is None and top.startswith(" "):
        second_line = line_at(lines.body, len(lines.first) + 1)
        if indent_of(top) > indent_of(second_line):
            fields.insert(0, "")
    return fields[:max_fields]


def _find_labels(lines: Sheet, separator: str | None, legend: Legend) -> _Labels:
    header = _header(lines, separator, _MAX_LABELS_CHECKED)
    if _has_both_labels(lines, header, separator, legend):
        return _Labels(has_header=True, has_index=True)

    def counts_far_enough(last: int | None) -> bool:
        return last is not None and last >= _MIN_LAST_LABEL and not role_of(str(last), legend)

    return _Labels(
        has_header=counts_far_enough(last_consecutive_number(header)),
        has_index=counts_far_enough(_last_row_number(lines, separator, first_row=0)),
    )


def _has_both_labels(
    lines: Sheet, header: list[str], separator: str | None, legend: Legend
) -> bool:
    corner, *columns = header
    if corner and not _is_name(corner, legend):
        return False
    are_distinct = len(set(columns)) == len(columns) > 0
    are_named = are_distinct and all(_is_name(column, legend) for column in columns)
    last_column = last_consecutive_number(columns)
    if not are_named and last_column is None:
        return False
    columns_count_past_1 = (last_column or 0) > 1
    last_row = _last_row_number(lines, separator, first_row=1)
    if last_row is not None:
        # Labels of only 0 and 1 could be cells, unless the corner is empty and the rows start at 0.
        rows_start_at_0 = last_row == lines.height - 2
        if columns_count_past_1 or last_row > 1 or (rows_start_at_0 and not corner):
            return True
    if not corner and columns_count_past_1 and not role_of("2", legend):
        for number, line in enumerate(lines.rows()):
            if not line.strip(" " + SEPARATORS):
                raise lines.error(number, "an empty line inside the table; remove it")
        raise lines.error(
            0,
            "this line numbers the columns, but the first column does not number every row "
            "in order; correct it, or write the table with no header and no index",
        )
    return False


def _last_row_number(lines: Sheet, separator: str | None, first_row: int) -> int | None:
    def first_field(row: str) -> str:
        fields = row.split(separator, 1)
        return fields[0].strip(' "') if fields else ""

    return last_consecutive_number(map(first_field, islice(lines.rows(), first_row, None)))


def _is_name(label: str, legend: Legend) -> bool:
    """Whether a label has a letter that is not a known symbol, as ``V1`` does."""
    if role_of(label, legend):
        return False
    return any(letter.isalpha() and not role_of(letter, legend) for letter in set(label))
