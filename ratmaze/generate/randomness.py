"""Seeding and random draws.

A seed must keep its maze on every Python, so generators draw only with ``random()`` and
``getrandbits()``, the Mersenne Twister's raw output, never with ``choice`` or ``shuffle``, whose
methods may change.
"""

from collections.abc import Iterator, MutableSequence, Sequence
from itertools import chain, count
from random import Random
from typing import Any, TypeAlias, TypeVar

from ratmaze._guards import checks

T = TypeVar("T")
Seed: TypeAlias = int | Random | None


def source(seed: Seed) -> Random:
    if isinstance(seed, Random):
        return seed
    if seed is None:
        return Random()
    number = checks.whole("seed", seed, least=None)
    return Random(number if number >= 0 else str(number))  # Random itself ignores the sign


def _overrides_only_random(kind: type[Random]) -> bool:
    return kind.getrandbits is Random.getrandbits and kind.random is not Random.random


def _random_bytes(rng: Random, length: int) -> bytes:
    if _overrides_only_random(type(rng)):
        # The bits that it inherits know nothing of its own stream, and may never have been seeded.
        return bytes([int(rng.random() * 256) for _ in range(length)])
    return rng.getrandbits(8 * length).to_bytes(length, "little")


def coins(rng: Random, length: int, probability: float) -> bytearray:
    """`length` bytes, each 1 with exactly this probability and otherwise 0.

    One random byte settles 255 coins in 256. A byte that lands on the threshold draws again.
    """
    threshold, remainder = divmod(probability * 256, 1)
    tie = 2
    outcome = bytes(tie if byte == threshold else byte < threshold for byte in range(256))
    tosses = bytearray(_random_bytes(rng, length).translate(outcome))
    index = tosses.find(tie)
    while index >= 0:
        tosses[index] = rng.random() < remainder
        index = tosses.find(tie, index)
    return tosses


def dice(rng: Random, sides: int) -> Iterator[int]:
    """Endless fair throws from 0 to ``sides - 1``, drawn in bulk."""
    faces = bytes(byte % sides for byte in range(256))
    unfair = bytes(range(256 - 256 % sides, 256))
    return chain.from_iterable(_random_bytes(rng, 512).translate(faces, unfair) for _ in count())


def pick(rng: Random, items: Sequence[T]) -> T:
    return items[int(rng.random() * len(items))]


def shuffle(rng: Random, items: MutableSequence[Any]) -> None:
    """Fisher and Yates's shuffle."""
    random = rng.random
    for last in range(len(items) - 1, 0, -1):
        other = int(random() * (last + 1))
        items[last], items[other] = items[other], items[last]


def staircase(rng: Random, first: int, downs: int, rights: int, width: int) -> Iterator[int]:
    """The cells of a walk of so many moves down and right, in a random order."""
    yield (cell := first)
    for moves_left in range(downs + rights, 0, -1):
        down = rng.random() * moves_left < downs
        downs -= down
        cell += width if down else 1
        yield cell
