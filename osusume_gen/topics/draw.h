/* Draws a topic for each of STRANDS tokens at once, with weights (counts[t] + alpha[t]) * phi[t].
 *
 * One draw is a long chain of dependent steps, so several side by side cost little more than one.
 * The topics lie in rows of LANES. One pass keeps a running sum down each lane; the uniform number
 * then picks a lane by the lanes' totals, and a row within that lane. `width` is a multiple of LANES.
 */
#include <stddef.h>
#include <stdint.h>

#define STRANDS 4
#define LANES 16
#define MOST_TOPICS 2048

#define DRAW_PARAMETERS \
    uint16_t **counts, const float *alpha, float **phi, size_t width, const float *uniform, int *drawn
#define FILL_PARAMETERS \
    float *__restrict phi, const int32_t *counts, const int32_t *totals, float beta, const float *beta_sum, \
        size_t width

typedef struct {
    void (*draw)(DRAW_PARAMETERS);
    void (*fill)(FILL_PARAMETERS); /* Works out one word's phi in every topic. */
} Routines;

#ifdef __GNUC__
#define INLINED inline __attribute__((always_inline))
#define EACH_STRAND _Pragma("GCC unroll 4") for (int s = 0; s < STRANDS; s++)
#define PREFETCH(address) __builtin_prefetch(address, 0, 2)
#else
#define INLINED inline
#define PREFETCH(address) (void)(address)
#define EACH_STRAND for (int s = 0; s < STRANDS; s++)
#endif

static INLINED void prefetch(const void *row, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 64) PREFETCH((const char *)row + at);
}

static INLINED void fill_portable(FILL_PARAMETERS) {
    for (size_t t = 0; t < width / LANES * LANES; t++) {
        phi[t] = (counts[t] + beta) / (totals[t] + beta_sum[t]);
    }
}

/* Plain C, in loops that compilers turn into the target's vector instructions. */
static INLINED void draw_portable(DRAW_PARAMETERS) {
    float sums[STRANDS][LANES + MOST_TOPICS], before[LANES + 1][STRANDS], left[STRANDS];
    int lane[STRANDS];
    size_t topic[STRANDS];
    EACH_STRAND for (int l = 0; l < LANES; l++) sums[s][l] = 0;
    for (size_t t = 0; t < width / LANES * LANES; t++) {
        EACH_STRAND sums[s][t + LANES] = sums[s][t] + (counts[s][t] + alpha[t]) * phi[s][t];
    }
    EACH_STRAND before[0][s] = 0;
    for (int l = 0; l < LANES; l++) {
        EACH_STRAND before[l + 1][s] = before[l][s] + sums[s][width + l];
    }
    EACH_STRAND left[s] = uniform[s] * before[LANES][s], lane[s] = 0;
    for (int l = 1; l < LANES; l++) {
        EACH_STRAND lane[s] += before[l][s] <= left[s];
    }
    EACH_STRAND left[s] -= before[lane[s]][s], topic[s] = lane[s];
    for (size_t rows = width / LANES; rows > 1; rows -= rows / 2) {
        size_t step = rows / 2 * LANES;
        EACH_STRAND topic[s] += (sums[s][topic[s] + step] <= left[s]) * step;
    }
    EACH_STRAND drawn[s] = (int)topic[s];
}

/* Windows is left out: GCC does not align its stack for wide vectors there, and MSVC has no `target`. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#include <immintrin.h>

__attribute__((target("avx2,fma"))) static void draw_avx2(DRAW_PARAMETERS) {
    draw_portable(counts, alpha, phi, width, uniform, drawn);
}

__attribute__((target("avx2"))) static void fill_avx2(FILL_PARAMETERS) {
    fill_portable(phi, counts, totals, beta, beta_sum, width);
}

#define SHIFTED(lanes, by) \
    _mm512_castsi512_ps(_mm512_alignr_epi32(_mm512_castps_si512(lanes), _mm512_setzero_si512(), LANES - by))

__attribute__((target("avx512f"))) static void draw_avx512(DRAW_PARAMETERS) {
    __m512 sums[MOST_TOPICS / LANES][STRANDS], sum[STRANDS], left[STRANDS];
    __m512i passed[STRANDS];
    int lane[STRANDS];
    EACH_STRAND sum[s] = _mm512_setzero_ps(), passed[s] = _mm512_setzero_si512();
    for (size_t row = 0; row < width / LANES; row++) {
        EACH_STRAND {
            __m512i count = _mm512_cvtepu16_epi32(_mm256_loadu_si256((const __m256i *)counts[s] + row));
            __m512 paper = _mm512_cvtepi32_ps(count) + _mm512_loadu_ps(alpha + row * LANES);
            sums[row][s] = sum[s] = _mm512_fmadd_ps(paper, _mm512_loadu_ps(phi[s] + row * LANES), sum[s]);
        }
    }
    EACH_STRAND sum[s] += SHIFTED(sum[s], 1);
    EACH_STRAND sum[s] += SHIFTED(sum[s], 2);
    EACH_STRAND sum[s] += SHIFTED(sum[s], 4);
    EACH_STRAND sum[s] += SHIFTED(sum[s], 8);
    EACH_STRAND left[s] = uniform[s] * _mm512_permutexvar_ps(_mm512_set1_epi32(LANES - 1), sum[s]);
    EACH_STRAND lane[s] = __builtin_ctz(_mm512_cmp_ps_mask(sum[s], left[s], _CMP_GT_OQ) | 1 << (LANES - 1));
    EACH_STRAND left[s] -= SHIFTED(sum[s], 1);
    for (size_t row = 0; row + 1 < width / LANES; row++) {
        EACH_STRAND {
            __mmask16 below = _mm512_cmp_ps_mask(sums[row][s], left[s], _CMP_LE_OQ);
            passed[s] = _mm512_mask_add_epi32(passed[s], below, passed[s], _mm512_set1_epi32(LANES));
        }
    }
    EACH_STRAND {
        __m512i own = _mm512_permutexvar_epi32(_mm512_set1_epi32(lane[s]), passed[s]);
        drawn[s] = lane[s] + _mm_cvtsi128_si32(_mm512_castsi512_si128(own));
    }
}

#define HAS_X86_ROUTINES
#endif

/* Level 0 is portable, 1 is AVX2 and 2 is AVX-512. Null where this processor lacks the instructions. */
static Routines routines_at(int level) {
    if (level == 0) return (Routines){draw_portable, fill_portable};
#ifdef HAS_X86_ROUTINES
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return (Routines){NULL, NULL};
    if (level == 1) return (Routines){draw_avx2, fill_avx2};
    if (__builtin_cpu_supports("avx512f")) return (Routines){draw_avx512, fill_avx2};
#endif
    return (Routines){NULL, NULL};
}
