"""Papers as weighted words and compounds of both languages. A field that one language lacks is translated."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import block_array, block_diag, eye_array, hstack
from scipy.special import expit

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    column_counts,
    numbered,
    saturated,
    scale_columns,
    tally,
    unit_rows,
)
from osusume_gen.lexicon import Translations
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language
from osusume_gen.text import Stream, Tokens

FIELD_WEIGHTS = (3.0, 1.0, 2.0)
_SATURATION = 2.0
_RARITY = 0.7
_COMPOUND_WEIGHT = 0.7
_PART_WEIGHT = 0.5
_PART_LENGTH = 5
_ACADEMIC_WEIGHT = 0.4


@dataclass(frozen=True)
class _Uses:
    """Every use of a word or compound in one language."""

    stream: Stream
    token: Ints
    entry: Ints
    """Numbered through Japanese words, Japanese phrases, English words and English phrases."""
    untranslated: Bools
    """Whether the paper lacks this field in the other language."""


class Features:
    """Words, compounds, and the heads and tails of words. Those that only one paper has match nothing, and go."""

    def __init__(self, tokens: Tokens, translations: Translations, termhood: dict[Language, Floats]) -> None:
        self.papers = len(tokens)
        self._uses = [_uses(tokens, language) for language in LANGUAGES]
        self._translation = _translation(tokens, translations)
        parts = block_diag([_parts(tokens[language]) for language in LANGUAGES])
        spread = hstack([eye_array(parts.shape[0]), parts], format="csr", dtype=np.float32)
        counts = self._entries([uses.stream.row[uses.token] for uses in self._uses], self.papers) @ spread
        papers = np.bincount(counts.indices, np.minimum(counts.data, 1), counts.shape[1])
        kept = np.flatnonzero(papers > 1)
        self._spread = spread[:, kept]
        self.counts: Sparse = counts[:, kept]
        """Papers by features."""

        self.technicality = self.values(
            np.concatenate([_technicality(tokens[one], termhood[one]) for one in LANGUAGES])
        )
        """For each feature, the log of the weight that it gets for being a technical word or a likely term."""
        by_kind = self.values(np.concatenate([_kind_weights(tokens[one]) for one in LANGUAGES]))
        by_kind[kept >= parts.shape[0]] *= _PART_WEIGHT
        rarity = np.log((self.papers + 1) / (papers[kept] + 0.5)) ** _RARITY
        self._weights = (by_kind * rarity * np.exp(self.technicality)).astype(np.float32)

    def counts_with(self, emphasis: dict[Language, Floats]) -> Sparse:
        """Papers by features, with a factor for each token."""
        rows = [uses.stream.row[uses.token] for uses in self._uses]
        return self._entries(rows, self.papers, emphasis) @ self._spread

    def counts_by_sentence(self) -> tuple[Sparse, Ints]:
        """Sentences by features, and each sentence's paper."""
        sentences, papers = [], np.zeros(0, np.int32)
        for uses in self._uses:
            sentences.append(len(papers) + uses.stream.sentence[uses.token])
            papers = np.append(papers, uses.stream.row[np.diff(uses.stream.sentence, prepend=-1) > 0])
        return self._entries(sentences, len(papers)) @ self._spread, papers

    def values(self, of_entries: Floats) -> Floats:
        """For each feature, the value of its word or phrase, or the mean of its words'."""
        return np.asarray(of_entries @ self._spread / np.maximum(column_counts(self._spread), 1))

    def vectors(self, counts: Sparse, emphasis: Floats | float = 1.0) -> Sparse:
        """Rows of length 1."""
        return unit_rows(scale_columns(saturated(counts, _SATURATION), self._weights * emphasis))

    def _entries(
        self, rows: list[Ints], height: int, emphasis: dict[Language, Floats] | None = None
    ) -> Sparse:
        fields = np.concatenate([uses.stream.field[uses.token] for uses in self._uses])
        weight = np.array(FIELD_WEIGHTS, np.float32)[fields]
        if emphasis is not None:
            weight *= np.concatenate([emphasis[uses.stream.language][uses.token] for uses in self._uses])
        row, shape = np.concatenate(rows), (height, self._translation.shape[0])
        entry = np.concatenate([uses.entry for uses in self._uses])
        counts = tally(row, entry, shape, weight)
        if self._translation.nnz:
            lone = np.concatenate([uses.untranslated for uses in self._uses])
            counts += tally(row[lone], entry[lone], shape, weight[lone]) @ self._translation
        return counts


def _width(stream: Stream) -> int:
    return len(stream.words) + len(stream.phrases)


def _uses(tokens: Tokens, language: Language) -> _Uses:
    stream, first = tokens[language], _width(tokens.ja) if language == "en" else 0
    words = np.flatnonzero(stream.word >= 0).astype(np.int32)
    compounds = _is_compound(stream)[stream.phrases.phrase]
    token = np.concatenate([words, stream.phrases.start[compounds]])
    entry = np.concatenate([stream.word[words], len(stream.words) + stream.phrases.phrase[compounds]])
    lacking = np.repeat(np.diff(tokens[OTHER_LANGUAGE[language]].offsets) == 0, np.diff(stream.offsets))
    return _Uses(stream, token, first + entry, lacking[token])


def _is_compound(stream: Stream) -> Bools:
    return (stream.phrases.length > 1) & ~stream.is_stock_phrase


def _technicality(stream: Stream, termhood: Floats) -> Floats:
    return np.concatenate(
        [-0.08 * (stream.everyday - 3.5), 0.6 * np.log(2 * expit(np.maximum(termhood, -4) / 2 + 1))]
    )


def _kind_weights(stream: Stream) -> Floats:
    words = np.ones(len(stream.words))
    words[stream.word[stream.is_academic & (stream.word >= 0)]] = _ACADEMIC_WEIGHT
    return np.append(words, np.full(len(stream.phrases), _COMPOUND_WEIGHT))


def _parts(stream: Stream) -> Sparse:
    """Entries by the heads and tails that words share, as "supervised" and "unsupervised" do, or 名詞 and 動詞."""
    ends = []
    for word in stream.words:
        size = 1 if "一" <= word[0] <= "鿿" else _PART_LENGTH
        ends += [word[:size], " " + word[-size:]]
    distinct, parts = numbered(ends)
    words = np.arange(len(parts)) // 2
    shared = np.bincount(parts)[parts] > 1
    return tally(words[shared], parts[shared], (_width(stream), len(distinct)))


def _translation(tokens: Tokens, translations: Translations) -> Sparse:
    """Entries by entries."""

    def from_(source: Language) -> Sparse:
        target, best = tokens[OTHER_LANGUAGE[source]], translations.phrases[source]
        phrases = best.matrix(len(target.phrases) + len(translations.borrowed[target.language]))
        compounds = scale_columns(phrases[:, : len(target.phrases)], _is_compound(target))
        return block_diag([translations.words[source], compounds], format="csr")

    return block_array([[None, from_("ja")], [from_("en"), None]], format="csr", dtype=np.float32)
