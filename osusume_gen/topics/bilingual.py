"""Keeps topics bilingual where few papers are, but only as many as those papers can vouch for.

Only papers with text in both languages tie a topic's Japanese words to its English ones. From a random start,
one-language papers settle each language's topics apart, and no later sweep can pair them up.
"""

import math
from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Bools, Floats, Ints, tally
from osusume_gen.papers import LANGUAGES
from osusume_gen.topics.bags import Bags
from osusume_gen.topics.chain import Chain, Runner
from osusume_gen.topics.state import Assignments, Priors, assign_at_random

_MUCH_UNSEEN = 0.2
_MOST_NOVELTY = 0.75
# About one bilingual abstract. A paper has as many pairs as its shorter half has tokens.
_TOKEN_PAIRS_A_TOPIC = 100
# More copies fit the topics to the few bilingual papers at the cost of all the others.
_REPEATS = 3
_SEEDING_SWEEPS = 200
_JOINING_SWEEPS = 8


class TopicPlan(NamedTuple):
    bags: Bags
    """What to sample. Any rows past the collection's are copies of bilingual papers."""
    seeded: int
    """This many topics, the first, are learnt from the bilingual papers before the others join. May be 0."""
    is_open: Bools


def plan_topics(bags: Bags, count: int) -> TopicPlan:
    paired, alone = (bags.lengths[:, own].sum(axis=1) for own in (bags.is_bilingual, ~bags.is_bilingual))
    is_open = np.ones((len(LANGUAGES), count), bool)
    if paired.sum() >= alone.sum():
        return TopicPlan(bags, 0, is_open)

    # Topics are left empty at first in step with the subjects that only one-language papers have.
    unseen, by_chance = _unseen_shares(bags)
    novelty = np.clip(unseen - by_chance, 0, _MOST_NOVELTY) * (alone > paired)
    seeded = round(count / (1 + (novelty / (1 - novelty)).sum())) if paired.any() else 0
    if (alone <= _REPEATS * paired).any():
        return TopicPlan(bags, seeded, is_open)

    # Each language's own papers far outweigh the bilingual ones. If those also miss much of the vocabulary,
    # a topic that they do not hold together would take an unrelated subject from each language.
    if count >= len(LANGUAGES) and unseen.max() > _MUCH_UNSEEN:
        vouched = math.ceil(bags.lengths.min(axis=0).sum() / _TOKEN_PAIRS_A_TOPIC)
        seeded = min(seeded, vouched, count - len(LANGUAGES))
        first_share = np.sqrt(alone[0]) / np.sqrt(alone).sum()
        edge = seeded + 1 + round((count - seeded - len(LANGUAGES)) * first_share)
        is_open[0, edge:] = is_open[1, seeded:edge] = False
    return TopicPlan(_repeat_bilingual_papers(bags), seeded, is_open)


def _unseen_shares(bags: Bags) -> tuple[Floats, Floats]:
    """For each language, the share of the one-language papers' tokens whose word no bilingual paper has.

    And the share to expect of papers on the same subjects: that of a bilingual paper against the others.
    """
    bilingual = bags.is_bilingual[bags.papers]
    by_word = tally(bags.words[bilingual], bags.papers[bilingual], (len(bags.bag_of), bags.paper_count))
    papers, paired = np.diff(by_word.indptr), by_word.sum(axis=1)
    alone = np.bincount(bags.words[~bilingual], minlength=len(papers))

    def by_bag(tokens: Floats | Ints) -> Floats:
        return np.bincount(bags.bag_of, tokens, len(bags.sizes)).astype(float).reshape(len(LANGUAGES), -1)

    chance = 1 - by_bag(paired * (papers > 1)) / np.maximum(by_bag(paired), 1)
    total = np.maximum(by_bag(alone).sum(axis=1), 1)
    return by_bag(alone * (papers == 0)).sum(axis=1) / total, (by_bag(alone) * chance).sum(axis=1) / total


def _repeat_bilingual_papers(bags: Bags) -> Bags:
    bilingual = bags.is_bilingual[bags.papers]
    originals, number = np.unique(bags.papers[bilingual], return_inverse=True)
    times = np.where(bilingual, _REPEATS, 1)
    papers = np.repeat(bags.papers, times)
    copies = np.flatnonzero(np.repeat(bilingual, times)).reshape(-1, _REPEATS)[:, 1:]
    papers[copies] = bags.paper_count + number[:, None] + len(originals) * np.arange(_REPEATS - 1)
    paper_count = bags.paper_count + len(originals) * (_REPEATS - 1)
    return Bags(paper_count, bags.sizes, papers, np.repeat(bags.words, times))


def first_assignments(plan: TopicPlan, priors: Priors, runner: Runner) -> Assignments:
    """Learn the seeded topics from the bilingual papers alone, and fold the other papers in."""
    bags = plan.bags
    tokens = assign_at_random(bags, priors.is_open, runner.random)
    if not plan.seeded:
        return tokens

    bilingual = bags.is_bilingual[bags.papers]
    only_seeded = priors._replace(is_open=priors.is_open & (np.arange(len(priors.alpha)) < plan.seeded))
    tokens.topics[bilingual] %= plan.seeded
    seeds = Chain(bags, tokens.take(bilingual), only_seeded, runner)
    seeds.sweep(_SEEDING_SWEEPS)
    tokens.topics[bilingual] = seeds.topics()

    others = Chain(bags, tokens.take(~bilingual), priors, runner)
    others.fix_phi(seeds.counts.words, seeds.counts.totals)
    others.sweep(_JOINING_SWEEPS)
    tokens.topics[~bilingual] = others.topics()
    return tokens
