"""Finds the terms that two papers share, so that every recommendation can give a true reason."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Bools, Floats, Ints, Sparse, shared_columns
from osusume_gen.lexicon import CONFIDENT, Translations
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language
from osusume_gen.text import Stream, Tokens

TERMS_A_REASON = 2
# A reader knows the words of the paper in front of them best, and a translation can be wrong.
_OTHER_LANGUAGE_WEIGHT = 0.4
_TRANSLATION_WEIGHT = 0.25


@dataclass(frozen=True)
class Shared:
    terms: Ints
    """Papers by partners by TERMS_A_REASON: numbers for `label`, or -1."""
    strength: Floats
    label: Callable[[int], str]

    @property
    def any(self) -> Bools:
        return self.terms[:, :, 0] >= 0


@dataclass(frozen=True)
class _Way:
    """Pairs of a phrase in one paper and the same phrase, or its translation, in the other."""

    source: Stream
    target: Stream
    own: Ints
    theirs: Ints
    marks: Ints
    weight: Floats
    """For each paper."""


class Evidence:
    def __init__(
        self,
        tokens: Tokens,
        translations: Translations,
        marks: dict[Language, Ints],
        is_japanese: Bools,
        jobs: int,
    ) -> None:
        self._ways = [
            way
            for language in LANGUAGES
            for way in _ways(tokens, translations, language, marks[language], is_japanese)
        ]
        self._firsts = np.cumsum([0, *(len(way.own) for way in self._ways)])
        self._labels: dict[int, str] = {}
        self._jobs = jobs

    def shared(self, partners: Ints, own: dict[Language, Sparse], theirs: dict[Language, Sparse]) -> Shared:
        """Between each paper's phrases in `own` and its partners' phrases in `theirs`."""
        terms = np.full((*partners.shape, TERMS_A_REASON), -1, np.int32)
        strength, preferred = np.zeros((2, *partners.shape), np.float32)
        for way, first in zip(self._ways, self._firsts, strict=False):
            left, right = own[way.source.language], theirs[way.target.language]
            if way.source is not way.target:
                left, right = left[:, way.own], right[:, way.theirs]
            found, found_strength = shared_columns(
                left, right, way.marks, partners, TERMS_A_REASON, jobs=self._jobs
            )
            better = found_strength * way.weight[:, None] > preferred
            terms[better] = np.where(found[better] >= 0, found[better] + first, -1)
            np.maximum(preferred, found_strength * way.weight[:, None], out=preferred)
            np.maximum(strength, found_strength, out=strength)
        return Shared(terms, strength, self._label)

    def _label(self, term: int) -> str:
        if term not in self._labels:
            place = int(np.searchsorted(self._firsts, term, side="right")) - 1
            way, pair = self._ways[place], term - self._firsts[place]
            own = way.source.phrase_text(way.own[pair])
            theirs = own if way.source is way.target else way.target.phrase_text(way.theirs[pair])
            self._labels[term] = own if own.casefold() == theirs.casefold() else f"{own} ↔ {theirs}"
        return self._labels[term]


def _ways(
    tokens: Tokens, translations: Translations, language: Language, marks: Ints, is_japanese: Bools
) -> Iterator[_Way]:
    source, target = tokens[language], tokens[OTHER_LANGUAGE[language]]
    if not len(source.phrases):
        return
    every = np.arange(len(source.phrases))
    weight = np.where(is_japanese == (language == "ja"), 1, _OTHER_LANGUAGE_WEIGHT).astype(np.float32)
    yield _Way(source, source, every, every, marks, weight)
    best = translations.phrases[language]
    sure = best.scores >= np.maximum(CONFIDENT, 0.85 * best.scores[:, :1])
    own, choice = np.nonzero(sure & (best.columns < len(target.phrases)))
    if len(own):
        yield _Way(source, target, own, best.columns[own, choice], marks[own], weight * _TRANSLATION_WEIGHT)
