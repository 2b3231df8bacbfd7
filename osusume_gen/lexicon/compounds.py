"""Compound translations from parallel text: phrases that occur in the same papers, and whose words agree."""

import numpy as np

from osusume_gen.arrays import (
    Floats,
    Ints,
    Sparse,
    best_entries,
    best_products,
    entry_rows,
    scale_rows,
    sparse_dots,
    tally,
    totals,
    union,
    unit_rows,
)
from osusume_gen.lexicon._pairs import strongest_links
from osusume_gen.lexicon.parallel_text import in_fields, parallel_fields
from osusume_gen.lexicon.words import attested
from osusume_gen.text import FIELDS, Stream, Tokens

_CANDIDATES = 12
_LEAST_CONFIDENCE = 0.05
UNMATCHED = 0.01
"""The strength of a word that has no counterpart."""


def align_compounds(tokens: Tokens, word_counts: Sparse, jobs: int) -> Sparse:
    """Japanese phrases by English phrases: from 0 to 1, how surely they mean the same."""
    ja_papers, en_papers = papers_of_phrases(tokens, parallel_fields(tokens))
    forward = scale_rows(word_counts, 1 / (word_counts.sum(axis=1) + 1.5))

    ja_words = scale_rows(tokens.ja.phrase_words, np.diff(ja_papers.indptr) > 0)
    en_words = unit_rows(scale_rows(tokens.en.phrase_words, np.diff(en_papers.indptr) > 0))
    likeliest = best_entries(forward, 3).matrix(forward.shape[1])
    by_words = best_products(ja_words @ likeliest, en_words.T.tocsr(), _CANDIDATES, jobs=jobs)
    by_papers = best_products(ja_papers, en_papers.T.tocsr(), _CANDIDATES, jobs=jobs)
    candidates = union(by_words.columns, by_papers.columns)

    together = sparse_dots(ja_papers, en_papers, candidates, jobs=jobs)
    ja, place = np.nonzero(together)
    en = candidates[ja, place]
    strengths = attested(word_counts).sorted_indices()
    agreement = word_agreement(tokens.ja.phrase_words[ja], tokens.en.phrase_words[en], strengths)
    rarer = np.minimum(np.diff(ja_papers.indptr)[ja], np.diff(en_papers.indptr)[en])
    confidence = np.sqrt(together[ja, place]) * (
        agreement + (1 - agreement) * cooccurrence_support(together[ja, place], rarer)
    )
    confidence *= (rarer + 1) / (rarer + 1.5)
    kept = confidence >= _LEAST_CONFIDENCE
    return tally(ja[kept], en[kept], (len(tokens.ja.phrases), len(tokens.en.phrases)), confidence[kept])


def cooccurrence_support(together: Floats, papers: Ints) -> Floats:
    """From 0 to 1, how far two phrases are shown to be translations by meeting in many papers and seldom apart.

    `together` is the cosine of their uses, and `papers` counts the papers that have the rarer one.
    """
    return np.asarray(together**3 * np.maximum(papers - 2, 0) / (papers + 6))


def papers_of_phrases(tokens: Tokens, fields: tuple[Ints, Ints]) -> tuple[Sparse, Sparse]:
    """For each language, phrases by pairs of papers, in rows of length 1. Only these parallel fields count."""
    rows = np.unique(np.column_stack(fields) // len(FIELDS), axis=0)

    def of(stream: Stream, side: int) -> Sparse:
        parallel = in_fields(stream, fields[side])[stream.phrases.start]
        present = stream.phrase_bag(only=parallel).sign()
        # An occurrence inside a longer phrase counts for less.
        alone = stream.phrase_bag(only=parallel & stream.phrases.alone).sign()
        return unit_rows((present + 2 * alone)[rows[:, side]].T.tocsr())

    return of(tokens.ja, 0), of(tokens.en, 1)


def word_agreement(
    ja_parts: Sparse,
    en_words: Sparse,
    strengths: Sparse,
    least: tuple[Floats | float, Floats | float] = (UNMATCHED, UNMATCHED),
) -> Floats:
    """For each pair of rows, how well every part of each is translated by some part of the other.

    `strengths` is Japanese parts by English words, with sorted columns. `least` is what each stored value on each
    side has already.
    """
    of_parts, of_words = (
        np.full(ja_parts.nnz, least[0], np.float32),
        np.full(en_words.nnz, least[1], np.float32),
    )
    strongest_links(ja_parts, en_words, strengths, of_parts, of_words)
    return np.sqrt(_coverage(ja_parts, of_parts) * _coverage(en_words, of_words))


def _coverage(words: Sparse, best: Floats) -> Floats:
    # A product, so that one word with no counterpart is enough to fail.
    product = np.exp(totals(entry_rows(words), np.log(best), words.shape[0]))
    return np.asarray(product * (np.diff(words.indptr) > 0))
