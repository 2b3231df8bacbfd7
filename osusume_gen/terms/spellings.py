"""Finds the basic term that a keyword spells."""

import re
from collections.abc import Sequence
from functools import lru_cache

from osusume_gen.papers import spelling_key
from osusume_gen.papers.spelling import JAPANESE
from osusume_gen.terms.terms import Term
from osusume_gen.text.english import ENGLISH

_NO_PLURALS = re.compile(f"[{JAPANESE}ー]+")


class TermsBySpelling:
    def __init__(self, terms: Sequence[Term]) -> None:
        self._exact: dict[str, int] = {}
        self._loose: dict[str, int] = {}
        for number, term in enumerate(terms):
            for spelling in (term.text, *term.variants):
                self._exact.setdefault(spelling.lower(), number)
                self._loose.setdefault(loose_spelling(spelling), number)

    def find(self, word: str) -> int | None:
        exact = self._exact.get(word.lower())
        return self._loose.get(loose_spelling(word)) if exact is None else exact


def loose_spelling(text: str) -> str:
    """The same in the singular and the plural, in any case, width or spacing, and for サーバー and サーバ."""
    if _NO_PLURALS.fullmatch(text):
        return spelling_key(text).removesuffix("ー")
    return "".join(map(_loose_word, ENGLISH.cut(text))).removesuffix("ー")


@lru_cache(50_000)
def _loose_word(word: str) -> str:
    return spelling_key("".join([form.unit for form in ENGLISH.forms_of(word)]))
