"""Which words may translate which: those of a field that a paper has in both languages, at about the same place."""

from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Bools, Floats, Ints, spread
from osusume_gen.text import ABSTRACT, FIELDS, Stream, Tokens

# A lexicon gains little from more (about 8,000 abstracts), and memory grows with every link.
_MOST_LINKS = 24_000_000
# Distances between two sentences are in sentence lengths.
_FARTHEST_SENTENCE = 2.0
_MOST_SENTENCES = 100
_LONGEST_SENTENCE = 120


@dataclass(frozen=True)
class Links:
    """Pairs of a Japanese and an English token."""

    ja: Ints
    en: Ints
    closeness: Floats


@dataclass(frozen=True)
class _Sentences:
    tokens: Ints
    """The content words, one sentence after another."""
    first: Ints
    size: Ints
    middle: Floats
    """Within its field, from 0 to 1, as is `width`."""
    width: Floats
    count: Ints
    """For each field of each paper."""


def parallel_fields(tokens: Tokens) -> Bools:
    """For each field of each paper, whether it has both languages."""
    return (np.diff(tokens.ja.offsets) > 0) & (np.diff(tokens.en.offsets) > 0)


def in_parallel_field(stream: Stream, parallel: Bools) -> Bools:
    """The same, for each token."""
    return np.repeat(parallel, np.diff(stream.offsets))


def find_links(tokens: Tokens) -> Links:
    parallel = parallel_fields(tokens)
    ja, en = _sentences(tokens.ja, parallel), _sentences(tokens.en, parallel)
    usable = np.maximum(ja.count, en.count) <= _MOST_SENTENCES
    left, right, field = _cross(
        np.cumsum(ja.count) - ja.count, ja.count * usable, np.cumsum(en.count) - en.count, en.count
    )
    distance = 2 * np.abs(ja.middle[left] - en.middle[right]) / (ja.width[left] + en.width[right])
    is_abstract = field % len(FIELDS) == ABSTRACT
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
    return Links(ja.tokens[ja_word], en.tokens[en_word], closeness[pair])


def _sentences(stream: Stream, parallel: Bools) -> _Sentences:
    tokens = np.flatnonzero(in_parallel_field(stream, parallel) & (stream.word >= 0)).astype(np.int32)
    _, first, size = np.unique(stream.sentence[tokens], return_index=True, return_counts=True)
    field = np.searchsorted(stream.offsets, tokens[first], side="right") - 1
    field_start = np.searchsorted(tokens, stream.offsets)
    length = np.diff(field_start)[field]
    middle = (first - field_start[field] + size / 2) / length
    return _Sentences(tokens, first, size, middle, size / length, np.bincount(field, minlength=len(parallel)))


def _cross(left_first: Ints, left_size: Ints, right_first: Ints, right_size: Ints) -> tuple[Ints, Ints, Ints]:
    """Every pairing within each pair of ranges, and the pair of ranges that it comes from."""
    owner = np.repeat(np.arange(len(left_size), dtype=np.int32), left_size)
    left = np.repeat(spread(left_first, left_size).astype(np.int32), right_size[owner])
    right = spread(right_first[owner], right_size[owner]).astype(np.int32)
    return left, right, np.repeat(owner, right_size[owner])
