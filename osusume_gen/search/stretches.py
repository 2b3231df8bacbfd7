"""Passages as arrays of code points, a stretch of the collection at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from osusume_gen.arrays import Bools, Ints, starts_of
from osusume_gen.search import rule

PASSAGES_AT_ONCE = 4096


class Stretch:
    """Some passages, laid end to end as one text. None may be empty."""

    def __init__(self, passages: Sequence[str]) -> None:
        self.text = "".join(passages)
        self.code_points: Ints = np.frombuffer(self.text.encode("utf-32-le"), np.uint32)
        self.passage_starts = starts_of(np.array([*map(len, passages)]))

        # These three are tables, which are indexed by code point.
        self.counts = np.zeros(int(self.code_points.max()) + 1, np.int64)
        self.is_alphanumeric: Bools = np.zeros(len(self.counts), np.bool_)
        self.is_unspaced: Bools = np.zeros(len(self.counts), np.bool_)
        np.add.at(self.counts, self.code_points, 1)
        self.alphabet: Ints = np.flatnonzero(self.counts)
        letters = [*map(chr, self.alphabet.tolist())]
        self.is_alphanumeric[self.alphabet] = [*map(str.isalnum, letters)]
        self.is_unspaced[self.alphabet] = [*map(rule.has_unspaced, letters)]


def stretches(passages: Iterable[str]) -> Iterator[Stretch]:
    rest = iter(passages)
    while some := list(islice(rest, PASSAGES_AT_ONCE)):
        yield Stretch(some)
