"""Refuse text that is far past the limit on cells, before reading makes copies of it.

The size is estimated from a few lines. Text that is only slightly too large passes here, and is
refused later, when its exact size is known.
"""

from collections.abc import Iterable

from ratmaze._formats.text.legend import Legend, given_roles
from ratmaze._formats.text.sheet import line_at
from ratmaze._formats.text.tokens import is_number
from ratmaze._guards.checks import MAX_CELLS
from ratmaze.errors import ParseError

_TOLERANCE = 1.1  # for titles, headers and brackets, which the estimate counts as cells
_SAMPLES = 5
_SAMPLE_WIDTH = 400
_MAX_CHARACTERS_PER_ART_CELL = 4
_MAX_CHARACTERS_PER_SYMBOL = 8  # in a table that is aligned with spaces


def too_many_cells(rows: int, cols: int) -> str:
    """The error message for a grid of this size."""
    return f"{rows} x {cols} cells is past the limit of {MAX_CELLS:,}; use a smaller maze"


def sample_indexes(length: int) -> list[int]:
    """A few indexes, evenly spread, and away from the titles and footers at either end."""
    return [length * number // (_SAMPLES + 1) for number in range(1, _SAMPLES + 1)]


def check_text_size(text: str, legend: Legend | None) -> None:
    if len(text) > MAX_CELLS:
        height = text.count("\n") + (0 if text.endswith("\n") else 1)
        check_size(height, (line_at(text, offset) for offset in sample_indexes(len(text))), legend)


def check_size(height: int, sample: Iterable[str], legend: Legend | None) -> None:
    """Refuse `height` lines like those of the sample, if they have far too many cells."""
    tokens = given_roles(legend).keys() if isinstance(legend, Legend) else set()
    widths = sorted(_estimate_width(line.rstrip("\r\n"), set(tokens)) for line in sample)
    width = max(widths[len(widths) // 2], 1)
    if height * width > _TOLERANCE * MAX_CELLS:
        raise ParseError(f"about {too_many_cells(height, width)}", 1, 1)


def _estimate_width(line: str, legend_tokens: set[str]) -> int:
    """The number of cells in a line. Where that is unclear, the estimate is low."""
    if line[:_SAMPLE_WIDTH].lstrip().startswith(tuple("\"'[{(")):
        line = line.strip(" \t\"'[]{}(),;")
    for separator in ",;\t":
        if separator in line and separator not in legend_tokens:
            return line.count(separator)
    if "|" in line or "+-" in line or "o-" in line:
        return len(line) // _MAX_CHARACTERS_PER_ART_CELL
    beginning = line[:_SAMPLE_WIDTH]
    words = beginning.split()
    complete_words = words if beginning == line else words[:-1]
    are_tokens = all(
        len(word) == 1 or word.isalpha() or is_number(word) or word in legend_tokens
        for word in complete_words
    )
    is_dense = _MAX_CHARACTERS_PER_SYMBOL * sum(map(len, complete_words)) >= len(beginning)
    if complete_words and are_tokens and is_dense:
        return len(line) * len(complete_words) // len(beginning)
    return len(line) // max(map(len, legend_tokens), default=1)
