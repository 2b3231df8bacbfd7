"""Sums values into the rows of a new CSR matrix, whose columns come out in order without being sorted."""

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint32_t, uint64_t

import numpy as np

from osusume_gen.arrays.checks import check_csr

cdef extern from "loops.h" nogil:
    void prefetch(const void* address)
    int lowest_bit(uint64_t bits)


# One row while it is summed. `fine` has a bit for each column that was added to, `middle` a bit for each word of
# `fine` that is not 0, and `coarse` the same for `middle`. So a short row is read out quickly, however wide.
cdef struct RowSums:
    float* sums
    uint64_t* fine
    uint64_t* middle
    uint64_t* coarse
    Py_ssize_t coarse_size


cdef object _allocate(RowSums* row, Py_ssize_t width):
    """Returns the arrays that own the memory. The caller must hold them."""
    cdef float[::1] sums = np.zeros(width + 1, np.float32)
    cdef uint64_t[::1] fine = np.zeros((width >> 6) + 1, np.uint64)
    cdef uint64_t[::1] middle = np.zeros((width >> 12) + 1, np.uint64)
    cdef uint64_t[::1] coarse = np.zeros((width >> 18) + 1, np.uint64)
    row[0] = RowSums(&sums[0], &fine[0], &middle[0], &coarse[0], coarse.shape[0])
    return sums, fine, middle, coarse


cdef inline void _add(RowSums* row, uint32_t column, float value) noexcept nogil:
    row.sums[column] += value
    row.fine[column >> 6] |= <uint64_t> 1 << (column & 63)
    row.middle[column >> 12] |= <uint64_t> 1 << (column >> 6 & 63)
    row.coarse[column >> 18] |= <uint64_t> 1 << (column >> 12 & 63)


cdef inline Py_ssize_t _take_lowest(uint64_t* words, Py_ssize_t word) noexcept nogil:
    """Clears the word's lowest bit, and returns that bit's number among the bits of all the words."""
    cdef uint64_t bits = words[word]
    words[word] = bits & (bits - 1)
    return word << 6 | lowest_bit(bits)


cdef inline Py_ssize_t _drain(RowSums* row, int32_t* columns, float* values, Py_ssize_t size) noexcept nogil:
    """Appends the sums that are not 0 after the first `size` entries, empties the row, and returns the new size."""
    cdef Py_ssize_t coarse, middle, fine, column
    cdef uint64_t bits
    for coarse in range(row.coarse_size):
        while row.coarse[coarse]:
            middle = _take_lowest(row.coarse, coarse)
            while row.middle[middle]:
                fine = _take_lowest(row.middle, middle)
                bits, row.fine[fine] = row.fine[fine], 0
                while bits:
                    column = fine << 6 | _take_lowest(&bits, 0)
                    columns[size], values[size] = column, row.sums[column]
                    size += row.sums[column] != 0
                    row.sums[column] = 0
    return size


def _room_for(int64_t entries):
    if entries >= INT32_MAX:
        raise MemoryError(f"a sparse matrix cannot hold {entries} values")
    return np.empty(entries + 1, np.float32), np.empty(entries + 1, np.int32)


def tally(const int32_t[::1] rows, const int32_t[::1] columns, const float[::1] weights, int height, int width):
    """Returns a CSR matrix's values, columns and row starts. The first two have unused room at their ends."""
    cdef Py_ssize_t count = rows.shape[0], cell, row, place, first = 0, last, size = 0
    if columns.shape[0] != count or weights.shape[0] != count or height < 0 or width < 0:
        raise ValueError("the rows, columns and weights do not fit each other")
    result = (*_room_for(count), np.zeros(height + 1, np.int32))
    cdef float[::1] sums = result[0]
    cdef int32_t[::1] indices = result[1], starts = result[2], ends = np.zeros(height + 1, np.int32)
    cdef RowSums summed
    memory = _allocate(&summed, width)
    with nogil:
        # A counting sort groups the cells by row. Each row is then summed where it lies.
        for cell in range(count):
            if not (0 <= rows[cell] < height and 0 <= columns[cell] < width):
                raise ValueError(f"cell ({rows[cell]}, {columns[cell]}) does not fit shape ({height}, {width})")
            ends[rows[cell] + 1] += 1
        for row in range(height):
            ends[row + 1] += ends[row]
        for cell in range(count):
            place = ends[rows[cell]]
            indices[place], sums[place] = columns[cell], weights[cell]
            ends[rows[cell]] = place + 1
        for row in range(height):
            last = ends[row]
            for place in range(first, last):
                _add(&summed, indices[place], sums[place])
            size = _drain(&summed, &indices[0], &sums[0], size)
            starts[row + 1], first = size, last
    return result


def product(left, right):
    """The same three arrays, for the product of two CSR matrices."""
    check_csr(left, right)
    if left.shape[1] != right.shape[0]:
        raise ValueError(f"matrices of shapes {left.shape} and {right.shape} do not fit")
    cdef const int32_t[::1] left_starts = np.ascontiguousarray(left.indptr, np.int32)
    cdef const int32_t[::1] left_columns = np.ascontiguousarray(left.indices, np.int32)
    cdef const float[::1] left_values = np.ascontiguousarray(left.data, np.float32)
    cdef const int32_t[::1] right_starts = np.ascontiguousarray(right.indptr, np.int32)
    cdef const int32_t[::1] right_columns = np.ascontiguousarray(right.indices, np.int32)
    cdef const float[::1] right_values = np.ascontiguousarray(right.data, np.float32)
    cdef Py_ssize_t height = left.shape[0], width = right.shape[1], row, entry, inner, place, size = 0
    cdef Py_ssize_t last_entry = left_starts[height] - 1
    cdef int64_t terms, most = 0
    cdef float weight
    with nogil:
        for row in range(height):
            terms = 0
            for entry in range(left_starts[row], left_starts[row + 1]):
                terms += right_starts[left_columns[entry] + 1] - right_starts[left_columns[entry]]
            most += min(terms, width)
    result = (*_room_for(most), np.zeros(height + 1, np.int32))
    cdef float[::1] sums = result[0]
    cdef int32_t[::1] indices = result[1], starts = result[2]
    if not most:
        return result
    cdef RowSums summed
    memory = _allocate(&summed, width)
    with nogil:
        for row in range(height):
            for entry in range(left_starts[row], left_starts[row + 1]):
                # The rows of `right` are short and scattered, so each is fetched a few turns early.
                place = right_starts[left_columns[min(entry + 8, last_entry)]]
                prefetch(&right_columns[0] + place)
                prefetch(&right_values[0] + place)
                inner, weight = left_columns[entry], left_values[entry]
                for place in range(right_starts[inner], right_starts[inner + 1]):
                    _add(&summed, right_columns[place], weight * right_values[place])
            size = _drain(&summed, &indices[0], &sums[0], size)
            starts[row + 1] = size
    return result


def renumber_columns(matrix, const int32_t[::1] numbers):
    """The same three arrays, for a CSR matrix whose column j becomes `numbers[j]`, or is left out where that is -1."""
    check_csr(matrix)
    if numbers.shape[0] != matrix.shape[1]:
        raise ValueError(f"{numbers.shape[0]} numbers do not fit a matrix of shape {matrix.shape}")
    cdef const int32_t[::1] old_starts = np.ascontiguousarray(matrix.indptr, np.int32)
    cdef const int32_t[::1] old_columns = np.ascontiguousarray(matrix.indices, np.int32)
    cdef const float[::1] old_values = np.ascontiguousarray(matrix.data, np.float32)
    cdef Py_ssize_t height = matrix.shape[0], row, entry, size = 0
    result = (*_room_for(matrix.nnz), np.zeros(height + 1, np.int32))
    cdef float[::1] values = result[0]
    cdef int32_t[::1] columns = result[1], starts = result[2]
    cdef int32_t number
    with nogil:
        for row in range(height):
            for entry in range(old_starts[row], old_starts[row + 1]):
                number = numbers[old_columns[entry]]
                columns[size], values[size] = number, old_values[entry]
                size += number >= 0
            starts[row + 1] = size
    return result
