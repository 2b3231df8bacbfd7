import numpy as np
import pytest
from scipy.sparse import csr_array

from osusume_gen.arrays import (
    TopK,
    Vectors,
    best_entries,
    best_products,
    column_picker,
    dense_product,
    keep_largest,
    largest_products,
    product,
    rerank,
    shared_columns,
    sparse_dots,
    tally,
    values_at,
)


@pytest.mark.parametrize(("width", "partners"), [(2, [[0], [2]]), (2, [[0], [0], [0]]), (3, [[0], [0]])])
def test_partners_that_do_not_fit_never_reach_the_kernel(width, partners):
    left, right = (csr_array(np.ones((2, columns), np.float32)) for columns in (2, width))
    with pytest.raises(ValueError, match="do not fit"):
        sparse_dots(left, right, np.array(partners, np.int32))


SQUARE, TALL = csr_array(np.ones((2, 2), np.float32)), csr_array(np.ones((3, 2), np.float32))
ZEROS, TWOS = np.zeros((2, 1), np.int32), np.full((2, 1), 2, np.int32)
MISFITS = {
    "no places for entries": lambda: best_entries(SQUARE, 0),
    "no places to keep": lambda: keep_largest(SQUARE, 0),
    "no places to rerank into": lambda: rerank(ZEROS, ZEROS + 1.0, 0),
    "no places for products": lambda: best_products(SQUARE, SQUARE, 0),
    "best products of unlike shapes": lambda: best_products(SQUARE, TALL, 1),
    "too few groups": lambda: best_products(TALL, SQUARE, 1, groups=np.arange(2)),
    "too few known rows": lambda: best_products(TALL, SQUARE, 1, known=TopK.empty(2, 1)),
    "a known column past the end": lambda: best_products(SQUARE, SQUARE, 1, known=TopK(TWOS, ZEROS + 1.0)),
    "too few marks": lambda: shared_columns(SQUARE, SQUARE, np.ones(1, np.uint64), ZEROS, 1),
    "a shared partner past the end": lambda: shared_columns(SQUARE, SQUARE, np.ones(2, np.uint64), TWOS, 1),
    "a largest product past the end": lambda: largest_products(SQUARE, SQUARE, TWOS),
    "columns picked from a wider matrix": lambda: column_picker(np.arange(1), 1)(SQUARE),
    "a row past the end": lambda: sparse_dots(SQUARE, SQUARE, ZEROS, rows=np.array([0, 2])),
    "a vector past the end": lambda: Vectors.of(np.eye(2)).dots(slice(None), TWOS),
    "a value past the end": lambda: values_at(SQUARE, TWOS),
    "a product of unlike shapes": lambda: product(SQUARE, TALL),
    "a dense product of unlike shapes": lambda: dense_product(SQUARE, np.ones((3, 4))),
    "entries of a transposed matrix": lambda: best_entries(SQUARE.T, 1),
    "columns picked from a transposed matrix": lambda: column_picker(np.arange(1), 2)(SQUARE.T),
    "a product from a transposed matrix": lambda: product(SQUARE.T, SQUARE),
    "a product with a transposed matrix": lambda: product(SQUARE, SQUARE.T),
    "a cell past the last row": lambda: tally(np.array([2]), np.array([0]), (2, 2)),
    "a cell before the first column": lambda: tally(np.array([0]), np.array([-1]), (2, 2)),
    "too few weights": lambda: tally(np.arange(2), np.arange(2), (2, 2), np.ones(1)),
}


@pytest.mark.parametrize("call", MISFITS.values(), ids=MISFITS)
def test_no_kernel_takes_what_does_not_fit(call):
    with pytest.raises(ValueError, match="not fit"):
        call()
