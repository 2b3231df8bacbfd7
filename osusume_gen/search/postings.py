"""lunr's BM25 weights over the whole collection, in shards of neighbouring terms."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from msgspec import Struct

from osusume_gen.arrays import Bools, Floats, Ints
from osusume_gen.search.occurrences import NO_OFFSET, Occurrences, firsts
from osusume_gen.search.packing import pack

FIELD_BOOSTS = {"title": 3.0, "keywords": 2.0, "authors": 3.0, "abstract": 1.0}
K1, B = 1.2, 0.75  # lunr's defaults
LEVELS = 32
PEAK_UNIT = 0.01


class Shard(Struct):
    """Packed columns. A posting is one term in one paper."""

    terms: list[str]
    sizes: str
    """By term: its number of postings."""
    peaks: str
    """By term: its highest weight, in PEAK_UNITs."""
    idfs: str
    """By term: the inverse document frequency that its weights include, in PEAK_UNITs."""
    gaps: str
    """By posting: the paper's number, less that of the term's previous posting."""
    levels: str
    """By posting: its weight, in LEVELS-ths of the peak."""
    offsets: str
    """By occurrence that has one: twice its distance from the last, plus one if it is a posting's first."""


@dataclass(frozen=True)
class Postings:
    term: Ints
    paper: Ints
    weight: Floats
    idf_of_term: Floats


def length_penalties(lengths: Ints) -> Floats:
    """BM25's term for each passage's length, against the mean of its field."""
    by_field = lengths.reshape(-1, len(FIELD_BOOSTS))
    penalties: Floats = K1 * (1 - B + B * by_field / np.maximum(by_field.mean(axis=0), 1e-9))
    return penalties.ravel()


def weigh(found: Occurrences, penalties: Floats) -> Postings:
    """The weights of `lunr.Builder`, summed over the fields as `lunr.Index.query` would sum them."""
    starts = np.flatnonzero(firsts(found.term, found.passage))
    term, passage = found.term[starts], found.passage[starts]
    paper, field = np.divmod(passage, len(FIELD_BOOSTS))
    frequency = np.diff(starts, append=len(found.term))
    boost = np.array(list(FIELD_BOOSTS.values()))[field]
    weight = boost * (K1 + 1) * frequency / (penalties[passage] + frequency)

    # lunr counts a paper once for each field that has the term.
    spread = np.bincount(term)
    idf = np.log1p(np.abs((len(penalties) // len(FIELD_BOOSTS) - spread + 0.5) / (spread + 0.5)))
    starts = np.flatnonzero(firsts(term, paper))
    return Postings(term[starts], paper[starts], np.add.reduceat(weight, starts) * idf[term[starts]], idf)


def shards(
    found: Occurrences, penalties: Floats, shard_bytes: int, offsets_apart: bool = False
) -> Iterator[Shard]:
    """Offsets that will be written apart do not count toward a shard's size."""
    postings = weigh(found, penalties)
    first = firsts(postings.term)
    starts = np.append(np.flatnonzero(first), len(first))
    peaks = np.ceil(np.maximum.reduceat(postings.weight, starts[:-1]) / PEAK_UNIT)
    levels = np.rint(postings.weight / (peaks * PEAK_UNIT)[postings.term] * LEVELS).clip(min=1)
    offsets, offset_starts = _offsets(found)
    each = np.arange(len(found.terms) + 1)

    columns = [
        _by_term(np.diff(starts), each),
        _by_term(peaks.astype(np.int64), each),
        _by_term(np.ceil(postings.idf_of_term / PEAK_UNIT).astype(np.int64), each),
        _by_term(_steps(postings.paper, first), starts),
        _by_term(levels.astype(np.int8), starts),
        _by_term(offsets, offset_starts),
    ]
    counted = columns[:-1] if offsets_apart else columns
    for low, high in _cuts(sum(bounds for _, bounds in counted) + 8 * each, shard_bytes):
        yield Shard(found.terms[low:high], *(text[bounds[low] : bounds[high]] for text, bounds in columns))


def _offsets(found: Occurrences) -> tuple[Ints, Ints]:
    """The `offsets` column, and where each term starts in it."""
    each = np.arange(len(found.terms) + 1)
    kept = found.offset != NO_OFFSET
    term = found.term[kept]
    first = firsts(term, found.passage[kept] // len(FIELD_BOOSTS))
    return 2 * _steps(found.offset[kept], first) + first, np.searchsorted(term, each)


def _steps(values: Ints, restart: Bools) -> Ints:
    return np.where(restart, values, np.diff(values, prepend=0))


def _by_term(numbers: Ints, starts: Ints) -> tuple[str, Ints]:
    packed = pack(numbers)
    return packed.text, packed.offsets[starts]


def _cuts(bounds: Ints, shard_bytes: int) -> Iterator[tuple[int, int]]:
    """Ranges of terms of about the given size. A larger term stands alone, and so burdens no other."""
    starts = firsts(bounds[:-1] // shard_bytes) | (np.diff(bounds) > shard_bytes)
    return pairwise([*np.flatnonzero(starts).tolist(), len(starts)])
