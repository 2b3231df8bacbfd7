"""Passes over pairs of rows of two CSR matrices. Pair i has row `left_rows[i]` and row `right_rows[i]`."""

from libc.stdint cimport int32_t

import numpy as np

from osusume_gen.arrays.checks import check_csr


cdef object _int32(numbers):
    return np.ascontiguousarray(numbers, np.int32)


cdef object _checked_rows(rows, Py_ssize_t count, Py_ssize_t height):
    if len(rows) != count or (count and not (0 <= rows.min() and rows.max() < height)):
        raise ValueError(f"the rows do not fit {count} pairs in a matrix of height {height}")
    return _int32(rows)


def short_by_long_dots(left, right, left_rows, right_rows):
    """Each pair's dot product. A right row is read once for all its pairs, so it may be far longer than the left."""
    check_csr(left, right)
    if left.shape[1] != right.shape[1]:
        raise ValueError(f"matrices of shapes {left.shape} and {right.shape} do not fit")
    cdef Py_ssize_t count = len(left_rows), pair, row, entry
    cdef const int32_t[::1] ours = _checked_rows(left_rows, count, left.shape[0])
    cdef const int32_t[::1] theirs = _checked_rows(right_rows, count, right.shape[0])
    cdef const int32_t[::1] left_starts = _int32(left.indptr), left_columns = _int32(left.indices)
    cdef const float[::1] left_values = np.ascontiguousarray(left.data, np.float32)
    cdef const int32_t[::1] right_starts = _int32(right.indptr), right_columns = _int32(right.indices)
    cdef const float[::1] right_values = np.ascontiguousarray(right.data, np.float32)
    # The pairs of each right row form a linked list.
    cdef int32_t[::1] last_pair = np.full(right.shape[0], -1, np.int32), pair_before = np.empty(count, np.int32)
    # The right row's values go to two sums in turn, so that the result is rounded as that of `sparse_dots` is.
    cdef float[:, ::1] dense = np.zeros((right.shape[1], 2), np.float32)
    cdef float even, odd
    result = np.zeros(count, np.float32)
    cdef float[::1] dots = result
    with nogil:
        for pair in range(count):
            pair_before[pair] = last_pair[theirs[pair]]
            last_pair[theirs[pair]] = pair
        for row in range(last_pair.shape[0]):
            pair = last_pair[row]
            if pair < 0:
                continue
            for entry in range(right_starts[row], right_starts[row + 1]):
                dense[right_columns[entry], (entry - right_starts[row]) & 1] = right_values[entry]
            while pair >= 0:
                even = odd = 0
                for entry in range(left_starts[ours[pair]], left_starts[ours[pair] + 1]):
                    even += left_values[entry] * dense[left_columns[entry], 0]
                    odd += left_values[entry] * dense[left_columns[entry], 1]
                dots[pair] = even + odd
                pair = pair_before[pair]
            for entry in range(right_starts[row], right_starts[row + 1]):
                dense[right_columns[entry], 0] = dense[right_columns[entry], 1] = 0
    return result


cdef inline Py_ssize_t _place(const int32_t* ascending, Py_ssize_t size, int32_t wanted) noexcept nogil:
    """Where the value is, if it is there at all. No branch depends on the values."""
    cdef Py_ssize_t place = 0
    while size > 1:
        place += (size >> 1) * (ascending[place + (size >> 1)] <= wanted)
        size -= size >> 1
    return place


def strongest_links(left, right, links, float[::1] of_left, float[::1] of_right):
    """Row i of `left` is paired with row i of `right`, and `links` has left columns by right columns.

    `of_left` and `of_right` have a number for each stored value. Each is raised to the strongest link between its
    column and a column of the other row. A missing link has strength 0.
    """
    check_csr(left, right, links)
    if left.shape[0] != right.shape[0] or links.shape != (left.shape[1], right.shape[1]):
        raise ValueError(f"matrices of shapes {left.shape}, {right.shape} and {links.shape} do not fit")
    if not links.has_canonical_format:
        raise ValueError("the links' columns are not in order")
    if of_left.shape[0] != left.nnz or of_right.shape[0] != right.nnz:
        raise ValueError("the strengths do not fit the matrices' values")
    cdef const int32_t[::1] left_starts = _int32(left.indptr), left_columns = _int32(left.indices)
    cdef const int32_t[::1] right_starts = _int32(right.indptr), right_columns = _int32(right.indices)
    cdef const int32_t[::1] link_starts = _int32(links.indptr), link_columns = _int32(links.indices)
    cdef const float[::1] strengths = np.ascontiguousarray(links.data, np.float32)
    cdef Py_ssize_t pair, ours, theirs, first, size, link
    cdef float strength
    with nogil:
        for pair in range(left_starts.shape[0] - 1):
            for ours in range(left_starts[pair], left_starts[pair + 1]):
                first = link_starts[left_columns[ours]]
                size = link_starts[left_columns[ours] + 1] - first
                if not size:
                    continue
                for theirs in range(right_starts[pair], right_starts[pair + 1]):
                    link = first + _place(&link_columns[first], size, right_columns[theirs])
                    strength = strengths[link] * (link_columns[link] == right_columns[theirs])
                    of_left[ours] = max(of_left[ours], strength)
                    of_right[theirs] = max(of_right[theirs], strength)
