"""The sampler's state, in the layout that the kernel reads."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from osusume_gen.arrays import Bools, Floats, Ints
from osusume_gen.text import FIELDS
from osusume_gen.topics import _gibbs
from osusume_gen.topics.bags import Bags

_CACHE_LINE = 64


class Assignments(NamedTuple):
    """For each token."""

    papers: Ints
    words: Ints
    topics: Ints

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
    alpha: Floats
    beta: Floats
    beta_sum: Floats
    """Bags by topics: beta times the vocabulary's size; infinite where closed or padded, so phi is 0."""


class Priors(NamedTuple):
    alpha: Floats
    """For each topic."""
    beta: Floats
    """For each bag."""
    is_open: Bools
    """Languages by topics: which topics a language's tokens may take."""

    def for_kernel(self, vocabulary_sizes: Ints) -> KernelPriors:
        count = len(self.alpha)
        alpha = topic_rows(1, count, np.float32)[0]
        alpha[:count] = self.alpha
        beta_sum = np.full((len(self.beta), len(alpha)), np.inf, np.float32)
        is_open = self.is_open.repeat(len(FIELDS), axis=0)
        beta_sum[:, :count] = np.where(is_open, (self.beta * vocabulary_sizes)[:, None], np.inf)
        return KernelPriors(alpha, self.beta.astype(np.float32), beta_sum)


def topic_rows(rows: int, topics: int, dtype: type[np.generic]) -> NDArray[Any]:
    """Zeros, padded to whole vectors and aligned to a cache line."""
    width = topics + -topics % _gibbs.LANES
    size = rows * width * np.dtype(dtype).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(rows, width)


def assign_at_random(bags: Bags, is_open: Bools, random: np.random.Generator) -> Assignments:
    topics, languages = np.empty(len(bags.words), np.uint16), bags.languages()
    for language, own in enumerate(is_open):
        tokens = languages == language
        topics[tokens] = random.choice(np.flatnonzero(own).astype(np.uint16), np.count_nonzero(tokens))
    return Assignments(bags.papers, bags.words, topics)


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
