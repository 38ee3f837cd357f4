"""A trace as a table, with a row for each event and the frontier after it."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ratmaze.errors import MazeValueError
from ratmaze.render.replay.search_timeline import SearchTimeline
from ratmaze.solvers.trace import Trace, record_of

#: The text between two entries of the frontier.
SEPARATOR = "; "
# A printed table with more rows is cut in the middle.
_MAX_PRINTED_ROWS = 60
_ROWS_AT_EACH_END = 20
_MAX_PRINTED_FRONTIER = 72  # characters
_MAX_CSV_ENTRIES = 10_000_000


class Row(NamedTuple):
    event: str
    action: str
    cell: str
    frontier: str


def headings(timeline: SearchTimeline) -> Row:
    frontier = timeline.frontier
    last = f"{frontier.name}, {frontier.order}" if frontier.name else ""
    return Row("Event", "Action", "Cell", last)


def _rows(timeline: SearchTimeline, times: Sequence[int], max_per_row: int) -> Iterator[Row]:
    for time, moment in zip(times, timeline.moments(times), strict=True):
        cell = timeline.position_text(timeline.cell_at(time))
        frontier = SEPARATOR.join(timeline.list_entries(moment, max_per_row))
        yield Row(str(time), timeline.action(time), cell, frontier)


def all_rows(timeline: SearchTimeline, max_total_entries: int) -> Iterator[Row]:
    """Every row with all of its frontier. The total grows as the square of a search's length."""
    entries = len(timeline.events)
    if timeline.frontier.name:
        entries += sum(timeline.depths)
    if entries > max_total_entries:
        raise MazeValueError(
            f"the table of this trace would list {entries:,} cells, and this file takes "
            f"{max_total_entries:,}; trace a smaller maze, or loop over the trace for its events "
            "alone"
        )
    return _rows(timeline, range(1, len(timeline.events) + 1), max_total_entries)


def as_text(trace: Trace) -> str:
    timeline = SearchTimeline.of(record_of(trace))
    times = range(1, len(trace) + 1)
    is_cut = len(times) > _MAX_PRINTED_ROWS
    shown = [*times[:_ROWS_AT_EACH_END], *times[-_ROWS_AT_EACH_END:]] if is_cut else times
    max_per_row = max(_MAX_PRINTED_FRONTIER // (timeline.max_entry_length + len(SEPARATOR)), 2)
    rows = [headings(timeline), *_rows(timeline, shown, max_per_row)]

    event_width = max(len(row.event) for row in rows)
    action_width = max(len(row.action) for row in rows)
    cell_width = max(len(row.cell) for row in rows)
    lines = [
        f"{event:>{event_width}}  {action:{action_width}}  {cell:{cell_width}}  {frontier}".rstrip()
        for event, action, cell, frontier in rows
    ]
    if is_cut:
        omitted = len(times) - len(shown)
        lines.insert(-_ROWS_AT_EACH_END, f"{'...':>{event_width}}  {omitted:,} more events")
    if timeline.failure:
        lines.append(timeline.failure)
    return "\n".join(lines)


def as_csv(trace: Trace) -> bytes:
    timeline = SearchTimeline.of(record_of(trace))
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(headings(timeline))
    writer.writerows(all_rows(timeline, _MAX_CSV_ENTRIES))
    return stream.getvalue().encode()
