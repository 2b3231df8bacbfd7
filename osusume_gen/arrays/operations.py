"""Small operations on arrays and sparse matrices that NumPy and SciPy lack."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain, count
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray
from scipy.sparse import csr_array

from osusume_gen.arrays import _sums
from osusume_gen.arrays.aliases import Bools, Floats, Ints, Sparse

Key = TypeVar("Key", bound=Hashable)

_CACHE_LINE = 64


def numbered(keys: Sequence[Key], first: Iterable[Key] = ()) -> tuple[list[Key], Ints]:
    """The distinct keys in order of appearance, and each key's number among them."""
    # Looking up a new key gives it the next number, so one pass is enough.
    number: defaultdict[Key, int] = defaultdict(count().__next__)
    leading = list(first)
    numbers = np.fromiter(map(number.__getitem__, chain(leading, keys)), np.int32, len(leading) + len(keys))
    return list(number), numbers[len(leading) :]


def places_in(ascending: Ints, wanted: Ints) -> Ints:
    """The place of each wanted value in a sorted array, or -1."""
    if not len(ascending):
        return np.full(len(wanted), -1)
    places = np.searchsorted(ascending, wanted)
    return np.where(ascending.take(places, mode="clip") == wanted, places, -1)


def starts_of(sizes: Ints) -> Ints:
    """Where groups of these sizes start when they are laid end to end, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def aligned_zeros(rows: int, width: int, dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """A matrix that starts on a cache line. A vector instruction is slower on data that spans two lines."""
    size = rows * width * np.dtype(dtype).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(rows, width)


def row_of(matrix: Sparse, row: int) -> tuple[Ints, Floats]:
    """A row's columns and values, without the cost of SciPy's slicing."""
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[span], matrix.data[span]


def entry_rows(matrix: Sparse) -> Ints:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def column_counts(matrix: Sparse) -> Ints:
    """In how many rows each column has a value."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def totals(groups: Ints, weights: Floats | Ints | Bools, size: int = 0) -> Floats:
    """The sum of each group's weights, for at least `size` groups."""
    return np.bincount(groups, weights, size).astype(np.float64, copy=False)


def tally(rows: Ints, columns: Ints, shape: tuple[int, int], weights: Floats | None = None) -> Sparse:
    """A canonical float32 matrix that sums the weights given for each cell, or counts them."""
    values = np.ones(len(rows), np.float32) if weights is None else np.ascontiguousarray(weights, np.float32)
    rows, columns = np.ascontiguousarray(rows, np.int32), np.ascontiguousarray(columns, np.int32)
    return _summed_matrix(*_sums.tally(rows, columns, values, *shape), shape)


def product(left: Sparse, right: Sparse) -> Sparse:
    """`left @ right` in float32. The result is canonical, which SciPy's is not, and it takes one pass, not two."""
    return _summed_matrix(*_sums.product(left, right), (left.shape[0], right.shape[1]))


def column_picker(columns: Ints, width: int) -> Callable[[Sparse], Sparse]:
    """A function that gives `matrix[:, columns]` in float32, for distinct columns and any matrix of this width."""
    numbers = np.full(width, -1, np.int32)
    numbers[columns] = np.arange(len(columns))
    return lambda matrix: _matrix(*_sums.renumber_columns(matrix, numbers), (matrix.shape[0], len(columns)))


def _summed_matrix(values: Floats, columns: Ints, starts: Ints, shape: tuple[int, int]) -> Sparse:
    matrix = _matrix(values, columns, starts, shape)
    matrix.has_canonical_format = True
    return matrix


def _matrix(values: Floats, columns: Ints, starts: Ints, shape: tuple[int, int]) -> Sparse:
    # Nothing else refers to these arrays, so their unused ends can be given back without a copy.
    values.resize(starts[-1], refcheck=False)
    columns.resize(starts[-1], refcheck=False)
    return csr_array((values, columns, starts), shape=shape)


def with_values(matrix: Sparse, values: Floats | Bools) -> Sparse:
    """A new matrix with these values in the same cells. Cells whose value is 0 are left out."""
    result = csr_array(
        (values.astype(np.float32), matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape
    )
    result.eliminate_zeros()
    return result


def values_in_cells(matrix: Sparse, cells: Sparse) -> Floats:
    """What `matrix` has in the place of each stored value of `cells`."""
    return values_in_rows(matrix, entry_rows(cells), cells.indices)


def values_in_rows(matrix: Sparse, rows: Ints, columns: Ints) -> Floats:
    """`matrix[rows[i], columns[i]]`."""
    return np.asarray(matrix[rows, columns]) if len(rows) else np.zeros(0, np.float32)


def saturated(counts: Sparse, half: float) -> Sparse:
    """From 0 to 1, so that repeats count for less and less, as in BM25. A count of `half` gives one half."""
    return with_values(counts, counts.data / (counts.data + half))


def scale_rows(matrix: Sparse, factors: Floats | Bools) -> Sparse:
    return with_values(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


def scale_columns(matrix: Sparse, factors: Floats | Bools) -> Sparse:
    return with_values(matrix, matrix.data * factors.take(matrix.indices))


def unit_rows(matrix: Sparse) -> Sparse:
    """The matrix with each row scaled to a Euclidean length of 1. An empty row stays empty."""
    squares = csr_array((matrix.data**2, matrix.indices, matrix.indptr), shape=matrix.shape).sum(axis=1)
    return scale_rows(matrix, 1 / np.sqrt(np.maximum(squares, 1e-12)))


def with_length(vectors: Floats, length: float) -> Floats:
    """Dense rows, each scaled to this Euclidean length."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors * (length / np.maximum(lengths, 1e-9))[:, None], np.float32)


def spread(starts: Ints, lengths: Ints) -> Ints:
    """The ranges of these starts and lengths, joined: `[2, 7]` and `[3, 1]` give `[2, 3, 4, 7]`."""
    return np.asarray(np.repeat(starts - starts_of(lengths)[:-1], lengths) + np.arange(lengths.sum()))


def best_in_groups(groups: Ints, scores: Floats, count: int) -> Ints:
    """The places of each group's highest scores: group by group, best first, and the earlier on a tie."""
    order = np.lexsort((-scores, groups))
    ordered = groups[order]
    return order[np.arange(len(order)) - np.searchsorted(ordered, ordered) < count]
