"""The text stage: papers in, a stream of tokens for each language out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from osusume_gen.arrays import Ints, numbered
from osusume_gen.papers import LANGUAGES, Corpus, Language, Paper
from osusume_gen.storage.memo import Memo
from osusume_gen.text.analyser import Analyser
from osusume_gen.text.cutting import Cut, cut_papers
from osusume_gen.text.english import ENGLISH
from osusume_gen.text.everyday import everyday_frequencies
from osusume_gen.text.japanese import japanese_analyser
from osusume_gen.text.layout import MAIN_LAYOUT, Layout
from osusume_gen.text.names import with_named_phrases
from osusume_gen.text.phrases import Spans, find_phrases, noun_runs
from osusume_gen.text.recutting import recut_papers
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


def tokenize(
    corpus: Corpus,
    settings: TextSettings,
    names: Sequence[str] = (),
    *,
    jobs: int = 1,
    memo: Memo | None = None,
) -> Tokens:
    """The titles, abstracts and keywords as tokens. `names` are as in `with_names`."""
    tokens = tokenize_fields(corpus.papers, MAIN_LAYOUT, settings, jobs, memo)
    return with_names(tokens, names, settings)


def tokenize_fields(
    papers: Sequence[Paper], layout: Layout, settings: TextSettings, jobs: int, memo: Memo | None
) -> Tokens:
    analysers = analysers_for(settings)
    cut = partial(recut_papers, memo=memo) if memo else cut_papers
    cuts = cut(papers, analysers, jobs, layout)
    return Tokens(**{one: _stream(cuts.pop(one), layout.fields, analysers[one]) for one in LANGUAGES})


def with_names(tokens: Tokens, names: Sequence[str], settings: TextSettings) -> Tokens:
    """Each of `names` becomes a phrase if the text has it. The other phrases keep their numbers."""
    if not names:
        return tokens
    analysers = analysers_for(settings)
    return Tokens(**{one: with_named_phrases(tokens[one], names, analysers[one]) for one in LANGUAGES})


def analysers_for(settings: TextSettings) -> dict[Language, Analyser]:
    return {"ja": japanese_analyser(settings.user_dictionary), "en": ENGLISH}


def _stream(cut: Cut, fields: tuple[str, ...], analyser: Analyser) -> Stream:
    surfaces, surface_of_form = numbered([form.surface for form in cut.forms])
    units, unit_of_form = numbered([form.unit for form in cut.forms])
    words, word_of_form = numbered([form.word for form in cut.forms])
    # A section is running text, and so is read as an abstract is.
    read_as = np.array([FIELDS.index(name) if name in FIELDS else ABSTRACT for name in fields], np.int8)
    field = np.repeat(np.resize(read_as, len(cut.offsets) - 1), np.diff(cut.offsets))
    unit, role = unit_of_form.take(cut.tokens), analyser.settle_roles(cut.forms, cut.tokens)

    phrases = find_phrases(unit, noun_runs(role).followed_by(_keywords(cut.tokens, field)))
    spellings = Spellings(cut, analyser.language, surfaces, surface_of_form, field, role)
    everyday = np.zeros(len(words), np.float32)
    if len(words) > 1:
        # A word is as common as the commonest of its units and spellings.
        of_units = everyday_frequencies(analyser.language, units)[unit_of_form]
        np.maximum.at(everyday, word_of_form, np.maximum(of_units, spellings.everyday(analyser.language)))
    # Word 0 is the empty one of the function words.
    return Stream(
        language=analyser.language,
        fields=fields,
        surfaces=tuple(surfaces),
        units=tuple(units),
        words=tuple(words[1:]),
        labels=tuple(spellings.of_words(word_of_form)[1:]),
        everyday=everyday[1:],
        surface=surface_of_form.take(cut.tokens),
        unit=unit,
        word=(word_of_form - 1).take(cut.tokens),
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
