"""The passes that turn a row of tokens into postings. `occurrences.py` explains the words used here.

An array that is grouped by term comes with `starts`: term i has the values from `starts[i]` up to `starts[i + 1]`.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

import numpy as np

cdef enum:
    BASE = 46
    FIRST_CHARACTER = 35  # "#"
    MOST_DIGITS = 6  # 46 ** 6 is above any int32.


def _check_starts(starts, size):
    if not len(starts) or starts[0] != 0 or starts[len(starts) - 1] != size or np.any(np.diff(starts) < 0):
        raise ValueError(f"the starts do not cut {size} values into groups")


def invert(
    const int32_t[:, ::1] term_at, const int64_t[::1] passage_starts, int fields, int low, const int64_t[::1] starts
):
    """A counting sort. Returns the passage and the offset of each occurrence of the terms from `low` on."""
    _check_starts(passage_starts, term_at.shape[0])
    size = np.max(starts, initial=0)
    _check_starts(starts, size)
    if fields < 1:
        raise ValueError("a paper must have a field")
    result = np.empty(size, np.int32), np.empty(size, np.int32)
    cdef int32_t[::1] passages = result[0], offsets = result[1]
    cdef int64_t[::1] next_place = np.array(starts)
    cdef Py_ssize_t terms = starts.shape[0] - 1, passage, position, column, term, place, paper_start
    with nogil:
        for passage in range(passage_starts.shape[0] - 1):
            paper_start = passage_starts[passage - passage % fields]
            for position in range(passage_starts[passage], passage_starts[passage + 1]):
                for column in range(term_at.shape[1]):
                    term = <Py_ssize_t> term_at[position, column] - low
                    if 0 <= term < terms:
                        place = next_place[term]
                        if place == starts[term + 1]:
                            raise ValueError(f"term {low + term} occurs more often than `starts` says")
                        passages[place], offsets[place] = passage, position - paper_start
                        next_place[term] = place + 1
    if not np.array_equal(next_place[:terms], starts[1:]):
        raise ValueError("a term occurs less often than `starts` says")
    return result


def weigh(const int64_t[::1] starts, const int32_t[::1] passages, const double[::1] gains, const double[::1] norms):
    """Sums `gain * tf / (norm + tf)` over each paper's passages. There is a gain for each field.

    Returns the postings' starts, papers and sums, and for each term the number of passages that have it.
    """
    cdef Py_ssize_t size = passages.shape[0], terms = starts.shape[0] - 1, term, at, first, count = 0
    cdef uint32_t fields = gains.shape[0], passage
    cdef double tf
    _check_starts(starts, size)
    if not fields or size and not 0 <= np.min(passages) <= np.max(passages) < norms.shape[0]:
        raise ValueError("a passage has no gain or no norm")
    result = np.zeros(terms + 1, np.int64), np.empty(size, np.int32), np.empty(size), np.zeros(terms, np.int64)
    cdef int64_t[::1] posting_starts = result[0], df = result[3]
    cdef int32_t[::1] papers = result[1]
    cdef double[::1] sums = result[2]
    cdef int32_t paper, last_paper
    with nogil:
        for term in range(terms):
            at, last_paper = starts[term], -1
            while at < starts[term + 1]:
                first, passage = at, passages[at]
                while at < starts[term + 1] and passages[at] == passages[first]:
                    at += 1
                tf, paper = at - first, passage // fields
                if paper != last_paper:
                    papers[count], sums[count], last_paper = paper, 0, paper
                    count += 1
                sums[count - 1] += gains[passage % fields] * tf / (norms[passage] + tf)
                df[term] += 1
            posting_starts[term + 1] = count
    return result[0], result[1][:count], result[2][:count], result[3]


def offset_steps(
    const int64_t[::1] starts,
    const int32_t[::1] passages,
    const int32_t[::1] offsets,
    int fields,
    const uint8_t[::1] is_wanted,
):
    """Returns the numbers of `Shard.offsets` and their starts. Only the wanted terms have any."""
    cdef Py_ssize_t size = passages.shape[0], terms = starts.shape[0] - 1, term, at, count = 0
    _check_starts(starts, size)
    if offsets.shape[0] != size or is_wanted.shape[0] != terms or fields < 1:
        raise ValueError("the occurrences, terms and fields do not fit each other")
    result = np.empty(size, np.int32), np.zeros(terms + 1, np.int64)
    cdef int32_t[::1] steps = result[0]
    cdef int64_t[::1] step_starts = result[1]
    cdef int32_t paper, last_paper, last_offset = 0
    cdef bint opens
    with nogil:
        for term in range(terms):
            if is_wanted[term]:
                last_paper = -1
                for at in range(starts[term], starts[term + 1]):
                    paper = passages[at] // fields
                    opens = paper != last_paper
                    steps[count] = 2 * (offsets[at] - (0 if opens else last_offset)) + opens
                    last_paper, last_offset = paper, offsets[at]
                    count += 1
            step_starts[term + 1] = count
    return result[0][:count], result[1]


def pack(const int32_t[::1] numbers, const int64_t[::1] starts):
    """Returns the characters that `packing.py` describes, and where each group starts in them."""
    _check_starts(starts, numbers.shape[0])
    if np.min(numbers, initial=0) < 0:
        raise ValueError("a negative number cannot be packed")
    result = np.empty(MOST_DIGITS * numbers.shape[0], np.uint8), np.zeros(starts.shape[0], np.int64)
    cdef uint8_t[::1] text = result[0]
    cdef int64_t[::1] text_starts = result[1]
    cdef Py_ssize_t group, at, size = 0
    cdef uint32_t rest
    with nogil:
        for group in range(starts.shape[0] - 1):
            for at in range(starts[group], starts[group + 1]):
                rest = numbers[at]
                while rest >= BASE:
                    text[size] = FIRST_CHARACTER + BASE + rest % BASE
                    rest //= BASE
                    size += 1
                text[size] = FIRST_CHARACTER + rest
                size += 1
            text_starts[group + 1] = size
    return result[0][:size], result[1]
