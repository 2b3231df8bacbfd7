"""Tells which basic term a name spells, whatever its case, number, hyphens or variant."""

import re

from osusume_gen.lexicon import phrase_keyer
from osusume_gen.papers import Language
from osusume_gen.terms import Terms
from osusume_gen.text import TextSettings

ABBREVIATION = r"[A-Za-z]?[A-Z][A-Za-z0-9-]*[A-Z]s?"

_BETWEEN_WORDS = re.compile(r"[\s・‐‑-]")


class TermFinder:
    """Finds the basic term of one language that a name spells."""

    def __init__(self, terms: Terms, language: Language, settings: TextSettings) -> None:
        self._keyer = phrase_keyer(language, settings)
        own = [(number, term) for number, term in enumerate(terms.basic) if term.language == language]
        self._by_text = {term.text: number for number, term in own}
        self._by_key: dict[str, int] = {}
        # Sudachi may cut a name alone otherwise than it did within a sentence, so both keys count.
        for key, number in (
            *((term.key, number) for number, term in own),
            *((self._keyer(text), number) for number, term in own for text in (term.text, *term.variants)),
        ):
            self._by_key.setdefault(_folded(key), number)

    def find(self, name: str) -> int | None:
        if name in self._by_text:
            return self._by_text[name]
        return self._by_key.get(_folded(self._keyer(name))) if self._by_key else None


def _folded(key: str) -> str:
    return _BETWEEN_WORDS.sub("", key).casefold()
