"""The papers' bodies as tokens, with the kinds of section as their fields."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

import numpy as np

from osusume_gen.arrays import Ints, Sparse, spread, tally
from osusume_gen.papers import LANGUAGES, Corpus, Language, Paper, written_language
from osusume_gen.text.cutting import FieldTexts, Layout
from osusume_gen.text.phrases import LONGEST_PHRASE, Phrases, find_phrases, run_lengths
from osusume_gen.text.section_kinds import SECTION_KINDS, SectionKind, section_kinds
from osusume_gen.text.stream import Stream
from osusume_gen.text.tokens import TextSettings, Tokens, tokenize_fields

_BLANK_LINE = re.compile(r"\n\s*\n")
_PAPERS_A_BATCH = 10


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


def tokenize_bodies(corpus: Corpus, tokens: Tokens, settings: TextSettings, *, jobs: int = 1) -> Bodies:
    rows = [row for row, paper in enumerate(corpus.papers) if paper.sections]
    layout = Layout(SECTION_KINDS, _texts_by_kind, _PAPERS_A_BATCH)
    own = tokenize_fields([corpus.papers[row] for row in rows], layout, settings, jobs=jobs)
    placed = partial(Stream.in_rows, rows=np.array(rows, np.int32), papers=len(corpus))
    found = {language: _find_main_phrases(tokens[language], own[language]) for language in LANGUAGES}
    return Bodies(
        Tokens(placed(own.ja), placed(own.en)),
        {language: _same_phrases(own[language], found[language]) for language in LANGUAGES},
        found,
    )


def _texts_by_kind(paper: Paper, language: Language) -> list[FieldTexts]:
    """A section goes to the language of its own text, whatever the paper's is."""
    texts: dict[SectionKind, list[str]] = {kind: [] for kind in SECTION_KINDS}
    for section, kind in zip(paper.sections, section_kinds(paper.sections), strict=True):
        if kind and section.text and written_language(section.text) == language:
            texts[kind] += [section.heading, *_BLANK_LINE.split(section.text)]
    return [FieldTexts(texts[kind]) for kind in SECTION_KINDS]


def _find_main_phrases(main: Stream, body: Stream) -> Phrases:
    """Writes the main phrases before the bodies' text, so that the usual search finds them in it."""
    if not len(body.unit):
        return Phrases(main.phrases.length, body.phrases.start, body.phrases.phrase, body.phrases.alone)
    lengths = main.phrases.length
    firsts = np.cumsum(lengths) - lengths
    number = {unit: place for place, unit in enumerate(main.units)}
    text = np.array([number.get(unit, len(number)) for unit in body.units], np.int32)[body.unit]
    margin = np.full(LONGEST_PHRASE, len(number), np.int32)
    units = np.concatenate([main.unit[spread(main.spelt_at, lengths)], margin, text, margin])
    wholes = np.zeros(len(units), np.int32)
    wholes[firsts] = lengths
    found = find_phrases(units, [wholes], ())
    main_phrase = np.zeros(len(found), np.int32)
    main_phrase[found.phrase[found.alone]] = np.arange(len(lengths))
    start = found.start - np.int32(lengths.sum() + len(margin))
    start, phrase = start[start >= 0], main_phrase[found.phrase[start >= 0]]
    return Phrases(lengths, start, phrase, run_lengths(body.role)[start] == lengths[phrase])


def _same_phrases(body: Stream, found: Phrases) -> Ints:
    """Two phrases are the same where they cover the same tokens."""
    spans = (
        start.astype(np.int64) * (LONGEST_PHRASE + 1) + length
        for start, length in ((body.spelt_at, body.phrases.length), (found.start, found.length[found.phrase]))
    )
    _, own, theirs = np.intersect1d(next(spans), next(spans), assume_unique=True, return_indices=True)
    same = np.full(len(body.phrases), -1, np.int32)
    same[own] = found.phrase[theirs]
    return same
