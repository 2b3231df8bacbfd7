"""The papers' bodies as tokens, with the kinds of section as their fields."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter

import numpy as np

from osusume_gen.arrays import Ints, Sparse, tally
from osusume_gen.papers import LANGUAGES, Corpus, Language, Paper, written_language
from osusume_gen.storage.memo import Memo
from osusume_gen.text.layout import FieldTexts, Layout
from osusume_gen.text.phrases import UNKNOWN_UNIT, Phrases, PhraseTrie, noun_runs
from osusume_gen.text.section_kinds import SECTION_KINDS, SectionKind, section_kinds
from osusume_gen.text.stream import Stream
from osusume_gen.text.tokens import TextSettings, Tokens, tokenize_fields

_BLANK_LINE = re.compile(r"\n\s*\n")


@dataclass(frozen=True)
class Bodies:
    tokens: Tokens
    """Row i is paper i, as everywhere. A paper with no body has no tokens.

    Each heading and each paragraph ends with an empty token.
    """
    phrase_of: dict[Language, Ints]
    """For each phrase of the bodies, the same phrase of the titles, abstracts and keywords, or -1."""
    main_phrases: dict[Language, Phrases]
    """Where the bodies use the phrases of the titles, abstracts and keywords, which keep their own numbers."""

    def __bool__(self) -> bool:
        return any(len(self.tokens[language].unit) for language in LANGUAGES)

    def uses(
        self, language: Language, kinds: Collection[SectionKind] | None = None, alone: bool = False
    ) -> Sparse:
        """Papers by the main stream's phrases: how often these kinds of section use each.

        With `alone`, a use inside a longer compound does not count.
        """
        stream, phrases = self.tokens[language], self.main_phrases[language]
        row, field = np.divmod(
            np.searchsorted(stream.offsets, phrases.start, "right") - 1, len(stream.fields)
        )
        counted = np.array([kinds is None or kind in kinds for kind in stream.fields])[field]
        if alone:
            counted &= phrases.alone
        return tally(row[counted], phrases.phrase[counted], (stream.papers, len(phrases)))


def tokenize_bodies(
    corpus: Corpus, tokens: Tokens, settings: TextSettings, *, jobs: int = 1, memo: Memo | None = None
) -> Bodies:
    rows = [row for row, paper in enumerate(corpus.papers) if paper.sections]
    layout = Layout(SECTION_KINDS, _texts_by_kind, attrgetter("sections"), _section_texts)
    own = tokenize_fields([corpus.papers[row] for row in rows], layout, settings, jobs, memo)
    placed = partial(Stream.in_rows, rows=np.array(rows, np.int32), papers=len(corpus))
    found = {language: _find_main_phrases(tokens[language], own[language]) for language in LANGUAGES}
    return Bodies(
        Tokens(placed(own.ja), placed(own.en)),
        {language: found[language].at(own[language].phrase_spans) for language in LANGUAGES},
        found,
    )


def _section_texts(paper: Paper) -> list[str]:
    return [section.text for section in paper.sections]


def _texts_by_kind(paper: Paper, language: Language) -> list[FieldTexts]:
    """A section goes to the language of its own text, whatever the paper's is."""
    texts: dict[SectionKind, list[str]] = {kind: [] for kind in SECTION_KINDS}
    for section, kind in zip(paper.sections, section_kinds(paper.sections), strict=True):
        if kind and section.text and written_language(section.text) == language:
            texts[kind] += [section.heading, *_BLANK_LINE.split(section.text)]
    return [FieldTexts(texts[kind]) for kind in SECTION_KINDS]


def _find_main_phrases(main: Stream, body: Stream) -> Phrases:
    if not len(body.unit):
        return replace(body.phrases, length=main.phrases.length)
    number = {unit: place for place, unit in enumerate(main.units)}
    in_main_units = np.array([number.get(unit, UNKNOWN_UNIT) for unit in body.units], np.int32)[body.unit]
    trie = PhraseTrie(main.unit, main.phrase_spans)
    found = trie.search(in_main_units, noun_runs(body.role))
    main_phrase = np.argsort(trie.phrase_of_span).astype(np.int32)
    return replace(found, length=main.phrases.length, phrase=main_phrase[found.phrase])
