"""A trace as a table, with a row for each event and the frontier that it leaves."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import chain

from ratmaze.errors import MazeValueError
from ratmaze.render.replay.timeline import Timeline
from ratmaze.solvers.trace import Trace, record_of

BETWEEN_ENTRIES = "; "
_MOST_ROWS, _ROWS_AT_EACH_END, _MOST_LINE = 60, 20, 72
_MOST_CSV_ENTRIES = 10_000_000


def headings(timeline: Timeline) -> list[str]:
    frontier = timeline.frontier
    return ["Event", "Action", "Cell", frontier.name and f"{frontier.name}, {frontier.order}"]


def rows(timeline: Timeline, times: Sequence[int], most_listed: int) -> Iterator[list[str]]:
    for time, moment in zip(times, timeline.moments(times), strict=True):
        listing = timeline.listing(moment, most_listed)
        yield [str(time), *timeline.event(time), BETWEEN_ENTRIES.join(listing)]


def whole(timeline: Timeline, most_entries: int) -> Iterator[list[str]]:
    """Every row with all of its frontier, which grows as the square of a long search."""
    entries = len(timeline.events) + sum(timeline.depths) * bool(timeline.frontier.name)
    if entries > most_entries:
        raise MazeValueError(
            f"the table of this trace would list {entries:,} cells, and this file takes "
            f"{most_entries:,}; trace a smaller maze, or loop over the trace for its events alone"
        )
    return rows(timeline, range(1, len(timeline.events) + 1), most_entries)


def as_text(trace: Trace) -> str:
    timeline, times = Timeline.of(record_of(trace)), range(1, len(trace) + 1)
    is_cut = len(times) > _MOST_ROWS
    shown = [*times[:_ROWS_AT_EACH_END], *times[-_ROWS_AT_EACH_END:]] if is_cut else times
    most_listed = max(_MOST_LINE // (timeline.widest_entry + len(BETWEEN_ENTRIES)), 2)
    table = [headings(timeline), *rows(timeline, shown, most_listed)]
    first, second, third = (max(len(row[column]) for row in table) for column in range(3))
    lines = [f"{a:>{first}}  {b:{second}}  {c:{third}}  {d}".rstrip() for a, b, c, d in table]
    if is_cut:
        lines.insert(
            -_ROWS_AT_EACH_END, f"{'...':>{first}}  {len(times) - len(shown):,} more events"
        )
    return "\n".join(lines + [timeline.failure] * bool(timeline.failure))


def as_csv(trace: Trace) -> bytes:
    timeline = Timeline.of(record_of(trace))
    table = chain([headings(timeline)], whole(timeline, _MOST_CSV_ENTRIES))
    csv.writer(stream := io.StringIO(), lineterminator="\n").writerows(table)
    return stream.getvalue().encode()
