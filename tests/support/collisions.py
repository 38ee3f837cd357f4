"""A reference checker for the plans of crowds. It shares no code with the planners."""

from itertools import combinations, pairwise, product

from .judge import Rules


def collide(portals, one, other):
    """Whether two moves of the same tick, each a pair of positions, run into each other."""
    same_target = one[1] == other[1]
    is_swap = one == other[::-1]
    if same_target or is_swap:
        return True
    if any(portals.get(here) == there for here, there in (one, other)):
        return False
    # Two different diagonals cross if they span the same two rows and the same two columns.
    rows, cols = map(set, zip(*one, strict=True))
    other_rows, other_cols = map(set, zip(*other, strict=True))
    return len(rows) == len(cols) == 2 and (rows, cols) == (other_rows, other_cols)


def check_paths(maze, trips, paths):
    """Assert that the paths make the trips with legal moves and no collision."""
    rules = Rules(maze)
    paths = [[tuple(position) for position in path] for path in paths]
    assert [(path[0], path[-1]) for path in paths] == [tuple(trip) for trip in trips]
    length = max(map(len, paths), default=0)
    # A unit that has arrived waits on its goal until the last one arrives.
    padded = [path + path[-1:] * (length - len(path)) for path in paths]
    for tick, moves in enumerate(zip(*map(pairwise, padded), strict=True)):
        for here, there in moves:
            assert here == there or rules.legal(here, there), (tick, here, there)
        for one, other in combinations(moves, 2):
            assert not collide(rules.portals, one, other), (tick, one, other)


def check_crowd(maze, trips, crowd):
    """Assert that the crowd is a valid plan, and that it reports its arrival times correctly."""
    assert crowd
    check_paths(maze, trips, [walk.positions for walk in crowd])
    arrivals = []
    for walk, (start, goal) in zip(crowd, trips, strict=True):
        assert walk.maze == maze.replace(start=start, goal=goal)
        away = [tick for tick, position in enumerate(walk.positions) if position != goal]
        arrivals.append(away[-1] + 1 if away else 0)
    assert [walk.steps for walk in crowd] == arrivals
    assert (crowd.steps, crowd.cost) == (max(arrivals, default=0), sum(arrivals))


def plan_exists(maze, trips):
    """Try every move of every unit from every arrangement that can be reached."""
    rules = Rules(maze)
    moves = {
        here: [(here, there) for there in (here, *rules.neighbors(here))] for here in rules.open
    }
    starts, goals = zip(*trips, strict=True)
    seen = {starts}
    to_visit = [starts]
    while to_visit and goals not in seen:
        for joint_move in product(*(moves[here] for here in to_visit.pop())):
            arrangement = tuple(there for _, there in joint_move)
            if arrangement not in seen and not any(
                collide(rules.portals, *pair) for pair in combinations(joint_move, 2)
            ):
                seen.add(arrangement)
                to_visit.append(arrangement)
    return goals in seen
