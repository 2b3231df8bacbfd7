"""The papers' words for a reader's everyday ones: 睡眠 for 眠る, and "photograph" for "photo".

The general dictionary serves as a thesaurus. Two Japanese words are related if their glosses share words, and
two English words if they gloss the same Japanese.
"""

import re
from collections.abc import Mapping
from itertools import chain
from typing import TypeAlias

import numpy as np
from scipy.sparse import eye_array, vstack

from osusume_gen.arrays import (
    Ints,
    Sparse,
    best_products,
    column_counts,
    keep_largest,
    numbered,
    scale_columns,
    scale_rows,
    spread,
    starts_of,
    tally,
    unit_rows,
)
from osusume_gen.lexicon.headwords import Headwords
from osusume_gen.lexicon.words import grouped, numbers_in
from osusume_gen.text import Stream
from osusume_gen.text.common_words import ENGLISH_FUNCTION_WORDS

RelatedWords: TypeAlias = dict[str, tuple[str, ...]]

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


def relate_words(headwords: Headwords, subjects: Mapping[str, int]) -> RelatedWords:
    """Each headword, and each word of a gloss, with the `subject_words` that are most like it."""
    english, roots, root_of_english, of_headwords = _gloss_vectors(headwords)
    # The vectors below have a row for each headword, and then one for each root.
    count, subject_roots = len(headwords.words), list(map(_root, subjects))
    root = numbers_in(roots, subject_roots)
    as_headword = numbers_in(headwords.words, list(subjects))
    listed = np.append(np.flatnonzero(as_headword >= 0), np.flatnonzero((root >= 0) & (as_headword < 0)))
    if not len(listed):
        return {}
    offered = np.array(list(subjects), object)[listed].tolist()
    own_root = eye_array(len(roots), format="csr", dtype=np.float32)
    vectors = vstack([of_headwords, own_root], format="csr")[
        np.where(root >= 0, count + root, as_headword)[listed]
    ]
    titles = np.array(list(subjects.values()), np.float32)[listed]
    weighted = scale_rows(vectors, np.sqrt(titles / (titles + _TITLES_FOR_HALF)))
    synonyms = keep_largest(unit_rows(of_headwords.T.tocsr()) @ of_headwords, _SYNONYMS_OF_A_ROOT)
    asked = vstack([of_headwords, unit_rows(synonyms)], format="csr")
    best = best_products(asked, weighted.T.tocsr(), _CHOICES + 1)

    words = headwords.words + english
    best = best.of_rows(np.append(np.arange(count), count + root_of_english))
    scores = best.scores.astype(np.float64)
    kept = (scores >= _LEAST_LIKENESS) & (best.columns != numbers_in(offered, words)[:, None])
    kept &= np.cumsum(kept, axis=1) <= _CHOICES
    kept &= scores >= _LEAST_SHARE_OF_BEST * (scores * kept).max(axis=1, keepdims=True)
    # A word that many titles have is the papers' own already.
    settled = {
        root
        for root, own in zip(subject_roots, subjects.values(), strict=True)
        if own >= _TITLES_OF_A_SUBJECT
    }
    kept[:count][[_root(word) in settled for word in headwords.words]] = False
    kept[count:][np.array([root in settled for root in roots], bool)[root_of_english]] = False
    return grouped(words, np.nonzero(kept)[0], offered, best.columns[kept])


def _root(word: str) -> str:
    """What "summarize" and "summary" share."""
    return _DERIVATION.sub("", word.lower())


def _gloss_vectors(headwords: Headwords) -> tuple[list[str], list[str], Ints, Sparse]:
    """The glosses' words, their roots, each word's root, and headwords by roots, in rows of length 1."""
    split = list(map(str.split, map(str.lower, headwords.texts)))
    words, word = numbered(list(chain.from_iterable(split)), ENGLISH_FUNCTION_WORDS)
    words, word = words[len(ENGLISH_FUNCTION_WORDS) :], word - len(ENGLISH_FUNCTION_WORDS)
    gloss = np.repeat(np.arange(len(split)), list(map(len, split)))
    word, sizes = word[word >= 0], np.bincount(gloss[word >= 0], minlength=len(split))
    roots, root_of_word = numbered(list(map(_root, words)))

    first, size = starts_of(sizes)[:-1][headwords.gloss], sizes[headwords.gloss]
    counts = tally(
        np.repeat(headwords.owner, size),
        root_of_word[word[spread(first, size)]],
        (len(headwords.words), len(roots)),
        np.repeat(headwords.weight / np.maximum(size, 1), size),
    )
    idf = np.log1p(len(headwords.words) / np.maximum(column_counts(counts), 1)).astype(np.float32)
    return words, roots, root_of_word, unit_rows(scale_columns(counts, idf))
