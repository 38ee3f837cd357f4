"""Tokens: the cells of a table or a list, which may be longer than one character."""

import re
from collections.abc import Collection, Iterable

#: A number or a boolean, as programs and spreadsheets write them.
NUMBER = re.compile(r"[+-]?\d{1,30}(\.\d{0,30})?([eE][+-]?\d{1,3})?|true|false", re.I | re.A)

#: An invisible character that asks for the emoji form of the symbol before it. Keyboards add it to
#: some symbols and not to others, so it is removed from both the text and the legend.
EMOJI_SELECTOR = "\N{VARIATION SELECTOR-16}"

_RUN_OF_BITS = re.compile("[01]{2,}")
_FIRST_PLACEHOLDER = 0xF0000  # a private use area of Unicode
_MAX_PLACEHOLDERS = 60_000
_BOOLEANS = {"true": "1", "false": "0"}
# \u000x is left out, since a newline would split its row.
_JSON_ESCAPE = re.compile(r"\\u(?!000)([0-9a-fA-F]{4})")


class TokenEncoder(dict[str, str]):
    """Maps each token to one character, so that a row of tokens can be stored as a string.

    A token of one character maps to itself, and a longer one to a placeholder. Quotes and
    surrounding whitespace are dropped, and equal numbers such as ``1`` and ``1.0`` map alike.
    """

    def __init__(self, legend_tokens: Collection[str]) -> None:
        #: The tokens that the legend names. They are taken exactly as they are written.
        self.legend_tokens = legend_tokens
        #: The token that each placeholder stands for.
        self.tokens: dict[str, str] = {}
        self._placeholders: dict[str, str] = {}

    def encode(self, tokens: Iterable[str]) -> str:
        return "".join(map(self.__getitem__, tokens))

    def __missing__(self, written: str) -> str:
        token = self._normalized(written)
        symbol = token if len(token) == 1 else self._placeholder_for(token)
        self[written] = symbol
        return symbol

    def _placeholder_for(self, token: str) -> str:
        # Past the limit, tokens share one placeholder, which is still reported as unknown.
        unused = chr(_FIRST_PLACEHOLDER + min(len(self._placeholders), _MAX_PLACEHOLDERS))
        placeholder = self._placeholders.setdefault(token, unused)
        self.tokens.setdefault(placeholder, token)
        return placeholder

    def _normalized(self, written: str) -> str:
        written = written.replace(EMOJI_SELECTOR, "")
        token = written if written in self.legend_tokens else written.strip()
        is_quoted = len(token) > 1 and token[0] == token[-1] and token[0] in "'\""
        if is_quoted and token not in self.legend_tokens:
            token = unescape(token[1:-1])
        if token not in self.legend_tokens and len(token) > 1 and NUMBER.fullmatch(token):
            return _normalized_number(token)
        return token or " "


def is_number(word: str) -> bool:
    """Whether a word is one number. ``0110`` is not, since it is more likely four cells."""
    return bool(NUMBER.fullmatch(word)) and not _RUN_OF_BITS.fullmatch(word)


def _normalized_number(token: str) -> str:
    if token.lower() in _BOOLEANS:
        return _BOOLEANS[token.lower()]
    if token.isdigit():
        return token  # "00" may be two cells that lost their separator, so it is not 0
    number = float(token)
    return str(int(number) if number.is_integer() else number)


def unescape(quoted: str) -> str:
    """Decode the ``\\uXXXX`` escapes that JSON uses for characters outside ASCII."""
    text = _JSON_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), quoted)
    return text.replace(EMOJI_SELECTOR, "")
