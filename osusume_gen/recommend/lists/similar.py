"""The nearest papers."""

import numpy as np

from osusume_gen.arrays import rerank
from osusume_gen.recommend.context import Context
from osusume_gen.recommend.lists.picking import NOTHING_RELATED, SHARES, Why, pick
from osusume_gen.recommend.ranking import Picks

_CROWDING = 0.3


def similar(context: Context) -> Picks:
    near = context.related(context.neighbours)
    # A paper that is near to everything says less by being near to this one (Conneau et al. 2018).
    crowding = context.neighbours.scores[:, :10].mean(axis=1)
    scores = (
        near.scores
        * np.maximum(crowding[:, None] / np.maximum(crowding[near.columns], 1e-6), 1e-6) ** _CROWDING
    )
    best = rerank(near.columns, scores, 2 * context.length)
    shared = context.shared(best.columns)
    return pick(best.where(shared.any), context.length, Why.always(SHARES), shared, (True, NOTHING_RELATED))
