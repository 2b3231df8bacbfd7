"""How alike two papers' texts are, and the search for each paper's nearest without comparing all pairs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    TopK,
    Vectors,
    best_products,
    keep_largest,
    rerank,
    scale_rows,
    sparse_dots,
    union,
)
from osusume_gen.signals.embedding import Embedding
from osusume_gen.signals.features import Features

NEIGHBOURS = 60
EMBEDDING_SHARE = 0.4
"""Of the similarity by which candidates are found. Each list then weighs the two cosines for itself."""

_QUERY_FEATURES = 32
_PAPERS_A_FEATURE = 1500
# In a round: the neighbours that are asked, how many papers each passes on, and how many of those are tried.
_LINKS = 10
_PASSED_ON = 30
_TRIED = 50
_SPARE = 25
_ONE_ROUND_SUFFICES = 15_000
"""Papers. In a larger collection, more of a common feature's papers are cut off."""


@dataclass(frozen=True)
class Space:
    """Each text as two vectors of length 1: its weighted features, and their embedding."""

    words: Sparse
    embedded: Vectors

    @staticmethod
    def of(words: Sparse, embedding: Embedding, jobs: int) -> "Space":
        return Space(words, Vectors.of(embedding.of(words, jobs)))

    def by_embedding(self, rows: Ints | slice, partners: Ints, jobs: int = 1) -> Floats:
        return self.embedded.dots(rows, partners, jobs=jobs)

    def nearest(
        self,
        count: int,
        friends: TopK | None = None,
        *,
        pool: Bools | None = None,
        apart: Ints | None = None,
        jobs: int = 1,
    ) -> TopK:
        """Each paper's nearest within a pool, less itself, or less all that have its own label in `apart`.

        The first candidates are its `friends`, and the papers in which its heaviest features are heaviest.
        Then it tries what the papers near it have found (NN-descent; Dong et al. 2011).
        """
        papers, width = self.words.shape[0], count + _SPARE
        friends = friends or TopK.empty(papers, 1)
        pool = np.ones(papers, bool) if pool is None else pool
        groups = np.arange(papers) if apart is None else apart

        postings = postings_of(self.words, pool)
        by_features = best_products(self._queries, postings, width, groups=groups, jobs=jobs)
        # A pool of a few papers may have none of the heaviest features, and is cheap to try whole.
        known = np.tile(np.flatnonzero(pool), (papers, 1)) if pool.sum() <= width else friends.columns
        allowed = pool[known] & (groups[known] != groups[:, None])
        first = union(by_features.columns, np.where(allowed, known, -1))
        found = rerank(first, self._similarity(first, jobs), width, jobs=jobs)
        for _ in range(1 if papers <= _ONE_ROUND_SUFFICES else 2):
            links = found.first(_LINKS).matrix(papers).maximum(friends.first(_LINKS).matrix(papers))
            links = keep_largest(links.maximum(links.T.tocsr()), 3 * _LINKS)
            theirs = found.first(_PASSED_ON).matrix(papers)
            more = best_products(links, theirs, _TRIED, groups=groups, known=found, jobs=jobs).columns
            scores = np.hstack([found.scores, self._similarity(more, jobs)])
            found = rerank(np.hstack([found.columns, more]), scores, width, jobs=jobs)
        return found.first(count)

    def _similarity(self, partners: Ints, jobs: int) -> Floats:
        by_words = sparse_dots(self.words, self.words, partners, jobs=jobs)
        return blend(by_words, self.by_embedding(slice(None), partners, jobs))

    @cached_property
    def _queries(self) -> Sparse:
        return queries_of(self.words)


def queries_of(words: Sparse) -> Sparse:
    """Each text's heaviest features. Their product with `postings_of` finds its first candidates."""
    return keep_largest(words, _QUERY_FEATURES)


def postings_of(words: Sparse, pool: Bools) -> Sparse:
    """Features by the texts of the pool in which each is heaviest."""
    return keep_largest(scale_rows(words, pool).T.tocsr(), _PAPERS_A_FEATURE)


def blend(by_words: Floats, by_embedding: Floats) -> Floats:
    return np.asarray((1 - EMBEDDING_SHARE) * by_words + EMBEDDING_SHARE * by_embedding, np.float32)


def place_papers(features: Features, embedding: Embedding, *, jobs: int = 1) -> Space:
    return Space.of(features.vectors(features.counts), embedding, jobs)


def find_neighbours(space: Space, *, jobs: int = 1) -> TopK:
    return space.nearest(NEIGHBOURS, jobs=jobs)
