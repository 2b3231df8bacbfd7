"""Which terms to learn before each term."""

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

_LEAST_CHANCE = 0.6
_MOST = 4
_WEIGHTS = {"bias": -1.0, "head": 3.0, "modifier": 3.0, "in glossary": 2.0, "earlier general": -3.0}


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
    chances = expit(log_odds(_WEIGHTS, pairs.columns))
    return choose_prerequisites(len(terms.basic), pairs.later, pairs.earlier, chances)


def choose_prerequisites(count: int, later: Ints, earlier: Ints, chances: Floats) -> Prerequisites:
    """Takes the likeliest pairs first, so that a circle loses its weakest link."""
    direct: list[list[int]] = [[] for _ in range(count)]
    order = np.lexsort((earlier, later, -chances))
    order = order[chances[order] >= _LEAST_CHANCE]
    for term, other in zip(later[order].tolist(), earlier[order].tolist(), strict=True):
        if len(direct[term]) < _MOST and term != other and term not in _all_before(direct, other):
            direct[term].append(other)
    before = [_all_before(direct, term) for term in range(count)]
    return Prerequisites(
        tuple(tuple(sorted(others, key=lambda other: (len(before[other]), other))) for others in direct)
    )


def _all_before(direct: list[list[int]], term: int) -> set[int]:
    """A term's prerequisites, their prerequisites, and so on."""
    found, waiting = set(), [term]
    while waiting:
        new = set(direct[waiting.pop()]) - found
        found |= new
        waiting += new
    return found
