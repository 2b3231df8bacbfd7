"""The text stage: papers in, a stream of tokens for each language out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from osusume_gen.arrays import Ints, numbered
from osusume_gen.papers import Corpus, Language, Paper
from osusume_gen.text.analyser import Analyser
from osusume_gen.text.cutting import MAIN_LAYOUT, Cut, Layout, cut_papers, spliced
from osusume_gen.text.english import ENGLISH
from osusume_gen.text.everyday import everyday_frequencies
from osusume_gen.text.japanese import japanese_analyser
from osusume_gen.text.names import with_named_phrases
from osusume_gen.text.phrases import Spans, find_phrases, noun_runs
from osusume_gen.text.spellings import Spellings
from osusume_gen.text.stream import ABSTRACT, FIELDS, KEYWORDS, Stream


class TextSettings(Struct, frozen=True, forbid_unknown_fields=True):
    user_dictionary: Annotated[str, Meta(extra={"path": True})] | None = None
    """A compiled Sudachi user dictionary."""


@dataclass(frozen=True)
class Tokens:
    ja: Stream
    en: Stream

    def __len__(self) -> int:
        return self.ja.papers

    def __getitem__(self, language: Language) -> Stream:
        return self.ja if language == "ja" else self.en


@dataclass(frozen=True)
class Cuts:
    ja: Cut
    en: Cut


def tokenize(corpus: Corpus, settings: TextSettings, names: Sequence[str] = (), *, jobs: int = 1) -> Tokens:
    """Each of `names` becomes a phrase if the text has it, even if never as a run of nouns."""
    return tokenize_fields(corpus.papers, MAIN_LAYOUT, settings, names, jobs=jobs)


def tokenize_fields(
    papers: Sequence[Paper],
    layout: Layout,
    settings: TextSettings,
    names: Sequence[str] = (),
    *,
    jobs: int = 1,
) -> Tokens:
    return tokens_of(_cut(papers, layout, settings, jobs), settings, names, layout.fields)


def cut_text(corpus: Corpus, settings: TextSettings, *, jobs: int = 1) -> Cuts:
    """The first and slower half of `tokenize`, which treats each paper alone."""
    return _cut(corpus.papers, MAIN_LAYOUT, settings, jobs)


def recut_text(
    known: Cuts, rows: Ints, papers: Sequence[Paper], settings: TextSettings, *, jobs: int = 1
) -> Cuts:
    """What `cut_text` would give. `rows` has each paper's row in `known`, or -1."""
    fresh = _cut([papers[row] for row in np.flatnonzero(rows < 0).tolist()], MAIN_LAYOUT, settings, jobs)
    return Cuts(
        spliced(known.ja, fresh.ja, rows, len(FIELDS)), spliced(known.en, fresh.en, rows, len(FIELDS))
    )


def tokens_of(
    cuts: Cuts, settings: TextSettings, names: Sequence[str] = (), fields: tuple[str, ...] = FIELDS
) -> Tokens:
    japanese = japanese_analyser(settings.user_dictionary)
    tokens = Tokens(_stream(cuts.ja, fields, japanese), _stream(cuts.en, fields, ENGLISH))
    return with_names(tokens, names, settings)


def with_names(tokens: Tokens, names: Sequence[str], settings: TextSettings) -> Tokens:
    """Each of `names` becomes a phrase if the text has it. The other phrases keep their numbers."""
    if not names:
        return tokens
    japanese = japanese_analyser(settings.user_dictionary)
    return Tokens(
        with_named_phrases(tokens.ja, names, japanese), with_named_phrases(tokens.en, names, ENGLISH)
    )


def _cut(papers: Sequence[Paper], layout: Layout, settings: TextSettings, jobs: int) -> Cuts:
    japanese = japanese_analyser(settings.user_dictionary)
    # Regular expressions hold the GIL, so English has one thread.
    return Cuts(cut_papers(papers, japanese, jobs, layout), cut_papers(papers, ENGLISH, 1, layout))


def _stream(cut: Cut, fields: tuple[str, ...], analyser: Analyser) -> Stream:
    surfaces, surface_of_form = numbered([form.surface for form in cut.forms])
    units, unit_of_form = numbered([form.unit for form in cut.forms])
    words, word_of_form = numbered([form.word for form in cut.forms])
    # A section is running text, and so is read as an abstract is.
    read_as = np.array([FIELDS.index(name) if name in FIELDS else ABSTRACT for name in fields], np.int8)
    field = np.repeat(np.resize(read_as, len(cut.offsets) - 1), np.diff(cut.offsets))
    unit, role = unit_of_form[cut.tokens], analyser.settle_roles(cut.forms, cut.tokens)

    phrases = find_phrases(unit, noun_runs(role).followed_by(_keywords(cut.tokens, field)))
    spellings = Spellings(cut, analyser.language, field, role)
    # Word 0 is the empty one of the function words.
    return Stream(
        language=analyser.language,
        fields=fields,
        surfaces=tuple(surfaces),
        units=tuple(units),
        words=tuple(words[1:]),
        labels=tuple(spellings.of_words(word_of_form)[1:]),
        everyday=everyday_frequencies(analyser.language, cut.forms, word_of_form)[1:],
        surface=surface_of_form[cut.tokens],
        unit=unit,
        word=word_of_form[cut.tokens] - 1,
        role=role,
        offsets=cut.offsets,
        phrases=phrases,
        spelt_at=spellings.of_phrases(phrases),
        named={},
    )


def _keywords(tokens: Ints, field: Ints) -> Spans:
    """The authors' keywords. Form 0 ends each text."""
    ends = np.flatnonzero(tokens == 0)
    starts = np.append(0, ends + 1)[:-1]
    return Spans(starts, ends - starts).where((field[starts] == KEYWORDS) & (ends > starts))
