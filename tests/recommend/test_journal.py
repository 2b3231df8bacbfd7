"""The lists as a whole, on a real journal."""

from statistics import fmean

import numpy as np
import pytest
from support import analysed, journal

from osusume_gen.arrays import Vectors
from osusume_gen.lexicon import apply_lexicon, learn_lexicon
from osusume_gen.recommend import LISTS
from osusume_gen.recommend.context import NEIGHBOURS
from osusume_gen.recommend.features import Features
from osusume_gen.recommend.space import Space
from osusume_gen.text import TextSettings, tokenize


@pytest.fixture(scope="module")
def analysis():
    return analysed(journal())


def rows_of(analysis, name):
    return [[item.work for item in analysis.ranking.items(name, row)] for row in range(len(analysis.corpus))]


@pytest.mark.parametrize("name", LISTS)
def test_nine_papers_in_ten_have_three_items(analysis, name):
    assert (analysis.ranking.sizes(name) >= 3).mean() >= 0.9


@pytest.mark.parametrize("name", [name for name in LISTS if name != "similar"])
def test_no_list_is_mostly_the_similar_list_again(analysis, name):
    pairs = zip(rows_of(analysis, name), rows_of(analysis, "similar"), strict=True)
    assert fmean(len(set(own) & set(similar)) / len(own) for own, similar in pairs if own) <= 0.6


def test_latest_is_years_newer_than_similar(analysis):
    latest, similar = (
        fmean(analysis.corpus.papers[row].year for rows in rows_of(analysis, name) for row in rows)
        for name in ("latest", "similar")
    )
    assert latest >= similar + 3


def test_the_pruned_search_finds_the_exact_nearest(analysis):
    tokens = tokenize(journal(), TextSettings())
    features = Features(tokens, apply_lexicon(learn_lexicon(tokens), tokens), analysis.terms.termhood)
    space = Space(features.vectors(features.counts), Vectors.of(0.3 * analysis.topics.theta), jobs=1)
    exact = space.similarity(np.tile(np.arange(len(tokens), dtype=np.int32), (len(tokens), 1)))
    np.fill_diagonal(exact, 0)
    assert (space.nearest(NEIGHBOURS).scores[:, :10] >= np.sort(exact)[:, -10:-9] - 1e-5).mean() >= 0.95
