"""Which words may translate which: those of a field that a paper has in both languages, at about the same place."""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Bools, Floats, Ints, Sparse, spread, starts_of, tally
from osusume_gen.text import ABSTRACT, FIELDS, KEYWORDS, Role, Stream, Tokens

# A lexicon gains little from more (about 8,000 abstracts), and memory grows with every link.
_MOST_LINKS = 24_000_000
# Distances between two sentences are in sentence lengths.
_FARTHEST_SENTENCE = 2.0
_MOST_SENTENCES = 100
_LONGEST_SENTENCE = 120


@dataclass(frozen=True)
class AlignedTokens:
    """Links between a Japanese and an English token. Each array has one value for each link."""

    ja: Ints
    en: Ints
    closeness: Floats
    """The link's prior weight, which is highest where both sentences are equally far into their fields."""


@dataclass(frozen=True)
class _Sentences:
    tokens: Ints
    """The content words' tokens, one sentence after another."""
    first: Ints
    """For each sentence, where it starts in `tokens`."""
    size: Ints
    """For each sentence, how many content words it has."""
    middle: Floats
    """For each sentence, how far into its field its middle is, from 0 to 1."""
    width: Floats
    """For each sentence, its share of its field's words."""
    count: Ints
    """For each field of each paper, how many sentences it has."""


def parallel_fields(tokens: Tokens, mates: tuple[Ints, Ints] | None = None) -> tuple[Ints, Ints]:
    """The Japanese fields and the English ones that translate them, numbered as in `Stream.offsets`.

    `mates` are the papers on each side. By default, each paper is its own.
    """
    rows = mates or (np.arange(len(tokens)),) * 2
    ja, en = ((side[:, None] * len(FIELDS) + np.arange(len(FIELDS))).ravel() for side in rows)
    both = (np.diff(tokens.ja.offsets)[ja] > 0) & (np.diff(tokens.en.offsets)[en] > 0)
    return ja[both], en[both]


def in_fields(stream: Stream, fields: Ints) -> Bools:
    """Which tokens are in these fields."""
    sizes = np.diff(stream.offsets)
    return np.repeat(np.bincount(fields, minlength=len(sizes)) > 0, sizes)


def paired_keywords(tokens: Tokens) -> Sparse:
    """Japanese phrases by English ones: how many papers have them in the same place of two equally long lists."""

    def listed(stream: Stream) -> tuple[Ints, Ints]:
        ends, phrases = stream.role == Role.ENDS_SENTENCE, stream.phrases
        is_keyword = (stream.field[phrases.start] == KEYWORDS) & ends[phrases.start - 1] & ends[phrases.end]
        return stream.row[phrases.start[is_keyword]], phrases.phrase[is_keyword]

    (ja_rows, ja), (en_rows, en) = listed(tokens.ja), listed(tokens.en)
    alike = np.bincount(ja_rows, minlength=len(tokens)) == np.bincount(en_rows, minlength=len(tokens))
    return tally(ja[alike[ja_rows]], en[alike[en_rows]], (len(tokens.ja.phrases), len(tokens.en.phrases)))


def find_links(tokens: Tokens, mates: tuple[Ints, Ints] | None = None) -> AlignedTokens:
    ja_fields, en_fields = parallel_fields(tokens, mates)
    ja, en = _sentences(tokens.ja, ja_fields), _sentences(tokens.en, en_fields)
    usable = np.maximum(ja.count[ja_fields], en.count[en_fields]) <= _MOST_SENTENCES
    left, right, field = _cross(
        starts_of(ja.count)[:-1][ja_fields],
        ja.count[ja_fields] * usable,
        starts_of(en.count)[:-1][en_fields],
        en.count[en_fields],
    )
    distance = 2 * np.abs(ja.middle[left] - en.middle[right]) / (ja.width[left] + en.width[right])
    is_abstract = ja_fields[field] % len(FIELDS) == ABSTRACT
    links = np.where(
        np.maximum(ja.size[left], en.size[right]) <= _LONGEST_SENTENCE, ja.size[left] * en.size[right], 0
    )
    links[is_abstract & (distance > _FARTHEST_SENTENCE)] = 0
    # Titles and keywords teach the most for each link, so abstracts are the first to be left out.
    order = np.argsort(is_abstract, kind="stable")
    kept = order[(np.cumsum(links[order]) <= _MOST_LINKS) & (links[order] > 0)]
    left, right = left[kept], right[kept]
    ja_word, en_word, pair = _cross(ja.first[left], ja.size[left], en.first[right], en.size[right])
    closeness = (0.05 + np.exp(-(distance[kept] ** 2))).astype(np.float32)
    return AlignedTokens(ja.tokens[ja_word], en.tokens[en_word], closeness[pair])


def _sentences(stream: Stream, fields: Ints) -> _Sentences:
    tokens = np.flatnonzero(in_fields(stream, fields) & (stream.word >= 0)).astype(np.int32)
    _, first, size = np.unique(stream.sentence[tokens], return_index=True, return_counts=True)
    field = np.searchsorted(stream.offsets, tokens[first], side="right") - 1
    field_start = np.searchsorted(tokens, stream.offsets)
    length = np.diff(field_start)[field]
    middle = (first - field_start[field] + size / 2) / length
    return _Sentences(
        tokens, first, size, middle, size / length, np.bincount(field, minlength=len(stream.offsets) - 1)
    )


def _cross(left_first: Ints, left_size: Ints, right_first: Ints, right_size: Ints) -> tuple[Ints, Ints, Ints]:
    """Every pairing within each pair of ranges, and the pair of ranges that it comes from."""
    owner = np.repeat(np.arange(len(left_size), dtype=np.int32), left_size)
    left = np.repeat(spread(left_first, left_size).astype(np.int32), right_size[owner])
    right = spread(right_first[owner], right_size[owner]).astype(np.int32)
    return left, right, np.repeat(owner, right_size[owner])
