"""The terms that a paper shares with each item of a list, named for a reader of each language."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np
from numpy.typing import NDArray

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    column_counts,
    scale_columns,
    shared_columns,
    values_at,
    values_in_rows,
)
from osusume_gen.lexicon import Translations
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language
from osusume_gen.signals import Concepts, Subjects
from osusume_gen.text import Tokens

TERMS_A_REASON = 2
_UNREADABLE = 0.25
"""The weight of a concept that has no name in the reader's language."""


@dataclass(frozen=True)
class SharedTerms:
    labels: tuple[str, ...]
    label_of: Ints
    """Indices into `labels`, or -1, with shape (papers, places, languages, TERMS_A_REASON)."""

    def of(self, rows: slice, filled: Bools) -> Iterator[tuple[str, str]]:
        """For each filled place of these rows, its terms for a Japanese and for an English reader."""
        label_of, (alone, following) = self.label_of[rows][filled], self._texts
        joined = alone[label_of[:, :, 0]] + following[label_of[:, :, 1]]
        return zip(*joined.T.tolist(), strict=True)

    @cached_property
    def _texts(self) -> tuple[NDArray[np.object_], NDArray[np.object_]]:
        """The labels as they read first, and second. The empty one at the end is for -1."""
        following = [f", {label}" for label in self.labels]
        return np.array([*self.labels, ""], object), np.array([*following, ""], object)


class SharedTermFinder:
    """Finds the concepts that weigh most in both papers of a pair, for a reader of each language."""

    def __init__(self, weights: Sparse, concepts: Concepts, idf: Floats, jobs: int) -> None:
        """`weights` has shape (papers, concepts). The idf counts once more, since a rare term tells a reader more."""
        self._weights, self._marks, self._jobs = weights, concepts.marks, jobs
        is_held = column_counts(weights) > 0
        is_named = [concepts.phrase[language] >= 0 for language in LANGUAGES]
        # Where each language can name all the concepts or none, both readers get the same ones.
        if all(named[is_held].all() or not named[is_held].any() for named in is_named):
            del is_named[1:]
        self._for_readers = [
            scale_columns(weights, np.where(named, 1, _UNREADABLE) * idf) for named in is_named
        ]

    def shared(self, partners: Ints) -> Ints:
        """The shape is (papers, partners, languages, TERMS_A_REASON), with -1 where there are no more."""
        found = [
            shared_columns(own, self._weights, self._marks, partners, TERMS_A_REASON, jobs=self._jobs)[0]
            for own in self._for_readers
        ]
        return np.stack([found[0], found[-1]], axis=2)


class TermNamer:
    def __init__(
        self, tokens: Tokens, translations: Translations, concepts: Concepts, subjects: Subjects
    ) -> None:
        self._concepts, self._subjects = concepts, subjects
        # The lists name many of the same phrases, so each spelling is kept.
        self._spell = {one: cache(partial(translations.text, tokens[one])) for one in LANGUAGES}

    def named(self, shared: Ints, partners: Ints) -> SharedTerms:
        """A name that is not in both papers is a translation, and is shown beside the original."""
        labels: list[str] = []
        label_of = np.full(shared.shape, -1, np.int32)
        for side, language in enumerate(LANGUAGES):
            concepts, held = shared[:, :, side].flatten(), self._subjects.by_language[language]
            in_both = values_at(held, concepts.reshape(len(shared), -1)).ravel() > 0
            in_own = np.flatnonzero(in_both)
            theirs = partners.ravel()[in_own // TERMS_A_REASON]
            in_both[in_own] = values_in_rows(held, theirs, concepts[in_own]) > 0
            numbers = np.full(len(concepts), -1, np.int32)
            for is_chosen, spell in (in_both, self._names), (~in_both & (concepts >= 0), self._both_names):
                chosen = np.flatnonzero(is_chosen)
                is_used = np.bincount(concepts[chosen], minlength=1) > 0
                numbers[chosen] = (len(labels) + np.cumsum(is_used) - 1)[concepts[chosen]]
                labels += spell(np.flatnonzero(is_used), language)
            label_of[:, :, side] = numbers.reshape(*partners.shape, TERMS_A_REASON)
        return SharedTerms(tuple(labels), label_of)

    def _names(self, concepts: Ints, language: Language) -> list[str]:
        """A name is empty where the concept has none in the language."""
        spell = self._spell[language]
        return [
            spell(phrase) if phrase >= 0 else ""
            for phrase in self._concepts.phrase[language][concepts].tolist()
        ]

    def _both_names(self, concepts: Ints, language: Language) -> list[str]:
        names = zip(
            self._names(concepts, language), self._names(concepts, OTHER_LANGUAGE[language]), strict=True
        )
        return [
            f"{own} ↔ {other}" if own and other and own.casefold() != other.casefold() else own or other
            for own, other in names
        ]
