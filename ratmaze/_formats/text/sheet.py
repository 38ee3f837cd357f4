"""`Sheet`: rows of text, together with their place in the source, for error messages.

The rows are stored as one string, and are split a block at a time when they are needed. A list of
rows would take many times more memory than the text of a tall, narrow maze.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice

import attrs

from ratmaze.errors import ParseError

_CHARACTERS_PER_BLOCK = 2**16
_ROWS_PER_BLOCK = 2**12
# A block with fewer rows has long ones, and hashing those costs more than skipping repeats saves.
_MIN_ROWS_TO_DEDUPLICATE = 2**8
_SAMPLE_LENGTH = 2048


def error_at(text: str, offset: int, message: str) -> ParseError:
    """An error at the line and column of an offset in the text."""
    line = text.count("\n", 0, offset) + 1
    column = offset - text.rfind("\n", 0, offset)
    return ParseError(message, line, column)


def line_at(text: str, offset: int) -> str:
    """The whole line that contains an offset."""
    start = text.rfind("\n", 0, offset) + 1
    end = text.find("\n", offset)
    return text[start:] if end < 0 else text[start:end]


def join_rows(rows: Iterable[str]) -> str:
    """``"\\n".join(rows)``, without holding all the rows in memory at once."""
    remaining = iter(rows)
    blocks = []
    while block := list(islice(remaining, _ROWS_PER_BLOCK)):
        blocks.append("\n".join(block))
    return "\n".join(blocks)


def _blocks_of_rows(text: str, start: int = 0) -> Iterator[list[str]]:
    while (end := text.find("\n", start + _CHARACTERS_PER_BLOCK)) >= 0:
        yield text[start:end].split("\n")
        start = end + 1
    yield text[start:].split("\n")


@attrs.frozen
class Sheet:
    """Rows of text.

    A reader starts from a sheet of *lines*, as they were written. It ends with a sheet of *cells*,
    which has one character, or *symbol*, for each cell.
    """

    #: The whole text that is being read.
    source: str
    #: The rows, joined by newlines.
    body: str
    #: The offset in `source` of the first row. If the rows are not consecutive lines, as in a
    #: nested list, it is the offset of every row.
    origin: int | Sequence[int] = 0
    #: Maps each placeholder to the token that it stands for; see `TokenEncoder`.
    tokens: Mapping[str, str] = attrs.field(factory=dict)
    #: What separated the cells in the source: ``" "`` for any whitespace, ``""`` in a drawing.
    separator: str = ""

    @cached_property
    def height(self) -> int:
        return self.body.count("\n") + 1

    @cached_property
    def lengths(self) -> frozenset[int]:
        """The distinct lengths of the rows."""
        return frozenset(map(len, self.distinct_rows()))

    @cached_property
    def endings(self) -> frozenset[str]:
        """The distinct last characters of the rows, with ``""`` for an empty row."""
        return frozenset(row[-1:] for row in self.distinct_rows())

    @cached_property
    def symbols(self) -> frozenset[str]:
        """The distinct characters of the rows."""
        # set(body) would take longer than all the rest of reading. So first delete the symbols
        # that occur in a sample. That is fast, and leaves few characters to put in the set.
        common = "".join(set(self.body[:_SAMPLE_LENGTH])) + "\n"
        if self.body.isascii():
            others = self.body.encode().translate(None, common.encode()).decode()
        else:
            others = re.sub(f"[{re.escape(common)}]+", "", self.body)
        return frozenset(common + others) - {"\n"}

    @property
    def first(self) -> str:
        return line_at(self.body, 0)

    @property
    def middle(self) -> str:
        return line_at(self.body, len(self.body) // 2)

    @property
    def last(self) -> str:
        return line_at(self.body, len(self.body))

    def rows(self) -> Iterator[str]:
        return chain.from_iterable(_blocks_of_rows(self.body))

    def distinct_rows(self) -> Iterator[str]:
        """Every row at least once. Most repeats are skipped, which speeds up narrow mazes."""
        return chain.from_iterable(
            rows if len(rows) < _MIN_ROWS_TO_DEDUPLICATE else dict.fromkeys(rows)
            for rows in _blocks_of_rows(self.body)
        )

    def map_rows(self, change: Callable[[str], str]) -> "Sheet":
        """A sheet with `change` applied to each row. Equal rows may share one call."""

        def change_block(rows: list[str]) -> str:
            if len(rows) < _MIN_ROWS_TO_DEDUPLICATE:
                return "\n".join(map(change, rows))
            results = {row: change(row) for row in dict.fromkeys(rows)}
            return "\n".join(map(results.__getitem__, rows))

        return attrs.evolve(self, body="\n".join(map(change_block, _blocks_of_rows(self.body))))

    def below_first(self) -> "Sheet":
        """The sheet without its first row."""
        return attrs.evolve(self, body=self.body.partition("\n")[2], origin=self.offset(1))

    def offset(self, row: int) -> int:
        """The offset in the source at which a row begins."""
        if not isinstance(self.origin, int):
            return self.origin[row]
        lines = chain.from_iterable(_blocks_of_rows(self.source, self.origin))
        return self.origin + row + sum(map(len, islice(lines, row)))

    def line_number(self, row: int) -> int:
        """The line of the source that holds a row, counted from 1."""
        return self.source.count("\n", 0, self.offset(row)) + 1

    def token(self, symbol: str) -> str:
        """The token that a symbol stands for."""
        return self.tokens.get(symbol, symbol)

    def error(self, row: int, message: str, column: int = 0) -> ParseError:
        return error_at(self.source, self.offset(row) + column, message)

    def error_at_symbol(self, symbol: str, message: str, *, last: bool = False) -> ParseError:
        """An error at the first, or the last, cell that holds a symbol."""
        index = self.body.rindex(symbol) if last else self.body.index(symbol)
        row_start = self.offset(self.body.count("\n", 0, index))
        # Separators shift the columns, so the symbol is looked up again in the source.
        written = symbol if symbol in self.source else self.token(symbol)
        occurrences = line_at(self.body, index).count(symbol) if last else 1
        found = row_start - 1
        for _ in range(occurrences):
            found = self.source.find(written, found + 1)
        return error_at(self.source, max(found, row_start), message)
