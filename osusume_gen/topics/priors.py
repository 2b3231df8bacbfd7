"""Dirichlet priors fitted to the counts, by Minka's fixed-point iteration over their histograms."""

import numpy as np
from scipy.special import digamma

from osusume_gen.arrays import Floats, Ints

_STEPS = 5
# A weak Gamma prior on alpha, which keeps an unused topic's weight above zero.
_PSEUDO_COUNT = 0.01
# On very little text the likelihood can rise without end towards 0 or infinity.
_BETA_BOUNDS = (1e-4, 1.0)


def fit_alpha(alpha: Floats, paper_counts: Ints, lengths: Ints) -> Floats:
    """A weight for each topic, from the papers' counts by topic and their sums."""
    width = paper_counts.shape[1]
    cells = np.flatnonzero(paper_counts != 0)
    keys, times = _histogram(paper_counts.ravel()[cells].astype(np.intp) * width + cells % width)
    counts, topics = np.divmod(keys, width)
    lengths, papers = _histogram(lengths)
    for _ in range(_STEPS):
        gains = np.bincount(topics, times * _digamma_difference(alpha[topics], counts), len(alpha))
        alpha = (alpha * gains + _PSEUDO_COUNT) / (
            (papers * _digamma_difference(alpha.sum(), lengths)).sum() + _PSEUDO_COUNT
        )
    return alpha


def fit_beta(beta: float, word_counts: Ints, totals: Ints) -> float:
    """One weight for all words of a bag, from their counts by topic and each topic's sum."""
    if not totals.any():
        return beta
    counts, times = _histogram(word_counts.ravel()[np.flatnonzero(word_counts != 0)])
    size = len(word_counts)
    for _ in range(_STEPS):
        ratio = (times * _digamma_difference(beta, counts)).sum() / (
            size * _digamma_difference(size * beta, totals).sum()
        )
        beta = float(np.clip(beta * ratio, *_BETA_BOUNDS))
    return beta


def _histogram(values: Ints) -> tuple[Ints, Ints]:
    times = np.bincount(values)
    seen = np.flatnonzero(times)
    return seen, times[seen]


def _digamma_difference(prior: Floats | float, counts: Ints) -> Floats:
    return np.asarray(digamma(prior + counts) - digamma(prior))
