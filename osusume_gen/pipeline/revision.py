"""Stages that carry what was learnt from the papers as read over to the corrected papers.

So a correction leaves the slow stages in the cache, and the topics as they were.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from osusume_gen.arrays import Ints
from osusume_gen.papers import Corpus, Paper, Reading
from osusume_gen.text import TextSettings, Tokens, tokenize
from osusume_gen.topics import TopicModel, TopicSettings, fold_in
from osusume_gen.topics.folding import relabelled

_MOST_REVISED = 0.1
"""Where more than this share of the papers is hidden or reworded, what was learnt no longer describes the rest."""


def origins(before: Sequence[Paper], after: Sequence[Paper]) -> Ints:
    """For each paper after, the row of one before with the same text, or -1. Its own id is tried first."""
    rows: dict[object, int] = {}
    for row, paper in enumerate(before):
        rows[paper.id, text := _text(paper)] = row
        rows.setdefault(text, row)
    found = (rows.get((paper.id, text := _text(paper)), rows.get(text, -1)) for paper in after)
    return np.fromiter(found, np.int32, len(after))


def _text(paper: Paper) -> tuple[object, ...]:
    return paper.language, *(tuple(texts.items()) for texts in (paper.title, paper.abstract, paper.keywords))


def worded_and_learnt(reading: Reading) -> tuple[Corpus, Corpus]:
    """The collection whose text is analysed, and the one that the models are learnt from.

    They are one object unless the models must be carried over.
    """
    if not reading.revision:
        return reading.corpus, reading.corpus
    as_read, worded = reading.revision.as_read, reading.revision.worded
    if worded == as_read:
        return as_read, as_read
    rows = origins(as_read.papers, worded.papers)
    unchanged = len(np.unique(rows[rows >= 0]))
    return worded, as_read if unchanged >= (1 - _MOST_REVISED) * len(as_read) else worded


def carry_topics(
    topics: TopicModel,
    before: Corpus,
    after: Corpus,
    tokens: Tokens,
    text: TextSettings,
    settings: TopicSettings,
    *,
    seed: int,
) -> TopicModel:
    """Only the words of `tokens`, which are those after, may name a topic. Reworded papers are folded in."""
    rows = origins(before.papers, after.papers)
    theta = topics.theta[rows]
    if reworded := tuple(after.papers[row] for row in np.flatnonzero(rows < 0)):
        theta[rows < 0] = fold_in(topics, tokenize(Corpus(reworded), text), settings, seed=seed).theta
    return replace(relabelled(topics, tokens), theta=theta)
