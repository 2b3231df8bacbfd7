"""What is known of a collection's words before its papers are compared."""

from dataclasses import dataclass

from osusume_gen.lexicon import Translations
from osusume_gen.papers import Corpus
from osusume_gen.terms import Terms
from osusume_gen.text import Bodies, Tokens


@dataclass(frozen=True)
class Vocabulary:
    corpus: Corpus
    tokens: Tokens
    bodies: Bodies
    translations: Translations
    """With the whole glossary. These are the ones to show."""
    terms: Terms
