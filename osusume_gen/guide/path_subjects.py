"""The subjects of the reading paths, which are the basic terms and then the topics, each with its names."""

import numpy as np
from scipy.sparse import vstack

from osusume_gen.arrays import Sparse, tally, with_values
from osusume_gen.guide.subject_names import SubjectName
from osusume_gen.guide.topics import NamedTopics

_FURTHER_NAME = 0.85
_BY_SHARE = 0.3
"""A topic's share of a paper is further evidence that the paper is about it."""


class PathSubjects:
    """Each method turns a matrix of works by names into one of subjects by works."""

    def __init__(self, of_terms: list[SubjectName], topics: NamedTopics) -> None:
        self.names = [*of_terms, *(name for names in topics.names for name in names)]
        shares = topics.members.T.tocsr()
        self._terms, self._members = len(of_terms), with_values(shares, 1 + _BY_SHARE * shares.data)
        sizes = [1] * len(of_terms) + [len(names) for names in topics.names]
        subject = np.repeat(np.arange(len(sizes)), sizes)
        place = np.arange(len(subject)) - np.searchsorted(subject, subject)
        self._first, *self._further = (
            tally(subject[place == one], np.flatnonzero(place == one), (len(sizes), len(subject)))
            for one in range(max(1, *sizes))
        )

    def by_first_name(self, by_name: Sparse) -> Sparse:
        return Sparse(self._first @ by_name.T.tocsr())

    def among_members(self, by_name: Sparse) -> Sparse:
        """By all their names, for the collection's papers, of which a topic keeps only its own."""
        by_work = by_name.T.tocsr()
        found = Sparse(self._first @ by_work)
        for names in self._further:
            found = Sparse(found.maximum(_FURTHER_NAME * names @ by_work))
        return Sparse(vstack([found[: self._terms], found[self._terms :] * self._members], format="csr"))
