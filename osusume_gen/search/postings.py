"""lunr's BM25 weights over the whole collection, in shards of neighbouring terms."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from msgspec import Struct

from osusume_gen.arrays import Bools, Floats, Ints
from osusume_gen.search.occurrences import NO_OFFSET, Occurrences, run_starts
from osusume_gen.search.packing import pack

FIELD_BOOSTS = {"title": 3.0, "keywords": 2.0, "authors": 3.0, "abstract": 1.0}
K1, B = 1.2, 0.75  # lunr's defaults
LEVELS = 32
PEAK_UNIT = 0.01


class Shard(Struct):
    """The postings of a range of terms. A posting is one term in one paper. `packing.py` makes each string."""

    terms: list[str]
    sizes: str
    """For each term, how many postings it has."""
    peaks: str
    """For each term, its highest weight, as a multiple of PEAK_UNIT."""
    idfs: str
    """For each term, the inverse document frequency that its weights include, as a multiple of PEAK_UNIT."""
    gaps: str
    """For each posting, the paper's number minus that of the term's previous posting."""
    levels: str
    """For each posting, its weight on a scale from 1 to LEVELS, where LEVELS is the term's peak."""
    offsets: str
    """For each occurrence with an offset, twice its distance from the one before, plus 1 if it opens a posting."""


@dataclass(frozen=True)
class Postings:
    """The first three arrays have a value for each posting, sorted by term and then paper."""

    term: Ints
    paper: Ints
    weight: Floats
    idf_of_term: Floats


def length_norms(lengths: Ints) -> Floats:
    """BM25's length normalisation for each passage: k1 * (1 - b + b * length / the mean length of its field)."""
    by_field = lengths.reshape(-1, len(FIELD_BOOSTS))
    norms: Floats = K1 * (1 - B + B * by_field / np.maximum(by_field.mean(axis=0), 1e-9))
    return norms.ravel()


def weigh(found: Occurrences, norms: Floats) -> Postings:
    """The weights of `lunr.Builder`, summed over the fields as `lunr.Index.query` would sum them."""
    starts = np.flatnonzero(run_starts(found.term, found.passage))
    term, passage = found.term[starts], found.passage[starts]
    paper, field = np.divmod(passage, len(FIELD_BOOSTS))
    tf = np.diff(starts, append=len(found.term))
    boost = np.array(list(FIELD_BOOSTS.values()))[field]
    weight = boost * (K1 + 1) * tf / (norms[passage] + tf)

    # lunr counts a paper once for each field that has the term.
    df = np.bincount(term)
    idf = np.log1p(np.abs((len(norms) // len(FIELD_BOOSTS) - df + 0.5) / (df + 0.5)))
    starts = np.flatnonzero(run_starts(term, paper))
    return Postings(term[starts], paper[starts], np.add.reduceat(weight, starts) * idf[term[starts]], idf)


def shards(
    found: Occurrences, norms: Floats, shard_bytes: int, offsets_apart: bool = False
) -> Iterator[Shard]:
    """Offsets that will be written apart do not count toward a shard's size."""
    postings = weigh(found, norms)
    first = run_starts(postings.term)
    starts = np.append(np.flatnonzero(first), len(first))
    peaks = np.ceil(np.maximum.reduceat(postings.weight, starts[:-1]) / PEAK_UNIT)
    levels = np.rint(postings.weight / (peaks * PEAK_UNIT)[postings.term] * LEVELS).clip(min=1)
    offsets, offset_starts = _offsets(found)
    each = np.arange(len(found.terms) + 1)

    columns = [
        _by_term(np.diff(starts), each),
        _by_term(peaks.astype(np.int64), each),
        _by_term(np.ceil(postings.idf_of_term / PEAK_UNIT).astype(np.int64), each),
        _by_term(_deltas(postings.paper, first), starts),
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
    first = run_starts(term, found.passage[kept] // len(FIELD_BOOSTS))
    return 2 * _deltas(found.offset[kept], first) + first, np.searchsorted(term, each)


def _deltas(values: Ints, restart: Bools) -> Ints:
    """Delta coding: each value minus the one before it, or the value itself where `restart` is true."""
    return np.where(restart, values, np.diff(values, prepend=0))


def _by_term(numbers: Ints, starts: Ints) -> tuple[str, Ints]:
    """The packed numbers, and the place in that text where each term's numbers begin."""
    packed = pack(numbers)
    return packed.text, packed.offsets[starts]


def _cuts(bounds: Ints, shard_bytes: int) -> Iterator[tuple[int, int]]:
    """Ranges of terms of about the given size. A larger term stands alone, and so burdens no other."""
    starts = run_starts(bounds[:-1] // shard_bytes) | (np.diff(bounds) > shard_bytes)
    return pairwise([*np.flatnonzero(starts).tolist(), len(starts)])
