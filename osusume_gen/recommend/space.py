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
    Vectors,
    best_products,
    keep_largest,
    rerank,
    scale_rows,
    sparse_dots,
    union,
)

_QUERY_FEATURES = 32
_PAPERS_A_FEATURE = 1500
_LINKS = 10
"""In a round, the neighbours that are asked, how many papers each passes on, and how many of those are tried."""
_PASSED_ON = 30
_TRIED = 50
_SPARE = 25
_ONE_ROUND_SUFFICES = 15_000
"""Papers. In a larger collection, more of a common feature's papers are cut off."""


@dataclass(frozen=True)
class Space:
    """The similarity of two papers is the dot product of their `words` plus that of their `meaning`: 1 at most."""

    words: Sparse
    meaning: Vectors
    jobs: int

    def similarity(self, partners: Ints) -> Floats:
        by_words = sparse_dots(self.words, self.words, partners, jobs=self.jobs)
        return by_words + self.meaning.dots(partners, jobs=self.jobs)

    def candidates(self, *found: Ints) -> Best:
        """Each once, with its similarity, in no order."""
        partners = union(*found)
        return Best(partners, self.similarity(partners))

    def nearest(
        self, count: int, friends: Best | None = None, pool: Bools | None = None, apart: Ints | None = None
    ) -> Best:
        """Each paper's nearest within a pool, less itself, or less all that have its own label in `apart`.

        The first candidates are its `friends`, and the papers in which its heaviest features are heaviest.
        Then it tries what the papers near it have found (NN-descent; Dong et al. 2011).
        """
        papers, width = self.words.shape[0], count + _SPARE
        friends = friends or Best.empty(papers, 1)
        pool = np.ones(papers, bool) if pool is None else pool
        groups = np.arange(papers) if apart is None else apart

        postings = keep_largest(scale_rows(self.words, pool).T.tocsr(), _PAPERS_A_FEATURE)
        by_features = best_products(self._queries, postings, width, groups=groups, jobs=self.jobs)
        # A pool of a few papers may have none of the heaviest features, and is cheap to try whole.
        known = np.tile(np.flatnonzero(pool), (papers, 1)) if pool.sum() <= width else friends.columns
        allowed = pool[known] & (groups[known] != groups[:, None])
        first = self.candidates(by_features.columns, np.where(allowed, known, -1))
        found = rerank(first.columns, first.scores, width, jobs=self.jobs)
        for _ in range(1 if papers <= _ONE_ROUND_SUFFICES else 2):
            links = found.first(_LINKS).matrix(papers).maximum(friends.first(_LINKS).matrix(papers))
            links = keep_largest(links.maximum(links.T.tocsr()), 3 * _LINKS)
            theirs = found.first(_PASSED_ON).matrix(papers)
            more = best_products(links, theirs, _TRIED, groups=groups, known=found, jobs=self.jobs).columns
            scores = np.hstack([found.scores, self.similarity(more)])
            found = rerank(np.hstack([found.columns, more]), scores, width, jobs=self.jobs)
        return found.first(count)

    @cached_property
    def _queries(self) -> Sparse:
        return keep_largest(self.words, _QUERY_FEATURES)
