"""Learns a vector for each feature, so that papers on one subject are near even when their words differ.

One half of a paper's sentences must pick out the other half from among many papers' (InfoNCE; van den Oord et al.
2018). A bilingual paper's halves mix its languages, which ties the two together.
"""

import numpy as np
from scipy.sparse import vstack

from osusume_gen.arrays import Floats, Sparse, column_counts, tally
from osusume_gen.parallel import batches
from osusume_gen.recommend.features import Features

DIMENSIONS = 256
_BATCH = 256
_TEMPERATURE = 0.35
_STEP = 0.6
_PASSES = 8
_MOST_EXAMPLES = 200_000
_LEAST_PAPERS = 3
_MOST_FEATURES = 100_000


class Embedding:
    def __init__(self, features: Features, seed: int) -> None:
        sentences, papers = features.counts_by_sentence()
        whole = tally(papers, np.arange(len(papers)), (features.papers, len(papers)))
        spread = column_counts(whole @ sentences)
        commonest = np.argsort(-spread, kind="stable")[:_MOST_FEATURES]
        self._features = np.sort(commonest[spread[commonest] >= _LEAST_PAPERS])
        random = np.random.default_rng(seed)
        self._vectors = random.standard_normal((len(self._features), DIMENSIONS), np.float32)
        self._vectors *= np.float32(0.3 / DIMENSIONS**0.5)
        self._squared_gradients = np.full(len(self._features), 1e-8, np.float32)

        divisible = whole[np.diff(whole.indptr) > 1]
        for _ in range(min(_PASSES, -(-_MOST_EXAMPLES // max(divisible.shape[0], 1)))):
            first = Sparse(divisible.multiply(random.random(len(papers)) < 0.5))
            first.eliminate_zeros()
            left, right = (
                features.vectors(half @ sentences)[:, self._features] for half in (first, divisible - first)
            )
            order = random.permutation(np.flatnonzero(np.diff(left.indptr) * np.diff(right.indptr)))
            for batch in batches(len(order), _BATCH):
                self._step(vstack([left[order[batch]], right[order[batch]]], format="csr"))

    def of(self, vectors: Sparse) -> Floats:
        return np.asarray(vectors[:, self._features] @ self._vectors)

    def _step(self, halves: Sparse) -> None:
        """AdaGrad, on a batch's first halves stacked over their second halves."""
        used, columns = np.unique(halves.indices, return_inverse=True)
        halves = Sparse(
            (halves.data, columns.astype(np.int32), halves.indptr), shape=(halves.shape[0], len(used))
        )
        vectors = self._vectors[used]
        sums = halves @ vectors
        lengths = np.linalg.norm(sums, axis=1, keepdims=True) + 1e-9
        directions = sums / lengths
        left, right = np.split(directions, 2)
        odds = np.exp(left @ right.T / _TEMPERATURE)
        errors = odds / odds.sum(axis=1, keepdims=True) + odds / odds.sum(axis=0)
        errors[np.diag_indices(len(errors))] -= 2
        pulls = np.vstack([errors @ right, errors.T @ left])
        pulls -= directions * np.einsum("ij,ij->i", pulls, directions)[:, None]
        gradients = halves.T.tocsr() @ (pulls / lengths)
        self._squared_gradients[used] += np.einsum("ij,ij->i", gradients, gradients)
        gradients *= (_STEP / np.sqrt(self._squared_gradients[used]))[:, None]
        vectors -= gradients
        self._vectors[used] = vectors
