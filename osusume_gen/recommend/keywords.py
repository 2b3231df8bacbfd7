"""Estimates each paper's keywords in one language, from text in either."""

import numpy as np
from scipy.special import expit

from osusume_gen.arrays import (
    Best,
    Floats,
    Sparse,
    best_entries,
    best_products,
    column_counts,
    rerank,
    scale_rows,
    sparse_dots,
    union,
    with_values,
)
from osusume_gen.papers import OTHER_LANGUAGE, Language
from osusume_gen.recommend.context import Context
from osusume_gen.recommend.features import FIELD_WEIGHTS
from osusume_gen.text import Stream

KEYWORDS = 10
_CANDIDATES = 40
_VOTERS = 15
W = {"used": 1.0, "votes": 1.0, "habit": 0.5, "th": 0.5, "cover": 1.0}


def estimate_keywords(context: Context, language: Language) -> Best:
    """Phrases as in `Translations.text`."""
    stream = context.known.tokens[language]
    width = len(stream.phrases) + len(context.known.translations.borrowed[language])
    if not width:
        return Best.empty(context.size, 1)
    used = _used(context, language, width)
    given = _widened(stream.phrase_bag((0, 0, 1), stream.phrases.alone).sign(), width)
    voters = context.related(context.neighbours.first(_VOTERS))
    voters = voters.matrix(context.size, voters.scores**2)
    voters = scale_rows(voters, 1 / np.maximum(voters.sum(axis=1), 1e-9))
    fitness = _fitness(context, stream, used, given)
    own = best_entries(with_values(used, used.data * fitness[used.indices]), _CANDIDATES)
    candidates = union(own.columns, best_products(voters, given, _CANDIDATES // 2).columns)
    itself = Sparse(np.eye(0))
    del itself
    from scipy.sparse import eye_array

    identity = eye_array(width, format="csr", dtype=np.float32)
    use = sparse_dots(used, identity, candidates)
    votes = sparse_dots(voters, given.T.tocsr(), candidates)
    return rerank(candidates, use * fitness[candidates] + W["votes"] * votes, KEYWORDS)


def _used(context: Context, language: Language, width: int) -> Sparse:
    """Papers by phrases, from 0 to 1: how much the paper uses the phrase, or one that translates to it."""
    tokens, other = context.known.tokens, OTHER_LANGUAGE[language]
    translated = _counts(tokens[other]) @ context.known.translations.phrases[other].matrix(width)
    counts = _widened(_counts(tokens[language]), width) + translated
    return with_values(counts, counts.data / (counts.data + 2))


def _counts(stream: Stream) -> Sparse:
    return (stream.phrase_bag(FIELD_WEIGHTS) + stream.phrase_bag(FIELD_WEIGHTS, stream.phrases.alone)) / 2


def _fitness(context: Context, stream: Stream, used: Sparse, given: Sparse) -> Floats:
    termhood = np.pad(context.known.terms.termhood[stream.language], (0, used.shape[1] - len(stream.phrases)))
    has_keywords = stream.has("keywords")
    return np.asarray((column_counts(given) + 0.6 * expit(termhood)) / (has_keywords @ used + 2), np.float32)


def _widened(matrix: Sparse, width: int) -> Sparse:
    return Sparse((matrix.data, matrix.indices, matrix.indptr), shape=(matrix.shape[0], width))
