"""Top-k and pairwise products, a batch of rows at a time, so that the square matrix never exists."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import eye_array

from osusume_gen.arrays import _products
from osusume_gen.arrays._products import Rows
from osusume_gen.arrays.aliases import Floats, Ints, Sparse
from osusume_gen.arrays.best import Best
from osusume_gen.arrays.operations import scale_rows, tally
from osusume_gen.parallel import batches, thread_map

_ROWS_A_BATCH = 1024
_LEAST_SHARE = 0.15


def _each_batch(kernel: Callable[[int, int], None], rows: int, jobs: int) -> None:
    thread_map(lambda batch: kernel(batch.start, batch.stop), batches(rows, _ROWS_A_BATCH), jobs)


def best_entries(matrix: Sparse, count: int, *, jobs: int = 1) -> Best:
    """Each row's largest positive values. On a tie, the lower column wins."""
    rows, best = Rows(matrix), Best.empty(matrix.shape[0], count)
    _each_batch(
        lambda *batch: _products.best_entries(rows, *batch, best.columns, best.scores), matrix.shape[0], jobs
    )
    return best


def keep_largest(matrix: Sparse, count: int) -> Sparse:
    """The matrix with at most `count` values in a row."""
    is_long = np.diff(matrix.indptr) > count
    best = best_entries(matrix[is_long], count)
    rows = np.broadcast_to(np.flatnonzero(is_long)[:, None], best.columns.shape)[best.filled]
    return scale_rows(matrix, ~is_long) + tally(
        rows, best.columns[best.filled], matrix.shape, best.scores[best.filled]
    )


def rerank(columns: Ints, scores: Floats, count: int) -> Best:
    """The best of each row's distinct candidates. Column -1, or a score of 0 or less, is no candidate."""
    candidates = Best(columns, scores)
    return best_entries(candidates.matrix(int(columns.max(initial=0)) + 1), count)


def best_products(
    left: Sparse, right: Sparse, count: int, *, groups: Ints | None = None, jobs: int = 1
) -> Best:
    """`best_entries` of `left @ right`. With `groups`, a row skips the columns of its own group."""
    factors, best = (Rows(left), Rows(right)), Best.empty(left.shape[0], count)
    own = None if groups is None else groups.astype(np.int32)
    _each_batch(
        lambda *batch: _products.best_products(*factors, own, *batch, best.columns, best.scores),
        left.shape[0],
        jobs,
    )
    return best


def sparse_dots(left: Sparse, right: Sparse, partners: Ints, *, jobs: int = 1) -> Floats:
    """`left[i] · right[partners[i, j]]`, or 0 where the partner is -1."""
    factors, dots = (Rows(left), Rows(right)), np.zeros(partners.shape, np.float32)
    _each_batch(lambda *batch: _products.sparse_dots(*factors, partners, *batch, dots), len(partners), jobs)
    return dots


def values_at(matrix: Sparse, columns: Ints) -> Floats:
    """`matrix[i, columns[i, j]]`, or 0 where the column is -1."""
    return sparse_dots(matrix, eye_array(matrix.shape[1], format="csr", dtype=np.float32), columns)


def dense_dots(left: Floats, right: Floats, partners: Ints, *, jobs: int = 1) -> Floats:
    """As `sparse_dots`, for float32 arrays."""
    dots = np.zeros(partners.shape, np.float32)
    _each_batch(lambda *batch: _products.dense_dots(left, right, partners, *batch, dots), len(partners), jobs)
    return dots


def shared_columns(
    left: Sparse, right: Sparse, marks: Ints, partners: Ints, count: int, *, jobs: int = 1
) -> tuple[Ints, Floats]:
    """The columns that add most to each of `sparse_dots` (-1 where they run out), and what they add.

    `marks` has a non-zero uint64 for each column. No two columns of one pick have a bit in common, and none
    is trifling beside those before it.
    """
    factors = Rows(left), Rows(right)
    shared, strengths = np.full((*partners.shape, count), -1, np.int32), np.zeros(partners.shape, np.float32)
    _each_batch(
        lambda *batch: _products.shared_columns(
            *factors, marks, partners, _LEAST_SHARE, *batch, shared, strengths
        ),
        len(partners),
        jobs,
    )
    return shared, strengths
