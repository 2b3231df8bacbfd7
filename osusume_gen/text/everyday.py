"""How common words are outside research, by wordfreq's lists. A word that is far commoner in papers is technical."""

from collections.abc import Sequence
from functools import cache
from itertools import repeat

import numpy as np

from osusume_gen.arrays import Floats
from osusume_gen.papers import Language
from osusume_gen.papers.word_lists import word_bands

_RAREST_BAND = 700
"""Rarer words all count as one use in ten million words."""


@cache
def frequency_bands(language: Language) -> dict[str, int]:
    """Everyday words, commonest first. A word in band n has the frequency 10 ** (-n / 100)."""
    return {
        word: band for band, words in enumerate(word_bands(language, "large", _RAREST_BAND)) for word in words
    }


def everyday_frequencies(language: Language, words: Sequence[str]) -> Floats:
    """Each word's frequency on the Zipf scale (van Heuven et al. 2014). The lists are in lower case."""
    band_of = frequency_bands(language) if words else {}
    bands = np.fromiter(map(band_of.get, words, repeat(_RAREST_BAND)), np.int64, len(words))
    return np.asarray(np.log10((10 ** (-bands / 100)).astype(np.float32)) + 9)
