"""What each basic term means, and who says so."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from osusume_gen.papers import Language
from osusume_gen.terms import Terms

Origin: TypeAlias = Literal["glossary", "paper", "dictionary"]


@dataclass(frozen=True)
class Meaning:
    text: str
    language: Language
    """The language of the text, which need not be the term's."""
    origin: Origin
    source: str = ""
    """The glossary's `source`, or the dictionary's name."""
    row: int | None = None
    """The row of the paper that is quoted, if one is."""
    model_written: bool = False


@dataclass(frozen=True)
class Meanings:
    of_terms: tuple[tuple[Meaning, ...], ...]
    """For each basic term, at most one meaning in each language. The first is the one to show if only one is."""


def find_meanings(terms: Terms, *sources: Meanings) -> Meanings:
    """For each term and language, the meaning from the first of the sources that has one."""
    return Meanings(
        tuple(
            _preferred((meaning for source in sources for meaning in source.of_terms[number]), term.language)
            for number, term in enumerate(terms.basic)
        )
    )


def _preferred(meanings: Iterable[Meaning], language: Language) -> tuple[Meaning, ...]:
    first: dict[Language, Meaning] = {}
    for meaning in meanings:
        first.setdefault(meaning.language, meaning)
    return tuple(
        sorted(first.values(), key=lambda one: (get_args(Origin).index(one.origin), one.language != language))
    )
