"""Dirichlet priors fitted to the counts, by the fixed point of Minka, "Estimating a Dirichlet distribution"."""

import numpy as np
from scipy.special import digamma

from osusume_gen.arrays import Floats, Ints

_STEPS = 5


def fit_alpha(alpha: Floats, paper_counts: Ints, lengths: Ints) -> Floats:
    width = paper_counts.shape[1]
    cells = np.flatnonzero(paper_counts != 0)
    keys, times = _histogram(paper_counts.ravel()[cells].astype(np.intp) * width + cells % width)
    counts, topics = np.divmod(keys, width)
    lengths, papers = _histogram(lengths)
    for _ in range(_STEPS):
        gains = np.bincount(topics, times * _rise(alpha[topics], counts), len(alpha))
        alpha = (alpha * gains + 0.01) / (papers @ _rise(alpha.sum(), lengths) + 0.01)
    return alpha


def fit_beta(beta: float, word_counts: Ints, totals: Ints) -> float:
    counts, times = _histogram(word_counts[word_counts != 0])
    size = len(word_counts)
    for _ in range(_STEPS):
        beta = min(beta * (times @ _rise(beta, counts)) / (size * _rise(size * beta, totals).sum()), 1.0)
    return beta


def _histogram(values: Ints) -> tuple[Ints, Ints]:
    times = np.bincount(values)
    seen = np.flatnonzero(times)
    return seen, times[seen]


def _rise(prior: Floats | float, counts: Ints) -> Floats:
    return np.asarray(digamma(prior + counts) - digamma(prior))
