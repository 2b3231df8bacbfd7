"""Finds the compound nouns of a language, and every place where each occurs, alone or inside a longer one."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Bools, Ints
from osusume_gen.text.forms import Role

LONGEST_PHRASE = 8


@dataclass(frozen=True)
class Phrases:
    """A phrase is a run of nouns, or an author's keyword, that stands alone at least once."""

    length: Ints
    """In tokens, for each phrase."""
    start: Ints
    """The first token of each occurrence. Occurrences are in text order, and the longer comes first."""
    phrase: Ints
    """The phrase of each occurrence."""
    alone: Bools
    """Whether each occurrence is a whole run or keyword."""

    def __len__(self) -> int:
        return len(self.length)

    @property
    def end(self) -> Ints:
        return self.start + self.length[self.phrase]

    def at(self, span: range) -> int:
        here = self.phrase[self.start == span.start]
        return int(here[self.length[here] == len(span)][0])


def run_lengths(role: Ints) -> Ints:
    """For the first token of each run of nouns, the run's length; elsewhere 0."""
    inside = (role & Role.INSIDE).astype(bool)
    run = np.cumsum(~inside, dtype=np.int32)
    firsts, lasts = np.flatnonzero(role & Role.FIRST), np.flatnonzero(role & Role.LAST)
    firsts = firsts[np.diff(run[firsts], prepend=-1) > 0]
    end_of_run = np.zeros(int(run.max(initial=0)) + 1, np.int64)
    lasts = lasts[np.diff(run[lasts], append=len(end_of_run)) > 0]
    end_of_run[run[lasts]] = lasts + 1
    lengths = np.zeros(len(role), np.int32)
    lengths[firsts] = np.maximum(end_of_run[run[firsts]] - firsts, 0)
    return lengths


def find_phrases(units: Ints, wholes: list[Ints], named: Iterable[range]) -> Phrases:
    """Each of `wholes` gives, at a token, the length of a phrase that starts there. `named` are a few more.

    This walks a trie of them all from every token at once, one level of the trie a step.
    """
    whole = np.zeros(len(units), np.int16)  # Bit n is set where a phrase of n tokens starts.
    for lengths in wholes:
        starts = np.flatnonzero((lengths > 0) & (lengths <= LONGEST_PHRASE))
        whole[starts] |= 1 << lengths[starts]
    for span in named:
        whole[span.start] |= 1 << len(span)
    base = int(units.max(initial=0)) + 1
    start = np.flatnonzero((np.bincount(units[whole > 0], minlength=base) > 0)[units]).astype(np.int32)
    node = np.zeros(len(start), np.int64)
    levels, lengths = [], np.zeros(0, np.int32)
    for length in range(1, LONGEST_PHRASE + 1):
        edges, node = np.unique(node * base + units[start + length - 1], return_inverse=True)
        alone = (whole[start] >> length & 1).astype(bool)
        is_phrase = np.bincount(node[alone], minlength=len(edges)) > 0
        phrase = (np.cumsum(is_phrase) - 1 + len(lengths)).astype(np.int32)
        found = is_phrase[node]
        levels.append((start[found], phrase[node[found]], alone[found]))
        lengths = np.append(lengths, np.full(is_phrase.sum(), length, np.int32))
        goes_on = (np.bincount(node[whole[start] >> length > 1], minlength=len(edges)) > 0)[node]
        start, node = start[goes_on], node[goes_on]
    start, phrase, alone = map(np.concatenate, zip(*reversed(levels), strict=True))
    order = np.argsort(start, kind="stable")
    return Phrases(lengths, start[order], phrase[order], alone[order])
