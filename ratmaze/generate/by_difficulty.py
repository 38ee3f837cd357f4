"""Choose puzzles by their difficulty: the hardest of many, and a rising run of them for a book."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby
from typing import TypeAlias

from ratmaze.analysis.difficulty import stats
from ratmaze.generate.randomness import source
from ratmaze.maze import Maze
from ratmaze.tiled_maze import TiledMaze

Puzzle: TypeAlias = Maze | TiledMaze
Size: TypeAlias = tuple[int, int]

_MOST_TRIES = 12  # for a maze that is new, and harder than all the smaller ones


def difficulty(puzzle: Puzzle) -> int:
    return len(puzzle.path) if isinstance(puzzle, TiledMaze) else stats(puzzle).difficulty or 0


def hardest(make: Callable[[int], Puzzle], seed: int, tries: int) -> Puzzle:
    """The first maze is the seed's own. The others are not those of the seeds that follow it."""
    rng = source(seed)
    seeds = chain([seed], (rng.getrandbits(64) for _ in range(tries - 1)))
    return make(seed) if tries == 1 else max(map(make, seeds), key=difficulty)


def book_of(
    makers: Sequence[tuple[Callable[[Size], Puzzle], Size, Size]], count: int
) -> Iterator[Puzzle]:
    """The makers take turns, and the puzzles of each rise from its first size to its last."""
    runs = [
        iter(_rising(make, _even_steps(first, last, count)[turn :: len(makers)]))
        for turn, (make, first, last) in enumerate(makers)
    ]
    yield from (next(runs[number % len(runs)]) for number in range(count))


def _even_steps(first: Size, last: Size, count: int) -> list[Size]:
    (rows, cols), (last_rows, last_cols) = first, last
    shares = (number / max(count - 1, 1) for number in range(count))
    return [
        (round(rows + (last_rows - rows) * x), round(cols + (last_cols - cols) * x)) for x in shares
    ]


def _rising(make: Callable[[Size], Puzzle], sizes: Sequence[Size]) -> list[Puzzle]:
    """A maze of each size, in order of difficulty; so chosen that this keeps the sizes in order."""
    chosen, seen = list[tuple[int, Puzzle]](), set()
    for size, alike in groupby(sizes):
        hardest_smaller = max((score for score, _ in chosen), default=0)
        for _ in alike:
            for _ in range(_MOST_TRIES):
                score = difficulty(puzzle := make(size))
                if score > hardest_smaller and puzzle not in seen:
                    break
            seen.add(puzzle)
            chosen.append((score, puzzle))
    return [puzzle for _, puzzle in sorted(chosen, key=lambda pair: pair[0])]
