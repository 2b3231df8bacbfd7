"""The definitions that the maintainer's glossary gives the basic terms."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from osusume_gen.guide.meanings import Meaning, Meanings
from osusume_gen.lexicon import phrase_keys
from osusume_gen.papers import LANGUAGES, Language
from osusume_gen.papers.glossary import GlossaryEntry
from osusume_gen.terms import Term, Terms
from osusume_gen.text import TextSettings

_ABBREVIATED = re.compile(r"(.+?) ?\(([A-Za-z]?[A-Z][\w-]*[A-Z]s?)\)", re.ASCII)
_SPELT_OUT = re.compile(r"([A-Za-z]?[A-Z][\w-]*[A-Z]s?) ?\((.+)\)", re.ASCII)
_BETWEEN_WORDS = re.compile(r"[\s・‐‑-]")


def glossary_meanings(entries: Sequence[GlossaryEntry], terms: Terms, settings: TextSettings) -> Meanings:
    """Each term's definitions, from the row that spells it most closely, and then from the earliest."""
    defining = [entry for entry in entries if entry.definition_ja or entry.definition_en]
    if not defining:
        return Meanings(((),) * len(terms.basic))
    rows = {language: _Rows(defining, language, settings) for language in LANGUAGES}
    return Meanings(
        tuple(
            tuple(meaning for entry in rows[term.language].naming(term) for meaning in _meanings(entry))
            for term in terms.basic
        )
    )


class _Rows:
    """The glossary as one language's terms look it up. Both columns count, as BERT is a term of both languages."""

    def __init__(self, entries: Sequence[GlossaryEntry], language: Language, settings: TextSettings) -> None:
        self._language, self._settings = language, settings
        self._by_text: dict[str, list[GlossaryEntry]] = defaultdict(list)
        self._by_key: dict[str, list[GlossaryEntry]] = defaultdict(list)
        for entry in entries:
            names = [name for cell in (entry.ja, entry.en) if cell for name in _names(cell)]
            for name, key in zip(names, self._keys(names), strict=True):
                self._by_text[name].append(entry)
                self._by_key[key].append(entry)

    def naming(self, term: Term) -> list[GlossaryEntry]:
        found = list(self._by_text.get(term.text, ()))
        for key in (_folded(term.key), *self._keys([term.text, *term.variants])):
            found += self._by_key.get(key, ())
        return list(dict.fromkeys(found))

    def _keys(self, texts: Sequence[str]) -> list[str]:
        return list(map(_folded, phrase_keys(texts, self._language, self._settings)))


def _folded(key: str) -> str:
    return _BETWEEN_WORDS.sub("", key).casefold()


def _names(cell: str) -> tuple[str, ...]:
    """A cell such as "machine translation (MT)" names the term twice. One such as "tree (botany)" does not."""
    cell = unicodedata.normalize("NFKC", cell)
    found = _ABBREVIATED.fullmatch(cell) or _SPELT_OUT.fullmatch(cell)
    return found.groups() if found else (cell,)


def _meanings(entry: GlossaryEntry) -> Iterator[Meaning]:
    is_generated = "model-written" in entry.source.casefold()
    for language, text in zip(LANGUAGES, (entry.definition_ja, entry.definition_en), strict=True):
        if text:
            yield Meaning(text, language, "glossary", entry.source, model_written=is_generated)
