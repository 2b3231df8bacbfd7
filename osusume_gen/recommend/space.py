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
_FRIENDS = 12
_SPARE = 20
_ROUNDS = 2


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

    def nearest(self, count: int) -> Best:
        """Each paper's nearest others. A friend's friends are tried too (NN-descent; Dong et al. 2011)."""
        everyone = np.arange(self.words.shape[0])
        found = self._by_features(self.words, count, everyone)
        for _ in range(_ROUNDS):
            links = found.first(_FRIENDS).matrix(len(everyone))
            links = keep_largest(links.maximum(links.T.tocsr()), 2 * _FRIENDS)
            found = self._extended(
                found, links, links.maximum(found.first(count // 2).matrix(len(everyone))), everyone
            )
        return found.first(count)

    def nearest_among(self, pool: Bools, count: int, friends: Best, apart: Ints | None = None) -> Best:
        """The same within a pool, leaving out the papers that have a paper's own label in `apart`."""
        groups = np.arange(len(pool)) if apart is None else apart
        found = self._by_features(scale_rows(self.words, pool), count, groups)
        links = friends.first(_FRIENDS).matrix(len(pool))
        return self._extended(found, links, found.first(count).matrix(len(pool)), groups).first(count)

    def _by_features(self, pool: Sparse, count: int, groups: Ints) -> Best:
        """From the papers in which a paper's heaviest features are heaviest."""
        postings = keep_largest(pool.T.tocsr(), _PAPERS_A_FEATURE)
        found = best_products(self._queries, postings, count + _SPARE, groups=groups, jobs=self.jobs).columns
        return rerank(found, self.similarity(found), count + _SPARE, jobs=self.jobs)

    def _extended(self, found: Best, friends: Sparse, theirs: Sparse, groups: Ints) -> Best:
        width = found.columns.shape[1]
        more = best_products(
            friends, theirs, width - _SPARE, groups=groups, known=found, jobs=self.jobs
        ).columns
        scores = np.hstack([found.scores, self.similarity(more)])
        return rerank(np.hstack([found.columns, more]), scores, width, jobs=self.jobs)

    @cached_property
    def _queries(self) -> Sparse:
        return keep_largest(self.words, _QUERY_FEATURES)
