"""Whole numbers as printable text, which a classic script can carry. `scripts/search/data.js` reads it.

A number is written in base 46, lowest digit first, with "#" for 0. Every digit but the last is raised by 46.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from osusume_gen.arrays import Ints
from osusume_gen.search import _postings


class PackedGroups(NamedTuple):
    text: str
    starts: Ints
    """Where each group starts in the text, and where the last one ends."""


def pack_groups(numbers: ArrayLike, starts: Ints) -> PackedGroups:
    """`starts` has the index of each group's first number, and then the count of numbers."""
    characters, text_starts = _postings.pack(np.asarray(numbers, np.int32), starts)
    return PackedGroups(str(characters.data, "ascii"), text_starts)


def pack(numbers: list[int]) -> str:
    return pack_groups(numbers, np.array([0, len(numbers)])).text
