"""Lends the sentence that defines a term to the same term in the other language."""

import numpy as np

from osusume_gen.guide.meanings import Meanings
from osusume_gen.lexicon import CONFIDENT, Translations
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE
from osusume_gen.terms import Terms


def shared_meanings(meanings: Meanings, terms: Terms, translations: Translations) -> Meanings:
    """Only where each of two terms is the other's best translation, as a near synonym's meaning would mislead."""
    pairs = set()
    for language in LANGUAGES:
        choices, term_of = translations.phrases[language], terms.term_of[language]
        other_term_of = terms.term_of[OTHER_LANGUAGE[language]]
        best = choices.columns[:, 0]
        phrases = np.flatnonzero(
            (term_of >= 0) & (choices.scores[:, 0] >= CONFIDENT) & (best < len(other_term_of))
        )
        pairs |= set(zip(term_of[phrases].tolist(), other_term_of[best[phrases]].tolist(), strict=True))
    twin = {term: other for term, other in sorted(pairs, reverse=True) if (other, term) in pairs}
    return Meanings(
        tuple(meanings.of_terms[twin[term]] if term in twin else () for term in range(len(terms.basic)))
    )
