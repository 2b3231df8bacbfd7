"""Translates compounds by their parts, into the phrases that the collection's English really has."""

import re

import numpy as np

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    best_products,
    column_counts,
    entry_rows,
    keep_largest,
    scale_columns,
    scale_rows,
    sparse_dots,
    tally,
    unit_rows,
    values_in_cells,
    values_in_rows,
    with_values,
)
from osusume_gen.lexicon._pairs import short_by_long_dots
from osusume_gen.lexicon.compounds import UNMATCHED, word_agreement
from osusume_gen.lexicon.glosses import Glosses, Slots, frequent_phrases
from osusume_gen.lexicon.word_translations import WordTranslations
from osusume_gen.text import Tokens

_CANDIDATES = 10
_WORDS_A_PART = 6
_LIGHT_WORDS = ("性", "化", "法", "型", "語", "用", "式", "系", "度", "率", "器", "論", "学")
"""English often has only an ending for these, as in 曖昧性, or nothing, as in 日本語."""
_LIGHT_STRENGTH = 0.3
_LANGUAGE_PAIR = re.compile("[日英中韓独仏露]{2}")
_LEAST_STRENGTH = 0.1
_WRONG_ORDER = 0.3


class Composer:
    """A part of a compound is matched by one English word, or by all the words of a gloss."""

    def __init__(self, tokens: Tokens, slots: Slots, words: WordTranslations, glosses: Glosses) -> None:
        self._english, self._glosses = tokens.en, glosses
        count, word = len(slots.phrase), tokens.ja.word[slots.token]
        self.parts = tally(slots.phrase, np.arange(count), (len(tokens.ja.phrases), count))
        """A matrix of Japanese phrases by slots, with 1 for each of a phrase's content words."""
        self._strengths, self._probabilities = words.strengths[word], words.probabilities["ja"][word]
        self._is_light = tokens.ja.is_unit(*_LIGHT_WORDS)[slots.token]
        self._is_inverted = tokens.en.phrase_sums(tokens.en.is_unit("of")) > 0
        self.lengths = np.diff(self.parts.indptr)
        """How many parts each Japanese phrase has."""
        abridged = tokens.ja.by_unit(lambda unit: bool(_LANGUAGE_PAIR.fullmatch(unit)), np.bool_)[slots.token]
        self.sizes = self.parts @ (1 + abridged - self._is_light)
        """How many English words a literal translation of each would have."""

        sizes = np.diff(glosses.words.indptr)
        shared = self._english.phrase_words.sign() @ scale_rows(glosses.words, sizes > 1).T
        self._holds = with_values(shared, shared.data == sizes[shared.indices])
        """English phrases by the glosses of several words that they hold whole."""
        known = np.flatnonzero(glosses.of_word[word] >= 0)
        alone = tally(known, glosses.of_word[word[known]], glosses.runs.shape)
        listed = with_values(glosses.of_headwords, np.sqrt(glosses.of_headwords.data))
        self._long_glosses = (alone + glosses.runs) @ scale_columns(listed, column_counts(self._holds) > 0)
        self._phrase_glosses = self.parts @ self._long_glosses
        in_runs = glosses.runs @ scale_columns(listed, sizes == 1) @ glosses.words
        self._strengths = Sparse(self._strengths.maximum(with_values(in_runs, np.minimum(in_runs.data, 1))))
        self._sorted_strengths = self._strengths.sorted_indices()

    def candidates(self, phrases: Ints, papers: Ints, jobs: int) -> Ints:
        """For these Japanese phrases, the English ones that have most of its words' translations, and least else."""
        likely = self._probabilities + (self._strengths + self._long_glosses @ self._glosses.words) / 2
        weights, frequent = np.zeros(len(papers)), frequent_phrases(self._english)
        weights[frequent] = papers[frequent] ** 0.05
        index = scale_rows(unit_rows(self._english.phrase_words), weights).T.tocsr()
        return best_products(
            self.parts[phrases] @ keep_largest(likely, _WORDS_A_PART), index, _CANDIDATES, jobs=jobs
        ).columns

    def agreement(self, ja: Ints, en: Ints) -> Floats:
        """For each pair of phrases, from 0 to 1, how fully each part of one translates a part of the other."""
        parts, words = self.parts[ja], self._english.phrase_words[en]
        # Few pairs share a gloss of several words, and only those need be searched for what it covers.
        has_gloss = short_by_long_dots(self._phrase_glosses, self._holds, ja, en) > 0
        pair = entry_rows(parts)
        glossed = np.flatnonzero(has_gloss[pair])
        of_parts = np.zeros(parts.nnz, np.float32)
        partners = en[pair[glossed], None]
        of_parts[glossed] = sparse_dots(self._long_glosses[parts.indices[glossed]], self._holds, partners)[
            :, 0
        ]
        ja_glossed, en_glossed = ja[has_gloss], en[has_gloss]
        matched = Sparse((self.parts[ja_glossed] @ self._long_glosses).multiply(self._holds[en_glossed]))
        of_words = np.zeros(words.nnz, np.float32)
        of_words[has_gloss[entry_rows(words)]] = values_in_cells(
            matched @ self._glosses.words, words[has_gloss]
        )
        excuses = np.where(self._is_light, _LIGHT_STRENGTH, UNMATCHED)[parts.indices]
        least = np.clip(of_parts, excuses, 1), np.clip(of_words, UNMATCHED, 1)
        holders = np.flatnonzero(has_gloss)[entry_rows(matched)]
        order = np.where(self._ends_alike(ja, en, holders, matched.indices), 1, _WRONG_ORDER)
        return word_agreement(parts, words, self._sorted_strengths, least) * order

    def _ends_alike(self, ja: Ints, en: Ints, pair: Ints, gloss: Ints) -> Bools:
        """Both languages put a compound's head last: 言語モデル is no "model language".

        `pair` and `gloss` list the long glosses that the pairs hold.
        """
        english = self._english
        ending = english.word[english.spelt_at[en] + english.phrases.length[en] - 1]
        alike = (ending < 0) | self._is_inverted[en]
        alike[pair[self._glosses.endings[gloss] == ending[pair]]] = True
        last = self.parts.indptr[ja + 1] - 1
        checked = np.flatnonzero(~alike & (self.lengths[ja] > 0))
        last, ending, en = last[checked], ending[checked], en[checked]
        # A light word that the English leaves out is no head.
        light = np.flatnonzero(self._is_light[last] & (self.lengths[ja[checked]] > 1))
        strength = sparse_dots(self._strengths[last[light]], english.phrase_words, en[light, None])[:, 0]
        last[light] -= strength < _LEAST_STRENGTH
        alike[checked] = values_in_rows(self._sorted_strengths, last, ending) >= _LEAST_STRENGTH
        return np.asarray(alike)
