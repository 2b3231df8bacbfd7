"""Where the abstracts use the basic terms, and the sentences that show each best."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Ints, best_in_groups, starts_of
from osusume_gen.text import ABSTRACT, FIELDS, SEPARATORS, Role, Stream

_EXAMPLES = 3
_DEFINING_WORDS = ("は", "と", "(", "is", "are", "refer", "aim")
_IDEAL_SENTENCE = 35
_LONGEST_SENTENCE = 120


class Mention(NamedTuple):
    start: int
    end: int
    term: int


class Example(NamedTuple):
    row: int
    sentence: str
    start: int
    end: int


@dataclass(frozen=True)
class TermMentions:
    spans: Ints
    """One row of start, end and term for each mention, in the order of the papers."""
    offsets: Ints
    """Where each paper's rows of `spans` start. A last entry gives the end."""

    def of(self, row: int) -> list[Mention]:
        return list(map(Mention._make, self.spans[self.offsets[row] : self.offsets[row + 1]].tolist()))


class Uses:
    """The longest basic terms in the abstracts, none overlapping another."""

    def __init__(self, stream: Stream, term_of: Ints) -> None:
        phrases, self._stream = stream.phrases, stream
        found = (term_of[phrases.phrase] >= 0) & (stream.field[phrases.start] == ABSTRACT)
        found &= stream.role[phrases.start] & Role.FIRST > 0  # Not where the same word is a verb.
        start, end = phrases.start[found], phrases.end[found]
        kept = np.flatnonzero(found)[start >= np.append(0, np.maximum.accumulate(end))[:-1]]
        self._start, self._end, self._alone = phrases.start[kept], phrases.end[kept], phrases.alone[kept]
        self._term, self._row = term_of[phrases.phrase[kept]], stream.row[self._start]

    def mentions(self, first_term: int) -> TermMentions:
        stream = self._stream
        sizes = [(len(text), len(text.lstrip(SEPARATORS)), len(text.rstrip())) for text in stream.surfaces]
        whole, past_gap, before_space = np.array(sizes, np.int32).T
        position = starts_of(whole[stream.surface])
        origin = position[stream.offsets[self._row * len(FIELDS) + ABSTRACT]]
        start = position[self._start + 1] - past_gap[stream.surface[self._start]]
        end = position[self._end - 1] + before_space[stream.surface[self._end - 1]]
        spans = np.column_stack([start - origin, end - origin, self._term + first_term]).astype(np.int32)
        return TermMentions(spans, np.searchsorted(self._row, np.arange(stream.papers + 1)))

    def examples(self, terms: int) -> list[list[Example]]:
        """An abstract tends to explain its subject at the start, and as the subject of a sentence."""
        stream = self._stream
        sentence = stream.sentence[self._start]
        first, last = (
            np.searchsorted(stream.sentence, sentence),
            np.searchsorted(stream.sentence, sentence, "right"),
        )
        opens_abstract = first == stream.offsets[self._row * len(FIELDS) + ABSTRACT]
        defined = stream.is_unit(*_DEFINING_WORDS)[self._end] * (1 + (self._start - first < 2))
        score = 2.0 * self._alone + opens_abstract + defined - np.abs(last - first - _IDEAL_SENTENCE) / 25
        usable = np.flatnonzero((last - first <= _LONGEST_SENTENCE) & (self._end <= last))
        one_a_paper = usable[
            best_in_groups((self._row.astype(np.int64) * terms + self._term)[usable], score[usable], 1)
        ]
        examples: list[list[Example]] = [[] for _ in range(terms)]
        for use in one_a_paper[
            best_in_groups(self._term[one_a_paper], score[one_a_paper], _EXAMPLES)
        ].tolist():
            examples[self._term[use]].append(self._example(use, first[use], last[use]))
        return examples

    def _example(self, use: int, first: int, last: int) -> Example:
        through_term = self._stream.text(first, self._end[use]).strip()
        term = self._stream.text(self._start[use], self._end[use]).strip(SEPARATORS)
        sentence = self._stream.text(first, last).strip()
        return Example(int(self._row[use]), sentence, len(through_term) - len(term), len(through_term))
