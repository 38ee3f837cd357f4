"""Disjoint sets (union-find) with path halving.

The members are numbers from 0, and `parents` holds the parent of each. The root of a set is its
own parent, so ``list(range(n))`` is n separate sets.
"""

from collections.abc import MutableSequence


def find(parents: MutableSequence[int], member: int) -> int:
    """The root of a member's set."""
    while (parent := parents[member]) != member:
        grandparent = parents[parent]
        parents[member] = grandparent
        member = grandparent
    return member


def union(parents: MutableSequence[int], one: int, other: int) -> bool:
    """Merge the sets of two members. Return false if they were in the same set already."""
    root = find(parents, one)
    other_root = find(parents, other)
    parents[other_root] = root
    return root != other_root
