"""Translations of the Japanese that a reader may type, for a collection that has too little of its own."""

import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from osusume_gen.lexicon.glosses import LEAST_SEARCHED_WEIGHT, english_key, weigh_glosses
from osusume_gen.lexicon.jmdict import Entry, look_up
from osusume_gen.text import Stream, Tokens

_COMMONEST_WORDS = 15_000
_CHOICES = 2
_FEWEST_USES = 3
# Words in hiragana alone are mostly grammar, and a lone kanji is mostly part of a word.
_SUBJECT_WORD = re.compile(r"(?![ぁ-ゖー]+$)[ぁ-ヺー々一-鿿]{2,}")


def translate_query_words(tokens: Tokens, dictionary: str | bool) -> dict[str, tuple[str, ...]]:
    """Common Japanese words, each with those of its glosses that the English papers use, best first.

    `dictionary` is a file of JMdict, or whether to use the installed one.
    """
    if not dictionary or 2 * tokens.ja.has("title").sum() >= tokens.en.has("title").sum():
        return {}
    from wordfreq import top_n_list  # Slow to import, and most commands never get here.

    entries: defaultdict[str, list[Entry]] = defaultdict(list)
    words = set(filter(_SUBJECT_WORD.fullmatch, top_n_list("ja", _COMMONEST_WORDS)))
    for entry in look_up(words, None if dictionary is True else Path(dictionary)):
        entries[entry.headword].append(entry)
    glosses = {word: weigh_glosses(entries[word])[0] for word in sorted(entries)}
    uses = _uses(tokens.en, {gloss for each in glosses.values() for gloss in each})

    translations = {}
    for word, weights in glosses.items():
        scores = {
            gloss: weight * np.log1p(uses[gloss])
            for gloss, weight in weights.items()
            if weight >= LEAST_SEARCHED_WEIGHT and uses.get(gloss, 0) >= _FEWEST_USES
        }
        if scores:
            translations[word] = tuple(sorted(scores, key=lambda gloss: -scores[gloss])[:_CHOICES])
    return translations


def _uses(english: Stream, glosses: set[str]) -> dict[str, int]:
    """How often the text has each gloss, as a content word or as a phrase. Those that it lacks are left out."""
    of_surface = np.bincount(english.surface[english.word >= 0], minlength=len(english.surfaces))
    of_word: Counter[str] = Counter()
    for surface, count in zip(english.surfaces, of_surface.tolist(), strict=True):
        of_word[surface.lower().strip()] += count
    uses = {gloss: of_word[gloss.lower()] for gloss in glosses if gloss.lower() in of_word}

    # Analysing a gloss is slow, so those with a word that no paper has are passed over first.
    longer = [gloss for gloss in glosses if " " in gloss and of_word.keys() >= set(gloss.lower().split())]
    of_phrase = np.bincount(english.phrases.phrase, minlength=len(english.phrases))
    phrases = zip(longer, english.find(list(map(english_key, longer))).tolist(), strict=True)
    return uses | {gloss: int(of_phrase[phrase]) for gloss, phrase in phrases if phrase >= 0}
