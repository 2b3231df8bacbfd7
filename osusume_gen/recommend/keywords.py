"""Estimates each paper's keywords in one language, from text in either."""

import numpy as np
from scipy.special import expit

from osusume_gen.arrays import (
    Best,
    Floats,
    Ints,
    Sparse,
    best_entries,
    best_products,
    column_counts,
    rerank,
    saturated,
    scale_columns,
    scale_rows,
    sparse_dots,
    union,
    values_at,
    with_values,
)
from osusume_gen.papers import OTHER_LANGUAGE, Language
from osusume_gen.recommend.context import Context
from osusume_gen.recommend.features import FIELD_WEIGHTS
from osusume_gen.recommend.subjects import phrase_uses
from osusume_gen.text import FIELDS, Stream

KEYWORDS = 10
_CANDIDATES = 20
_VOTERS = 15
_UNSEEN = 0.03
"""What a signal is worth where it is absent, so that one missing signal does not rule a phrase out."""
_LEAST_SCORE = 1e-5


def estimate_keywords(context: Context, language: Language) -> Best:
    """Phrases, numbered as in `Translations.text`. The score is a product of signals, each to its own power."""
    stream = context.known.tokens[language]
    width = len(stream.phrases) + len(context.known.translations.borrowed[language])
    if not width:
        return Best.empty(context.size, 1)
    given = _resized(stream.keyword_bag(), context.size, width)
    used = saturated(_uses(context, language, FIELD_WEIGHTS, width), 2)
    habit = _habit(context, stream, used, given)
    voters = _voters(context, stream)
    candidates = union(
        best_entries(scale_columns(used, habit), _CANDIDATES).columns,
        best_products(voters, given, _CANDIDATES, jobs=context.jobs).columns,
    )
    words = _resized(stream.phrase_words, width, len(stream.words))
    in_title = np.minimum(values_at(_uses(context, language, (1, 0, 0), width), candidates), 1)
    scores = (
        (values_at(used, candidates) + _UNSEEN)
        * habit[candidates] ** 0.8
        * (sparse_dots(voters, given.T.tocsr(), candidates, jobs=context.jobs) + _UNSEEN) ** 0.7
        * _coverage(context, language, words, candidates) ** 0.35
        * (1 + in_title)
        * np.where(np.diff(words.indptr) == 1, 0.45, 1)[candidates]
    )
    return rerank(candidates, scores * (scores > _LEAST_SCORE), KEYWORDS)


def _uses(context: Context, language: Language, weights: tuple[float, float, float], width: int) -> Sparse:
    """Papers by phrases: uses of the phrase, and of those that translate to it."""
    own, other = (
        phrase_uses(context.known.tokens[one], weights) for one in (language, OTHER_LANGUAGE[language])
    )
    translation = context.known.translations.phrases[OTHER_LANGUAGE[language]].matrix(width)
    return _resized(own, context.size, width) + other @ translation


def _habit(context: Context, stream: Stream, used: Sparse, given: Sparse) -> Floats:
    """How often authors who use a phrase make it a keyword. Termhood stands in where they give none."""
    termhood = np.pad(context.known.terms.termhood[stream.language], (0, used.shape[1] - len(stream.phrases)))
    return np.asarray(
        (column_counts(given) + 0.6 * expit(termhood + 1)) / (stream.has("keywords") @ used + 2)
    )


def _voters(context: Context, stream: Stream) -> Sparse:
    near = context.related(context.neighbours.first(_VOTERS))
    voters = near.matrix(context.size, near.scores**2)
    return scale_rows(voters, 1 / (voters @ stream.has("keywords") + 1e-3))


def _coverage(context: Context, language: Language, phrase_words: Sparse, candidates: Ints) -> Floats:
    """The geometric mean of how much the paper uses each of a phrase's words, in either language."""
    own, other = (
        sum(
            weight * context.known.tokens[one].bag(field)
            for weight, field in zip(FIELD_WEIGHTS, FIELDS, strict=True)
        )
        for one in (language, OTHER_LANGUAGE[language])
    )
    used = saturated(own + other @ context.known.translations.words[OTHER_LANGUAGE[language]], 1)
    shares = scale_rows(phrase_words, 1 / np.maximum(phrase_words.sum(axis=1), 1))
    gains = sparse_dots(
        with_values(used, np.log1p(used.data / _UNSEEN)), shares, candidates, jobs=context.jobs
    )
    return _UNSEEN * np.exp(gains)


def _resized(matrix: Sparse, rows: int, columns: int) -> Sparse:
    larger = matrix.copy()
    larger.resize((rows, columns))
    return larger
