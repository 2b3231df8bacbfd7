"""Chooses one language's basic terms, and orders them by essentiality."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from osusume_gen.arrays import Floats, Ints, Sparse, column_counts
from osusume_gen.papers import Corpus
from osusume_gen.people import People
from osusume_gen.terms.settings import TermSettings
from osusume_gen.terms.spread import count_groups, stability
from osusume_gen.terms.termhood import NO_TERM, Termhood
from osusume_gen.text import Stream
from osusume_gen.weights import Weights, log_odds

_LEAST_TERMHOOD = -3.0
_LEVEL_ENDS = np.array([0.08, 0.35, 0.7])


@dataclass(frozen=True)
class Selection:
    phrases: Ints
    """Each term's main spelling, most essential first."""
    scores: Floats
    levels: Ints
    term_of: Ints
    """For each phrase, the term that it spells, or -1."""
    usage: Sparse
    """Papers by terms: occurrences."""
    columns: dict[str, Floats]
    """What the essentiality model saw of each term."""


def select_terms(
    corpus: Corpus,
    people: People,
    stream: Stream,
    termhood: Termhood,
    phrase_of_name: Mapping[str, int],
    weights: Weights,
    settings: TermSettings,
) -> Selection:
    def named(names: tuple[str, ...]) -> list[int]:
        return [phrase_of_name[name] for name in names if name in phrase_of_name]

    variants = termhood.variants.including(stream, named(settings.names))
    variants = variants.joining([group for group in map(named, settings.join) if group])
    main, usage = variants.main, variants.pooled(stream.phrase_bag())
    is_shared = (column_counts(usage)[main] > 1) | termhood.is_keyword
    strength = np.full(len(main), NO_TERM)
    np.maximum.at(strength, main, np.where(is_shared, termhood.odds, NO_TERM))
    strength[main[named(settings.drop)]] = NO_TERM

    likeliest = np.argsort(-strength, kind="stable")[: settings.count]
    chosen = np.union1d(likeliest[strength[likeliest] > _LEAST_TERMHOOD], main[named(settings.needed)])
    chosen = np.setdiff1d(chosen, main[named(settings.drop)]).astype(np.int32)
    usage = usage[:, chosen]

    columns = {name: values[chosen] for name, values in termhood.columns.items()} | {
        "termhood": np.maximum(strength[chosen], _LEAST_TERMHOOD),
        "groups": np.log1p(count_groups(people, usage)),
        "stability": np.log(stability(corpus, usage)),
    }
    scores = log_odds(weights, columns)
    order = np.argsort(-scores, kind="stable")
    term_of = np.full(len(main), -1, np.int32)
    term_of[chosen[order]] = np.arange(len(order))
    term_of = term_of[main]
    levels = 1 + np.searchsorted(_LEVEL_ENDS * len(order), np.arange(len(order)), side="right")
    for name, level in settings.levels.items():
        if name in phrase_of_name and (term := term_of[phrase_of_name[name]]) >= 0:
            levels[term] = level
    in_order = {name: values[order] for name, values in columns.items()}
    return Selection(chosen[order], scores[order], levels, term_of, usage[:, order], in_order)
