"""Chooses how each word and phrase is spelt on the site."""

import numpy as np

from osusume_gen.arrays import Floats, Ints, best_in_groups, numbered, totals
from osusume_gen.papers import Language
from osusume_gen.text.cutting import Cut
from osusume_gen.text.everyday import everyday_frequencies
from osusume_gen.text.forms import Role, bare
from osusume_gen.text.phrases import LONGEST_PHRASE, Phrases
from osusume_gen.text.stream import TITLE, in_field_order

# Titles, keywords and a sentence's first word are often capitalised, so their spelling counts for less.
_FIELD_WEIGHTS = in_field_order({"title": 0.05, "abstract": 1, "keywords": 0.3})
_PLURAL_WEIGHT = 0.1
_LOWER_CASE_WEIGHT = 10


class Spellings:
    """Each use of a spelling is a vote for it. `field` and `role` have one value for each token."""

    def __init__(
        self,
        cut: Cut,
        language: Language,
        surfaces: list[str],
        surface_of_form: Ints,
        field: Ints,
        role: Ints,
    ) -> None:
        self._cut = cut
        self._texts, spelling_of_surface = numbered(list(map(bare, surfaces)))
        self._spelling, self._spelling_with_gap = spelling_of_surface[surface_of_form], surface_of_form
        self._weight = _FIELD_WEIGHTS.take(field)
        self._weight[np.roll(role, 1) == Role.ENDS_SENTENCE] = _FIELD_WEIGHTS[TITLE]
        if language == "en":
            is_plural = np.array([not form.surface.lower().endswith(form.unit) for form in cut.forms])
            self._weight[np.flatnonzero(is_plural.take(cut.tokens))] *= _PLURAL_WEIGHT

    def of_words(self, word_of_form: Ints) -> list[str]:
        """For each word, its commonest spelling."""
        weights = totals(self._cut.tokens, self._weight, len(word_of_form))
        # A name is never in lower case, so a few such uses outweigh many in titles.
        weights *= np.array([_LOWER_CASE_WEIGHT if text.islower() else 1 for text in self._texts])[
            self._spelling
        ]
        best = _commonest(word_of_form, self._spelling, weights)
        return [self._texts[spelling] for spelling in self._spelling[best].tolist()]

    def everyday(self, language: Language) -> Floats:
        """For each form, how common its spelling is in everyday text."""
        return everyday_frequencies(language, list(map(str.lower, self._texts)))[self._spelling]

    def of_phrases(self, phrases: Phrases) -> Ints:
        """For each phrase, the first token of an occurrence in its commonest spelling."""
        start, phrase = phrases.start.compress(phrases.alone), phrases.phrase.compress(phrases.alone)
        length = phrases.length[phrase]
        # Occurrences that are spelt alike get the same hash of their tokens' spellings.
        digest = np.zeros(len(start), np.int64)
        for place in range(LONGEST_PHRASE):
            inside = np.flatnonzero(length > place)
            # Within a phrase, the space or hyphen before a word is part of the spelling.
            spelling = (self._spelling_with_gap if place else self._spelling)[
                self._cut.tokens[start[inside] + place]
            ]
            digest[inside] = (digest[inside] * 1_000_003 + spelling) % (1 << 31)
        return start[_commonest(phrase, digest, self._weight[start + length - 1])]


def _commonest(group: Ints, value: Ints, weight: Floats) -> Ints:
    """For each group, in order, the place of an entry that has the group's heaviest value."""
    _, places, kind = np.unique(group.astype(np.int64) << 31 | value, return_index=True, return_inverse=True)
    return places[best_in_groups(group[places], totals(kind, weight), 1)]
