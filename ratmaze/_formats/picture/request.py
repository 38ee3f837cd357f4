"""What the caller asked of the picture reader, checked before any picture is decoded."""

from typing import NamedTuple

from ratmaze._guards import checks
from ratmaze._maze_options import MazeOptions
from ratmaze.errors import MazeValueError, option
from ratmaze.geometry import Position, PositionLike, as_position, as_positions


class Request(NamedTuple):
    options: MazeOptions
    start: Position | None
    goals: list[Position]
    start_pixel: Position | None
    goal_pixel: Position | None
    cell_size: int | None
    threshold: int | None
    light_walls: bool
    #: Whether a picture that fits no grid is read pixel by pixel, and must yield both ends.
    any_shape: bool

    @property
    def ends_given(self) -> int:
        return bool(self.start or self.start_pixel) + bool(self.goals or self.goal_pixel)

    @property
    def pixels(self) -> list[Position]:
        return [pixel for pixel in (self.start_pixel, self.goal_pixel) if pixel]

    def option_for(self, end: str) -> str:
        """The option that gives the "start" or the "goal": a pixel, or a cell for `load`."""
        return f"{end}_pixel" if self.any_shape else end

    def maze_options(
        self, start: tuple[int, int] | None, goals: list[tuple[int, int]]
    ) -> MazeOptions:
        """The options to build the maze with: the caller's, with these ends."""
        options = self.options.copy()
        options.pop("wall", None)
        options["start"] = start
        if goals or options.get("goal") is not None:
            options["goal"] = goals
        return options

    def check_pixels(self, height: int, width: int) -> None:
        for name, pixel in ("start_pixel", self.start_pixel), ("goal_pixel", self.goal_pixel):
            if pixel:
                check_pixel(option(name, tuple(pixel)), pixel, height, width)


def check_pixel(name: str, pixel: Position, height: int, width: int) -> None:
    if not (0 <= pixel.row < height and 0 <= pixel.col < width):
        limits = f"a pixel is (row, col), from (0, 0) to ({height - 1}, {width - 1})"
        raise MazeValueError(f"{name} is outside the picture; {limits}")


def checked_request(
    options: MazeOptions,
    cell_size: int | None,
    threshold: int | None,
    start_pixel: PositionLike | None = None,
    goal_pixel: PositionLike | None = None,
    any_shape: bool = False,
) -> Request:
    start, goal = options.get("start"), options.get("goal")
    for name, cell, pixel in ("start", start, start_pixel), ("goal", goal, goal_pixel):
        if cell is not None and pixel is not None:
            both = f"{option(name)} and {option(name + '_pixel')}"
            raise MazeValueError(f"{both} give the same end twice; drop one")
    if threshold is not None:
        threshold = checks.integer("threshold", threshold, None)
        checks.within("threshold", threshold, 0, 255)
    if cell_size is not None:
        cell_size = checks.integer("cell_size", cell_size)
        checks.within("cell_size", cell_size, 1, checks.MAX_CELLS)
    return Request(
        options,
        start=None if start is None else as_position("start", start),
        goals=[] if goal is None else as_positions("goal", goal),
        start_pixel=None if start_pixel is None else as_position("start_pixel", start_pixel),
        goal_pixel=None if goal_pixel is None else as_position("goal_pixel", goal_pixel),
        cell_size=cell_size,
        threshold=threshold,
        light_walls=not checks.bit("wall", options.get("wall", 1)),
        any_shape=any_shape,
    )
