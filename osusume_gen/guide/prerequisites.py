"""Which terms to learn before each term."""

from dataclasses import dataclass

from osusume_gen.guide.meanings import Meanings
from osusume_gen.lexicon import Translations
from osusume_gen.papers import Corpus
from osusume_gen.terms import Terms
from osusume_gen.text import Bodies, TextSettings, Tokens


@dataclass(frozen=True)
class Prerequisites:
    of_terms: tuple[tuple[int, ...], ...]
    """For each basic term, terms of its language, the first to learn first. They make no circle."""


def find_prerequisites(
    corpus: Corpus,
    tokens: Tokens,
    bodies: Bodies,
    terms: Terms,
    translations: Translations,
    meanings: Meanings,
    settings: TextSettings,
) -> Prerequisites:
    return Prerequisites(tuple(term.prerequisites for term in terms.basic))
