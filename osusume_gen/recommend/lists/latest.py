"""The newest papers that are really related."""

import numpy as np

from osusume_gen.arrays import rerank
from osusume_gen.recommend.context import Context
from osusume_gen.recommend.lists.picking import Why, pick
from osusume_gen.recommend.ranking import Picks
from osusume_gen.recommend.wording import Wording

_STRICTNESS = 1.4
_NEWEST_SHARE = 0.15
_NO_YEARS = Wording(
    "このコレクションの論文には、発表年がありません。", "The papers in this collection have no years."
)
_NONE_RELATED = Wording(
    "関連する論文に、これより新しいものがありません。", "No related paper is as new as this one."
)


def latest(context: Context) -> Picks:
    years = context.years
    dated = years[years > 0]
    # A paper that is itself among the newest gets the others of that time.
    recent = int(np.quantile(dated, 1 - _NEWEST_SHARE, method="lower")) if len(dated) else 1
    near = context.space.candidates(context.neighbours.columns, context.nearest(years >= recent).columns)
    near = context.related(near, _STRICTNESS)
    year = years[near.columns]
    near = near.where(year >= np.clip(years, 1, recent)[:, None])
    best = rerank(
        near.columns, year - dated.min(initial=recent) + np.minimum(near.scores, 0.99), 2 * context.length
    )
    shared = context.shared(best.columns)
    why = Why(years[best.columns], lambda year: Wording(f"{year}年・共通の用語", f"From {year}; shares"))
    return pick(
        best.where(shared.any),
        context.length,
        why,
        shared,
        (not len(dated), _NO_YEARS),
        (True, _NONE_RELATED),
    )
