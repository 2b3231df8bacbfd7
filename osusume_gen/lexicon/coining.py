"""Words a compound that has no translation as the translations of its two halves, side by side."""

from typing import NamedTuple

import numpy as np

from osusume_gen.arrays import Floats, Ints, Sparse, TopK, best_in_groups, spread, tally
from osusume_gen.lexicon.confidence import CONFIDENT
from osusume_gen.lexicon.glosses import english_keys
from osusume_gen.lexicon.numbering import PhraseNumbering
from osusume_gen.text import Stream
from osusume_gen.text.phrases import Spans

_SURE_HALVES = 0.7
"""Below this, a quarter of coinages are wrong, as "learning plan" is for 学習方略, so none is confident."""


class _Halves(NamedTuple):
    """Japanese compounds, the English phrases for their first and second halves, and a confidence."""

    phrases: Ints
    modifiers: Ints
    heads: Ints
    confidence: Floats


def coin_translations(stream: Stream, phrases: Ints, best: TopK, english: PhraseNumbering) -> Sparse:
    """Japanese phrases by English ones, for those of `phrases` that `best` leaves in doubt. It adds to `english`."""
    halves = _find_halves(stream, phrases, best)
    used, places = np.unique(np.append(halves.modifiers, halves.heads), return_inverse=True)
    modifier, head = places.reshape(2, -1)
    as_head = list(map(english.text, used.tolist()))
    as_modifier = _as_modifiers(as_head)

    def joined(modifiers: list[str], heads: list[str]) -> list[str]:
        return [
            f"{modifiers[one]} {heads[other]}"
            for one, other in zip(modifier.tolist(), head.tolist(), strict=True)
        ]

    coined = english.add(
        joined(english_keys(as_modifier), english_keys(as_head)), joined(as_modifier, as_head)
    )
    return tally(halves.phrases, coined, (len(best.columns), len(english)), halves.confidence)


def _find_halves(stream: Stream, phrases: Ints, best: TopK) -> _Halves:
    """The surest split of each of these phrases that has no confident translation, where both halves have one."""
    phrases = phrases[best.scores[phrases, 0] < CONFIDENT]
    cuts = stream.phrases.length[phrases] - 1
    whole, cut = np.repeat(phrases, cuts), spread(np.ones_like(cuts), cuts)
    start = stream.spelt_at[whole]
    first = stream.phrases.at(Spans(start, cut))
    second = stream.phrases.at(Spans(start + cut, stream.phrases.length[whole] - cut))
    sureness = np.append(np.where(best.scores[:, 0] >= CONFIDENT, best.scores[:, 0], 0), 0)
    confidence = sureness[first] * sureness[second]
    chosen = best_in_groups(whole, confidence, 1)
    chosen = chosen[confidence[chosen] > 0]
    confidence = confidence[chosen] * np.where(confidence[chosen] >= _SURE_HALVES, 0.6, 0.5)
    return _Halves(whole[chosen], best.columns[first[chosen], 0], best.columns[second[chosen], 0], confidence)


def _as_modifiers(texts: list[str]) -> list[str]:
    """Each with its last word in the singular, as "articles" is in "newspaper article corpus"."""
    lasts = [text.rpartition(" ")[2] for text in texts]
    return [
        text.removesuffix(last) + singular if last.isalpha() and last.islower() else text
        for text, last, singular in zip(texts, lasts, english_keys(lasts), strict=True)
    ]
