"""Papers as weighted words and compounds of both languages. A field that one language lacks is translated."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import block_array, block_diag

from osusume_gen.arrays import Bools, Floats, Ints, Sparse, scale_columns, tally, unit_rows, with_values
from osusume_gen.lexicon import Translations
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language
from osusume_gen.text import Stream, Tokens

FIELD_WEIGHTS = (3.0, 1.0, 2.0)
_SATURATION = 2.0
_COMPOUND_WEIGHT = 0.7
_RARITY = 0.7
_BURST = 0.4


@dataclass(frozen=True)
class Uses:
    """Every use of a word or compound in one language."""

    stream: Stream
    token: Ints
    feature: Ints
    compounds: Bools
    """Which of the stream's phrase occurrences these are. They come after the words."""
    untranslated: Bools
    """Whether the paper lacks this field in the other language."""


class Features:
    """The columns are Japanese words, Japanese compounds, English words and English compounds.

    Those that only one paper has are left out, as they match nothing.
    """

    def __init__(self, tokens: Tokens, translations: Translations) -> None:
        self.papers = len(tokens)
        self.uses = [_uses(tokens, language) for language in LANGUAGES]
        self._translation = _translation(tokens, translations)
        self._kept: Ints | slice = slice(None)
        counts = self.counts()
        papers = np.bincount(counts.indices, np.minimum(counts.data, 1), counts.shape[1])
        self._kept = np.flatnonzero(papers > 1)
        is_word = np.concatenate(
            [np.arange(_width(tokens[one])) < len(tokens[one].words) for one in LANGUAGES]
        )
        self.weights = (_rarity(counts, papers) * np.where(is_word, 1, _COMPOUND_WEIGHT))[self._kept].astype(
            np.float32
        )

    def counts(self, emphasis: list[Floats] | None = None) -> Sparse:
        """Papers by features. `emphasis` has a factor for each of each language's uses."""
        return self._tally([uses.stream.row[uses.token] for uses in self.uses], self.papers, emphasis)

    def counts_by_sentence(self) -> tuple[Sparse, Ints]:
        """Sentences by features, and each sentence's paper."""
        sentences, papers = [], np.zeros(0, np.int32)
        for uses in self.uses:
            sentences.append(len(papers) + uses.stream.sentence[uses.token])
            papers = np.append(papers, uses.stream.row[np.diff(uses.stream.sentence, prepend=-1) > 0])
        return self._tally(sentences, len(papers), None), papers

    def vectors(self, counts: Sparse) -> Sparse:
        """Rows of length 1, in which repeats count for less and less, as in BM25."""
        return unit_rows(
            scale_columns(with_values(counts, counts.data / (counts.data + _SATURATION)), self.weights)
        )

    def _tally(self, rows: list[Ints], height: int, emphasis: list[Floats] | None) -> Sparse:
        weight = np.array(FIELD_WEIGHTS, np.float32)[
            np.concatenate([uses.stream.field[uses.token] for uses in self.uses])
        ]
        if emphasis is not None:
            weight *= np.concatenate(emphasis)
        row, shape = np.concatenate(rows), (height, self._translation.shape[0])
        feature = np.concatenate([uses.feature for uses in self.uses])
        counts = tally(row, feature, shape, weight)
        if self._translation.nnz:
            lone = np.concatenate([uses.untranslated for uses in self.uses])
            counts += tally(row[lone], feature[lone], shape, weight[lone]) @ self._translation
        return counts[:, self._kept]


def _width(stream: Stream) -> int:
    return len(stream.words) + len(stream.phrases)


def _uses(tokens: Tokens, language: Language) -> Uses:
    stream, first = tokens[language], _width(tokens.ja) if language == "en" else 0
    words = np.flatnonzero(stream.word >= 0).astype(np.int32)
    compounds = _is_compound(stream)[stream.phrases.phrase]
    token = np.concatenate([words, stream.phrases.start[compounds]])
    feature = np.concatenate([stream.word[words], len(stream.words) + stream.phrases.phrase[compounds]])
    lacking = np.repeat(np.diff(tokens[OTHER_LANGUAGE[language]].offsets) == 0, np.diff(stream.offsets))
    return Uses(stream, token, first + feature, compounds, lacking[token])


def _is_compound(stream: Stream) -> Bools:
    return (stream.phrases.length > 1) & ~stream.is_stock_phrase


def _translation(tokens: Tokens, translations: Translations) -> Sparse:
    """Features by features."""

    def from_(source: Language) -> Sparse:
        target, best = tokens[OTHER_LANGUAGE[source]], translations.phrases[source]
        phrases = best.matrix(len(target.phrases) + len(translations.borrowed[target.language]))
        compounds = scale_columns(phrases[:, : len(target.phrases)], _is_compound(target))
        return block_diag([translations.words[source], compounds], format="csr")

    return block_array([[None, from_("ja")], [from_("en"), None]], format="csr", dtype=np.float32)


def _rarity(counts: Sparse, papers: Floats) -> Floats:
    """Inverse document frequency, and more for a word that papers repeat: they are about it (Church and Gale 1995)."""
    repeats = np.bincount(counts.indices, np.minimum(counts.data, 6), counts.shape[1])
    usual = repeats.sum() / max(papers.sum(), 1)
    burst = (repeats + 3 * usual) / (papers + 3)
    return np.asarray(np.log((counts.shape[0] + 1) / (papers + 0.5)) ** _RARITY * burst**_BURST)
