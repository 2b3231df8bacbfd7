"""How likely each paper is to cite each work, judged by what the papers around it cite.

Every paper with references is a training query, with its own references left out of every count. So the weights are
the collection's own, and the defaults matter only where it has few references.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import vstack
from scipy.special import expit

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    TopK,
    best_entries,
    best_products,
    column_counts,
    product,
    rerank,
    scale_rows,
    sparse_dots,
    tally,
    union,
    unit_rows,
    values_at,
)
from osusume_gen.papers import Citations, language_of
from osusume_gen.parallel import batches, thread_map
from osusume_gen.people import People
from osusume_gen.signals.metadata import Metadata
from osusume_gen.signals.space import Space, postings_of, queries_of
from osusume_gen.weights import Weights, fit, log_odds

_VOTERS = 40
_COLLEAGUES = 20
# How many candidates come from the voters, from the authors' other papers, by title, and from the paper's own list.
_BY_VOTES, _BY_COLLEAGUES, _BY_TITLE, _OWN = 100, 30, 30, 60
_KEPT = 40
_NO_VOTE = 0.01
_ERA_YEARS = 3.0
_MOST_QUERIES = 1000
_PRIOR_STRENGTH = 10.0
_ROWS_A_BATCH = 2000


@dataclass(frozen=True)
class LikelyCitations:
    """Each matrix has shape (papers, works), and numbers the works as `Citations.cites` does."""

    probability: Sparse
    """That a paper cites a work, judged without its own references. Only its likeliest and its real ones are kept."""
    title_similarity: Sparse
    """For the same pairs, how like the paper's text the work's title is."""
    voters: TopK
    """The nearest papers that list references."""


def estimate_citations(
    citations: Citations,
    metadata: Metadata,
    people: People,
    space: Space,
    titles: Sparse,
    neighbours: TopK,
    prior: Weights,
    *,
    jobs: int = 1,
) -> LikelyCitations:
    """`titles` are those of the works outside the collection."""
    if not citations.cites.nnz:
        return LikelyCitations(citations.cites, citations.cites, TopK.empty(len(metadata), 1))
    votes = CitationVotes(citations, metadata, people, space, titles, neighbours, jobs)
    weights = fit(*votes.training_table(), prior, _PRIOR_STRENGTH)

    def estimate(batch: slice) -> tuple[Sparse, Sparse]:
        rows = np.arange(batch.start, batch.stop)
        works = union(votes.candidates(rows), best_entries(citations.cites[batch], _OWN).columns)
        columns, is_cited = votes.columns(rows, works)
        probability = expit(log_odds(weights, columns)) * (works >= 0)
        kept = TopK(works, probability).where(
            is_cited | (probability >= rerank(works, probability, _KEPT).scores[:, -1:])
        )
        width = citations.cites.shape[1]
        return kept.matrix(width), kept.matrix(width, columns["title words"])

    parts = thread_map(estimate, batches(metadata.own, _ROWS_A_BATCH), jobs)
    of_library = Sparse((len(metadata) - metadata.own, citations.cites.shape[1]), dtype=np.float32)
    parts.append((of_library, of_library))
    probability, similarity = (vstack(matrices, format="csr") for matrices in zip(*parts, strict=True))
    return LikelyCitations(probability, similarity, votes.voters)


class CitationVotes:
    """The votes for works, from each paper's neighbours and from its authors' other papers."""

    def __init__(
        self,
        citations: Citations,
        metadata: Metadata,
        people: People,
        space: Space,
        titles: Sparse,
        neighbours: TopK,
        jobs: int,
    ) -> None:
        self._cites, self._papers = citations.cites, len(metadata)
        self._works = vstack([space.words, titles], format="csr")
        self._has_references = np.diff(self._cites.indptr) > 0
        self.voters = space.nearest(_VOTERS, neighbours, pool=self._has_references, jobs=jobs)
        self._authors = unit_rows(people.authorship())
        by_author = scale_rows(self._authors, self._has_references).T.tocsr()
        self._colleagues = best_products(
            self._authors, by_author, _COLLEAGUES, groups=np.arange(self._papers), jobs=jobs
        )
        self._counts = column_counts(self._cites)
        self._postings = postings_of(self._works, self._counts > 0)
        outside = citations.outside
        self._years = np.append(metadata.years, np.array([work.year or 0 for work in outside], np.int32))
        self._is_japanese = np.append(
            metadata.languages == 0,
            np.array([language_of(work.title or "") == "ja" for work in outside], bool),
        )
        years, self._year_of = np.unique(metadata.years, return_inverse=True)
        in_year = tally(self._year_of, np.arange(self._papers), (len(years), self._papers))
        self._counts_by_year = (in_year @ self._cites).T.tocsr()
        self._eras = Sparse(np.exp(-np.abs(years[:, None] - years) / _ERA_YEARS).astype(np.float32))
        self._era_sizes = self._eras @ (in_year @ self._has_references)

    def training_table(self) -> tuple[dict[str, Floats], Bools]:
        rows = np.flatnonzero(self._has_references)
        rows = rows[:: -(-len(rows) // _MOST_QUERIES)]
        works = self.candidates(rows)
        columns, is_cited = self.columns(rows, works)
        return {name: values[works >= 0] for name, values in columns.items()}, is_cited[works >= 0]

    def candidates(self, rows: Ints) -> Ints:
        voters, colleagues = self.voters.of_rows(rows), self._colleagues.of_rows(rows)
        works = union(
            best_entries(self._votes(voters, voters.scores**2), _BY_VOTES).columns,
            best_entries(self._votes(colleagues, colleagues.scores), _BY_COLLEAGUES).columns,
            best_products(queries_of(self._works[rows]), self._postings, _BY_TITLE).columns,
        )
        # A work that only this paper cites is known only because it does, which would give the answer away.
        is_known = self._counts[works] > values_at(self._cites[rows], works)
        return np.where(is_known & (works != rows[:, None]), works, -1)

    def columns(self, rows: Ints, works: Ints) -> tuple[dict[str, Floats], Bools]:
        """The model's columns for each paper and each of its works, and whether the paper really cites the work."""
        voters, colleagues = self.voters.of_rows(rows), self._colleagues.of_rows(rows)

        def votes(by: TopK, weights: Floats | Bools) -> Floats:
            return values_at(self._votes(by, weights), works)

        def share_of_votes(weights: Floats) -> Floats:
            return votes(voters, weights / (weights.sum(axis=1, keepdims=True) + 1e-12))

        is_cited = values_at(self._cites[rows], works)
        count, near_citers = self._counts[works] - is_cited, votes(voters, voters.filled)
        in_era = sparse_dots(self._eras[self._year_of[rows]], self._counts_by_year, works) - is_cited
        own_year, year = self._years[rows, None], self._years[works]
        is_dated = (own_year > 0) & (year > 0)
        is_paper = works < self._papers
        by_words = np.sqrt(sparse_dots(self._works[rows], self._works, works))
        like_colleague = sparse_dots(self._works[rows], self._works, colleagues.columns)
        by_colleagues = votes(colleagues, colleagues.scores * (like_colleague + _NO_VOTE))
        columns = {
            "votes": np.log(share_of_votes(voters.scores**2) + _NO_VOTE),
            "sharp votes": share_of_votes(voters.scores**4),
            "nearest citer": votes(voters, voters.scores**8) ** (1 / 8),
            "near citers": np.log1p(near_citers),
            "authors cite it": by_colleagues > 0,
            "authors' votes": np.sqrt(by_colleagues),
            "cited once": count <= 1,
            "cited in its era": np.log(
                (np.maximum(in_era, 0) + 0.1) / (self._era_sizes[self._year_of[rows], None] + 1)
            ),
            "title words": by_words,
            "in the collection": is_paper,
            "paper's words": by_words * is_paper,
            "later": is_dated & (year > own_year),
            "same year": is_dated & (year == own_year),
            "Japanese for English": self._is_japanese[works] & ~self._is_japanese[rows, None],
        }
        return {name: np.asarray(values, np.float32) for name, values in columns.items()}, is_cited > 0

    def _votes(self, voters: TopK, weights: Floats | Bools) -> Sparse:
        return product(voters.matrix(self._papers, weights), self._cites)
