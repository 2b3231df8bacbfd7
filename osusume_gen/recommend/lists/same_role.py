"""Papers with the same target, and papers with the same method."""

from osusume_gen.arrays import Sparse, rerank
from osusume_gen.papers import Language
from osusume_gen.recommend.context import Context
from osusume_gen.recommend.lists.picking import Why, pick
from osusume_gen.recommend.ranking import Picks
from osusume_gen.recommend.roles import METHOD, TARGET
from osusume_gen.recommend.wording import Wording

_CANDIDATES = 40
_SHARED_WEIGHT = 0.1
_SAME_TARGET = Wording("共通の対象", "Same target")
_SAME_METHOD = Wording("共通の手法", "Same method")
_NO_TARGET = Wording(
    "同じ対象を扱う論文が見つかりません。", "No other paper was found with this one's target."
)
_NO_METHOD = Wording(
    "同じ手法を使う論文が見つかりません。", "No other paper was found with this one's method."
)


def target(context: Context) -> Picks:
    return _same_role(
        context, TARGET, context.subjects(lambda found: found.targets), _SAME_TARGET, _NO_TARGET
    )


def method(context: Context) -> Picks:
    return _same_role(
        context, METHOD, context.subjects(lambda found: found.methods), _SAME_METHOD, _NO_METHOD
    )


def _same_role(
    context: Context, side: float, subjects: dict[Language, Sparse], why: Wording, note: Wording
) -> Picks:
    near = context.role_space(side).nearest(max(_CANDIDATES, 2 * context.length))
    near = context.related(near, strictness=0.7)
    strength = context.shared(near.columns, subjects, subjects).strength
    best = rerank(near.columns, (near.scores + _SHARED_WEIGHT * strength) * (strength > 0), context.length)
    return pick(
        best, context.length, Why.always(why), context.shared(best.columns, subjects, subjects), (True, note)
    )
