"""The array types that stages hand to each other, and the few operations that several of them need."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = csr_array


def row_of(matrix: Sparse, row: int) -> tuple[Ints, Floats]:
    """A row's columns and values, without the cost of scipy's slicing."""
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[span], matrix.data[span]


def tally(rows: Ints, columns: Ints, shape: tuple[int, int], weights: Floats | None = None) -> Sparse:
    """A float32 matrix that sums the weights given for each cell, or counts them."""
    values = np.ones(len(rows), np.float32) if weights is None else weights.astype(np.float32, copy=False)
    cells = rows.astype(np.int32, copy=False), columns.astype(np.int32, copy=False)
    matrix = csr_array((values, cells), shape=shape)
    matrix.eliminate_zeros()
    return matrix


def spread(starts: Ints, lengths: Ints) -> Ints:
    """The ranges from each start, one after another."""
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


def best_in_groups(groups: Ints, scores: Floats, count: int) -> Ints:
    """The places of each group's highest scores: group by group, best first, and the earlier on a tie."""
    order = np.lexsort((-scores, groups))
    ordered = groups[order]
    return order[np.arange(len(order)) - np.searchsorted(ordered, ordered) < count]
