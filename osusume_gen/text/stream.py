"""All of a collection's text in one language, as one array of tokens."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from osusume_gen.arrays import Bools, Ints, Sparse, tally
from osusume_gen.papers import Language
from osusume_gen.text.common_words import ACADEMIC_WORDS
from osusume_gen.text.forms import Role
from osusume_gen.text.phrases import LONGEST_PHRASE, Phrases

Field: TypeAlias = Literal["title", "abstract", "keywords"]
FIELDS: tuple[Field, ...] = ("title", "abstract", "keywords")
TITLE, ABSTRACT, KEYWORDS = range(len(FIELDS))


@dataclass(frozen=True)
class Stream:
    language: Language
    surfaces: tuple[str, ...]
    units: tuple[str, ...]
    words: tuple[str, ...]
    """Content words, normalised or stemmed: the key that holds across collections."""
    labels: tuple[str, ...]
    """Each word's commonest spelling."""
    surface: Ints
    """For each token, as are the next three."""
    unit: Ints
    word: Ints
    """-1 where the token is no content word."""
    role: Ints
    offsets: Ints
    """Where each field of each paper starts. Each title, abstract and keyword ends with an empty token."""
    phrases: Phrases
    spelt_at: Ints
    """For each phrase, the first token of an occurrence in its best spelling."""

    @property
    def papers(self) -> int:
        return len(self.offsets) // len(FIELDS)

    @cached_property
    def row(self) -> Ints:
        """Each token's paper."""
        return np.repeat(np.arange(self.papers, dtype=np.int32), np.diff(self.offsets[:: len(FIELDS)]))

    @cached_property
    def field(self) -> Ints:
        """Each token's place in FIELDS."""
        return np.repeat(np.tile(np.arange(len(FIELDS), dtype=np.int8), self.papers), np.diff(self.offsets))

    @cached_property
    def sentence(self) -> Ints:
        """Each token's sentence, counted through the whole stream."""
        ends = self.role == Role.ENDS_SENTENCE
        return np.cumsum(ends, dtype=np.int32) - ends

    def has(self, field: Field) -> Bools:
        """Which papers have this field in this language."""
        return np.diff(self.offsets)[FIELDS.index(field) :: len(FIELDS)] > 0

    def bag(self, field: Field) -> Sparse:
        """Papers by words."""
        counted = (self.field == FIELDS.index(field)) & (self.word >= 0)
        return tally(self.row[counted], self.word[counted], (self.papers, len(self.words)))

    def phrase_bag(self, weights: tuple[float, float, float], only: Bools | slice = slice(None)) -> Sparse:
        """Papers by phrases: the occurrences that `only` picks, each with its field's weight."""
        start = self.phrases.start[only]
        weight = np.array(weights, np.float32)[self.field[start]]
        return tally(self.row[start], self.phrases.phrase[only], (self.papers, len(self.phrases)), weight)

    def is_unit(self, *units: str) -> Bools:
        """Which tokens are one of these units."""
        wanted = set(units)
        return np.array([unit in wanted for unit in self.units], bool)[self.unit]

    def text(self, start: int, end: int) -> str:
        return "".join([self.surfaces[surface] for surface in self.surface[start:end].tolist()])

    def phrase_tokens(self, values: Ints, padding: int) -> Ints:
        """Phrases by places: for each token of each phrase, its entry in `values`."""
        places = np.arange(LONGEST_PHRASE, dtype=np.int32)
        inside = places < self.phrases.length[:, None]
        return np.where(inside, values[np.where(inside, self.spelt_at[:, None] + places, 0)], padding)

    def phrase_key(self, phrase: int) -> str:
        """The same for each spelling of a phrase, in any collection."""
        start = self.spelt_at[phrase]
        units = self.unit[start : start + self.phrases.length[phrase]].tolist()
        return ("" if self.language == "ja" else " ").join([self.units[unit] for unit in units])

    def phrase_text(self, phrase: int) -> str:
        """The phrase as it would be written within a sentence."""
        start = self.spelt_at[phrase]
        span = slice(start, start + self.phrases.length[phrase])
        parts = [self.surfaces[surface] for surface in self.surface[span].tolist()]
        if self.language == "en":
            words = self.word[span].tolist()
            parts = [self._uncapitalised(part, word) for part, word in zip(parts, words, strict=True)]
        return " ".join("".join(parts).split()).lstrip("-")

    def _uncapitalised(self, surface: str, word: int) -> str:
        is_name = word >= 0 and not self.labels[word].islower()
        return surface if is_name or not surface.istitle() else surface.lower()

    @cached_property
    def is_stock_phrase(self) -> Bools:
        """Which phrases hold nothing but the words of all academic writing."""
        specific = np.array([unit not in ACADEMIC_WORDS for unit in self.units], bool)[self.unit] & (
            self.word >= 0
        )
        return ~self.phrase_tokens(specific.astype(np.int8), 0).any(axis=1)
