"""Every Hypothesis strategy for grids and mazes."""

from hypothesis import strategies as st

from ratmaze import Direction, Maze

RULES = ("never", "both-open", "one-open", "always")
EXTRAS = ("directions", "diagonal_cost", "wrap", "portals")
PRICES = [
    None,
    [1, 2, 3],
    [1, 5, 9, 300],
    [0.1, 0.2, 0.3],
    [0.25, 1, 2.5],
    [0.1],
    [4],
    [1, 1, 1, 1, 1, 1, 2.5],
    [1, 1, 1, 1, 1, 7],
]

orders = st.lists(st.sampled_from(Direction), max_size=8)
seeds = st.integers(0, 2**64)


@st.composite
def grids(draw, side=8):
    """Rows of 0 and 1: noise of some density, or overlapping blocks."""
    rows, cols = draw(st.integers(1, side)), draw(st.integers(1, side))
    rng = draw(st.randoms(use_true_random=True))
    density = draw(st.sampled_from([0.2, 0, 0.05, 0.1, 0.3, 0.4, 0.6]))
    if draw(st.booleans()):
        return [[int(rng.random() < density) for _ in range(cols)] for _ in range(rows)]
    grid = [[0] * cols for _ in range(rows)]
    for _ in range(int(density * 40)):
        top, left, right = rng.randrange(rows), rng.randrange(cols), rng.randint(1, 1 + cols // 3)
        for row in grid[top : top + rng.randint(1, 1 + rows // 3)]:
            row[left : left + right] = [1] * len(row[left : left + right])
    return grid


@st.composite
def mazes(draw, side=8, rules=RULES, prices=PRICES, most_goals=3, walls=None, extras=()):
    """Mazes with both ends set, over every mix of goals, diagonal rule, costs and `extras`."""
    grid = draw(grids(side) if walls is None else walls)
    rng = draw(st.randoms(use_true_random=True))
    everywhere = [(row, col) for row in range(len(grid)) for col in range(len(grid[0]))]
    places = [(row, col) for row, col in everywhere if not grid[row][col]] or everywhere
    start, *goals = rng.choices(places, k=1 + draw(st.integers(1, most_goals)))
    for row, col in (start, *goals):
        grid[row][col] = 0
    menu = draw(st.sampled_from(prices))
    costs = menu and [rng.choices(menu, k=len(row)) for row in grid]
    rule = draw(st.sampled_from(rules))
    maze = Maze(grid, start=start, goal=goals, diagonals=rule, costs=costs)
    ways, cells = list(Direction)[:: 2 if rule == "never" else 1], list(maze.open_cells())
    options = {
        "directions": rng.sample(ways, rng.randint(1, len(ways))),
        "diagonal_cost": rng.choice([1, 1, 1.5, 1.9, 2]),
        "wrap": rng.choice(["horizontal", "vertical", "both"]),
        "portals": {rng.choice(cells): rng.choice(cells) for _ in range(rng.randint(1, 4))},
    }
    return maze.replace(**{name: options[name] for name in extras if rng.random() < 0.3})


def any_mazes(*arguments, **options):
    """Mazes over every mix of every option."""
    return mazes(*arguments, extras=EXTRAS, **options)


def with_only_open(maze, cells, cost=1):
    """The maze made afresh with just these cells open. Those that were walls get `cost`."""
    walls = [[(row, col) not in cells for col in range(maze.cols)] for row in range(maze.rows)]
    fresh = Maze(walls, diagonals=maze.diagonals, directions=maze.directions, wrap=maze.wrap)
    return fresh.replace(
        start=maze.start if maze.start in cells else None,
        goal=[goal for goal in maze.goals if goal in cells],
        diagonal_cost=maze.diagonal_cost,
        portals={a: b for a, b in maze.portals.items() if a in cells and b in cells},
        costs=maze.costs and [[price or cost for price in row] for row in maze.costs],
    )


@st.composite
def maze_like_text(draw, samples):
    """A sample with a few slips in it."""
    text = draw(st.sampled_from(samples))
    slips = st.text(" \n\t,;#.01SGo+-|[]{}()\"'\\*%e9=/\u3000\x0c", max_size=3)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(slips) + text[at + draw(st.integers(0, 3)) :]
    return text


@st.composite
def lattices(draw, side=15):
    """Grids with a post at every other cell of every other row, in any alignment."""
    grid, top, left = draw(grids(side)), draw(st.integers(0, 1)), draw(st.integers(0, 1))
    for row in grid[top::2]:
        row[left::2] = [1] * len(row[left::2])
    return grid
