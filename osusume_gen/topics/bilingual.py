"""Keeps topics bilingual where few papers are.

Only papers with text in both languages tie a topic's Japanese words to its English ones. From a random start
the one-language papers settle each language's topics apart, and no later sweep can pair them up.
"""

import numpy as np

from osusume_gen.papers import LANGUAGES
from osusume_gen.topics.bags import Bags
from osusume_gen.topics.chain import Chain, Runner
from osusume_gen.topics.state import Assignments, Priors

_REPEATS = 3
# The other topics start empty, for subjects that only one-language papers have.
_SHARE_OF_TOPICS = 0.75
_SEEDING_SWEEPS = 200
_JOINING_SWEEPS = 8


def repeat_bilingual_papers(bags: Bags) -> Bags:
    """Add copies of them as last rows, if each language's own papers would otherwise pull its topics away."""
    bilingual, languages = bags.in_bilingual_paper(), bags.languages()
    paired, alone = (np.bincount(languages[own], minlength=len(LANGUAGES)) for own in (bilingual, ~bilingual))
    if not paired.any() or (alone <= _REPEATS * paired).any():
        return bags
    originals, number = np.unique(bags.papers[bilingual], return_inverse=True)
    times = np.where(bilingual, _REPEATS, 1)
    papers = np.repeat(bags.papers, times)
    copies = np.flatnonzero(np.repeat(bilingual, times)).reshape(-1, _REPEATS)[:, 1:]
    papers[copies] = bags.paper_count + number[:, None] + len(originals) * np.arange(_REPEATS - 1)
    paper_count = bags.paper_count + len(originals) * (_REPEATS - 1)
    return Bags(paper_count, bags.sizes, papers, np.repeat(bags.words, times))


def first_assignments(bags: Bags, priors: Priors, runner: Runner) -> Assignments:
    """Where bilingual papers hold less than half of the text, learn from them alone and fold the others in."""
    count = len(priors.alpha)
    tokens = Assignments.at_random(bags, count, runner.random)
    bilingual = bags.in_bilingual_paper()
    if not 0 < bilingual.sum() < len(bilingual) / 2:
        return tokens

    seeded = round(count * _SHARE_OF_TOPICS)
    tokens.topics[bilingual] %= seeded
    closed = priors._replace(alpha=np.where(np.arange(count) < seeded, priors.alpha, 0))
    seeds = Chain(bags, tokens.take(bilingual), closed, runner)
    seeds.sweep(_SEEDING_SWEEPS)
    tokens.topics[bilingual] = seeds.topics()

    others = Chain(bags, tokens.take(~bilingual), priors, runner)
    others.fix_phi(seeds.counts.words, seeds.counts.totals)
    others.sweep(_JOINING_SWEEPS)
    tokens.topics[~bilingual] = others.topics()
    return tokens
