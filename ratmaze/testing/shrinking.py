"""Find a failing case, and shrink it to a small one."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Case = TypeVar("Case")

#: Code under test may raise anything, or call exit(). Neither must end the check.
FAILURES = (Exception, SystemExit)


def check_cases(
    cases: Iterable[Case],
    simpler: Callable[[Case], Iterable[Case]],
    report_on: Callable[[Case], str | None],
) -> None:
    """Raise an AssertionError if a case fails.

    `report_on` describes how a case fails, or returns None if it passes. The first case that fails
    is replaced by a `simpler` one that fails too, again and again, until there is none.
    """
    last_report = None
    while failure := _first_failure(cases, report_on):
        case, last_report = failure
        cases = simpler(case)
    if last_report:
        raise AssertionError(last_report)


def _first_failure(
    cases: Iterable[Case], report_on: Callable[[Case], str | None]
) -> tuple[Case, str] | None:
    for case in cases:
        if report := report_on(case):
            return case, report
    return None
