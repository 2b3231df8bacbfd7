"""Whole numbers as printable text, which a classic script can carry. `scripts/search/data.js` reads it.

A number is written in base 46, lowest digit first. Every digit but the last is raised by 46.
"""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Ints

BASE = 46
FIRST_CHARACTER = ord("#")


@dataclass(frozen=True)
class Packed:
    text: str
    offsets: Ints
    """Where each number starts in the text, and where the last one ends."""


def pack(numbers: Ints) -> Packed:
    widths = np.ones(len(numbers), np.int8)
    limit, largest = BASE, int(numbers.max(initial=0))
    while limit <= largest:
        widths += numbers >= limit
        limit *= BASE
    offsets = np.zeros(len(numbers) + 1, np.int64)
    np.cumsum(widths, out=offsets[1:])

    characters = np.empty(offsets[-1], np.uint8)
    places, rest = offsets[:-1], numbers
    while len(rest):
        more = rest >= BASE
        characters[places] = FIRST_CHARACTER + rest % BASE + BASE * more
        places, rest = places[more] + 1, rest[more] // BASE
    return Packed(characters.tobytes().decode("ascii"), offsets)
