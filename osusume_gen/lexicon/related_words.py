"""The papers' words for a reader's everyday ones: 睡眠 for 眠る, and "photograph" for "photo".

The general dictionary serves as a thesaurus. Two Japanese words are related if their glosses share words, and
two English words if they gloss the same Japanese.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from scipy.sparse import eye_array, vstack

from osusume_gen.arrays import (
    Floats,
    Sparse,
    best_products,
    column_counts,
    keep_largest,
    numbered,
    scale_columns,
    scale_rows,
    tally,
    unit_rows,
)
from osusume_gen.text import Stream, Tokens
from osusume_gen.text.common_words import ENGLISH_FUNCTION_WORDS

RelatedWords: TypeAlias = dict[str, tuple[str, ...]]
WeighedGlosses: TypeAlias = Mapping[str, Mapping[str, float]]
"""Japanese words, each with the weights of its glosses."""

_CHOICES = 4
_LEAST_LIKENESS = 0.15
_TITLES_OF_A_SUBJECT = 8
_LEAST_SHARE_OF_BEST = 0.6
_FEWEST_TITLES = 2
_TITLES_FOR_HALF = 4
_SYNONYMS_OF_A_ROOT = 8
_DERIVATION = re.compile(r"(?<=[a-z]{4})(?:ation|ition|ion|ment|ness|ity|ize|ing|ate|ed|al|ive|ic|y|e|s)+$")


def subject_words(stream: Stream) -> dict[str, int]:
    """The words that several titles have, each with their number."""
    titles = column_counts(stream.bag("title"))
    titles[stream.word[stream.is_academic & (stream.word >= 0)]] = 0
    return {
        stream.labels[word]: int(titles[word])
        for word in np.flatnonzero(titles >= _FEWEST_TITLES).tolist()
        if len(stream.labels[word]) > 1
    }


def relate_words(glosses: WeighedGlosses, tokens: Tokens) -> RelatedWords:
    """Each glossed word, and each word of a gloss, with the subject words that are most like it."""
    english, roots, of_headwords = _gloss_vectors(glosses)
    root_of = {root: number for number, root in enumerate(roots)}
    own_root = eye_array(len(roots), format="csr", dtype=np.float32)
    synonyms = keep_largest(unit_rows(of_headwords.T.tocsr()) @ of_headwords, _SYNONYMS_OF_A_ROOT)
    asked = vstack([of_headwords, unit_rows(synonyms)], format="csr")
    row_of = {word: row for row, word in enumerate(glosses)}
    row_of |= {word: len(glosses) + root_of[_root(word)] for word in english}

    subjects = subject_words(tokens.ja) | subject_words(tokens.en)
    rows = {word: row_of[word] for word in subjects if word in glosses}
    rows |= {word: len(glosses) + root_of[root] for word in subjects if (root := _root(word)) in root_of}
    offered = list(rows)
    if not offered:
        return {}
    vectors = vstack([of_headwords, own_root], format="csr")[[rows[word] for word in offered]]
    titles = np.array([subjects[word] for word in offered], np.float32)
    weighted = scale_rows(vectors, np.sqrt(titles / (titles + _TITLES_FOR_HALF)))
    best = best_products(asked, weighted.T.tocsr(), _CHOICES + 1)
    columns, scores = best.columns.tolist(), best.scores.tolist()
    # A word that many titles have is the papers' own already.
    settled = {_root(word) for word in subjects if subjects[word] >= _TITLES_OF_A_SUBJECT}
    related = {
        word: _choices(word, columns[row], scores[row], offered)
        for word, row in row_of.items()
        if _root(word) not in settled
    }
    return {word: others for word, others in related.items() if others}


def _choices(word: str, columns: list[int], scores: list[float], offered: Sequence[str]) -> tuple[str, ...]:
    others = [
        (offered[column], score)
        for column, score in zip(columns, scores, strict=True)
        if score >= _LEAST_LIKENESS and offered[column] != word
    ]
    return tuple(other for other, score in others[:_CHOICES] if score >= _LEAST_SHARE_OF_BEST * others[0][1])


@cache
def _root(word: str) -> str:
    """What "summarize" and "summary" share."""
    return _DERIVATION.sub("", word.lower())


def _gloss_vectors(glosses: WeighedGlosses) -> tuple[list[str], list[str], Sparse]:
    """The glosses' words, their roots, and headwords by roots, in rows of length 1."""

    @cache
    def words_of(gloss: str) -> list[str]:
        return [word for word in gloss.lower().split() if word not in ENGLISH_FUNCTION_WORDS]

    uses = [
        (row, word, weight / len(words_of(gloss)))
        for row, weights in enumerate(glosses.values())
        for gloss, weight in weights.items()
        for word in words_of(gloss)
    ]
    words, word = numbered([word for _, word, _ in uses])
    roots, root_of_word = numbered(list(map(_root, words)))
    weights: Floats = np.array([weight for _, _, weight in uses], np.float32)
    rows = np.array([row for row, _, _ in uses], np.int32)
    counts = tally(rows, root_of_word[word], (len(glosses), len(roots)), weights)
    idf = np.log1p(len(glosses) / np.maximum(column_counts(counts), 1)).astype(np.float32)
    return words, roots, unit_rows(scale_columns(counts, idf))
