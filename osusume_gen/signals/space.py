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
    inverted_index,
    keep_largest,
    rerank,
    scale_rows,
    sparse_dots,
    values_at,
)
from osusume_gen.parallel import batches, thread_map
from osusume_gen.signals.embedding import Embedding
from osusume_gen.signals.features import Features

NEIGHBOURS = 60
EMBEDDING_SHARE = 0.4
"""The embedding's share of the similarity that finds candidates. Each list weighs the two cosines for itself."""

_QUERY_FEATURES = 32
_PAPERS_A_FEATURE = 1500
# In a round: the neighbours that are asked, how many papers each passes on, and how many of those are tried.
_LINKS = 10
_PASSED_ON = 30
_TRIED = 50
_SPARE = 25
_ONE_ROUND_SUFFICES = 15_000
"""A number of papers. A larger collection gets two rounds, since more of a common feature's papers are cut off."""
_ROWS_A_BATCH = 1000
_ROUNDING = 1e-5


@dataclass(frozen=True)
class Space:
    """Each text as two vectors of length 1: its weighted features, and their embedding."""

    words: Sparse
    embedded: Vectors

    @staticmethod
    def of(words: Sparse, embedding: Embedding, jobs: int) -> "Space":
        return Space(words, Vectors.of(embedding.of(words, jobs)))

    def by_embedding(self, rows: Ints | slice, partners: Ints, jobs: int = 1) -> Floats:
        """The cosine of the embeddings of paper `rows[i]` and each of `partners[i]`."""
        return self.embedded.dots(rows, partners, jobs=jobs)

    def by_words(self, rows: Ints, partners: Ints, neighbours: TopK, by_embedding: Floats) -> Floats:
        """The cosine of the features of each pair.

        That of a paper and its neighbour follows from their score and from `by_embedding`, the pair's other cosine.
        """
        scores = values_at(neighbours.of_rows(rows).matrix(self.words.shape[0]), partners)
        cosines = (scores - EMBEDDING_SHARE * by_embedding) / (1 - EMBEDDING_SHARE)
        is_known = (scores > 0) & (cosines > _ROUNDING)
        others = sparse_dots(self.words, self.words, np.where(is_known, -1, partners), rows=rows)
        return cosines * is_known + others

    def nearest(
        self, count: int, neighbours: TopK | None = None, *, pool: Bools | None = None, jobs: int = 1
    ) -> TopK:
        """For each paper, the `count` others that are most like it, of those in `pool`.

        The first candidates are the papers in which its heaviest features are heaviest, and its `neighbours` from
        an earlier search of all papers. Then it tries what the papers near it have found (NN-descent; Dong et al.
        2011). A paper that has neighbours to spare in the pool needs no search.
        """
        papers, width = self.words.shape[0], count + _SPARE
        neighbours = neighbours or TopK.empty(papers, 1)
        pool = np.ones(papers, bool) if pool is None else pool
        itself = np.arange(papers)

        found = neighbours.where(pool[neighbours.columns])
        searches = found.sizes < width
        if pool.sum() <= width:
            # A pool of a few papers may have none of the heaviest features, and is cheap to try whole.
            members = np.flatnonzero(pool)
            candidates = np.where(members != itself[:, None], members, -1)
        else:
            queries, postings = scale_rows(self._queries, searches), postings_of(self.words, pool)
            candidates = best_products(queries, postings, width, groups=itself, jobs=jobs).columns
            del postings
        found = self._improved(found, candidates, width, jobs)
        for _ in range(1 if papers <= _ONE_ROUND_SUFFICES else 2):
            links = found.first(_LINKS).matrix(papers).maximum(neighbours.first(_LINKS).matrix(papers))
            links = keep_largest(scale_rows(links.maximum(links.T.tocsr()), searches), 3 * _LINKS)
            theirs = found.first(_PASSED_ON).matrix(papers)
            candidates = best_products(links, theirs, _TRIED, groups=itself, known=found, jobs=jobs).columns
            found = self._improved(found, candidates, width, jobs)
        return found.first(count)

    def _improved(self, found: TopK, candidates: Ints, count: int, jobs: int) -> TopK:
        """The best of what each paper has found and of its candidates. Only the new pairs are compared."""

        def improve(rows: slice) -> TopK:
            known = TopK(found.columns[rows], found.scores[rows])
            is_known = values_at(known.matrix(self.words.shape[0]), candidates[rows]) > 0
            new = np.where(is_known, -1, candidates[rows])
            by_words = sparse_dots(self.words, self.words, new, rows=np.arange(rows.start, rows.stop))
            scores = blend(by_words, self.by_embedding(rows, new))
            return rerank(np.hstack([known.columns, new]), np.hstack([known.scores, scores]), count)

        return TopK.stacked(thread_map(improve, batches(len(candidates), _ROWS_A_BATCH), jobs))

    @cached_property
    def _queries(self) -> Sparse:
        return queries_of(self.words)


def queries_of(words: Sparse) -> Sparse:
    """Each text's heaviest features. Their product with `postings_of` finds its first candidates."""
    return keep_largest(words, _QUERY_FEATURES)


def postings_of(words: Sparse, pool: Bools) -> Sparse:
    """For each feature, a row of the texts of the pool in which it is heaviest."""
    return inverted_index(words, _PAPERS_A_FEATURE, pool)


def blend(by_words: Floats, by_embedding: Floats) -> Floats:
    return np.asarray((1 - EMBEDDING_SHARE) * by_words + EMBEDDING_SHARE * by_embedding, np.float32)


def place_papers(features: Features, embedding: Embedding, *, jobs: int = 1) -> Space:
    return Space.of(features.vectors(features.counts), embedding, jobs)


def find_neighbours(space: Space, *, jobs: int = 1) -> TopK:
    return space.nearest(NEIGHBOURS, jobs=jobs)
