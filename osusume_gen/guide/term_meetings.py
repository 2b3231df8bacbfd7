"""How the papers use the basic terms: where two meet, and how often each stands by itself."""

import re

import numpy as np

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    best_entries,
    column_counts,
    entry_rows,
    tally,
    unit_rows,
    values_in_rows,
    with_values,
)
from osusume_gen.papers import LANGUAGES
from osusume_gen.terms import Terms
from osusume_gen.text import ABSTRACT, Stream, Tokens

_COMPANIONS = 4
_PROFILE = 30
_LONGEST_LINK = 5
# The units between two terms, run together (Hearst 1992).
_KIND_THEN_EXAMPLE = re.compile(
    r"の[一1](種|つ)(だ|で)有る,?|,?(suchas|like|called|named)(the|an?)?|,including|\(e\.g,?"
)
_EXAMPLE_THEN_KIND = re.compile(
    r"(など|等)の|を始めと為る|に代表為るれる|と呼ぶれる|isan?|isoneofthe|,?(and|or)other"
)


class Cooccurrences:
    def __init__(self, tokens: Tokens, terms: Terms) -> None:
        ja, en = (_Uses(tokens[one], terms.term_of[one], len(terms.basic)) for one in LANGUAGES)
        self.kinds = Sparse(ja.kinds() + en.kinds())
        """Terms by terms: how often a paper gives the row's term as an example of the column's."""
        self.alone = (ja.alone + en.alone + 1) / (terms.usage.sum(axis=0) + 2)
        """For each term, the share of its uses that are inside no longer compound."""
        self.titled = (ja.titled() + en.titled()) / (column_counts(terms.usage) + 1)
        """For each term, the share of its papers that have it alone in the title or as a keyword."""
        together = Sparse(ja.together() + en.together())
        papers, term, other = together.diagonal(), entry_rows(together), together.indices
        # Less the meetings that chance would bring, and half a paper, as one meeting says little.
        surplus = np.maximum(together.data - papers[term] * papers[other] / len(tokens) - 0.5, 0)
        self._subsumption = with_values(together, surplus / (papers[term] + 1))
        is_wider = (papers[other] > papers[term]) & (together.data > 1)
        self.companions = best_entries(with_values(together, surplus * is_wider), _COMPANIONS)
        """For each term, the commoner terms that most of its papers use (Sanderson and Croft 1999)."""
        closeness = with_values(together, surplus / np.sqrt(papers[term] * papers[other]))
        self._profiles = unit_rows(best_entries(closeness, _PROFILE).matrix(len(papers)))

    def columns(self, later: Ints, earlier: Ints) -> dict[str, Floats]:
        return {
            "kind": values_in_rows(self.kinds, later, earlier).clip(max=1),
            "subsumed": values_in_rows(self._subsumption, earlier, later),
            "same company": self._profiles[later].multiply(self._profiles[earlier]).sum(axis=1),
        }


class _Uses:
    """One language's uses of the basic terms. A term inside a longer basic term is no use of its own."""

    def __init__(self, stream: Stream, term_of: Ints, count: int) -> None:
        phrases, self._stream, self._count = stream.phrases, stream, count
        found = np.flatnonzero(term_of[phrases.phrase] >= 0)
        start, phrase = phrases.start[found], phrases.phrase[found]
        end = start + phrases.length[phrase]
        longest = end > np.append(0, np.maximum.accumulate(end))[:-1]
        self._start, self._end, self._term = start[longest], end[longest], term_of[phrase[longest]]
        self._is_alone = phrases.alone[found[longest]]
        self.alone = np.bincount(self._term[self._is_alone], minlength=count)

    def together(self) -> Sparse:
        """Terms by terms: how many papers use both."""
        present = self._present(slice(None))
        return (present.T @ present).tocsr()

    def titled(self) -> Ints:
        return column_counts(self._present(self._is_alone & (self._stream.field[self._start] != ABSTRACT)))

    def _present(self, uses: Bools | slice) -> Sparse:
        rows = self._stream.row[self._start[uses]]
        return tally(rows, self._term[uses], (self._stream.papers, self._count)).sign()

    def kinds(self) -> Sparse:
        stream = self._stream
        start, end, term = (values[self._is_alone] for values in (self._start, self._end, self._term))
        near = np.flatnonzero(start[1:] - end[:-1] <= _LONGEST_LINK)
        places = end[near, None] + np.arange(_LONGEST_LINK)
        between = np.where(places < start[near + 1, None], stream.unit.take(places, mode="clip"), -1)
        distinct, link = np.unique(between, axis=0, return_inverse=True)
        texts = ["".join([stream.units[unit] for unit in units if unit >= 0]) for units in distinct.tolist()]

        def linked(pattern: re.Pattern[str]) -> Sparse:
            left = near[np.array([bool(pattern.fullmatch(text)) for text in texts], bool)[link.ravel()]]
            return tally(term[left], term[left + 1], (self._count, self._count))

        return Sparse(linked(_EXAMPLE_THEN_KIND) + linked(_KIND_THEN_EXAMPLE).T)
