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
from osusume_gen.text.phrases import LONGEST_PHRASE, find_phrases, run_lengths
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
    return Tokens(_stream(cuts.ja, fields, japanese, names), _stream(cuts.en, fields, ENGLISH, names))


def _cut(papers: Sequence[Paper], layout: Layout, settings: TextSettings, jobs: int) -> Cuts:
    japanese = japanese_analyser(settings.user_dictionary)
    # Regular expressions hold the GIL, so English has one thread.
    return Cuts(cut_papers(papers, japanese, jobs, layout), cut_papers(papers, ENGLISH, 1, layout))


def _stream(cut: Cut, fields: tuple[str, ...], analyser: Analyser, names: Sequence[str]) -> Stream:
    surfaces, surface_of_form = numbered([form.surface for form in cut.forms])
    units, unit_of_form = numbered([form.unit for form in cut.forms])
    words, word_of_form = numbered([form.word for form in cut.forms])
    # A section is running text, and so is read as an abstract is.
    read_as = np.array([FIELDS.index(name) if name in FIELDS else ABSTRACT for name in fields], np.int8)
    field = np.repeat(np.resize(read_as, len(cut.offsets) - 1), np.diff(cut.offsets))
    unit, role = unit_of_form[cut.tokens], analyser.settle_roles(cut.forms, cut.tokens)

    wholes = _keyword_lengths(cut.tokens, field)
    spans = {name: span for name in names if (span := _first_use(name, analyser, units, unit))}
    phrases = find_phrases(unit, [run_lengths(role), wholes], spans.values())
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
        named={name: phrases.at(span) for name, span in spans.items()},
    )


def _keyword_lengths(tokens: Ints, field: Ints) -> Ints:
    """For the first token of each keyword, the keyword's length; elsewhere 0."""
    ends = np.flatnonzero(tokens == 0)
    starts = np.append(0, ends + 1)[:-1]
    lengths = np.zeros(len(tokens), np.int32)
    lengths[starts] = np.where(field[starts] == KEYWORDS, ends - starts, 0)
    return lengths


def _first_use(name: str, analyser: Analyser, units: list[str], unit: Ints) -> range | None:
    wanted = [form.unit for piece in analyser.cut(name.strip()) for form in analyser.forms_of(piece)]
    if not 0 < len(wanted) <= LONGEST_PHRASE or any(one not in units for one in wanted):
        return None
    starts = np.flatnonzero(unit == units.index(wanted[0]))
    for place, one in enumerate(wanted):
        starts = starts[unit[starts + place] == units.index(one)]
    return range(starts[0], starts[0] + len(wanted)) if len(starts) else None
