"""Row-by-row products of sparse matrices that never build the whole product.

They check no bounds. Call them only through products.py, which checks shapes and indices first.
"""

from libc.math cimport fabsf
from libc.stdint cimport int8_t, int16_t, int32_t, uint32_t, uint64_t

import numpy as np

cdef extern from "loops.h" nogil:
    void prefetch(const void* address)
    void weighted_sum(float* sum, const float* matrix, size_t width, const int32_t* rows, const float* weights,
                      size_t count)
    int32_t byte_dot(const int16_t* wide, const int8_t* bytes, size_t width)


cdef class Rows:
    """A CSR matrix as the kernels read it. Row i has the entries from `starts[i]` up to `starts[i + 1]`."""

    cdef const int32_t[::1] starts
    cdef const int32_t[::1] columns
    cdef const float[::1] values
    cdef int width

    def __init__(self, starts, columns, values, width):
        self.starts = np.ascontiguousarray(starts, np.int32)
        self.columns = np.ascontiguousarray(columns, np.int32)
        self.values = np.ascontiguousarray(values, np.float32)
        self.width = width
        if self.starts[self.starts.shape[0] - 1] > min(self.columns.shape[0], self.values.shape[0]):
            raise ValueError("the rows' starts do not fit the matrix")


# A heap entry is a positive score's bits above the complement of its column, so that one integer comparison
# ranks by score and then by the lower column. 0 is an unused place: score 0, column -1.
cdef union Bits:
    float score
    uint32_t bits


cdef inline void _sift(uint64_t* heap, int size, uint64_t entry) noexcept nogil:
    """Replaces the root of a heap whose root is its least entry."""
    cdef int place = 0, child = 1
    while child < size:
        if child + 1 < size:
            child += heap[child + 1] < heap[child]
        if heap[child] >= entry:
            break
        heap[place] = heap[child]
        place, child = child, 2 * child + 1
    heap[place] = entry


cdef inline bint _is_among_best(const uint64_t* heap, float score) noexcept nogil:
    cdef Bits value
    value.score = score
    return value.bits >= heap[0] >> 32


cdef inline uint64_t _entry(int32_t column, float score) noexcept nogil:
    cdef Bits value
    value.score = score
    return <uint64_t> value.bits << 32 | <uint32_t> ~column


cdef inline void _offer(uint64_t* heap, int size, int32_t column, float score) noexcept nogil:
    if _entry(column, score) > heap[0] and score > 0:
        _sift(heap, size, _entry(column, score))


cdef inline void _drain(uint64_t* heap, int size, int32_t* columns, float* scores) noexcept nogil:
    """Writes the entries out, best first, and leaves the heap empty."""
    cdef Bits value
    while size > 0:
        size -= 1
        value.bits = heap[0] >> 32
        columns[size], scores[size] = ~<int32_t> <uint32_t> heap[0], value.score
        _sift(heap, size, heap[size])
        heap[size] = 0


def best_entries(Rows matrix, int32_t[:, ::1] best, float[:, ::1] scores, int first, int last):
    cdef int row, entry, count = best.shape[1]
    cdef uint64_t[::1] heap = np.zeros(count, np.uint64)
    with nogil:
        for row in range(first, last):
            for entry in range(matrix.starts[row], matrix.starts[row + 1]):
                _offer(&heap[0], count, matrix.columns[entry], matrix.values[entry])
            _drain(&heap[0], count, &best[row, 0], &scores[row, 0])


def drop_smallest(Rows matrix, int count, float[::1] values):
    """Sets to 0 in `values` all but the `count` largest of each longer row."""
    cdef int row, entry, place
    cdef uint64_t[::1] heap = np.zeros(count, np.uint64)
    with nogil:
        for row in range(matrix.starts.shape[0] - 1):
            if matrix.starts[row + 1] - matrix.starts[row] <= count:
                continue
            for place in range(count):
                heap[place] = 0
            for entry in range(matrix.starts[row], matrix.starts[row + 1]):
                _offer(&heap[0], count, matrix.columns[entry], matrix.values[entry])
            for entry in range(matrix.starts[row], matrix.starts[row + 1]):
                if (_entry(matrix.columns[entry], matrix.values[entry]) < heap[0]) | (matrix.values[entry] <= 0):
                    values[entry] = 0


def best_products(Rows left, Rows right, const int32_t[::1] groups, const int32_t[:, ::1] known,
                  int32_t[:, ::1] best, float[:, ::1] scores, int first, int last):
    cdef const int32_t[::1] columns = right.columns  # Locals stay in registers.
    cdef const float[::1] values = right.values
    cdef float[::1] sums = np.zeros(right.width, np.float32)
    cdef int32_t[::1] met = np.empty(right.width + 1, np.int32)
    cdef int row, entry, inner, place, size, count = best.shape[1]
    cdef int32_t column
    cdef float weight, before
    cdef uint64_t[::1] heap = np.zeros(count, np.uint64)
    cdef bint grouped = groups is not None
    with nogil:
        for row in range(first, last):
            size = 0
            for entry in range(left.starts[row], left.starts[row + 1]):
                inner, weight = left.columns[entry], left.values[entry]
                for place in range(right.starts[inner], right.starts[inner + 1]):
                    column = columns[place]
                    met[size] = column
                    before = sums[column]
                    size += before == 0  # A branch here would be mispredicted half the time.
                    sums[column] = before + fabsf(weight * values[place]) + <float> 1e-30
            for place in range(known.shape[1]):
                if known[row, place] >= 0:
                    sums[known[row, place]] = 0
            for place in range(size):
                column = met[place]
                if _is_among_best(&heap[0], sums[column]) and (not grouped or groups[column] != groups[row]):
                    _offer(&heap[0], count, column, sums[column])
                sums[column] = 0
            _drain(&heap[0], count, &best[row, 0], &scores[row, 0])


cdef inline void _prefetch_rows(Rows matrix, const int32_t* rows, int count) noexcept nogil:
    """Partners lie all over a large matrix, and waiting for each in turn costs more than the arithmetic."""
    cdef int place
    for place in range(count):
        if rows[place] >= 0 and matrix.starts[rows[place]] < matrix.columns.shape[0]:
            prefetch(&matrix.columns[matrix.starts[rows[place]]])
            prefetch(&matrix.values[matrix.starts[rows[place]]])


cdef inline void _prefetch_whole_row(Rows matrix, int row) noexcept nogil:
    cdef int entry
    if row >= 0:
        for entry in range(matrix.starts[row], matrix.starts[row + 1], 16):
            prefetch(&matrix.columns[entry])
            prefetch(&matrix.values[entry])


cdef inline void _scatter(Rows matrix, int row, float[::1] dense, float factor) noexcept nogil:
    cdef int entry
    for entry in range(matrix.starts[row], matrix.starts[row + 1]):
        dense[matrix.columns[entry]] = factor * matrix.values[entry]


def sparse_dots(Rows left, Rows right, const int32_t[:, ::1] partners, float[:, ::1] dots, int first, int last):
    cdef float[::1] dense = np.zeros(left.width, np.float32)
    cdef int row, place, partner, entry, end
    cdef float even, odd
    with nogil:
        for row in range(first, last):
            _prefetch_rows(right, &partners[row, 0], partners.shape[1])
            _scatter(left, row, dense, 1)
            for place in range(partners.shape[1]):
                partner = partners[row, place]
                if partner < 0:
                    continue
                if place + 1 < partners.shape[1]:
                    _prefetch_whole_row(right, partners[row, place + 1])
                even = odd = 0
                entry, end = right.starts[partner], right.starts[partner + 1]
                while entry + 1 < end:
                    even += dense[right.columns[entry]] * right.values[entry]
                    odd += dense[right.columns[entry + 1]] * right.values[entry + 1]
                    entry += 2
                if entry < end:
                    even += dense[right.columns[entry]] * right.values[entry]
                dots[row, place] = even + odd
            _scatter(left, row, dense, 0)


def dense_dots(const int8_t[:, ::1] left, const int8_t[:, ::1] vectors, float scale,
               const int32_t[:, ::1] partners, float[:, ::1] dots, int first, int last):
    cdef int row, place, at, width = vectors.shape[1]
    cdef int16_t[::1] buffer = np.empty(width, np.int16)
    cdef int16_t* own = &buffer[0]
    with nogil:
        for row in range(first, last):
            for place in range(partners.shape[1]):
                if partners[row, place] >= 0:
                    for at in range(0, width, 64):
                        prefetch(&vectors[partners[row, place], at])
            for at in range(width):
                own[at] = left[row, at]
            for place in range(partners.shape[1]):
                if partners[row, place] >= 0:
                    dots[row, place] = scale * byte_dot(own, &vectors[partners[row, place], 0], width)


def dense_product(Rows left, const float[:, ::1] right, float[:, ::1] sums, int first, int last):
    cdef int row, start, count
    with nogil:
        for row in range(first, last):
            start, count = left.starts[row], left.starts[row + 1] - left.starts[row]
            if count:
                weighted_sum(&sums[row, 0], &right[0, 0], right.shape[1], &left.columns[start], &left.values[start],
                             count)


def shared_columns(Rows left, Rows right, const uint64_t[::1] marks, const int32_t[:, ::1] partners,
                   float least_share, int32_t[:, :, ::1] shared, float[:, ::1] strengths, int first, int last):
    cdef float[::1] dense = np.zeros(left.width, np.float32)
    cdef int longest = np.diff(right.starts).max(initial=0)
    cdef int32_t[::1] columns = np.empty(longest + 1, np.int32)
    cdef float[::1] products = np.empty(longest + 1, np.float32)
    cdef int row, place, partner, entry, size, pick, best
    cdef uint64_t taken
    with nogil:
        for row in range(first, last):
            _prefetch_rows(right, &partners[row, 0], partners.shape[1])
            _scatter(left, row, dense, 1)
            for place in range(partners.shape[1]):
                partner = partners[row, place]
                if partner < 0:
                    continue
                size, taken = 0, 0
                for entry in range(right.starts[partner], right.starts[partner + 1]):
                    columns[size] = right.columns[entry]
                    products[size] = dense[right.columns[entry]] * right.values[entry]
                    size += products[size] > 0
                for pick in range(shared.shape[2]):
                    best = -1
                    for entry in range(size):
                        if not marks[columns[entry]] & taken and (best < 0 or products[entry] > products[best]):
                            best = entry
                    if best < 0 or products[best] < least_share * strengths[row, place]:
                        break
                    shared[row, place, pick] = columns[best]
                    strengths[row, place] += products[best]
                    taken |= marks[columns[best]]
            _scatter(left, row, dense, 0)
