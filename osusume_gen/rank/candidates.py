"""Where each list looks. Each function gives a row of candidates for each paper, with -1 in the empty places."""

import numpy as np

from osusume_gen.arrays import (
    Bools,
    Ints,
    Sparse,
    best_entries,
    best_products,
    inverted_index,
    keep_largest,
    scale_columns,
    union,
)
from osusume_gen.papers import LANGUAGES
from osusume_gen.rank.pairs import PairTables

_WIDTH = 30
_CONCEPTS_A_PAPER = 6
_PAPERS_A_CONCEPT = 300
_RECENT_SHARE = 0.35


def nearest(tables: PairTables, jobs: int) -> Ints:
    return tables.signals.neighbours.columns


def in_other_language(tables: PairTables, jobs: int) -> Ints:
    signals = tables.signals
    japanese, english = (signals.metadata.languages == place for place in range(len(LANGUAGES)))
    if not (japanese.any() and english.any()):
        return np.full((len(japanese), 1), -1, np.int32)
    by_text = np.where(japanese[:, None], _within(tables, english, jobs), _within(tables, japanese, jobs))
    return union(by_text, _cited_papers(tables))


def recent(tables: PairTables, jobs: int) -> Ints:
    years = tables.signals.metadata.years
    return union(
        nearest(tables, jobs),
        _within(tables, years >= first_recent_year(years, tables.signals.metadata.own), jobs),
    )


def first_recent_year(years: Ints, own: int | None = None) -> int:
    """The year in which the newest papers begin. The clock is never read.

    The years after the first `own` are a library's, and can only make it later.
    """
    if own is not None and own < len(years):
        return max(first_recent_year(years), first_recent_year(years[:own]))
    dated = years[years > 0]
    return int(np.quantile(dated, 1 - _RECENT_SHARE, method="higher")) if len(dated) else 1


def sharing_a_technique(tables: PairTables, jobs: int) -> Ints:
    return union(
        nearest(tables, jobs)[:, :_WIDTH],
        _sharing(tables.techniques, np.arange(len(tables.signals.metadata)), jobs),
    )


def in_other_fields(tables: PairTables, jobs: int) -> Ints:
    metadata = tables.signals.metadata
    fields = metadata.fields if metadata.field_names else np.arange(len(metadata))
    return union(_sharing(tables.techniques, fields, jobs), _sharing(tables.subjects, fields, jobs))


def earlier(tables: PairTables, jobs: int) -> Ints:
    standing = tables.signals.standing
    itself = np.arange(len(standing.crowding))
    forerunners = best_products(standing.near, standing.forerunners, _WIDTH, groups=itself, jobs=jobs)
    return union(nearest(tables, jobs), forerunners.columns, _cited_papers(tables))


def earlier_or_surveys(tables: PairTables, jobs: int) -> Ints:
    return union(earlier(tables, jobs), _within(tables, tables.signals.metadata.is_survey, jobs, _WIDTH // 3))


def cited_works(tables: PairTables, jobs: int) -> Ints:
    return best_entries(tables.signals.likely_citations.probability, 3 * _WIDTH, jobs=jobs).columns


def _cited_papers(tables: PairTables) -> Ints:
    probability = tables.signals.likely_citations.probability
    return best_entries(probability[:, : probability.shape[0]], _WIDTH if probability.nnz else 1).columns


def _within(tables: PairTables, pool: Bools, jobs: int, count: int = _WIDTH) -> Ints:
    if not pool.any():
        return np.full((len(pool), 1), -1, np.int32)
    return tables.signals.space.nearest(count, tables.signals.neighbours, pool=pool, jobs=jobs).columns


def _sharing(concepts: Sparse, apart: Ints, jobs: int) -> Ints:
    """The papers that share most of each paper's weightiest concepts, less those with its own label in `apart`."""
    postings = inverted_index(concepts, _PAPERS_A_CONCEPT)
    queries = keep_largest(scale_columns(concepts, np.diff(postings.indptr) > 1), _CONCEPTS_A_PAPER)
    return best_products(queries, postings, _WIDTH, groups=apart, jobs=jobs).columns
