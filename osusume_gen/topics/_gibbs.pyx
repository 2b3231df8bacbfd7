"""Collapsed Gibbs sampling of one block of tokens, which are grouped by word."""

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset


import numpy as np

cdef extern from "draw.h" nogil:
    enum:
        _STRANDS "STRANDS"
        _LANES "LANES"
        _MOST_TOPICS "MOST_TOPICS"
    ctypedef struct Routines:
        void (*draw)(uint16_t **, const float *, float **, size_t, const float *, int *) noexcept nogil
        void (*fill)(float *, const int32_t *, const int32_t *, float, const float *, size_t) noexcept nogil
    Routines routines_at(int level)
    void prefetch(const void *row, size_t bytes)

STRANDS, LANES, MOST_TOPICS = _STRANDS, _LANES, _MOST_TOPICS
INSTRUCTION_SETS = {
    name: level for level, name in enumerate(["portable", "avx2", "avx512"]) if routines_at(level).draw
}

ctypedef fused counter:
    uint16_t
    int32_t

ctypedef fused index:
    uint8_t
    uint16_t
    int32_t


cdef struct Word:
    int32_t number
    int32_t *counts
    int32_t *totals
    float beta
    const float *beta_sum


cdef inline float *line_start(float *memory) noexcept nogil:
    """The next start of a cache line: a vector that spans two lines loads slowly."""
    return <float *>((<size_t>memory + 63) // 64 * 64)


cdef inline void move(
    uint16_t *paper_counts, Word *word, float *phi, Py_ssize_t topic, int change, bint learn
) noexcept nogil:
    paper_counts[topic] += change
    if learn:
        word.counts[topic] += change
        word.totals[topic] += change
        phi[topic] = (word.counts[topic] + word.beta) / (word.totals[topic] + word.beta_sum[topic])


cdef inline float next_uniform(uint64_t *state) noexcept nogil:
    """The top 24 bits of a 64-bit linear congruential generator."""
    state[0] = state[0] * 6364136223846793005ULL + 1442695040888963407ULL
    return <int32_t>(state[0] >> 40) * <float>(1.0 / (1 << 24))


cdef bint _all_below(const index[::1] values, Py_ssize_t first, Py_ssize_t last, Py_ssize_t limit) noexcept nogil:
    """Whether values[first:last] are all from 0 up to `limit`.

    A value outside that range, or its distance to the top, is negative. Gathering sign bits is quick on any processor.
    """
    cdef uint32_t signs = 0, top = min(limit, INT32_MAX) - 1
    cdef Py_ssize_t at
    for at in range(first, last):
        signs |= <uint32_t>values[at] | (top - <uint32_t>values[at])
    return not signs >> 31


cdef _check_block(tokens, const int64_t[::1] edges, counts, priors, int level):
    """The sweep checks no bounds, so a wrong shape must stop here."""
    cdef const int32_t[::1] papers = tokens.papers, words = tokens.words
    cdef const uint16_t[::1] topics = tokens.topics
    cdef const uint8_t[::1] bag_of = counts.bag_of
    cdef Py_ssize_t width = len(priors.alpha), bags = len(priors.beta), strand
    if level not in INSTRUCTION_SETS.values():
        raise ValueError(f"this processor lacks instruction set {level}")
    if width > _MOST_TOPICS:
        raise ValueError(f"there can be at most {_MOST_TOPICS} topics")
    if (
        not width or width % _LANES or counts.papers.shape[1] != width
        or counts.words.shape != (bag_of.shape[0], width)
        or not counts.totals.shape == priors.beta_sum.shape == (bags, width)
        or not _all_below(bag_of, 0, bag_of.shape[0], bags)
    ):
        raise ValueError("the counts and the priors do not fit each other")
    if edges.shape[0] != _STRANDS + 1:
        raise ValueError("the edges do not fit the strands")
    for strand in range(_STRANDS):
        if not 0 <= edges[strand] <= edges[strand + 1] <= min(papers.shape[0], words.shape[0], topics.shape[0]):
            raise ValueError("the edges do not fit the tokens")


def sweep(tokens, const int64_t[::1] edges, counts, priors, *, bint learn, int level, uint64_t state):
    """Resample a block in place, and return the change to the topic totals, which the caller applies.

    Strand s takes the tokens edges[s]:edges[s + 1]. The strands share no word and advance in step, each with
    its own copy of the totals. One whose paper is in another's hands waits a step.

    The GIL is released only once, since getting it back from a stage that runs Python takes a while.
    """
    cdef const int32_t[::1] papers = tokens.papers, words = tokens.words
    cdef uint16_t[::1] topics = tokens.topics
    cdef uint16_t[:, ::1] paper_counts = counts.papers
    cdef int32_t[:, ::1] word_counts = counts.words
    cdef const uint8_t[::1] bag_of = counts.bag_of
    cdef const float[::1] alpha = priors.alpha, beta = priors.beta
    cdef const float[:, ::1] beta_sum = priors.beta_sum
    cdef const int32_t[:, ::1] first_totals = counts.totals
    cdef int32_t[:, :, ::1] totals = np.empty((_STRANDS, *counts.totals.shape), np.int32)
    cdef int32_t[:, ::1] change = np.empty_like(counts.totals)

    cdef Routines routines = routines_at(level)
    cdef Word word[_STRANDS]
    cdef Py_ssize_t token[_STRANDS]
    cdef uint16_t *paper[_STRANDS]
    cdef float *phi[_STRANDS]
    cdef float scratch[_STRANDS * _MOST_TOPICS + _LANES]
    cdef float uniform[_STRANDS]
    cdef int drawn[_STRANDS]
    cdef bint active[_STRANDS]
    cdef int32_t number
    cdef Py_ssize_t s, other, ahead, topic, bag
    _check_block(tokens, edges, counts, priors, level)
    cdef Py_ssize_t width = alpha.shape[0], first = edges[0], last = edges[_STRANDS], left = last - first
    with nogil:
        if not (
            _all_below(papers, first, last, paper_counts.shape[0])
            and _all_below(words, first, last, bag_of.shape[0])
            and _all_below(topics, first, last, width)
        ):
            raise ValueError("the tokens do not fit the counts")
        for s in range(_STRANDS):
            for bag in range(totals.shape[1]):
                for topic in range(width):
                    totals[s, bag, topic] = first_totals[bag, topic]
        for s in range(_STRANDS if left else 0):
            # An idle strand draws too, from rows of this block, and its draw is dropped.
            token[s], word[s].number = edges[s], -1
            paper[s] = &paper_counts[papers[edges[0]], 0]
            phi[s] = line_start(scratch) + s * width
            memset(phi[s], 0, width * sizeof(float))
        while left:
            for s in range(_STRANDS):
                uniform[s] = next_uniform(&state)
                active[s] = token[s] < edges[s + 1]
                if not active[s]:
                    continue
                paper[s] = &paper_counts[papers[token[s]], 0]
                for other in range(s):
                    if paper[other] == paper[s] and active[other]:
                        active[s] = False
                if not active[s]:
                    continue
                ahead = min(token[s] + 2, edges[s + 1] - 1)
                prefetch(&paper_counts[papers[ahead], 0], width * sizeof(uint16_t))
                if words[ahead] != words[max(ahead - 1, token[s])]:
                    prefetch(&word_counts[words[ahead], 0], width * sizeof(int32_t))
                number = words[token[s]]
                if number != word[s].number:
                    bag = bag_of[number]
                    word[s] = Word(
                        number, &word_counts[number, 0], &totals[s, bag, 0], beta[bag], &beta_sum[bag, 0]
                    )
                    routines.fill(phi[s], word[s].counts, word[s].totals, beta[bag], word[s].beta_sum, width)
                move(paper[s], &word[s], phi[s], topics[token[s]], -1, learn)
            routines.draw(paper, &alpha[0], phi, width, uniform, drawn)
            for s in range(_STRANDS):
                if active[s]:
                    # Rounding can reach a topic that has no weight.
                    topic = drawn[s] if phi[s][drawn[s]] > 0 else topics[token[s]]
                    move(paper[s], &word[s], phi[s], topic, 1, learn)
                    topics[token[s]] = <uint16_t>topic
                    token[s] += 1
                    left -= 1
        for bag in range(change.shape[0]):
            for topic in range(width):
                change[bag, topic] = 0
                for s in range(_STRANDS):
                    change[bag, topic] += totals[s, bag, topic] - first_totals[bag, topic]
    return change.base


def count(const int32_t[::1] rows, const uint16_t[::1] topics, counter[:, ::1] counts):
    """Add each token to counts[row, topic]."""
    cdef Py_ssize_t token, size = rows.shape[0]
    if not (
        topics.shape[0] == size
        and _all_below(rows, 0, size, counts.shape[0])
        and _all_below(topics, 0, size, counts.shape[1])
    ):
        raise ValueError("the tokens do not fit the counts")
    with nogil:
        for token in range(rows.shape[0]):
            counts[rows[token], topics[token]] += 1
