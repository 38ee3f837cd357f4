"""Find a failing case, and shrink it to a small one."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Case = TypeVar("Case")

#: Code under test may raise anything, or call exit(). Neither must end the check.
CAUGHT_ERRORS = (Exception, SystemExit)


def check_cases(
    cases: Iterable[Case],
    simpler: Callable[[Case], Iterable[Case]],
    describe_failure: Callable[[Case], str | None],
) -> None:
    """Raise an AssertionError if a case fails.

    `describe_failure` returns the message for a case that fails, and None for one that passes. The
    first case that fails is replaced by a `simpler` one that fails too. This is repeated until
    every simpler case passes.
    """
    last_report = None
    while failure := _first_failure(cases, describe_failure):
        case, last_report = failure
        cases = simpler(case)
    if last_report:
        raise AssertionError(last_report)


def _first_failure(
    cases: Iterable[Case], describe_failure: Callable[[Case], str | None]
) -> tuple[Case, str] | None:
    for case in cases:
        if report := describe_failure(case):
            return case, report
    return None
