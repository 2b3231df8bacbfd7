"""Makes the sparse matrices inside a value canonical: each row's columns in order, and none twice.

SciPy does this in place whenever an operation needs it. That corrupts the work of another thread that is reading the
matrix, and it changes the order of later sums. A canonical matrix is never rewritten, so it is safe to share.
"""

from dataclasses import is_dataclass
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

from scipy.sparse import csr_array

Value = TypeVar("Value")


def canonicalise(value: Value) -> Value:
    """Works in place, on a matrix or on the dataclasses, dicts and tuples that hold matrices."""
    if isinstance(value, csr_array):
        value.sum_duplicates()
    elif isinstance(value, dict | tuple | list):
        for item in value.values() if isinstance(value, dict) else value:
            canonicalise(item)
    elif is_dataclass(value):
        kind: type = type(value)
        for name in _fields_with_matrices(kind):
            canonicalise(getattr(value, name))
    return value


@cache
def _fields_with_matrices(kind: type) -> list[str]:
    """The declared types say where to look, so that a long tuple of papers or words is never walked."""
    return [name for name, hint in get_type_hints(kind).items() if _holds_a_matrix(hint)]


def _holds_a_matrix(hint: Any) -> bool:
    if isinstance(hint, type) and is_dataclass(hint):
        return bool(_fields_with_matrices(hint))
    return hint is csr_array or any(map(_holds_a_matrix, get_args(hint)))
