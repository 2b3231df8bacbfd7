"""One numbering for the phrases of both languages, in which a phrase and its translation are the same concept."""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Ints, entry_rows
from osusume_gen.lexicon import CONFIDENT, Translations
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language
from osusume_gen.terms import Terms
from osusume_gen.text import Stream, Tokens


@dataclass(frozen=True)
class Concepts:
    of_phrase: dict[Language, Ints]
    """The concept of each phrase."""
    phrase: dict[Language, Ints]
    """For each concept, its phrase as `Translations.text` numbers them, or -1 where it has none in the language."""
    marks: Ints
    """For each concept, a bit for each of its words and one for the basic term that it spells.

    They keep a reason from naming both "parsing" and "chart parsing", or both "question answering" and "QA".
    """

    def __len__(self) -> int:
        return len(self.marks)

    def is_numbered_like(self, other: "Concepts") -> bool:
        return all(np.array_equal(self.of_phrase[one], other.of_phrase[one]) for one in LANGUAGES)


def pair_phrases(tokens: Tokens, translations: Translations, terms: Terms | None = None) -> Concepts:
    """Two phrases are one concept where each is the other's best translation. Only reasons need `terms`."""
    sizes = {language: len(tokens[language].phrases) for language in LANGUAGES}
    best = {}
    for language in LANGUAGES:
        choices = translations.phrases[language]
        best[language] = np.where(choices.scores[:, 0] >= CONFIDENT, choices.columns[:, 0], -1)
    of_phrase: dict[Language, Ints] = {
        "ja": np.arange(sizes["ja"], dtype=np.int32),
        "en": sizes["ja"] + np.arange(sizes["en"], dtype=np.int32),
    }
    japanese = np.flatnonzero((best["ja"] >= 0) & (best["ja"] < sizes["en"]))
    japanese = japanese[best["en"][best["ja"][japanese]] == japanese]
    of_phrase["en"][best["ja"][japanese]] = japanese

    count = sum(sizes.values())
    phrase: dict[Language, Ints] = {language: np.full(count, -1, np.int32) for language in LANGUAGES}
    marks = np.zeros(count, np.uint64)
    for language in LANGUAGES:
        phrase[OTHER_LANGUAGE[language]][of_phrase[language]] = best[language]
        marks[of_phrase[language]] |= _marks(tokens[language], terms.term_of[language] if terms else None)
    for language in LANGUAGES:
        phrase[language][of_phrase[language]] = np.arange(sizes[language])
    return Concepts(of_phrase, phrase, np.maximum(marks, np.uint64(1)))


def _marks(stream: Stream, term_of: Ints | None) -> Ints:
    words = stream.phrase_words
    marks = np.zeros(words.shape[0], np.uint64) if term_of is None else _bits(term_of) * (term_of >= 0)
    np.bitwise_or.at(marks, entry_rows(words), _bits(words.indices))
    return marks


def _bits(numbers: Ints) -> Ints:
    return np.uint64(1) << (numbers % 64).astype(np.uint64)
