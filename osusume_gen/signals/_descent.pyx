"""The update step of embedding.py, in one pass over each vector."""

from libc.math cimport sqrtf
from libc.stdint cimport int32_t

import numpy as np

cdef extern from "../arrays/loops.h" nogil:
    void prefetch(const void* address)
    void weighted_sum(float* sum, const float* matrix, size_t width, const int32_t* rows, const float* weights,
                      size_t count)
    float squared_length(const float* vector, size_t width)
    void add_multiple(float* vector, const float* other, float factor, size_t width)


def descend(const int32_t[::1] starts, const int32_t[::1] texts, const float[::1] weights,
            const float[:, ::1] gradients, float step, float[:, ::1] vectors, float[::1] squares):
    """Takes one step of AdaGrad in place, with one learning rate for each feature.

    `starts`, `texts` and `weights` are a CSC matrix of texts by features. `gradients` has a row for each text, and
    `vectors` a row for each feature. `squares` has each feature's sum of squared gradients so far.
    """
    cdef Py_ssize_t features = vectors.shape[0], width = vectors.shape[1], feature, first, count, at
    if starts.shape[0] != features + 1 or squares.shape[0] != features or gradients.shape[1] != width or not width:
        raise ValueError("the matrix, the gradients and the vectors do not fit each other")
    if starts[0] < 0 or starts[features] > min(texts.shape[0], weights.shape[0]) or (np.diff(starts) < 0).any():
        raise ValueError("the columns' starts do not fit the matrix")
    if starts[0] == starts[features]:
        return
    used = np.asarray(texts)[starts[0] : starts[features]]
    if used.min() < 0 or used.max() >= gradients.shape[0]:
        raise ValueError("the texts do not fit the gradients")
    cdef float[::1] gradient = np.empty(width, np.float32)
    with nogil:
        for feature in range(features):
            first, count = starts[feature], starts[feature + 1] - starts[feature]
            if count:
                for at in range(0, width, 16):
                    prefetch(&vectors[feature, at])
                weighted_sum(&gradient[0], &gradients[0, 0], width, &texts[first], &weights[first], count)
                squares[feature] += squared_length(&gradient[0], width)
                add_multiple(&vectors[feature, 0], &gradient[0], -step / sqrtf(squares[feature]), width)
