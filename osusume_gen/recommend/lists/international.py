"""Papers on the same subject that are written in the other language."""

import numpy as np

from osusume_gen.arrays import Best, rerank
from osusume_gen.recommend.context import Context
from osusume_gen.recommend.lists.picking import SHARES, Why, pick
from osusume_gen.recommend.ranking import Picks
from osusume_gen.recommend.votes import cited_by
from osusume_gen.recommend.wording import Wording

_HALF_WAY = 1.0
"""The votes that take a score half of the way to 1. Thus a paper's own translation stays first."""
_CLOSE = Wording("訳語を通して本文が近い", "Close in wording, through translation")
_NO_ENGLISH = Wording(
    "このコレクションには、英語で書かれた論文がありません。",
    "This collection has no paper written in English.",
)
_NO_JAPANESE = Wording(
    "このコレクションには、日本語で書かれた論文がありません。",
    "This collection has no paper written in Japanese.",
)
_NONE_RELATED = Wording(
    "もう一方の言語で書かれた論文に、内容の近いものがありません。",
    "No paper written in the other language is close to this one.",
)


def international(context: Context) -> Picks:
    japanese = context.is_japanese
    best = _ranked(context) if japanese.any() and not japanese.all() else Best.empty(context.size, 1)
    shared = context.shared(best.columns)
    tallies = context.votes.tallies(best.columns)
    why = Why(np.where(shared.any, 0, 1 + tallies), _wording)
    is_close = context.related(best, strictness=2).filled
    notes = (bool(japanese.all()), _NO_ENGLISH), (not japanese.any(), _NO_JAPANESE), (True, _NONE_RELATED)
    return pick(best.where(shared.any | (tallies > 0) | is_close), context.length, why, shared, *notes)


def _wording(code: int) -> Wording:
    return (SHARES, _CLOSE)[code] if code < 2 else cited_by(code - 1)


def _ranked(context: Context) -> Best:
    japanese = context.is_japanese
    by_text = np.where(
        japanese[:, None], context.nearest(~japanese).columns, context.nearest(japanese).columns
    )
    cited = context.votes.best.columns
    abroad = (cited >= 0) & (cited < context.size) & (japanese[cited % context.size] != japanese[:, None])
    near = context.related(context.space.candidates(by_text, np.where(abroad, cited, -1)), strictness=0.7)
    # Translation loses much, so what related papers cite in the other language is strong evidence.
    votes = context.votes.weights(near.columns)
    near = near.where(context.related(near, strictness=0.9).filled | (votes > 0))
    scores = near.scores + (1 - near.scores) * votes / (votes + _HALF_WAY)
    return rerank(near.columns, scores, 2 * context.length)
