"""What every text reader hands on: rows of one character a cell, and where they came from."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ratmaze.errors import ParseError

_FIRST_STAND_IN = 0xF0000  # a private use area of Unicode
_MOST_TOKENS = 60_000
_TRUTHS = {"true": "1", "false": "0"}
NUMBER = re.compile(r"[+-]?\d{1,30}(\.\d{0,30})?([eE][+-]?\d{1,3})?|true|false", re.I | re.A)


class Line(NamedTuple):
    text: str
    offset: int  # in the whole text


def error_at(text: str, offset: int, message: str) -> ParseError:
    return ParseError(
        message, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    )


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
            if not token.isdigit() and float(token).is_integer():
                return str(int(float(token)))
        return token or " "

    def spell(self, tokens: Iterable[str]) -> str:
        return "".join(map(self.__getitem__, tokens))


def unescape(quoted: str) -> str:
    """Undo the escapes that JSON puts on symbols past ASCII."""
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), quoted)


class Sheet:
    def __init__(
        self, text: str, offsets: Sequence[int], rows: list[str], tokens: Tokens | None = None
    ) -> None:
        self.text = text
        self.offsets = offsets
        self.rows = rows
        self.names = tokens.names if tokens else {}

    def name(self, symbol: str) -> str:
        return self.names.get(symbol, symbol)

    def error(self, row: int, message: str) -> ParseError:
        return error_at(self.text, self.offsets[row], message)

    def error_on(self, symbol: str, message: str, *, last: bool = False) -> ParseError:
        """An error at the first, or the last, cell that holds a symbol."""
        holding = [number for number, row in enumerate(self.rows) if symbol in row]
        row = holding[-1 if last else 0]
        offset, name = self.offsets[row], self.name(symbol)
        for _ in range(self.rows[row].count(symbol) if last else 1):
            found = self.text.find(name, offset)
            offset = found + 1
        return error_at(self.text, max(found, self.offsets[row]), message)

    def symbols(self) -> set[str]:
        cells = "".join(self.rows)
        common = set(cells[:2048])
        if len(cells) <= 2048:
            return common
        # A set of all the cells would take longer than the rest of the reading.
        return common | set(re.sub(f"[{re.escape(''.join(sorted(common)))}]+", "", cells))
