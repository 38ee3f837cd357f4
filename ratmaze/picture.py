"""A maze together with the picture that it was read from."""

from typing import TYPE_CHECKING

from ratmaze._core.ends import checked_cell
from ratmaze._formats.picture.request import check_pixel
from ratmaze._guards import checks
from ratmaze.errors import MazeValueError
from ratmaze.geometry import Position, PositionLike, as_position
from ratmaze.maze import Maze, grid_of, moves_of
from ratmaze.solution import Solution

if TYPE_CHECKING:
    import PIL.Image

    from ratmaze._formats.picture.reading import Reading


class Picture:
    """The result of :func:`read_picture`: a maze, and where its cells are in the image.

    A pixel is ``(row, col)``, like every position, counted from the top left of the image as a
    viewer shows it.

    >>> save(generate.perfect(2, 3, seed=1), "maze.png", theme=render.Theme(cell_size=10))
    >>> picture = read_picture("maze.png")
    >>> picture.pixel_of((1, 3)), picture.cell_at((20, 40))
    (Position(row=20, col=40), Position(row=1, col=3))
    >>> picture.draw(shortest_path(picture.maze)).size
    (80, 60)
    """

    def __init__(self, reading: "Reading") -> None:
        self._reading = reading

    @property
    def maze(self) -> Maze:
        """The maze, with its ends. Where no grid fits the picture, each pixel is a cell."""
        return self._reading.maze

    def cell_at(self, pixel: PositionLike) -> Position:
        """The cell that holds a pixel. For a pixel in a margin, it is the nearest cell.

        :raises MazeValueError: If the pixel is outside the image.
        """
        pixel = as_position("pixel", pixel)
        image = self._reading.image
        check_pixel(f"pixel {tuple(pixel)}", pixel, image.height, image.width)
        return Position(*self._reading.grid.cell_at(pixel))

    def pixel_of(self, position: PositionLike) -> Position:
        """The pixel at the centre of a cell.

        :raises MazeValueError: If the position is outside the maze.
        """
        position = as_position("position", position)
        checked_cell(grid_of(self.maze), "position", position)
        return Position(*self._reading.grid.pixel_of(position))

    def draw(self, solution: Solution) -> "PIL.Image.Image":
        """A new RGB copy of the image, at its own size, with the solution's path on it.

        The path keeps to the middle of its corridor and crosses no wall. With no route, nothing
        is drawn. The time is roughly proportional to the number of pixels.

        :param solution: A solution of :attr:`maze`, or of a copy of it that has different ends,
            different rules or more walls.
        :raises MazeValueError: If the solution is of another maze.
        """
        from ratmaze._formats.picture.overlay import draw_path

        checks.instance("solution", solution, Solution, "; pass shortest_path(picture.maze)")
        image, grid, maze = self._reading
        path = solution.path
        if solution.maze.shape != maze.shape or any(grid.rows[row][col] for row, col in path):
            raise MazeValueError("the solution is of another maze; solve this picture's .maze")
        return draw_path(image, grid, moves_of(solution.maze), path)

    def __repr__(self) -> str:
        width, height = self._reading.image.size
        return f"<Picture of {height} x {width} pixels: {self.maze!r}>"
