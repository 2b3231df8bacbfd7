"""How widely each phrase is used: in how many papers, by how many groups, over how many years."""

from collections.abc import Hashable, Sequence

import numpy as np

from osusume_gen.arrays import Floats, Ints, Sparse, column_counts, numbered, tally
from osusume_gen.papers import Corpus

_PERIODS = 20


def count_groups(corpus: Corpus, usage: Sparse) -> Ints:
    """Papers with the same last author count once: one group's coinage is no term of the field."""
    heads = [tuple(paper.authors[-1].values()) if paper.authors else paper.id for paper in corpus.papers]
    return column_counts(_pooled(usage, heads))


def stability(corpus: Corpus, usage: Sparse) -> Floats:
    """Over how many periods the uses are spread, in effect: the exponential of their entropy.

    The periods hold about as many papers each, so that a growing field's latest fashion does not look lasting.
    """
    years = np.array([paper.year or 0 for paper in corpus.papers])
    periods = np.searchsorted(np.sort(years), years) * _PERIODS // len(years)
    uses = _pooled(usage.sign(), periods.tolist())
    shares = uses.data / uses.sum(axis=0)[uses.indices]
    return np.asarray(np.exp(np.bincount(uses.indices, -shares * np.log(shares), usage.shape[1])))


def _pooled(usage: Sparse, labels: Sequence[Hashable]) -> Sparse:
    groups, group = numbered(labels)
    return tally(group, np.arange(len(labels)), (len(groups), len(labels))) @ usage
