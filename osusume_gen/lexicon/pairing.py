"""Pairs Japanese papers with English ones by a first, rough translation of their words."""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import (
    Floats,
    Ints,
    Sparse,
    TopK,
    best_entries,
    best_products,
    column_counts,
    keep_largest,
    product,
    saturated,
    scale_columns,
    scale_rows,
    tally,
    unit_rows,
)
from osusume_gen.lexicon._pairs import short_by_long_dots
from osusume_gen.text import Stream, Tokens

_MOST_QUERIES = 12_000
_MOST_ANSWERS = 30_000
_ASSOCIATES = 4
_CHANCE = 0.05
_NEIGHBOURS = 10
_WORDS_A_PAPER = 40
_LEAST_COSINE = 0.35
_LEAST_MARGIN = 1.3
"""How many times nearer than the next English paper a translation must be."""


@dataclass(frozen=True)
class Pairing:
    rows: Ints
    """The papers that have Japanese text: all of them, or in a large collection an even sample."""
    near: Sparse
    """A matrix of `rows` by all papers. Each row weighs the nearest English papers, and adds up to 1."""
    mates: tuple[Ints, Ints]
    """Pairs that seem to translate each other, as an array of Japanese papers and one of English papers."""


class NearbyUse:
    """How well a Japanese entry's use in a paper predicts an English entry's use in the nearest English papers."""

    def __init__(self, pairing: Pairing, ja: Sparse, en: Sparse) -> None:
        """`ja` and `en` are papers by words or phrases."""
        self._ja = unit_rows(ja[pairing.rows].sign().T.tocsr())
        self._en = unit_rows(product(pairing.near, en.sign()).T.tocsr())
        self._ja_means, self._en_means = (
            side.sum(axis=1) / np.sqrt(len(pairing.rows) + 1) for side in (self._ja, self._en)
        )
        self._answers = np.count_nonzero(column_counts(pairing.near))

    def of_pairs(self, ja: Ints, en: Ints) -> Floats:
        """Pearson's r for each pair of entries, or 0 if it is negative."""
        ours, theirs = self._ja_means[ja], self._en_means[en]
        covariance = short_by_long_dots(self._ja, self._en, ja, en) - ours * theirs
        return np.asarray(
            np.maximum(covariance, 0) / np.sqrt((1 - ours**2) * (1 - theirs**2) + 1e-6), np.float32
        )

    def of_partners(self, partners: TopK) -> Floats:
        """The same for each Japanese entry and the English ones in its row."""
        near = np.zeros(partners.columns.shape, np.float32)
        near[partners.filled] = self.of_pairs(
            np.nonzero(partners.filled)[0], partners.columns[partners.filled]
        )
        return near

    def associates(self, jobs: int) -> Sparse:
        """For each Japanese word, the English words that it predicts best, which no dictionary need list.

        Some are the field's own translation, as "parallel" is for 対訳. Others merely occur beside it, so all serve
        only to rank papers.
        """
        papers = np.diff(self._ja.indptr)
        best = best_products(scale_rows(self._ja, papers > 2), self._en.T.tocsr(), _ASSOCIATES, jobs=jobs)
        # Among a few papers, every word keeps some company by chance.
        trust = papers / (papers + 3) * self._answers / (self._answers + 100)
        strength = self.of_partners(best) * trust[:, None]
        return best.matrix(self._en.shape[0], np.maximum(strength - _CHANCE, 0))


def word_counts(stream: Stream) -> Sparse:
    """A matrix of papers by words, in which titles and keywords count twice."""
    tokens = np.flatnonzero(stream.word >= 0)
    weights = stream.weights_at(tokens, {"title": 2, "abstract": 1, "keywords": 2})
    return tally(stream.row[tokens], stream.word[tokens], (stream.papers, len(stream.words)), weights)


def pair_papers(tokens: Tokens, ja: Sparse, en: Sparse, translation: Sparse, jobs: int) -> Pairing:
    """`ja` and `en` are `word_counts`, and `translation` has each Japanese word's probabilities."""
    rows, answers = _sample(ja, _MOST_QUERIES), _sample(en, _MOST_ANSWERS)
    idf = np.log((len(answers) + 1) / (column_counts(en[answers]) + 0.5))
    queries, targets = (
        unit_rows(keep_largest(scale_columns(saturated(counts, 2), idf), _WORDS_A_PAPER))
        for counts in (ja[rows] @ translation, en[answers])
    )
    found = best_products(queries, targets.T.tocsr(), _NEIGHBOURS, jobs=jobs)
    found = TopK(np.append(answers, -1).astype(np.int32)[found.columns], found.scores)
    near = found.matrix(len(tokens), found.scores**2)

    mate, cosine = found.columns[:, 0], found.scores[:, 0]
    # The runner-up on either side, which is the paper itself where the English one has a nearer Japanese one.
    runner_up = best_entries(found.matrix(len(tokens)).T.tocsr(), 2).scores[mate, 1]
    is_mate = cosine >= np.maximum(_LEAST_COSINE, _LEAST_MARGIN * np.maximum(found.scores[:, 1], runner_up))
    # Two titles that are alike may well name different work, so only abstracts count.
    is_mate &= (tokens.ja.has("abstract") & ~tokens.en.has("abstract"))[rows]
    is_mate &= (tokens.en.has("abstract") & ~tokens.ja.has("abstract"))[mate]
    return Pairing(rows, scale_rows(near, 1 / (near.sum(axis=1) + 1e-6)), (rows[is_mate], mate[is_mate]))


def _sample(counts: Sparse, most: int) -> Ints:
    rows = np.flatnonzero(np.diff(counts.indptr))
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(np.int64)]
