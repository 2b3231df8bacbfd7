"""A check that all the kernels for sparse matrices share."""

from osusume_gen.arrays.aliases import Sparse


def check_csr(*matrices: Sparse) -> None:
    """A transpose has arrays of the same names, and a kernel that took them for rows would read past their ends."""
    for matrix in matrices:
        if matrix.format != "csr":
            raise ValueError(f"a {matrix.format.upper()} matrix does not fit a kernel that reads CSR")
