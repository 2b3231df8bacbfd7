import numpy as np
import pytest
from scipy.sparse import random_array
from scipy.special import expit, log_softmax

from osusume_gen.signals._descent import descend
from osusume_gen.signals.embedding import TEMPERATURE, loss_gradient
from osusume_gen.weights import BIAS, fit, log_odds


def info_nce(sums):
    left, right = np.split(sums / np.linalg.norm(sums, axis=1, keepdims=True), 2)
    logits = left @ right.T / TEMPERATURE
    return -np.trace(log_softmax(logits, axis=0) + log_softmax(logits, axis=1))


@pytest.mark.parametrize("seed", range(3))
def test_the_embeddings_gradient_is_that_of_its_loss(seed):
    sums = np.random.default_rng(seed).standard_normal((10, 8))
    slopes = np.zeros_like(sums)
    for place in np.ndindex(sums.shape):
        step = np.zeros_like(sums)
        step[place] = 1e-6
        slopes[place] = (info_nce(sums + step) - info_nce(sums - step)) / 2e-6
    # AdaGrad is blind to a constant factor, so the gradient leaves the temperature out.
    assert loss_gradient(sums) / TEMPERATURE == pytest.approx(slopes, abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_the_kernel_takes_one_step_of_adagrad(seed):
    random = np.random.default_rng(seed)
    uses = random_array((6, 9), density=0.4, format="csc", dtype=np.float32, rng=random)
    by_text, vectors = (random.standard_normal((rows, 13 + 20 * seed), np.float32) for rows in (6, 9))
    squares = random.random(9, np.float32) + 0.1
    gradient = uses.T @ by_text
    expected = vectors - 0.5 * gradient / np.sqrt(squares + (gradient**2).sum(axis=1))[:, None]
    descend(uses.indptr, uses.indices, uses.data, by_text, 0.5, vectors, squares)
    assert vectors == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("starts", "texts", "width"),
    [([0, 1], [0], 4), ([0, 1, 2], [0], 4), ([0, 2, 1], [0], 4), ([0, 1, 1], [3], 4), ([0, 1, 1], [0], 5)],
)
def test_the_kernel_refuses_what_does_not_fit(starts, texts, width):
    gradients, vectors = np.ones((3, width), np.float32), np.ones((2, 4), np.float32)
    with pytest.raises(ValueError, match="do not fit"):
        descend(
            np.int32(starts), np.int32(texts), np.float32([1]), gradients, 0.5, vectors, np.float32([1, 1])
        )


@pytest.mark.parametrize("seed", range(3))
def test_a_fit_finds_planted_weights_from_a_far_prior(seed):
    random = np.random.default_rng(seed)
    columns = {"wide": 50 + 10 * random.standard_normal(20_000), "flag": random.random(20_000) < 0.3}
    planted = {BIAS: -6.0, "wide": 0.1, "flag": 2.0}
    labels = random.random(20_000) < expit(log_odds(planted, columns))
    assert fit(columns, labels, {BIAS: 9, "wide": -0.2, "flag": 0}, 0.1) == pytest.approx(planted, rel=0.08)


def test_a_few_labels_leave_the_prior_nearly_as_it_is():
    prior = {BIAS: -1.0, "varies": 2.0, "constant": 3.0}
    columns = {"varies": np.array([0.0, 1.0]), "constant": np.zeros(2)}
    assert fit(columns, np.array([True, False]), prior, 100) == pytest.approx(prior, abs=0.05)
