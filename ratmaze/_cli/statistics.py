"""What ``ratmaze solve --stats`` adds to the outcome."""

import attrs

from ratmaze.analysis.difficulty import Stats


def as_text(stats: Stats) -> str:
    dead_ends = f"The maze has {_counted(stats.dead_ends, 'dead end')}"
    if stats.steps is None:
        return f"{dead_ends}."
    return (
        f"A shortest path has {_counted(stats.steps, 'step')}, {_counted(stats.turns, 'turn')} and "
        f"{_counted(stats.forks, 'fork')}. {dead_ends} and a difficulty of {stats.difficulty}."
    )


def as_json(stats: Stats) -> dict[str, dict[str, int | None]]:
    """These have a key of their own, since the outcome's steps may be those of a longer path."""
    return {"stats": attrs.asdict(stats)}


def _counted(number: int | None, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
