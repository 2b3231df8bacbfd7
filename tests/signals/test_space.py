"""The search for neighbours, and its shortcuts, against a comparison of all pairs."""

import numpy as np
import pytest
from scipy.sparse import random_array

from osusume_gen.arrays import Vectors, unit_rows, with_length
from osusume_gen.signals import Space, blend, find_neighbours

PAPERS = 150
EVERYONE = np.tile(np.arange(PAPERS, dtype=np.int32), (PAPERS, 1))


@pytest.fixture(scope="module")
def space():
    random = np.random.default_rng(0)
    words = unit_rows(random_array((PAPERS, 60), density=0.15, format="csr", dtype=np.float32, rng=random))
    return Space(words, Vectors.of(with_length(words @ random.standard_normal((60, 64)), 1)))


def test_cosines_that_follow_from_a_neighbours_score_are_the_real_ones(space):
    rows = np.arange(PAPERS)
    found = space.by_words(rows, EVERYONE, find_neighbours(space), space.by_embedding(rows, EVERYONE))
    assert found == pytest.approx((space.words @ space.words.T).toarray(), abs=1e-6)


@pytest.mark.parametrize("members", [1, 20, 80, PAPERS])
def test_a_search_within_a_pool_finds_its_nearest(space, members):
    pool = np.arange(PAPERS) < members
    exact = blend((space.words @ space.words.T).toarray(), space.by_embedding(slice(None), EVERYONE))
    np.fill_diagonal(exact, 0)
    found = space.nearest(5, find_neighbours(space), pool=pool, jobs=2)
    assert pool[found.columns[found.filled]].all()
    assert found.scores == pytest.approx(-np.sort(-np.maximum(exact * pool, 0))[:, :5], abs=1e-6)
