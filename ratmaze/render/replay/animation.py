"""The public API of replays: `animation`, and the `Animation` that it returns."""

import os
from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING

import attrs

from ratmaze._guards import checks
from ratmaze._guards.extras import has_pillow, require_pillow
from ratmaze.maze import Maze
from ratmaze.render.maze_layout import MazeLayout, Walls, lay_out
from ratmaze.render.replay import player
from ratmaze.render.replay.search_timeline import SearchTimeline
from ratmaze.render.replay.subjects import Solvers, Subject, timelines_of
from ratmaze.render.replay.timeline import Timeline
from ratmaze.render.stills import NOTEBOOK_CELLS
from ratmaze.render.theme import DEFAULT_THEME, Theme
from ratmaze.solvers.trace import Trace

if TYPE_CHECKING:
    from ratmaze.render.replay.slides import Slides

# A maze with more cells is shown as an overview.
_MAX_GIF_CELLS = 410 * 410
_MAX_SLIDE_CELLS = 3000 * 3000
# A picture with more pixels is refused. Within these limits, drawing takes about 1 GB at most.
_MAX_GIF_PIXELS = 25_000_000
_MAX_SLIDE_PIXELS = 100_000_000


@attrs.frozen(repr=False, eq=False)
class Animation:
    """A replay, made by :func:`animation`. :func:`~ratmaze.save` writes it as ``.html`` or
    ``.gif``, or one moment of it as ``.png``.

    A notebook shows it as a player or, where scripts may not run, as a picture of its end.
    """

    #: The maze that is shown; with several side by side, the first.
    maze: Maze
    _timelines: Sequence[Timeline]
    _theme: Theme
    _walls: Walls
    _title: str | None

    @property
    def trace(self) -> Trace:
        """The events of the search; with several solvers, those of the first.

        For a solver that has no ``trace``, it has a push for each explored cell.

        :raises AttributeError: If this is not the replay of a search.
        """
        first = self._timelines[0]
        if not isinstance(first, SearchTimeline):
            raise AttributeError("only the replay of a search has a trace")
        return Trace(first)

    def html(self) -> str:
        """A self-contained page with the player.

        Its size, apart from the maze, is one byte for each event of a stack or a queue, about 20
        bytes for each event of A*, and about 80 bytes for each step of a walk or a carving.
        """
        return player.page(self._layouts(), self._timelines, self._title)

    def gif(self, *, font: str | os.PathLike[str] | None = None) -> bytes:
        """A looping GIF of at most 150 frames; a longer replay skips events. It needs Pillow.

        :param font: A TrueType file for the text. A name with no folder is also looked for among
            the system's fonts. By default, text that is not ASCII uses DejaVu Sans, or Arial on
            Windows and macOS.
        :raises MazeValueError: If the title or a heading has a character that the font lacks, or
            a frame would have more than 25 million pixels.
        """
        slides = self._slides(font, _MAX_GIF_CELLS, _MAX_GIF_PIXELS)
        slides.check_font()
        from ratmaze.render.replay.gif import as_gif

        return as_gif(slides, self._timelines, self._theme)

    def png(self, *, event: int | None = None, font: str | os.PathLike[str] | None = None) -> bytes:
        """A slide of one moment, with its frontier and its caption. It needs Pillow.

        The text grows with the theme's ``cell_size``.

        :param event: The number of the event or step that has just happened, as the player and
            the trace's table count them. 0 is before the first; by default, it is the end.
        :param font: As for :meth:`gif`.
        :raises MazeValueError: If the replay has no such event, or the slide would have more than
            100 million pixels.

        >>> save(render.animation(Maze.blank(2, 3)), "slide.png", event=2)
        """
        time = self._end if event is None else checks.integer("event", event, minimum=0)
        checks.within("event", time, 0, self._end)
        slides = self._slides(font, _MAX_SLIDE_CELLS, _MAX_SLIDE_PIXELS)
        slides.check_font()
        return slides.png(time)

    @property
    def _end(self) -> int:
        return max(timeline.end for timeline in self._timelines)

    def _layouts(self, max_cells: float = inf) -> list[MazeLayout]:
        theme = attrs.evolve(self._theme, numbers=True)
        return [lay_out(each.maze, theme, self._walls, max_cells) for each in self._timelines]

    def _slides(
        self, font: str | os.PathLike[str] | None, max_cells: int, max_pixels: int
    ) -> "Slides":
        require_pillow()
        from ratmaze.render.replay.slides import Slides

        return Slides(
            self._layouts(max_cells), self._timelines, self._title or "", font, max_pixels
        )

    def _repr_html_(self) -> str:
        if self.maze.rows * self.maze.cols > NOTEBOOK_CELLS:
            return "<p>This replay is too large for a notebook; save it as .html or .gif.</p>"
        return player.fragment(self._layouts(), self._timelines, self._title)

    def _repr_png_(self) -> bytes | None:
        if not has_pillow():
            return None
        return self._slides(None, _MAX_GIF_CELLS, _MAX_SLIDE_PIXELS).png(self._end)

    def __repr__(self) -> str:
        counts = [
            len(each.events) if isinstance(each, SearchTimeline) else each.end
            for each in self._timelines
        ]
        *others, last = (f"{count:,}" for count in counts)
        events = f"{', '.join(others)} and {last}" if others else last
        return f"<Animation: {events} events on {self.maze.rows} x {self.maze.cols}>"


def animation(
    maze: Subject,
    *,
    solver: Solvers | None = None,
    fog: bool = False,
    theme: Theme = DEFAULT_THEME,
    walls: Walls = "thick",
    title: str | None = None,
) -> Animation:
    """Replay the search of a maze, a walk, the carving of a maze, or a crowd.

    **A search** shows the rat, the cells that it has taken, and its stack or queue beside them.
    A cell is *taken* once the rat has stood on it. At the end, the replay shows the number of
    taken cells, and the path with its steps and its cost. A stack that has a ``capacity`` is drawn
    with that many slots.

    If a search fails, the replay runs up to the failure and says what happened. That applies when:

    - The stack of a :class:`~ratmaze.DepthFirstSolver` overflows, is faulty or raises an error.
    - A solver of your own raises ``RecursionError``. If it has yielded no event by then, the replay
      shows the calls that had not returned. For that, the recursive function must take its cell as
      one argument, or as a row and a column.
    - A ``trace`` of your own seems endless: it has yielded 300,000 events, and also 40 for each
      cell that it has pushed. The replay shows only the first events, and ``solve`` is not called.

    **A walk** shows where the rat faces and how often it has entered each cell. **A carving** shows
    the walls as they change, and the backtracker's stack. **A crowd** shows all its units on one
    board, each with its index and its goal. For these, an event is one step.

    :param maze: A :class:`~ratmaze.Maze` to search; or a :class:`~ratmaze.Walk`, a
        :class:`~ratmaze.Crowd` or what :func:`generate.carving <ratmaze.generate.carving>` gives.
        To play several walks, crowds or carvings side by side, pass a list, or a mapping whose
        keys are their headings. Their mazes must have the same shape.
    :param solver: For a maze: any :class:`~ratmaze.Solver`; the default is depth first. To run
        several side by side, pass a list, or a mapping whose keys are their headings. A solver
        with a ``trace`` method is replayed from its events, and any other from its solution's
        ``explored``, in order.
    :param fog: For a walk: draw only the cells that the rat has seen, and the goals.
    :param title: A heading for the replay.
    :raises MazeValueError: If a trace of your own pops a cell that is not on its frontier, if a
        crowd has no plan, or if an option does not apply to what is replayed.

    >>> render.animation(Maze.blank(2, 2))
    <Animation: 3 events on 2 x 2>
    >>> render.animation(Maze.blank(2, 2), solver=[DepthFirstSolver(), BreadthFirstSolver()])
    <Animation: 3 and 8 events on 2 x 2>
    >>> render.animation(Walk(Maze.blank(2, 2), [(0, 0), (0, 1), (1, 1)]), fog=True)
    <Animation: 2 events on 2 x 2>
    """
    if title is not None:
        checks.instance("title", title, str)
    # Bad options are refused now, and not when the replay is shown. A search may take long, so
    # they are also checked before it.
    if isinstance(maze, Maze):
        lay_out(maze, theme, walls)
    timelines = timelines_of(maze, solver, checks.bit("fog", fog))
    for timeline in timelines:
        lay_out(timeline.maze, theme, walls)
    return Animation(timelines[0].maze, timelines, theme, walls, title)
