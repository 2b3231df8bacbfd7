"""Array types and operations that know nothing of papers."""

from osusume_gen.arrays.aliases import Bools, Floats, Ints, Sparse
from osusume_gen.arrays.best import Best, union
from osusume_gen.arrays.operations import (
    best_in_groups,
    column_counts,
    entry_rows,
    row_of,
    saturated,
    scale_columns,
    scale_rows,
    spread,
    tally,
    unit_rows,
    unit_vectors,
    values_in_cells,
    with_values,
)
from osusume_gen.arrays.products import (
    best_entries,
    best_products,
    dense_dots,
    keep_largest,
    rerank,
    shared_columns,
    sparse_dots,
    values_at,
)

__all__ = [
    "Best",
    "Bools",
    "Floats",
    "Ints",
    "Sparse",
    "best_entries",
    "best_in_groups",
    "best_products",
    "column_counts",
    "dense_dots",
    "entry_rows",
    "keep_largest",
    "rerank",
    "row_of",
    "saturated",
    "scale_columns",
    "scale_rows",
    "shared_columns",
    "sparse_dots",
    "spread",
    "tally",
    "union",
    "unit_rows",
    "unit_vectors",
    "values_at",
    "values_in_cells",
    "with_values",
]
