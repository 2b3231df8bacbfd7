"""The terms that a paper shares with each item of a list, named for a reader of each language."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from osusume_gen.arrays import (
    Bools,
    Ints,
    Sparse,
    column_counts,
    scale_columns,
    shared_columns,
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


@dataclass(frozen=True)
class TermNamer:
    tokens: Tokens
    translations: Translations
    concepts: Concepts
    subjects: Subjects
    jobs: int
    _labels: dict[tuple[int, Language, bool], str] = field(default_factory=dict)
    """The lists name many of the same concepts, so each label is kept."""

    def shared(self, own: Sparse, theirs: Sparse, partners: Ints) -> Ints:
        """The concepts that weigh most in both papers of each pair, for a reader of each language.

        The shape is (papers, partners, languages, TERMS_A_REASON), with -1 where there are no more. The idf counts
        once more than in the ranking, since a rare term tells a reader more.
        """
        is_held = column_counts(own) > 0
        is_named = [self.concepts.phrase[language] >= 0 for language in LANGUAGES]
        # Where each language can name all the concepts or none, both readers get the same ones.
        is_alike = all(named[is_held].all() or not named[is_held].any() for named in is_named)
        found: list[Ints] = []
        for named in is_named:
            if found and is_alike:
                found.append(found[0])
                continue
            weighted = scale_columns(own, np.where(named, 1, _UNREADABLE) * self.subjects.idf)
            marks = self.concepts.marks
            found.append(shared_columns(weighted, theirs, marks, partners, TERMS_A_REASON, jobs=self.jobs)[0])
        return np.stack(found, axis=2)

    def named(self, shared: Ints, partners: Ints) -> SharedTerms:
        """A name that is not in both papers is a translation, and is shown beside the original."""
        labels: list[str] = []
        label_of = np.full(shared.shape, -1, np.int32)
        for side, language in enumerate(LANGUAGES):
            rows, places, ranks = np.nonzero(shared[:, :, side] >= 0)
            concepts, held = shared[rows, places, side, ranks], self.subjects.by_language[language]
            in_both = (
                values_in_rows(held, rows, concepts) * values_in_rows(held, partners[rows, places], concepts)
                > 0
            )
            for is_translated in False, True:
                chosen = in_both != is_translated
                is_used = np.bincount(concepts[chosen], minlength=1) > 0
                numbers = len(labels) + np.cumsum(is_used) - 1
                label_of[rows[chosen], places[chosen], side, ranks[chosen]] = numbers[concepts[chosen]]
                labels += (
                    self._label(one, language, is_translated) for one in np.flatnonzero(is_used).tolist()
                )
        return SharedTerms(tuple(labels), label_of)

    def _label(self, concept: int, language: Language, is_translated: bool) -> str:
        key = concept, language, is_translated
        if key not in self._labels:
            self._labels[key] = self._spell(*key)
        return self._labels[key]

    def _spell(self, concept: int, language: Language, is_translated: bool) -> str:
        languages = [language, OTHER_LANGUAGE[language]] if is_translated else [language]
        phrases = ((one, int(self.concepts.phrase[one][concept])) for one in languages)
        names = [self.translations.text(self.tokens[one], phrase) for one, phrase in phrases if phrase >= 0]
        return names[0] if names[0].casefold() == names[-1].casefold() else " ↔ ".join(names)
