"""The nearest papers."""

from osusume_gen.recommend.context import Context
from osusume_gen.recommend.lists.picking import NOTHING_RELATED, SHARES, Why, pick
from osusume_gen.recommend.ranking import Picks


def similar(context: Context) -> Picks:
    best = context.similar
    return pick(
        best, context.length, Why.always(SHARES), context.shared(best.columns), (True, NOTHING_RELATED)
    )
