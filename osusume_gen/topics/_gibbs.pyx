"""One pass of collapsed Gibbs sampling over a block of tokens that are sorted by word.

Counts always include the current token. The draw leaves out its old topic, whose weight without the token
is given apart, so a token that keeps its topic writes nothing.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t


cdef extern from "draw.h" nogil:
    enum:
        MOST_TOPICS
    ctypedef int (*draw_function)(
        const uint16_t *counts, const float *alpha, const float *phi, int width, int old, float stay, float uniform
    ) noexcept nogil
    draw_function best_draw()


ctypedef fused counter:
    uint16_t
    int32_t

cdef draw_function draw = best_draw()


cdef inline float next_uniform(uint64_t *state) noexcept nogil:
    """The top 24 bits of Knuth's MMIX generator."""
    state[0] = state[0] * 6364136223846793005ULL + 1442695040888963407ULL
    return <int32_t>(state[0] >> 40) * <float>(1.0 / (1 << 24))


def sweep(
    const int32_t[::1] papers,
    const int32_t[::1] words,
    uint16_t[::1] topics,
    uint16_t[:, ::1] paper_counts,
    int32_t[:, ::1] word_counts,
    int32_t[:, ::1] totals,
    const uint8_t[::1] bag_of,
    const float[::1] alpha,
    const float[::1] beta,
    const float[::1] beta_sum,
    uint64_t state,
):
    cdef float phi[MOST_TOPICS]
    cdef int width = alpha.shape[0], word = -1, bag = 0, paper, old, new, topic
    cdef float prior = 0, prior_sum = 0, without
    cdef Py_ssize_t token
    with nogil:
        for token in range(papers.shape[0]):
            if words[token] != word:
                word = words[token]
                bag = bag_of[word]
                prior, prior_sum = beta[bag], beta_sum[bag]
                for topic in range(width):
                    phi[topic] = (word_counts[word, topic] + prior) / (totals[bag, topic] + prior_sum)
            paper, old = papers[token], topics[token]
            without = (word_counts[word, old] - 1 + prior) / (totals[bag, old] - 1 + prior_sum)
            new = draw(
                &paper_counts[paper, 0], &alpha[0], phi, width, old,
                (paper_counts[paper, old] - 1 + alpha[old]) * without, next_uniform(&state),
            )
            if new != old:
                topics[token] = new
                paper_counts[paper, old] -= 1
                paper_counts[paper, new] += 1
                word_counts[word, old] -= 1
                word_counts[word, new] += 1
                totals[bag, old] -= 1
                totals[bag, new] += 1
                phi[old] = without
                phi[new] = (word_counts[word, new] + prior) / (totals[bag, new] + prior_sum)


def sweep_fixed(
    const int32_t[::1] papers,
    const int32_t[::1] words,
    uint16_t[::1] topics,
    uint16_t[:, ::1] paper_counts,
    const float[:, ::1] phi,
    const float[::1] alpha,
    uint64_t state,
):
    cdef int paper, word, old, new
    cdef Py_ssize_t token
    with nogil:
        for token in range(papers.shape[0]):
            paper, word, old = papers[token], words[token], topics[token]
            new = draw(
                &paper_counts[paper, 0], &alpha[0], &phi[word, 0], alpha.shape[0], old,
                (paper_counts[paper, old] - 1 + alpha[old]) * phi[word, old], next_uniform(&state),
            )
            if new != old:
                topics[token] = new
                paper_counts[paper, old] -= 1
                paper_counts[paper, new] += 1


def count(const int32_t[::1] rows, const uint16_t[::1] topics, counter[:, ::1] counts):
    cdef Py_ssize_t token
    with nogil:
        for token in range(rows.shape[0]):
            counts[rows[token], topics[token]] += 1
