"""Errors that ask for options, and the message that asks for all of them at once.

A step of the reader stops at its first doubt, and raises `Undecided` with the choices that would
remove it. Each choice is then tried, so that the message names only those that work, together
with whatever else they need.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ratmaze._formats.picture.request import Request
from ratmaze.errors import MazeValueError, ParseError, option

#: The name of the choice that is not a keyword: to call `read_picture` instead of `load`.
ANY_SHAPE = "any_shape"
USE_READ_PICTURE = "use read_picture, or the command's --overlay, which reads a maze of any shape"

Reader: TypeAlias = Callable[[Request], object]


class Choice(NamedTuple):
    #: The options to pass, by name.
    options: Mapping[str, int]
    #: When these options are right, in words, such as "they are wall". It may be empty.
    condition: str = ""


class Undecided(ParseError):
    """The picture can be read in several ways, and the user must choose."""

    def __init__(self, problem: str, choices: Sequence[Choice], other_advice: str = "") -> None:
        super().__init__(problem)
        self.choices = choices
        #: Advice that cannot be tried, because only the user knows the value.
        self.other_advice = other_advice


class MissingEnds(ParseError):
    """The picture does not show its start, or its goal, or both."""

    def __init__(self, problem: str, names: Sequence[str], lead_in: str = "pass") -> None:
        super().__init__(f"{problem}; {lead_in} {' and '.join(map(option, names))}")
        self.problem = problem
        #: The options that give the missing ends.
        self.names = names


class _Attempt(NamedTuple):
    """Choices that were tried together, and the error that was left, if any."""

    choices: Sequence[Choice]
    error: MazeValueError | None

    @property
    def options(self) -> dict[str, int]:
        return {name: value for choice in self.choices for name, value in choice.options.items()}


def threshold_choices(if_wall: int, if_floor: int, subject: str) -> list[Choice]:
    """The choice between two thresholds. `subject` is "it is" or "they are"."""
    return [
        Choice({"threshold": if_wall}, f"{subject} wall"),
        Choice({"threshold": if_floor}, f"{subject} floor"),
    ]


def with_advice(error: Undecided, request: Request, read: Reader) -> ParseError:
    """The error for the user: the problem, and each complete set of options that solves it."""
    attempts = list(_attempts(error.choices, request, read))
    usable = [each for each in attempts if isinstance(each.error, MissingEnds | None)]
    usable = _without_repeats(usable)
    usable.sort(key=lambda each: each.error is not None)  # those that need no ends come first
    parts = [str(error), *map(_instruction, usable)]
    missing_ends = [each.error for each in usable if isinstance(each.error, MissingEnds)]
    if missing_ends:
        parts.append(f"the ends are needed because {missing_ends[0].problem}")
    if attempts and not usable:
        parts.append(f"however it is read, {attempts[0].error}")
    return ParseError("; ".join(filter(None, [*parts, error.other_advice])))


def _without_repeats(attempts: list[_Attempt]) -> list[_Attempt]:
    """Leave out an attempt if one with fewer choices leads to the same options."""
    return [
        each
        for each in attempts
        if not any(
            x.options == each.options and len(x.choices) < len(each.choices) for x in attempts
        )
    ]


def _attempts(choices: Sequence[Choice], request: Request, read: Reader) -> Iterator[_Attempt]:
    """Try each choice, and then each further choice that it leads to."""
    for choice in choices:
        changed = _changed(request, choice.options)
        try:
            read(changed)
        except Undecided as error:
            # No step asks for an option that is already given, so this recursion ends.
            for further in _attempts(error.choices, changed, read):
                yield _Attempt([choice, *further.choices], further.error)
        except MazeValueError as error:
            yield _Attempt([choice], error)
        else:
            yield _Attempt([choice], None)


def _changed(request: Request, options: Mapping[str, int]) -> Request:
    if "wall" in options:
        maze_options = request.options.copy()
        maze_options["wall"] = options["wall"]
        request = request._replace(options=maze_options, light_walls=not options["wall"])
    return request._replace(
        threshold=options.get("threshold", request.threshold),
        any_shape=request.any_shape or ANY_SHAPE in options,
    )


def _instruction(attempt: _Attempt) -> str:
    options = attempt.options
    steps = [USE_READ_PICTURE] if options.pop(ANY_SHAPE, False) else []
    keywords = [option(name, value) for name, value in options.items()]
    if isinstance(attempt.error, MissingEnds):
        keywords += map(option, attempt.error.names)
    if keywords:
        steps.append(f"pass {' and '.join(keywords)}")
    condition = " and ".join(choice.condition for choice in attempt.choices if choice.condition)
    instruction = ", and ".join(steps)
    return f"if {condition}, {instruction}" if condition else instruction
