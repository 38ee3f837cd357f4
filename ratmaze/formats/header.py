"""What may stand above a grid: a title, and a line that gives its size."""

import re

from ratmaze.formats.legend import Legend, Role, role_of

_SIZE = re.compile(r"""["\s]*(\d{1,18})(?:["\s,;xX\N{MULTIPLICATION SIGN}]+(\d{1,18}))?["\s,;]*""")
_WORD = re.compile(r"[^\W\d_]{2,}")
_FIELD = re.compile(r'[^\s,;"]+')
_MOST_READ = 500


def declared_size(line: str) -> tuple[int, int] | None:
    """The two sides that a line of numbers declares, in either order; one number is a square."""
    found = _SIZE.fullmatch(line) if len(line.rstrip(" ,;\t")) < _MOST_READ else None
    return (int(found[1]), int(found[2] or found[1])) if found else None


def could_be_a_row(line: str, legend: Legend) -> bool:
    """Whether a line of numbers holds nothing but known symbols."""
    numbers = re.findall(r"\d+", line)
    return all(role_of(x, legend) or all(role_of(digit, legend) for digit in x) for x in numbers)


def could_be_a_title(line: str, below: str, legend: Legend) -> bool:
    """Whether a line holds a word, and is not just a row with a slip in it."""
    line = line.strip()[:_MOST_READ]
    words = [word for word in _WORD.findall(line) if word.lower() not in ("true", "false")]
    if all(role_of(word, legend) or all(role_of(x, legend) for x in word) for word in words):
        return False
    fields = _FIELD.findall(line)
    known = sum(bool(role_of(field, legend)) for field in fields)
    if len(fields) == len(_FIELD.findall(below[:_MOST_READ])) > 1 and 2 * known >= len(fields):
        return False
    inked = "".join(fields)
    shared = [x for x in inked if x in below and (role_of(x, legend) or not x.isalpha())]
    return 2 * len(shared) < len(inked)


def reads_like_a_row(title: str, roles: dict[str, Role]) -> bool:
    """Whether a title that is as wide as the grid could well be its first row."""
    holds_the_start = "S" in title and "goal" in roles.values() and "start" not in roles.values()
    return holds_the_start or (" " not in title and not (title.isalnum() and title[1:].islower()))
