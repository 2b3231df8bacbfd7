"""A table of pairs of papers, with the named columns that filters and models read."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy.sparse import vstack
from scipy.special import logit

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    Vectors,
    column_counts,
    dense_product,
    keep_largest,
    largest_products,
    product,
    scale_columns,
    sparse_dots,
    tally,
    unit_rows,
    values_at,
    with_length,
    with_values,
)
from osusume_gen.parallel import batches
from osusume_gen.signals import Signals, blend

_PROBLEMS_AROUND = 15
_ROWS_A_BATCH = 2000
_UNLIKELY = 0.002
"""Stands for the probability of citing a work that was no candidate."""


class PairTables:
    """The matrices that the columns compare rows of. Each is made once, when a column first needs it."""

    def __init__(self, signals: Signals) -> None:
        self.signals = signals

    @cached_property
    def subjects(self) -> Sparse:
        return self._by_idf(self.signals.subjects.specific)

    @cached_property
    def techniques(self) -> Sparse:
        return self._by_idf(self.signals.subjects.techniques)

    @cached_property
    def problems(self) -> Sparse:
        return self._by_idf(self.signals.subjects.problems)

    @cached_property
    def problems_around(self) -> Sparse:
        """A paper's problems with its neighbours', which name what it leaves unsaid."""
        own = unit_rows(scale_columns(self.signals.subjects.problems, self.signals.subjects.idf))
        near, heaviest = self.signals.standing.near, keep_largest(own, _PROBLEMS_AROUND)
        parts = [
            keep_largest(product(near[rows], heaviest) + own[rows] / 2, _PROBLEMS_AROUND)
            for rows in batches(own.shape[0], _ROWS_A_BATCH)
        ]
        return unit_rows(vstack(parts, format="csr"))

    @cached_property
    def topics_around(self) -> Vectors:
        """A paper's topics with its neighbours', which evens out the sampler's noise."""
        own = self.signals.views.topics.values.astype(np.float32)
        around = dense_product(self.signals.standing.near, own)
        own /= 2
        around += own
        del own
        return Vectors.of(with_length(around, 1))

    @cached_property
    def title_shares(self) -> Sparse:
        """Each concept's share of a title. A title with little to say cannot be covered in full."""
        titles = scale_columns(self.signals.subjects.in_title, self.signals.subjects.idf)
        return with_values(titles, titles.data / np.repeat(titles.sum(axis=1) + 0.2, np.diff(titles.indptr)))

    @cached_property
    def field_likeness(self) -> Floats:
        """For each two fields, the cosine of their papers' mean embeddings, with the collection's mean taken off."""
        metadata, embedded = self.signals.metadata, self.signals.space.embedded.values.astype(np.float32)
        stated = np.flatnonzero(metadata.fields >= 0)
        members = tally(metadata.fields[stated], stated, (len(metadata.field_names), len(metadata)))
        embedded -= embedded[: metadata.own].mean(axis=0)
        centres = with_length(dense_product(members, embedded), 1)
        return np.asarray(centres @ centres.T)

    @cached_property
    def citation_counts(self) -> Ints:
        return column_counts(self.signals.citations.cites)

    def _by_idf(self, matrix: Sparse) -> Sparse:
        return scale_columns(matrix, np.sqrt(self.signals.subjects.idf))


class Pairs:
    """Row i pairs the paper `rows[i]` with each of `partners[i]`. Partner -1 is an empty place.

    Only the columns about citations take a partner that is a work outside the collection.
    """

    def __init__(self, tables: PairTables, rows: Ints, partners: Ints) -> None:
        self.tables, self.signals, self.rows, self.partners = tables, tables.signals, rows, partners
        self._columns: dict[str, Floats] = {}

    def __getitem__(self, name: str) -> Floats:
        if name not in self._columns:
            values = np.asarray(COLUMNS[name](self), np.float32)
            self._columns[name] = np.broadcast_to(values, self.partners.shape)
        return self._columns[name]

    def where(self, kept: Bools) -> "Pairs":
        """The same table with the other places emptied. The kernels skip an empty place, so it costs nothing.

        Columns that are worked out already are kept. What a column holds in an empty place has no meaning.
        """
        narrowed = Pairs(self.tables, self.rows, np.where(kept, self.partners, -1))
        narrowed._columns = dict(self._columns)
        return narrowed

    def own(self, values: Ints | Floats | Bools) -> Floats:
        """From a value for each paper, that of each row's own paper, with shape (rows, 1)."""
        return np.asarray(values[self.rows, None])

    def theirs(self, values: Ints | Floats | Bools) -> Floats:
        """From a value for each paper, that of each partner."""
        return np.asarray(values[self.partners])

    def dots(self, vectors: Sparse) -> Floats:
        """The dot product of the two papers' rows."""
        return sparse_dots(vectors, vectors, self.partners, rows=self.rows)

    def cells(self, matrix: Sparse) -> Floats:
        """The value in the paper's row and the partner's column."""
        return values_at(matrix[self.rows], self.partners)

    def strongest(self, concepts: Sparse) -> Floats:
        """The geometric mean of the two papers' weights, for the concept where that is greatest."""
        return np.sqrt(largest_products(concepts[self.rows], concepts, self.partners))


def _age(pairs: Pairs) -> Floats:
    """By how many years the partner is older. 0 where either has no year."""
    years = pairs.signals.metadata.years
    return np.asarray((pairs.own(years) - pairs.theirs(years)) * pairs["dated"])


def _citation_odds(pairs: Pairs) -> Floats:
    """The log odds above those of a work that was no candidate."""
    probability = np.minimum(pairs.cells(pairs.signals.likely_citations.probability), 1 - _UNLIKELY)
    return np.where(probability > _UNLIKELY, logit(np.maximum(probability, _UNLIKELY)) - logit(_UNLIKELY), 0)


def _field_likeness(pairs: Pairs) -> Floats:
    fields = pairs.signals.metadata.fields
    return np.asarray(pairs.tables.field_likeness[fields[pairs.rows, None], fields[pairs.partners]])


COLUMNS: dict[str, Callable[[Pairs], Floats | Bools]] = {
    # Sparse cosines crowd near 0, so their square roots serve a linear model better.
    "words": lambda p: np.sqrt(
        p.signals.space.by_words(p.rows, p.partners, p.signals.neighbours, p["embedding"])
    ),
    "cosine of words": lambda p: p["words"] ** 2,
    "embedding": lambda p: p.signals.space.by_embedding(p.rows, p.partners),
    "log similarity": lambda p: np.log(np.maximum(blend(p["words"] ** 2, p["embedding"]), 0.01)),
    "topics": lambda p: p.signals.views.topics.dots(p.rows, p.partners),
    "topics around": lambda p: p.tables.topics_around.dots(p.rows, p.partners),
    "title words": lambda p: np.sqrt(p.dots(p.signals.views.titles)),
    "target words": lambda p: np.sqrt(p.dots(p.signals.views.targets.words)),
    "target embedding": lambda p: p.signals.views.targets.by_embedding(p.rows, p.partners),
    "method words": lambda p: np.sqrt(p.dots(p.signals.views.methods)),
    "shared subject": lambda p: p.strongest(p.tables.subjects),
    "shared technique": lambda p: p.strongest(p.tables.techniques),
    "problems around": lambda p: np.sqrt(p.dots(p.tables.problems_around)),
    "covers its title": lambda p: sparse_dots(
        p.signals.subjects.specific[p.rows].sqrt(), p.tables.title_shares, p.partners
    ),
    "shared author": lambda p: p.dots(p.signals.standing.authors) > 0,
    "field likeness": _field_likeness,
    "crowding": lambda p: np.log(p.theirs(p.signals.standing.crowding)),
    "own crowding": lambda p: np.log(p.own(p.signals.standing.crowding)),
    "has an abstract": lambda p: p.theirs(p.signals.metadata.has_abstract),
    "own abstract": lambda p: p.own(p.signals.metadata.has_abstract),
    "papers": lambda p: np.log10([len(p.signals.metadata)]),
    "survey": lambda p: p.theirs(p.signals.metadata.is_survey),
    "survey of its subject": lambda p: p["survey"] * p["covers its title"],
    "tutorial": lambda p: p.theirs(p.signals.metadata.is_tutorial),
    "dated": lambda p: (p.own(p.signals.metadata.years) > 0) & (p.theirs(p.signals.metadata.years) > 0),
    "age": _age,
    "decades apart": lambda p: np.minimum(np.abs(p["age"]), 10) / 10,
    "decades older": lambda p: np.clip(p["age"], 0, 20) / 10,
    "later": lambda p: p["age"] < 0,
    "same year": lambda p: p["dated"] * (p["age"] == 0),
    "forerunner of neighbours": lambda p: np.sqrt(
        values_at(product(p.signals.standing.near[p.rows], p.signals.standing.forerunners), p.partners)
    ),
    "prolific authors": lambda p: p.theirs(p.signals.standing.prolific_authors),
    "prolific venue": lambda p: p.theirs(p.signals.standing.prolific_venue),
    "times cited": lambda p: p.theirs(p.signals.standing.times_cited),
    "names something": lambda p: p.theirs(p.signals.standing.names_something),
    # These take any work.
    "citation odds": _citation_odds,
    "cited title": lambda p: p.cells(p.signals.likely_citations.title_similarity),
    "own reference": lambda p: p.cells(p.signals.citations.cites),
}
