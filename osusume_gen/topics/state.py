"""The sampler's state, in the layout that the kernel reads."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from osusume_gen.arrays import Bools, Floats, Ints
from osusume_gen.topics import _gibbs
from osusume_gen.topics.bags import Bags

_CACHE_LINE = 64


class Assignments(NamedTuple):
    """For each token."""

    papers: Ints
    words: Ints
    topics: Ints

    @staticmethod
    def at_random(bags: Bags, count: int, random: np.random.Generator) -> "Assignments":
        return Assignments(
            bags.papers, bags.words, random.integers(count, size=len(bags.words), dtype=np.uint16)
        )

    def take(self, which: Ints | Bools) -> "Assignments":
        return Assignments(*(column[which] for column in self))


class Counts(NamedTuple):
    """Tokens by topic, in rows that are padded with zeros to whole vectors."""

    papers: Ints
    words: Ints
    totals: Ints
    """A row a bag."""
    bag_of: Ints
    """For each word."""


class KernelPriors(NamedTuple):
    topics: int
    alpha: Floats
    beta: Floats
    beta_sum: Floats
    """For each bag, beta times the size of its vocabulary."""


class Priors(NamedTuple):
    alpha: Floats
    """For each topic."""
    beta: Floats
    """For each bag."""

    def for_kernel(self, vocabulary_sizes: Ints) -> KernelPriors:
        topics = len(self.alpha)
        alpha = topic_rows(1, topics, np.float32)[0]
        alpha[:topics] = self.alpha
        beta = self.beta.astype(np.float32)
        return KernelPriors(topics, alpha, beta, beta * vocabulary_sizes.astype(np.float32))


def topic_rows(rows: int, topics: int, dtype: type[np.generic]) -> NDArray[Any]:
    """Zeros, padded to whole vectors and aligned to a cache line."""
    width = topics + -topics % _gibbs.LANES
    size = rows * width * np.dtype(dtype).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(rows, width)


def count_topics(tokens: Assignments, bags: Bags, topics: int) -> Counts:
    counts = Counts(
        papers=topic_rows(bags.paper_count, topics, np.uint16),
        words=topic_rows(len(bags.bag_of), topics, np.int32),
        totals=topic_rows(len(bags.sizes), topics, np.int32),
        bag_of=bags.bag_of,
    )
    _gibbs.count(tokens.papers, tokens.topics, counts.papers)
    _gibbs.count(tokens.words, tokens.topics, counts.words)
    _gibbs.count(bags.bag_of.astype(np.int32)[tokens.words], tokens.topics, counts.totals)
    return counts
