"""Find a small failing case.

The checks do not run Hypothesis' own engine, which writes caches to disk and draws on the constants
of whatever modules are loaded, so that a verdict could differ from run to run.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

Case = TypeVar("Case")
#: Code under test may raise anything, or call exit(), and neither must end the grader.
FAILURES = Exception, SystemExit


def check_cases(
    cases: Iterable[Case],
    simpler: Callable[[Case], Iterable[Case]],
    report: Callable[[Case], str | None],
) -> None:
    """Raise the report on the first case that has one, once nothing simpler has one too."""
    found = None
    while failure := next(((case, text) for case in cases if (text := report(case))), None):
        case, found = failure
        cases = simpler(case)
    if found:
        raise AssertionError(found)
