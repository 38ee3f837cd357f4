"""Record a carver without changing it, by watching what it writes to the cells of its surface.

A step opens one passage, together with any new room at its ends, or builds one straight wall. The
marks that carvers leave on rooms and posts show Prim's frontier and Wilson's walk.
"""

from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex

from ratmaze._core.grid import OPEN, WALL
from ratmaze.carving_record import Action, Change, History, StepLog, Worklist
from ratmaze.generate.surface import IN_FRONTIER, WALKED, Surface
from ratmaze.maze import Maze, grid_of


class _WatchedCells(bytearray):
    """Cells that report the indexes of each write, once it is made."""

    on_write: Callable[[range], None]

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value)
        if isinstance(index, slice):
            self.on_write(range(len(self))[index])
        else:
            self.on_write(range(index, index + 1))


class _WatchedStack(list[int]):
    """A stack of rooms that logs each push as part of the current step, and each pop as a step."""

    def __init__(self, log: StepLog) -> None:
        super().__init__()
        self._log = log

    def append(self, room: int) -> None:
        super().append(room)
        self._log.add(Change.PUSHED, room)

    def pop(self, index: SupportsIndex = -1) -> int:
        room = super().pop(index)
        self._log.add(Action.BACK_UP, self[-1] if self else room)
        self._log.add(Change.POPPED, room)
        return room


class RecordingSurface(Surface):
    """A surface that logs the steps of the carver that works on it."""

    def __init__(self, room_rows: int, room_cols: int) -> None:
        super().__init__(room_rows, room_cols)
        self.cells = _WatchedCells(self.cells)
        self.cells.on_write = self._note_write
        self._log = StepLog()
        self._worklist: Worklist | None = None
        # A room that no passage leads to is shown as wall, so a replay begins with only wall.
        self._first_cells = bytes([WALL]) * len(self.cells)
        # WALL or OPEN for each cell, as a replay of the steps so far would show it.
        self._shown = bytearray(self._first_cells)
        # Prim's frontier, and the rooms that join it when the current room is finished.
        self._frontier: set[int] = set()
        self._joining_frontier: list[int] = []
        # Wilson's walk: a stack of posts that can tell quickly whether it holds one.
        self._walk: dict[int, None] = {}
        # Whether a wall has been built along that walk. The next move then begins a new walk.
        self._walk_is_built = False

    def new_stack(self) -> list[int]:
        self._worklist = "stack"
        return _WatchedStack(self._log)

    def open_all_passages(self) -> None:
        """For an algorithm that builds walls, the open floor is the first picture, not a step."""
        self._first_cells = self.with_all_passages_open()
        self._shown[:] = self._first_cells
        super().open_all_passages()

    def history(self, maze: Maze) -> History:
        """End the record with the doors of the finished maze."""
        grid = grid_of(maze)
        first_room = self.to_grid().cells.find(OPEN)
        if not self._log:  # a single room needs no passage, so the carver may have done nothing
            self._log.add(Action.BEGIN, first_room)
            self._open(first_room)
        if self._walk:
            self._erase_walk()
        assert maze.start, "a generated maze has a start"
        for end in maze.start, *maze.goals:
            door = grid.cell(*end)
            if self._shown[door] == WALL:
                self._log.add(Action.OPEN_DOOR, door)
                self._open(door)
        return History(self._first_cells, self._log, self._worklist)

    def _note_write(self, cells: Iterable[int]) -> None:
        """Log the steps that a write to these cells stands for."""
        new_wall = []
        for cell in cells:
            # The frame adds 1 to each row and column. So here both are even for a room, both are
            # odd for a post, and any other cell is a passage.
            row, col = divmod(cell, self.width)
            value = self.cells[cell]
            if row % 2 == col % 2 == 0:
                self._note_room(cell, value)
            elif row % 2 == col % 2 == 1:
                if value >= WALKED:
                    self._note_walk(cell)
            elif value == OPEN and self._shown[cell] == WALL:
                self._note_passage(cell, self.width if row % 2 else 1)
            elif value == WALL and self._shown[cell] == OPEN:
                new_wall.append(cell)
        if new_wall:
            self._note_wall(new_wall)

    def _note_room(self, room: int, value: int) -> None:
        """The carver has added a room to Prim's frontier, or to the maze."""
        if value == IN_FRONTIER:
            self._worklist = "frontier"
            self._joining_frontier.append(room)
        elif value == OPEN:
            if self._shown[room] == WALL:
                self._log.add(Action.BEGIN, room)
                self._open(room)
            for neighbor in self._joining_frontier:
                self._frontier.add(neighbor)
                self._log.add(Change.PUSHED, neighbor)
            self._joining_frontier.clear()

    def _note_passage(self, passage: int, offset: int) -> None:
        """The carver has opened a passage. The same step opens the new rooms at its ends."""
        rooms = passage - offset, passage + offset
        new_rooms = [room for room in rooms if self._shown[room] == WALL]
        self._log.add(Action.CARVE, new_rooms[0] if len(new_rooms) == 1 else passage)
        for cell in passage, *new_rooms:
            self._open(cell)

    def _note_wall(self, wall: list[int]) -> None:
        self._log.add(Action.BUILD, wall[len(wall) // 2])
        for cell in wall:
            self._shown[cell] = WALL
            self._log.add(Change.WALLED, cell)
        self._walk_is_built = True

    def _note_walk(self, post: int) -> None:
        """Wilson's walk has come to a post. If it has been there before, that loop is erased."""
        self._worklist = "walk"
        self._log.add(Action.WANDER, post)
        if self._walk_is_built:
            self._erase_walk()
            self._walk_is_built = False
        if post in self._walk:
            self._erase_walk(back_to=post)
        else:
            self._walk[post] = None
            self._log.add(Change.PUSHED, post)

    def _erase_walk(self, back_to: int | None = None) -> None:
        """Pop posts from the walk until `back_to` is on top; all of them by default."""
        while self._walk:
            post, _ = self._walk.popitem()
            if post == back_to:
                self._walk[post] = None
                return
            self._log.add(Change.POPPED, post)

    def _open(self, cell: int) -> None:
        if self._shown[cell] == WALL:
            self._shown[cell] = OPEN
            self._log.add(Change.OPENED, cell)
        if cell in self._frontier:
            self._frontier.remove(cell)
            self._log.add(Change.POPPED, cell)
