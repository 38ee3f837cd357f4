"""The strategies of `ratmaze.testing`, narrowed or reshaped for particular tests."""

from hypothesis import strategies as st

from ratmaze import Direction, Maze, testing

# The values of `diagonals=`.
RULES = ("never", "both-open", "one-open", "always")
# The other options for movement.
EXTRAS = ("directions", "diagonal_cost", "wrap", "portals")

orders = st.lists(st.sampled_from(Direction), max_size=8)
seeds = st.integers(0, 2**64)


@st.composite
def any_mazes(draw, side=8, rules=RULES, cost_lists=(), max_goals=3, extras=EXTRAS):
    """Mazes with any mix of options, within the limits that the arguments set.

    :param rules: The values that `diagonals` may have.
    :param cost_lists: If given, a maze takes all its costs from one of these lists. None in place
        of a list means no costs.
    :param extras: The names of the other options that a maze may use.
    """
    maze = draw(testing.mazes(max_rows=side, max_cols=side, rules=True))
    changes = {name: None for name in EXTRAS if name not in extras}
    if maze.diagonals not in rules:
        changes |= {"diagonals": draw(st.sampled_from(rules)), "directions": None}
    if cost_lists:
        costs = draw(st.sampled_from(cost_lists))
        rng = draw(st.randoms(use_true_random=True))
        changes["costs"] = costs and [rng.choices(costs, k=maze.cols) for _ in range(maze.rows)]
    return maze.replace(goal=maze.goals[:max_goals], **changes)


@st.composite
def with_blocks(draw, mazes):
    """The same mazes, but their walls are random rectangles, which leave large open areas."""
    maze = draw(mazes)
    rng = draw(st.randoms(use_true_random=True))
    walls = set()
    for _ in range(rng.randint(0, 24)):
        top, left = rng.randrange(maze.rows), rng.randrange(maze.cols)
        rows = range(top, top + rng.randint(1, 1 + maze.rows // 3))
        cols = range(left, left + rng.randint(1, 1 + maze.cols // 3))
        walls |= {(row, col) for row in rows for col in cols}
    everywhere = {(row, col) for row in range(maze.rows) for col in range(maze.cols)}
    return with_only_open(maze, everywhere - walls | {maze.start, *maze.goals})


@st.composite
def with_posts(draw, mazes):
    """The same mazes with a wall added at every second cell of every second row."""
    maze = draw(mazes)
    top = draw(st.integers(0, 1))
    left = draw(st.integers(0, 1))
    posts = {(row, col) for row in range(top, maze.rows, 2) for col in range(left, maze.cols, 2)}
    return maze.with_walls(posts - {maze.start, *maze.goals})


def with_only_open(maze, cells, cost=1):
    """A new maze with the same rules, and only these cells open. A former wall costs `cost`."""
    walls = [[(row, col) not in cells for col in range(maze.cols)] for row in range(maze.rows)]
    fresh = Maze(walls, diagonals=maze.diagonals, directions=maze.directions, wrap=maze.wrap)
    return fresh.replace(
        start=maze.start if maze.start in cells else None,
        goal=[goal for goal in maze.goals if goal in cells],
        diagonal_cost=maze.diagonal_cost,
        portals={a: b for a, b in maze.portals.items() if a in cells and b in cells},
        costs=maze.costs and [[old or cost for old in row] for row in maze.costs],
    )


@st.composite
def maze_like_text(draw, samples):
    """One of the sample texts, with a few random typing errors."""
    text = draw(st.sampled_from(samples))
    typos = st.text(" \n\t,;#.01SGo+-|[]{}()\"'\\*%e9=/\u3000\x0c", max_size=3)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(typos) + text[at + draw(st.integers(0, 3)) :]
    return text
