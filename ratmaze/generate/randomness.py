"""Seeding and random draws.

A seed must give the same maze on every version of Python. So generators draw only with ``random()``
and ``getrandbits()``, which are the Mersenne Twister's raw output. They never call the standard
``choice`` or ``shuffle``, whose algorithms may change.
"""

import operator
from collections.abc import Iterator, MutableSequence, Sequence
from itertools import chain, count
from random import Random
from typing import Protocol, TypeAlias, TypeVar

from ratmaze._guards import checks
from ratmaze.errors import MazeTypeError

T = TypeVar("T")

_SEED_BYTES = 16


class _NumpyGenerator(Protocol):
    """NumPy's `Generator` or `RandomState`, described so that NumPy need not be installed."""

    def bytes(self, length: int, /) -> bytes: ...


Seed: TypeAlias = int | Random | _NumpyGenerator | None


def as_rng(seed: Seed) -> Random:
    """The random number generator for a `seed=`. If the seed is a generator, its state advances."""
    if isinstance(seed, Random):
        return seed
    if seed is None:
        return Random()
    if callable(draw_bytes := getattr(seed, "bytes", None)):
        return Random(int.from_bytes(draw_bytes(_SEED_BYTES), "little"))
    try:
        number = operator.index(seed)  # type: ignore[arg-type]
    except TypeError:
        raise MazeTypeError(
            "seed must be an integer, a random.Random or a numpy.random.Generator, "
            f"not {checks.show(seed)}"
        ) from None
    # Random ignores the sign of an integer. As a string, -1 gives a different maze from 1.
    return Random(number if number >= 0 else str(number))


def _overrides_only_random(subclass: type[Random]) -> bool:
    return subclass.getrandbits is Random.getrandbits and subclass.random is not Random.random


def _random_bytes(rng: Random, length: int) -> bytes:
    if _overrides_only_random(type(rng)):
        # Its inherited getrandbits() is a separate stream, which may never have been seeded.
        return bytes([int(rng.random() * 256) for _ in range(length)])
    return rng.getrandbits(8 * length).to_bytes(length, "little")


def toss_coins(rng: Random, length: int, probability: float) -> bytearray:
    """`length` bytes, each 1 with exactly this probability and otherwise 0.

    Each coin compares one random byte with a threshold. One byte in 256 equals the threshold,
    and only those coins need a second random number.
    """
    threshold, remainder = divmod(probability * 256, 1)
    tie = 2  # marks a coin that is not decided yet
    outcome = bytes(tie if byte == threshold else byte < threshold for byte in range(256))
    tosses = bytearray(_random_bytes(rng, length).translate(outcome))
    index = tosses.find(tie)
    while index >= 0:
        tosses[index] = rng.random() < remainder
        index = tosses.find(tie, index)
    return tosses


def roll_dice(rng: Random, sides: int) -> Iterator[int]:
    """An endless series of uniform random integers from 0 to ``sides - 1``, one from each byte."""
    remainders = bytes(byte % sides for byte in range(256))
    # This is rejection sampling. The highest bytes would make the low results more likely.
    rejected = bytes(range(256 - 256 % sides, 256))
    batches = (_random_bytes(rng, 512).translate(remainders, delete=rejected) for _ in count())
    return chain.from_iterable(batches)


def pick(rng: Random, items: Sequence[T]) -> T:
    return items[int(rng.random() * len(items))]


def shuffle(rng: Random, items: MutableSequence[T]) -> None:
    """The Fisher-Yates shuffle."""
    random = rng.random
    for last in range(len(items) - 1, 0, -1):
        other = int(random() * (last + 1))
        items[last], items[other] = items[other], items[last]


def random_monotone_path(
    rng: Random, first: int, downs: int, rights: int, width: int
) -> Iterator[int]:
    """The cells of a path that mixes `downs` moves down and `rights` moves right at random."""
    cell = first
    yield cell
    for moves_left in range(downs + rights, 0, -1):
        if rng.random() * moves_left < downs:
            downs -= 1
            cell += width
        else:
            cell += 1
        yield cell
