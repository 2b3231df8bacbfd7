"""Where each search term occurs. `words.py` and `characters.py` find the tokens, and `postings.py` weighs them.

A *passage* is one field of one paper. Passages are numbered paper by paper, so with four fields, passage 9 is
the second field of the third paper. All passages are laid end to end as one row of words or characters,
and a *position* is a place in that row.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from osusume_gen.arrays import Bools, Ints, starts_of
from osusume_gen.search import _postings

# Terms are taken a batch at a time, so that the work arrays stay small on any collection.
OCCURRENCES_AT_ONCE = 1_000_000
# Each batch reads the whole row, so a limit on their number keeps the time linear.
MOST_BATCHES = 16
NO_TERM = 0


@dataclass(frozen=True)
class SearchTokens:
    """The search terms of the whole collection, in the order of the text."""

    terms: list[str]
    """Sorted. The first, NO_TERM, is the empty string, which stands wherever there is nothing to index."""
    counts: Ints
    """How often each term occurs."""
    in_phrases: Bools
    """Whether each term is one that phrases are matched by."""
    term_at: Ints
    """A row for each position, with the indices of the terms that start there."""
    passage_starts: Ints
    """The position at which each passage starts, and that at which the last one ends."""
    lengths: Ints
    """How many occurrences each passage has."""
    batch_starts: Ints
    """The first term of each batch."""


@dataclass(frozen=True)
class Occurrences:
    """The occurrences of a batch of terms, sorted by term and then position."""

    terms: list[str]
    in_phrases: Bools
    starts: Ints
    """The index of each term's first occurrence, and then the count of occurrences."""
    passage: Ints
    """For each occurrence, the passage that it is in."""
    offset: Ints
    """For each occurrence, how many positions of its paper come before it."""


def occurrences(tokens: SearchTokens, fields: int) -> Iterator[Occurrences]:
    """Inverts the tokens, a batch of terms at a time. `fields` is the number of passages in a paper."""
    bounds = np.unique(np.append(tokens.batch_starts, len(tokens.terms)).clip(min=NO_TERM + 1))
    for low, high in pairwise(bounds.tolist()):
        starts = starts_of(tokens.counts[low:high])
        passage, offset = _postings.invert(tokens.term_at, tokens.passage_starts, fields, low, starts)
        yield Occurrences(tokens.terms[low:high], tokens.in_phrases[low:high], starts, passage, offset)


def batch_starts(counts: Ints) -> Ints:
    """Cuts items that have these counts of occurrences into batches, and gives the first item of each."""
    size = max(OCCURRENCES_AT_ONCE, int(counts.sum()) // MOST_BATCHES)
    batch = starts_of(counts)[:-1] // size
    return np.flatnonzero(np.diff(batch, prepend=-1))
