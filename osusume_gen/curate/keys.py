"""Settling which things a list of keys names."""

from collections import Counter
from collections.abc import Callable, Sequence


def each_named(keys: Sequence[str], find: Callable[[str], Sequence[int]]) -> tuple[list[int], list[str]]:
    """What the keys name, in their order, and the keys that name nothing or too many.

    Namesakes cannot be told apart by their name, so a key that is written twice may name two.
    """
    found: list[int] = []
    failed = []
    for key, times in Counter(keys).items():
        if 0 < len(matches := find(key)) <= times:
            found += matches
        else:
            failed.append(key)
    return list(dict.fromkeys(found)), failed
