"""The lists as a whole, on the starter collection and on a real journal."""

from statistics import fmean

import numpy as np
import pytest
from support import analysed, journal, starter

from osusume_gen import pipeline
from osusume_gen.config import Settings
from osusume_gen.papers import Reading
from osusume_gen.rank import LISTS
from osusume_gen.run import Run
from osusume_gen.signals import blend


@pytest.fixture(scope="module", params=[starter, journal])
def corpus(request):
    return request.param()


@pytest.fixture(scope="module")
def analysis(corpus):
    return analysed(corpus)


def slack(analysis):
    """The starter has a quarter of the journal's papers, so its lists have less to choose from."""
    return 0.15 if analysis.corpus is starter() else 0


def rows_of(analysis, name):
    return [[item.work for item in analysis.ranking.items(name, row)] for row in range(len(analysis.corpus))]


@pytest.mark.parametrize("name", LISTS)
def test_most_papers_have_an_item(analysis, name):
    assert (analysis.ranking.sizes(name) >= 1).mean() >= 0.7 - slack(analysis)


@pytest.mark.parametrize("name", [name for name in LISTS if name != "similar"])
def test_no_list_is_mostly_the_similar_list_again(analysis, name):
    pairs = zip(rows_of(analysis, name), rows_of(analysis, "similar"), strict=True)
    assert fmean(len(set(own) & set(similar)) / len(own) for own, similar in pairs if own) <= 0.7 + slack(
        analysis
    )


def test_latest_is_years_newer_than_similar(analysis):
    latest, similar = (
        fmean(analysis.corpus.papers[row].year for rows in rows_of(analysis, name) for row in rows)
        for name in ("latest", "similar")
    )
    assert latest >= similar + 3


def test_the_pruned_search_finds_the_exact_nearest(corpus):
    study = pipeline.study(Reading(corpus), Settings(), Run(jobs=1))
    embedded = study.space.embedded.values.astype(np.float32) * study.space.embedded.step
    exact = blend((study.space.words @ study.space.words.T).toarray(), embedded @ embedded.T)
    np.fill_diagonal(exact, 0)
    assert (study.neighbours.scores[:, :10] >= np.sort(exact)[:, -10:-9] - 1e-5).mean() >= 0.95
