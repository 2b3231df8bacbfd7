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
from osusume_gen.lexicon import Translations, numbers_in
from osusume_gen.papers import LANGUAGES, OTHER_LANGUAGE, Language
from osusume_gen.text import FieldWeights, Stream, Tokens

FIELD_WEIGHTS: FieldWeights = {"title": 3.0, "abstract": 1.0, "keywords": 2.0}
_SATURATION = 2.0
_IDF_POWER = 0.7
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


@dataclass(frozen=True)
class Features:
    """Words, compounds, and the heads and tails of words. Those that only one paper has match nothing, and go."""

    translation: Sparse
    """Entries by entries: the share of each that goes to each of its translations."""
    of_entries: Sparse
    """Entries by the features that each one counts toward."""
    idf: Floats
    """For each feature, its inverse document frequency, raised where it is technical."""
    counts: Sparse
    """Papers by features."""
    entries: Ints
    """The entry that each of the first features is."""
    parts: tuple[str, ...]
    """A name for each of the other features, which are heads and tails."""

    def vectors(self, counts: Sparse) -> Sparse:
        """Rows of length 1."""
        return unit_rows(scale_columns(saturated(counts, _SATURATION), self.idf))

    def counts_with(self, tokens: Tokens, emphasis: dict[Language, Floats]) -> Sparse:
        """Papers by features, with a factor for each token."""
        uses = _all_uses(tokens)
        rows = [own.stream.row[own.token] for own in uses]
        return _count_entries(uses, self.translation, rows, len(tokens), emphasis) @ self.of_entries

    def counts_by_sentence(self, tokens: Tokens) -> tuple[Sparse, Ints]:
        """Sentences by features, and each sentence's paper."""
        uses, sentences, papers = _all_uses(tokens), [], np.zeros(0, np.int32)
        for own in uses:
            sentences.append(len(papers) + own.stream.sentence[own.token])
            papers = np.append(papers, own.stream.row[np.diff(own.stream.sentence, prepend=-1) > 0])
        return _count_entries(uses, self.translation, sentences, len(papers)) @ self.of_entries, papers

    def counts_of_titles(self, tokens: Tokens, titles: Tokens) -> Sparse:
        """Other works by features. `tokens` are the collection's own, and `titles` were cut apart from them."""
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
        return (entries + entries @ self.translation) @ self.of_entries


def choose_features(tokens: Tokens, translations: Translations, termhood: dict[Language, Floats]) -> Features:
    uses, translation = _all_uses(tokens), _translation(tokens, translations)
    blocks, names = zip(*(_parts(tokens[language]) for language in LANGUAGES), strict=True)
    parts, part_names = block_diag(blocks), [name for own in names for name in own]
    of_entries = hstack([eye_array(parts.shape[0]), parts], format="csr", dtype=np.float32)
    rows = [own.stream.row[own.token] for own in uses]
    counts = _count_entries(uses, translation, rows, len(tokens)) @ of_entries
    df = np.bincount(counts.indices, np.minimum(counts.data, 1), counts.shape[1])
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
        translation,
        of_entries,
        (by_kind * idf * np.exp(technicality)).astype(np.float32),
        counts[:, kept],
        entries,
        tuple(part_names[part] for part in (kept_parts - parts.shape[0]).tolist()),
    )


def _count_entries(
    uses: list[_Uses],
    translation: Sparse,
    rows: list[Ints],
    height: int,
    emphasis: dict[Language, Floats] | None = None,
) -> Sparse:
    """`rows` says, for each use, where it is counted."""
    weight = np.concatenate([own.stream.weights_at(own.token, FIELD_WEIGHTS) for own in uses])
    if emphasis is not None:
        weight *= np.concatenate([emphasis[own.stream.language][own.token] for own in uses])
    row, shape = np.concatenate(rows), (height, translation.shape[0])
    entry = np.concatenate([own.entry for own in uses])
    counts = tally(row, entry, shape, weight)
    if translation.nnz:
        lone = np.concatenate([own.untranslated for own in uses])
        counts += tally(row[lone], entry[lone], shape, weight[lone]) @ translation
    return counts


def _renumbered(counts: Sparse, columns: Ints, width: int) -> Sparse:
    known = np.flatnonzero(columns >= 0)
    return counts @ tally(known, columns[known], (len(columns), width))


def _all_uses(tokens: Tokens) -> list[_Uses]:
    return [_uses(tokens, language) for language in LANGUAGES]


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


def _parts(stream: Stream) -> tuple[Sparse, list[str]]:
    """Entries by the heads and tails that words share, as "supervised" and "unsupervised" do, or 名詞 and 動詞."""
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
    """Entries by entries."""

    def from_(source: Language) -> Sparse:
        target, best = tokens[OTHER_LANGUAGE[source]], translations.phrases[source]
        phrases = best.matrix(len(target.phrases) + len(translations.borrowed[target.language]))
        compounds = scale_columns(phrases[:, : len(target.phrases)], _is_compound(target))
        return block_diag([translations.words[source], compounds], format="csr")

    return block_array([[None, from_("ja")], [from_("en"), None]], format="csr", dtype=np.float32)
