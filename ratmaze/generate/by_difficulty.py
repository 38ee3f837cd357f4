"""Choose puzzles by difficulty: the hardest of many, or a book of them from easy to hard."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

from ratmaze.analysis.difficulty import stats
from ratmaze.generate.randomness import as_rng
from ratmaze.maze import Maze
from ratmaze.tiled_maze import TiledMaze

Puzzle: TypeAlias = Maze | TiledMaze
Size: TypeAlias = tuple[int, int]

# How many mazes to make for one page of a book, in search of one that is not in the book yet and
# is harder than all the smaller ones.
_MAX_TRIES = 12


class Series(NamedTuple):
    """One kind of puzzle in a book, with its size on the book's first page and on the last."""

    make: Callable[[Size], Puzzle]
    first: Size
    last: Size


def difficulty(puzzle: Puzzle) -> int:
    if isinstance(puzzle, TiledMaze):
        return len(puzzle.path)
    return stats(puzzle).difficulty or 0


def hardest_seed(make: Callable[[int], Puzzle], seed: int, tries: int) -> int:
    """Try `tries` seeds, and return the one that makes the hardest puzzle.

    The first is `seed` itself. The others come from a random generator with that seed. If they were
    ``seed + 1`` and so on, two consecutive seeds would often choose the same puzzle.
    """
    if tries == 1:
        return seed
    rng = as_rng(seed)
    seeds = (rng.getrandbits(64) if number else seed for number in range(tries))
    return max(seeds, key=lambda candidate: difficulty(make(candidate)))


def book_of(all_series: Sequence[Series], count: int) -> Iterator[Puzzle]:
    """Yield `count` puzzles. The series take turns, and each grows to its last size."""
    puzzles_by_series = []
    for index, series in enumerate(all_series):
        sizes = _evenly_spaced_sizes(series.first, series.last, count)
        own_sizes = sizes[index :: len(all_series)]
        puzzles_by_series.append(iter(_easy_to_hard(series.make, own_sizes)))
    for number in range(count):
        yield next(puzzles_by_series[number % len(all_series)])


def _evenly_spaced_sizes(first: Size, last: Size, count: int) -> list[Size]:
    first_rows, first_cols = first
    last_rows, last_cols = last
    sizes = []
    for number in range(count):
        fraction = number / max(count - 1, 1)
        rows = round(first_rows + (last_rows - first_rows) * fraction)
        cols = round(first_cols + (last_cols - first_cols) * fraction)
        sizes.append((rows, cols))
    return sizes


def _easy_to_hard(make: Callable[[Size], Puzzle], sizes: Sequence[Size]) -> list[Puzzle]:
    """A puzzle of each size, sorted by difficulty.

    It looks for puzzles that are harder than all smaller ones, so that the sizes stay in order too.
    """
    chosen: list[Puzzle] = []
    scores: dict[Puzzle, int] = {}
    for size, same_size in groupby(sizes):
        hardest_smaller = max(scores.values(), default=0)
        for _ in same_size:
            for _ in range(_MAX_TRIES):
                puzzle = make(size)
                score = difficulty(puzzle)
                if score > hardest_smaller and puzzle not in scores:
                    break
            scores[puzzle] = score
            chosen.append(puzzle)
    return sorted(chosen, key=scores.__getitem__)
