"""Grids that are worst cases for searches, as lists of lists."""


def spiral(side):
    """One corridor that winds from the top left inward. Returns the grid and its inner end."""
    grid = [[1] * side for _ in range(side)]
    row, col = 0, 0
    down, right = 0, 1
    grid[0][0] = 0
    # The corridor follows three sides of the grid. Then it gets 2 shorter at every second turn.
    lengths = [side - 1]
    for length in range(side - 1, 0, -2):
        lengths += [length, length]
    for length in lengths:
        for _ in range(length):
            row, col = row + down, col + right
            grid[row][col] = 0
        down, right = right, -down  # turn clockwise
    return grid, (row, col)


def serpentine(side, gap=1):
    """Walls across the grid, open at alternate ends."""
    grid = [[0] * side for _ in range(side)]
    for turn, row in enumerate(range(gap, side - 1, gap + 1)):
        grid[row] = [1] * side
        grid[row][0 if turn % 2 else -1] = 0
    return grid


def comb(side, gap=1):
    """An open top row, and below it vertical walls that are `gap` cells apart."""
    teeth = [int(col % (gap + 1) == gap and col < side - 1) for col in range(side)]
    return [[0] * side] + [teeth[:] for _ in range(side - 1)]


def transposed(grid):
    return [list(column) for column in zip(*grid, strict=True)]
