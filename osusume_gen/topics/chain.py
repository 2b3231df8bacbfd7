"""The Markov chain."""

from concurrent.futures import Executor
from itertools import pairwise

import numpy as np

from osusume_gen.arrays import Floats, Ints
from osusume_gen.topics import _gibbs
from osusume_gen.topics.priors import fit_alpha, fit_beta

LANES = 16


def padded(count: int) -> int:
    return -(-count // LANES) * LANES


def tally_topics(rows, topics, shape, dtype):
    size = shape[0] * padded(shape[1]) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    counts = raw[start : start + size].view(dtype).reshape(shape[0], padded(shape[1]))
    _gibbs.count(rows, topics, counts)
    return counts


class Chain:
    def __init__(self, papers, words, topics, n_papers, bag_of, alpha, beta, rng, parts=None):
        self.rng, self.bag_of, self.alpha, self.beta = rng, bag_of, alpha, beta
        self.parts = parts = parts or (1 if len(papers) < 50_000 else 2 if len(papers) < 2_000_000 else 4)
        self.lengths = np.bincount(papers, minlength=n_papers)
        paper_part = ((np.cumsum(self.lengths) - self.lengths) * parts // (len(papers) + 1)).astype(np.uint8)
        frequency = np.bincount(words, minlength=len(bag_of))
        word_part = np.empty(len(bag_of), np.uint8)
        word_part[np.lexsort((-frequency, bag_of))] = np.resize(
            np.r_[0:parts, parts - 1 : -1 : -1], len(bag_of)
        )
        block = paper_part[papers] * np.uint8(parts) + word_part[words]
        self.order = order = np.argsort(block, kind="stable")
        self.blocks = [slice(*e) for e in pairwise([0, *np.cumsum(np.bincount(block, minlength=parts**2))])]
        self.papers, self.words, self.topics = papers[order], words[order], topics[order]
        k = len(alpha)
        self.paper_counts = tally_topics(self.papers, self.topics, (n_papers, k), np.uint16)
        self.word_counts = tally_topics(self.words, self.topics, (len(bag_of), k), np.int32)
        self.totals = tally_topics(bag_of.astype(np.int32)[self.words], self.topics, (len(beta), k), np.int32)
        self.sizes = np.bincount(bag_of, minlength=len(beta))

    def assignments(self):
        topics = np.empty_like(self.topics)
        topics[self.order] = self.topics
        return topics

    def sweep(self, pool: Executor | None = None) -> None:
        alpha = np.zeros(self.totals.shape[1], np.float32)
        alpha[: len(self.alpha)] = self.alpha
        priors = alpha, self.beta.astype(np.float32), (self.beta * self.sizes).astype(np.float32)
        seeds = self.rng.bit_generator.random_raw(len(self.blocks)).tolist()

        def sample(block):
            totals, span = self.totals.copy(), self.blocks[block]
            _gibbs.sweep(
                self.papers[span],
                self.words[span],
                self.topics[span],
                self.paper_counts,
                self.word_counts,
                totals,
                self.bag_of,
                *priors,
                seeds[block],
            )
            return totals - self.totals

        for shift in range(self.parts):
            blocks = [part * self.parts + (part + shift) % self.parts for part in range(self.parts)]
            self.totals += sum((pool.map if pool and self.parts > 1 else map)(sample, blocks))

    def fit_priors(self) -> None:
        self.alpha = fit_alpha(self.alpha, self.paper_counts, self.lengths)
        self.beta = self.beta.copy()
        for bag, (a, b) in enumerate(pairwise([0, *np.cumsum(self.sizes)])):
            if self.totals[bag].any():
                self.beta[bag] = fit_beta(self.beta[bag], self.word_counts[a:b], self.totals[bag])
