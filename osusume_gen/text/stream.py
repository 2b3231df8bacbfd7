"""All of a collection's text in one language, as one array of tokens."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from osusume_gen.arrays import Bools, Floats, Ints, Sparse, spread, starts_of, tally, totals
from osusume_gen.papers import Language
from osusume_gen.text.common_words import ACADEMIC_WORDS, GENERAL_WORDS
from osusume_gen.text.forms import Role, bare
from osusume_gen.text.phrases import Phrases, Spans

Value = TypeVar("Value", bound=np.generic)
Field: TypeAlias = Literal["title", "abstract", "keywords"]
FIELDS: tuple[Field, ...] = ("title", "abstract", "keywords")
"""The fields of the main stream. The bodies' stream has the kinds of section instead."""
TITLE, ABSTRACT, KEYWORDS = range(len(FIELDS))
FieldWeights: TypeAlias = Mapping[str, float]
"""A weight for each field, by its name. A field that is left out does not count."""


def in_field_order(weights: FieldWeights, fields: Sequence[str] = FIELDS) -> Floats:
    """The weights as an array in the order of `fields`. A name that is no field is an error."""
    ordered = np.zeros(len(fields), np.float32)
    ordered[[fields.index(name) for name in weights]] = list(weights.values())
    return ordered


@dataclass(frozen=True)
class Stream:
    """Paper follows paper, and within a paper field follows field. A token is known by its place in that order.

    `surfaces`, `units` and `words` are three vocabularies, as in `Form`. The arrays `surface`, `unit` and `word`
    give each token's number in them.
    """

    language: Language
    fields: tuple[str, ...]
    surfaces: tuple[str, ...]
    units: tuple[str, ...]
    words: tuple[str, ...]
    """The content words, normalised or stemmed. A word is spelt the same here in every collection."""
    labels: tuple[str, ...]
    """For each word, its commonest spelling."""
    everyday: Floats
    """For each word, log10 of its uses in a billion words of everyday text: from 2 (unheard of) to about 7."""
    surface: Ints
    unit: Ints
    word: Ints
    """It is -1 where the token is no content word."""
    role: Ints
    """For each token, bits of `Role`."""
    offsets: Ints
    """The first token of each field of each paper, and then the number of tokens.

    Each text, such as a title or a keyword, ends with an empty token.
    """
    phrases: Phrases
    spelt_at: Ints
    """For each phrase, the first token of an occurrence in its best spelling."""
    named: dict[str, int]
    """The phrase of each name that `with_names` was given, if this language's text has it."""

    @property
    def papers(self) -> int:
        return len(self.offsets) // len(self.fields)

    @property
    def phrase_spans(self) -> Spans:
        """For each phrase, the tokens of an occurrence in its best spelling."""
        return Spans(self.spelt_at, self.phrases.length)

    @cached_property
    def row(self) -> Ints:
        """Each token's paper."""
        return np.repeat(np.arange(self.papers, dtype=np.int32), np.diff(self.offsets[:: len(self.fields)]))

    @cached_property
    def field(self) -> Ints:
        """Each token's place in `fields`."""
        return np.repeat(
            np.tile(np.arange(len(self.fields), dtype=np.int8), self.papers), np.diff(self.offsets)
        )

    @cached_property
    def sentence(self) -> Ints:
        """Each token's sentence, counted through the whole stream."""
        ends = self.role == Role.ENDS_SENTENCE
        return np.asarray(np.cumsum(ends, dtype=np.int32) - ends)

    @cached_property
    def word_counts(self) -> Ints:
        """How many tokens each word has."""
        return np.bincount(self.word + 1, minlength=len(self.words) + 1)[1:]

    def places(self) -> Floats:
        """How far into its field each token is, from 0 to 1."""
        sizes = np.diff(self.offsets)
        passed = np.arange(len(self.word), dtype=np.int32) - np.repeat(
            self.offsets[:-1].astype(np.int32), sizes
        )
        return np.asarray(passed / np.repeat(sizes.astype(np.float32), sizes), np.float32)

    def has(self, field: str) -> Bools:
        """Which papers have this field in this language."""
        return np.diff(self.offsets)[self.fields.index(field) :: len(self.fields)] > 0

    def bag(self, field: str) -> Sparse:
        """A matrix of papers by words: how often this field has each word."""
        counted = np.flatnonzero((self.field == self.fields.index(field)) & (self.word >= 0))
        return tally(self.row[counted], self.word[counted], (self.papers, len(self.words)))

    def in_rows(self, rows: Ints, papers: int) -> "Stream":
        """The same text, with its papers at these ascending rows of a larger collection."""
        sizes = np.zeros((papers, len(self.fields)), np.int32)
        sizes[rows] = np.diff(self.offsets).reshape(-1, len(self.fields))
        return replace(self, offsets=np.append(np.int32(0), np.cumsum(sizes, dtype=np.int32)))

    def weights_at(self, tokens: Ints, weights: FieldWeights) -> Floats:
        """The weight of each of these tokens' fields."""
        return in_field_order(weights, self.fields).take(self.field.take(tokens))

    def phrase_bag(self, weights: FieldWeights | None = None, only: Bools | None = None) -> Sparse:
        """A matrix of papers by phrases. Each occurrence adds its field's weight, or 1 where none are given.

        `only` says of each occurrence whether it counts.
        """
        start, phrase = self.phrases.start, self.phrases.phrase
        if only is not None:
            start, phrase = start.compress(only), phrase.compress(only)
        weight = None if weights is None else self.weights_at(start, weights)
        return tally(self.row.take(start), phrase, (self.papers, len(self.phrases)), weight)

    def keyword_bag(self) -> Sparse:
        """A matrix of papers by phrases, with 1 for each of the authors' keywords."""
        ends = self.role == Role.ENDS_SENTENCE
        is_whole_text = ends.take(self.phrases.start - 1) & ends.take(self.phrases.end)
        return self.phrase_bag({"keywords": 1}, is_whole_text).sign()

    def by_unit(self, describe: Callable[[str], object], kind: type[Value]) -> NDArray[Value]:
        """For each token, what `describe` says of its unit."""
        return np.take(np.fromiter(map(describe, self.units), kind, len(self.units)), self.unit)

    def is_unit(self, *units: str) -> Bools:
        """Which tokens are one of these units."""
        is_wanted = np.zeros(len(self.units), bool)
        is_wanted[[self._unit_numbers[unit] for unit in units if unit in self._unit_numbers]] = True
        return np.take(is_wanted, self.unit)

    @cached_property
    def _unit_numbers(self) -> dict[str, int]:
        return dict(zip(self.units, range(len(self.units)), strict=True))

    def text(self, start: int, end: int) -> str:
        return "".join([self.surfaces[surface] for surface in self.surface[start:end].tolist()])

    def phrase_sums(self, values: Floats | Ints | Bools) -> Floats:
        """For each phrase, the sum of its tokens' values."""
        phrases, tokens = self._phrase_tokens
        return totals(phrases, values.take(tokens), len(self.phrases))

    @cached_property
    def _phrase_tokens(self) -> tuple[Ints, Ints]:
        lengths = self.phrases.length
        return np.repeat(np.arange(len(lengths), dtype=np.int32), lengths), spread(self.spelt_at, lengths)

    @cached_property
    def phrase_words(self) -> Sparse:
        """A matrix of phrases by words: how often each phrase has each content word."""
        phrases, tokens = self._phrase_tokens
        words = self.word[tokens]
        return tally(phrases[words >= 0], words[words >= 0], (len(self.phrases), len(self.words)))

    def phrase_keys(self, phrases: Ints) -> list[str]:
        """Each phrase's units, joined by spaces. This key is the same for every spelling, in any collection."""
        lengths = self.phrases.length[phrases]
        numbers = self.unit[spread(self.spelt_at[phrases], lengths)]
        units = list(map(self.units.__getitem__, numbers.tolist()))
        return [" ".join(units[start:end]) for start, end in pairwise(starts_of(lengths).tolist())]

    def find(self, keys: Sequence[str]) -> Ints:
        """The phrase that has each key, or -1."""
        used = self.is_unit(*{unit for key in keys for unit in key.split(" ")})
        possible = np.flatnonzero(self.phrase_sums(~used) == 0)
        number = dict(zip(self.phrase_keys(possible), possible.tolist(), strict=True))
        return np.array([number.get(key, -1) for key in keys], np.int32)

    def phrase_text(self, phrase: int) -> str:
        """The phrase as it would be written within a sentence.

        If it cannot be told whether one of its capitals marks a name, all stay as their author wrote them.
        """
        start = self.spelt_at[phrase]
        surfaces = self.surface[start : start + self.phrases.length[phrase]].tolist()
        words = [self._within_sentence[surface] for surface in surfaces]
        text = "".join(words) if all(words) else self.text(start, start + len(surfaces))
        return bare(" ".join(text.split()))

    @cached_property
    def _within_sentence(self) -> Sequence[str]:
        """Each surface, with no capital unless it is a name. It is empty where that is in doubt."""
        if self.language == "ja":
            return self.surfaces
        has_capital = np.array([surface.istitle() for surface in self.surfaces], bool)[self.surface]
        # A capital shows a name only where the words around it have none, and the sentence does not start.
        before, after = np.roll(has_capital | (self.role == Role.ENDS_SENTENCE), 1), np.roll(has_capital, -1)
        is_name = totals(
            self.word + 1, has_capital & ~before & ~after & (self.field != TITLE), len(self.words) + 1
        )
        word_of = np.zeros(len(self.surfaces), np.int32)
        word_of[self.surface] = self.word + 1
        is_common = np.array([True, *map(str.islower, self.labels)])[word_of]
        return [
            surface if not surface.istitle() else surface.lower() if common else surface if name else ""
            for surface, common, name in zip(
                self.surfaces, is_common.tolist(), is_name[word_of].tolist(), strict=True
            )
        ]

    @cached_property
    def is_academic(self) -> Bools:
        """Which tokens are the words of all academic writing."""
        return self.is_unit(*ACADEMIC_WORDS)

    @cached_property
    def is_stock_phrase(self) -> Bools:
        """Which phrases hold no other content word, or only one as general as 解析 or "model"."""
        specific = ~self.is_academic & (self.word >= 0)
        general = self.phrase_sums(specific & self.is_unit(*GENERAL_WORDS))
        return np.asarray(self.phrase_sums(specific) <= np.minimum(general, 1))
