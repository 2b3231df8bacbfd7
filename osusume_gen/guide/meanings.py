"""What each basic term means, and who says so."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from osusume_gen.lexicon import Translations
from osusume_gen.papers import Corpus, Language
from osusume_gen.terms import Terms
from osusume_gen.text import Bodies, Tokens

Origin: TypeAlias = Literal["glossary", "paper", "dictionary"]


@dataclass(frozen=True)
class Meaning:
    text: str
    language: Language
    """Of the text, which need not be the term's."""
    origin: Origin
    source: str = ""
    """The glossary's `source`, or the dictionary's name."""
    row: int | None = None
    """The paper that is quoted."""
    model_written: bool = False


@dataclass(frozen=True)
class Meanings:
    of_terms: tuple[tuple[Meaning, ...], ...]
    """For each basic term, at most one meaning in each language. The first is the one to show if only one is."""


def find_meanings(
    corpus: Corpus, tokens: Tokens, bodies: Bodies, terms: Terms, translations: Translations
) -> Meanings:
    return Meanings(((),) * len(terms.basic))
