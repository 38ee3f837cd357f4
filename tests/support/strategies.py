"""The strategies of `ratmaze.testing`, narrowed or reshaped for particular tests."""

from hypothesis import strategies as st

from ratmaze import Direction, Maze, testing

RULES = ("never", "both-open", "one-open", "always")
EXTRAS = ("directions", "diagonal_cost", "wrap", "portals")

orders = st.lists(st.sampled_from(Direction), max_size=8)
seeds = st.integers(0, 2**64)


@st.composite
def any_mazes(draw, side=8, rules=RULES, cost_lists=(), max_goals=3, extras=EXTRAS):
    """Mazes over every mix of every option, but for what the arguments rule out."""
    maze = draw(testing.mazes(max_rows=side, max_cols=side, rules=True))
    changes = {name: None for name in EXTRAS if name not in extras}
    if maze.diagonals not in rules:
        changes |= {"diagonals": draw(st.sampled_from(rules)), "directions": None}
    if cost_lists:
        menu, rng = draw(st.sampled_from(cost_lists)), draw(st.randoms(use_true_random=True))
        changes["costs"] = menu and [rng.choices(menu, k=maze.cols) for _ in range(maze.rows)]
    return maze.replace(goal=maze.goals[:max_goals], **changes)


@st.composite
def with_blocks(draw, mazes):
    """The same mazes with overlapping blocks for their walls, which leave broad open areas."""
    maze, rng = draw(mazes), draw(st.randoms(use_true_random=True))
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
    """The same mazes with a post at every other cell of every other row, in any alignment."""
    maze, top, left = draw(mazes), draw(st.integers(0, 1)), draw(st.integers(0, 1))
    posts = {(row, col) for row in range(top, maze.rows, 2) for col in range(left, maze.cols, 2)}
    return maze.with_walls(posts - {maze.start, *maze.goals})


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
