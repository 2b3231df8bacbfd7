"""lunr's BM25 weights over the whole collection, in shards of neighbouring terms."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from msgspec import Struct

from osusume_gen.arrays import Floats, Ints
from osusume_gen.search import _postings
from osusume_gen.search.occurrences import Occurrences
from osusume_gen.search.packing import pack_groups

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
    """The postings of a batch of terms, sorted by term and then paper."""

    starts: Ints
    """The index of each term's first posting, and then the count of postings."""
    paper: Ints
    tf_weight: Floats
    """A posting's weight is this times its term's inverse document frequency."""
    idf_of_term: Floats


def length_norms(lengths: Ints) -> Floats:
    """BM25's length normalisation for each passage: k1 * (1 - b + b * length / the mean length of its field)."""
    by_field = lengths.reshape(-1, len(FIELD_BOOSTS))
    norms: Floats = K1 * (1 - B + B * by_field / np.maximum(by_field.mean(axis=0), 1e-9))
    return norms.ravel()


def weigh(found: Occurrences, norms: Floats) -> Postings:
    """The weights of `lunr.Builder`, summed over the fields as `lunr.Index.query` would sum them."""
    gains = np.array(list(FIELD_BOOSTS.values())) * (K1 + 1)
    # lunr counts a paper once for each field that has the term.
    starts, paper, tf_weight, df = _postings.weigh(found.starts, found.passage, gains, norms)
    idf = np.log1p(np.abs((len(norms) // len(FIELD_BOOSTS) - df + 0.5) / (df + 0.5)))
    return Postings(starts, paper, tf_weight, idf)


def shards(
    found: Occurrences, norms: Floats, shard_bytes: int, offsets_apart: bool = False
) -> Iterator[Shard]:
    """Offsets that will be written apart do not count toward a shard's size."""
    postings = weigh(found, norms)
    highest = np.maximum.reduceat(postings.tf_weight, postings.starts[:-1]) * postings.idf_of_term
    peaks = np.ceil(highest / PEAK_UNIT)
    each = np.arange(len(found.terms) + 1)
    fields = len(FIELD_BOOSTS)
    columns = [
        pack_groups(np.diff(postings.starts), each),
        pack_groups(peaks, each),
        pack_groups(np.ceil(postings.idf_of_term / PEAK_UNIT), each),
        pack_groups(_gaps(postings), postings.starts),
        pack_groups(_levels(postings, peaks), postings.starts),
        pack_groups(
            *_postings.offset_steps(found.starts, found.passage, found.offset, fields, found.in_phrases)
        ),
    ]
    counted = columns[:-1] if offsets_apart else columns
    cuts = _cuts(sum(column.starts for column in counted) + 8 * each, shard_bytes)
    terms = [found.terms[low:high] for low, high in pairwise(cuts.tolist())]
    texts = ([text[low:high] for low, high in pairwise(starts[cuts].tolist())] for text, starts in columns)
    return map(Shard, terms, *texts)


def _gaps(postings: Postings) -> Ints:
    gaps, firsts = np.ediff1d(postings.paper, to_begin=np.int32(0)), postings.starts[:-1]
    gaps[firsts] = postings.paper[firsts]
    return gaps


def _levels(postings: Postings, peaks: Floats) -> Floats:
    # One array serves every step, since fresh memory costs more than the arithmetic.
    levels: Floats = np.repeat(postings.idf_of_term / (peaks * PEAK_UNIT) * LEVELS, np.diff(postings.starts))
    levels *= postings.tf_weight
    np.rint(levels, out=levels).clip(min=1, out=levels)
    return levels


def _cuts(bounds: Ints, shard_bytes: int) -> Ints:
    """The first term of each shard, and then the count of terms. `bounds` has the byte where each term starts.

    A term that is larger than a shard stands alone, and so burdens no other.
    """
    opens = (np.diff(bounds[:-1] // shard_bytes, prepend=-1) > 0) | (np.diff(bounds) > shard_bytes)
    return np.append(np.flatnonzero(opens), len(opens))
