"""Where each search term occurs, as `words.py` and `characters.py` find it and `postings.py` weighs it.

A *passage* is one field of one paper. Passages are numbered paper by paper, so with four fields, passage 9 is
the second field of the third paper. All passages are laid end to end as one row of tokens (words or characters),
and a *position* is a place in that row.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from osusume_gen.arrays import Bools, Ints

# Terms are taken a range at a time, so that the work arrays stay small on any collection.
OCCURRENCES_AT_ONCE = 1_000_000
NO_OFFSET = -1


@dataclass(frozen=True)
class Occurrences:
    """The occurrences of a range of terms. The arrays have a row for each, sorted by term and then position."""

    terms: list[str]
    """The terms of the range, sorted."""
    term: Ints
    """The index in `terms` of what occurs."""
    passage: Ints
    """The passage that it occurs in."""
    offset: Ints
    """How many tokens of its paper come before it, or NO_OFFSET for a term that no phrase is matched by."""


class PassageLayout:
    """Tells the passage and the offset of a position."""

    def __init__(self, tokens_by_passage: Ints, fields: int) -> None:
        self.passage_starts: Ints = np.cumsum(tokens_by_passage) - tokens_by_passage
        self.passage_at: Ints = np.repeat(
            np.arange(len(tokens_by_passage), dtype=np.int32), tokens_by_passage
        )
        self._paper_start_of_passage = np.repeat(self.passage_starts[::fields], fields)

    def offsets(self, positions: Ints) -> Ints:
        return positions - self._paper_start_of_passage[self.passage_at[positions]]

    def count_by_passage(self, counted: Bools) -> Ints:
        """`counted` has a value for each position. No passage may be empty."""
        return np.add.reduceat(counted, self.passage_starts, dtype=np.int64)


def sort_by_term(terms: Ints, positions: Ints) -> tuple[Ints, Ints]:
    """Both arrays, sorted by term and then position. One sort of joined keys is far quicker than `lexsort`."""
    limit = int(positions.max(initial=0)) + 1
    return np.divmod(np.sort(terms.astype(np.int64) * limit + positions), limit)


def term_ranges(term_at: Ints) -> Iterator[tuple[int, int, Ints]]:
    """Cuts the terms into ranges of about OCCURRENCES_AT_ONCE occurrences. `term_at` has each position's term.

    Each range comes as its first term, the term after its last, and the positions where its terms occur.
    """
    counts = np.bincount(term_at)
    batch = (np.cumsum(counts) - counts) // OCCURRENCES_AT_ONCE
    for low, high in pairwise([*np.flatnonzero(run_starts(batch)).tolist(), len(counts)]):
        yield low, high, np.flatnonzero((term_at >= low) & (term_at < high))


def run_starts(*columns: Ints) -> Bools:
    """Whether each row starts a run of equal rows. The columns are arrays of one length."""
    differs = np.zeros(len(columns[0]), np.bool_)
    differs[:1] = True
    for column in columns:
        differs[1:] |= column[1:] != column[:-1]
    return differs
