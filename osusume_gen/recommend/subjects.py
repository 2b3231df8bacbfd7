"""What each paper is about, as phrases that its own text holds."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from osusume_gen.arrays import (
    Best,
    Bools,
    Floats,
    Ints,
    Sparse,
    column_counts,
    entry_rows,
    saturated,
    scale_columns,
    shared_columns,
    tally,
    totals,
    values_in_cells,
    with_values,
)
from osusume_gen.recommend.features import FIELD_WEIGHTS
from osusume_gen.recommend.roles import Roles
from osusume_gen.text import ABSTRACT, TITLE, Role, Stream

_LEAST_TERMHOOD = -4.5
_CLEAR_ROLE = 0.9
_CLEAR_WEIGHT = 0.11
_COMMONPLACE = 0.2
_FEW_PAPERS = 20
_CLOSING = 0.65


@dataclass(frozen=True)
class Subjects:
    """Each matrix is papers by one language's phrases, weighted by how much the phrase says of the paper."""

    all: Sparse
    in_title: Sparse
    roles: Floats
    """For each value of `all`, the log odds of method against target."""

    def leaning(self, side: float) -> Sparse:
        return with_values(self.all, self.all.data * expit(2 * side * self.roles))

    def playing(self, side: float) -> Sparse:
        """Only those that clearly have this role."""
        leaning = side * self.roles
        return with_values(
            self.all,
            self.all.data * expit(leaning) * (leaning > _CLEAR_ROLE) * (self.all.data > _CLEAR_WEIGHT),
        )


def find_subjects(stream: Stream, termhood: Floats, roles: Roles) -> Subjects:
    phrases = stream.phrases
    as_noun = (stream.role[phrases.start] & Role.FIRST > 0) & (stream.role[phrases.end - 1] & Role.LAST > 0)
    counted = (termhood[phrases.phrase] > _LEAST_TERMHOOD) & (as_noun | phrases.alone)
    start, phrase = phrases.start[counted], phrases.phrase[counted]
    weight = np.array(FIELD_WEIGHTS)[stream.field[start]] * np.where(phrases.alone[counted], 1, 0.5)

    def summed(values: Floats | Bools) -> Sparse:
        return tally(stream.row[start], phrase, (stream.papers, len(phrases)), weight * values)

    counts = summed(np.ones(len(start)))
    papers, written = column_counts(counts), np.count_nonzero(np.diff(counts.indptr))
    # A word that much of the collection uses is no reason to read one paper of it.
    rarity = np.log((written + _FEW_PAPERS) / (papers + 0.5)) * (
        papers <= _COMMONPLACE * written + _FEW_PAPERS
    )
    telling = (
        rarity
        / np.log(written + _FEW_PAPERS)
        * np.sqrt(expit(termhood + 0.5) * np.minimum(phrases.length, 3))
    )
    subjects = scale_columns(saturated(counts, 2), telling * _apart_from_results(stream))
    leanings = summed(1.5 * roles.phrases[phrase] + roles.tokens[start])
    in_title = Sparse(subjects.multiply(summed(stream.field[start] == TITLE).sign()))
    return Subjects(
        subjects, in_title, values_in_cells(leanings, subjects) / values_in_cells(counts, subjects)
    )


def _apart_from_results(stream: Stream) -> Floats:
    """From 1 down, for a phrase that abstracts mostly use at their close, as they do a measure or a baseline."""
    start, phrase = stream.phrases.start, stream.phrases.phrase
    closing = (stream.field[start] == ABSTRACT) & (stream.places()[start] > _CLOSING)
    size = len(stream.phrases)
    share = (totals(phrase, closing, size) + 1) / (np.bincount(phrase, minlength=size) + 4)
    return np.interp(share, [0.35, 0.6], [1, 0.1])


def phrase_uses(stream: Stream, weights: tuple[float, float, float]) -> Sparse:
    """Papers by phrases, with a weight for each field. A use inside a longer compound counts half."""
    return (stream.phrase_bag(weights) + stream.phrase_bag(weights, stream.phrases.alone)) / 2


def distinct_phrases(weights: Sparse, marks: Ints, count: int) -> Best:
    """Each paper's heaviest phrases, of which no two overlap."""
    itself = np.arange(weights.shape[0], dtype=np.int32)[:, None]
    phrases = shared_columns(weights, weights, marks, itself, count)[0][:, 0]
    return Best(phrases, (phrases >= 0).astype(np.float32))


def overlap_marks(stream: Stream, term_of: Ints) -> Ints:
    """For each phrase, a bit for each of its words and one for the basic term that it spells.

    They keep a reason from naming both "parsing" and "chart parsing", or both "question answering" and "QA".
    """
    words = stream.phrase_words
    marks = _bits(term_of) * (term_of >= 0)
    np.bitwise_or.at(marks, entry_rows(words), _bits(words.indices))
    return np.maximum(marks, np.uint64(1))


def _bits(numbers: Ints) -> Ints:
    return np.uint64(1) << (numbers % 64).astype(np.uint64)
