"""The text stage: papers in, a stream of tokens for each language out."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from msgspec import Struct

from osusume_gen.arrays import Floats, Ints, best_in_groups, spread
from osusume_gen.papers import Corpus, Language, Paper
from osusume_gen.parallel import batches, thread_map
from osusume_gen.text import english, japanese
from osusume_gen.text.forms import BOUNDARY, Form, Role
from osusume_gen.text.phrases import LONGEST_PHRASE, Phrases, find_phrases, run_lengths
from osusume_gen.text.stream import FIELDS, KEYWORDS, TITLE, Stream

Key = TypeVar("Key", bound=Hashable)

_PAPERS_A_BATCH = 250
# Titles, keywords and a sentence's first word are often capitalised, so their spelling counts for less.
_SPELLING_WEIGHTS = np.array([0.05, 1.0, 0.3], np.float32)


class TextSettings(Struct, frozen=True, forbid_unknown_fields=True):
    user_dictionary: str | None = None
    """A compiled Sudachi user dictionary."""


@dataclass(frozen=True)
class Tokens:
    ja: Stream
    en: Stream

    def __len__(self) -> int:
        return self.ja.papers

    def __getitem__(self, language: Language) -> Stream:
        return self.ja if language == "ja" else self.en


def tokenize(corpus: Corpus, settings: TextSettings, *, jobs: int = 1) -> Tokens:
    analyser = japanese.JapaneseAnalyser(settings.user_dictionary)
    ja = _cut(corpus.papers, "ja", analyser.cut, analyser.forms_of, jobs)
    en = _cut(corpus.papers, "en", english.cut, english.forms_of, 1)  # Regular expressions hold the GIL.
    return Tokens(_stream("ja", *ja, japanese.settle_roles), _stream("en", *en, english.settle_roles))


def _numbered(keys: Sequence[Key], first: Iterable[Key] = ()) -> tuple[list[Key], Ints]:
    """The distinct keys in order of appearance, and each key's number among them."""
    distinct = list(dict.fromkeys(chain(first, keys)))
    number = dict(zip(distinct, range(len(distinct)), strict=True))
    return distinct, np.fromiter(map(number.__getitem__, keys), np.int32, len(keys))


def _cut(
    papers: Sequence[Paper],
    language: Language,
    cut: Callable[[str], list[Any]],
    forms_of: Callable[[Any], list[Form]],
    jobs: int,
) -> tuple[list[Form], Ints, Ints]:
    """The distinct forms, each token's form, and the offsets of the fields."""

    def cut_batch(rows: slice) -> tuple[list[Any], Ints, list[int]]:
        pieces: list[Any] = []
        sizes = []
        for paper in papers[rows]:
            fields = (
                [paper.title.get(language)],
                [paper.abstract.get(language)],
                paper.keywords.get(language, ()),
            )
            for texts in fields:
                before = len(pieces)
                for text in filter(None, texts):
                    pieces += cut(text)
                    pieces.append(None)
                sizes.append(len(pieces) - before)
        return *_numbered(pieces), sizes

    parts = thread_map(cut_batch, batches(len(papers), _PAPERS_A_BATCH), jobs)
    distinct, numbers = _numbered([piece for own, _, _ in parts for piece in own], first=[None])
    firsts = np.cumsum([0, *(len(own) for own, _, _ in parts)])
    pieces = np.concatenate(
        [numbers[:0], *(numbers[first + part[1]] for first, part in zip(firsts, parts, strict=False))]
    )
    expansions = [[BOUNDARY], *map(forms_of, distinct[1:])]
    forms, expanded = _numbered(list(chain.from_iterable(expansions)))
    widths = np.array([len(expansion) for expansion in expansions])
    tokens = expanded[spread((np.cumsum(widths) - widths)[pieces], widths[pieces])]
    piece_offsets = np.cumsum([0, *(size for _, _, sizes in parts for size in sizes)])
    return forms, tokens, np.append(0, np.cumsum(widths[pieces]))[piece_offsets]


def _stream(
    language: Language,
    forms: list[Form],
    tokens: Ints,
    offsets: Ints,
    settle_roles: Callable[[list[Form], Ints], Ints],
) -> Stream:
    surfaces, surface = _numbered([form.surface for form in forms])
    units, unit = _numbered([form.unit for form in forms])
    words, word = _numbered([form.word for form in forms], first=[""])
    spellings, spelling = _numbered([form.surface.strip().lstrip("-‐‑－") for form in forms])
    field = np.repeat(np.arange(len(offsets) - 1) % len(FIELDS), np.diff(offsets)).astype(np.int8)
    role = settle_roles(forms, tokens)
    weight = _SPELLING_WEIGHTS[np.where(np.roll(role, 1) == Role.ENDS_SENTENCE, TITLE, field)]
    phrases = find_phrases(unit[tokens], run_lengths(role), _keyword_lengths(tokens, field))

    labelled = _commonest(word, spelling, np.bincount(tokens, weight, len(forms)))[1:]
    is_plural = np.array(
        [language == "en" and not form.surface.lower().endswith(form.unit) for form in forms]
    )
    return Stream(
        language=language,
        surfaces=tuple(surfaces),
        units=tuple(units),
        words=tuple(words[1:]),
        labels=tuple(spellings[number] for number in spelling[labelled]),
        surface=surface[tokens],
        unit=unit[tokens],
        word=word[tokens] - 1,
        role=role,
        offsets=offsets,
        phrases=phrases,
        spelt_at=_best_spellings(phrases, spelling[tokens], weight * np.where(is_plural, 0.2, 1)[tokens]),
    )


def _keyword_lengths(tokens: Ints, field: Ints) -> Ints:
    """For the first token of each keyword, the keyword's length; elsewhere 0."""
    ends = np.flatnonzero(tokens == 0)
    starts = np.append(0, ends + 1)[:-1]
    lengths = np.zeros(len(tokens), np.int32)
    lengths[starts] = np.where(field[starts] == KEYWORDS, ends - starts, 0)
    return lengths


def _best_spellings(phrases: Phrases, spelling: Ints, weight: Floats) -> Ints:
    start, phrase = phrases.start[phrases.alone], phrases.phrase[phrases.alone]
    length = phrases.length[phrase]
    digest = np.zeros(len(start), np.int64)
    for place in range(LONGEST_PHRASE):
        inside = np.flatnonzero(length > place)
        digest[inside] = (digest[inside] * 1_000_003 + spelling[start[inside] + place]) % (1 << 31)
    return start[_commonest(phrase, digest, weight[start + length - 1])]


def _commonest(group: Ints, value: Ints, weight: Floats) -> Ints:
    """For each group, in order, the place of an entry that has the group's heaviest value."""
    _, places, kind = np.unique(group.astype(np.int64) << 31 | value, return_index=True, return_inverse=True)
    return places[best_in_groups(group[places], np.bincount(kind, weight), 1)]
