"""How common words are outside research, by wordfreq's lists. A word that is far commoner in papers is technical."""

from collections.abc import Sequence

import numpy as np

from osusume_gen.arrays import Floats, Ints
from osusume_gen.papers import Language
from osusume_gen.text.forms import Form, bare

_RAREST = 1e-7


def everyday_frequencies(language: Language, forms: Sequence[Form], word_of_form: Ints) -> Floats:
    """For each word, that of its commonest form, on the Zipf scale (van Heuven et al. 2014)."""
    best = np.full(word_of_form.max() + 1, _RAREST, np.float32)
    if len(best) > 1:
        from wordfreq import get_frequency_dict  # Slow to import, and most commands never get here.

        listed = get_frequency_dict(language)
        own = [max(listed.get(form.unit, 0), listed.get(bare(form.surface).lower(), 0)) for form in forms]
        np.maximum.at(best, word_of_form, np.array(own, np.float32))
    return np.asarray(np.log10(best) + 9)
