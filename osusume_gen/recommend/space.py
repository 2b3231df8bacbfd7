"""How alike two papers are, and the search for each paper's nearest without comparing all pairs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from osusume_gen.arrays import (
    Best,
    Bools,
    Floats,
    Ints,
    Sparse,
    best_products,
    dense_dots,
    keep_largest,
    rerank,
    scale_rows,
    sparse_dots,
    union,
)

_QUERY_FEATURES = 32
_PAPERS_A_FEATURE = 500
_FRIENDS = 12


@dataclass(frozen=True)
class Space:
    """The similarity of two papers is the dot product of their `words` plus that of their `meaning`: 1 at most."""

    words: Sparse
    meaning: Floats
    jobs: int

    def similarity(self, partners: Ints) -> Floats:
        by_words = sparse_dots(self.words, self.words, partners, jobs=self.jobs)
        return by_words + dense_dots(self.meaning, partners, jobs=self.jobs)

    def best_of(self, count: int, *candidates: Ints) -> Best:
        partners = union(*candidates)
        return rerank(partners, self.similarity(partners), count, jobs=self.jobs)

    def nearest(
        self,
        count: int,
        *,
        among: Bools | None = None,
        apart: Ints | None = None,
        friends: Best | None = None,
    ) -> Best:
        """Each paper's nearest `among` some papers, leaving out itself, or all with its own label in `apart`.

        Candidates are those in which its heaviest features are heaviest, then those that its `friends` found.
        """
        papers = self.words.shape[0]
        groups = np.arange(papers) if apart is None else apart
        pool = self.words if among is None else scale_rows(self.words, among)
        postings = keep_largest(pool.T.tocsr(), _PAPERS_A_FEATURE)
        found = best_products(self._queries, postings, 2 * count, groups=groups, jobs=self.jobs)
        found = self.best_of(count, found.columns)
        nearby = (friends or found).first(_FRIENDS).matrix(papers)
        passed_on = best_products(nearby, found.matrix(papers), 2 * count, groups=groups, jobs=self.jobs)
        return self.best_of(count, found.columns, passed_on.columns)

    @cached_property
    def _queries(self) -> Sparse:
        return keep_largest(self.words, _QUERY_FEATURES)
