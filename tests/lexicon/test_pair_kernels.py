import numpy as np
import pytest
from scipy.sparse import csr_array

from osusume_gen.arrays import sparse_dots
from osusume_gen.lexicon._pairs import short_by_long_dots, strongest_links


def sparse(random, rows, columns):
    values = random.random((rows, columns), np.float32)
    return csr_array(values * (random.random((rows, columns)) < random.random((rows, 1)) ** 2))


@pytest.mark.parametrize("seed", range(10))
def test_dots_of_pairs_are_those_of_the_rows(seed):
    random = np.random.default_rng(seed)
    left, right = sparse(random, 9, 30), sparse(random, 7, 30)
    ours, theirs = random.integers(9, size=seed * 5), random.integers(7, size=seed * 5)
    dots = short_by_long_dots(left, right, ours, theirs)
    assert dots == pytest.approx((left.toarray()[ours] * right.toarray()[theirs]).sum(axis=1), rel=1e-5)
    assert dots == pytest.approx(sparse_dots(left[ours], right, theirs[:, None])[:, 0], rel=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_each_value_gets_its_strongest_link(seed):
    random = np.random.default_rng(seed)
    left, right, links = sparse(random, 20, 8), sparse(random, 20, 13), sparse(random, 8, 13)
    of_left, of_right = np.full(left.nnz, 0.25, np.float32), np.full(right.nnz, 0.5, np.float32)
    strongest_links(left, right, links, of_left, of_right)
    pairs = zip(left.tolil().rows, right.tolil().rows, strict=True)
    blocks = [links.toarray()[ours][:, theirs] for ours, theirs in pairs]
    assert of_left.tolist() == [max([0.25, *row]) for block in blocks for row in block]
    assert of_right.tolist() == [max([0.5, *column]) for block in blocks for column in block.T]


def test_the_kernels_refuse_what_does_not_fit():
    square, wide, one = csr_array(np.ones((2, 2), np.float32)), csr_array((2, 3)), np.array([1])
    for right, ours, theirs in [
        (wide, one, one),
        (square, one + 1, one),
        (square, one, -one),
        (square, one, one[:0]),
    ]:
        with pytest.raises(ValueError, match="not fit"):
            short_by_long_dots(square, right, ours, theirs)
    room, unsorted = np.zeros(4, np.float32), csr_array(([1, 1], [1, 0], [0, 2, 2]), shape=(2, 2))
    for links, of_left, message in (
        (wide, room, "shapes"),
        (square, room[:3], "values"),
        (unsorted, room, "order"),
    ):
        with pytest.raises(ValueError, match=message):
            strongest_links(square, square, links, of_left, room)


def test_the_kernels_refuse_a_transposed_matrix():
    square, one, room = csr_array(np.ones((2, 2), np.float32)), np.array([1]), np.zeros(4, np.float32)
    for left, right in (square.T, square), (square, square.T):
        with pytest.raises(ValueError, match="CSR"):
            short_by_long_dots(left, right, one, one)
        with pytest.raises(ValueError, match="CSR"):
            strongest_links(left, right, square, room, room)
    with pytest.raises(ValueError, match="CSR"):
        strongest_links(square, square, square.T, room, room)
