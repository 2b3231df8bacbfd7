"""The definitions that the maintainer's glossary gives the basic terms."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from osusume_gen.guide.meanings import Meaning, Meanings
from osusume_gen.guide.term_finder import ABBREVIATION, TermFinder
from osusume_gen.papers import LANGUAGES
from osusume_gen.papers.glossary import GlossaryEntry, source_in
from osusume_gen.terms import Terms
from osusume_gen.text import TextSettings

_TWO_NAMES = re.compile(rf"(.+?) ?\(({ABBREVIATION})\)|({ABBREVIATION}) ?\((.+)\)")


def glossary_meanings(entries: Sequence[GlossaryEntry], terms: Terms, settings: TextSettings) -> Meanings:
    """Each term's definitions: first from the rows that spell it as its page does, and then in the file's order."""
    defining = [entry for entry in entries if entry.definition_ja or entry.definition_en]
    rows: list[list[GlossaryEntry]] = [[] for _ in terms.basic]
    for language in LANGUAGES if defining else ():
        finder = TermFinder(terms, language, settings)
        for entry in defining:
            # Both columns count, since a name such as BERT is a term of both languages.
            for term in {finder.find(name) for cell in (entry.ja, entry.en) for name in _names(cell)}:
                if term is not None:
                    rows[term].append(entry)
    return Meanings(
        tuple(
            tuple(
                meaning
                for entry in sorted(own, key=lambda entry: term.text not in (entry.ja, entry.en))
                for meaning in _meanings(entry)
            )
            for term, own in zip(terms.basic, rows, strict=True)
        )
    )


def _names(cell: str) -> list[str]:
    """A cell such as "machine translation (MT)" names the term twice. One such as "tree (botany)" does not."""
    found = _TWO_NAMES.fullmatch(unicodedata.normalize("NFKC", cell))
    return [name for name in (cell, *(found.groups() if found else ())) if name]


def _meanings(entry: GlossaryEntry) -> Iterator[Meaning]:
    for language, text in zip(LANGUAGES, (entry.definition_ja, entry.definition_en), strict=True):
        if text:
            source = source_in(entry.source, language)
            yield Meaning(text, language, "glossary", source, model_written="model-written" in source.lower())
