"""The sampler's input. A bag is one field in one language, and each bag has words of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

import numpy as np
from scipy.sparse import hstack

from osusume_gen.arrays import Bools, Ints, Sparse, row_of
from osusume_gen.papers import LANGUAGES
from osusume_gen.text import FIELDS

BAGS = tuple(product(LANGUAGES, FIELDS))
LONGEST_PAPER = 65_535
"""The most tokens that a paper may have, since its counts are 16 bits wide."""


@dataclass(frozen=True)
class Bags:
    paper_count: int
    sizes: Ints
    """The size of each bag's vocabulary. Words are numbered through all the bags, one bag after another."""
    papers: Ints
    """The paper of each token."""
    words: Ints
    """The word of each token. The tokens are sorted by it."""

    @cached_property
    def bag_of(self) -> Ints:
        return np.repeat(np.arange(len(self.sizes), dtype=np.uint8), self.sizes)

    @property
    def spans(self) -> list[slice]:
        """Each bag's words."""
        return [slice(start, end) for start, end in pairwise([0, *np.cumsum(self.sizes)])]

    def languages(self) -> Ints:
        """For each token, its place in LANGUAGES."""
        return (self.bag_of // len(FIELDS))[self.words]

    @cached_property
    def lengths(self) -> Ints:
        """Each paper's number of tokens, with shape (languages, papers)."""
        languages = self.languages()
        return np.array(
            [
                np.bincount(self.papers[languages == own], minlength=self.paper_count)
                for own in range(len(LANGUAGES))
            ]
        )

    @property
    def is_bilingual(self) -> Bools:
        """For each paper, whether it has tokens in both languages."""
        return np.asarray(self.lengths.all(axis=0))


def join_bags(matrices: Sequence[Sparse]) -> Bags:
    """Takes a matrix of counts for each bag, with shape (papers, words of the bag)."""
    joined = hstack(matrices, format="csr", dtype=np.int32)
    _thin_long_papers(joined)
    cells = joined.tocsc().tocoo()
    papers, words = (np.repeat(axis.astype(np.int32, copy=False), cells.data) for axis in cells.coords)
    return Bags(joined.shape[0], np.array([matrix.shape[1] for matrix in matrices]), papers, words)


def _thin_long_papers(counts: Sparse) -> None:
    """Keep an even sample of the words of a paper that is too long."""
    for row in np.flatnonzero(counts.sum(axis=1) > LONGEST_PAPER).tolist():
        _, own = row_of(counts, row)
        so_far = np.cumsum(own, dtype=np.int64)
        own[:] = np.diff(so_far * LONGEST_PAPER // so_far[-1], prepend=0)
