"""The tokens of scripts that have no spaces.

The search terms are each such character, and each pair of neighbours in a run of letters that has one.
So 「LR法」 gives 法, "lr" and "r法".
"""

import sys
from collections.abc import Iterable

import numpy as np

from osusume_gen.arrays import Bools, Ints
from osusume_gen.search import _spans, rule
from osusume_gen.search.occurrences import NO_TERM, SearchTokens, batch_starts, starts_of
from osusume_gen.search.stretches import Stretch, stretches

# A term's code is its first code point times this, plus its second or 0. So codes sort as the terms do.
_CODE_BASE = sys.maxunicode + 1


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
        parts.append((rows, _number_terms(stretch, rows)))
        lengths.append(
            np.add.reduceat(rows.ravel() != NO_TERM, 2 * stretch.passage_starts[:-1], dtype=np.int32)
        )
        letter_counts[stretch.alphabet] += stretch.counts[stretch.alphabet]
        position += len(rows)

    # Each stretch's own numbers become indices among the terms of the whole collection.
    all_codes, indices = np.unique(np.concatenate([codes for _, codes in parts]), return_inverse=True)
    tables = np.split(indices.astype(np.int32), np.cumsum([len(codes) for _, codes in parts[:-1]], dtype=int))
    counts = np.zeros(len(all_codes), np.int64)
    for (rows, codes), term_of in zip(parts, tables, strict=True):
        counts[term_of] += np.bincount(rows.ravel(), minlength=len(codes))
        rows[:] = term_of.take(rows)

    first_letters, second_letters = np.divmod(all_codes, _CODE_BASE)
    alphabet = np.flatnonzero(letter_counts)
    return SearchTokens(
        # NumPy reads two code points as a string, and drops those at its end that are 0.
        terms=np.column_stack([first_letters, second_letters]).astype(np.uint32).view("U2").ravel().tolist(),
        counts=counts,
        in_phrases=second_letters > 0,
        term_at=term_at,
        passage_starts=passage_starts,
        lengths=np.concatenate(lengths),
        batch_starts=np.searchsorted(first_letters, alphabet[batch_starts(letter_counts[alphabet])]),
    )


def _number_terms(stretch: Stretch, rows: Ints) -> Ints:
    """Fills the stretch's rows of `term_at` with numbers of its own, and gives the code of each number."""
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
    return np.concatenate([[0], singles * _CODE_BASE, pairs])


def _in_runs_with(wanted: Bools, in_run: Bools) -> Bools:
    """For each place, whether its run has a wanted place."""
    starts = np.flatnonzero(np.diff(in_run, prepend=~in_run[0]))
    return np.repeat(np.logical_or.reduceat(wanted, starts), np.diff(starts, append=len(in_run)))
