from math import log, sqrt

import numpy as np
import pytest

from osusume_gen.topics import cosine_distance, euclidean_distance, kl_divergence

EVEN, UNEVEN = np.array([0.5, 0.5]), np.array([0.25, 0.75])


def test_worked_examples():
    assert kl_divergence(EVEN, UNEVEN) == pytest.approx(0.5 * log(2) + 0.5 * log(2 / 3))
    assert kl_divergence(UNEVEN, EVEN) == pytest.approx(0.25 * log(0.5) + 0.75 * log(1.5))
    assert cosine_distance(EVEN, UNEVEN) == pytest.approx(1 - 2 / sqrt(5))
    assert euclidean_distance(EVEN, UNEVEN) == pytest.approx(sqrt(1 / 8))


@pytest.mark.parametrize("distance", [kl_divergence, cosine_distance, euclidean_distance])
def test_rows_broadcast_and_each_is_nearest_to_itself(distance):
    theta = np.random.default_rng(0).dirichlet(np.ones(9), 20).astype(np.float32)
    table = distance(theta[:, None], theta)
    assert table.argmin(axis=1).tolist() == list(range(20))
    assert table.min() >= 0
    assert distance(theta[3], theta) == pytest.approx(table[3], abs=1e-6)
