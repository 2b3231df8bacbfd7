"""Finds and numbers spans of a text, which is given as code points, without making a string of any."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

import numpy as np


def find_words(const uint32_t[::1] text, const uint8_t[::1] is_letter, const uint8_t[::1] is_gap):
    """Returns the starts and ends of what `rule.WORD` matches, and an empty span for each run of gap characters.

    The two tables are indexed by code point.
    """
    cdef Py_ssize_t size = text.shape[0], at, start, count = 0
    if size and np.max(text) >= min(is_letter.shape[0], is_gap.shape[0]):
        raise ValueError("the text has a code point beyond the tables")
    found = np.empty(size, np.int64), np.empty(size, np.int64)
    cdef int64_t[::1] starts = found[0], ends = found[1]
    with nogil:
        at = 0
        while at < size:
            start = at
            if is_letter[text[at]]:
                while at < size and is_letter[text[at]]:
                    at += 1
                if at < size and text[at] == c"#":
                    at += 1
                elif at + 1 < size and text[at] == c"+" and text[at + 1] == c"+":
                    at += 2
                starts[count], ends[count] = start, at
                count += 1
            elif is_gap[text[at]]:
                while at < size and is_gap[text[at]]:
                    at += 1
                starts[count], ends[count] = start, start
                count += 1
            else:
                at += 1
    return found[0][:count], found[1][:count]


cdef inline uint64_t _hash(const uint32_t[::1] text, int64_t start, int64_t end) noexcept nogil:
    """Fibonacci hashing, whose high bits are the well-mixed ones."""
    cdef uint64_t value = 0
    cdef int64_t at
    for at in range(start, end):
        value = ((value ^ value >> 32) + text[at]) * 0x9E3779B97F4A7C15ULL
    return value


cdef inline bint _is_same(const uint32_t[::1] text, int64_t one, int64_t other, int64_t length) noexcept nogil:
    cdef int64_t step
    for step in range(length):
        if text[one + step] != text[other + step]:
            return False
    return True


def number_spans(const uint32_t[::1] text, const int64_t[::1] starts, const int64_t[::1] ends):
    """Gives spans that read the same one number, counting from 0 in the order in which they are met.

    Returns each span's number, and for each number the index of its first span.
    """
    cdef Py_ssize_t count = starts.shape[0], span, first, distinct = 0
    if ends.shape[0] != count or count >= 1 << 30:
        raise ValueError("the starts and ends do not fit each other, or are too many")
    # A hash table with linear probing. A slot holds a number, or -1, and at least half of the slots stay free.
    cdef int bits = int(2 * count + 1).bit_length()
    cdef int32_t[::1] slots = np.full(1 << int(bits), -1, np.int32)
    result = np.empty(count, np.int32), np.empty(count, np.int32)
    cdef int32_t[::1] numbers = result[0], firsts = result[1]
    cdef int64_t start, length
    cdef uint64_t slot
    with nogil:
        for span in range(count):
            start, length = starts[span], ends[span] - starts[span]
            if not 0 <= start <= ends[span] <= text.shape[0]:
                raise ValueError(f"span {span} does not lie within the text")
            slot = _hash(text, start, start + length) >> (64 - bits)
            while slots[slot] >= 0:
                first = firsts[slots[slot]]
                if ends[first] - starts[first] == length and _is_same(text, starts[first], start, length):
                    break
                slot = (slot + 1) & (slots.shape[0] - 1)
            else:
                slots[slot], firsts[distinct] = distinct, span
                distinct += 1
            numbers[span] = slots[slot]
    return result[0], result[1][:distinct]
