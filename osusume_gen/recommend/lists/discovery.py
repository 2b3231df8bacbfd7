"""Related papers from another field. Where papers do not say their fields, topics stand in."""

import numpy as np

from osusume_gen.arrays import Best, Vectors, rerank, with_length
from osusume_gen.papers import Corpus
from osusume_gen.recommend.context import Context
from osusume_gen.recommend.lists.picking import Why, pick
from osusume_gen.recommend.lists.variety import repeats_similar, varied
from osusume_gen.recommend.ranking import Picks
from osusume_gen.recommend.wording import Wording

_MOST_TOPIC_OVERLAP = 0.6
_OTHER_TOPIC = Wording("別のトピック・共通の用語", "Another topic; shares")
_NONE_RELATED = Wording(
    "別の分野の論文に、関連するものがありません。", "No paper from another field is related to this one."
)


def discovery(context: Context) -> Picks:
    fields = _fields(context.known.corpus)
    best, why = _by_field(context, fields) if len(fields) > 1 else _by_topic(context)
    shared = context.shared(best.columns)
    return pick(best.where(shared.any), context.length, why, shared, (True, _NONE_RELATED))


def _fields(corpus: Corpus) -> list[str]:
    """None unless most papers have one."""
    given = [paper.field for paper in corpus.papers if paper.field]
    return list({field.casefold(): field for field in given}.values()) if 2 * len(given) > len(corpus) else []


def _by_field(context: Context, fields: list[str]) -> tuple[Best, Why]:
    number = {field.casefold(): place for place, field in enumerate(fields)}
    field = np.array(
        [number.get((paper.field or "").casefold(), -1) for paper in context.known.corpus.papers]
    )
    near = context.related(context.nearest(among=field >= 0, apart=field), strictness=0.8)

    def wording(code: int) -> Wording:
        return Wording(f"分野「{fields[code]}」・共通の用語", f"In {fields[code]}; shares")

    return varied(context, near), Why(field[near.columns], wording)


def _by_topic(context: Context) -> tuple[Best, Why]:
    theta = context.known.topics.theta
    near = context.related(context.nearest(apart=theta.argmax(axis=1)))
    overlap = Vectors.of(with_length(theta, 1)).dots(near.columns)
    # A paper that is among the most similar is of the same field, whatever its topic.
    near = near.where(~repeats_similar(context, near))
    scores = near.scores * (1 - overlap) * (overlap < _MOST_TOPIC_OVERLAP)
    return rerank(near.columns, scores, 2 * context.length), Why.always(_OTHER_TOPIC)
