"""Surveys, tutorials, and easier papers on the basic terms that a paper relies on, easiest first."""

import numpy as np

from osusume_gen.arrays import Best, rerank, scale_columns
from osusume_gen.recommend.context import Context
from osusume_gen.recommend.evidence import Shared
from osusume_gen.recommend.lists.picking import Why, pick
from osusume_gen.recommend.ranking import Picks
from osusume_gen.recommend.wording import Wording

_EASY = 0.3
_SURVEY_WEIGHT = 2.0
_WHY = (
    Wording("やさしい論文・主題", "An easy paper on"),
    Wording("よりやさしい論文・主題", "An easier paper on"),
    Wording("解説・共通の用語", "Survey or tutorial; shares"),
)
_NONE_RELATED = Wording(
    "この主題の解説や、よりやさしい論文がありません。",
    "This collection has no survey or easier paper on this subject.",
)


def introductory(context: Context) -> Picks:
    difficulty = context.difficulty
    pools = [context.nearest(pool).columns for pool in (context.is_survey, difficulty < _EASY) if pool.any()]
    near = context.related(context.space.candidates(context.neighbours.columns, *pools), strictness=1.2)
    is_survey, hardness = context.is_survey[near.columns], difficulty[near.columns]
    near = near.where(is_survey | (hardness < np.maximum(difficulty, _EASY)[:, None]))

    worth = near.scores * np.where(is_survey, _SURVEY_WEIGHT, 1) * (1.5 - hardness)
    chosen = rerank(near.columns, worth * np.sqrt(_explained(context, near).strength), context.length)
    best = rerank(chosen.columns, 1 - difficulty[chosen.columns], context.length)
    kind = np.where(context.is_survey[best.columns], 2, difficulty[best.columns] < difficulty[:, None])
    return pick(
        best, context.length, Why(kind, _WHY.__getitem__), _explained(context, best), (True, _NONE_RELATED)
    )


def _explained(context: Context, candidates: Best) -> Shared:
    """A paper explains the basic terms of its title, and a survey all of its terms."""
    term_of, titles = context.known.terms.term_of, context.subjects(lambda found: found.in_title)
    explains = {
        language: scale_columns(titles[language], term_of[language] >= 0).maximum(
            subjects.multiply(context.is_survey[:, None]).tocsr()
        )
        for language, subjects in context.subjects().items()
    }
    return context.shared(candidates.columns, theirs=explains)
