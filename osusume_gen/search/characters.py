"""The occurrences of characters, in scripts that have no spaces.

The search terms are each such character, and each pair of neighbours in a run of letters that has one.
So 「LR法」 gives 法, "lr" and "r法".
"""

from collections.abc import Iterator, Sequence

import numpy as np

from osusume_gen.arrays import Bools, Ints
from osusume_gen.search import rule
from osusume_gen.search.occurrences import (
    NO_OFFSET,
    Occurrences,
    PassageLayout,
    run_starts,
    sort_by_term,
    term_ranges,
)


class Characters:
    def __init__(self, passages: Sequence[str], fields: int) -> None:
        # The line break keeps a pair from spanning two passages.
        texts = [f"{passage}\n" if rule.has_unspaced(passage) else "\n" for passage in passages]
        self._layout = PassageLayout(np.array([len(text) for text in texts]), fields)
        self._alphabet, self._letter_at = _number_letters("".join(texts))

        is_unspaced = np.array([rule.has_unspaced(letter) for letter in self._alphabet])[self._letter_at]
        in_run = np.array([letter.isalnum() for letter in self._alphabet])[self._letter_at] | is_unspaced
        self._is_single: Bools = is_unspaced
        self._starts_pair: Bools = in_run & np.roll(in_run, -1) & _in_runs_with(is_unspaced, in_run)
        count = self._layout.count_by_passage
        self.lengths = count(self._is_single) + count(self._starts_pair)

    def __iter__(self) -> Iterator[Occurrences]:
        for _, _, positions in term_ranges(self._letter_at):
            singles, pairs = positions[self._is_single[positions]], positions[self._starts_pair[positions]]
            if len(singles) or len(pairs):
                yield self._occurrences(singles, pairs)

    def _occurrences(self, singles: Ints, pairs: Ints) -> Occurrences:
        """Takes the positions of single characters, and those where pairs start."""
        # A term's code is its cell in a table of first by second letters, so codes sort as the terms do.
        # The table's first column is for no second letter.
        second_letters = ["", *self._alphabet]
        table = len(self._alphabet), len(second_letters)
        positions = np.concatenate([singles, pairs])
        columns = np.concatenate([np.zeros_like(singles), self._letter_at[pairs + 1] + 1])
        cells = np.ravel_multi_index((self._letter_at[positions], columns), table)
        codes, positions = sort_by_term(cells, positions)

        starts_term = run_starts(codes)
        term = np.cumsum(starts_term) - 1
        first, second = np.unravel_index(codes[starts_term], table)
        letters = zip(first.tolist(), second.tolist(), strict=True)
        terms = [self._alphabet[row] + second_letters[column] for row, column in letters]
        offset = np.where((second > 0)[term], self._layout.offsets(positions), NO_OFFSET)
        return Occurrences(terms, term, self._layout.passage_at[positions], offset)


def _number_letters(text: str) -> tuple[list[str], Ints]:
    """The text's sorted alphabet, and each character's index in it. This is `np.unique` without its sort."""
    code_points = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    is_used = np.zeros(code_points.max() + 1, np.bool_)
    is_used[code_points] = True
    index_of = np.cumsum(is_used, dtype=np.int32) - 1
    return [chr(code_point) for code_point in np.flatnonzero(is_used)], index_of[code_points]


def _in_runs_with(wanted: Bools, in_run: Bools) -> Bools:
    """For each position, whether its run has a wanted position."""
    run_at = np.cumsum(~in_run, dtype=np.int32)
    has_wanted = np.zeros(run_at[-1] + 1, np.bool_)
    has_wanted[run_at[wanted]] = True
    return has_wanted[run_at]
