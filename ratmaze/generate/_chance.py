"""Seeding and random draws.

A seed must keep its maze on every Python, so generators draw only with ``random()`` and
``getrandbits()``, the Mersenne Twister's raw output, never with ``choice`` or ``shuffle``, whose
methods may change.
"""

from random import Random
from typing import TypeAlias

from ratmaze import _checks

Seed: TypeAlias = int | Random | None


def source(seed: Seed) -> Random:
    if isinstance(seed, Random):
        return seed
    if seed is None:
        return Random()
    number = _checks.whole("seed", seed, least=None)
    return Random(number if number >= 0 else str(number))  # Random itself ignores the sign


def random_bytes(rng: Random, count: int) -> bytes:
    return rng.getrandbits(8 * count).to_bytes(count, "little")


def coins(rng: Random, count: int, probability: float) -> bytearray:
    """`count` bytes, each 1 with exactly this probability and otherwise 0.

    One random byte settles 255 coins in 256. A byte that lands on the threshold draws again.
    """
    threshold, remainder = divmod(probability * 256, 1)
    tie = 2
    outcome = bytes(tie if byte == threshold else byte < threshold for byte in range(256))
    tosses = bytearray(random_bytes(rng, count).translate(outcome))
    index = tosses.find(tie)
    while index >= 0:
        tosses[index] = rng.random() < remainder
        index = tosses.find(tie, index)
    return tosses
