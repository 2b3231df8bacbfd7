"""Top-k and pairwise products, a batch of rows at a time, so that the square matrix never exists."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from osusume_gen.arrays import _products
from osusume_gen.arrays._products import Rows
from osusume_gen.arrays.aliases import Bools, Floats, Ints, Sparse
from osusume_gen.arrays.best import TopK
from osusume_gen.arrays.checks import check_csr
from osusume_gen.arrays.operations import aligned_zeros
from osusume_gen.parallel import batches, thread_map

_ROWS_A_BATCH = 640
_LEAST_SHARE = 0.08


def _rows(matrix: Sparse) -> Rows:
    check_csr(matrix)
    return Rows(matrix.indptr, matrix.indices, matrix.data, matrix.shape[1])


def _each_batch(kernel: Callable[[int, int], None], rows: int, jobs: int) -> None:
    if jobs == 1:
        kernel(0, rows)
    else:
        thread_map(lambda batch: kernel(batch.start, batch.stop), batches(rows, _ROWS_A_BATCH), jobs)


def _checked(left: tuple[int, ...], right: tuple[int, ...], partners: Ints) -> Ints:
    """The kernels check no bounds, so a wrong shape or partner must stop here."""
    if left[1] != right[1] or left[0] < len(partners) or partners.max(initial=-1) >= right[0]:
        raise ValueError(
            f"partners of shape {partners.shape} do not fit matrices of shapes {left} and {right}"
        )
    return np.ascontiguousarray(partners, np.int32)


def _check_product(left: tuple[int, ...], right: tuple[int, ...]) -> None:
    if left[1] != right[0]:
        raise ValueError(f"matrices of shapes {left} and {right} do not fit")


def _check_count(count: int) -> None:
    if count < 1:
        raise ValueError(f"the best values do not fit in {count} places")


def best_entries(matrix: Sparse, count: int, *, jobs: int = 1) -> TopK:
    """Each row's largest positive values. On a tie, the lower column wins."""
    _check_count(count)
    best = TopK.empty(matrix.shape[0], count)
    _each_batch(
        partial(_products.best_entries, _rows(matrix), best.columns, best.scores), matrix.shape[0], jobs
    )
    return best


def keep_largest(matrix: Sparse, count: int) -> Sparse:
    """The matrix with each row that has more than `count` values cut to its `best_entries`."""
    return _cut_rows(matrix.astype(np.float32, copy=True), count)


def inverted_index(matrix: Sparse, count: int, rows: Bools | None = None) -> Sparse:
    """`keep_largest` of the transpose: for each column, the rows in which it is largest, of the chosen `rows`."""
    if rows is None or rows.all():
        return _cut_rows(matrix.T.tocsr().astype(np.float32, copy=False), count)
    index = inverted_index(matrix[rows], count)
    numbers = np.flatnonzero(rows).astype(np.int32)
    return Sparse((index.data, numbers[index.indices], index.indptr), shape=matrix.shape[::-1])


def _cut_rows(matrix: Sparse, count: int) -> Sparse:
    """Works in place, to spare a large matrix another copy."""
    _check_count(count)
    _products.drop_smallest(_rows(matrix), count, matrix.data)
    matrix.eliminate_zeros()
    return matrix


def rerank(columns: Ints, scores: Floats, count: int, *, jobs: int = 1) -> TopK:
    """The best of each row's distinct candidates. Column -1, or a score of 0 or less, is no candidate."""
    _check_count(count)
    rows, width = columns.shape
    values = np.multiply(scores, columns >= 0, dtype=np.float32)
    flat = Rows(np.arange(rows + 1) * width, columns.ravel(), values.ravel(), 0)
    best = TopK.empty(rows, count)
    _each_batch(partial(_products.best_entries, flat, best.columns, best.scores), rows, jobs)
    return best


def best_products(
    left: Sparse,
    right: Sparse,
    count: int,
    *,
    groups: Ints | None = None,
    known: TopK | None = None,
    jobs: int = 1,
) -> TopK:
    """`best_entries` of `left @ right`, where neither has a negative value.

    A row skips the columns that have its own label in `groups`, and those that it has in `known`.
    """
    _check_count(count)
    _check_product(left.shape, right.shape)
    rows, width = left.shape[0], right.shape[1]
    skipped = np.ascontiguousarray((known or TopK.empty(rows, 0)).columns, np.int32)
    if len(skipped) != rows or skipped.max(initial=-1) >= width:
        raise ValueError(f"the known columns do not fit a product of shape {rows, width}")
    if groups is not None and len(groups) < max(rows, width):
        raise ValueError(f"{len(groups)} labels do not fit a product of shape {rows, width}")
    best, labels = TopK.empty(rows, count), None if groups is None else groups.astype(np.int32)
    kernel = partial(
        _products.best_products, _rows(left), _rows(right), labels, skipped, best.columns, best.scores
    )
    _each_batch(kernel, left.shape[0], jobs)
    return best


def dense_product(left: Sparse, right: Floats, *, jobs: int = 1) -> Floats:
    """`left @ right` in float32, with the widest vector instructions that the processor has."""
    _check_product(left.shape, right.shape)
    sums = aligned_zeros(left.shape[0], right.shape[1])
    if right.size:
        dense = np.ascontiguousarray(right, np.float32)
        _each_batch(partial(_products.dense_product, _rows(left), dense, sums), len(sums), jobs)
    return sums


def sparse_dots(
    left: Sparse, right: Sparse, partners: Ints, *, rows: Ints | None = None, jobs: int = 1
) -> Floats:
    """`left[i] · right[partners[i, j]]`, or 0 where the partner is -1. With `rows`, it is `left[rows[i]]`."""
    own = np.ascontiguousarray(np.arange(len(partners)) if rows is None else rows, np.int32)
    if ((own < 0) | (own >= left.shape[0])).any():
        raise ValueError(f"the rows do not fit a matrix of shape {left.shape}")
    partners = _checked((len(own), left.shape[1]), right.shape, partners)
    dots = np.zeros(partners.shape, np.float32)
    kernel = partial(_products.sparse_dots, _rows(left), own, _rows(right), partners, dots)
    _each_batch(kernel, len(partners), jobs)
    return dots


def values_at(matrix: Sparse, columns: Ints) -> Floats:
    """`matrix[i, columns[i, j]]`, or 0 where the column is -1."""
    width = matrix.shape[1]
    columns, values = _checked(matrix.shape, (width, width), columns), np.zeros(columns.shape, np.float32)
    _products.values_at(_rows(matrix), columns, values)
    return values


def largest_products(left: Sparse, right: Sparse, partners: Ints) -> Floats:
    """For each pair of `sparse_dots`, the most that one column adds to the dot product."""
    partners, largest = _checked(left.shape, right.shape, partners), np.zeros(partners.shape, np.float32)
    _products.largest_products(_rows(left), _rows(right), partners, largest)
    return largest


@dataclass(frozen=True)
class Vectors:
    """Dense vectors, quantised to one byte for each value. Comparing scattered rows is limited by memory."""

    values: Ints
    """An int8 row for each vector."""
    step: float
    """What one unit of `values` stands for."""

    @staticmethod
    def of(*parts: Floats) -> "Vectors":
        """Quantises the arrays with one step, and joins them side by side."""
        step = max(1e-9, *(max(float(part.max()), -float(part.min())) for part in parts)) / 127
        return Vectors(np.hstack([np.rint(part / np.float32(step)).astype(np.int8) for part in parts]), step)

    def dots(self, rows: Ints | slice, partners: Ints, *, jobs: int = 1) -> Floats:
        """The dot product of row `rows[i]` with row `partners[i, j]`, or 0 where the partner is -1."""
        own = np.ascontiguousarray(self.values[rows])
        partners, dots = (
            _checked(own.shape, self.values.shape, partners),
            np.zeros(partners.shape, np.float32),
        )
        kernel = partial(_products.dense_dots, own, self.values, self.step**2, partners, dots)
        _each_batch(kernel, len(partners), jobs)
        return dots


def shared_columns(
    left: Sparse, right: Sparse, marks: Ints, partners: Ints, count: int, *, jobs: int = 1
) -> tuple[Ints, Floats]:
    """For each pair of `sparse_dots`, the `count` columns that add most to the dot product, and their sum.

    The columns have shape (rows, partners, count), with -1 where they run out. `marks` has a non-zero uint64 for
    each column. A column is passed over if it has a bit in common with one that was picked for the pair, or if it
    adds very little to those.
    """
    partners = _checked(left.shape, right.shape, partners)
    if len(marks) != left.shape[1]:
        raise ValueError(f"{len(marks)} marks do not fit {left.shape[1]} columns")
    shared, strengths = np.full((*partners.shape, count), -1, np.int32), np.zeros(partners.shape, np.float32)
    kernel = partial(
        _products.shared_columns, _rows(left), _rows(right), marks, partners, _LEAST_SHARE, shared, strengths
    )
    _each_batch(kernel, len(partners), jobs)
    return shared, strengths
