"""Grids that are hard on searches, as lists of lists."""


def spiral(side):
    """One corridor that winds from the top left inward. Returns the grid and its inner end."""
    grid = [[1] * side for _ in range(side)]
    row, col, down, right = 0, 0, 0, 1
    grid[0][0] = 0
    for length in [side - 1, *(length for length in range(side - 1, 0, -2) for _ in range(2))]:
        for _ in range(length):
            row, col = row + down, col + right
            grid[row][col] = 0
        down, right = right, -down
    return grid, (row, col)


def serpentine(side, gap=1):
    """Walls across the grid, open at alternate ends."""
    grid = [[0] * side for _ in range(side)]
    for turn, row in enumerate(range(gap, side - 1, gap + 1)):
        grid[row] = [1] * side
        grid[row][0 if turn % 2 else -1] = 0
    return grid


def comb(side, gap=1):
    """Teeth that hang from an open top row."""
    teeth = [int(col % (gap + 1) == gap and col < side - 1) for col in range(side)]
    return [[0] * side] + [teeth[:] for _ in range(side - 1)]


def transposed(grid):
    return [list(column) for column in zip(*grid, strict=True)]
