"""Stages that carry what was learnt from the papers as read over to the corrected papers.

So a correction leaves the slow stages in the cache, and the topics as they were.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from osusume_gen.arrays import Ints
from osusume_gen.papers import Citations, Corpus, Paper, Reading, resolve_citations
from osusume_gen.run import Run
from osusume_gen.signals import cited_titles
from osusume_gen.text import TextSettings, Tokens, tokenize
from osusume_gen.text.tokens import Cuts, cut_text, recut_text, tokens_of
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


def tokenized(corpus: Corpus, like: Corpus, settings: TextSettings, names: Sequence[str], run: Run) -> Tokens:
    """Only the papers that `like` does not have are cut anew."""
    cuts = run.stage("cutting", cut_text, like, settings, jobs=run.jobs)
    if corpus is not like:
        cuts = run.stage("recutting", _recut, cuts, like, corpus, settings, jobs=run.jobs)
    return run.stage("text", tokens_of, cuts, settings, names)


def tokenized_titles(
    citations: Citations, as_read: Corpus | None, settings: TextSettings, run: Run
) -> Tokens:
    """Those of the cited works."""
    titles = cited_titles(citations)
    like = cited_titles(run.stage("citations", resolve_citations, as_read)) if as_read else titles
    return tokenized(titles, titles if like == titles else like, settings, (), run.part("cited"))


def _recut(cuts: Cuts, before: Corpus, after: Corpus, settings: TextSettings, *, jobs: int) -> Cuts:
    return recut_text(cuts, origins(before.papers, after.papers), after.papers, settings, jobs=jobs)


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
