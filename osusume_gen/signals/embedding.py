"""Learns a vector for each feature, so that papers on one subject are near even when their words differ.

One half of a paper's sentences must pick out the other half from among many papers' (InfoNCE; van den Oord
et al. 2018). A bilingual paper's halves mix its languages, which ties the two together.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

from osusume_gen.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    aligned_zeros,
    column_counts,
    column_picker,
    dense_product,
    product,
    tally,
    with_length,
)
from osusume_gen.parallel import batches, map_ahead, thread_map
from osusume_gen.signals._descent import descend
from osusume_gen.signals.features import Features, find_uses
from osusume_gen.text import Tokens

_DIMENSIONS = 256
_BATCH = 256
_BATCHES_A_TASK = 4
"""Preparing several batches at once finds the tables of features in the processor's cache."""
TEMPERATURE = 0.35
_STEP = 0.6
_PASSES = 8
_MOST_EXAMPLES = 150_000
_LEAST_PAPERS = 3
_MOST_FEATURES = 100_000
_TEXTS_A_TASK = 1024


@dataclass(frozen=True)
class Embedding:
    features: Ints
    """The features that have a vector, in ascending order."""
    vectors: Floats
    """Has a row for each of `features`."""

    def of(self, texts: Sparse, jobs: int) -> Floats:
        """For each row of `Features.vectors`, the weighted sum of its features' vectors, scaled to length 1."""
        embedded = np.empty((texts.shape[0], self.vectors.shape[1]), np.float32)
        with_vectors = column_picker(self.features, texts.shape[1])

        def embed(rows: slice) -> None:
            embedded[rows] = with_length(dense_product(with_vectors(texts[rows]), self.vectors), 1)

        thread_map(embed, batches(len(embedded), _TEXTS_A_TASK), jobs)
        return embedded


def learn_embedding(tokens: Tokens, features: Features, *, seed: int = 0, jobs: int = 1) -> Embedding:
    df = column_counts(features.counts)
    commonest = np.argsort(-df, kind="stable")[:_MOST_FEATURES]
    learnt = np.sort(commonest[df[commonest] >= _LEAST_PAPERS])
    random = np.random.default_rng(seed)
    vectors = aligned_zeros(len(learnt), _DIMENSIONS)
    random.standard_normal(dtype=np.float32, out=vectors)
    vectors *= 0.3 / _DIMENSIONS**0.5
    squared_gradients = np.full(len(learnt), 1e-8, np.float32)
    uses, papers = find_uses(tokens).by_sentence()
    can_teach = uses @ features.of_uses[:, learnt].sum(axis=1) > 0
    with_vectors = column_picker(learnt, len(df))

    def prepare(halves: Sparse) -> list[tuple[Sparse, csc_array]]:
        texts = with_vectors(features.vectors(features.count(product(halves, uses))))
        by_batch = [texts[rows] for rows in batches(texts.shape[0], 2 * _BATCH)]
        return [(batch, batch.tocsc()) for batch in by_batch]

    def step(texts: Sparse, by_feature: csc_array) -> None:
        gradient = loss_gradient(dense_product(texts, vectors))
        descend(
            by_feature.indptr,
            by_feature.indices,
            by_feature.data,
            gradient,
            _STEP,
            vectors,
            squared_gradients,
        )

    # Each step depends on the last, so a second thread only prepares the next batches.
    for prepared in map_ahead(prepare, _batches_of_halves(papers, can_teach, random), jobs):
        for batch in prepared:
            step(*batch)
    return Embedding(learnt, vectors)


def _batches_of_halves(papers: Ints, can_teach: Bools, random: np.random.Generator) -> Iterator[Sparse]:
    """Each pass splits every paper's sentences in two at random, and deals the papers into batches.

    `papers` has each sentence's paper, and `can_teach` says whether the sentence has a feature with a vector.
    A batch has a column for each sentence. Its rows are its papers' first halves, and then their second halves.
    Each matrix holds several batches, one under another.
    """
    sizes = np.bincount(papers)
    count, examples = len(sizes), max(int(np.count_nonzero(sizes > 1)), 1)
    for _ in range(min(_PASSES, math.ceil(_MOST_EXAMPLES / examples))):
        half_of = papers + count * (random.random(len(papers)) >= 0.5)
        halves = tally(half_of, np.arange(len(papers)), (2 * count, len(papers)))
        is_usable = (halves @ can_teach > 0).reshape(2, count).all(axis=0)
        order = random.permutation(np.flatnonzero(is_usable))
        rows = [np.append(order[batch], count + order[batch]) for batch in batches(len(order), _BATCH)]
        for task in batches(len(rows), _BATCHES_A_TASK):
            yield halves[np.concatenate(rows[task])]


def loss_gradient(sums: Floats) -> Floats:
    """The gradient of the loss, for a batch's first halves stacked over their second halves. It overwrites `sums`."""
    lengths = np.sqrt(np.vecdot(sums, sums))[:, None] + 1e-9
    directions = np.divide(sums, lengths, out=sums)
    left, right = directions.reshape(2, -1, sums.shape[1])
    errors = left @ right.T
    errors /= TEMPERATURE
    odds = np.exp(errors, out=errors)
    errors *= 1 / odds.sum(axis=1, keepdims=True) + 1 / odds.sum(axis=0)
    errors.flat[:: len(errors) + 1] -= 2
    gradient = aligned_zeros(len(sums), sums.shape[1], sums.dtype)
    np.matmul(errors, right, out=gradient[: len(left)])
    np.matmul(errors.T, left, out=gradient[len(left) :])
    # Scaling to length 1 cancels the part of the gradient that lies along the vector.
    directions *= np.vecdot(gradient, directions)[:, None]
    gradient -= directions
    gradient /= lengths
    return gradient
