"""Which terms to learn before each term."""

import tomllib
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from osusume_gen.arrays import Floats, Ints
from osusume_gen.guide.meanings import Meanings
from osusume_gen.guide.precedence import pair_terms
from osusume_gen.lexicon import Translations
from osusume_gen.papers import Corpus
from osusume_gen.terms import Terms
from osusume_gen.text import TextSettings, Tokens
from osusume_gen.weights import log_odds
from osusume_gen.weights.table import TABLE

WEIGHTS = TABLE.with_name("prerequisites.toml")
LEAST_CHANCE = 0.8
_MOST = 4


@dataclass(frozen=True)
class Prerequisites:
    of_terms: tuple[tuple[int, ...], ...]
    """For each basic term, terms of its language, the first to learn first. They make no circle."""


def find_prerequisites(
    corpus: Corpus,
    tokens: Tokens,
    terms: Terms,
    translations: Translations,
    meanings: Meanings,
    settings: TextSettings,
) -> Prerequisites:
    pairs = pair_terms(corpus, tokens, terms, translations, meanings, settings)
    models, odds = tomllib.loads(WEIGHTS.read_text("utf-8")), np.zeros(len(pairs.later))
    for name, own in pairs.by_evidence.items():
        odds[own] = log_odds(models[name], pairs.columns)[own]
    return choose_prerequisites(len(terms.basic), pairs.later, pairs.earlier, expit(odds))


def choose_prerequisites(count: int, later: Ints, earlier: Ints, chances: Floats) -> Prerequisites:
    """Takes the likeliest pairs first, so that a circle loses its weakest link."""
    direct: list[list[int]] = [[] for _ in range(count)]
    order = np.lexsort((earlier, later, -chances))
    order = order[chances[order] >= LEAST_CHANCE]
    for term, other in zip(later[order].tolist(), earlier[order].tolist(), strict=True):
        if term != other and term not in _all_before(direct, other):
            direct[term].append(other)
    before = [_all_before(direct, term) for term in range(count)]

    def shown(others: list[int]) -> tuple[int, ...]:
        """Without those that another leads to. The one that needs least comes first."""
        nearest = [one for one in others if not any(one in before[other] for other in others)]
        return tuple(sorted(nearest[:_MOST], key=lambda one: (len(before[one]), one)))

    return Prerequisites(tuple(map(shown, direct)))


def _all_before(direct: list[list[int]], term: int) -> set[int]:
    """A term's prerequisites, their prerequisites, and so on."""
    found: set[int] = set()
    waiting = [term]
    while waiting:
        new = set(direct[waiting.pop()]) - found
        found |= new
        waiting += new
    return found
