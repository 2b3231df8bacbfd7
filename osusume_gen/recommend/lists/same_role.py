"""Papers with the same target, and papers with the same method."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from osusume_gen.arrays import Floats, Ints, rerank
from osusume_gen.recommend.context import Context
from osusume_gen.recommend.evidence import Shared
from osusume_gen.recommend.lists.picking import Why, pick
from osusume_gen.recommend.lists.variety import varied
from osusume_gen.recommend.ranking import Picks
from osusume_gen.recommend.roles import METHOD, TARGET
from osusume_gen.recommend.space import Space
from osusume_gen.recommend.wording import Wording

_CANDIDATES = 30
_ERA = 10
"""Years."""


@dataclass(frozen=True)
class _Role:
    side: float
    by_cues: float
    """How much a word's own sentence counts, and `by_habit` its role in the whole collection."""
    by_habit: float
    by_technicality: float
    by_meaning: float
    by_era: float
    same: Wording
    """The reason where both papers give a term this role, and `alike` where they do not."""
    alike: Wording
    none: Wording


_TARGET = _Role(
    TARGET,
    by_cues=1.5,
    by_habit=0.2,
    by_technicality=-1.0,  # A problem is put in plain words, and a method in jargon.
    by_meaning=0.45,
    by_era=0.15,
    same=Wording("共通の対象", "Same target"),
    alike=Wording("近い問題・共通の用語", "Like problem; shares"),
    none=Wording("同じ対象を扱う論文が見つかりません。", "No other paper was found with this one's target."),
)
_METHOD = _Role(
    METHOD,
    by_cues=0.25,
    by_habit=0.3,
    by_technicality=0,
    by_meaning=0.25,
    by_era=0.3,  # A method belongs to its time, more than a problem does.
    same=Wording("共通の手法", "Same method"),
    alike=Wording("近い手法・共通の用語", "Like approach; shares"),
    none=Wording("同じ手法を使う論文が見つかりません。", "No other paper was found with this one's method."),
)


def target(context: Context) -> Picks:
    return _same_role(context, _TARGET)


def method(context: Context) -> Picks:
    return _same_role(context, _METHOD)


def _same_role(context: Context, role: _Role) -> Picks:
    near = _space(context, role).nearest(max(_CANDIDATES, 2 * context.length), context.neighbours)
    near = context.related(near, strictness=0.6)
    scores = near.scores * (1 - role.by_era * _years_apart(context, near.columns) / _ERA)
    best = rerank(near.columns, scores, 2 * context.length)

    clear = context.subjects(lambda found: found.playing(role.side))
    leaning = context.subjects(lambda found: found.leaning(role.side))
    same, alike = context.shared(best.columns, clear, clear), context.shared(best.columns, leaning, leaning)
    shared = Shared(np.where(same.any[:, :, None], same.terms, alike.terms), same.strength, same.label)
    why = Why(same.any.astype(np.int32), (role.alike, role.same).__getitem__)
    return pick(varied(context, best.where(shared.any)), context.length, why, shared, (True, role.none))


def _space(context: Context, role: _Role) -> Space:
    """One in which the words of this role count for more, and those of the other for less."""
    by_token = {
        language: 2 * expit(role.by_cues * role.side * one.tokens) for language, one in context.roles.items()
    }
    habits = np.concatenate([part for one in context.roles.values() for part in (one.words, one.phrases)])
    by_feature = np.exp(
        role.by_habit * role.side * context.features.values(habits)
        + role.by_technicality * context.features.technicality
    )
    return context.space_of(
        context.features.vectors(context.features.counts_with(by_token), by_feature), role.by_meaning
    )


def _years_apart(context: Context, partners: Ints) -> Floats:
    own, theirs = context.years[:, None], context.years[partners]
    return np.where((own > 0) & (theirs > 0), np.minimum(np.abs(own - theirs), _ERA), _ERA / 2)
