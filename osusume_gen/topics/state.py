"""The sampler's state, in the layout that the kernel reads."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from osusume_gen.arrays import Bools, Floats, Ints, aligned_zeros
from osusume_gen.text import FIELDS
from osusume_gen.topics import _gibbs
from osusume_gen.topics.bags import Bags


class Assignments(NamedTuple):
    """Each array has a value for each token: its paper, its word and its present topic."""

    papers: Ints
    words: Ints
    topics: Ints

    def take(self, which: Ints | Bools) -> "Assignments":
        return Assignments(*(column[which] for column in self))


class Counts(NamedTuple):
    """How many tokens have each topic. A column is a topic, and rows are padded with zeros to whole vectors."""

    papers: Ints
    """Has a row for each paper."""
    words: Ints
    """Has a row for each word."""
    totals: Ints
    """Has a row for each bag."""
    bag_of: Ints
    """The bag of each word."""


class KernelPriors(NamedTuple):
    alpha: Floats
    beta: Floats
    beta_sum: Floats
    """Beta times the vocabulary's size, with shape (bags, topics).

    It is infinite for a closed topic and for padding, which makes phi 0 there.
    """


class Priors(NamedTuple):
    alpha: Floats
    """The Dirichlet weight of each topic in a paper's mixture."""
    beta: Floats
    """For each bag, the Dirichlet weight of any of its words in a topic."""
    is_open: Bools
    """Which topics a language's tokens may take, with shape (languages, topics)."""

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
    return aligned_zeros(rows, topics + -topics % _gibbs.LANES, dtype)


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
