"""Compound translations: phrases that occur in the same papers, and whose words translate each other."""

import numpy as np

from osusume_gen.arrays import (
    Floats,
    Ints,
    Sparse,
    best_entries,
    best_products,
    entry_rows,
    scale_columns,
    scale_rows,
    sparse_dots,
    spread,
    tally,
    totals,
    union,
    unit_rows,
)
from osusume_gen.lexicon.parallel_text import in_parallel_field, parallel_fields
from osusume_gen.text import Stream, Tokens

_CANDIDATES = 12
_LEAST_CONFIDENCE = 0.05


def align_compounds(tokens: Tokens, word_counts: Sparse, jobs: int) -> Sparse:
    """Japanese phrases by English phrases: from 0 to 1, how surely they mean the same."""
    ja_papers, en_papers = (_papers_of_phrases(tokens, stream) for stream in (tokens.ja, tokens.en))
    forward = scale_rows(word_counts, 1 / (word_counts.sum(axis=1) + 1.5))
    backward = scale_columns(word_counts, 1 / (word_counts.sum(axis=0) + 1.5))
    affinity = Sparse(forward.maximum(backward))

    ja_words = scale_rows(tokens.ja.phrase_words, np.diff(ja_papers.indptr) > 0)
    en_words = unit_rows(scale_rows(tokens.en.phrase_words, np.diff(en_papers.indptr) > 0))
    likeliest = best_entries(forward, 3).matrix(forward.shape[1])
    by_words = best_products(ja_words @ likeliest, en_words.T.tocsr(), _CANDIDATES, jobs=jobs)
    by_papers = best_products(ja_papers, en_papers.T.tocsr(), _CANDIDATES, jobs=jobs)
    candidates = union(by_words.columns, by_papers.columns)

    together = sparse_dots(ja_papers, en_papers, candidates, jobs=jobs)
    ja, place = np.nonzero(together)
    en = candidates[ja, place]
    agreement = _agreement(tokens.ja.phrase_words[ja], tokens.en.phrase_words[en], affinity)
    # Two phrases that meet in many papers, and seldom apart, need less support from their words.
    rarer = np.minimum(np.diff(ja_papers.indptr)[ja], np.diff(en_papers.indptr)[en])
    habit = together[ja, place] ** 2 * (rarer - 1) / (rarer + 3)
    confidence = np.sqrt(together[ja, place]) * (agreement + (1 - agreement) * habit)
    confidence *= (rarer + 1) / (rarer + 1.5)
    kept = confidence >= _LEAST_CONFIDENCE
    return tally(ja[kept], en[kept], (len(tokens.ja.phrases), len(tokens.en.phrases)), confidence[kept])


def _papers_of_phrases(tokens: Tokens, stream: Stream) -> Sparse:
    """Phrases by papers, in rows of length 1. An occurrence inside a longer phrase counts for less."""
    parallel = in_parallel_field(stream, parallel_fields(tokens))[stream.phrases.start]
    present = stream.phrase_bag((1, 1, 1), parallel).sign()
    alone = stream.phrase_bag((1, 1, 1), parallel & stream.phrases.alone).sign()
    return unit_rows((present + alone).T.tocsr())


def _agreement(ja_words: Sparse, en_words: Sparse, affinity: Sparse) -> Floats:
    """For each pair of rows, how well every word of each is translated by some word of the other."""
    if not ja_words.shape[0]:
        return np.zeros(0, np.float32)
    pair = entry_rows(ja_words)
    widths = np.diff(en_words.indptr)[pair]
    left, right = np.repeat(np.arange(ja_words.nnz), widths), spread(en_words.indptr[pair], widths)
    strength = affinity[ja_words.indices[left], en_words.indices[right]]
    return np.sqrt(_coverage(ja_words, left, strength) * _coverage(en_words, right, strength))


def _coverage(words: Sparse, entries: Ints, strength: Floats) -> Floats:
    best = np.full(words.nnz, 0.01, np.float32)
    np.maximum.at(best, entries, strength)
    # A product, so that one word with no counterpart is enough to fail; a likely translation costs nothing.
    return np.exp(totals(entry_rows(words), np.log(np.minimum(1, 2.5 * best)), words.shape[0]))
