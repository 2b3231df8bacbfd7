"""How common words are outside research, by wordfreq's lists. A word that is far commoner in papers is technical."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from osusume_gen.arrays import Floats, Ints
from osusume_gen.papers import Language
from osusume_gen.papers.word_lists import word_bands
from osusume_gen.text.forms import Form, bare

_RAREST_BAND = 700
"""Rarer words all count as one use in ten million words."""


@cache
def frequency_bands(language: Language) -> dict[str, int]:
    """Everyday words, commonest first. A word in band n has the frequency 10 ** (-n / 100)."""
    return {
        word: band for band, words in enumerate(word_bands(language, "large", _RAREST_BAND)) for word in words
    }


def everyday_frequencies(language: Language, forms: Sequence[Form], word_of_form: Ints) -> Floats:
    """For each word, the frequency of its commonest form, on the Zipf scale (van Heuven et al. 2014)."""
    best = np.full(word_of_form.max() + 1, _RAREST_BAND)
    if len(best) > 1:
        band_of = frequency_bands(language).get
        np.minimum.at(best, word_of_form, [band_of(form.unit, _RAREST_BAND) for form in forms])
        np.minimum.at(
            best, word_of_form, [band_of(bare(form.surface).lower(), _RAREST_BAND) for form in forms]
        )
    return np.asarray(np.log10((10 ** (-best / 100)).astype(np.float32)) + 9)
