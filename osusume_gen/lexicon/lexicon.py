"""The lexicon stage. A lexicon names words by their text, so it holds for other collections too."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from osusume_gen.arrays import Ints, Sparse, column_counts
from osusume_gen.lexicon.compounds import align_compounds
from osusume_gen.lexicon.words import align_words
from osusume_gen.papers import Language
from osusume_gen.text import Stream, Tokens


@dataclass(frozen=True)
class Table:
    """The fields' names are part of the saved model's format."""

    keys: dict[Language, tuple[str, ...]]
    weights: Sparse
    """A matrix of the Japanese keys by the English keys."""


@dataclass(frozen=True)
class Lexicon:
    words: Table
    """Its weights count how often one word translated the other."""
    phrases: Table
    """Its weights are confidences, from 0 to 1."""
    spellings: dict[Language, tuple[str, ...]]
    """The spelling of each key of `phrases`. It is empty where only training-only papers have it, so none shows."""


def learn_lexicon(tokens: Tokens, published: int | None = None, *, jobs: int = 1) -> Lexicon:
    """Any papers after the first `published` are for training only."""

    def spell(stream: Stream, used: Ints) -> list[str]:
        is_published = column_counts(stream.phrase_bag()[:published]) > 0
        return [stream.phrase_text(phrase) if is_published[phrase] else "" for phrase in used]

    word_counts = align_words(tokens)
    confidence = align_compounds(tokens, word_counts, jobs)
    words = _table(tokens, word_counts, lambda stream, used: [stream.words[word] for word in used])
    spellings = _table(tokens, confidence, spell)
    return Lexicon(words, _table(tokens, confidence, Stream.phrase_keys), spellings.keys)


def respelt(lexicon: Lexicon, tokens: Tokens) -> Lexicon:
    """With the spellings of this text, and none for a phrase that it does not have."""
    spellings = {
        language: tuple(
            tokens[language].phrase_text(phrase) if phrase >= 0 else ""
            for phrase in tokens[language].find(keys).tolist()
        )
        for language, keys in lexicon.phrases.keys.items()
    }
    return replace(lexicon, spellings=spellings)


def _table(tokens: Tokens, weights: Sparse, names: Callable[[Stream, Ints], Sequence[str]]) -> Table:
    rows, columns = np.flatnonzero(np.diff(weights.indptr)), np.flatnonzero(column_counts(weights))
    keys: dict[Language, tuple[str, ...]] = {
        "ja": tuple(names(tokens.ja, rows)),
        "en": tuple(names(tokens.en, columns)),
    }
    return Table(keys, weights[rows][:, columns])
