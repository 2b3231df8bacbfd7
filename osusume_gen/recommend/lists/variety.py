"""A list that repeats `similar` tells a reader nothing new."""

import numpy as np

from osusume_gen.arrays import Best, Bools
from osusume_gen.recommend.context import Context

_MOST_REPEATS = 0.6
_FEW_REPEATS = 3
_HEAD = 0.8
"""Past this share of a list's length, a repeat is hardly better than the new paper that would replace it."""


def repeats_similar(context: Context, candidates: Best) -> Bools:
    same = candidates.columns[:, :, None] == context.similar.columns[:, None, :]
    return np.asarray(same.any(axis=2) & candidates.filled)


def varied(context: Context, candidates: Best) -> Best:
    """With only the best of the repeats: a few in any case, and at most their share of what is left."""
    repeats = repeats_similar(context, candidates)
    nth, place = np.cumsum(repeats, axis=1), np.cumsum(candidates.filled, axis=1)
    fresh = candidates.sizes - repeats.sum(axis=1)
    size = np.minimum(context.length, fresh / (1 - _MOST_REPEATS))
    within_share = (nth <= _MOST_REPEATS * size[:, None] + 1e-6) & (place <= _HEAD * context.length)
    few = min(_FEW_REPEATS, np.ceil(_MOST_REPEATS * context.length))
    return candidates.where(~repeats | within_share | (nth <= few))
