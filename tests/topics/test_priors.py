import numpy as np
import pytest

from osusume_gen.topics.priors import fit_alpha, fit_beta


def test_an_uneven_alpha_is_recovered():
    random, planted = np.random.default_rng(0), np.array([1.5, 0.4, 0.1, 0.03])
    lengths = random.integers(0, 90, 8000)
    counts = random.multinomial(lengths, random.dirichlet(planted, len(lengths))).astype(np.uint16)
    alpha = np.ones(4)
    for _ in range(30):
        alpha = fit_alpha(alpha, counts, lengths)
    assert alpha == pytest.approx(planted, rel=0.1)


def test_an_unused_topic_keeps_some_weight():
    alpha = fit_alpha(np.ones(2), np.array([[5, 0], [9, 0]], np.uint16), np.array([5, 9]))
    assert 0 < alpha[1] < alpha[0] / 100


@pytest.mark.parametrize("planted", [0.01, 0.3])
def test_beta_is_recovered(planted):
    random = np.random.default_rng(0)
    counts = random.multinomial(3000, random.dirichlet(np.full(1000, planted), 60)).T.astype(np.int32)
    beta = 0.05
    for _ in range(30):
        beta = fit_beta(beta, counts, counts.sum(axis=0))
    assert beta == pytest.approx(planted, rel=0.1)
