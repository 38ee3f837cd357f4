"""The time of a step of each strategy as the maze grows, and what recording adds to a generator."""

from functools import partial

from ratmaze import explore, generate
from ratmaze.generate.perfect_mazes import ALGORITHMS
from ratmaze.walking.exploring import STRATEGIES

from .timing import ms, timed

SIDES = 16, 50, 158  # in rooms; each maze has ten times the cells of the one before


def walks(args):
    yield "time a step", *(f"{side} x {side} rooms" for side in SIDES)
    for algorithm in "backtracker", "kruskal":
        mazes = [generate.perfect(x, x, algorithm=algorithm, seed=args.seed) for x in SIDES]
        for strategy in STRATEGIES:
            results = [timed(partial(explore, maze, strategy)) for maze in mazes]
            assert all(walk for _, walk in results)
            per_step = (f"{seconds / walk.steps * 1e6:.1f} µs" for seconds, walk in results)
            yield f"{strategy}, {algorithm}", *per_step


def carving(args):
    yield "100 x 100 rooms", "perfect", "carving", "steps", "10 x the cells"
    for algorithm in ALGORITHMS:
        options = {"algorithm": algorithm, "seed": args.seed}
        plain, maze = timed(partial(generate.perfect, 100, 100, **options))
        recorded, record = timed(partial(generate.carving, 100, 100, **options))
        larger, _ = timed(partial(generate.carving, 316, 316, **options))
        assert record.maze == maze
        yield algorithm, ms(plain), ms(recorded), f"{record.steps:,}", f"{larger / recorded:.1f} x"
