"""The timelines of a walk and of a crowd. Each event is one step."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from ratmaze._core.directions import steps_for
from ratmaze._core.grid import EXPLORED, WALL
from ratmaze._core.outline import is_carved
from ratmaze._guards.checks import counted
from ratmaze.cells import cells_of
from ratmaze.crowd import Crowd
from ratmaze.geometry import Direction
from ratmaze.maze import grid_of
from ratmaze.render.replay.portals import portal_moves
from ratmaze.render.replay.timeline import FOG, VISITED_OFTEN, VISITED_TWICE, Sprite
from ratmaze.render.replay.update_timeline import Change, Update, UpdateTimeline
from ratmaze.render.replay.wording import direction_text
from ratmaze.walk import Walk, describe_ending
from ratmaze.walk import moments as walk_states

_VISIT_MEANINGS = {EXPLORED: "Visited once", VISITED_TWICE: "Twice", VISITED_OFTEN: "More often"}


def _visit_mark(visits: int) -> int:
    if visits == 1:
        return EXPLORED
    return VISITED_TWICE if visits == 2 else VISITED_OFTEN


class WalkTimeline(UpdateTimeline):
    """One rat. With `fog`, a cell is hidden until the rat has seen it."""

    def __init__(self, walk: Walk, name: str, fog: bool) -> None:
        self.maze = walk.maze
        self.name = name
        self._walk = walk
        self._fog = fog

    @property
    def end(self) -> int:
        return self._walk.steps

    @property
    def mark_meanings(self) -> Mapping[int, str]:
        return _VISIT_MEANINGS | {FOG: "Not seen yet"} if self._fog else _VISIT_MEANINGS

    @property
    def path_meaning(self) -> str:
        return "The walk without its loops" if self._walk.solution else ""

    @property
    def walls_change(self) -> bool:
        return self._fog

    @property
    def first_marks(self) -> bytes:
        cells = grid_of(self.maze).cells
        return bytes([FOG]) * len(cells) if self._fog else cells

    @property
    def last_path(self) -> Sequence[int]:
        solution = self._walk.solution
        return cells_of(solution.path) if solution else ()

    def updates(self) -> Iterator[Update]:
        cells = grid_of(self.maze).cells
        visited = 0  # the number of different cells
        previous = 0
        for step, (cell, heading, visits, newly_seen) in enumerate(walk_states(self._walk)):
            changes = []
            if visits == 1 and cell != previous:
                visited += 1
                if self._fog:
                    revealed = [*newly_seen, *self._posts_at_corners(cell)]
                    changes += [Change(seen, cells[seen]) for seen in revealed]
            changes.append(Change(cell, _visit_mark(visits), visits))
            caption = self._caption(previous, cell, heading, visits)
            if step == self.end:
                caption += f" {describe_ending(self._walk)}"
            counts = f"{counted(step, 'step', ',')}, {counted(visited, 'cell', ',')} visited"
            yield Update(changes, [Sprite(cell, heading)], counts, caption)
            previous = cell

    @cached_property
    def _is_carved(self) -> bool:
        return is_carved(grid_of(self.maze))

    @cached_property
    def _portals(self) -> set[tuple[int, int]]:
        return portal_moves(self.maze)

    def _posts_at_corners(self, cell: int) -> list[int]:
        """The wall cells at a room's corners. Without them, its walls would have gaps."""
        grid = grid_of(self.maze)
        row, col = grid.position(cell)
        if not (self._is_carved and row % 2 and col % 2):
            return []
        diagonal_steps = steps_for(grid.width)[1::2]  # straight and diagonal steps alternate
        return [cell + step for step in diagonal_steps if grid.cells[cell + step] == WALL]

    def _caption(self, previous: int, cell: int, heading: Direction, visits: int) -> str:
        position = self.position_text(cell)
        direction = direction_text(heading)
        if not previous:
            return f"The rat starts at {position}."
        if cell == previous:
            return f"wait at {position}."
        if (previous, cell) in self._portals:
            move = f"take the portal from {self.position_text(previous)}"
        elif cell - previous in steps_for(grid_of(self.maze).width):
            move = f"move {direction}"
        else:
            move = f"move {direction} over the edge"
        if visits == 1:
            return f"{move} to {position}, a new cell."
        return f"{move} to {position}, for visit number {visits:,}."


class CrowdTimeline(UpdateTimeline):
    """All the units of a crowd, on one board."""

    def __init__(self, crowd: Crowd, name: str) -> None:
        self.maze = crowd.maze
        self.name = name
        self._crowd = crowd
        self._routes = [cells_of(walk.positions) for walk in crowd]

    @property
    def end(self) -> int:
        return self._crowd.steps or 0

    @property
    def mark_meanings(self) -> Mapping[int, str]:
        return {EXPLORED: "Visited"}

    @property
    def ends_shown_from(self) -> None:
        return None

    @property
    def unit_goals(self) -> Sequence[int]:
        return [route[-1] for route in self._routes]

    def updates(self) -> Iterator[Update]:
        goals = self.unit_goals
        before = [0] * len(goals)
        for tick in range(self.end + 1):
            now = [route[min(tick, len(route) - 1)] for route in self._routes]
            entered = [cell for cell, previous in zip(now, before, strict=True) if cell != previous]
            changes = [Change(cell, EXPLORED) for cell in entered]
            on_goal = sum(cell == goal for cell, goal in zip(now, goals, strict=True))
            counts = f"{counted(tick, 'step', ',')}, {on_goal:,} of {len(goals):,} at their goals"
            yield Update(changes, list(map(Sprite, now)), counts, self._caption(tick, len(entered)))
            before = now

    def _caption(self, tick: int, moving: int) -> str:
        if tick == self.end:
            return f"Every unit has arrived. The times of arrival add up to {self._crowd.cost:,}."
        if not tick:
            return "Each unit is at its start."
        return f"Units that move: {moving:,}. Units that wait: {len(self._routes) - moving:,}."
