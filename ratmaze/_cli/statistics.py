"""What ``ratmaze solve --stats`` adds to the outcome."""

import attrs

from ratmaze._core.checks import counted
from ratmaze.analysis.difficulty import Stats


def as_text(stats: Stats) -> str:
    dead_ends = f"The maze has {counted(stats.dead_ends, 'dead end')}"
    if stats.steps is None or stats.turns is None or stats.forks is None:
        return f"{dead_ends}."
    return (
        f"A shortest path has {counted(stats.steps, 'step')}, {counted(stats.turns, 'turn')} and "
        f"{counted(stats.forks, 'fork')}. {dead_ends} and a difficulty of {stats.difficulty}."
    )


def as_json(stats: Stats) -> dict[str, dict[str, int | None]]:
    """These have a key of their own, since the outcome's steps may be those of a longer path."""
    return {"stats": attrs.asdict(stats)}
