"""A replay of one search or several, each with its stack or queue beside the maze."""

import os
from collections.abc import Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING

import attrs

from ratmaze._guards import checks
from ratmaze._guards.extras import has_pillow, require_pillow
from ratmaze.errors import MazeValueError
from ratmaze.maze import Maze, problem_of
from ratmaze.render.replay import player
from ratmaze.render.replay.recording import name_of, record
from ratmaze.render.replay.timeline import Timeline
from ratmaze.render.stage import Stage, Walls, stage
from ratmaze.render.stills import NOTEBOOK_CELLS
from ratmaze.render.theme import DEFAULT_THEME, Theme
from ratmaze.solvers.depth_first import DEPTH_FIRST
from ratmaze.solvers.protocol import Solver, check_is_solver
from ratmaze.solvers.trace import Trace

if TYPE_CHECKING:
    from ratmaze.render.replay.slides import Slides

_MOST_GIF_CELLS = 410 * 410


@attrs.frozen(repr=False, eq=False)
class Animation:
    """A replay, made by :func:`animation`. :func:`~ratmaze.save` writes it as ``.html`` or
    ``.gif``, or one moment of it as ``.png``.

    A notebook shows it as a player or, where scripts may not run, as a picture of its end.
    """

    #: The maze that is searched.
    maze: Maze
    #: The events that are replayed; with several solvers, those of the first. A solver that has
    #: no ``trace`` gets a push for each explored cell.
    trace: Trace
    _timelines: Sequence[Timeline]
    _theme: Theme
    _walls: Walls
    _title: str | None

    def html(self) -> str:
        """A self-contained page with the player.

        Besides the maze, it takes a byte for each event of a stack or a queue, and about 20 for
        each of A*.
        """
        return player.page(self._stage(), self._timelines, self._title)

    def gif(self, *, font: str | os.PathLike[str] | None = None) -> bytes:
        """A looping GIF of at most 150 frames; a longer replay is thinned. It needs Pillow.

        :param font: A TrueType file for the lettering; a bare name is also looked for among the
            system's fonts. Without one, words beyond ASCII are set in DejaVu Sans, or in Arial on
            Windows and macOS.
        :raises MazeValueError: If the title or a heading has a character that the font lacks.
        """
        return self._slides(font, _MOST_GIF_CELLS).checked().gif(self._end)

    def png(self, *, event: int | None = None, font: str | os.PathLike[str] | None = None) -> bytes:
        """A slide of one moment, with its frontier and its caption. It needs Pillow.

        The lettering grows with the theme's ``cell_size``.

        :param event: The number of the event that has just happened, as the player and the
            trace's table count them. 0 is before the first; by default, it is the end.
        :param font: As for :meth:`gif`.
        :raises MazeValueError: If the replay has no such event.

        >>> save(render.animation(Maze.blank(2, 3)), "slide.png", event=2)
        """
        time = self._end if event is None else checks.whole("event", event, least=0)
        checks.within("event", time, 0, self._end)
        return self._slides(font).checked().png(time)

    @property
    def _end(self) -> int:
        return max(timeline.end for timeline in self._timelines)

    def _stage(self, most_cells: float = inf) -> Stage:
        return stage(self.maze, attrs.evolve(self._theme, numbers=True), self._walls, most_cells)

    def _slides(self, font: str | os.PathLike[str] | None, most_cells: float = inf) -> "Slides":
        require_pillow()
        from ratmaze.render.replay.slides import Slides

        return Slides(self._stage(most_cells), self._timelines, self._title or "", font)

    def _repr_html_(self) -> str:
        if self.maze.rows * self.maze.cols > NOTEBOOK_CELLS:
            return "<p>This replay is too large for a notebook; save it as .html or .gif.</p>"
        return player.fragment(self._stage(), self._timelines, self._title)

    def _repr_png_(self) -> bytes | None:
        return self._slides(None, _MOST_GIF_CELLS).png(self._end) if has_pillow() else None

    def __repr__(self) -> str:
        events = ", ".join(f"{len(timeline.events):,}" for timeline in self._timelines)
        events = " and ".join(events.rsplit(", ", 1))
        return f"<Animation: {events} events on {self.maze.rows} x {self.maze.cols}>"


def animation(
    maze: Maze,
    *,
    solver: Solver | Sequence[Solver] | Mapping[str, Solver] = DEPTH_FIRST,
    theme: Theme = DEFAULT_THEME,
    walls: Walls = "thick",
    title: str | None = None,
) -> Animation:
    """Replay a search: the rat, the cells that it has taken, and its stack or queue beside them.

    A cell is *taken* once the rat has stood on it. The replay ends with the count of those, the
    path, its steps and its cost. A stack that has a ``capacity`` is drawn with it. If the stack of
    a :class:`~ratmaze.DepthFirstSolver` overflows, is faulty or raises an error, or a solver of
    your own raises ``RecursionError``, the replay runs up to that event and says what happened.
    If a recursion has yielded no event, it shows the calls that were open, provided that each has
    its cell as an argument, or as a row and a column.

    A ``trace`` of your own is stopped once it has given 300,000 events, and 40 for each cell that
    it has pushed. The replay then shows its start and says so, and ``solve`` is not called.

    :param solver: Any :class:`~ratmaze.Solver`; or a list of them, to run side by side, an event
        of each at a time; or a mapping from a heading to each. One with a ``trace`` method is
        replayed from its events, and any other from its solution's ``explored``, in the order in
        which it passed them.
    :param title: A heading for the replay.
    :raises MazeValueError: If a trace of your own pops a cell that is not on its frontier.

    >>> render.animation(Maze.blank(2, 2))
    <Animation: 3 events on 2 x 2>
    >>> render.animation(Maze.blank(2, 2), solver=[DepthFirstSolver(), BreadthFirstSolver()])
    <Animation: 3 and 8 events on 2 x 2>
    """
    if title is not None:
        checks.instance("title", title, str)
    named = _named(solver)
    # Bad options are refused now, not when the replay is shown.
    problem_of(maze)
    stage(maze, theme, walls)
    timelines = [record(maze, each, name) for name, each in named.items()]
    return Animation(maze, Trace(timelines[0]), timelines, theme, walls, title)


def _named(solver: Solver | Sequence[Solver] | Mapping[str, Solver]) -> Mapping[str, Solver]:
    if hasattr(solver, "solve") or not isinstance(solver, Mapping | list | tuple):
        named = {name_of(solver): solver}
    elif isinstance(solver, Mapping):
        named = {checks.instance("a solver's heading", x, str): solver[x] for x in solver}
    elif len(named := {name_of(each): each for each in solver}) < len(solver):
        named = {f"{number}. {name_of(each)}": each for number, each in enumerate(solver, 1)}
    if not named:
        raise MazeValueError("solver is empty; give at least one, such as DepthFirstSolver()")
    for each in named.values():
        check_is_solver(each)
    return named
