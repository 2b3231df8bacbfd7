/* The innermost loops of the kernels, in plain C that compilers turn into vector instructions. */
#include <stddef.h>
#include <stdint.h>

/* With glibc on x86-64, a WIDE function is compiled for each of these instruction sets, and the loader picks the best
 * that the processor has. Elsewhere it is compiled once. The last bit of a sum can differ between the sets. */
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define WIDE __attribute__((target_clones("avx512f", "avx2", "default"), unused))
#else
#define WIDE
#endif

#ifdef __GNUC__
#define prefetch(address) __builtin_prefetch(address)
#define lowest_bit(bits) __builtin_ctzll(bits)
#else
#include <intrin.h>
#define prefetch(address) ((void)0)
static inline int lowest_bit(uint64_t bits) {
    unsigned long place;
    _BitScanForward64(&place, bits);
    return (int)place;
}
#endif

/* A loop over 256 floats, in the form that lets a compiler hold them in sixteen vector registers. */
#define EACH_OF_256(at)                                                   \
    _Pragma("GCC unroll 16") for (int line = 0; line < 256; line += 16) \
    _Pragma("GCC unroll 1") for (int at = line; at < line + 16; at++)
#define EACH_OF_WIDTH(at) for (size_t at = 0; at < width; at++)

/* Four rows are read for each write. */
#define SUM_ROWS(sum, EACH)                                                                          \
    size_t i = 0;                                                                                    \
    EACH(at) sum[at] = 0;                                                                            \
    for (; i + 4 <= count; i += 4) {                                                                 \
        const float *a = matrix + rows[i] * width, *b = matrix + rows[i + 1] * width;                \
        const float *c = matrix + rows[i + 2] * width, *d = matrix + rows[i + 3] * width;            \
        const float *w = weights + i;                                                                \
        EACH(at) sum[at] += w[0] * a[at] + w[1] * b[at] + w[2] * c[at] + w[3] * d[at];               \
    }                                                                                                \
    for (; i < count; i++) {                                                                         \
        const float *row = matrix + rows[i] * width;                                                 \
        EACH(at) sum[at] += weights[i] * row[at];                                                    \
    }

/* Sets `sum` to the sum over i of weights[i] times row rows[i] of `matrix`. The embedding has 256 dimensions. */
WIDE static void weighted_sum(float *__restrict sum, const float *matrix, size_t width, const int32_t *rows,
                              const float *weights, size_t count) {
    if (width == 256) {
        float held[256];
        SUM_ROWS(held, EACH_OF_256)
        EACH_OF_256(at) sum[at] = held[at];
    } else {
        SUM_ROWS(sum, EACH_OF_WIDTH)
    }
}

/* A compiler may not reorder one running sum, so there are sixteen side by side. */
WIDE static float squared_length(const float *vector, size_t width) {
    float lanes[16] = {0};
    size_t start = 0;
    for (; start + 16 <= width; start += 16) {
#pragma GCC unroll 1
        for (int at = 0; at < 16; at++) lanes[at] += vector[start + at] * vector[start + at];
    }
    for (; start < width; start++) lanes[0] += vector[start] * vector[start];
    for (int at = 0; at < 8; at++) lanes[at] += lanes[at + 8];
    for (int at = 0; at < 4; at++) lanes[at] += lanes[at + 4];
    return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
}

WIDE static void add_multiple(float *__restrict vector, const float *other, float factor, size_t width) {
    for (size_t at = 0; at < width; at++) vector[at] += factor * other[at];
}

/* `wide` holds bytes too, but widened once, since one row meets many. */
WIDE static int32_t byte_dot(const int16_t *wide, const int8_t *bytes, size_t width) {
    int32_t total = 0;
    for (size_t at = 0; at < width; at++) total += wide[at] * (int16_t)bytes[at];
    return total;
}

WIDE static size_t count_above(const int64_t *values, size_t count, int64_t limit) {
    size_t above = 0;
    for (size_t at = 0; at < count; at++) above += values[at] > limit;
    return above;
}
