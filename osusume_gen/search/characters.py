"""The tokens of scripts that have no spaces.

The search terms are each such character, and each pair of neighbours in a run of letters that has one.
So 「LR法」 gives 法, "lr" and "r法".
"""

import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Bools, Ints, starts_of
from osusume_gen.search import _spans, rule
from osusume_gen.search.occurrences import NO_TERM, SearchTokens, batch_starts
from osusume_gen.search.stretches import Stretch, stretches

# A term's code is its first code point times this, plus its second or 0. So codes sort as the terms do.
_CODE_BASE = sys.maxunicode + 1


class _Part(NamedTuple):
    """A stretch whose terms have numbers of its own."""

    rows: Ints
    """A view of its rows of `term_at`."""
    codes: Ints
    """The code of the term that each number stands for."""


def character_tokens(passages: Iterable[str]) -> SearchTokens:
    """`term_at` has two columns: the single character at a position, and the pair that starts there."""
    # The line break keeps a pair from spanning two passages.
    texts = [f"{passage}\n" if rule.has_unspaced(passage) else "\n" for passage in passages]
    passage_starts = starts_of(np.array([*map(len, texts)]))
    term_at = np.zeros((passage_starts[-1], 2), np.int32)
    letter_counts = np.zeros(_CODE_BASE, np.int64)
    parts, lengths, position = [], [], 0
    for stretch in stretches(texts):
        rows = term_at[position : position + len(stretch.text)]
        position += len(rows)
        parts.append(_number_terms(stretch, rows))
        is_term = rows.ravel() != NO_TERM
        lengths.append(np.add.reduceat(is_term, 2 * stretch.passage_starts[:-1], dtype=np.int32))
        letter_counts[stretch.alphabet] += stretch.counts[stretch.alphabet]

    codes, counts = _renumber(parts)
    first_letters, second_letters = np.divmod(codes, _CODE_BASE)
    alphabet = np.flatnonzero(letter_counts)
    return SearchTokens(
        # NumPy reads two code points as a string, and drops those at its end that are 0.
        terms=np.column_stack([first_letters, second_letters]).astype(np.uint32).view("U2").ravel().tolist(),
        counts=counts,
        in_phrases=second_letters > 0,
        term_at=term_at,
        passage_starts=passage_starts,
        lengths=np.concatenate(lengths),
        # The terms that start with one letter stay in one batch.
        batch_starts=np.searchsorted(first_letters, alphabet[batch_starts(letter_counts[alphabet])]),
    )


def _number_terms(stretch: Stretch, rows: Ints) -> _Part:
    """Fills the stretch's rows. NO_TERM is numbered first, then the single characters, and then the pairs."""
    points = stretch.code_points
    singles = np.flatnonzero(stretch.is_unspaced)
    number_of_letter = np.full(len(stretch.is_unspaced), NO_TERM, np.int32)
    number_of_letter[singles] = np.arange(len(singles)) + 1
    rows[:, 0] = number_of_letter.take(points)

    is_unspaced = rows[:, 0] != NO_TERM
    in_run = stretch.is_alphanumeric.take(points) | is_unspaced
    starts = np.flatnonzero(in_run & np.roll(in_run, -1) & _in_runs_with(is_unspaced, in_run))
    numbers, firsts = _spans.number_spans(points, starts, starts + 2)
    rows[:, 1][starts] = numbers + len(singles) + 1
    pairs = points[starts[firsts]].astype(np.int64) * _CODE_BASE + points[starts[firsts] + 1]
    return _Part(rows, np.concatenate([[0], singles * _CODE_BASE, pairs]))


def _renumber(parts: Sequence[_Part]) -> tuple[Ints, Ints]:
    """Turns the parts' own numbers into indices among all the terms. Gives those terms' codes and counts."""
    codes, indices = np.unique(np.concatenate([part.codes for part in parts]), return_inverse=True)
    counts, start = np.zeros(len(codes), np.int64), 0
    for part in parts:
        index_of = indices[start : start + len(part.codes)].astype(np.int32)
        start += len(index_of)
        counts[index_of] += np.bincount(part.rows.ravel(), minlength=len(index_of))
        part.rows[:] = index_of.take(part.rows)
    return codes, counts


def _in_runs_with(wanted: Bools, in_run: Bools) -> Bools:
    """For each place, whether its run has a wanted place."""
    starts = np.flatnonzero(np.diff(in_run, prepend=~in_run[0]))
    return np.repeat(np.logical_or.reduceat(wanted, starts), np.diff(starts, append=len(in_run)))
