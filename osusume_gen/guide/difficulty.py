"""How hard each paper is for a beginner, judged by its terms."""

import numpy as np
from scipy.special import expit

from osusume_gen.arrays import Bools, Floats
from osusume_gen.papers import LANGUAGES
from osusume_gen.terms import Terms
from osusume_gen.text import Tokens

_SURVEY_EASE = 0.6
_PRIOR_TERMS = 3.0


def difficulty(tokens: Tokens, terms: Terms, is_survey: Bools) -> Floats:
    """From 0 to 1: the share of papers that are easier.

    A term is as hard as its level, and one that is too rare to have a level is hardest.
    """
    # Entry -1 is for the phrases that are no basic term.
    hardness = np.array([*((term.level - 1) / 4 for term in terms.basic), 1.0])
    total, weight = np.zeros((2, len(tokens)))
    for language in LANGUAGES:
        stream = tokens[language]
        used = stream.phrase_bag(only=stream.phrases.alone).sign()
        technical = expit(terms.termhood[language] + 1)
        total += used @ (technical * hardness[terms.term_of[language]])
        weight += used @ technical
    usual = total.sum() / max(weight.sum(), 1e-9)
    mean = (total + _PRIOR_TERMS * usual) / (weight + _PRIOR_TERMS) * np.where(is_survey, _SURVEY_EASE, 1)
    return np.asarray(np.searchsorted(np.sort(mean), mean) / len(mean), np.float32)
