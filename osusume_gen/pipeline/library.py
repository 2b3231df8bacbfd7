"""The stages that bring a library's papers beside the collection's."""

from dataclasses import replace

import numpy as np

from osusume_gen import shortlist
from osusume_gen.arrays import Ints, scale_rows
from osusume_gen.config import Settings
from osusume_gen.guide.outside_works import OutsidePaper
from osusume_gen.lexicon import key_glossary, new_links
from osusume_gen.model import Model
from osusume_gen.papers import LANGUAGES, Corpus, Paper, Reading
from osusume_gen.papers.citations import redirect_references
from osusume_gen.papers.collector import collector_paused
from osusume_gen.pipeline.learning import glossary_entries, translate, with_glossary
from osusume_gen.pipeline.tokenizing import tokenized
from osusume_gen.run import Run
from osusume_gen.signals import Metadata, Space
from osusume_gen.text import Tokens
from osusume_gen.topics import TopicModel

_LEAST_SHARE_OF_TEXT = 0.2
_NEAREST = 3


@collector_paused()
def shortlisted(reading: Reading, model: Model, settings: Settings, run: Run) -> Corpus:
    """The collection's papers, and then those of the library that are worth ranking."""
    corpus, library, jobs = reading.corpus, reading.library, run.jobs
    rows: Ints = np.arange(len(library))
    if len(library) > shortlist.TAKEN_WHOLE:
        index = run.stage("index", shortlist.index_library, library, settings.text, jobs=jobs)
        texts = Corpus(corpus.papers + index.vocabulary.papers)
        tokens = tokenized(texts, settings.text, run)
        translations = translate(model.lexicon, tokens, settings, run)
        links = new_links(key_glossary(glossary_entries(settings), settings.text), translations, tokens)
        translations = with_glossary("glossary links", translations, tokens, links, run)
        rows = run.stage(
            "search", shortlist.nearest_in_library, index, corpus, tokens, translations, jobs=jobs
        )
    wider = run.stage("shortlist", shortlist.widen, corpus, library, reading.overlap, rows)
    return run.stage("hidden", _without_hidden, wider, reading.hidden) if reading.hidden else wider


def _without_hidden(corpus: Corpus, hidden: tuple[Paper, ...]) -> Corpus:
    """A library's papers may cite a hidden one, which would then be recommended as a cited work."""
    gone = dict.fromkeys(range(len(corpus), len(corpus) + len(hidden)))
    return Corpus(tuple(redirect_references(corpus.papers + hidden, gone)[: len(corpus)]))


def wider_topics(
    own: TopicModel, folded: TopicModel, tokens: Tokens, space: Space, *, jobs: int = 1
) -> TopicModel:
    """The collection's papers keep their mixtures.

    Fold-in cannot read a language that the collection hardly has, so such a paper takes its nearest papers' topics.
    """
    papers, theta = len(own.theta), folded.theta.copy()
    theta[:papers] = own.theta
    is_own = np.arange(len(theta)) < papers
    is_read = is_own.copy()
    for language in LANGUAGES:
        words = np.bincount(tokens[language].row, minlength=len(theta))
        if words[:papers].sum() >= _LEAST_SHARE_OF_TEXT * sum(
            (tokens[one].row < papers).sum() for one in LANGUAGES
        ):
            is_read |= words > 0
    if not is_read.all():
        nearest = space.nearest(_NEAREST, pool=is_own, jobs=jobs)
        weights = nearest.matrix(len(theta), nearest.scores**2)
        is_lent = ~is_read & (nearest.sizes > 0)
        theta[is_lent] = (scale_rows(weights, 1 / (weights.sum(axis=1) + 1e-12)) @ theta)[is_lent]
    return replace(folded, theta=theta)


def outside_papers(corpus: Corpus, metadata: Metadata) -> tuple[OutsidePaper, ...]:
    """No abstract goes further than this, so nothing later can show one."""
    kinds = zip(metadata.is_survey.tolist(), metadata.is_retracted.tolist(), strict=True)
    return tuple(
        OutsidePaper(_shown(paper), *kind)
        for paper, kind in list(zip(corpus.papers, kinds, strict=True))[metadata.own :]
    )


def _shown(paper: Paper) -> Paper:
    names = ("id", "title", "authors", "more_authors", "language", "year", "venue", "url", "doi")
    return Paper(**{name: getattr(paper, name) for name in names})
