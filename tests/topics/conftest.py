import numpy as np
import pytest

from osusume_gen.topics import _gibbs
from osusume_gen.topics.bags import Bags
from osusume_gen.topics.chain import Chain, Runner
from osusume_gen.topics.state import Priors, assign_at_random


@pytest.fixture(params=_gibbs.INSTRUCTION_SETS)
def level(request):
    """Each instruction set that this processor has."""
    return _gibbs.INSTRUCTION_SETS[request.param]


@pytest.fixture
def random_chain():
    """Makes a chain over tokens of no subject, with uneven priors and one topic closed to each language."""

    def make(papers, tokens, topics, seed=0, **running):
        random = np.random.default_rng(seed)
        sizes = np.array([7, 90, 0, 11, 60, 5])
        frequency = 1 / (1 + random.permutation(sizes.sum()))
        words = np.sort(random.choice(sizes.sum(), tokens, p=frequency / frequency.sum())).astype(np.int32)
        bags = Bags(papers, sizes, random.integers(papers, size=tokens, dtype=np.int32), words)
        is_open = ~np.eye(2, topics, 1, bool)
        priors = Priors(random.uniform(0.05, 1, topics), random.uniform(0.01, 0.5, len(sizes)), is_open)
        return Chain(bags, assign_at_random(bags, is_open, random), priors, Runner(random, **running))

    return make
