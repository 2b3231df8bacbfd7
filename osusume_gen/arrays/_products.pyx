"""Row-by-row products of sparse matrices that never build the whole product.

They check no bounds. Call them only through products.py, which checks shapes and indices first.
"""

from libc.math cimport fabsf
from libc.stdint cimport INT64_MAX, int8_t, int16_t, int32_t, int64_t, uint32_t, uint64_t

import numpy as np

cdef extern from "loops.h" nogil:
    void prefetch(const void* address)
    void weighted_sum(float* sum, const float* matrix, size_t width, const int32_t* rows, const float* weights,
                      size_t count)
    size_t count_above(const int64_t* values, size_t count, int64_t limit)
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

    cdef Py_ssize_t longest(self, int first, int last) noexcept:
        """The most entries that any of these rows has."""
        cdef int row, most = 0
        for row in range(first, last):
            most = max(most, self.starts[row + 1] - self.starts[row])
        return most


# A key is a positive score's bits above the complement of its column, so that one integer comparison ranks by
# score and then by the lower column. Which of two keys is greater cannot be predicted, so the loops that rank them
# add up comparisons where a heap would branch on them.
cdef union Bits:
    float score
    uint32_t bits


cdef inline int64_t _key(int32_t column, float score) noexcept nogil:
    cdef Bits value
    value.score = score
    return <uint64_t> value.bits << 32 | <uint32_t> ~column


cdef inline Py_ssize_t _positive_keys(Rows matrix, int row, int64_t* keys) noexcept nogil:
    """Writes a key for each of the row's positive values, and returns their number."""
    cdef Py_ssize_t entry, size = 0
    for entry in range(matrix.starts[row], matrix.starts[row + 1]):
        keys[size] = _key(matrix.columns[entry], matrix.values[entry])
        size += matrix.values[entry] > 0
    return size


cdef void _select(int64_t* keys, Py_ssize_t size, Py_ssize_t count) noexcept nogil:
    """Moves the `count` greatest keys to the front, in no order (quickselect)."""
    cdef Py_ssize_t chosen, above, at, _
    cdef int64_t pivot, key
    cdef uint32_t random = 1
    while 0 < count < size:
        # Where few keys are wanted, the greatest of several is a pivot that rules out most of them at once.
        chosen = -1
        for _ in range(1 + min(size // (4 * count), 16)):
            random = random * 1664525u + 1013904223u
            at = <uint64_t> random * size >> 32
            chosen = at if chosen < 0 or keys[at] > keys[chosen] else chosen
        pivot, keys[chosen] = keys[chosen], keys[size - 1]
        above = 0
        for at in range(size - 1):
            key = keys[at]
            keys[at] = keys[above]
            keys[above] = key
            above += key > pivot
        keys[size - 1] = keys[above]
        keys[above] = pivot
        if above >= count:
            size = above
        else:
            keys, size, count = keys + above + 1, size - above - 1, count - above - 1


cdef int64_t _least_of_best(int64_t* keys, Py_ssize_t size, Py_ssize_t count) noexcept nogil:
    """Does `_select`, and returns the least key that it keeps."""
    cdef Py_ssize_t at
    cdef int64_t least = INT64_MAX
    _select(keys, size, count)
    for at in range(min(size, count)):
        least = min(least, keys[at])
    return least


cdef void _write_best(int64_t* keys, Py_ssize_t size, Py_ssize_t count, int32_t* columns,
                      float* scores) noexcept nogil:
    """Writes the `count` greatest keys into an empty row of a TopK. A key's place is the number of greater keys."""
    cdef Py_ssize_t at, place
    cdef Bits value
    _select(keys, size, count)
    size = min(size, count)
    for at in range(size):
        place = count_above(keys, size, keys[at])
        while scores[place]:  # An equal key has taken the place.
            place += 1
        value.bits = keys[at] >> 32
        columns[place], scores[place] = ~<int32_t> <uint32_t> keys[at], value.score


def best_entries(Rows matrix, int32_t[:, ::1] best, float[:, ::1] scores, int first, int last):
    cdef int64_t[::1] keys = np.empty(matrix.longest(first, last) + 1, np.int64)
    cdef int row
    with nogil:
        for row in range(first, last):
            _write_best(&keys[0], _positive_keys(matrix, row, &keys[0]), best.shape[1], &best[row, 0], &scores[row, 0])


def drop_smallest(Rows matrix, int count, float[::1] values):
    """Sets to 0 in `values` all but the `count` largest of each longer row."""
    cdef int row, entry, rows = matrix.starts.shape[0] - 1
    cdef int64_t[::1] keys = np.empty(matrix.longest(0, rows) + 1, np.int64)
    cdef int64_t least
    cdef Bits value
    with nogil:
        for row in range(rows):
            if matrix.starts[row + 1] - matrix.starts[row] <= count:
                continue
            least = _least_of_best(&keys[0], _positive_keys(matrix, row, &keys[0]), count)
            for entry in range(matrix.starts[row], matrix.starts[row + 1]):
                value.score = matrix.values[entry]
                value.bits *= (_key(matrix.columns[entry], value.score) >= least) & (value.score > 0)
                values[entry] = value.score


def best_products(Rows left, Rows right, const int32_t[::1] groups, const int32_t[:, ::1] known,
                  int32_t[:, ::1] best, float[:, ::1] scores, int first, int last):
    cdef const int32_t[::1] columns = right.columns  # Locals stay in registers.
    cdef const float[::1] values = right.values
    cdef float[::1] sums = np.zeros(right.width, np.float32)
    cdef int32_t[::1] met = np.empty(right.width + 1, np.int32)
    cdef Py_ssize_t row, entry, inner, place, size, kept, column, count = best.shape[1], room = 4 * count + 64
    cdef int64_t[::1] keys = np.empty(room, np.int64)
    cdef int64_t key, floor
    cdef int32_t own_group
    cdef float weight, total
    cdef Bits before
    cdef bint grouped = groups is not None
    with nogil:
        for row in range(first, last):
            size = kept = floor = 0
            own_group = groups[row] if grouped else 0
            for entry in range(left.starts[row], left.starts[row + 1]):
                inner, weight = left.columns[entry], left.values[entry]
                for place in range(right.starts[inner], right.starts[inner + 1]):
                    column = columns[place]
                    met[size] = column
                    before.score = sums[column]
                    size += before.bits == 0  # A branch here would be mispredicted half the time.
                    sums[column] = before.score + fabsf(weight * values[place]) + <float> 1e-30
            for place in range(known.shape[1]):
                if known[row, place] >= 0:
                    sums[known[row, place]] = 0
            for place in range(size):
                column = met[place]
                total, sums[column] = sums[column], 0
                key = keys[kept] = _key(column, total)
                kept += (key > floor) & (total > 0) & (not grouped or groups[column] != own_group)
                if kept == room:
                    floor, kept = _least_of_best(&keys[0], kept, count), count
            _write_best(&keys[0], kept, count, &best[row, 0], &scores[row, 0])


cdef inline void _prefetch_rows(Rows matrix, const int32_t* rows, const int32_t* places, int count) noexcept nogil:
    """Partners lie all over a large matrix, and waiting for each in turn costs more than the arithmetic."""
    cdef int at
    for at in range(count):
        prefetch(&matrix.columns[0] + matrix.starts[rows[places[at]]])
        prefetch(&matrix.values[0] + matrix.starts[rows[places[at]]])


cdef inline void _scatter(Rows matrix, int row, float* dense) noexcept nogil:
    cdef int entry
    for entry in range(matrix.starts[row], matrix.starts[row + 1]):
        dense[matrix.columns[entry]] = matrix.values[entry]


cdef inline void _clear(Rows matrix, int row, float* dense) noexcept nogil:
    cdef int entry
    for entry in range(matrix.starts[row], matrix.starts[row + 1]):
        dense[matrix.columns[entry]] = 0


cdef inline int _present(const int32_t* partners, int count, int32_t* places) noexcept nogil:
    """Writes the places at which there is a partner, and returns their number."""
    cdef int place, size = 0
    for place in range(count):
        places[size] = place
        size += partners[place] >= 0
    return size


def values_at(Rows matrix, const int32_t[:, ::1] columns, float[:, ::1] values):
    # The first value stays 0, and is what column -1 finds.
    cdef float[::1] dense = np.zeros(matrix.width + 2, np.float32)
    cdef int row, place
    with nogil:
        for row in range(columns.shape[0]):
            _scatter(matrix, row, &dense[1])
            for place in range(columns.shape[1]):
                values[row, place] = dense[1 + max(columns[row, place], -1)]
            _clear(matrix, row, &dense[1])


cdef inline float _dot(const float* dense, Rows matrix, int row, int next_row) noexcept nogil:
    """The dot product with one row. The next row is fetched meanwhile, at the pace at which this one is read."""
    cdef const int32_t* columns = &matrix.columns[0]
    cdef const float* values = &matrix.values[0]
    cdef Py_ssize_t entry = matrix.starts[row], end = matrix.starts[row + 1], ahead = matrix.starts[next_row], _
    cdef float even = 0, odd = 0
    while entry + 8 <= end:
        prefetch(columns + ahead)
        prefetch(values + ahead)
        ahead += 8
        for _ in range(4):
            even += dense[columns[entry]] * values[entry]
            odd += dense[columns[entry + 1]] * values[entry + 1]
            entry += 2
    while entry + 2 <= end:
        even += dense[columns[entry]] * values[entry]
        odd += dense[columns[entry + 1]] * values[entry + 1]
        entry += 2
    if entry < end:
        even += dense[columns[entry]] * values[entry]
    return even + odd


def sparse_dots(Rows left, const int32_t[::1] own, Rows right, const int32_t[:, ::1] partners, float[:, ::1] dots,
                int first, int last):
    cdef float[::1] dense = np.zeros(left.width, np.float32)
    cdef int32_t[::1] places = np.empty(partners.shape[1], np.int32)
    cdef int row, at, size
    if not (left.width and right.columns.shape[0] and partners.shape[1]):
        return
    with nogil:
        for row in range(first, last):
            size = _present(&partners[row, 0], partners.shape[1], &places[0])
            if not size:
                continue
            _prefetch_rows(right, &partners[row, 0], &places[0], size)
            _scatter(left, own[row], &dense[0])
            for at in range(size):
                dots[row, places[at]] = _dot(
                    &dense[0], right, partners[row, places[at]], partners[row, places[min(at + 1, size - 1)]]
                )
            _clear(left, own[row], &dense[0])


def largest_products(Rows left, Rows right, const int32_t[:, ::1] partners, float[:, ::1] largest):
    cdef float[::1] dense = np.zeros(left.width, np.float32)
    cdef int32_t[::1] places = np.empty(partners.shape[1], np.int32)
    cdef int row, at, size, partner, entry
    cdef float most
    if not (left.width and right.columns.shape[0] and partners.shape[1]):
        return
    with nogil:
        for row in range(partners.shape[0]):
            size = _present(&partners[row, 0], partners.shape[1], &places[0])
            _prefetch_rows(right, &partners[row, 0], &places[0], size)
            _scatter(left, row, &dense[0])
            for at in range(size):
                partner, most = partners[row, places[at]], 0
                for entry in range(right.starts[partner], right.starts[partner + 1]):
                    most = max(most, dense[right.columns[entry]] * right.values[entry])
                largest[row, places[at]] = most
            _clear(left, row, &dense[0])


def dense_dots(const int8_t[:, ::1] left, const int8_t[:, ::1] vectors, float scale,
               const int32_t[:, ::1] partners, float[:, ::1] dots, int first, int last):
    cdef int row, place, at, byte, size, width = vectors.shape[1]
    cdef int16_t[::1] buffer = np.empty(width, np.int16)
    cdef int32_t[::1] places = np.empty(partners.shape[1], np.int32)
    cdef int16_t* own = &buffer[0]
    if not partners.shape[1]:
        return
    with nogil:
        for row in range(first, last):
            size = _present(&partners[row, 0], partners.shape[1], &places[0])
            for at in range(size):
                for byte in range(0, width, 64):
                    prefetch(&vectors[partners[row, places[at]], byte])
            for byte in range(width):
                own[byte] = left[row, byte]
            for at in range(size):
                place = places[at]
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
    cdef int32_t[::1] places = np.empty(partners.shape[1], np.int32)
    cdef Py_ssize_t longest = right.longest(0, right.starts.shape[0] - 1)
    cdef int32_t[::1] columns = np.empty(longest + 1, np.int32)
    cdef float[::1] products = np.empty(longest + 1, np.float32)
    cdef int row, at, present, place, partner, entry, size, pick
    cdef int64_t best
    cdef uint64_t taken
    if not (left.width and right.columns.shape[0] and partners.shape[1]):
        return
    with nogil:
        for row in range(first, last):
            present = _present(&partners[row, 0], partners.shape[1], &places[0])
            _prefetch_rows(right, &partners[row, 0], &places[0], present)
            _scatter(left, row, &dense[0])
            for at in range(present):
                place = places[at]
                partner, size, taken = partners[row, place], 0, 0
                for entry in range(right.starts[partner], right.starts[partner + 1]):
                    columns[size] = right.columns[entry]
                    products[size] = dense[right.columns[entry]] * right.values[entry]
                    size += products[size] > 0
                for pick in range(shared.shape[2]):
                    best = 0
                    for entry in range(size):
                        best = max(best, _key(entry, products[entry]) * (marks[columns[entry]] & taken == 0))
                    entry = ~<int32_t> <uint32_t> best
                    if not best or products[entry] < least_share * strengths[row, place]:
                        break
                    shared[row, place, pick] = columns[entry]
                    strengths[row, place] += products[entry]
                    taken |= marks[columns[entry]]
            _clear(left, row, &dense[0])
