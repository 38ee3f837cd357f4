"""The timeline of a maze being made. Each event is one step of the generator."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from ratmaze._core.grid import EXPLORED, OPEN, WALL
from ratmaze._core.outline import visible_walls
from ratmaze._guards.checks import counted
from ratmaze.carving_record import Carving, caption, history_of
from ratmaze.maze import grid_of
from ratmaze.render.replay.timeline import FOG, Sprite
from ratmaze.render.replay.update_timeline import Change, Update, UpdateTimeline
from ratmaze.solvers.trace import PATH_STACK, UNKNOWN_FRONTIER

# Wilson's random walk is drawn as a line, like the backtracker's stack, but it is not listed.
_FRONTIERS = {"stack": PATH_STACK, "walk": PATH_STACK._replace(name="")}
_LINE_MEANINGS = {"stack": "The rooms on the stack", "walk": "The random walk"}


class CarvingTimeline(UpdateTimeline):
    def __init__(self, carving: Carving, name: str) -> None:
        self.maze = carving.maze
        self.name = name
        self._carving = carving
        self._history = history_of(carving)
        self._worklist = self._history.worklist or ""
        self._steps = carving.steps
        self.frontier = _FRONTIERS.get(self._worklist, UNKNOWN_FRONTIER)

    @property
    def end(self) -> int:
        return self._steps

    @property
    def mark_meanings(self) -> Mapping[int, str]:
        meanings = {FOG: "Not reached yet"} if FOG in self.first_marks else {}
        if self._worklist == "stack":
            meanings[EXPLORED] = "Popped"
        return meanings

    @property
    def path_meaning(self) -> str:
        return _LINE_MEANINGS.get(self._worklist, "")

    @property
    def waiting_meaning(self) -> str:
        return "Frontier" if self._worklist == "frontier" else ""

    @property
    def walls_change(self) -> bool:
        return True

    @property
    def ends_shown_from(self) -> int:
        return self.end

    @cached_property
    def first_marks(self) -> bytes:
        """The cells before the first step, with fog on each room that is not yet carved."""
        grid = grid_of(self.maze)
        marks = bytearray(self._history.first_cells)
        for cell, (final, visible) in enumerate(zip(grid.cells, visible_walls(grid), strict=True)):
            if final == WALL and visible != WALL:  # walls outside a mask are never drawn
                marks[cell] = OPEN
        for row in range(1, grid.rows, 2):
            for room in range(grid.cell(row, 1), grid.cell(row, grid.cols), 2):
                if marks[room] == WALL and grid.cells[room] == OPEN:
                    marks[room] = FOG
        return bytes(marks)

    def updates(self) -> Iterator[Update]:
        yield Update([], [], _counts(0), "")
        shaded: list[int] = []
        for time, step in enumerate(self._history.steps, 1):
            changes = [Change(cell, OPEN) for cell in step.opened]
            changes += [Change(cell, WALL) for cell in step.walled]
            if self._worklist == "stack":
                # As in a search, a popped room is shaded, and so is the passage to it.
                for room in step.popped:
                    passage = (room + step.cell) // 2
                    changes += [Change(room, EXPLORED), Change(passage, EXPLORED)]
                    shaded += [room, passage]
            sprites = [Sprite(step.cell)]
            words = caption(self._carving, step)
            if time == self.end:
                changes += [Change(cell, OPEN) for cell in shaded]
                sprites = []
                words += " The maze is finished."
            yield Update(changes, sprites, _counts(time), words, step.popped, step.pushed)


def _counts(steps: int) -> str:
    return counted(steps, "step", ",")
