"""Papers as TF-IDF vectors over the words and compounds of both languages.

An *entry* is a word or a phrase. Entries are numbered through the Japanese words, the Japanese phrases, the English
words and the English phrases. A *feature* is an entry, or a head or tail that several words share. Where a paper
has a field in one language only, each entry in that field also counts toward its translations.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import block_array, block_diag, eye_array, hstack, vstack
from scipy.special import expit

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    column_counts,
    numbered,
    product,
    scale_columns,
    tally,
    totals,
)
from osusume_gen.lexicon import Translations, numbers_in
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language
from osusume_gen.parallel import batches
from osusume_gen.text import FieldWeights, Stream, Tokens

Value = TypeVar("Value", bound=np.generic)

FIELD_WEIGHTS: FieldWeights = {"title": 3.0, "abstract": 1.0, "keywords": 2.0}
_SATURATION = 2.0
_IDF_POWER = 0.7
_COMPOUND_WEIGHT = 0.7
_PART_WEIGHT = 0.5
_PART_LENGTH = 5
_ACADEMIC_WEIGHT = 0.4
_ROWS_A_BATCH = 512
_VALUES_A_BATCH = 1_000_000


@dataclass(frozen=True)
class Uses:
    """Every use of a word or a compound in the collection: first the Japanese uses, then the English."""

    tokens: Tokens
    starts: dict[Language, Ints]
    """The token at which each use starts."""
    columns: Ints
    """Each use's row of `Features.of_uses`."""
    weights: Floats
    """The weight of each use's field."""
    width: int

    def by_paper(self, emphasis: Mapping[Language, Floats] | None = None) -> Sparse:
        """Weighted counts, with a row for each paper. `emphasis` has a further factor for each token."""
        rows = self._at_starts({language: self.tokens[language].row for language in LANGUAGES})
        weights = self.weights if emphasis is None else self.weights * self._at_starts(emphasis)
        return tally(rows, self.columns, (len(self.tokens), self.width), weights)

    def by_sentence(self) -> tuple[Sparse, Ints]:
        """Weighted counts, with a row for each sentence of either language, and each sentence's paper."""
        sentences, papers = {}, np.zeros(0, np.int32)
        for language in LANGUAGES:
            stream = self.tokens[language]
            sentences[language] = len(papers) + stream.sentence
            papers = np.append(papers, stream.row[np.diff(stream.sentence, prepend=np.int32(-1)) > 0])
        return tally(
            self._at_starts(sentences), self.columns, (len(papers), self.width), self.weights
        ), papers

    def _at_starts(self, values: Mapping[Language, NDArray[Value]]) -> NDArray[Value]:
        """Picks a value for each use, from a value for each token."""
        return np.concatenate([values[language][self.starts[language]] for language in LANGUAGES])


@dataclass(frozen=True)
class Features:
    """The features that two or more papers have. One that only one paper has could match nothing."""

    of_uses: Sparse
    """What one use of an entry adds to each feature, with shape (2 * entries, features).

    The first half of the rows is for uses as they stand, and the second for uses that are translated too.
    """
    idf: Floats
    """For each feature, its inverse document frequency, raised where it is technical."""
    counts: Sparse
    """The weighted counts, with shape (papers, features)."""
    entries: Ints
    """The entry that each of the first features is."""
    parts: tuple[str, ...]
    """A name for each of the other features, which are heads and tails."""

    @property
    def entry_count(self) -> int:
        return int(self.of_uses.shape[0] // 2)

    def count(self, uses: Sparse) -> Sparse:
        """Turns counts of uses, as `Uses` gives them, into counts of features."""
        return product(uses, self.of_uses)

    def vectors(self, counts: Sparse) -> Sparse:
        """Saturated TF-IDF rows of length 1, from canonical counts.

        These are the largest matrices of a build, so the result shares the indices of `counts`, and its values are
        worked out a batch at a time.
        """
        values = np.empty(counts.nnz, np.float32)
        for rows in batches(counts.shape[0], _ROWS_A_BATCH):
            starts = counts.indptr[rows.start : rows.stop + 1]
            cells, sizes = slice(starts[0], starts[-1]), np.diff(starts)
            tf = counts.data[cells]
            weights = tf / (tf + _SATURATION) * self.idf.take(counts.indices[cells])
            squares = np.add.reduceat(weights**2, (starts[:-1] - starts[0])[sizes > 0])
            values[cells] = weights * np.repeat(1 / np.sqrt(np.maximum(squares, 1e-12)), sizes[sizes > 0])
        return Sparse((values, counts.indices, counts.indptr), shape=counts.shape)

    def counts_of_titles(self, tokens: Tokens, titles: Tokens) -> Sparse:
        """Counts with shape (titles, features), for titles that were tokenized apart from the collection."""
        blocks = []
        for language in LANGUAGES:
            own, theirs = tokens[language], titles[language]
            phrases = own.find(theirs.phrase_keys(np.arange(len(theirs.phrases))))
            phrases[~_is_compound(theirs)] = -1
            blocks += [
                _renumbered(theirs.bag("title"), numbers_in(own.words, theirs.words), len(own.words)),
                _renumbered(theirs.phrase_bag({"title": 1}), phrases, len(own.phrases)),
            ]
        entries = hstack(blocks, format="csr")
        return product(entries, self.of_uses[self.entry_count :])


def choose_features(tokens: Tokens, translations: Translations, termhood: dict[Language, Floats]) -> Features:
    blocks, names = zip(*(_parts(tokens[language]) for language in LANGUAGES), strict=True)
    parts, part_names = block_diag(blocks), [name for own in names for name in own]
    of_entries = hstack([eye_array(parts.shape[0]), parts], format="csr", dtype=np.float32)
    translated = of_entries + product(_translation(tokens, translations), of_entries)
    of_uses = vstack([of_entries, translated], format="csr")
    counts = product(find_uses(tokens).by_paper(), of_uses)
    # A doubtful translation counts as a fraction of a paper.
    df = np.zeros(counts.shape[1])
    for cells in batches(counts.nnz, _VALUES_A_BATCH):
        df += totals(counts.indices[cells], np.minimum(counts.data[cells], 1), len(df))
    kept = np.flatnonzero(df > 1)
    of_entries = of_entries[:, kept]

    def mean_of_entries(values: list[Floats]) -> Floats:
        return np.asarray(np.concatenate(values) @ of_entries / np.maximum(column_counts(of_entries), 1))

    technicality = mean_of_entries([_technicality(tokens[one], termhood[one]) for one in LANGUAGES])
    by_kind = mean_of_entries([_kind_weights(tokens[one]) for one in LANGUAGES])
    by_kind[kept >= parts.shape[0]] *= _PART_WEIGHT
    idf = np.log((len(tokens) + 1) / (df[kept] + 0.5)) ** _IDF_POWER
    entries, kept_parts = np.split(kept, [np.searchsorted(kept, parts.shape[0])])
    return Features(
        of_uses[:, kept],
        (by_kind * idf * np.exp(technicality)).astype(np.float32),
        counts[:, kept],
        entries,
        tuple(part_names[part] for part in (kept_parts - parts.shape[0]).tolist()),
    )


def find_uses(tokens: Tokens) -> Uses:
    entries = _width(tokens.ja) + _width(tokens.en)
    starts, columns, weights = {}, [], []
    for language, first in zip(LANGUAGES, (0, _width(tokens.ja)), strict=True):
        stream, phrases = tokens[language], tokens[language].phrases
        words = np.flatnonzero(stream.word >= 0).astype(np.int32)
        compounds = np.flatnonzero(_is_compound(stream)[phrases.phrase])
        start = starts[language] = np.concatenate([words, phrases.start[compounds]])
        entry = np.concatenate([stream.word[words], len(stream.words) + phrases.phrase[compounds]])
        is_translated = np.repeat(
            np.diff(tokens[OTHER_LANGUAGE[language]].offsets) == 0, np.diff(stream.offsets)
        )
        columns.append(first + entry + np.int32(entries) * is_translated[start])
        weights.append(stream.weights_at(start, FIELD_WEIGHTS))
    return Uses(tokens, starts, np.concatenate(columns), np.concatenate(weights), 2 * entries)


def _renumbered(counts: Sparse, columns: Ints, width: int) -> Sparse:
    known = np.flatnonzero(columns >= 0)
    return counts @ tally(known, columns[known], (len(columns), width))


def _width(stream: Stream) -> int:
    return len(stream.words) + len(stream.phrases)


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


def _parts(stream: Stream) -> tuple[Sparse, list[str]]:
    """A matrix with a row for each entry and a column for each head or tail of a word, and the columns' names.

    A word gets a 1 for an end that it shares with another, as "supervised" and "unsupervised" do, or 名詞 and 動詞.
    """
    ends = []
    for word in stream.words:
        size = 1 if "一" <= word[0] <= "鿿" else _PART_LENGTH
        ends += [word[:size], " " + word[-size:]]
    distinct, parts = numbered(ends)
    words = np.arange(len(parts)) // 2
    shared = np.bincount(parts)[parts] > 1
    names = [stream.language + part for part in distinct]
    return tally(words[shared], parts[shared], (_width(stream), len(distinct))), names


def _translation(tokens: Tokens, translations: Translations) -> Sparse:
    """A square matrix over the entries. Row i has the share of entry i that goes to each of its translations."""

    def from_(source: Language) -> Sparse:
        target, best = tokens[OTHER_LANGUAGE[source]], translations.phrases[source]
        phrases = best.matrix(len(target.phrases) + len(translations.borrowed[target.language]))
        compounds = scale_columns(phrases[:, : len(target.phrases)], _is_compound(target))
        return block_diag([translations.words[source], compounds], format="csr")

    return block_array([[None, from_("ja")], [from_("en"), None]], format="csr", dtype=np.float32)
