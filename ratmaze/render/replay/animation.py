"""A replay of the depth-first search, with its stack beside the maze."""

import attrs

from ratmaze._core import checks
from ratmaze._core.extras import require_pillow
from ratmaze.maze import Maze
from ratmaze.render.replay import player
from ratmaze.render.scene import Walls, stage
from ratmaze.render.theme import DEFAULT_THEME, Theme
from ratmaze.render.vector import NOTEBOOK_CELLS
from ratmaze.solvers.depth_first import DEPTH_FIRST, DepthFirstSolver
from ratmaze.solvers.trace import Trace


@attrs.frozen(repr=False, eq=False)
class Animation:
    """A replay, made by :func:`animation`. A notebook shows it as a player.

    :func:`~ratmaze.save` writes it as ``.html`` or ``.gif``.
    """

    #: The maze that is searched.
    maze: Maze
    #: The events that are replayed.
    trace: Trace
    _theme: Theme
    _walls: Walls
    _title: str | None

    def html(self) -> str:
        """A self-contained page with the player. It takes a byte an event, besides the maze."""
        return player.page(self._fragment(), self._title)

    def gif(self) -> bytes:
        """A looping GIF of at most 150 frames; a longer trace is thinned. It needs Pillow."""
        require_pillow()
        from ratmaze.render.replay.gif import MOST_CELLS, film

        return film(stage(self.maze, self._theme, self._walls, MOST_CELLS), self.trace, self._title)

    def _fragment(self) -> str:
        return player.fragment(stage(self.maze, self._theme, self._walls), self.trace, self._title)

    def _repr_html_(self) -> str:
        if self.maze.rows * self.maze.cols > NOTEBOOK_CELLS:
            return "<p>This replay is too large for a notebook; save it as .html or .gif.</p>"
        return self._fragment()

    def __repr__(self) -> str:
        return f"<Animation: {len(self.trace):,} events on {self.maze.rows} x {self.maze.cols}>"


def animation(
    maze: Maze,
    *,
    solver: DepthFirstSolver = DEPTH_FIRST,
    theme: Theme = DEFAULT_THEME,
    walls: Walls = "thick",
    title: str | None = None,
) -> Animation:
    """Replay a depth-first search: the rat, its path, its dead ends, and the stack beside them.

    :param title: A heading for the replay.

    >>> render.animation(Maze.blank(2, 2))
    <Animation: 3 events on 2 x 2>
    """
    checks.instance("solver", solver, DepthFirstSolver, "; only it has a stack to show")
    if title is not None:
        checks.instance("title", title, str)
    stage(maze, theme, walls)  # so that bad options are refused now, not when shown
    return Animation(maze, solver.trace(maze), theme, walls, title)
