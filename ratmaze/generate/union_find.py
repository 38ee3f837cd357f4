"""Disjoint sets."""

from collections.abc import MutableSequence


def _leader(leaders: MutableSequence[int], member: int) -> int:
    while (leader := leaders[member]) != member:
        leaders[member] = member = leaders[leader]  # path halving keeps later calls short
    return member


def join(leaders: MutableSequence[int], one: int, other: int) -> bool:
    """Merge the sets of two members; false if they were one already."""
    one, other = _leader(leaders, one), _leader(leaders, other)
    leaders[other] = one
    return one != other
