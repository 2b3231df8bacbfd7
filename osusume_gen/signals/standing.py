"""Each paper's place in its field. Later neighbours and busy authors stand in for citations where there are none."""

import re
from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    TopK,
    column_counts,
    numbered,
    rerank,
    scale_rows,
    totals,
    unit_rows,
)
from osusume_gen.papers import Citations, Corpus, spelling_key
from osusume_gen.people import People
from osusume_gen.signals.metadata import Metadata

_NEAR = 30
_FORERUNNERS = 10
_CROWD = 10
_PRIOR_PAPERS = 5
_NAMED = re.compile(r"\S+ ?[:：]")


@dataclass(frozen=True)
class Standing:
    near: Sparse
    """A square matrix. Row i has weights for the nearest papers of paper i, and they sum to 1."""
    forerunners: Sparse
    """A square matrix. Row i has a 1 for each of the nearest papers that are older than paper i."""
    crowding: Floats
    """Each paper's mean similarity to its nearest. It means less to be near a paper that is near everything."""
    authors: Sparse
    """Who wrote each paper, with shape (papers, persons). Each row has length 1."""
    prolific_authors: Floats
    """For each paper, the mean over its authors of the log of how many papers they have."""
    prolific_venue: Floats
    """For each paper, the mean of `prolific_authors` over its venue."""
    times_cited: Floats
    """The log of each paper's citations, inside the collection or outside, less the collection's mean."""
    names_something: Bools
    """Whether each paper's title opens with a name, as in "MuST-C: …"."""
    title_of: Ints
    """For each work, outside the collection too, a number that its other versions share."""


def find_standing(
    corpus: Corpus, metadata: Metadata, people: People, citations: Citations, neighbours: TopK
) -> Standing:
    papers, years, near = len(metadata), metadata.years, neighbours.first(_NEAR)
    weights = near.matrix(papers, near.scores**2)
    earlier = near.where((years[near.columns] > 0) & (years[near.columns] < years[:, None]))
    earlier = rerank(earlier.columns, earlier.scores, _FORERUNNERS)
    forerunners = earlier.matrix(papers, earlier.filled)

    authorship = people.authorship()
    prolific = (
        authorship @ np.log(np.maximum(column_counts(authorship), 1)) / np.maximum(authorship.sum(axis=1), 1)
    )
    by_venue = (totals(metadata.venues, prolific) + _PRIOR_PAPERS * prolific.mean()) / (
        np.bincount(metadata.venues) + _PRIOR_PAPERS
    )
    cited = np.log1p(np.maximum(metadata.citations, column_counts(citations.cites)[:papers]))
    titles = [
        *(paper.own_title for paper in corpus.papers),
        *(work.title or work.doi or "" for work in citations.outside),
    ]
    return Standing(
        near=scale_rows(weights, 1 / (weights.sum(axis=1) + 1e-9)),
        forerunners=forerunners,
        crowding=np.maximum(
            neighbours.scores[:, :_CROWD].sum(axis=1) / min(_CROWD, max(papers - 1, 1)), 0.05
        ),
        authors=unit_rows(authorship),
        prolific_authors=prolific,
        prolific_venue=by_venue[metadata.venues],
        times_cited=cited - cited.mean(),
        names_something=np.array([bool(_NAMED.match(paper.own_title)) for paper in corpus.papers]),
        title_of=numbered(list(map(spelling_key, titles)))[1],
    )
