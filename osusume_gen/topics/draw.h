#include <stdint.h>
#define LANES 16
#define MOST_TOPICS 2048
typedef int (*draw_function)(const uint16_t *, const float *, const float *, int, int, float, float);
static int draw_plain(const uint16_t *counts, const float *alpha, const float *phi, int width, int old, float stay, float u) {
    float sums[MOST_TOPICS], total = 0;
    for (int t = 0; t < width; t++) sums[t] = total += t == old ? 0 : (counts[t] + alpha[t]) * phi[t];
    float x = u * (total + stay);
    if (x >= total) return old;
    int n = 0;
    for (int t = 0; t < width; t++) n += sums[t] <= x;
    return n;
}
static draw_function best_draw(void) { return draw_plain; }
