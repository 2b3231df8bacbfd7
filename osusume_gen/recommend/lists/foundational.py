"""The works most cited around a paper. Without references, the early papers at the centre of its subject."""

from dataclasses import replace

import numpy as np

from osusume_gen.arrays import Best, Ints, rerank
from osusume_gen.recommend.context import Context
from osusume_gen.recommend.lists.picking import Why, pick
from osusume_gen.recommend.ranking import Picks
from osusume_gen.recommend.votes import cited_by
from osusume_gen.recommend.wording import Wording

_NONE_RELATED = Wording(
    "周辺の論文に引用文献がなく、これより前の関連論文もありません。",
    "No paper around this one lists references, and no related paper came before it.",
)
_BY_COUNTS = Wording(
    "周辺の論文に引用文献がないため、被引用数の多い関連論文を挙げています。",
    "No paper around this one lists references, so these are the related papers that are most cited anywhere.",
)
_BY_CENTRALITY = Wording(
    "周辺の論文に引用のデータがないため、初期の中心的な関連論文を挙げています。",
    "There is no citation data around this paper, so these are early, central papers on its subject.",
)
_EARLIER = Wording("先行する中心的な論文・共通の用語", "Earlier and central; shares")
_CENTRAL = Wording("中心的な論文・共通の用語", "Central; shares")
# What a reason's code stands for: its remainder by _KINDS.
_KINDS = 3
_VOTED, _COUNTED, _UNCITED = range(_KINDS)


def foundational(context: Context) -> Picks:
    citations = np.array([paper.citations or 0 for paper in context.known.corpus.papers])
    voted, fallback = _most_voted(context), _without_references(context, citations)
    falls_back = voted.sizes == 0
    fallback = fallback.where(falls_back[:, None])
    shared = context.shared(fallback.columns)
    fallback = fallback.where(shared.any)
    best = Best(np.maximum(voted.columns, fallback.columns), voted.scores + fallback.scores)

    counts = citations[fallback.columns] * fallback.filled
    year = context.years[fallback.columns]
    is_earlier = (year > 0) & (year < context.years[:, None])
    values = np.select([voted.filled, counts > 0], [context.votes.tallies(voted.columns), counts], is_earlier)
    kinds = np.select([voted.filled, counts > 0], [_VOTED, _COUNTED], _UNCITED)
    picks = pick(best, context.length, Why(values * _KINDS + kinds, _wording), shared, (True, _NONE_RELATED))
    note = np.where(fallback.sizes > 0, len(picks.wordings) + counts.any(axis=1), picks.note).astype(np.int32)
    return replace(picks, note=note, wordings=(*picks.wordings, _BY_CENTRALITY, _BY_COUNTS))


def _most_voted(context: Context) -> Best:
    votes = context.votes.best
    outside = np.array([work.year or 0 for work in context.known.citations.outside], np.int32)
    year = np.append(context.years, outside)[votes.columns]
    # A paper cannot rest on a later one, but it still helps a reader where little else is known.
    later = (year > context.years[:, None]) & (context.years[:, None] > 0)
    return rerank(votes.columns, votes.scores * np.where(later, 0.05, 1), 2 * context.length)


def _without_references(context: Context, citations: Ints) -> Best:
    near, years = context.related(context.neighbours), context.years
    nearest = context.neighbours.first(20)
    centrality = np.bincount(nearest.columns[nearest.filled], minlength=context.size)
    year = years[near.columns]
    near = near.where((year <= years[:, None]) | (years[:, None] == 0))
    lateness = np.searchsorted(np.sort(years), year) / context.size
    standing = np.sqrt(1 + centrality) * (1 + np.log1p(citations)) ** 2
    return rerank(near.columns, near.scores * standing[near.columns] * (1.05 - lateness), 2 * context.length)


def _wording(code: int) -> Wording:
    value, kind = divmod(code, _KINDS)
    if kind == _VOTED:
        return cited_by(value)
    if kind == _COUNTED:
        return Wording(f"被引用数{value}・共通の用語", f"{value} citation{'s' * (value > 1)}; shares")
    return _EARLIER if value else _CENTRAL
