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
_PAPERS_A_FEATURE = 500
_FRIENDS = 12
_SPARE = 20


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
        found = best_products(self._queries, postings, count + _SPARE, groups=groups, jobs=self.jobs)
        found = rerank(found.columns, self.similarity(found.columns), count + _SPARE, jobs=self.jobs)
        nearby, theirs = (friends or found).first(_FRIENDS).matrix(papers), found.first(count).matrix(papers)
        more = best_products(nearby, theirs, count, groups=groups, known=found, jobs=self.jobs).columns
        scores = np.hstack([found.scores, self.similarity(more)])
        return rerank(np.hstack([found.columns, more]), scores, count, jobs=self.jobs)

    @cached_property
    def _queries(self) -> Sparse:
        return keep_largest(self.words, _QUERY_FEATURES)
