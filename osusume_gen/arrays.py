"""The array types that stages hand to each other, and the few operations that several of them need."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = csr_array


def row_of(matrix: Sparse, row: int) -> tuple[Ints, Floats]:
    """A row's columns and values, without the cost of scipy's slicing."""
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[span], matrix.data[span]
