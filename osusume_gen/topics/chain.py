"""The Markov chain. Python owns its arrays and its loop, and the kernel samples one block at a call."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Floats, Ints
from osusume_gen.topics import _gibbs
from osusume_gen.topics.bags import Bags
from osusume_gen.topics.blocks import cut_blocks
from osusume_gen.topics.priors import fit_alpha, fit_beta
from osusume_gen.topics.state import Assignments, Priors, count_topics


class Runner(NamedTuple):
    random: np.random.Generator
    jobs: int = 1
    level: int = max(_gibbs.INSTRUCTION_SETS.values())
    has_idle_cores: Callable[[], bool] = lambda: True
    """While other work takes every core, threads that wait for each other after each round only cost time."""


class Chain:
    def __init__(self, bags: Bags, tokens: Assignments, priors: Priors, runner: Runner) -> None:
        """`tokens` are those of `bags`, or some of them, in their order and with their first topics."""
        self.bags, self.priors = bags, priors
        self._runner = runner
        self._blocks = cut_blocks(tokens.papers, tokens.words)
        self._learns = True
        self._lengths = np.bincount(tokens.papers, minlength=bags.paper_count)
        self.tokens = tokens.take(self._blocks.order)
        self.counts = count_topics(self.tokens, bags, len(priors.alpha))

    def fix_phi(self, word_counts: Ints, totals: Ints) -> None:
        """From now on, sample under the word distributions of these counts, and leave them as they are."""
        self.counts = self.counts._replace(words=word_counts, totals=totals)
        self._learns = False

    def sweep(self, times: int = 1) -> None:
        random, jobs, level, has_idle_cores = self._runner
        priors = self.priors.for_kernel(self.bags.sizes)
        kernel = partial(_gibbs.sweep, self.tokens, learn=self._learns, level=level)

        def sample(edges: Ints, state: int) -> Ints:
            return kernel(edges, self.counts, priors, state=state)

        rounds = self._blocks.rounds * times
        seeds = random.bit_generator.random_raw((len(rounds), len(self._blocks.rounds))).tolist()
        with ThreadPoolExecutor(jobs) as pool:
            for blocks, states in zip(rounds, seeds, strict=True):
                each = pool.map if min(jobs, len(blocks)) > 1 and has_idle_cores() else map
                self.counts.totals[:] += sum(each(sample, blocks, states))

    def fit_priors(self) -> None:
        bags = zip(self.priors.beta, self.bags.spans, self.counts.totals, strict=True)
        self.priors = self.priors._replace(
            alpha=fit_alpha(self.priors.alpha, self.counts.papers, self._lengths),
            beta=np.array([fit_beta(beta, self.counts.words[span], totals) for beta, span, totals in bags]),
        )

    def sample_theta(self, sweeps: int) -> Floats:
        """The papers' mixtures, averaged over this many more sweeps."""
        alpha = self.priors.alpha.astype(np.float32)
        theta = np.tile(alpha * sweeps, (self.bags.paper_count, 1))
        for _ in range(sweeps):
            self.sweep()
            theta += self.counts.papers[:, : len(alpha)]
        theta /= theta.sum(axis=1, keepdims=True)
        return theta

    def topics(self) -> Ints:
        """The tokens' topics, in the order in which they were given."""
        topics = np.empty_like(self.tokens.topics)
        topics[self._blocks.order] = self.tokens.topics
        return topics
