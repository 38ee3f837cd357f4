"""What every text reader works on: rows of text, and where in the source they came from.

The rows are held as one string and visited a block at a time, since an object for each row would
cost many times more than a short row's own text.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice
from operator import itemgetter

import attrs

from ratmaze.errors import ParseError

_CHARACTERS_PER_BLOCK = 2**16
_ROWS_PER_BLOCK = 2**12
_FEW_ROWS = 2**8  # in a block; rows so long cost more to hash than their repeats would save
_SAMPLE_LENGTH = 2048
_FIRST_STAND_IN = 0xF0000  # a private use area of Unicode
_MOST_TOKENS = 60_000
_TRUTHS = {"true": "1", "false": "0"}
_ESCAPE = re.compile(r"\\u(?!000)([0-9a-fA-F]{4})")  # never a newline, which would split its row
NUMBER = re.compile(r"[+-]?\d{1,30}(\.\d{0,30})?([eE][+-]?\d{1,3})?|true|false", re.I | re.A)


def error_at(text: str, offset: int, message: str) -> ParseError:
    return ParseError(
        message, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    )


def line_at(text: str, offset: int) -> str:
    """The whole of the line that holds an offset."""
    end = text.find("\n", offset)
    return text[text.rfind("\n", 0, offset) + 1 : len(text) if end < 0 else end]


def _blocks(text: str, start: int = 0) -> Iterator[list[str]]:
    while (end := text.find("\n", start + _CHARACTERS_PER_BLOCK)) >= 0:
        yield text[start:end].split("\n")
        start = end + 1
    yield text[start:].split("\n")


def joined(rows: Iterable[str]) -> str:
    """``"\\n".join(rows)``, without holding all the rows at once."""
    remaining = iter(rows)
    blocks = iter(lambda: list(islice(remaining, _ROWS_PER_BLOCK)), [])
    return "\n".join(map("\n".join, blocks))


@attrs.frozen
class Sheet:
    """A reader starts from the lines as written, and ends with one character for each cell."""

    source: str
    #: The rows, with a newline between each two.
    body: str
    #: The offset in the source of the first row's line, or of every row if they are not lines.
    origin: int | Sequence[int] = 0
    #: The token that each stand-in character stands for.
    names: Mapping[str, str] = attrs.field(factory=dict)
    #: What stood between the cells: ``" "`` for any run of blanks, and nothing in a drawing.
    separator: str = ""

    @cached_property
    def height(self) -> int:
        return self.body.count("\n") + 1

    @cached_property
    def lengths(self) -> frozenset[int]:
        """The different lengths that the rows have."""
        return frozenset(map(len, self.distinct_rows()))

    @cached_property
    def endings(self) -> frozenset[str]:
        """The different characters that the rows end in, with an empty one for an empty row."""
        return frozenset(map(itemgetter(slice(-1, None)), self.distinct_rows()))

    @property
    def first(self) -> str:
        return line_at(self.body, 0)

    @property
    def last(self) -> str:
        return line_at(self.body, len(self.body))

    def rows(self) -> Iterator[str]:
        return chain.from_iterable(_blocks(self.body))

    def distinct_rows(self) -> Iterator[str]:
        """The rows, less most of their repeats, of which a tall and narrow maze is made."""
        return chain.from_iterable(
            rows if len(rows) < _FEW_ROWS else dict.fromkeys(rows) for rows in _blocks(self.body)
        )

    def mapped(self, change: Callable[[str], str]) -> "Sheet":
        def changed(rows: list[str]) -> str:
            if len(rows) < _FEW_ROWS:
                return "\n".join(map(change, rows))
            results = {row: change(row) for row in dict.fromkeys(rows)}
            return "\n".join(map(results.__getitem__, rows))

        return attrs.evolve(self, body="\n".join(map(changed, _blocks(self.body))))

    def below_first(self) -> "Sheet":
        return attrs.evolve(self, body=self.body.partition("\n")[2], origin=self.offset(1))

    def offset(self, row: int) -> int:
        if not isinstance(self.origin, int):
            return self.origin[row]
        lines = chain.from_iterable(_blocks(self.source, self.origin))
        return self.origin + row + sum(map(len, islice(lines, row)))

    def name(self, symbol: str) -> str:
        return self.names.get(symbol, symbol)

    @cached_property
    def symbols(self) -> frozenset[str]:
        # A set of all the cells would take longer than the rest of the reading.
        common = "".join(set(self.body[:_SAMPLE_LENGTH])) + "\n"
        if self.body.isascii():
            others = self.body.encode().translate(None, common.encode()).decode()
        else:
            others = re.sub(f"[{re.escape(common)}]+", "", self.body)
        return frozenset(common + others) - {"\n"}

    def error(self, row: int, message: str, column: int = 0) -> ParseError:
        return error_at(self.source, self.offset(row) + column, message)

    def error_on(self, symbol: str, message: str, *, last: bool = False) -> ParseError:
        """An error at the first, or the last, cell that holds a symbol."""
        place = self.body.rindex(symbol) if last else self.body.index(symbol)
        found = offset = start = self.offset(self.body.count("\n", 0, place))
        written = symbol if symbol in self.source else self.name(symbol)
        for _ in range(line_at(self.body, place).count(symbol) if last else 1):
            found = self.source.find(written, offset)
            offset = found + 1
        return error_at(self.source, max(found, start), message)


class Tokens(dict[str, str]):
    """Gives each token one character: itself, or a stand-in if it is longer."""

    def __init__(self, literal: Collection[str]) -> None:
        self.literal = literal
        self.names: dict[str, str] = {}  # from each stand-in to its token
        self._stand_ins: dict[str, str] = {}

    def __missing__(self, written: str) -> str:
        token = self._plain(written)
        if len(token) != 1:
            # Past the limit they share one stand-in, which is reported as unknown all the same.
            spare = chr(_FIRST_STAND_IN + min(len(self._stand_ins), _MOST_TOKENS))
            stand_in = self._stand_ins.setdefault(token, spare)
            self.names.setdefault(stand_in, token)
            token = stand_in
        self[written] = token
        return token

    def _plain(self, written: str) -> str:
        token = written if written in self.literal else written.strip()
        if len(token) > 1 and token[0] == token[-1] in "'\"" and token not in self.literal:
            token = unescape(token[1:-1])
        if token not in self.literal and len(token) > 1 and NUMBER.fullmatch(token):
            if token.lower() in _TRUTHS:
                return _TRUTHS[token.lower()]
            if not token.isdigit():
                return str(int(number) if (number := float(token)).is_integer() else number)
        return token or " "

    def spell(self, tokens: Iterable[str]) -> str:
        return "".join(map(self.__getitem__, tokens))


def unescape(quoted: str) -> str:
    """Undo the escapes that JSON puts on symbols past ASCII."""
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), quoted)
