"""A short ranked list for each row."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from osusume_gen.arrays.aliases import Bools, Floats, Ints, Sparse
from osusume_gen.arrays.operations import starts_of


@dataclass(frozen=True)
class TopK:
    """For each row, its k best columns and their scores, best first.

    Both arrays have shape (rows, k). An unused place has column -1 and score 0.
    """

    columns: Ints
    scores: Floats

    @staticmethod
    def empty(rows: int, count: int) -> "TopK":
        return TopK(np.full((rows, count), -1, np.int32), np.zeros((rows, count), np.float32))

    @staticmethod
    def stacked(parts: Sequence["TopK"]) -> "TopK":
        """The rows of each part, one part after another."""
        return TopK(np.vstack([part.columns for part in parts]), np.vstack([part.scores for part in parts]))

    @property
    def filled(self) -> Bools:
        return self.columns >= 0

    @property
    def sizes(self) -> Ints:
        return np.asarray(self.filled.sum(axis=1))

    def where(self, kept: Bools) -> "TopK":
        """A copy in which the places that are not `kept` are empty. The others stay where they are."""
        return TopK(np.where(kept, self.columns, np.int32(-1)), np.where(kept, self.scores, np.float32(0)))

    def without(self, dropped: Bools) -> "TopK":
        """A copy in which the `dropped` places are removed, and the later ones move up."""
        rest, order = self.where(~dropped), np.argsort(dropped, axis=1, kind="stable")
        return TopK(np.take_along_axis(rest.columns, order, 1), np.take_along_axis(rest.scores, order, 1))

    def row(self, row: int) -> list[int]:
        return [column for column in self.columns[row].tolist() if column >= 0]

    def of_rows(self, rows: Ints) -> "TopK":
        return TopK(self.columns[rows], self.scores[rows])

    def first(self, count: int) -> "TopK":
        return TopK(
            np.ascontiguousarray(self.columns[:, :count]), np.ascontiguousarray(self.scores[:, :count])
        )

    def matrix(self, width: int, values: Floats | Bools | None = None) -> Sparse:
        """The scores, or other values for the same places, as a matrix. Its rows stay in ranked order."""
        values = self.scores if values is None else values
        kept = self.filled & (values != 0)
        starts = starts_of(kept.sum(axis=1)).astype(np.int32)
        return csr_array(
            (values[kept].astype(np.float32), self.columns[kept], starts), shape=(len(kept), width)
        )


def union(*columns: Ints) -> Ints:
    """Each row's columns from all the arrays, each once and in no order, with -1 in the other places."""
    joined = np.hstack(columns, dtype=np.int32)
    joined.sort(axis=1)
    joined[:, 1:][joined[:, 1:] == joined[:, :-1]] = -1
    return joined
