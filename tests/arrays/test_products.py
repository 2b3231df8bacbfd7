"""Each kernel against the dense product that it avoids. Values are small integers, so ties are common and exact."""

from collections import Counter

import numpy as np
import pytest
from scipy.sparse import csr_array

from osusume_gen.arrays import (
    Vectors,
    best_entries,
    best_in_groups,
    best_products,
    column_picker,
    dense_product,
    inverted_index,
    keep_largest,
    largest_products,
    product,
    rerank,
    shared_columns,
    sparse_dots,
    spread,
    tally,
    union,
    values_at,
)

pytestmark = pytest.mark.parametrize("seed", range(12))


def matrices(seed, *shapes):
    random = np.random.default_rng(seed)
    return [
        (random.integers(1, 5, shape) * (random.random(shape) < 0.3)).astype(np.float32) for shape in shapes
    ]


def partners_for(seed, rows, others):
    return np.random.default_rng(seed).integers(-1, others, (rows, 5)).astype(np.int32)


def ranked(values, count):
    return sorted(np.flatnonzero(values > 0), key=lambda column: (-values[column], column))[:count]


def test_best_entries_are_the_largest_with_the_lower_column_first(seed):
    (dense,) = matrices(seed, (9, 3 + 4 * seed))
    best = best_entries(csr_array(dense), 1 + seed)
    for row, values in enumerate(dense):
        assert best.row(row) == ranked(values, 1 + seed)
        assert best.scores[row][best.filled[row]].tolist() == values[best.row(row)].tolist()


def test_best_products_skip_a_rows_own_group(seed):
    left, right = matrices(seed, (20, 7), (7, 20))
    groups = np.arange(20) % (2 + seed)
    best = best_products(csr_array(left), csr_array(right), 4, groups=groups)
    for row, values in enumerate(left @ right):
        assert best.row(row) == ranked(values * (groups != groups[row]), 4)


def test_the_best_products_of_many_columns(seed):
    left, right = matrices(seed, (4, 9), (9, 700))
    best = best_products(csr_array(left), csr_array(right), 1 + 3 * seed)
    for row, values in enumerate(left @ right):
        assert best.row(row) == ranked(values, 1 + 3 * seed)


def test_best_products_skip_what_is_known(seed):
    left, right = matrices(seed, (20, 7), (7, 20))
    first = best_products(csr_array(left), csr_array(right), 3)
    more = best_products(csr_array(left), csr_array(right), 3, known=first)
    for row, values in enumerate(left @ right):
        assert first.row(row) + more.row(row) == ranked(values, 6)


def test_batches_and_threads_change_nothing(seed):
    left, right = matrices(seed, (2100, 6), (6, 9))
    best = best_products(csr_array(left), csr_array(right), 1, jobs=2)
    assert np.array_equal(best.scores[:, 0], (left @ right).max(axis=1))


def test_dots_of_chosen_pairs(seed):
    left, right = matrices(seed, (8, 1 + 5 * seed), (6, 1 + 5 * seed))
    partners = partners_for(seed, 8, 6)
    expected = np.take_along_axis(left @ right.T, partners, axis=1) * (partners >= 0)
    assert np.array_equal(sparse_dots(csr_array(left), csr_array(right), partners), expected)
    rows = np.arange(8)[::-2]
    found = sparse_dots(csr_array(left), csr_array(right), partners[rows], rows=rows)
    assert np.array_equal(found, expected[rows])
    expected = np.take_along_axis(left @ left.T, partners, axis=1) * (partners >= 0)
    assert Vectors.of(left).dots(slice(None), partners) == pytest.approx(expected, rel=0.02)


def test_largest_products_of_chosen_pairs(seed):
    left, right = matrices(seed, (8, 1 + 5 * seed), (6, 1 + 5 * seed))
    partners = partners_for(seed, 8, 6)
    expected = (left[:, None] * right[partners]).max(axis=2) * (partners >= 0)
    assert np.array_equal(largest_products(csr_array(left), csr_array(right), partners), expected)


def test_the_best_of_a_long_row_with_repeated_candidates(seed):
    random = np.random.default_rng(seed)
    columns, scores = random.integers(-1, 40, (3, 900)), random.integers(-1, 1 + 2 * seed, (3, 900))
    best = rerank(columns, scores.astype(np.float32), 1 + 9 * seed)
    for row, pairs in enumerate(map(zip, -scores, columns)):
        expected = [column for score, column in sorted(pairs) if score < 0 <= column]
        assert best.row(row) == expected[: 1 + 9 * seed]


def test_picked_columns_are_scipys(seed):
    (dense,) = matrices(seed, (7, 12))
    columns = np.random.default_rng(seed).permutation(12)[:seed]
    assert np.array_equal(column_picker(columns, 12)(csr_array(dense)).toarray(), dense[:, columns])


def test_a_dense_product_as_wide_as_the_embedding_is_numpys(seed):
    left, right = matrices(seed, (5, 3 * seed), (3 * seed, 256))
    assert np.array_equal(dense_product(csr_array(left), right), left @ right)


def test_values_at(seed):
    (dense,) = matrices(seed, (8, 6))
    columns = partners_for(seed, 8, 6)
    assert np.array_equal(
        values_at(csr_array(dense), columns), np.take_along_axis(dense, columns, 1) * (columns >= 0)
    )


def test_shared_columns_are_the_heaviest_that_have_no_mark_in_common(seed):
    left, right = matrices(seed, (8, 30), (6, 30))
    partners, marks = partners_for(seed, 8, 6), (1 << np.arange(30) % 3).astype(np.uint64)
    shared, strengths = shared_columns(csr_array(left), csr_array(right), marks, partners, 2)
    for (row, place), partner in np.ndenumerate(partners):
        products = left[row] * right[partner] * (partner >= 0)
        picked = [column for column in shared[row, place] if column >= 0]
        assert picked[:1] == ranked(products, 1)
        assert len({marks[column] for column in picked}) == len(picked)
        assert products[picked].all()
        assert strengths[row, place] == products[picked].sum()


def test_keep_largest(seed):
    (dense,) = matrices(seed, (9, 14))
    kept = keep_largest(csr_array(dense), 4).toarray()
    for values, left in zip(dense, kept, strict=True):
        assert np.flatnonzero(left).tolist() == sorted(ranked(values, 4))


def test_an_inverted_index_has_the_best_of_the_chosen_rows_for_each_column(seed):
    (dense,) = matrices(seed, (30, 7))
    matrix, chosen = csr_array(dense), np.arange(30) >= 2 * seed
    index = inverted_index(matrix, 3, chosen).toarray()
    for values, kept in zip(dense.T * chosen, index, strict=True):
        assert np.flatnonzero(kept).tolist() == sorted(ranked(values, 3))
        assert np.array_equal(kept[kept > 0], values[kept > 0])
    assert np.array_equal(matrix.toarray(), dense)


def test_a_tally_has_each_cells_sum_in_order_and_no_zero(seed):
    random, width = np.random.default_rng(seed), 1 + 4**seed
    rows, columns = (
        random.integers(5, size=9 * seed),
        random.choice(random.integers(width, size=12), 9 * seed),
    )
    weights, sums = random.integers(-2, 3, 9 * seed), Counter()
    for row, column, weight in zip(rows, columns, weights, strict=True):
        sums[row, column] += weight
    cells = tally(rows, columns, (6, width), weights).tocoo()
    assert list(zip(cells.row, cells.col, cells.data, strict=True)) == [
        (*cell, total) for cell, total in sorted(sums.items()) if total
    ]


def test_sparse_and_dense_products_are_numpys(seed):
    left, right = matrices(seed, (seed, 30), (30, 41 * seed))
    right[::2] *= -1
    found, expected = product(csr_array(left), csr_array(right)), csr_array(left @ right)
    for part in "indptr", "indices", "data":
        assert np.array_equal(getattr(found, part), getattr(expected, part))
    assert np.array_equal(dense_product(csr_array(left), right), left @ right)


def test_reranking_a_union_gives_each_candidate_once(seed):
    first, second = partners_for(seed, 8, 6), partners_for(seed + 100, 8, 6)
    joined = union(first, second)
    best = rerank(joined, joined + 1.0, 10)
    for row in range(8):
        assert best.row(row) == sorted({*first[row], *second[row]} - {-1}, reverse=True)


def test_best_in_groups(seed):
    groups, scores = np.random.default_rng(seed).integers(0, 4, (2, 20))
    expected = [place for group in range(4) for place in ranked((scores + 1) * (groups == group), 2)]
    assert best_in_groups(groups, scores, 2).tolist() == expected


def test_spread(seed):
    starts, lengths = np.random.default_rng(seed).integers(0, 4, (2, seed))
    expected = [
        value for start, length in zip(starts, lengths, strict=True) for value in range(start, start + length)
    ]
    assert spread(starts, lengths).tolist() == expected
